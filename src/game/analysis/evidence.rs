//! What a seat has seen that bears on another player's role.

use super::Knowledge;
use super::claims::is_contradicted;
use crate::game::{Fate, GameEvent, Importance, Role, SeatId};

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    SeenWorking,
    CaughtLying,
    ProvedInnocent,
    SeenVenting,
    SeenKilling,
    /// The role was announced when the player was expelled.
    Revealed(Role),
    /// An impostor knows the other impostors.
    Partner,
}

impl Evidence {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::SeenWorking => "seen working",
            Self::CaughtLying => "caught lying",
            Self::ProvedInnocent => "proved innocent",
            Self::SeenVenting => "seen venting",
            Self::SeenKilling => "seen killing",
            Self::Revealed(role) => role.with_article(),
            Self::Partner => "your partner",
        }
    }
}

pub(crate) fn strongest_evidence(known: &Knowledge, who: SeatId) -> Option<Evidence> {
    let player = known.scene.players.get(who.index())?;
    match player.role {
        Some(Role::Impostor) if known.is_impostor() => return Some(Evidence::Partner),
        Some(role) if role == Role::Impostor || player.fate == Fate::Expelled => {
            return Some(Evidence::Revealed(role));
        }
        _ => {}
    }
    let actions = known.history().iter().filter(|noticed| noticed.event.actor() == Some(who));
    let evidence = actions.filter_map(|noticed| match noticed.event {
        GameEvent::Killed { .. } => Some(Evidence::SeenKilling),
        GameEvent::EnteredVent { .. } | GameEvent::LeftVent { .. } => Some(Evidence::SeenVenting),
        GameEvent::Finished { visibly: true, .. } => Some(Evidence::ProvedInnocent),
        GameEvent::Said { statement, .. } => {
            is_contradicted(known, who, statement).then_some(Evidence::CaughtLying)
        }
        GameEvent::SeenWorking { .. } if known.surroundings().is_none() => {
            Some(Evidence::SeenWorking)
        }
        _ => None,
    });
    evidence.max()
}

/// Whether an event belongs in a seat's notes. Work and looks matter only where they are the one
/// way to see another player.
pub(crate) fn is_noteworthy(known: &Knowledge, event: GameEvent) -> bool {
    match event {
        GameEvent::SeenWorking { .. } | GameEvent::Looked { .. } => known.surroundings().is_none(),
        GameEvent::Counted { .. } => true,
        GameEvent::Voted { .. } => false,
        _ => event.importance() > Importance::Routine,
    }
}

/// A living player whom this seat has seen kill or vent since the last meeting.
pub(crate) fn unreported_impostor(known: &Knowledge) -> Option<SeatId> {
    let began = known.round_began();
    let round = known.history().iter().rev().take_while(|noticed| noticed.tick >= began);
    round.into_iter().find_map(|noticed| match noticed.event {
        GameEvent::Killed { .. } | GameEvent::EnteredVent { .. } | GameEvent::LeftVent { .. } => {
            noticed.event.actor()
        }
        _ => None,
    })
}
