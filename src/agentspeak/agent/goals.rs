//! Ending, dropping and suspending goals from outside their own plans.

use rustc_hash::FxHashSet;

use super::intention::{Goal, Purpose, Slot, State};
use super::{Reasoner, Until};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{Ending, EventId, IntentionId, Record};

/// Which goals an operation is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GoalScope {
    /// Those that have a plan.
    Intended,
    /// Those that wait for one.
    Pending,
    Both,
}

/// A goal in an intention.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub slot: Slot,
    pub intention: IntentionId,
    pub goal: EventId,
}

impl Reasoner<'_> {
    /// The innermost `!` goal of each intention that a detached pattern matches. A goal lives on
    /// in the plan for its failure, which may be waiting to try again.
    fn find_goals(&mut self, pattern: &Term, reach: GoalScope) -> Vec<Found> {
        self.find_events(&[TriggerKind::Achieve, TriggerKind::AchieveFailed], pattern, reach)
    }

    fn find_events(
        &mut self,
        kinds: &[TriggerKind],
        pattern: &Term,
        reach: GoalScope,
    ) -> Vec<Found> {
        let (mind, reserved) = (&self.agent.mind, self.out_of_bounds());
        let slots = self.agent.effects.intentions_like(mind, pattern);
        let find = |slot: Slot| {
            let intention = Some(&mind.intentions[slot])
                .filter(|it| !matches!(it.purpose, Purpose::Receive(_)))?;
            self.outcome.work += 1 + intention.frames().len() as u64 / 4;
            let posted = intention.posted().filter(|goal| match goal.kind {
                TriggerKind::AchieveFailed => reach != GoalScope::Pending,
                _ => reach != GoalScope::Intended,
            });
            let frames = intention
                .frames()
                .iter()
                .rev()
                .filter(|it| !it.is_inline && reach != GoalScope::Pending);
            let is_match = |goal: &&Goal| {
                kinds.contains(&goal.kind)
                    && !reserved.as_ref().is_some_and(|it| it.has_goal(goal.literal.literal()))
                    && pattern.reaches(goal.literal.literal())
                    && pattern
                        .predicate()
                        .is_none_or(|key| goal.literal.literal().predicate() == Some(key))
                    && pattern.matches(&goal.trigger(&intention.bindings).literal.detached())
            };
            let goal = posted.into_iter().chain(frames.map(|frame| &frame.goal)).find(is_match)?;
            Some(Found { slot, intention: intention.id, goal: goal.id })
        };
        slots.into_iter().filter_map(find).collect()
    }

    /// Drops each intention that has a matching goal. No plan hears of it.
    pub(in crate::agentspeak) fn drop_goals(&mut self, pattern: &Term, reach: GoalScope) {
        for Found { slot, intention, .. } in self.find_goals(pattern, reach) {
            if self.agent.mind.intentions.holds(slot, intention) {
                self.drop_intention(slot);
            }
        }
    }

    /// Drops every intention that has a plan, or every pending event, or both. It spares the caller,
    /// the intentions that the caller is a branch of, and messages that wait for their turn.
    pub(in crate::agentspeak) fn drop_all(&mut self, caller: Slot, reach: GoalScope) {
        if reach != GoalScope::Pending {
            self.unschedule_all();
        }
        let intentions = &self.agent.mind.intentions;
        let spared: Vec<_> =
            std::iter::successors(Some(caller), |&slot| self.parent_of(slot)).collect();
        let is_doomed = |(slot, it): &(Slot, &super::intention::Intention)| match reach {
            _ if spared.contains(slot) || matches!(it.purpose, Purpose::Receive(_)) => false,
            _ if self.agent.mind.script == Some(it.id) => false,
            GoalScope::Intended => !it.frames().is_empty(),
            GoalScope::Pending => it.posted().is_some(),
            GoalScope::Both => true,
        };
        let doomed: Vec<_> = intentions
            .live()
            .into_iter()
            .filter(is_doomed)
            .map(|(slot, it)| (slot, it.id))
            .collect();
        self.spend_fuel(intentions.all().len());
        // A reaction would be dropped with the plan that it is a sub-plan of.
        let root = spared[spared.len() - 1];
        let purpose = &mut self.intention(root).purpose;
        let reaction = matches!(purpose, Purpose::Reaction(_))
            .then(|| std::mem::replace(purpose, Purpose::Own));
        for (mut slot, id) in doomed {
            if !self.agent.mind.intentions.holds(slot, id) {
                continue;
            }
            while let Some(parent) = self.parent_of(slot).filter(|it| !spared.contains(it)) {
                slot = parent;
            }
            if let Some(parent) = self.parent_of(slot) {
                self.forget_branch(parent, slot);
                self.intention(slot).purpose = Purpose::Own;
            }
            self.drop_intention(slot);
        }
        if let Some(purpose) = reaction {
            self.intention(root).purpose = purpose;
        }
    }

    pub(super) fn parent_of(&self, slot: Slot) -> Option<Slot> {
        match self.agent.mind.intentions[slot].purpose {
            Purpose::Branch { parent } => Some(parent),
            _ => None,
        }
    }

    /// Drops an intention, and the one that it is a branch of.
    pub(in crate::agentspeak) fn drop_intention(&mut self, mut slot: Slot) {
        while let Purpose::Branch { parent } = self.intention(slot).purpose {
            slot = parent;
        }
        if let Some(goal) = self.interrupt(slot) {
            self.report_end(slot, &goal, "dropped");
        }
        match self.discard(slot) {
            Purpose::Answer(question, _) => self.answer(&question, None),
            Purpose::Action(taken) => self.end_action(*taken, Err("the world dropped it".into())),
            Purpose::Pursuit(Some(commitment)) => _ = self.give_up(commitment),
            Purpose::Pursuit(None) => _ = self.end_attempt(None),
            _ => {}
        }
    }

    /// Ends an intention that is in no queue.
    pub(super) fn discard(&mut self, slot: Slot) -> Purpose {
        let (intention, cause) = (self.intention(slot).id, self.cause);
        self.record(|_| Record::Dropped { intention, cause });
        while self.pop_frame(slot, Ending::Dropped).is_some() {}
        self.release_atomic(slot);
        self.agent.mind.intentions.close(slot)
    }

    /// Takes an intention out of whatever it is queued or waiting in, and drops its branches.
    /// Returns the event that it had posted.
    pub(super) fn interrupt(&mut self, slot: Slot) -> Option<Goal> {
        let mut branches = Vec::new();
        let posted = self.cancel_wait(slot, &mut branches);
        while let Some(branch) = branches.pop() {
            self.cancel_wait(branch, &mut branches);
            self.discard(branch);
        }
        posted
    }

    fn cancel_wait(&mut self, slot: Slot, orphans: &mut Vec<Slot>) -> Option<Goal> {
        let mind = &mut self.agent.mind;

        match std::mem::replace(&mut mind.intentions[slot].state, State::Running) {
            State::Posted(goal) => {
                mind.events.remove(slot);
                return Some(goal);
            }
            State::Ready => mind.ready.remove(slot),
            State::Waiting(wait) => mind.stop_waiting(&wait),
            State::Forked { branches, .. } => orphans.extend(branches),
            State::Vacant | State::Running | State::Acting(..) => {}
        }
        None
    }

    /// Ends each matching goal as achieved, and its caller goes on.
    pub(in crate::agentspeak) fn succeed_goals(&mut self, pattern: &Term) {
        for found in self.find_goals(pattern, GoalScope::Both) {
            self.succeed_goal(found);
        }
    }

    pub(super) fn succeed_goal(&mut self, found: Found) {
        let (slot, ending) = (found.slot, Ending::Succeeded(self.cause));
        let Some(posted) = self.unwind_to(found, ending) else { return };
        if let Some(goal) = &posted {
            self.report_end(slot, goal, "achieved");
        }
        let floor = posted.map(|goal| goal.floor).or_else(|| self.pop_frame(slot, ending));
        if let Some(Err(error)) = floor.map(|floor| self.bindings(slot).commit(floor)) {
            return self.fail_step(slot, error.into());
        }
        self.release_atomic(slot);
        self.complete_step(slot);
    }

    pub(in crate::agentspeak) fn fail_goals(&mut self, pattern: &Term, fault: &Fault) {
        for found in self.find_events(&[TriggerKind::Achieve], pattern, GoalScope::Both) {
            self.fail_goal(found, fault.clone());
        }
    }

    pub(super) fn fail_goal(&mut self, found: Found, fault: Fault) {
        match self.unwind_to(found, Ending::Failed) {
            Some(Some(posted)) => self.fail_posted(found.slot, posted, fault),
            Some(None) => self.fail_step(found.slot, fault),
            None => {}
        }
    }

    /// Interrupts an intention and pops the frames above a goal, if it is still there. The inner
    /// value is the goal itself if it had no plan yet.
    fn unwind_to(&mut self, found: Found, ending: Ending) -> Option<Option<Goal>> {
        let Found { slot, intention, goal } = found;
        if !self.agent.mind.intentions.holds(slot, intention) {
            return None;
        }
        if self.intention(slot).posted().is_some_and(|posted| posted.id == goal) {
            return Some(self.interrupt(slot));
        }
        let depth = self
            .intention(slot)
            .frames()
            .iter()
            .rposition(|it| it.goal.id == goal && !it.is_inline)?;
        self.interrupt(slot);
        self.intention(slot).is_suspended = false;
        while self.intention(slot).frames().len() > depth + 1 {
            self.pop_frame(slot, ending);
        }
        Some(None)
    }

    pub(in crate::agentspeak) fn suspend_goals(&mut self, pattern: &Term) -> Result<(), Fault> {
        self.working_on(pattern).into_iter().try_for_each(|slot| self.suspend(slot))
    }

    /// The intentions that have a matching goal, and the branches that they have forked into.
    fn working_on(&mut self, pattern: &Term) -> Vec<Slot> {
        let mut slots: Vec<Slot> =
            self.find_goals(pattern, GoalScope::Both).iter().map(|it| it.slot).collect();
        let mut seen: FxHashSet<Slot> = slots.iter().copied().collect();
        let mut next = 0;
        while let Some(&slot) = slots.get(next) {
            if let State::Forked { branches, .. } = &self.agent.mind.intentions[slot].state {
                slots.extend(branches.iter().filter(|&&branch| seen.insert(branch)));
            }
            next += 1;
        }
        slots
    }

    /// Stops an intention from running. Whatever it waits for may still arrive meanwhile.
    pub(in crate::agentspeak) fn suspend(&mut self, slot: Slot) -> Result<(), Fault> {
        if std::mem::replace(&mut self.intention(slot).is_suspended, true) {
            return Ok(());
        }
        self.agent.mind.atomic.take_if(|atomic| *atomic == slot);
        match self.intention(slot).state {
            State::Running => return self.wait(slot, Until::Resumed, None, None),
            State::Ready => self.agent.mind.ready.remove(slot),
            State::Posted(_) => self.agent.mind.events.remove(slot),
            _ => {}
        }
        let (intention, cause) = (self.intention(slot).id, self.cause);
        self.record(|_| Record::Paused { intention, reason: Until::Resumed.to_string(), cause });
        self.report_states(slot, "suspended");
        Ok(())
    }

    /// Of the goals that suspended themselves, a pattern with variables resumes only the oldest.
    /// Programs make queues that way.
    pub(in crate::agentspeak) fn resume_goals(&mut self, pattern: &Term) {
        let mut has_served = false;
        for slot in self.working_on(pattern) {
            let state = &self.intention(slot).state;
            let is_queued = !pattern.is_ground()
                && matches!(state, State::Waiting(wait) if matches!(wait.until, Until::Resumed));
            if !(is_queued && has_served) {
                self.resume(slot);
            }
            has_served |= is_queued;
        }
    }

    pub(super) fn resume(&mut self, slot: Slot) {
        if !std::mem::take(&mut self.intention(slot).is_suspended) {
            return;
        }
        if self.intention(slot).atomic_from.is_some() {
            self.agent.mind.atomic.get_or_insert(slot);
        }
        self.report_states(slot, "resumed");
        match &self.intention(slot).state {
            State::Waiting(wait) if matches!(wait.until, Until::Resumed) => return self.wake(slot),
            State::Waiting(_) => self.report_states(slot, "waiting"),
            State::Ready => self.make_ready(slot),
            State::Posted(_) => self.agent.mind.events.push_back(slot),
            _ => {}
        }
        let (intention, cause) = (self.intention(slot).id, self.cause);
        self.record(|_| Record::Resumed { intention, cause });
    }
}
