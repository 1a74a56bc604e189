//! The true statements that a seat could usefully make at a meeting.

use super::Knowledge;
use crate::game::{Fate, GameEvent, SeatSet, Sighting, Statement};

/// The most useful first, and none that the seat has already made at this meeting.
pub(crate) fn useful_statements(known: &Knowledge) -> Vec<Statement> {
    let mut statements = Vec::new();
    for statement in proofs(known).into_iter().chain(answers(known)).chain(sightings(known)) {
        let is_said = known.statements().any(|said| said == (known.me(), statement));
        if !is_said && !statements.contains(&statement) {
            statements.push(statement);
        }
    }
    statements
}

/// What a crewmate has seen that settles somebody's role, accusations first.
fn proofs(known: &Knowledge) -> Vec<Statement> {
    let suspects = if known.is_impostor() { SeatSet::EMPTY } else { known.others(Fate::Alive) };
    let mut proofs: Vec<Statement> = (known.history().iter().rev())
        .filter_map(|noticed| match noticed.event {
            GameEvent::Killed { killer, victim, .. } => Some(Statement::SawKill { killer, victim }),
            GameEvent::EnteredVent { seat: who, room }
            | GameEvent::LeftVent { seat: who, room } => Some(Statement::SawVent { who, room }),
            GameEvent::Finished { seat, visibly: true, .. } => Some(Statement::Vouch(seat)),
            _ => None,
        })
        .filter(|statement| statement.subject().is_some_and(|who| suspects.contains(who)))
        .collect();
    proofs.sort_by_key(|statement| matches!(statement, Statement::Vouch(_)));
    proofs
}

fn answers(known: &Knowledge) -> impl Iterator<Item = Statement> {
    known.statements().rev().filter_map(|(_, statement)| match statement {
        Statement::Ask { who, tick } if who == known.me() => {
            Some(Statement::WasIn { room: known.rooms_at(who, tick).last()?, tick })
        }
        _ => None,
    })
}

/// Who stood by a body, when the dead were last seen and with whom, an alibi that someone can
/// confirm, and where everyone else was last seen.
fn sightings(known: &Knowledge) -> Vec<Statement> {
    let began = known.round_began();
    // An impostor is offered nothing that would put it where the body lay.
    let avoided = known.reported_body().filter(|_| known.is_impostor()).map(|(_, room)| room);
    let round = || {
        known
            .observation
            .sightings
            .iter()
            .rev()
            .take_while(|sighting| sighting.tick >= began)
            .filter(|sighting| Some(sighting.room) != avoided)
    };
    let saw = |who, &Sighting { room, tick, .. }: &Sighting| Statement::Saw { who, room, tick };
    let strangers = known.others(Fate::Alive) - known.partners();
    let mut statements = Vec::new();
    if let Some(sighting) = round().filter(|sighting| !sighting.bodies.is_empty()).last() {
        statements
            .extend((sighting.company & strangers).iter().take(2).map(|who| saw(who, sighting)));
    }
    for victim in known.newly_dead().iter().filter(|_| !known.is_impostor()) {
        // Everyone sets out together, so a sighting on the first tick tells nothing.
        let last =
            round().find(|sighting| sighting.company.contains(victim) && sighting.tick > began);
        if let Some(sighting) = last {
            statements.push(saw(victim, sighting));
            statements.extend(
                (sighting.company & strangers).iter().take(2).map(|who| saw(who, sighting)),
            );
        }
    }
    let alibi = round()
        .filter(|sighting| sighting.tick > began)
        .find(|sighting| !(sighting.company & strangers).is_empty() && sighting.bodies.is_empty());
    let alibi = alibi.or(round().next());
    statements.extend(alibi.map(|&Sighting { room, tick, .. }| Statement::WasIn { room, tick }));
    let mut unmentioned = strangers;
    for sighting in round().filter(|sighting| sighting.tick > began) {
        statements.extend((sighting.company & unmentioned).iter().map(|who| saw(who, sighting)));
        unmentioned = unmentioned - sighting.company;
    }
    statements
}
