//! What a statement of the seat's own would give away.

use super::Knowledge;
use super::whereabouts::death_window;
use crate::game::argument::{clash, is_dark};
use crate::game::{Claim, GameEvent, LineNumber, Premise, SeatId, SeatSet, Statement, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposure {
    /// It does not fit this earlier line of the speaker's.
    OwnLine(LineNumber),
    /// It tells of something seen while the lights were out.
    InTheDark,
    /// It puts an impostor at the scene when the victim can have died.
    AtTheScene,
    /// It puts an impostor's partner there.
    PartnerAtTheScene(SeatId),
    /// It puts an impostor beside its victim, just before the kill.
    WithVictim,
}

pub(crate) fn exposure(known: &Knowledge, statement: Statement) -> Option<Exposure> {
    exposure_given(known, death_window(known), statement)
}

/// For a caller with many statements to weigh, which works out the [`death_window`] once.
pub(super) fn exposure_given(
    known: &Knowledge,
    window: Option<(Tick, Tick)>,
    statement: Statement,
) -> Option<Exposure> {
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
    let at_scene: SeatSet = (facts.iter().filter_map(|cited| cited.fact.placement()))
        .filter(|(_, [_, stay])| {
            stay.room == record.room
                && window.is_some_and(|(from, to)| stay.from <= to && stay.to >= from)
        })
        .map(|(who, _)| who)
        .collect();
    let is_with_victim = |claim: &Claim| {
        known.history().iter().any(|noticed| {
            matches!(noticed.event, GameEvent::Killed { killer, victim, .. }
                if killer == me && claim.named().contains(victim))
                && matches!(claim, Claim::With { .. } | Claim::Company { .. })
                && claim.ticks().is_some_and(|(_, to)| to + 1 >= noticed.tick)
        })
    };
    let with_victim = statement.claims().iter().any(is_with_victim).then_some(Exposure::WithVictim);
    let partner = (at_scene & known.partners()).first().map(Exposure::PartnerAtTheScene);
    at_scene.contains(me).then_some(Exposure::AtTheScene).or(with_victim).or(partner)
}
