//! Timers on the virtual clock.

use std::collections::BTreeMap;
use std::time::Duration;

use super::goals::Found;
use super::intention::{Goal, Slot};
use super::wait::milliseconds;
use super::{Mind, Reasoner};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::term::Symbol;
use crate::agentspeak::trace::{Cause, Trigger};

const MAX_TIMERS: usize = 500_000;

/// When a timer is due, and its place among those due then.
pub(super) type TimerKey = (Duration, u64);

#[derive(Clone)]
pub(super) enum TimerAction {
    Timeout(Slot),
    Deadline(Found),
    Event(Trigger),
    /// It is time to see whether the agent has run out of work.
    Idleness,
}

#[derive(Clone, Default)]
pub(super) struct Timers {
    pending: BTreeMap<TimerKey, (TimerAction, Cause)>,
    set: u64,
}

impl Timers {
    pub(super) fn cancel(&mut self, key: TimerKey) {
        self.pending.remove(&key);
    }

    pub(super) fn count_memory(&self, census: &mut crate::agentspeak::term::Census) {
        for (action, _) in self.pending.values() {
            if let TimerAction::Event(event) = action {
                census.add_term(&event.literal);
            }
        }
    }
}

impl Mind {
    /// The events that `.at` has yet to raise, with their times, soonest first.
    pub(crate) fn scheduled_events(&self) -> impl Iterator<Item = (Duration, &Trigger)> {
        self.timers.pending.iter().filter_map(|((due, _), (action, _))| match action {
            TimerAction::Event(event) => Some((*due, event)),
            _ => None,
        })
    }

    pub(crate) fn first_timer_after(&self, now: Duration) -> Option<Duration> {
        self.timers.pending.keys().map(|(due, _)| *due).find(|&due| due > now)
    }

    /// When the next timer is due.
    #[inline(always)]
    pub(in crate::agentspeak) fn next_timer(&self) -> Option<Duration> {
        if self.timers.pending.is_empty() {
            return None;
        }
        self.timers.pending.first_key_value().map(|((due, _), _)| *due)
    }
}

impl Reasoner<'_> {
    pub(super) fn set_timer(
        &mut self,
        delay: Duration,
        action: TimerAction,
    ) -> Result<TimerKey, Fault> {
        let timers = &mut self.agent.mind.timers;
        if timers.pending.len() >= MAX_TIMERS {
            return Err(Fault::limit(MAX_TIMERS, "timers"));
        }
        timers.set += 1;
        let key = (self.platform.now().saturating_add(delay), timers.set);
        timers.pending.insert(key, (action, self.cause));
        Ok(key)
    }

    /// Raises an event about a detached literal later.
    pub(in crate::agentspeak) fn schedule(
        &mut self,
        delay: Duration,
        trigger: Trigger,
    ) -> Result<(), Fault> {
        self.set_timer(delay, TimerAction::Event(trigger)).map(|_| ())
    }

    /// Cancels every event that [`Self::schedule`] has yet to raise.
    pub(super) fn unschedule_all(&mut self) {
        self.agent
            .mind
            .timers
            .pending
            .retain(|_, (action, _)| !matches!(action, TimerAction::Event(_)));
    }

    pub(super) fn set_deadline(&mut self, slot: Slot, goal: &Goal) {
        let annotation = goal.literal.literal().annotation(Symbol::HARD_DEADLINE);
        let Some(delay) = annotation.and_then(|it| it.args().first()) else { return };
        let found = Found { slot, intention: self.intention(slot).id, goal: goal.id };
        if let Err(fault) = milliseconds(delay)
            .and_then(|delay| self.set_timer(delay, TimerAction::Deadline(found)))
        {
            self.warn(self.location(), format!("{fault}, so the goal has no deadline"));
        }
    }

    #[inline(always)]
    pub(super) fn fire_timers(&mut self) {
        while self.agent.mind.next_timer().is_some_and(|due| due <= self.platform.now()) {
            self.fire_first_timer();
        }
    }

    #[inline(never)]
    fn fire_first_timer(&mut self) {
        let Some((_, (action, cause))) = self.agent.mind.timers.pending.pop_first() else { return };
        self.cause = cause;
        self.note_input();
        match action {
            TimerAction::Idleness => self.sleep_if_idle(),
            TimerAction::Timeout(slot) => self.time_out(slot),
            TimerAction::Deadline(goal) => {
                self.fail_goal(
                    goal,
                    Fault::new(ErrorKind::DeadlineReached, "the deadline has passed"),
                );
            }
            TimerAction::Event(Trigger { kind, literal }) => {
                self.raise_or_warn(kind, Sourced::exactly(literal));
            }
        }
    }
}

impl Keyed for Timers {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { pending, set: _ } = self;
        key.list(pending, |key, ((due, _), (action, _))| {
            key.time(*due);
            key.plain(std::mem::discriminant(action));
            match action {
                TimerAction::Timeout(slot) => key.slot(*slot),
                TimerAction::Deadline(goal) => goal.write_key(key),
                TimerAction::Event(Trigger { kind, literal }) => {
                    key.plain(kind);
                    literal.write_key(key);
                }
                TimerAction::Idleness => {}
            }
        });
    }
}
