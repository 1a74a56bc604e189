//! How a bot hears a meeting.
//!
//! With `testimony`, a bot that believes `follows_arguments` is given the record and its own notes
//! as percepts, which hold until the meeting is over. Any other hears each statement as the plain
//! statements within it.

use std::collections::VecDeque;

use super::percepts;
use super::vocabulary::{Vocabulary, term};
use crate::agentspeak::term::Term;
use crate::game::{
    Claim, Fact, Game, GameEvent, Inquiry, Line, Premise, Route, Rules, SeatId, Statement, Tick,
};

/// What one bot has been told of the meetings so far.
#[derive(Clone, Default)]
pub(super) struct Hearing {
    /// Whether it is given the record, in place of `said` and `glimpse`.
    pub takes_record: bool,
    meetings: usize,
    /// Of the latest meeting.
    lines: usize,
    /// Signals that it has yet to be sent, one at a time.
    pub signals: VecDeque<Term>,
    /// The percepts of the latest meeting.
    held: Vec<Term>,
    is_adjourned: bool,
}

impl Hearing {
    pub fn new(rules: &Rules, follows_arguments: bool) -> Self {
        let has_testimony = matches!(rules, Rules::Voyage(rules) if rules.testimony);
        Self { takes_record: has_testimony && follows_arguments, ..Self::default() }
    }

    /// Takes in an event that `me` noticed, and gives the percepts that it adds.
    pub fn hear(
        &mut self,
        game: &Game,
        names: &Vocabulary,
        me: SeatId,
        event: &GameEvent,
    ) -> &[Term] {
        let known = self.held.len();
        match *event {
            GameEvent::MeetingCalled { .. } => (self.meetings, self.lines) = (self.meetings + 1, 0),
            GameEvent::Said { .. } if self.takes_record => self.lines += 1,
            GameEvent::Said { seat, statement } => {
                let said =
                    |plain| term!("said", names.seat_term(seat), names.statement_term(plain));
                self.signals.extend(statement.in_plain_statements().into_iter().map(said));
            }
            GameEvent::Adjourned { .. } => {
                self.is_adjourned = true;
                return &[];
            }
            _ => return &[],
        }
        let record = game.meetings().nth(self.meetings - 1);
        if let Some(record) = record.filter(|it| self.takes_record && it.living.contains(me)) {
            let inquiry = Inquiry { map: game.map(), record };
            let mut percepts = RecordPercepts { names, inquiry, percepts: &mut self.held };
            match self.lines.checked_sub(1) {
                Some(line) => percepts.add_line(&record.lines[line]),
                None => {
                    percepts.add_common_knowledge(me);
                    percepts.add_notes(me, &game.meeting_notes(me)[self.meetings - 1]);
                }
            }
        }
        &self.held[known..]
    }

    /// The percepts of a meeting whose end the bot has been told, the latest first.
    pub fn take_stale(&mut self) -> Vec<Term> {
        match std::mem::take(&mut self.is_adjourned) {
            true => self.held.drain(..).rev().collect(),
            false => Vec::new(),
        }
    }
}

/// The `claim_…` percepts that come with a line.
pub(super) fn claim_percepts(
    names: &Vocabulary,
    inquiry: Inquiry<'_>,
    (number, speaker): (&Term, SeatId),
    statement: Statement,
) -> Vec<Term> {
    let mut percepts = Vec::new();
    let facts = inquiry.statement_facts(speaker, statement, Premise::Record);
    RecordPercepts { names, inquiry, percepts: &mut percepts }.add_facts(
        number,
        &names.seat_term(speaker),
        facts.into_iter().map(|cited| cited.fact),
    );
    percepts
}

struct RecordPercepts<'a> {
    names: &'a Vocabulary,
    inquiry: Inquiry<'a>,
    percepts: &'a mut Vec<Term>,
}

fn n(tick: Tick) -> Term {
    Term::number(tick)
}

