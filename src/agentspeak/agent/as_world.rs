//! What a mind does as the world of a system: it carries out the agents' actions, one at a time.

use super::cycle::take_out_of_turn;
use super::intention::{Purpose, Slot, State};
use super::{ActionRequest, Cycle, Mind, Reasoner};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::environment::world::ACT;
use crate::agentspeak::fault::{ErrorKind, Failure, Fault};
use crate::agentspeak::term::{Functor, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause};

/// An action that the world is carrying out.
#[derive(Clone)]
pub(super) struct TakenAction {
    pub agent: AgentId,
    pub request: ActionRequest,
}

impl Mind {
    fn can_run(&self, slot: Slot) -> bool {
        let intention = &self.intentions[slot];
        matches!(intention.state, State::Posted(_) | State::Ready)
            && !intention.is_suspended
            && self.atomic.is_none_or(|atomic| atomic == slot)
    }

    /// Takes an intention that can run out of its queue.
    pub(super) fn dequeue(&mut self, slot: Slot) {
        let is_event = self.intentions[slot].posted().is_some();
        let queue = if is_event { &mut self.events } else { &mut self.ready };
        if queue.first() == Some(slot) {
            queue.pop_front()
        } else {
            take_out_of_turn(queue, slot)
        };
    }
}

impl Reasoner<'_> {
    /// A reasoning cycle that stays with the intention that is `running` until it waits or ends.
    pub(in crate::agentspeak) fn cycle_keeping_to(mut self, running: &mut Option<Slot>) -> Cycle {
        if !running.is_some_and(|slot| self.agent.mind.can_run(slot)) {
            self.take_in_news(|_, _| {});
            let mind = &self.agent.mind;
            *running = mind.atomic.or(mind.ready.first()).or(mind.events.first());
        }
        if let Some(slot) = *running {
            let id = self.intention(slot).id;
            if self.agent.mind.can_run(slot) && self.intention(slot).posted().is_some() {
                self.agent.mind.dequeue(slot);
                self.select_plan(slot);
            }
            if self.agent.mind.can_run(slot) && self.intention(slot).posted().is_none() {
                self.agent.mind.dequeue(slot);
                self.run_step(slot);
                self.pay_for_terms(slot);
            }
            running.take_if(|_| !self.agent.mind.intentions.holds(slot, id));
        }
        self.run_postponed();
        self.outcome
    }

    /// Posts `!act(Agent, Action)`. An action is the same whichever module it comes from.
    pub(in crate::agentspeak) fn take_on_action(
        &mut self,
        agent: AgentId,
        request: &ActionRequest,
    ) -> Result<(), Fault> {
        let asked = &request.action;
        let action = asked.functor().map_or(asked.clone(), |functor| {
            let functor = Functor { namespace: Symbol::DEFAULT, ..functor };
            Term::literal(
                functor,
                asked.args().iter().cloned().collect(),
                asked.annotations().clone(),
            )
        });
        let goal = Term::structure(ACT, [Term::Atom(self.platform.name(agent)), action]);
        let goal = Sourced::implying(Symbol::SELF, goal.within_limits()?);
        let purpose = Purpose::Action(Box::new(TakenAction { agent, request: request.clone() }));
        self.cause = Cause::Action { agent, action: request.id };
        self.raise_for(purpose, TriggerKind::Achieve, goal).map(drop)
    }

    pub(super) fn end_action(&mut self, taken: TakenAction, outcome: Result<(), String>) {
        self.platform.action_outcomes.push((taken.agent, taken.request, outcome));
    }

    /// A condition that is false refuses an action. Any other failure is a mistake in the world too.
    #[cold]
    pub(super) fn refuse_action(&mut self, taken: TakenAction, failure: &Failure) {
        use ErrorKind::{
            ConstraintFailed, GoalFailed, IaFailed, NoApplicable, NoRelevant, TestGoalFailed,
        };
        let (action, kind) = (&taken.request.action, failure.fault.kind());
        let has_no_plan = matches!(kind, NoApplicable | NoRelevant)
            && matches!(&failure.ended[..], [only] if only.at.is_none());
        let is_deliberate = failure.code.name().is_some_and(|name| name.as_str() == ".fail");
        let reason = match failure.stated_reason() {
            Some(reason) => reason.to_owned(),
            None if has_no_plan && !self.has_plan_for_action(action) => {
                let name = action.name().map_or("", Symbol::as_str);
                format!("the world has no action {name}/{}", action.args().len())
            }
            None if has_no_plan => format!("no plan of the world for {action:#.200} applies"),
            None if is_deliberate => format!("the world's plan for {action:#.200} called .fail"),
            None => format!("in the world, {}", failure.fault),
        };
        let is_refusal = matches!(
            kind,
            ConstraintFailed | GoalFailed | IaFailed | NoApplicable | TestGoalFailed
        );
        if !(is_refusal || has_no_plan || is_deliberate) {
            self.warn_of(failure, ", so the action fails");
        }
        self.end_action(taken, Err(reason));
    }

    fn has_plan_for_action(&self, action: &Term) -> bool {
        let is_like = |it: &Term| {
            it.name().is_none_or(|name| {
                Some(name) == action.name() && it.args().len() == action.args().len()
            })
        };
        let plans = self.agent.mind.plans.iter().filter(|plan| plan.kind == TriggerKind::Achieve);
        plans.map(|plan| &plan.trigger).any(|goal| {
            goal.name() == Some(Symbol::new(ACT)) && matches!(goal.args(), [_, it] if is_like(it))
        })
    }
}
