//! Moving an intention on to its next step, and ending the plans that it leaves.

use super::Reasoner;
use super::intention::{Frame, Slot};
use crate::agentspeak::bindings::Mark;
use crate::agentspeak::code::Instruction;
use crate::agentspeak::trace::{Ending, Record};

impl Reasoner<'_> {
    /// Moves an intention past the step that it was waiting in.
    #[inline]
    pub(super) fn complete_step(&mut self, slot: Slot) {
        match self.intention(slot).frames().last() {
            Some(frame) => {
                let next = following(frame);
                self.go_to(slot, next);
            }
            None => self.finish(slot),
        }
    }

    /// Moves to a step, and on past the jumps and finished plans, which take no cycle.
    #[inline(always)]
    pub(super) fn go_to(&mut self, slot: Slot, index: u32) {
        let mind = &mut self.agent.mind;
        let intention = &mut mind.intentions[slot];
        if let Some((frame, _)) = intention.top() {
            frame.step = index;
            if !matches!(
                frame.current().instruction,
                Instruction::Jump(_) | Instruction::Repeat | Instruction::Return
            ) {
                return intention.make_ready(slot, &mut mind.ready);
            }
        }
        self.steer(slot, index);
    }

    #[inline(never)]
    pub(super) fn steer(&mut self, slot: Slot, mut index: u32) {
        let mut keeps_turn = false;
        while let Some((frame, bindings)) = self.intention(slot).top() {
            frame.step = index;
            index = match frame.current().instruction {
                Instruction::Jump(target) => target,
                Instruction::Repeat => {
                    frame.in_loop.as_ref().map_or(index + 1, |it| it.come_round(bindings))
                }
                Instruction::Return => {
                    if let Err(error) = bindings.commit(frame.goal.floor) {
                        return self.fail_step(slot, error.into());
                    }
                    self.pop_frame(slot, Ending::Achieved);
                    let intention = &self.agent.mind.intentions[slot];
                    let next = intention.frames().last().map(following);
                    if intention.atomic_from.is_some() {
                        keeps_turn |= self.agent.mind.atomic == Some(slot);
                        self.release_atomic(slot);
                    }
                    let Some(next) = next else { break };
                    next
                }
                // As in Jason, the caller of an atomic plan takes one more step before the others.
                _ if keeps_turn => {
                    self.make_ready(slot);
                    let ready = &mut self.agent.mind.ready;
                    if ready.first() != Some(slot) {
                        ready.edit(|all| all.rotate_right(usize::from(all.back() == Some(&slot))));
                    }
                    return;
                }
                _ => return self.make_ready(slot),
            };
        }
        self.finish(slot);
    }

    #[inline(always)]
    pub(super) fn make_ready(&mut self, slot: Slot) {
        let mind = &mut self.agent.mind;
        mind.intentions[slot].make_ready(slot, &mut mind.ready);
    }

    /// Returns the mark at which the frame's bindings began.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self, slot: Slot, ending: Ending) -> Option<Mark> {
        if self.is_watched() {
            return self.pop_watched_frame(slot, ending);
        }
        let frame = self.agent.mind.intentions.pop(slot)?;
        let floor = frame.goal.floor;
        frame.recycle();
        Some(floor)
    }

    #[inline(never)]
    fn pop_watched_frame(&mut self, slot: Slot, ending: Ending) -> Option<Mark> {
        let frame = self.agent.mind.intentions.pop(slot)?;
        self.announce_end(slot, &frame, ending);
        let floor = frame.goal.floor;
        frame.recycle();
        Some(floor)
    }

    fn announce_end(&mut self, slot: Slot, frame: &Frame, ending: Ending) {
        if frame.is_inline {
            return;
        }
        self.record(|_| Record::Ended { frame: frame.goal.id, ending });
        if self.agent.mind.scopes.is_some() {
            self.close_scopes(slot, frame, ending);
        }
        if self.agent.mind.deliberator.is_some() {
            self.note_plan_end(slot, frame, ending);
            self.report_outcome(&frame.goal, ending);
            // A recursion or a failure handler takes over the priority of the goal that it replaces.
            let intention = self.intention(slot);
            let is_replaced = matches!(ending, Ending::Recursed | Ending::Failed);
            intention.priority =
                intention.frames().last().filter(|_| !is_replaced).unwrap_or(frame).goal.priority;
        }
        match ending {
            Ending::Recursed => {}
            Ending::Achieved | Ending::Succeeded(_) => {
                self.report_end(slot, &frame.goal, "achieved")
            }
            Ending::Failed => self.report_end(slot, &frame.goal, "failed"),
            Ending::Dropped => self.report_end(slot, &frame.goal, "dropped"),
        }
    }

    /// Lets the other intentions run again, if the last atomic frame has gone.
    #[inline]
    pub(super) fn release_atomic(&mut self, slot: Slot) {
        let mind = &mut self.agent.mind;
        let intention = &mut mind.intentions[slot];
        if intention.atomic_from.is_some_and(|depth| intention.frames().len() <= depth as usize) {
            intention.atomic_from = None;
            mind.atomic.take_if(|atomic| *atomic == slot);
        }
    }
}

/// The step after the current one.
#[inline]
pub(super) fn following(frame: &Frame) -> u32 {
    match frame.current().instruction {
        Instruction::Fork { end, .. } => end,
        _ => frame.step + 1,
    }
}
