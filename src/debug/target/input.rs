//! What comes into a run from outside. With its origin and seed, the inputs decide a run.

use std::sync::Arc;

use super::edit::Edit;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::AgentId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    /// A human's choice for the seat of this agent.
    Act {
        agent: AgentId,
        action: Term,
    },
    /// An outside program's answer for the seat of this agent. A bad one uses the choice up.
    Reply {
        agent: AgentId,
        reply: Arc<SeatReply>,
    },
    /// The agent sleeps until its seat is handed back, and then hears all that it missed.
    TakeSeat(AgentId),
    /// The same in a game that several people share. The bots are not told that a person has it.
    JoinSeat(AgentId),
    /// The agent makes its person's next choice, and the seat stays the person's.
    StandIn(AgentId),
    HandBack(AgentId),
    /// Takes the place of the agent's next choice of the same sort, legal or not.
    Force {
        agent: AgentId,
        action: Term,
    },
    /// The agent goes by name, since a changed program may create its agents in another order.
    Edit {
        agent: String,
        edit: Edit,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SeatReply {
    /// Both are as the program wrote them.
    Chose {
        action: String,
        reason: Option<String>,
    },
    /// What was wrong with the line.
    Malformed(String),
    Late,
}

impl Input {
    /// The action that a person or a program chose, and for whose seat.
    pub(crate) fn choice(&self) -> Option<(AgentId, Term)> {
        match self {
            Self::Act { agent, action } => Some((*agent, action.clone())),
            Self::Reply { agent, reply } if let SeatReply::Chose { action, .. } = &**reply => {
                Some((*agent, parse_term(action).ok()?))
            }
            _ => None,
        }
    }

    /// Whether it changes what would have happened, rather than playing a part in it.
    pub(crate) fn is_what_if(&self) -> bool {
        matches!(self, Self::Edit { .. } | Self::Force { .. })
    }
}
