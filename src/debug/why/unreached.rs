//! Why something did not happen: from the steps that would do it, up to what stood in their way.

use std::sync::Arc;

use super::commitments::why_unpursued;
use super::explanation::{Node, NodeKind};
use super::finding::{Finding, Nearness};
use super::record_nodes::record_node;
use super::search::WhyNotSearch;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, StepKind, Term, TriggerKind};
use crate::agentspeak::trace::{Named, Record, Selection, Trigger};
use crate::debug::history::{Entry, Topic};
use crate::debug::pattern::bound_to;
use crate::debug::phrases::{plan_name, written};
use crate::debug::{mind, pattern, phrases};

/// How many events up from the step a search goes.
const LONGEST_SEARCH: usize = 8;
/// How many plans are followed for one step.
const MOST_PLANS: usize = 12;
const RECALLED_OFFERS: usize = 1_000;

/// The event for which a plan would run with these bindings.
fn event_for(plan: &Plan, bindings: &Named) -> Trigger {
    Trigger { kind: plan.kind, literal: pattern::substitute(&plan.trigger, bindings) }
}

impl WhyNotSearch<'_> {
    /// Why no step ran that `wanted` accepts; `None` if no plan has one. `wanted` gives the
    /// bindings under which a step would be the wanted one.
    pub fn unreached(
        &mut self,
        wanted: &dyn Fn(StepKind, &Term) -> Option<Named>,
    ) -> Option<Finding> {
        let accepts = |formula: &Term| match (formula.as_form(), formula.args()) {
            (Some(Form::Step(kind)), [content]) => wanted(kind, content),
            _ => None,
        };
        let inquiry = self.inquiry;
        let holders = mind::plans(&inquiry.now.target, self.agent).filter_map(|plan| {
            plan.steps.iter().find_map(|step| Some((plan, &step.formula, accepts(&step.formula)?)))
        });
        let findings = holders.take(MOST_PLANS).filter_map(|(plan, step, bindings)| {
            let needed = event_for(plan, &bindings);
            let is_circular = self.visited.contains(&(
                self.agent,
                needed.kind,
                needed.literal.without_annotations(),
            ));
            let finding =
                self.obstacle((plan, step), &bindings, &|formula| accepts(formula).is_some());
            if is_circular && finding.nearness == Nearness::NeverArose {
                return None;
            }
            let text = format!("{} would run {}", plan_name(plan), written(step));
            let node = Node {
                agent: Some(self.agent),
                ..Node::new(NodeKind::Plan, text).at(step.location())
            };
            Some(Finding { nodes: vec![node.with(finding.nodes).opened()], ..finding })
        });
        Finding::merge(findings.collect())
    }

    /// Why the event of a goal or belief was not raised; `None` if no plan would raise it.
    pub fn unraised(&mut self, kind: TriggerKind, literal: &Term) -> Option<Finding> {
        use StepKind::{
            Achieve, Add, AddApart, AddLast, Remove, RemoveApart, Replace, Spawn, Test,
        };
        if self.visited.len() >= LONGEST_SEARCH
            || !self.visited.insert((self.agent, kind, literal.without_annotations()))
        {
            return None;
        }
        let (steps, performatives): (&[StepKind], &[&str]) = match kind {
            TriggerKind::Achieve => (&[Achieve, Spawn], &["achieve"]),
            TriggerKind::Test => (&[Test], &["askOne"]),
            TriggerKind::BeliefAdded => (&[Add, AddLast, AddApart, Replace], &["tell", "signal"]),
            TriggerKind::BeliefRemoved => (&[Remove, RemoveApart, Replace], &["untell"]),
            _ => return None,
        };
        let literal = literal.without_annotations();
        let own = self.unreached(&|kind, content| {
            steps.contains(&kind).then(|| bound_to(content, &literal))?
        });
        let mailed = self
            .misdirected(performatives, &literal)
            .or_else(|| self.unsent(performatives, &literal));
        let is_desirable = kind == TriggerKind::Achieve && self.before == self.inquiry.present();
        let desired =
            is_desirable.then(|| why_unpursued(self.inquiry, self.agent, &literal)).flatten();
        Finding::merge(desired.into_iter().chain(mailed).chain(own).collect())
    }

    /// Why a belief was never added; no clause if nothing would add it.
    pub fn never_added(&mut self, literal: &Term) -> Finding {
        self.unraised(TriggerKind::BeliefAdded, literal).unwrap_or_default()
    }

    /// What kept one plan from getting to its step with these bindings.
    fn obstacle(
        &mut self,
        (plan, step): (&Arc<Plan>, &Term),
        wanted: &Named,
        is_step: &dyn Fn(&Term) -> bool,
    ) -> Finding {
        let needed = &event_for(plan, wanted);
        let last = self.last_offer(plan, &needed.literal);
        if let Some((entry, selection, index)) = &last {
            let is_chosen = selection.chosen == Some(*index);
            let is_fresh = |it: &Entry| it.id > self.since;
            // A plan that ran the step for an earlier choice, and has ended, is no obstacle now.
            let is_spent =
                || self.last_run(entry, selection, step).is_some_and(|ran| !is_fresh(&ran));
            if is_chosen
                && self.ending(entry, selection).is_none_or(|end| is_fresh(&end) && !is_spent())
            {
                return self
                    .cut_short(entry, selection, (plan, step), is_step)
                    .near(Nearness::Begun);
            }
            // A choice stands for as long as the plan that won is running.
            let is_in_force = selection.chosen.is_some() && self.ending(entry, selection).is_none();
            if !is_chosen && (is_fresh(entry) || is_in_force) {
                return self.rejected(entry, selection, *index, wanted);
            }
        }
        let event = phrases::event(needed);
        let is_pending = mind::agent(&self.inquiry.now.target, self.agent).is_some_and(|agent| {
            let mut pending = agent.mind().events().into_iter();
            pending.any(|(_, it)| {
                it.kind == plan.kind && pattern::exactly(&needed.literal, &it.literal).is_some()
            })
        });
        if is_pending && self.before == self.inquiry.present() {
            return Finding::told(format!("its event {event} is still waiting in the queue"))
                .near(Nearness::Begun);
        }
        let clause = match &last {
            Some((entry, ..)) => {
                format!("the event {event} has not arisen since tick {}", entry.tick())
            }
            None => format!("the event {event} never arose"),
        };
        let node = Node::new(NodeKind::Event, &clause).at(plan.at).opened();
        match self.unraised(needed.kind, &needed.literal) {
            Some(above) if above.nearness == Nearness::Above => {
                Finding { nodes: vec![node.with(above.nodes)], ..above }
            }
            Some(above) if above.nearness > Nearness::NeverArose => Finding {
                clause: format!("{event} did not arise: {}", above.clause),
                nodes: vec![node.with(above.nodes)],
                nearness: Nearness::Above,
                ..above
            },
            above => {
                let hint = match &last {
                    Some((entry, selection, index)) if selection.chosen != Some(*index) => {
                        let then = self.rejected(entry, selection, *index, wanted);
                        let clause = format!("when it last arose, {}", then.clause);
                        Some(Finding { clause, ..then })
                    }
                    Some(_) => None,
                    None => self.namesake_event(needed),
                };
                let (aside, more) = hint.map(|it| (it.clause, it.nodes)).unzip();
                let node = node.with(above.unwrap_or_default().nodes);
                let nodes = vec![node.with(more.unwrap_or_default())];
                Finding { aside, ..Finding::new(clause, nodes) }
            }
        }
    }

    /// An event that did arise, and is the needed one but for its number of arguments.
    fn namesake_event(&self, needed: &Trigger) -> Option<Finding> {
        let topic = Topic::trigger(self.agent, needed.literal.name()?);
        let mut events = self.inquiry.history.search(topic, self.before).take(RECALLED_OFFERS);
        events.find_map(|entry| match entry.record() {
            Record::Raised { trigger, .. }
                if trigger.kind == needed.kind
                    && trigger.literal.args().len() != needed.literal.args().len() =>
            {
                let event = phrases::event(trigger);
                let clause = format!("it had {event}, which has another number of arguments");
                Some(Finding::new(clause, vec![record_node(self.inquiry, &entry)]))
            }
            _ => None,
        })
    }

    /// The latest event that a plan was a candidate for, preferring one that is as `needed`.
    /// One that it matched in another way is no obstacle, and does not count.
    fn last_offer(&self, plan: &Arc<Plan>, needed: &Term) -> Option<(Entry, Selection, usize)> {
        let topic = Topic::trigger(self.agent, plan.trigger.name()?);
        let mut offers = self.inquiry.history.search(topic, self.before).filter_map(|entry| {
            let Record::Selected(selection) = entry.record() else { return None };
            let index = selection.candidates.iter().position(|it| Arc::ptr_eq(&it.plan, plan))?;
            Some((entry.clone(), Selection::clone(selection), index))
        });
        let fits = |wanted: &Term, selection: &Selection| {
            pattern::exactly(wanted, &selection.trigger.literal).is_some()
        };
        let latest = offers.next()?;
        if fits(needed, &latest.1) {
            return Some(latest);
        }
        let mut recent =
            offers.take_while(|(entry, ..)| entry.id > self.since).take(RECALLED_OFFERS);
        recent
            .find(|(_, selection, _)| fits(needed, selection))
            .or(Some(latest).filter(|it| !fits(&plan.trigger, &it.1)))
    }
}