impl RecordPercepts<'_> {
    fn add_common_knowledge(&mut self, me: SeatId) {
        let (names, Inquiry { map, record }) = (self.names, self.inquiry);
        self.percepts.push(term!("round", n(record.first), n(record.last)));
        let blackouts =
            record.blackouts.iter().map(|&(from, to)| term!("blackout", n(from), n(to)));
        self.percepts.extend(blackouts);
        self.percepts
            .extend(record.victims.iter().map(|who| term!("victim", names.seat_term(who))));
        if let Some(victim) = record.body {
            let (victim, room) = (names.seat_term(victim), names.room_term(record.room));
            self.percepts.push(term!(
                "scene",
                victim,
                room,
                n(record.earliest_death),
                n(record.last)
            ));
            let steps = |(room, &steps): (_, &u8)| {
                term!("to_scene", names.room_term(room), n(steps.into()))
            };
            self.percepts.extend(map.room_ids().zip(&record.to_scene).map(steps));
        }
        let facts = self.inquiry.cite(me, Premise::Line(0)).into_iter().map(|cited| cited.fact);
        let placements = facts.filter(|fact| matches!(fact, Fact::At { .. }));
        self.add_facts(&n(0), &term!("everyone"), placements);
    }

    /// A placement that an earlier note has given is left out.
    fn add_notes(&mut self, me: SeatId, notes: &[Claim]) {
        let names = self.names;
        if let Some(route) = Route::of_notes(notes, self.inquiry.record.first) {
            let stays = names.claims_term(&Statement::Route(route).claims());
            self.percepts.push(term!("my_route", stays));
        }
        let mut placed: Vec<(SeatId, Tick, Tick)> = Vec::new();
        let facts = self.inquiry.note_facts(me, notes);
        for facts in facts.chunk_by(|a, b| a.claim == b.claim) {
            let Some(claim) = facts[0].claim else { continue };
            let mut term = None;
            let mut note = || term.get_or_insert_with(|| names.claim_term(claim)).clone();
            for cited in facts {
                self.percepts.push(match cited.fact {
                    Fact::At { who, room, from, to } => {
                        let is_known =
                            placed.iter().any(|it| it.0 == who && it.1 <= from && to <= it.2);
                        if is_known || to < self.inquiry.record.first {
                            continue;
                        }
                        placed.push((who, from, to));
                        let (who, room) = (names.seat_term(who), names.room_term(room));
                        term!("note_at", who, room, n(from), n(to), note())
                    }
                    Fact::Only { room, from, to, everyone } => {
                        let (room, everyone) = (names.room_term(room), names.seats_term(everyone));
                        term!("note_only", room, n(from), n(to), everyone, note())
                    }
                    Fact::Death { victim, from, to } if to < Tick::MAX => {
                        term!("note_death", names.seat_term(victim), n(from), n(to), note())
                    }
                    _ => continue,
                });
            }
        }
    }

    fn add_line(&mut self, line: &Line) {
        let names = self.names;
        let (number, speaker) = (Term::number(line.number), names.seat_term(line.speaker));
        let facts = self.inquiry.cite(line.speaker, Premise::Line(line.number));
        self.add_facts(&number, &speaker, facts.into_iter().map(|cited| cited.fact));
        if let (Statement::Argue(argument), Some(unless)) = (line.statement, line.unless) {
            let who = names.seat_term(argument.who);
            let conclusion =
                if argument.is_defence() { term!("defend", who) } else { term!("accuse", who) };
            let (kind, unless) = (Term::atom(argument.ground.name()), names.seats_term(unless));
            self.percepts.push(term!(
                "argued",
                number.clone(),
                speaker.clone(),
                conclusion,
                kind,
                unless
            ));
        }
        self.percepts.push(term!("line", number, speaker, names.statement_term(line.statement)));
    }

    fn add_facts(&mut self, number: &Term, speaker: &Term, facts: impl Iterator<Item = Fact>) {
        let (names, start) = (self.names, self.percepts.len());
        let (seat, place) = (|seat| names.seat_term(seat), |room| names.room_term(room));
        for fact in facts {
            let (line, by) = (number.clone(), speaker.clone());
            let percept = match fact {
                Fact::At { who, room, from, to } => {
                    term!("claim_at", line, by, seat(who), place(room), n(from), n(to))
                }
                Fact::Near { who, room, tick } => {
                    term!("claim_near", line, by, seat(who), place(room), n(tick))
                }
                Fact::Only { room, from, to, everyone } => {
                    term!(
                        "claim_only",
                        line,
                        by,
                        place(room),
                        n(from),
                        n(to),
                        names.seats_term(everyone)
                    )
                }
                Fact::Death { victim, from, to } => {
                    let to = to.min(self.inquiry.record.last);
                    term!("claim_death", line, by, seat(victim), n(from), n(to))
                }
                Fact::Side { who, role } => {
                    term!("claim_side", line, by, seat(who), percepts::role(role))
                }
                Fact::Holds { role, .. } => term!("claim_role", line, by, Term::atom(role.name())),
                Fact::Light { from, to } => term!("claim_light", line, by, n(from), n(to)),
                Fact::Killer { .. } => continue,
            };
            if !self.percepts[start..].contains(&percept) {
                self.percepts.push(percept);
            }
        }
    }
}
