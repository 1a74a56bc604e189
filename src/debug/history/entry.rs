//! One record in its place in time, and the topics by which records are looked up.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::checkpoints::Summary;
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{
    AgentId, BeliefId, CommitmentId, EventId, IntentionId, MessageId, Record,
};
use crate::debug::Moment;
use crate::debug::world::Beat;
use crate::game::Tick;

/// A record's place: the step that made it, and its order within that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::debug) struct Spot {
    pub moment: Moment,
    pub index: usize,
}

impl Spot {
    /// After every record of a moment.
    pub fn end_of(moment: Moment) -> Self {
        Self { moment, index: usize::MAX }
    }
}

#[derive(Clone)]
pub(in crate::debug) struct Entry {
    pub spot: Spot,
    pub beat: Arc<Beat>,
}

impl Entry {
    /// Every record of a step.
    pub fn all(moment: Moment, beat: Arc<Beat>) -> impl DoubleEndedIterator<Item = Self> {
        let indices = 0..beat.records.len();
        indices.map(move |index| Self { spot: Spot { moment, index }, beat: Arc::clone(&beat) })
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

    pub fn tick(&self) -> Tick {
        self.beat.tick
    }
}

/// What a record is about. A search of the past skips every stretch that lacks its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::debug) enum Topic {
    /// An event's raising and the choice of a plan for it.
    Event(AgentId, EventId),
    /// The steps of a frame, and its end.
    Frame(AgentId, EventId),
    /// The raising of events of this name, and the choices for them.
    Trigger(AgentId, Symbol),
    /// An intention's pauses, failures and drop.
    Intention(AgentId, IntentionId),
    Belief(AgentId, BeliefId),
    /// Changes to beliefs of this name.
    Predicate(AgentId, Symbol),
    Steps(AgentId),
    Actions(AgentId),
    Failures(AgentId),
    Message(MessageId),
    /// A commitment's start and end.
    Commitment(AgentId, CommitmentId),
    /// Every deliberation, and every commitment's start and end.
    Desires(AgentId),
}

impl Topic {
    fn of(agent: AgentId, record: &Record) -> [Option<Self>; 2] {
        let named = |literal: &Term, topic: fn(_, _) -> Self| Some(topic(agent, literal.name()?));
        match record {
            Record::Raised { event, trigger, .. } => {
                [Some(Self::Event(agent, *event)), named(&trigger.literal, Self::Trigger)]
            }
            Record::Selected(choice) => [
                Some(Self::Event(agent, choice.event)),
                named(&choice.trigger.literal, Self::Trigger),
            ],
            Record::Step { site, .. } => {
                [Some(Self::Frame(agent, site.frame)), Some(Self::Steps(agent))]
            }
            Record::Tried { site, .. } => [Some(Self::Frame(agent, site.frame)), None],
            Record::Ended { frame, .. } => [Some(Self::Frame(agent, *frame)), None],
            Record::BeliefAdded { belief, literal, .. }
            | Record::BeliefRemoved { belief, literal, .. } => {
                [Some(Self::Belief(agent, *belief)), named(literal, Self::Predicate)]
            }
            Record::Acted { .. } | Record::ActionEnded { .. } => [Some(Self::Actions(agent)), None],
            Record::Sent { message, .. } | Record::Received { message } => {
                [Some(Self::Message(message.id)), None]
            }
            Record::Failed { intention, .. } => {
                [Some(Self::Intention(agent, *intention)), Some(Self::Failures(agent))]
            }
            Record::Paused { intention, .. }
            | Record::Resumed { intention, .. }
            | Record::Dropped { intention, .. } => [Some(Self::Intention(agent, *intention)), None],
            Record::Committed { commitment, .. } | Record::Released { commitment, .. } => {
                [Some(Self::Commitment(agent, *commitment)), Some(Self::Desires(agent))]
            }
            Record::Deliberated { .. } => [Some(Self::Desires(agent)), None],
            _ => [None, None],
        }
    }

    pub(super) fn covers(self, (agent, record): &(AgentId, Record)) -> bool {
        Self::of(*agent, record).contains(&Some(self))
    }

    /// Topics that differ only by a serial number are summed up as one range.
    fn family(self) -> (Family, u64) {
        match self {
            Self::Event(agent, id) => (Family::Events(agent), id.0),
            Self::Frame(agent, id) => (Family::Frames(agent), id.0),
            Self::Trigger(agent, name) => (Family::Trigger(agent, name), 0),
            Self::Intention(agent, id) => (Family::Intentions(agent), id.0),
            Self::Belief(agent, id) => (Family::Beliefs(agent), id.0),
            Self::Predicate(agent, name) => (Family::Predicate(agent, name), 0),
            Self::Steps(agent) => (Family::Steps(agent), 0),
            Self::Actions(agent) => (Family::Actions(agent), 0),
            Self::Failures(agent) => (Family::Failures(agent), 0),
            Self::Commitment(agent, id) => (Family::Commitments(agent), id.0),
            Self::Desires(agent) => (Family::Desires(agent), 0),
            Self::Message(id) => (Family::Messages, id.0),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Family {
    Events(AgentId),
    Frames(AgentId),
    Trigger(AgentId, Symbol),
    Intentions(AgentId),
    Beliefs(AgentId),
    Predicate(AgentId, Symbol),
    Steps(AgentId),
    Actions(AgentId),
    Failures(AgentId),
    Messages,
    Commitments(AgentId),
    Desires(AgentId),
}

/// The topics that a stretch of time may have records of.
#[derive(Clone, Default)]
pub(super) struct Topics(FxHashMap<Family, RangeInclusive<u64>>);

impl Topics {
    pub fn note(&mut self, beat: &Beat) {
        let topics = beat.records.iter().flat_map(|(agent, record)| Topic::of(*agent, record));
        for (family, serial) in topics.flatten().map(Topic::family) {
            self.widen(family, serial..=serial);
        }
    }

    pub fn may_have(&self, topic: Topic) -> bool {
        let (family, serial) = topic.family();
        self.0.get(&family).is_some_and(|serials| serials.contains(&serial))
    }

    fn widen(&mut self, family: Family, more: RangeInclusive<u64>) {
        let serials = self.0.entry(family).or_insert_with(|| more.clone());
        *serials = *serials.start().min(more.start())..=*serials.end().max(more.end());
    }
}

impl Summary for Topics {
    fn absorb(&mut self, later: Self) {
        later.0.into_iter().for_each(|(family, serials)| self.widen(family, serials));
    }
}
