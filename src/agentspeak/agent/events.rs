//! Raising events.

use super::Reasoner;
use super::intention::{Goal, Purpose, Slot, State};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::bindings::Mark;
use crate::agentspeak::fault::{Failure, Fault};
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, EventId, Record, Trigger};

impl Reasoner<'_> {
    /// Queues the events of the initial beliefs and goals.
    pub(in crate::agentspeak) fn boot(&mut self) {
        let program = std::sync::Arc::clone(&self.agent.program);
        for (fact, at) in program.heard_facts() {
            self.cause = Cause::Initial(*at);
            self.raise_or_warn(TriggerKind::BeliefAdded, fact.clone());
        }
        for (goal, at) in &program.goals {
            self.cause = Cause::Initial(*at);
            let goal = goal.evaluated().unwrap_or_else(|_| goal.clone());
            self.raise_or_warn(TriggerKind::Achieve, Sourced::implying(Symbol::SELF, goal));
        }
        self.cause = Cause::Host;
        self.watch_for_idleness();
    }

    /// Gives the agent a goal of its own, in a new intention.
    pub fn post_goal(&mut self, goal: Term) {
        self.raise_or_warn(TriggerKind::Achieve, Sourced::implying(Symbol::SELF, goal));
    }

    pub(super) fn raise_or_warn(&mut self, kind: TriggerKind, literal: Sourced) {
        if let Err(fault) = self.raise(kind, literal) {
            self.warn(self.location(), format!("{fault}, so an event was lost"));
        }
    }

    #[inline(always)]
    pub(super) fn next_event(&mut self) -> EventId {
        self.agent.last_event.0 += 1;
        self.agent.last_event
    }

    /// Whether an event about a belief would reach no plan, intention or trace.
    #[inline(always)]
    pub(super) fn is_unheard(&self, kind: TriggerKind, literal: &Term) -> bool {
        let mind = &self.agent.mind;
        !self.trace.is_on()
            && mind.listeners.is_empty()
            && mind.plans.relevant(kind, literal).is_empty()
    }

    /// Raises an event about a detached literal, for a new intention. Only a goal is queued even
    /// if no plan could match it.
    #[inline(always)]
    pub(in crate::agentspeak) fn raise(
        &mut self,
        kind: TriggerKind,
        literal: Sourced,
    ) -> Result<(), Fault> {
        let mind = &mut self.agent.mind;
        if kind.on_failure().is_some() || !mind.plans.relevant(kind, literal.literal()).is_empty() {
            return self.raise_own(kind, literal);
        }
        if self.trace.is_on() || !mind.listeners.is_empty() {
            self.raise_without_plan(kind, &literal);
        } else {
            mind.is_stirred = true;
            self.next_event();
        }
        literal.recycle();
        Ok(())
    }

    #[inline(never)]
    fn raise_without_plan(&mut self, kind: TriggerKind, literal: &Sourced) {
        let (event, cause) = (self.next_event(), self.cause);
        let trigger = || Trigger { kind, literal: literal.full() };
        self.record(|_| Record::Raised { event, trigger: trigger(), intention: None, cause });
        if self.is_awaited(kind, literal.literal()) {
            self.notify_listeners(trigger());
        }
    }

    #[inline(never)]
    pub(super) fn raise_for(
        &mut self,
        purpose: Purpose,
        kind: TriggerKind,
        literal: Sourced,
    ) -> Result<Slot, Fault> {
        let slot = self.agent.mind.intentions.open()?;
        self.intention(slot).purpose = purpose;
        self.post_first(slot, kind, literal);
        Ok(slot)
    }

    #[inline(never)]
    fn raise_own(&mut self, kind: TriggerKind, literal: Sourced) -> Result<(), Fault> {
        let slot = self.agent.mind.intentions.open()?;
        self.post_first(slot, kind, literal);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn post_first(&mut self, slot: Slot, kind: TriggerKind, literal: Sourced) {
        let intention = self.intention(slot);

        // The bindings are empty, so a detached term is already in its place.
        intention.bindings.allocate(literal.literal().slot_count());
        let floor = intention.bindings.mark();
        self.post(slot, kind, literal, floor);
    }

    /// Raises an event about a literal in an intention's bindings. The intention waits for its plan.
    #[inline(always)]
    pub(super) fn post(&mut self, slot: Slot, kind: TriggerKind, literal: Sourced, floor: Mark) {
        let id = self.next_event();
        let has_listeners = !self.agent.mind.listeners.is_empty();

        if self.is_watched()
            || has_listeners
            || self.agent.effects.goal_index.is_some()
            || kind == TriggerKind::Achieve && literal.literal().is_annotated()
        {
            return self.post_watched(slot, Goal { id, kind, literal, floor, priority: 0.0 });
        }
        let mind = &mut self.agent.mind;
        mind.intentions[slot].enter(State::Posted(Goal {
            id,
            kind,
            literal,
            floor,
            priority: 0.0,
        }));
        mind.events.push_back(slot);
    }

    /// Posts an event, and tells all who may care.
    #[inline(never)]
    fn post_watched(&mut self, slot: Slot, mut goal: Goal) {
        let (kind, cause) = (goal.kind, self.cause);
        if self.agent.effects.goal_index.is_some() {
            self.agent.effects.note_goal(slot, &goal);
        }
        if self.agent.mind.deliberator.is_some() {
            goal.priority = self.agent.mind.priority_of(slot, kind, goal.literal.literal());
        }
        self.record(|mind| {
            let intention = &mind.intentions[slot];
            let trigger = goal.trigger(&intention.bindings);
            Record::Raised { event: goal.id, trigger, intention: Some(intention.id), cause }
        });
        if kind == TriggerKind::Achieve {
            self.report_state(slot, &goal, "pending");
            if goal.literal.literal().is_annotated() {
                self.set_deadline(slot, &goal);
            }
        }
        let is_heard = self.is_awaited(kind, goal.literal.literal())
            && !(kind == TriggerKind::Achieve
                && self.agent.mind.plans.is_reserved(goal.literal.literal()));
        let heard = is_heard.then(|| goal.trigger(self.bindings(slot)));
        let mind = &mut self.agent.mind;
        mind.intentions[slot].enter(State::Posted(goal));
        if kind == TriggerKind::GoalState {
            // These go ahead of the others, so that they are seen while they are true.
            let is_report =
                |&slot: &Slot| mind.intentions[slot].posted().is_some_and(|it| it.kind == kind);
            let place = mind.events.iter().take_while(|slot| is_report(slot)).count();
            mind.events.edit(|all| all.insert(place, slot));
        } else {
            mind.events.push_back(slot);
        }
        if let Some(Trigger { kind, literal }) = heard {
            self.notify_listeners(Trigger { kind, literal: literal.detached() });
        }
    }

    /// Raises `^!goal[state(…)]`, if there is a plan for it.
    #[inline]
    pub(super) fn report_state(&mut self, slot: Slot, goal: &Goal, state: &str) {
        if self.agent.mind.plans.watches_goals() {
            self.raise_state(slot, goal, state);
        }
    }

    #[inline]
    pub(super) fn report_end(&mut self, slot: Slot, goal: &Goal, state: &str) {
        self.report_state(slot, goal, state);
        if self.agent.mind.plans.watches_goals() && self.agent.mind.recovering != goal.id {
            self.raise_state(slot, goal, "finished");
        }
    }

    /// Reports the state of every goal on an intention's stack.
    #[inline]
    pub(super) fn report_states(&mut self, slot: Slot, state: &str) {
        if self.agent.mind.plans.watches_goals() {
            let intention = self.intention(slot);
            let frames = intention.frames().iter().rev().filter(|frame| !frame.is_inline);
            let goals = intention.posted().into_iter().chain(frames.map(|frame| &frame.goal));
            for goal in
                goals.filter(|it| it.kind == TriggerKind::Achieve).cloned().collect::<Vec<_>>()
            {
                self.raise_state(slot, &goal, state);
            }
        }
    }

    #[inline(never)]
    fn raise_state(&mut self, slot: Slot, goal: &Goal, state: &str) {
        // An intention may be waiting for a condition such as `not .intend(g)`.
        self.agent.mind.is_stirred = true;
        let relevant =
            self.agent.mind.plans.relevant(TriggerKind::GoalState, goal.literal.literal());
        if !matches!(goal.kind, TriggerKind::Achieve | TriggerKind::AchieveFailed)
            || relevant.is_empty()
        {
            return;
        }
        let mut literal = goal.trigger(self.bindings(slot)).literal;
        if goal.kind == TriggerKind::AchieveFailed {
            literal = Failure::stripped_from(&literal);
        }
        let literal = literal.detached();
        let literal = literal.annotated([Term::structure("state", [Term::atom(state)])]);
        let cause = std::mem::replace(&mut self.cause, Cause::Goal(goal.id));
        self.raise_or_warn(TriggerKind::GoalState, Sourced::exactly(literal));
        self.cause = cause;
    }
}
