//! Why something did not happen: from the steps that would do it, up to what stood in their way.

use std::sync::Arc;

use super::commitments::why_unpursued;
use super::explanation::{Node, NodeKind};
use super::finding::{Finding, Stage};
use super::idle::atomic_blocker;
use super::inquiry::Inquiry;
use super::raising::WantedEvent;
use super::reason::{Fate, Missing, Reason, Remark, Silence};
use super::record_nodes::record_node;
use super::ruled_out::{RULED_OUT, additions, never_runs, ruled_out};
use super::search::{Route, WhyNotSearch};
use super::trial::{context_for, is_draw, unmet_conditions, would_post};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Named, Record, Trigger};
use crate::debug::history::Topic;
use crate::debug::phrases::{plan_name, written};
use crate::debug::question::FollowUp;
use crate::debug::{mind, pattern};

/// How many events up from the step a search goes, and how many it looks into in all.
const LONGEST_PATH: usize = 8;
const MOST_EVENTS: usize = 64;
/// How many steps are followed for one thing that is wanted.
const MOST_ROUTES: usize = 64;
/// How far a copy is run to see which plan a queued event gets.
const MOST_STEPS_AHEAD: usize = 200;

/// What it counts against a route that its event did not arise for the latest choice, and that it
/// never did, when nothing says why.
const STALE: u32 = 3;
const UNHEARD_OF: u32 = 8;

