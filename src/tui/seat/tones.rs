//! The tone in which each role, result and event is shown.

use crate::game::analysis::Evidence;
use crate::game::{Ending, GameEvent, Role};
use crate::tui::theme::Tone;

pub(crate) fn role_tone(role: Role) -> Tone {
    match role {
        Role::Crewmate => Tone::Crew,
        Role::Impostor => Tone::Impostor,
    }
}

pub(crate) fn outcome(ending: Ending, role: Role) -> (&'static str, Tone) {
    match ending.winner() {
        Some(winner) if winner == role => ("Victory", Tone::Good),
        Some(_) => ("Defeat", Tone::Danger),
        None => ("A draw", Tone::Warning),
    }
}

pub(crate) fn event_tone(event: GameEvent) -> Tone {
    use GameEvent::*;
    match event {
        Killed { .. } | EnteredVent { .. } | LeftVent { .. } | Alarm { .. } => Tone::Danger,
        MeetingCalled { .. } | Accused { .. } | Expelled { .. } | Missed { .. } => Tone::Warning,
        Finished { .. } | Repaired { .. } | Restored(_) => Tone::Good,
        _ => Tone::Plain,
    }
}

pub(super) fn evidence_tone(evidence: Evidence) -> Tone {
    match evidence {
        Evidence::SeenWorking => Tone::Muted,
        Evidence::CaughtLying => Tone::Warning,
        Evidence::ProvedInnocent => Tone::Good,
        Evidence::SeenVenting | Evidence::SeenKilling => Tone::Danger,
        Evidence::Revealed(role) => role_tone(role),
        Evidence::Partner => Tone::Impostor,
    }
}
