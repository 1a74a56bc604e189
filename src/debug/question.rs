//! What can be asked about a run.

use super::history::RecordId;
use super::time::Moment;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, EventId, IntentionId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    LastAction(AgentId),
    /// By its index in the target's log.
    Event(usize),
    Belief(AgentId, Term),
    Goal(AgentId, Term),
    Intention(AgentId, IntentionId),
    Cell {
        agent: AgentId,
        state: Term,
        action: Term,
    },
    /// An action, goal, belief or message: whichever the term turns out to be.
    Term(AgentId, Term),
    Not(AgentId, Term),
    /// What was done, or else the last action, and what might have been.
    Instead(AgentId, Option<Term>, Term),
    Idle(AgentId),
    LastFailure(AgentId),
    Follow(FollowUp),
}

impl Question {
    pub(super) fn about(record_id: RecordId) -> Self {
        Self::Follow(FollowUp::Cause(record_id))
    }
}

/// Something in the past that can be asked about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FollowUp {
    /// What brought a record about.
    Cause(RecordId),
    /// The plan that handled an event.
    Frame(AgentId, EventId),
    /// Why an event came about.
    Event(usize),
    /// Why a formula was false.
    FalseFormula(AgentId, Term, RecordId),
    /// How a Q cell, as a state and an action, came by its value.
    Cell(AgentId, Term, Term, Moment),
}