impl WhyNotSearch<'_> {
    /// Why no step ran that `wanted` accepts; `None` if no plan has one. `wanted` gives the
    /// bindings under which a step would be the wanted one.
    pub fn unreached(
        &mut self,
        wanted: &dyn Fn(StepKind, &Term) -> Option<Named>,
    ) -> Option<Finding> {
        let bindings = |formula: &Term| match (formula.as_form(), formula.args()) {
            (Some(Form::Step(kind)), [content]) => wanted(kind, content),
            _ => None,
        };
        let accepts = &|formula: &Term| bindings(formula).is_some();
        let routes = mind::plans(&self.inquiry.now.target, self.agent).flat_map(|plan| {
            plan.steps.iter().enumerate().filter_map(move |(index, step)| {
                Some(Route { plan, index, wanted: bindings(&step.formula)?, accepts })
            })
        });
        let (off, mut routes): (Vec<_>, Vec<_>) =
            routes.partition(|route| never_runs(self.inquiry, self.agent, route.plan));
        // Plans that are ruled out matter only if there is no other way.
        let is_hopeless = routes.is_empty();
        if is_hopeless {
            routes = off;
        }
        routes.truncate(MOST_ROUTES);
        let findings = routes.iter().filter_map(|route| {
            let needed = needed_event(route);
            let key = (self.agent, needed.kind, needed.literal.without_annotations());
            let mut finding = self.obstacle(route, &needed);
            // A plan that only carries on what another route begins is further off than that one.
            let others = routes.iter().filter(|other| !Arc::ptr_eq(other.plan, route.plan));
            let mut added = others.flat_map(|other| additions(other.plan));
            finding.miss.obstacles += u32::from(added.any(|it| finding.comes_down_to(it)));
            // So is one whose variable would have to stand for what another step names outright.
            let is_named = routes.iter().any(|other| other.wanted.is_empty());
            finding.miss.obstacles +=
                u32::from(is_named && !route.wanted.is_empty() && finding.miss.obstacles > 0);
            // What one of several plans for the event needs may be no obstacle to the others.
            let is_sibling = |other: &Route<'_>| {
                !Arc::ptr_eq(other.plan, route.plan)
                    && other.plan.trigger.predicate() == route.plan.trigger.predicate()
            };
            let is_own_need = |it: &mut Reason| match it {
                Reason::Remark(Remark::AlsoNeeds(plan, _)) => Arc::ptr_eq(plan, route.plan),
                _ => false,
            };
            finding.besides.take_if(|it| is_own_need(it) && routes.iter().any(is_sibling));
            // Before a plan has begun, its steps that do the same thing are one route.
            let mut earlier = route.plan.steps[..route.index].iter();
            if finding.miss.stage != Stage::Begun
                && earlier.any(|it| it.formula == route.plan.steps[route.index].formula)
            {
                return None;
            }
            // A goal that posts itself is no way for it to arise in the first place.
            let is_circular = self.path.iter().any(|(agent, kind, literal)| {
                (*agent, *kind, literal.predicate()) == (key.0, key.1, key.2.predicate())
            });
            if is_circular && finding.miss.stage >= Stage::Past {
                return None;
            }
            if is_hopeless {
                finding.miss.obstacles = finding.miss.obstacles.max(RULED_OUT);
            }
            let step = &route.plan.steps[route.index];
            let text = format!("{} would run {}", plan_name(route.plan), written(&step.formula));
            let node = Node { agent: Some(self.agent), ..Node::new(NodeKind::Plan, text) };
            Some(finding.under(node.at(step.at)))
        });
        let findings = findings.collect();
        self.nearest(findings)
    }

    /// Why the event of a goal or belief was not raised; `None` if nothing would raise it.
    pub fn unraised(&mut self, kind: TriggerKind, literal: &Term) -> Option<Finding> {
        let literal = literal.without_annotations();
        let agent = mind::agent(&self.inquiry.now.target, self.agent)?.name();
        let wanted = WantedEvent { agent, kind, literal: &literal };
        let performatives = match self.wants_belief && self.path.is_empty() {
            true => &["tell"],
            false => Some(wanted.performatives()).filter(|it| !it.is_empty())?,
        };
        if let Some(finding) = self.scheduled(kind, &literal) {
            return Some(finding);
        }
        if kind == TriggerKind::Achieve && literal.name() == Some(Symbol::KQML_RECEIVED) {
            return Some(self.unreceived(&literal));
        }
        let key = (self.agent, kind, literal.clone());
        self.visited.insert(key.clone());
        if self.path.len() >= LONGEST_PATH
            || self.visited.len() > MOST_EVENTS
            || self.path.contains(&key)
            || self.is_ever_larger(&key)
        {
            return None;
        }
        self.path.push(key);
        let own = self.unreached(&|step, content| wanted.raised_by(step, content));
        let mailed = self
            .misdirected(performatives, &literal)
            .or_else(|| self.unsent(performatives, &literal));
        self.path.pop();
        let is_desirable = kind == TriggerKind::Achieve && self.is_present();
        let desired =
            is_desirable.then(|| why_unpursued(self.inquiry, self.agent, &literal)).flatten();
        self.nearest(desired.into_iter().chain(mailed).chain(own).collect())
    }

    /// Whether an event is wanted only for a smaller one of its own kind, as in a recursion over a
    /// list. Each of those would lead to a larger one.
    fn is_ever_larger(&self, (agent, kind, literal): &(AgentId, TriggerKind, Term)) -> bool {
        let size = |term| pattern::leaves(term).len();
        !literal.is_ground()
            && self.path.iter().any(|it| {
                (it.0, it.1, it.2.predicate()) == (*agent, *kind, literal.predicate())
                    && size(&it.2) < size(literal)
            })
    }

    /// Whether the search is too short so far to have left an event out.
    fn is_exhaustive(&self) -> bool {
        self.path.is_empty() && self.visited.len() <= MOST_EVENTS
    }

    /// What kept one plan from getting to its step with the wanted values.
    fn obstacle(&mut self, route: &Route<'_>, needed: &Trigger) -> Finding {
        if let Some(off) =
            ruled_out(&self.inquiry.now.target, self.agent, route.plan.context_formula())
        {
            let reason = Reason::Plan(Arc::clone(route.plan), Fate::RuledOut(off.clone()));
            let node =
                Node::new(NodeKind::PassedOver, self.words().clause(&reason)).at(route.plan.at);
            let node =
                node.leading_to(FollowUp::FalseFormula(self.agent, off.clone(), self.before));
            return Finding::new(reason, vec![node]).near(RULED_OUT, Stage::Inapplicable);
        }
        let occasions = self.occasions(route, needed);
        let lately = || self.nearest_occasion(route, &occasions.current);
        let found = match self.queued(route, needed) {
            Some(doomed) if doomed.miss.obstacles > 0 => lately().or(Some(doomed)),
            queued => queued.or_else(lately),
        };
        if let Some(finding) = found {
            return finding;
        }
        let silence = match occasions.past.first() {
            Some(latest) => Silence::NotSince(latest.entry.tick()),
            None if occasions.is_complete && self.arose_later(needed) => Silence::NotYet,
            None if occasions.is_complete => Silence::Never,
            None => Silence::NotLately,
        };
        let silence = Reason::Event(needed.clone(), silence);
        let node = Node::new(NodeKind::Event, self.words().clause(&silence)).at(route.plan.at);

        let unmet = self.unmet_now(route, needed);
        let depths = (self.spoilers.len(), self.needs.len());
        self.spoilers.extend(self.sole_conditions_before(route.plan));
        self.needs.extend(unmet.iter().cloned());
        let above = self.unraised(needed.kind, &needed.literal);
        self.spoilers.truncate(depths.0);
        self.needs.truncate(depths.1);
        let has_source = above.is_some() || !self.is_exhaustive() || !occasions.is_complete;
        // What once kept the event from arising is no reason if it has arisen since.
        let is_outdated = |above: &Finding| {
            let latest = occasions.past.first().map(|it| it.entry.id);
            above.miss.stage == Stage::Past && above.occasion.is_some_and(|it| Some(it) < latest)
        };
        let (above, untold) = match above {
            Some(above) if above.miss.stage < Stage::NeverArose && !is_outdated(&above) => {
                (Some(above), Vec::new())
            }
            other => (None, other.map(|it| it.nodes).unwrap_or_default()),
        };
        let above = above.map(|mut above| {
            let posted = above.would_post.take().filter(|_| unmet.is_empty() && self.is_present());
            let mut above = prevented(route, needed, unmet, above);
            above.miss.obstacles += u32::from(self.needs_luck(route));
            match posted {
                Some((poster, literal)) => {
                    self.given_event(route, poster, Trigger { literal, ..*needed }, above)
                }
                None => above,
            }
        });
        let mismatch = occasions.mismatch.as_ref().map(|it| self.mismatched(route, it));
        let last_time = self.nearest_occasion(route, &occasions.past).map(|then| {
            let (miss, occasion) = (then.miss.further(STALE, Stage::Past), then.occasion);
            let then = match then.reason {
                Reason::Plan(_, Fate::PastStep(ran)) => Finding::new(silence.clone(), then.nodes)
                    .adding(Some(Reason::Remark(Remark::Did(ran)))),
                _ => then.within(|cause| Reason::Remark(Remark::LastTime(cause))),
            };
            Finding { miss, fork: None, occasion, ..then }
        });
        // What stopped the event this time says more than what became of it last time.
        let is_fresh = above
            .as_ref()
            .is_some_and(|it| it.miss.stage == Stage::Above && it.miss.obstacles < RULED_OUT);
        let last_time = last_time.filter(|_| !is_fresh);
        let mismatch = mismatch.filter(|_| last_time.is_none());
        let found = above.into_iter().chain(mismatch).chain(last_time).collect();
        let mut finding = self.nearest(found).unwrap_or_else(|| {
            let (aside, nodes) = self.namesake_event(needed).unzip();
            let is_unposted = needed.kind == TriggerKind::Achieve && !has_source;
            let aside =
                aside.or(is_unposted.then(|| unposted(self.inquiry, self.agent, &needed.literal)));
            let finding = Finding::new(silence, nodes.into_iter().collect());
            finding.adding(aside).near(UNHEARD_OF, Stage::NeverArose)
        });
        finding.nodes.extend(untold);
        finding.under(node)
    }

    /// The conditions of a plan that would be false if its event arose now.
    fn unmet_now(&self, route: &Route<'_>, needed: &Trigger) -> Vec<Term> {
        if !self.is_present() {
            return Vec::new();
        }
        let context = pattern::substitute(route.plan.context_formula(), &route.wanted);
        unmet_conditions(&self.inquiry.now.target, self.agent, &context, &needed.literal)
    }

    /// Whether a random draw would have to give the wanted values.
    fn needs_luck(&self, route: &Route<'_>) -> bool {
        let conditions = pattern::conjuncts(route.plan.context_formula()).iter();
        let mut valued = conditions.filter_map(|it| {
            Some(pattern::substitute(it, &route.wanted)).filter(|valued| valued != it)
        });
        self.is_present() && valued.any(|it| is_draw(&self.inquiry.now.target, self.agent, &it))
    }

    /// Allows for the values with which `poster` would have raised the event, which may not suit the plan.
    fn given_event(
        &self,
        route: &Route<'_>,
        poster: Arc<Plan>,
        event: Trigger,
        finding: Finding,
    ) -> Finding {
        let target = &self.inquiry.now.target;
        let context = context_for(route.plan, &event.literal, &route.wanted);
        let unmet = context.map(|it| unmet_conditions(target, self.agent, &it, &event.literal));
        let Some(condition) = unmet.into_iter().flatten().next() else {
            let would_post = would_post(target, self.agent, route, &event.literal);
            return Finding { would_post, ..finding };
        };
        let need = Reason::Remark(Remark::AlsoNeeds(Arc::clone(route.plan), condition));
        let besides = Some(Reason::Remark(Remark::WouldRaise(poster, event, need.into())));
        Finding { besides, miss: finding.miss.further(1, finding.miss.stage), ..finding }
    }

    /// An event that `.at` is still to raise.
    fn scheduled(&self, kind: TriggerKind, literal: &Term) -> Option<Finding> {
        let agent = mind::agent(&self.inquiry.now.target, self.agent).filter(|_| self.is_present());
        let needed = Trigger { kind, literal: literal.clone() };
        let (due, event) = agent?.mind().scheduled_events().find(|it| is_case_of(&needed, it.1))?;
        let reason = Reason::Event(event.clone(), Silence::Scheduled(due));
        Some(Finding::told(self.words(), reason).near(0, Stage::Begun))
    }

    /// The beliefs that are each enough to make a plan that comes before this one apply.
    fn sole_conditions_before(&self, plan: &Arc<Plan>) -> Vec<Term> {
        let plans = mind::plans(&self.inquiry.now.target, self.agent);
        let earlier = plans.take_while(|other| !Arc::ptr_eq(other, plan));
        let rivals = earlier.filter(|it| (it.kind, &it.trigger) == (plan.kind, &plan.trigger));
        rivals.map(|it| it.context_formula().clone()).filter(|it| it.functor().is_some()).collect()
    }

    fn queued(&self, route: &Route<'_>, needed: &Trigger) -> Option<Finding> {
        let target = &self.inquiry.now.target;
        let pending =
            mind::agent(target, self.agent).filter(|_| self.is_present())?.mind().events();
        let (id, _) = pending.iter().find(|(_, it)| is_case_of(needed, it))?;
        let delay = atomic_blocker(self.inquiry, self.agent, *id);
        let reason = Reason::Event(needed.clone(), Silence::Queued(delay));
        let finding = Finding::told(self.words(), reason);
        Some(match self.next_plan_for(needed).filter(|it| !Arc::ptr_eq(it, route.plan)) {
            Some(other) => finding
                .adding(Some(Reason::Remark(Remark::WillChoose(other))))
                .near(1, Stage::Outranked),
            None => finding.near(0, Stage::Begun),
        })
    }

    /// The plan that is soon to be chosen for such an event, as a copy of the run shows.
    fn next_plan_for(&self, needed: &Trigger) -> Option<Arc<Plan>> {
        let steps = self.inquiry.steps_ahead().take(MOST_STEPS_AHEAD);
        let mut records = steps.flat_map(|step| step.records);
        let selection = records.find_map(|(agent, record)| match record {
            Record::Selected(it) if agent == self.agent && is_case_of(needed, &it.trigger) => {
                Some(it)
            }
            _ => None,
        })?;
        Some(Arc::clone(&selection.candidates[selection.chosen?].plan))
    }

    fn arose_later(&self, needed: &Trigger) -> bool {
        let Some(name) = needed.literal.name() else { return false };
        let (topic, present) = (Topic::trigger(self.agent, name), self.inquiry.present());
        // One that was raised earlier counts from when a plan is chosen for it.
        let at_once = self.inquiry.history.entry(self.before);
        let mut later =
            self.inquiry.history.search_between(topic, self.before, present).chain(at_once);
        later.any(|entry| match entry.record() {
            Record::Raised { trigger, .. } => is_case_of(needed, trigger),
            Record::Selected(it) => entry.agent() == self.agent && is_case_of(needed, &it.trigger),
            _ => false,
        })
    }

    /// An event that did arise, and is the needed one but for its number of arguments.
    fn namesake_event(&self, needed: &Trigger) -> Option<(Reason, Node)> {
        let topic = Topic::trigger(self.agent, needed.literal.name()?);
        self.inquiry.history.recall(topic, self.before).find_map(|entry| match entry.record() {
            Record::Raised { trigger, .. }
                if trigger.kind == needed.kind
                    && trigger.literal.args().len() != needed.literal.args().len() =>
            {
                let reason = Reason::Remark(Remark::OtherArity(trigger.clone()));
                Some((reason, record_node(self.inquiry, &entry)))
            }
            _ => None,
        })
    }
}

