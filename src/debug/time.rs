//! Where a session stands in its run, and how it moves.

use std::fmt;

use serde::Serialize;

use crate::agentspeak::trace::AgentId;

/// A round of the target. In a plain system, each agent with something to do reasons once in it.
pub(crate) type Tick = u32;

pub(crate) type BreakpointId = u32;

/// The number of smallest steps since the start: cycles, changes in the world and inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Moment(pub u64);

impl Moment {
    pub(crate) const START: Self = Self(0);

    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub(crate) fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

/// How far one move through time goes. The last three follow the selected agent's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepSize {
    Cycle,
    /// A reasoning cycle of the selected agent.
    OwnCycle,
    Turn,
    Tick,
    Into,
    Over,
    Out,
}

/// Why a move through time ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Arrived,
    Breakpoint(Hit),
    /// A human's seat has to choose.
    Human,
    /// An environment's process is needed and cannot be had, for this reason.
    Environment(String),
    /// An outside program is still thinking.
    Waiting,
    /// An outside program cannot choose, for this reason.
    NoReply(String),
    End,
    Start,
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub breakpoint: BreakpointId,
    pub agent: Option<AgentId>,
    /// What happened.
    pub text: String,
}

impl Stop {
    /// Its name in JSON.
    pub(super) fn key(&self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::Breakpoint(_) => "breakpoint",
            Self::Human => "human",
            Self::Environment(_) => "environment",
            Self::Waiting => "waiting",
            Self::NoReply(_) => "no_reply",
            Self::End => "end",
            Self::Start => "start",
            Self::Interrupted => "interrupted",
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived => f.write_str("Paused"),
            Self::Breakpoint(hit) => write!(f, "Breakpoint {}: {}", hit.breakpoint, hit.text),
            Self::Human => f.write_str("A human player has to choose"),
            Self::Environment(why) => f.write_str(why),
            Self::Waiting => f.write_str("An outside program is choosing"),
            Self::NoReply(why) => write!(f, "Stopped: {why}"),
            Self::End => f.write_str("Nothing more happens"),
            Self::Start => f.write_str("At the start"),
            Self::Interrupted => f.write_str("Interrupted, with more still to run"),
        }
    }
}
