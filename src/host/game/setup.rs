//! Dealing a game for some people, and opening one that was saved.

use crate::arena::{GameRunner, Seating, inspect};
use crate::files::{Diagnostic, Diagnostics, Source};
use crate::host::saved::SavedGame;
use crate::launch;
use crate::tui::GameSession;

/// A game with at least a seat for each of so many people.
pub(in crate::host) fn load(
    seating: &Seating,
    people: usize,
    seed: u64,
) -> Result<GameSession, Diagnostics> {
    let open = |seating: &Seating| {
        launch::game(&seating.scenario, &seating.resolve_shared()?, seed).map(GameSession)
    };
    let mut session = open(seating)?;
    if session.simulation().game().seats().len() < people {
        session = open(&Seating { players: Some(people), ..seating.clone() })?;
    }
    // A bot's source may ask for some, and they would cut a turn short.
    session.0.breakpoints = Default::default();
    Ok(session)
}

pub(super) fn reopen(saved: &SavedGame) -> Result<GameSession, Diagnostics> {
    let source = Source::new("the table's game.ron", saved.recording.clone());
    let (mut session, verification) = launch::verify_source(&source, |_| true)?;
    session.resume();
    session.breakpoints = Default::default();
    let is_whole = inspect::simulation(&session).is_some_and(|simulation| {
        let mut seats: Vec<_> = saved.seats.iter().map(|&(_, seat)| seat).collect();
        seats.sort();
        simulation.game().seats().filter(|&seat| !simulation.is_bot(seat)).eq(seats)
            && simulation.outside_seats().next().is_none()
    });
    match verification.agrees() && is_whole {
        true => Ok(GameSession(session)),
        false => Err(Diagnostic::error("the table's game does not run as it was saved").into()),
    }
}
