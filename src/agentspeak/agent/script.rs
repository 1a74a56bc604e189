//! An intention that tests its own agent, and so runs while the rest of the agent stands still.

use std::sync::Arc;

use super::intention::{Slot, State};
use super::stages::Part;
use super::{Cycle, Mind, Reasoner};
use crate::agentspeak::code::Reservation;
use crate::agentspeak::trace::{Cause, IntentionId};

impl Mind {
    fn slot_of(&self, id: IntentionId) -> Option<Slot> {
        self.intentions.live().into_iter().find(|(_, it)| it.id == id).map(|(slot, _)| slot)
    }

    /// Whether this intention has yet to end.
    pub fn has_intention(&self, id: IntentionId) -> bool {
        self.slot_of(id).is_some()
    }

    pub(in crate::agentspeak) fn script(&self) -> Option<IntentionId> {
        self.script
    }

    fn is_runnable(&self, slot: Slot) -> bool {
        let intention = &self.intentions[slot];
        matches!(intention.state, State::Posted(_) | State::Ready) && !intention.is_suspended
    }
}

impl Reasoner<'_> {
    /// Makes an intention the script, which the agent's own `.drop_all_…` actions spare.
    pub fn set_script(&mut self, id: IntentionId) {
        self.agent.mind.script = Some(id);
    }

    /// The goals and plans that what is running must leave alone: any, unless it is the tester's step.
    pub(super) fn out_of_bounds(&self) -> Option<Arc<Reservation>> {
        let reservation = self.agent.mind.plans.reservation()?;
        let is_tester =
            matches!(self.cause, Cause::Step(site) if reservation.files.contains(&site.at.file));
        (!is_tester).then(|| Arc::clone(reservation))
    }

    /// A reasoning cycle of the script alone, if it can take a step. No atomic plan holds it up.
    pub(in crate::agentspeak) fn cycle_script(mut self) -> Option<Cycle> {
        let mind = &mut self.agent.mind;
        let slot = mind.slot_of(mind.script?).filter(|&slot| mind.is_runnable(slot))?;
        let atomic = mind.atomic.take_if(|atomic| *atomic != slot);
        if self.intention(slot).posted().is_some() {
            self.begin(Part::Event);
            self.agent.mind.dequeue(slot);
            self.select_plan(slot);
        }
        if self.agent.mind.is_runnable(slot) && self.intention(slot).posted().is_none() {
            self.begin(Part::Step);
            self.agent.mind.dequeue(slot);
            self.run_step(slot);
            self.pay_for_terms(slot);
        }
        self.run_postponed();
        self.agent.mind.atomic = atomic.or(self.agent.mind.atomic);
        Some(self.outcome)
    }
}
