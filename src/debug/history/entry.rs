//! One record in its place in time.

use std::sync::Arc;

use crate::agentspeak::term::TriggerKind;
use crate::agentspeak::trace::{AgentId, Cause, Record, Release};
use crate::debug::target::StepRecord;
use crate::debug::time::{Moment, Tick};

/// A record's place: the step that made it, and its order within that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RecordId {
    pub moment: Moment,
    pub index: usize,
}

impl RecordId {
    /// After every record of a moment.
    pub fn end_of(moment: Moment) -> Self {
        Self { moment, index: usize::MAX }
    }
}

#[derive(Clone)]
pub(in crate::debug) struct Entry {
    pub id: RecordId,
    pub step: Arc<StepRecord>,
}

impl Entry {
    /// Every record of a step.
    pub fn all(moment: Moment, step: Arc<StepRecord>) -> impl DoubleEndedIterator<Item = Self> {
        let indices = 0..step.records.len();
        indices.map(move |index| Self { id: RecordId { moment, index }, step: Arc::clone(&step) })
    }

    /// The records of the same agent in the same step, this one included.
    pub fn neighbours(&self) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let agent = self.agent();
        Self::all(self.id.moment, Arc::clone(&self.step))
            .filter(move |other| other.agent() == agent)
    }

    pub fn agent(&self) -> AgentId {
        self.step.records[self.id.index].0
    }

    pub fn record(&self) -> &Record {
        &self.step.records[self.id.index].1
    }

    /// Whether it is the event of a new belief or a signal, which no plan took up.
    pub fn is_unhandled_news(&self) -> bool {
        match self.record() {
            Record::Raised { trigger, intention: None, .. } => {
                trigger.kind == TriggerKind::BeliefAdded
            }
            Record::Selected(choice) => {
                choice.chosen.is_none() && choice.trigger.kind == TriggerKind::BeliefAdded
            }
            _ => false,
        }
    }

    pub fn tick(&self) -> Tick {
        self.step.tick
    }
}

/// What brought a record about, if it says.
pub(in crate::debug) fn cause_of(record: &Record) -> Option<Cause> {
    match record {
        Record::Raised { cause, .. }
        | Record::BeliefAdded { cause, .. }
        | Record::BeliefRemoved { cause, .. }
        | Record::PlanAdded { cause, .. }
        | Record::PlanRemoved { cause, .. }
        | Record::Sent { cause, .. }
        | Record::Paused { cause, .. }
        | Record::Resumed { cause, .. }
        | Record::Dropped { cause, .. } => Some(*cause),
        Record::Step { site, .. } | Record::Tried { site, .. } | Record::Acted { site, .. } => {
            Some(Cause::Step(*site))
        }
        Record::Released { reason: Release::Dropped(cause), .. } => Some(*cause),
        Record::Received { message } | Record::Dequeued { message } => {
            Some(Cause::Message(message.id))
        }
        _ => None,
    }
}
