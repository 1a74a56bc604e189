//! The true statements that a seat could usefully make at a meeting.

use super::exposure::exposure_given;
use super::whereabouts::{death_window, had_the_chance, own_route_start, placements, route_start};
use super::{Knowledge, Sound};
use crate::game::{
    Claim, Fate, GameEvent, Record, Rules, SeatId, SeatSet, Sighting, Statement, Tick,
};

/// The most useful first, and none that the seat has already made at this meeting.
pub(crate) fn useful_statements(known: &Knowledge, arguments: &[Sound]) -> Vec<Statement> {
    let candidates: Vec<_> = match known.rules {
        Rules::Voyage(rules) if rules.testimony => testimony(known, arguments).unwrap_or_default(),
        _ => proofs(known).into_iter().chain(answers(known)).chain(sightings(known)).collect(),
    };
    let mut statements = Vec::new();
    for statement in candidates {
        let is_said = known.statements().any(|said| said == (known.me(), statement));
        if !is_said && !statements.contains(&statement) {
            statements.push(statement);
        }
    }
    statements
}

/// What it saw someone do, its alibi if it is accused, an answer that it owes, its arguments, its notes
/// that bear on the death, its route, and questions. An impostor is offered nothing
/// that gives it or a partner away.
fn testimony(known: &Knowledge, arguments: &[Sound]) -> Option<Vec<Statement>> {
    let (inquiry, me) = (known.inquiry()?, known.me());
    let record = inquiry.record;
    let window = death_window(known);
    let (from, to) = window.unwrap_or((record.first, record.last));
    let is_safe = |statement: &Statement| {
        !known.is_impostor()
            || (statement.accused() & known.partners()).is_empty()
                && exposure_given(known, window, *statement).is_none()
                && !takes_a_vent(known, statement)
    };
    let notes = |wanted: &dyn Fn(Claim) -> bool| -> Vec<_> {
        known
            .notes()
            .iter()
            .rev()
            .copied()
            .filter(|&note| wanted(note))
            .map(Statement::tell)
            .collect()
    };
    let asked_since = known.statements().rev().find_map(|(_, statement)| match statement {
        Statement::AskRoute { who, since } | Statement::Ask { who, tick: since } if who == me => {
            Some(since)
        }
        _ => None,
    });
    let is_told = |since| {
        known.statements().any(|said| matches!(said, (who, Statement::Route(told)) if who == me && told.first_tick() <= since))
    };
    let route = |since| {
        known.route(since).filter(|it| !is_told(it.first_tick()))?;
        known.route(own_route_start(known, since)).map(Statement::Route)
    };
    let is_timely =
        |note: Claim| note.ticks().is_some_and(|(first, last)| first <= to && last + 1 >= from);
    let is_at_scene = |note: Claim| match note {
        Claim::SawGo { from, .. } | Claim::Logged { from, .. } if from == record.room => true,
        _ => note.room() == Some(record.room),
    };
    let is_telling = |note: Claim| is_at_scene(note) || !(note.named() & record.victims).is_empty();
    // That it was alone adds little to its route.
    let is_company =
        |note: Claim| matches!(note, Claim::Company { .. }) && !note.named().is_empty();

    let mut all = notes(&|note| matches!(note, Claim::SawKill { .. } | Claim::SawVent { .. }));
    if known.is_accused() {
        let alibis =
            arguments.iter().filter(|it| it.argument.is_defence() && it.argument.who == me);
        let best = alibis.min_by_key(|it| it.unless.contains(me));
        all.extend(best.map(|sound| Statement::Argue(sound.argument)));
        all.extend(notes(&|note| is_timely(note) && is_company(note) && !is_at_scene(note)));
    }
    all.extend(asked_since.and_then(route));
    all.extend(arguments.iter().map(|sound| Statement::Argue(sound.argument)));
    all.extend(notes(&|note| {
        matches!(note, Claim::Vitals { .. } | Claim::Died { .. } | Claim::SawBody { .. })
    }));
    all.extend(notes(&|note| {
        is_timely(note)
            && is_telling(note)
            && note.named().without(me) != SeatSet::EMPTY
            && !matches!(note, Claim::With { .. })
    }));
    all.extend(route(from).filter(|_| asked_since.is_none_or(|since| since > from)));
    let mut questions = suspects(known, record, (from, to))
        .into_iter()
        .map(|who| Statement::AskRoute { who, since: route_start(known) })
        .filter(|question| known.objection(*question).is_none());
    all.extend(questions.next());
    all.extend(notes(&|note| {
        is_timely(note)
            && (is_company(note) || matches!(note, Claim::Camera { .. } | Claim::Tracked { .. }))
    }));
    all.extend(notes(&|note| matches!(note, Claim::SawTask { .. } | Claim::Role(_))));
    all.extend(questions);
    all.retain(|statement| is_safe(statement) && known.objection(*statement).is_none());
    Some(all)
}

/// Those who had the chance, by how near to the scene anything puts them at the time.
fn suspects(known: &Knowledge, record: &Record, (from, to): (Tick, Tick)) -> Vec<SeatId> {
    let is_suspect = |&who: &SeatId| record.body.is_none() || had_the_chance(known, who);
    let others = record.living.without(known.me()) - known.partners();
    let mut suspects: Vec<_> = others.iter().filter(is_suspect).collect();
    let placed = placements(known);
    suspects.sort_by_key(|&who| {
        let then = placed.iter().filter(|it| it.who == who && it.from <= to && it.to >= from);
        then.map(|it| known.map.distance(it.room, record.room)).min().unwrap_or(u8::MAX)
    });
    suspects
}

fn takes_a_vent(known: &Knowledge, statement: &Statement) -> bool {
    let Statement::Route(route) = statement else { return false };
    route
        .stays()
        .zip(route.stays().skip(1))
        .any(|(from, to)| known.map.distance(from.room, to.room) > 1)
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
