//! `why not`: telling what sort of thing was expected, and starting the right search.

use super::failure::is_refusal;
use super::finding::Finding;
use super::obstacles::{WhyNotSearch, bound_to};
use super::{Explanation, Inquiry, Node, Place, call_in};
use crate::agentspeak::term::{Form, StepKind, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::voice::{action_names, bare, capitalised, written};
use crate::debug::{mind, pattern};
use crate::files::suggest;

impl Inquiry<'_> {
    /// A hunt over the reasoning that led to an agent's latest action in a game, and all since.
    fn hunt(&self, agent: AgentId) -> WhyNotSearch<'_> {
        let hunt = WhyNotSearch::new(self, agent, self.present());
        match self.actions(agent).nth(1).filter(|_| self.now.world.simulation().is_some()) {
            Some((before_last, _)) => hunt.since(RecordId::end_of(before_last.spot.moment)),
            None => hunt,
        }
    }

    pub(super) fn why_not(&self, agent: AgentId, term: &Term) -> Explanation {
        let world = &self.now.world;
        let name = self.voice.name(agent);
        match (term.as_form(), term.args()) {
            (Some(Form::Step(StepKind::Achieve | StepKind::Spawn)), [goal]) => {
                return self.why_not_goal(agent, goal);
            }
            (Some(Form::Step(StepKind::Remove)), [literal]) => {
                let finding = self
                    .hunt(agent)
                    .unraised(TriggerKind::BeliefRemoved, &mind::widened(world, agent, literal));
                let finding = finding.unwrap_or_else(|| Finding::told("no plan removes it".into()));
                return finding.explain(&format!("{name} did not give up {}", written(literal)));
            }
            (Some(Form::Step(_)), [content]) => return self.why_not(agent, content),
            _ => {}
        }
        if let Some(explanation) = self.why_not_action(agent, term) {
            return explanation;
        }
        if let Some(held) = mind::held_like(world, agent, term) {
            let explanation = self.belief(agent, &held);
            return Explanation {
                summary: format!("It does hold. {}", explanation.summary),
                ..explanation
            };
        }
        let is_goal = mind::plans(world, agent)
            .any(|it| it.kind == TriggerKind::Achieve && it.trigger.functor() == term.functor());
        if is_goal && mind::clauses_named(world, agent, term).is_empty() {
            return self.why_not_goal(agent, term);
        }
        let term = &mind::widened(world, agent, term);
        let finding = self.lack(agent, term, self.present());
        if finding.is_blank && !mind::is_percept(world, term) {
            let known = mind::agent(world, agent)
                .zip(term.predicate())
                .is_some_and(|(it, wanted)| mind::reads(it, wanted));
            if !known {
                let near = self
                    .near_miss(agent, term)
                    .map_or(String::new(), |near| format!(" {}.", capitalised(&near)));
                let summary = format!(
                    "No plan of {name}'s contains {}, and it has never believed that.{near}",
                    written(term)
                );
                return Explanation::new(summary, finding.nodes);
            }
        }
        finding.explain(&format!("{name} does not believe {}", written(term)))
    }

    /// A name in the agent's plans that `term` may be a misspelling of.
    fn near_miss(&self, agent: AgentId, term: &Term) -> Option<String> {
        let plans = mind::plans(&self.now.world, agent);
        let steps = plans.flat_map(|plan| {
            plan.steps.iter().filter_map(|step| step.formula.args().first()).chain([&plan.trigger])
        });
        let names = steps
            .filter_map(Term::name)
            .filter(|name| Some(*name) != term.name())
            .map(|name| name.as_str());
        suggest(term.name()?.as_str(), names.chain(action_names(&self.now.world)))
            .map(|name| format!("perhaps you mean {name}"))
    }

    /// An action of the game that no plan has, with any step that may be a misspelling of it.
    fn uncalled(&self, agent: AgentId, action: &Term) -> Finding {
        let known = action_names(&self.now.world);
        let mut steps = mind::plans(&self.now.world, agent).flat_map(|plan| &plan.steps);
        let aside = steps.find_map(|step| {
            let called = call_in(&step.formula)?.name()?.as_str();
            suggest(called, [action.name()?.as_str()]).filter(|_| !known.contains(called))?;
            Some(format!("it has {called} at {}, which is not an action", Place::of(step.at)?))
        });
        Finding { aside, ..Finding::told("no plan contains that action".into()) }
    }

    /// `None` if the term is not an action.
    fn why_not_action(&self, agent: AgentId, action: &Term) -> Option<Explanation> {
        action.functor()?;
        let matches =
            |found: &Term| found.functor().is_some() && pattern::loosely(action, found).is_some();
        let verb = if self.now.world.map().is_some() { "" } else { "do " };
        let headline = format!("{} did not {verb}{}", self.voice.name(agent), written(action));
        // A game asks for one choice at a time; elsewhere, any time that it was done counts.
        let done = match self.now.world.map() {
            Some(_) => self.actions(agent).next().filter(|(_, it)| matches(it)).map(|it| it.0),
            None => self.last_call(agent, matches),
        };
        if let Some(entry) = done {
            let explanation = self.record(&entry);
            let line = self.line_of(&entry).map(|line| self.now.world.log()[line].event);
            let is_refused = line.is_some_and(is_refusal);
            let opening = if is_refused { "It tried, and the game refused." } else { "It did." };
            return Some(Explanation {
                summary: format!("{opening} {}", explanation.summary),
                ..explanation
            });
        }
        let by_name = action.name().map_or(action.clone(), Term::Atom);
        let finding = match self.unchosen(agent, &by_name) {
            Some((clause, nodes)) => Some(Finding::new(clause, nodes)),
            None => {
                let by_name = |kind, call: &Term| {
                    (kind == StepKind::Do && call.functor() == action.functor()).then(Vec::new)
                };
                let exactly = |kind, call: &Term| {
                    by_name(kind, call).and_then(|any| match action {
                        Term::Atom(_) => Some(any),
                        _ => bound_to(call, action),
                    })
                };
                let exact = self.hunt(agent).unreached(&exactly);
                exact.or_else(|| self.hunt(agent).unreached(&by_name).map(Finding::otherwise))
            }
        };
        let is_action = action_names(&self.now.world).contains(action.name()?.as_str());
        let mut finding = finding.or_else(|| is_action.then(|| self.uncalled(agent, action)))?;
        if let Some((earlier, _)) =
            self.actions(agent).take(1_000).find(|(_, earlier)| matches(earlier))
        {
            let node = self.record_node(&earlier);
            finding.nodes.push(Node { text: format!("earlier, {}", node.text), ..node });
        }
        if let Some(absence) = self.absence(agent) {
            finding.aside = Some(format!("it {absence} now"));
        }
        Some(finding.explain(&headline))
    }

    pub(super) fn why_not_goal(&self, agent: AgentId, goal: &Term) -> Explanation {
        let name = self.voice.name(agent);
        let (mut hunt, goal) = (self.hunt(agent), &mind::widened(&self.now.world, agent, goal));
        if let Some(finding) = self.unpursued(agent, goal) {
            return finding.explain(&format!("{name} is not pursuing !{}", bare(goal)));
        }
        let raised = self.last_raised(agent, TriggerKind::Achieve, goal, self.present());
        let is_goal = |literal: &Term| pattern::loosely(goal, literal).is_some();
        let is_intended = mind::intentions(&self.now.world, agent)
            .iter()
            .flat_map(|it| &it.frames)
            .any(|it| is_goal(&it.trigger.literal));
        let obstacle = hunt.unraised(TriggerKind::Achieve, goal);
        let is_telling =
            |raised: &Entry| is_intended || raised.spot >= hunt.since || obstacle.is_none();
        if let Some(raised) = raised.filter(is_telling) {
            let mut failures =
                self.history.search_between(Topic::failures(agent), raised.spot, self.present());
            let failed = failures.find(|entry| {
                matches!(entry.record(), Record::Failed { search, .. } if search.iter().any(|it| is_goal(&it.trigger.literal)))
            });
            let (opening, explanation) = match failed {
                Some(failed) => ("It had that goal, and it failed.", self.failure(&failed)),
                None => (
                    if is_intended { "It has that goal." } else { "It had that goal." },
                    self.record(&raised),
                ),
            };
            return Explanation {
                summary: format!("{opening} {}", explanation.summary),
                ..explanation
            };
        }
        let mut plans =
            mind::plans(&self.now.world, agent).filter(|plan| plan.kind == TriggerKind::Achieve);
        let own_plan = plans
            .find(|plan| plan.trigger.predicate() == goal.predicate())
            .and_then(|plan| Place::of(plan.at));
        let own_plan = own_plan.map(|place| format!("it does have a plan for it, at {place}"));
        let finding = obstacle.unwrap_or_else(|| Finding {
            aside: own_plan.or_else(|| self.near_miss(agent, goal)),
            ..Finding::told(
                "no plan contains a step that posts it, and no message asked for it".into(),
            )
        });
        finding.explain(&format!("{name} did not take on !{}", bare(goal)))
    }
}
