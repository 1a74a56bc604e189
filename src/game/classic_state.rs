//! The states of a classic player.

use serde::Serialize;

/// What a player last did or found, which decides what it may do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum ClassicState {
    Standing,
    TaskDetected,
    NothingToDo,
    NotFound,
    FoundOne,
    FoundMany,
    GoalAccomplished,
}

impl ClassicState {
    pub(crate) const ALL: [Self; 7] = {
        use ClassicState::*;
        [Standing, TaskDetected, NothingToDo, NotFound, FoundOne, FoundMany, GoalAccomplished]
    };

    /// The state's name in the SafeRLJ paper, which is also the atom that agents perceive.
    pub(crate) fn atom(self) -> &'static str {
        match self {
            Self::Standing => "standing",
            Self::TaskDetected => "taskDetected",
            Self::NothingToDo => "nothingToDo",
            Self::NotFound => "notFound",
            Self::FoundOne => "found1",
            Self::FoundMany => "found2orMore",
            Self::GoalAccomplished => "goalAccomplished",
        }
    }
}
