//! What a game works out for a bot that follows arguments, from the record that a test has given.

use super::ScriptedSeat;
use super::percepts::{Delivery, delivery, denied, name};
use crate::agentspeak::system::System;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::Trace;
use crate::arena::hearing::claim_percepts;
use crate::game::{Inquiry, MAX_TICKS, Record, SeatSet, Tick};

/// Whether every number in a term could be a tick.
fn has_only_ticks(term: &Term) -> bool {
    match term.as_number() {
        Some(number) => (1.0..=f64::from(MAX_TICKS)).contains(&number),
        None if term.is_list() => term.items().all(has_only_ticks),
        None => term.args().iter().all(has_only_ticks),
    }
}

impl ScriptedSeat {
    /// The `claim_…` percepts that come with this one, if it is a line.
    pub(super) fn claims_of(&self, percept: &Term, system: &System) -> Vec<Term> {
        let names = &*self.scenario.vocabulary;
        let ("line", [number, speaker, words], None) =
            (name(percept), percept.args(), denied(percept))
        else {
            return Vec::new();
        };
        let (Some(speaker), Some(statement)) = (names.seat(speaker), names.statement(words)) else {
            return Vec::new();
        };
        if !has_only_ticks(&names.claims_term(&statement.claims())) {
            return Vec::new();
        }
        let named =
            |wanted: &'static str| self.percepts.iter().filter(move |it| name(it) == wanted);
        let seats = |wanted| named(wanted).filter_map(|it| names.seat(&it.args()[0]));
        let me = names.seat(&Term::atom(system.agent(self.agent).name()));
        let round = |at: usize| Some(named("round").next_back()?.args()[at].as_number()? as Tick);
        let map = &*self.scenario.map;
        // No claim rests on the rest of a record.
        let record = Record {
            first: round(0).unwrap_or(1).max(1),
            last: round(1).unwrap_or(self.tick),
            living: seats("aboard").chain(me).fold(SeatSet::EMPTY, SeatSet::with),
            victims: seats("victim").fold(SeatSet::EMPTY, SeatSet::with),
            caller: speaker,
            room: map.meeting_room(),
            body: None,
            earliest_death: 1,
            blackouts: Vec::new(),
            to_scene: Vec::new(),
            lines: Vec::new(),
        };
        claim_percepts(names, Inquiry { map, record: &record }, (number, speaker), statement)
    }

    pub(super) fn end_meeting(&mut self, system: &mut System, trace: &mut Trace) {
        let is_stale =
            |it: &mut Term| name(it) == "line" || delivery(name(it)) == Delivery::Recorded;
        let stale: Vec<_> = self.percepts.extract_if(.., is_stale).collect();
        let mut bot = system.reasoner(self.agent, trace);
        stale.iter().rev().for_each(|percept| bot.remove_percept(percept));
    }
}
