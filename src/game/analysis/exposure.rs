//! What a statement of the seat's own would give away.

use super::Knowledge;
use super::whereabouts::death_window;
use crate::game::argument::{clash, is_dark};
use crate::game::{Claim, GameEvent, LineNumber, Premise, Statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposure {
    /// It does not fit this earlier line of the speaker's.
    OwnLine(LineNumber),
    /// It tells of something seen while the lights were out.
    InTheDark,
    /// It puts an impostor at the scene when the victim can have died.
    AtTheScene,
    /// It puts an impostor beside its victim, just before the kill.
    WithVictim,
}

pub(crate) fn exposure(known: &Knowledge, statement: Statement) -> Option<Exposure> {
    let (inquiry, me) = (known.inquiry()?, known.me());
    let record = inquiry.record;
    let facts = inquiry.statement_facts(me, statement, Premise::Record);
    let is_at_odds = |number| {
        let said = inquiry.cite(me, Premise::Line(number));
        said.iter().any(|old| facts.iter().any(|new| clash(inquiry, old.fact, new.fact).is_some()))
    };
    let mut own = record.lines.iter().filter(|line| line.speaker == me).map(|line| line.number);
    if let Some(number) = own.find(|&number| is_at_odds(number)) {
        return Some(Exposure::OwnLine(number));
    } else if facts.iter().any(|cited| is_dark(record, cited.fact)) {
        return Some(Exposure::InTheDark);
    }
    // Whoever swears to a kill means to have been there.
    if !known.is_impostor()
        || statement.claims().iter().any(|it| matches!(it, Claim::SawKill { .. }))
    {
        return None;
    }
    let is_at_scene = death_window(known).is_some_and(|(from, to)| {
        let mut stays = facts.iter().filter_map(|cited| cited.fact.placement());
        stays.any(|(who, [_, stay])| {
            who == me && stay.room == record.room && stay.from <= to && stay.to >= from
        })
    });
    let is_with_victim = |claim: &Claim| {
        known.history().iter().any(|noticed| {
            matches!(noticed.event, GameEvent::Killed { killer, victim, .. }
                if killer == me && claim.named().contains(victim))
                && matches!(claim, Claim::With { .. } | Claim::Company { .. })
                && claim.ticks().is_some_and(|(_, to)| to + 1 >= noticed.tick)
        })
    };
    let with_victim = statement.claims().iter().any(is_with_victim).then_some(Exposure::WithVictim);
    is_at_scene.then_some(Exposure::AtTheScene).or(with_victim)
}
