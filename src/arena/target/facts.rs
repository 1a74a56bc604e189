//! The true state of a game and its events, as the facts that a property can ask about.

use std::ops::Range;

use crate::agentspeak::term::{Symbol, Term};
use crate::arena::simulation::Simulation;
use crate::debug::FactKind;
use crate::game::analysis::falsehood;
use crate::game::{GameEvent, Role, SeatId};

/// In the place of the actor or the subject of an event that has none.
const NOBODY: &str = "nobody";

pub(super) fn kinds(simulation: &Simulation) -> Vec<FactKind> {
    let (game, names) = (simulation.game(), simulation.vocabulary());
    let players: Vec<_> = game.seats().map(|seat| names.name(seat)).collect();
    let anyone = [&players[..], &[NOBODY.into()]].concat();
    let rooms = game.map().room_ids().filter_map(|room| names.room_term(room).as_atom()).collect();
    let roles = [Role::Crewmate, Role::Impostor].map(|role| Symbol::new(role.name())).to_vec();
    let events = GameEvent::KINDS.map(Symbol::new).to_vec();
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

pub(super) fn named(simulation: &Simulation, name: &str, events: Range<usize>) -> Vec<Term> {
    let (game, names) = (simulation.game(), simulation.vocabulary());
    let player = |seat: SeatId| names.seat_term(seat);
    let anyone = |seat: Option<SeatId>| seat.map_or_else(|| Term::atom(NOBODY), player);
    let lines = events.map(|index| (index, game.log()[index]));
    let rows: Vec<Vec<Term>> = match name {
        "role" => {
            game.seats().map(|it| vec![player(it), Term::atom(game.role(it).name())]).collect()
        }
        "alive" => game.living().iter().map(|it| vec![player(it)]).collect(),
        "at" => game
            .living()
            .iter()
            .map(|it| vec![player(it), names.room_term(game.room(it))])
            .collect(),
        "tick" => vec![vec![Term::number(game.tick())]],
        "progress" => vec![[game.progress().done, game.progress().total].map(Term::number).into()],
        "winner" => {
            let winner = game.ending().and_then(|ending| ending.winner());
            winner.map(|role| vec![Term::atom(role.name())]).into_iter().collect()
        }
        "event" => lines
            .map(|(_, line)| line.event)
            .map(|it| vec![Term::atom(it.kind()), anyone(it.actor()), anyone(it.subject())])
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
