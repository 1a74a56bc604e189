//! One record in its place in time.

use std::sync::Arc;

use crate::agentspeak::term::TriggerKind;
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::Moment;
use crate::debug::world::StepRecord;
use crate::game::Tick;

/// A record's place: the step that made it, and its order within that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::debug) struct RecordId {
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
    pub spot: RecordId,
    pub beat: Arc<StepRecord>,
}

impl Entry {
    /// Every record of a step.
    pub fn all(moment: Moment, beat: Arc<StepRecord>) -> impl DoubleEndedIterator<Item = Self> {
        let indices = 0..beat.records.len();
        indices.map(move |index| Self { spot: RecordId { moment, index }, beat: Arc::clone(&beat) })
    }

    /// The records of the same agent in the same step, this one included.
    pub fn neighbours(&self) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let agent = self.agent();
        Self::all(self.spot.moment, Arc::clone(&self.beat))
            .filter(move |other| other.agent() == agent)
    }

    pub fn agent(&self) -> AgentId {
        self.beat.records[self.spot.index].0
    }

    pub fn record(&self) -> &Record {
        &self.beat.records[self.spot.index].1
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
        self.beat.tick
    }
}
