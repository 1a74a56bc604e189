//! The ways in which a game can end.

use serde::Serialize;

use super::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) enum Ending {
    /// Classic: no crewmate is left.
    CrewGone,
    /// Voyage: the impostors are as many as the crew.
    Parity,
    /// Voyage: the reactor's countdown ran out.
    Meltdown,
    /// Every machine works, or every task is done.
    WorkDone,
    ImpostorsExpelled,
    TickLimit,
}

impl Ending {
    #[cfg(test)]
    pub(crate) const ALL: [Self; 6] = {
        use Ending::*;
        [CrewGone, Parity, Meltdown, WorkDone, ImpostorsExpelled, TickLimit]
    };

    /// The side that won, or `None` for a draw.
    pub(crate) fn winner(self) -> Option<Role> {
        match self {
            Self::CrewGone | Self::Parity | Self::Meltdown => Some(Role::Impostor),
            Self::WorkDone | Self::ImpostorsExpelled => Some(Role::Crewmate),
            Self::TickLimit => None,
        }
    }

    /// Its name in JSON and CSV.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::CrewGone => "crew_gone",
            Self::Parity => "parity",
            Self::Meltdown => "meltdown",
            Self::WorkDone => "work_done",
            Self::ImpostorsExpelled => "impostors_expelled",
            Self::TickLimit => "tick_limit",
        }
    }

    pub(crate) fn sentence(self) -> &'static str {
        match self {
            Self::CrewGone => "The impostors win: no crewmate is left",
            Self::Parity => "The impostors win: they are as many as the crew",
            Self::Meltdown => "The impostors win: the reactor melted down",
            Self::WorkDone => "The crew wins: all the work is done",
            Self::ImpostorsExpelled => "The crew wins: no impostor is left",
            Self::TickLimit => "A draw: time ran out",
        }
    }
}
