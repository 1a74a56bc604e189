//! What happens in a target outside the agents' minds.

use std::sync::Arc;

use super::input::SeatReply;
use crate::agentspeak::trace::{ActionId, AgentId};
use crate::debug::time::Tick;

/// One word for a sort of event, as a breakpoint names it.
pub(crate) type EventKind = &'static str;

/// One line of a target's log. The target puts it into words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub tick: Tick,
    pub kind: EventKind,
    pub actor: Option<AgentId>,
    /// The agent to whom it was done, or about whom it was said.
    pub subject: Option<AgentId>,
    pub outcome: Outcome,
    /// It announces an earlier event again.
    pub is_repeat: bool,
    /// The timeline marks it.
    pub is_marked: bool,
}

/// How the choice behind an event went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Done,
    /// The action was refused, or the agent could not finish choosing.
    Failed,
    /// The agent was asked for a choice, and had none to make.
    Unanswered,
}

/// The form of words wanted for an event. None has a full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phrasing {
    /// For a log, with who saw it.
    Line,
    Clause,
    /// The clause with its tick.
    Dated,
    /// What its actor chose, with the tick, so that "because" can follow.
    Choice,
    /// What went wrong, to follow the actor's name.
    Problem,
}

/// What brought an event about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EventCause {
    Action {
        agent: AgentId,
        request: ActionId,
    },
    /// The agent asked for an action that the target does not have.
    UnknownAction(AgentId),
    /// The agent was asked for an action, and gave none.
    NoAction(AgentId),
    Human,
    /// An outside program's reply for this agent.
    Reply {
        agent: AgentId,
        reply: Arc<SeatReply>,
    },
    Forced,
    /// Several earlier events together, such as the votes behind a verdict.
    Events {
        summary: String,
        indices: Vec<usize>,
    },
    /// The conditions for the run to end were met.
    End,
    Rules,
}

/// A claim that was false. The clauses are in the target's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FalseClaim {
    /// The speaker had observed otherwise. If not, it was a mistake.
    pub is_lie: bool,
    pub truth: String,
    /// What the speaker had to hide.
    pub motive: Option<String>,
}
