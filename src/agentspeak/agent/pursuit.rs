//! Pursuing a commitment: one attempt after another, each an intention, while it holds.

use std::sync::Arc;

use super::Reasoner;
use super::desires::Commitment;
use super::intention::{Frame, Purpose, Slot};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::code::Plan;
use crate::agentspeak::key::KeyWriter;
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{
    Cause, CommitmentId, DesireStatus, Ending, IntentionId, Record, Release,
};

#[derive(Clone, Copy)]
pub(super) struct Attempt {
    slot: Slot,
    intention: IntentionId,
    /// The deliberator's count of changes when it began.
    began_at: u64,
    /// Deliberation has suspended it.
    is_held: bool,
}

impl Reasoner<'_> {
    fn commitment(&mut self, id: CommitmentId) -> Option<&mut Commitment> {
        self.deliberator()?.commitments.iter_mut().find(|commitment| commitment.id == id)
    }

    /// The commitment that an intention is an attempt at.
    fn commitment_of(&mut self, slot: Slot) -> Option<&mut Commitment> {
        let Purpose::Pursuit(Some(id)) = self.intention(slot).purpose else { return None };
        self.commitment(id)
    }

    /// Starts, suspends and resumes attempts, as the last deliberation decided.
    pub(super) fn pursue(&mut self) -> Option<()> {
        for index in 0..self.deliberator()?.commitments.len() {
            let deliberator = self.deliberator()?;
            let (changes, is_pondering) = (deliberator.changes, deliberator.pondering.is_some());
            let commitment = &mut deliberator.commitments[index];
            let should_run = commitment.desire.standing == DesireStatus::Pursued && !is_pondering;
            let id = commitment.id;
            match &mut commitment.attempt {
                Some(attempt) if attempt.is_held == should_run => {
                    attempt.is_held = !should_run;
                    let slot = attempt.slot;
                    self.cause = Cause::Commitment(id);
                    if should_run { self.resume(slot) } else { self.suspend(slot).ok()? }
                }
                None if should_run && commitment.blocked_at != Some(changes) => {
                    let (goal, priority) =
                        (commitment.desire.goal.clone(), commitment.desire.priority);
                    self.cause = Cause::Commitment(id);
                    let attempt = self.attempt(Some(id), goal, priority);
                    let commitment = self.commitment(id)?;
                    (commitment.attempt, commitment.blocked_at) = (attempt, None);
                }
                _ => {}
            }
        }
        Some(())
    }

    fn attempt(
        &mut self,
        commitment: Option<CommitmentId>,
        goal: Term,
        priority: f64,
    ) -> Option<Attempt> {
        let slot = self.agent.mind.intentions.open().ok()?;
        let intention = self.intention(slot);
        (intention.purpose, intention.priority) = (Purpose::Pursuit(commitment), priority);
        let (intention, floor) = (intention.id, intention.bindings.mark());
        self.post(slot, TriggerKind::Achieve, Sourced::implying(Symbol::SELF, goal), floor);
        Some(Attempt { slot, intention, began_at: self.deliberator()?.changes, is_held: false })
    }

    /// Pays for a reconsideration a turn at a time, with the goal `!ponder`. False once it is paid.
    pub(super) fn pay_for_reconsidering(&mut self) -> bool {
        let Some(pondering) = self.deliberator().and_then(|it| it.pondering.take()) else {
            return false;
        };
        let next = match pondering {
            (_, Some(Attempt { slot, intention, .. }))
                if self.agent.mind.intentions.holds(slot, intention) =>
            {
                pondering
            }
            (0, _) => return false,
            (turns, _) => {
                self.cause = Cause::Host;
                (turns - 1, self.attempt(None, Term::Atom(Symbol::PONDER), 0.0))
            }
        };
        self.deliberator().map(|deliberator| deliberator.pondering = Some(next)).is_some()
    }

    /// Ends a commitment, and whatever is being done about it. The evidence is that of the last formula.
    pub(super) fn release(&mut self, id: CommitmentId, reason: Release) {
        let evidence = self.take_evidence();
        let Some(deliberator) = self.deliberator() else { return };
        let Some(index) = deliberator.commitments.iter().position(|it| it.id == id) else { return };
        let Commitment { desire, attempt, .. } = deliberator.commitments.remove(index);
        (deliberator.since.attempt_ended, deliberator.since.needs_review) = (true, true);
        let evidence = if matches!(reason, Release::Achieved | Release::Impossible) {
            evidence
        } else {
            Default::default()
        };
        self.record(|_| Record::Released { commitment: id, desire, reason, evidence });
        self.cause = Cause::Commitment(id);
        let Some(Attempt { slot, intention, .. }) = attempt else { return };
        if self.agent.mind.intentions.holds(slot, intention) {
            self.interrupt(slot);
            if reason == Release::Achieved {
                while self.pop_frame(slot, Ending::Succeeded(self.cause)).is_some() {}
                self.release_atomic(slot);
                self.finish(slot);
            } else {
                self.discard(slot);
            }
        }
    }

    /// Counts a step that takes time: an action or a wait.
    #[inline]
    pub(super) fn count_timed_step(&mut self, slot: Slot) {
        if let Purpose::Pursuit(Some(_)) = self.intention(slot).purpose
            && let Some(deliberator) = self.deliberator()
        {
            deliberator.changes += 1;
            deliberator.since.steps += 1;
            deliberator.since.needs_review = true;
        }
    }

    /// Whether this plan has already been tried in vain for the commitment that `slot` starts on.
    #[inline]
    pub(super) fn was_tried_in_vain(&mut self, slot: Slot, plan: &Arc<Plan>) -> bool {
        self.intention(slot).frames().is_empty()
            && self
                .commitment_of(slot)
                .is_some_and(|it| it.spent.iter().any(|spent| Arc::ptr_eq(spent, plan)))
    }

    /// A plan that fails, or ends with nothing changed, is not tried again until the others have been.
    pub(super) fn note_plan_end(
        &mut self,
        slot: Slot,
        frame: &Frame,
        ending: Ending,
    ) -> Option<()> {
        let changes = self.deliberator()?.changes;
        if !self.intention(slot).frames().is_empty() || frame.goal.kind != TriggerKind::Achieve {
            return None;
        }
        let commitment = self.commitment_of(slot)?;
        if ending == Ending::Failed
            || (ending == Ending::Achieved && commitment.attempt?.began_at == changes)
        {
            commitment.spent.push(Arc::clone(&frame.plan));
        }
        Some(())
    }

    /// No plan is left for a commitment: it waits for a change, and then tries them all afresh.
    pub(super) fn block(&mut self, slot: Slot) -> Option<()> {
        let changes = self.deliberator()?.changes;
        let commitment = self.commitment_of(slot)?;
        commitment.spent.clear();
        commitment.blocked_at = Some(changes);
        Some(())
    }

    /// Called when the intention of an attempt has gone, for whatever reason.
    pub(super) fn end_attempt(&mut self, id: Option<CommitmentId>) -> Option<()> {
        let since = &mut self.deliberator()?.since;
        (since.attempt_ended, since.needs_review) = (true, true);
        self.commitment(id?)?.attempt = None;
        Some(())
    }

    /// An internal action has ended the goal of a commitment, which ends the commitment too.
    pub(super) fn give_up(&mut self, id: CommitmentId) -> Option<()> {
        let commitment = self.commitment(id)?;
        commitment.attempt = None;
        let (goal, cause) = (commitment.desire.goal.clone(), self.cause);
        self.release(id, Release::Dropped(cause));
        self.remove_met_desire(&goal);
        self.cause = cause;
        Some(())
    }
}

impl Attempt {
    pub fn write_key(&self, key: &mut KeyWriter, changes: u64) {
        let Self { slot, intention, began_at, is_held } = *self;
        key.slot(slot);
        key.intention(intention);
        key.plain((began_at == changes, is_held));
    }
}
