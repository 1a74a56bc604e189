//! `|&|` and `|||`: each branch is an intention, with a copy of its parent's variables.

use std::sync::Arc;

use super::Reasoner;
use super::intention::{Frame, Goal, Purpose, Slot, State};
use super::step::{Flow, Here};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Join, Symbol, Term, TermError, Var};
use crate::agentspeak::trace::Ending;

/// A term that holds every slot of a plan.
fn all_slots(count: u32) -> Term {
    Term::list((0..count).map(|index| Term::Var(Var::new(index, Symbol::ANONYMOUS))))
}

impl Reasoner<'_> {
    #[inline(never)]
    pub(super) fn fork(
        &mut self,
        here: Here<'_>,
        join: Join,
        starts: &[u32],
    ) -> Result<Flow, Fault> {
        self.agent.mind.intentions.check_depth(here.slot)?;
        let mut branches = Vec::new();
        let started =
            starts.iter().try_for_each(|&start| self.start_branch(here, start, &mut branches));
        self.intention(here.slot).state = State::Forked { join, branches };
        if started.is_err() {
            self.interrupt(here.slot);
        }
        started.map(|()| Flow::Parked)
    }

    fn start_branch(
        &mut self,
        here: Here<'_>,
        start: u32,
        branches: &mut Vec<Slot>,
    ) -> Result<(), Fault> {
        let Some((parent, bindings)) = self.intention(here.slot).top() else { return Ok(()) };
        let literal = Sourced::exactly(parent.goal.trigger(bindings).literal.detached());
        let goal = Goal { literal, ..parent.goal.clone() };
        let slot = self.agent.mind.intentions.open()?;
        branches.push(slot);
        self.intention(slot).purpose = Purpose::Branch { parent: here.slot };
        self.intention(slot).priority = goal.priority;
        // The goal is there to be shown, and its variables need cells.
        self.bindings(slot).allocate(goal.literal.literal().slot_count());
        let base = self.bindings(slot).allocate(here.plan.slots);
        let frame = Frame::new(
            Goal { floor: self.bindings(slot).mark(), ..goal },
            Arc::clone(here.plan),
            base,
        );
        self.agent.mind.intentions.push(slot, Frame { step: start, is_inline: true, ..frame });
        self.copy_variables(here.slot, slot)?;
        // An atomic plan would wait for ever for branches that it shuts out.
        self.agent.mind.atomic.take_if(|atomic| *atomic == here.slot);
        self.make_ready(slot);
        Ok(())
    }

    /// Gives the top frame of `to` what the top frame of `from`, of the same plan, has bound.
    fn copy_variables(&mut self, from: Slot, to: Slot) -> Result<(), TermError> {
        let Some((frame, bindings)) = self.intention(from).top() else { return Ok(()) };
        let slots = all_slots(frame.plan.slots);
        let values = bindings.detach(slots.at(frame.base))?;
        let Some((frame, bindings)) = self.intention(to).top() else { return Ok(()) };
        let values = bindings.import(values)?;
        // Where two branches disagree, the first to end wins.
        for (slot, value) in slots.items().zip(values.items()) {
            bindings.try_unify(slot.at(frame.base), value.at(0))?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn end_branch(&mut self, slot: Slot) {
        let Purpose::Branch { parent } = self.intention(slot).purpose else { return };
        if let Err(error) = self.copy_variables(slot, parent) {
            return self.fail_step(slot, error.into());
        }
        self.pop_frame(slot, Ending::Achieved);
        self.release_atomic(slot);
        self.agent.mind.intentions.close(slot);
        if self.forget_branch(parent, slot) {
            self.interrupt(parent);
            if self.intention(parent).atomic_from.is_some() {
                self.agent.mind.atomic.get_or_insert(parent);
            }
            self.complete_step(parent);
        }
    }

    /// Whether an intention is in a `|||` with more than one branch left.
    pub(super) fn has_rivals(&self, parent: Slot) -> bool {
        matches!(&self.agent.mind.intentions[parent].state, State::Forked { join: Join::First, branches } if branches.len() > 1)
    }

    /// Returns whether the fork is over.
    pub(super) fn forget_branch(&mut self, parent: Slot, branch: Slot) -> bool {
        let State::Forked { join, branches } = &mut self.intention(parent).state else {
            return false;
        };
        branches.retain(|&other| other != branch);
        *join == Join::First || branches.is_empty()
    }
}
