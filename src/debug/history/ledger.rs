//! What the panes list, kept as the run goes so that showing it re-executes nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Entry;
use crate::agentspeak::trace::{Cause, Record};
use crate::debug::Moment;
use crate::debug::world::StepRecord;
use crate::game::{GameEvent, Logged, Stall};

/// How many messages, troubles and printing steps are listed: the latest of each.
const LISTED: usize = 4_000;

#[derive(Clone)]
pub(in crate::debug) struct Recent<T>(VecDeque<(Moment, T)>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Recent<T> {
    fn push(&mut self, moment: Moment, item: T) {
        if self.0.len() == LISTED {
            self.0.pop_front();
        }
        self.0.push_back((moment, item));
    }

    fn count_until(&self, now: Moment) -> usize {
        self.0.partition_point(|(moment, _)| *moment <= now)
    }

    pub fn until(&self, now: Moment) -> impl DoubleEndedIterator<Item = &(Moment, T)> + Clone {
        self.0.range(..self.count_until(now))
    }

    fn truncate(&mut self, now: Moment) {
        self.0.truncate(self.count_until(now));
    }
}

#[derive(Clone, Default)]
pub(in crate::debug) struct Ledger {
    /// The game's whole log, with the moment of each line.
    pub events: Vec<(Moment, Logged)>,
    pub printed: Recent<Arc<StepRecord>>,
    /// Messages as they were sent and as they were read.
    pub mail: Recent<Entry>,
    /// Failures, warnings, and the messages and questions that started no plan.
    pub troubles: Recent<Entry>,
}

impl Ledger {
    pub(super) fn note(&mut self, moment: Moment, beat: &Arc<StepRecord>, log: &[Logged]) {
        let is_idle = |line: &Logged| {
            matches!(
                line.event,
                GameEvent::Stalled { reason: Stall::Idle | Stall::Unanswered(_), .. }
            )
        };
        if log[beat.events.clone()].iter().any(is_idle) {
            let question = Entry::all(moment, Arc::clone(beat)).rfind(Entry::is_unhandled_news);
            question.into_iter().for_each(|entry| self.troubles.push(moment, entry));
        }
        self.events.extend(log.iter().skip(self.events.len()).map(|line| (moment, *line)));
        if !beat.output.is_empty() {
            self.printed.push(moment, Arc::clone(beat));
        }
        for entry in Entry::all(moment, Arc::clone(beat)) {
            match entry.record() {
                Record::Sent { .. } | Record::Received { .. } => self.mail.push(moment, entry),
                Record::Failed { .. }
                | Record::Warned { .. }
                | Record::Raised { intention: None, cause: Cause::Message(_), .. } => {
                    self.troubles.push(moment, entry);
                }
                _ => {}
            }
        }
    }

    pub(super) fn truncate(&mut self, now: Moment) {
        self.events.retain(|(moment, _)| *moment <= now);
        self.printed.truncate(now);
        self.mail.truncate(now);
        self.troubles.truncate(now);
    }
}
