//! What the panes list, kept as the run goes so that showing it re-executes nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use super::entry::Entry;
use crate::agentspeak::trace::{Cause, Record};
use crate::debug::target::{Event, Outcome, StepRecord, TargetState};
use crate::debug::time::Moment;

/// How many messages, problems and printing steps are listed: the latest of each.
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
pub(in crate::debug) struct Listings {
    /// Every event of the target, with its moment.
    pub events: Vec<(Moment, Event)>,
    pub printed: Recent<Arc<StepRecord>>,
    /// Messages as they were sent and as they were read.
    pub mail: Recent<Entry>,
    /// Failures, warnings, and the messages and questions that started no plan.
    pub problems: Recent<Entry>,
}

impl Listings {
    pub(super) fn note(&mut self, moment: Moment, step: &Arc<StepRecord>, target: &TargetState) {
        let mut events = target.events(step.events.clone());
        if events.any(|(_, event)| event.outcome == Outcome::Unanswered) {
            let question = Entry::all(moment, Arc::clone(step)).rfind(Entry::is_unhandled_news);
            question.into_iter().for_each(|entry| self.problems.push(moment, entry));
        }
        let new = target.events(self.events.len()..target.event_count());
        self.events.extend(new.map(|(_, event)| (moment, event)));
        if !step.output.is_empty() {
            self.printed.push(moment, Arc::clone(step));
        }
        for entry in Entry::all(moment, Arc::clone(step)) {
            match entry.record() {
                Record::Sent { .. } | Record::Received { .. } => self.mail.push(moment, entry),
                Record::Failed { .. }
                | Record::Warned { .. }
                | Record::Raised { intention: None, cause: Cause::Message(_), .. } => {
                    self.problems.push(moment, entry);
                }
                _ => {}
            }
        }
    }

    pub(super) fn truncate(&mut self, now: Moment) {
        self.events.retain(|(moment, _)| *moment <= now);
        self.printed.truncate(now);
        self.mail.truncate(now);
        self.problems.truncate(now);
    }
}
