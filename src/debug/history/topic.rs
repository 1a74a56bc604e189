//! The topics by which records are looked up.

use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{
    AgentId, BeliefId, Cause, CommitmentId, EventId, IntentionId, MessageId, Record,
};

/// What a record is about. A search of the past skips every stretch that lacks its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::debug) struct Topic {
    pub(super) family: Family,
    /// Topics that differ only in this are summed up as one range.
    pub(super) serial: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Family(Option<AgentId>, Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Event,
    Frame,
    Trigger(Symbol),
    Intention,
    Beginning,
    Replies,
    Belief,
    Predicate(Symbol),
    Steps,
    Cycles,
    Actions,
    Failures,
    Message,
    Commitment,
    Desires,
}

impl Topic {
    fn new(agent: AgentId, kind: Kind, serial: u64) -> Self {
        Self { family: Family(Some(agent), kind), serial }
    }

    /// An event's raising and the choice of a plan for it.
    pub fn event(agent: AgentId, id: EventId) -> Self {
        Self::new(agent, Kind::Event, id.0)
    }

    /// The steps of a frame, and its end.
    pub fn frame(agent: AgentId, id: EventId) -> Self {
        Self::new(agent, Kind::Frame, id.0)
    }

    /// The raising of events of this name, and the choices for them.
    pub fn trigger(agent: AgentId, name: Symbol) -> Self {
        Self::new(agent, Kind::Trigger(name), 0)
    }

    /// An intention's pauses, failures and drop.
    pub fn intention(agent: AgentId, id: IntentionId) -> Self {
        Self::new(agent, Kind::Intention, id.0)
    }

    /// The events of an intention that none of its own steps raised.
    pub fn beginning(agent: AgentId, id: IntentionId) -> Self {
        Self::new(agent, Kind::Beginning, id.0)
    }

    /// The times that a message let an intention go on.
    pub fn replies(agent: AgentId, id: IntentionId) -> Self {
        Self::new(agent, Kind::Replies, id.0)
    }

    /// The additions of a belief.
    pub fn belief(agent: AgentId, id: BeliefId) -> Self {
        Self::new(agent, Kind::Belief, id.0)
    }

    /// Changes to beliefs of this name.
    pub fn predicate(agent: AgentId, name: Symbol) -> Self {
        Self::new(agent, Kind::Predicate(name), 0)
    }

    pub fn steps(agent: AgentId) -> Self {
        Self::new(agent, Kind::Steps, 0)
    }

    /// No record has this topic: only the index does.
    pub(super) fn cycles(agent: AgentId) -> Self {
        Self::new(agent, Kind::Cycles, 0)
    }

    pub fn actions(agent: AgentId) -> Self {
        Self::new(agent, Kind::Actions, 0)
    }

    pub fn failures(agent: AgentId) -> Self {
        Self::new(agent, Kind::Failures, 0)
    }

    pub fn message(id: MessageId) -> Self {
        Self { family: Family(None, Kind::Message), serial: id.0 }
    }

    /// A commitment's start and end.
    pub fn commitment(agent: AgentId, id: CommitmentId) -> Self {
        Self::new(agent, Kind::Commitment, id.0)
    }

    /// Every deliberation, and every commitment's start and end.
    pub fn desires(agent: AgentId) -> Self {
        Self::new(agent, Kind::Desires, 0)
    }

    pub(super) fn each_of(agent: AgentId, record: &Record, mut visit: impl FnMut(Self)) {
        let named = |literal: &Term, topic: fn(_, _) -> Self| Some(topic(agent, literal.name()?));
        let (main, other) = match record {
            Record::Raised { event, trigger, intention, cause } => {
                let is_own = |id| matches!(cause, Cause::Step(site) if site.intention == id);
                if let Some(id) = intention.filter(|id| !is_own(*id)) {
                    visit(Self::beginning(agent, id));
                }
                (Self::event(agent, *event), named(&trigger.literal, Self::trigger))
            }
            Record::Selected(choice) => {
                (Self::event(agent, choice.event), named(&choice.trigger.literal, Self::trigger))
            }
            Record::Step { site, .. } => (Self::frame(agent, site.frame), Some(Self::steps(agent))),
            Record::Tried { site, .. } => (Self::frame(agent, site.frame), None),
            Record::Ended { frame, .. } => (Self::frame(agent, *frame), None),
            Record::BeliefRemoved { literal, .. } => {
                return named(literal, Self::predicate).into_iter().for_each(visit);
            }
            Record::BeliefAdded { belief, literal, .. } => {
                (Self::belief(agent, *belief), named(literal, Self::predicate))
            }
            Record::Acted { .. } => (Self::actions(agent), None),
            Record::Sent { message, .. }
            | Record::Received { message }
            | Record::Dequeued { message } => (Self::message(message.id), None),
            Record::Failed { intention, .. } => {
                (Self::intention(agent, *intention), Some(Self::failures(agent)))
            }
            Record::Paused { intention, .. } | Record::Dropped { intention, .. } => {
                (Self::intention(agent, *intention), None)
            }
            Record::Resumed { intention, cause: Cause::Message(_) } => {
                (Self::replies(agent, *intention), None)
            }
            Record::Committed { commitment, .. } | Record::Released { commitment, .. } => {
                (Self::commitment(agent, *commitment), Some(Self::desires(agent)))
            }
            Record::Deliberated { .. } => (Self::desires(agent), None),
            _ => return,
        };
        visit(main);
        if let Some(other) = other {
            visit(other);
        }
    }

    pub(super) fn covers(self, (agent, record): &(AgentId, Record)) -> bool {
        if matches!(self.family.0, Some(own) if own.0 != agent.0) {
            return false;
        }
        let mut is_covered = false;
        Self::each_of(*agent, record, |topic| {
            is_covered |= topic.serial == self.serial && topic == self
        });
        is_covered
    }
}