/// Of a goal to which a search has found no route. It leaves out those from the goal's own plans.
pub(super) fn unposted(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Reason {
    let posts = |formula: &Term| match (formula.as_form(), formula.args()) {
        (Some(Form::Step(StepKind::Achieve | StepKind::Spawn)), [posted]) => {
            pattern::bound_to(posted, goal).is_some()
        }
        _ => false,
    };
    let mut own = mind::plans(&inquiry.now.target, agent)
        .filter(|it| it.trigger.predicate() == goal.predicate());
    let is_recursive = own.any(|plan| plan.steps.iter().any(|step| posts(&step.formula)));
    Reason::Remark(Remark::NoStep(if is_recursive { Missing::Start } else { Missing::Goal }))
}

/// A finding about why an event did not arise, as an obstacle to a plan for that event, whose own
/// conditions `unmet` are false.
fn prevented(route: &Route<'_>, needed: &Trigger, unmet: Vec<Term>, above: Finding) -> Finding {
    let miss = above.miss.further(unmet.len() as u32, above.miss.stage.max(Stage::Above));
    let mut finding = match above.root {
        Some(_) => Finding { miss, ..above },
        None => {
            let root = Some(above.clone().into());
            let wider = |cause| Reason::Event(needed.clone(), Silence::Prevented(cause));
            Finding { miss, root, ..above.within(wider) }
        }
    };
    if let Some(condition) = unmet.into_iter().find(|it| !finding.comes_down_to(it)) {
        finding.besides =
            Some(Reason::Remark(Remark::AlsoNeeds(Arc::clone(route.plan), condition)));
    }
    finding
}

fn is_case_of(needed: &Trigger, event: &Trigger) -> bool {
    event.kind == needed.kind && pattern::exactly(&needed.literal, &event.literal).is_some()
}

/// The event for which a plan would run with the wanted values.
fn needed_event(route: &Route<'_>) -> Trigger {
    let literal = pattern::substitute_shapes(&route.plan.trigger, &route.wanted);
    Trigger { kind: route.plan.kind, literal }
}
