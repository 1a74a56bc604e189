//! What a statement of the seat's own would give away.

use super::Knowledge;
use super::arguments::death_window;
use crate::game::argument::{clash, is_dark};
use crate::game::{Claim, LineNumber, Premise, Statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposure {
    /// It does not fit this earlier line of the speaker's.
    OwnLine(LineNumber),
    /// It tells of something seen while the lights were out.
    InTheDark,
    /// It puts an impostor at the scene when the victim can have died.
    AtTheScene,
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
    let (from, to) = death_window(known).filter(|_| known.is_impostor())?;
    // Whoever swears to a kill means to have been there.
    let is_charge = statement.claims().iter().any(|it| matches!(it, Claim::SawKill { .. }));
    let mut stays = facts.iter().filter_map(|cited| cited.fact.placement());
    let is_at_scene = stays.any(|(who, [_, stay])| {
        who == me && stay.room == record.room && stay.from <= to && stay.to >= from
    });
    (is_at_scene && !is_charge).then_some(Exposure::AtTheScene)
}
