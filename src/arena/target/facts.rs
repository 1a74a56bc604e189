//! The true state of a game and its events, as the facts that a property can ask about.

use crate::agentspeak::term::{Symbol, Term};
use crate::arena::simulation::Simulation;
use crate::debug::{FactKind, LogPoint};
use crate::game::analysis::falsehood;
use crate::game::{Answer, GameEvent, Logged, Role, RoomId, SeatId};

/// In the place of the actor or the subject of an event that has none.
const NOBODY: &str = "nobody";

pub(super) fn kinds(simulation: &Simulation) -> Vec<FactKind> {
    let (game, names) = (simulation.game(), simulation.vocabulary());
    let players: Vec<_> = game.seats().map(|seat| names.name(seat)).collect();
    let anyone = [&players[..], &[NOBODY.into()]].concat();
    let rooms = game.map().room_ids().filter_map(|room| names.room_term(room).as_atom()).collect();
    let roles = [Role::Crewmate, Role::Impostor].map(|role| Symbol::new(role.name())).to_vec();
    // The events of the start are logged before a run's first moment.
    let events =
        GameEvent::KINDS.into_iter().filter(|it| *it != "start").map(Symbol::new).collect();
    let kind = |name, arguments: &[&Vec<Symbol>]| FactKind {
        name,
        arguments: arguments.iter().map(|&atoms| atoms.clone()).collect(),
    };
    let other = &Vec::new();
    vec![
        kind("role", &[&players, &roles]),
        kind("alive", &[&players]),
        kind("at", &[&players, &rooms]),
        kind("tick", &[other]),
        kind("progress", &[other, other]),
        kind("winner", &[&roles]),
        kind("event", &[&events, &anyone, &anyone]),
        kind("witnesses", &[&players, &events, &anyone]),
        kind("says", &[&players, other]),
        kind("lies", &[&players, other]),
    ]
}

/// One choice can lead to many events, so the state at a point is the present less the later ones.
pub(super) fn named(simulation: &Simulation, name: &str, at: LogPoint) -> Vec<Term> {
    use GameEvent::{Ended, Expelled, Finished, Killed, Repaired, WrittenOff};
    let (game, names) = (simulation.game(), simulation.vocabulary());
    let player = |seat: SeatId| names.seat_term(seat);
    let anyone = |seat: Option<SeatId>| seat.map_or_else(|| Term::atom(NOBODY), player);
    let lines = at.event.into_iter().map(|index| (index, game.log()[index]));
    let (past, rest) = game.log().split_at(at.logged);
    let later = || rest.iter().map(|line| line.event);
    let living = || {
        later().fold(game.living(), |living, event| match event {
            Killed { victim: seat, .. } | Expelled { seat, .. } => living.with(seat),
            _ => living,
        })
    };
    let rows: Vec<Vec<Term>> = match name {
        "role" => {
            game.seats().map(|it| vec![player(it), Term::atom(game.role(it).name())]).collect()
        }
        "alive" => living().iter().map(|it| vec![player(it)]).collect(),
        "at" => {
            let room = |seat| last_room(rest, seat).and_then(|_| last_room(past, seat));
            let row = |it| vec![player(it), names.room_term(room(it).unwrap_or(game.room(it)))];
            living().iter().map(row).collect()
        }
        "tick" => vec![vec![Term::number(at.tick)]],
        "progress" => {
            let is_work = |it: &GameEvent| {
                matches!(it, Repaired { .. } | Finished { .. } | WrittenOff { .. })
            };
            let done = game.progress().done - later().filter(is_work).count() as u32;
            vec![[done, game.progress().total].map(Term::number).into()]
        }
        "winner" => {
            let ending = game.ending().filter(|_| !later().any(|it| matches!(it, Ended(_))));
            let winner = ending.and_then(|ending| ending.winner());
            winner.map(|role| vec![Term::atom(role.name())]).into_iter().collect()
        }
        "event" => lines
            .map(|(_, line)| line.event)
            .map(|it| vec![Term::atom(it.kind()), anyone(it.actor()), anyone(subject(it))])
            .collect(),
        "witnesses" => lines
            .flat_map(|(_, line)| line.witnesses.iter().map(move |seat| (seat, line.event)))
            .filter(|&(seat, it)| ![it.actor(), it.subject()].contains(&Some(seat)))
            .map(|(seat, it)| vec![player(seat), Term::atom(it.kind()), anyone(it.actor())])
            .collect(),
        "says" | "lies" => lines
            .filter_map(|(index, line)| {
                let GameEvent::Said { seat, statement } = line.event else { return None };
                let counts = name == "says" || falsehood(game, index).is_some_and(|it| it.is_lie);
                counts.then(|| vec![player(seat), names.statement_term(statement)])
            })
            .collect(),
        _ => Vec::new(),
    };
    rows.into_iter().map(|arguments| Term::structure(name, arguments)).collect()
}

/// That of a vote is the player whom it would expel.
fn subject(event: GameEvent) -> Option<SeatId> {
    match event {
        GameEvent::Answered { answer: Answer::Abstain | Answer::Object, .. } => None,
        _ => event.subject(),
    }
}

/// Where these lines leave a living player, if any of them places it.
fn last_room(lines: &[Logged], who: SeatId) -> Option<RoomId> {
    use GameEvent::{Adjourned, Boarded, LeftVent, Moved};
    lines.iter().rev().find_map(|line| match line.event {
        Boarded { seat, room, .. } | Moved { seat, to: room, .. } | LeftVent { seat, room } => {
            (seat == who).then_some(room)
        }
        Adjourned { room } => Some(room),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agentspeak::trace::Trace;
    use crate::arena::{Overrides, Scenario};
    use crate::debug::TargetState;
    use crate::files::Library;

    #[test]
    fn the_state_at_an_earlier_place_in_the_log_is_the_state_that_was() {
        let state = |simulation: &Simulation, logged| {
            let at = LogPoint { logged, ..LogPoint::default() };
            ["alive", "at", "progress", "winner"].map(|name| named(simulation, name, at))
        };
        for (name, seed) in [("classic", 1), ("classic", 2), ("voyage", 1), ("voyage", 2)] {
            let scenario =
                Scenario::load(&mut Library::new(), name, &Overrides::default()).unwrap();
            let mut target = TargetState::new(Box::new(Simulation::new(&scenario, seed)));
            let mut states = Vec::new();
            while target.blocked().is_none() {
                let step = target.advance(None, Trace::off()).unwrap();
                if let Some((_, first)) = target.events(step.events.clone()).next() {
                    assert!((step.tick..=step.tick + 1).contains(&first.tick));
                    let logged = step.events.end;
                    states.push((logged, state(target.downcast().unwrap(), logged)));
                }
            }
            assert!(states.len() > 10);
            for (logged, expected) in states {
                assert_eq!(state(target.downcast().unwrap(), logged), expected, "{name}, {logged}");
            }
        }
    }
}
