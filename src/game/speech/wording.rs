//! What a statement puts in the slots of a phrasing.

use super::claims::{claims_clause, itinerary, names, room_name, sometime, throughout};
use super::grounds::{cited_grounds, proved_grounds};
use super::template::{PhraseKind, fill};
use crate::game::argument::{Inquiry, Proof};
use crate::game::{Argument, Claim, Ground, Map, Record, SeatId, Statement};

pub(crate) struct Wording {
    pub(super) kind: PhraseKind,
    values: Vec<(&'static str, String)>,
    /// A sentence for what the slots have no place for.
    more: Option<String>,
}

impl Wording {
    /// With no meeting at hand, an argument's lines are given by number alone.
    pub(crate) fn of(map: &Map, statement: Statement) -> Self {
        let mut values = Vec::new();
        values.extend(statement.subject().map(|who| ("who", who.to_string())));
        values.extend(statement.room().map(|room| ("room", room_name(map, room).to_owned())));
        values.extend(statement.tick().map(|tick| ("tick", tick.to_string())));
        let (kind, more) = match statement {
            Statement::WasIn { .. } => (PhraseKind::WAS_IN, None),
            Statement::Saw { .. } => (PhraseKind::SAW, None),
            Statement::SawKill { victim, .. } => {
                (PhraseKind::SAW_KILL, Some(("victim", victim.to_string())))
            }
            Statement::SawVent { .. } => (PhraseKind::SAW_VENT, None),
            Statement::Vouch(_) => (PhraseKind::VOUCH, None),
            Statement::Accuse(_) => (PhraseKind::ACCUSE, None),
            Statement::Ask { .. } => (PhraseKind::ASK, None),
            Statement::AskRoute { since, .. } => {
                (PhraseKind::ASK_ROUTE, Some(("tick", since.to_string())))
            }
            Statement::Route(route) => (PhraseKind::ROUTE, Some(("route", itinerary(map, route)))),
            Statement::Tell(claims) => return Self::of_claims(map, &claims),
            Statement::Argue(argument) => {
                return Self::of_argument(argument, None, cited_grounds(map, argument));
            }
        };
        values.extend(more);
        Self { kind, values, more: None }
    }

    /// For a statement that a meeting has admitted.
    pub(crate) fn at_meeting(
        inquiry: Inquiry,
        speaker: SeatId,
        statement: Statement,
        proof: Option<&Proof>,
    ) -> Self {
        if statement == Statement::Vouch(speaker) {
            return Self { kind: PhraseKind::PROTEST, values: Vec::new(), more: None };
        }
        if matches!(statement, Statement::Route(_)) {
            let kind = route_kind(inquiry.record, speaker);
            return Self { kind, ..Self::of(inquiry.map, statement) };
        }
        let Some(proof) = proof else { return Self::of(inquiry.map, statement) };
        Self::of_argument(proof.argument, Some(speaker), proved_grounds(inquiry, speaker, proof))
    }

    fn of_argument(argument: Argument, speaker: Option<SeatId>, grounds: String) -> Self {
        let kind = match argument.ground {
            Ground::Contradiction => PhraseKind::CONTRADICTION,
            Ground::TooFar => PhraseKind::TOO_FAR,
            Ground::InTheDark => PhraseKind::IN_THE_DARK,
            Ground::OnlyChance(_) => PhraseKind::ONLY_CHANCE,
            _ if speaker == Some(argument.who) => PhraseKind::DEFEND_SELF,
            Ground::Together | Ground::OutOfReach => PhraseKind::DEFEND,
        };
        Self {
            kind,
            values: vec![("who", argument.who.to_string()), ("grounds", grounds)],
            more: None,
        }
    }

    fn of_claims(map: &Map, claims: &[Claim]) -> Self {
        let in_full = || Self {
            kind: PhraseKind::TELL,
            values: vec![("claims", claims_clause(map, claims))],
            more: None,
        };
        let &[claim] = claims else { return in_full() };
        let room = claim.room().map_or("", |room| room_name(map, room)).to_owned();
        let when = claim.ticks().map_or(String::new(), |(from, to)| throughout(from, to));
        let (who, mut more) = (("who", names(claim.named())), None);
        let (kind, values) = match claim {
            Claim::Stay { .. } => (PhraseKind::STAY, vec![("room", room), ("when", when)]),
            Claim::With { .. } => (PhraseKind::WITH, vec![who, ("room", room), ("when", when)]),
            Claim::Company { .. } => {
                let is_alone = claim.named().is_empty();
                let kind = if is_alone { PhraseKind::ALONE } else { PhraseKind::COMPANY };
                (kind, vec![who, ("room", room), ("when", when)])
            }
            Claim::SawGo { from, tick, .. } => {
                let from = ("from", room_name(map, from).to_owned());
                (PhraseKind::SAW_GO, vec![who, from, ("to", room), ("tick", tick.to_string())])
            }
            Claim::SawKill { killer, victim, .. } => {
                more = Some(format!("That was in {room}, {when}."));
                let values = vec![("who", killer.to_string()), ("victim", victim.to_string())];
                (PhraseKind::SAW_KILL, values)
            }
            Claim::SawVent { .. } => {
                more = Some(format!("That was {when}."));
                (PhraseKind::SAW_VENT, vec![who, ("room", room)])
            }
            Claim::Died { victim, from, to } => (
                PhraseKind::DIED,
                vec![("victim", victim.to_string()), ("when", sometime(from, to))],
            ),
            Claim::Role(role) => (PhraseKind::I_AM, vec![("role", role.name().to_owned())]),
            _ => return in_full(),
        };
        Self { kind, values, more }
    }

    pub(crate) fn plain(&self) -> String {
        self.phrased(self.kind.plain())
    }

    pub(super) fn phrased(&self, template: &str) -> String {
        let words = fill(template, &self.values);
        match &self.more {
            Some(more) => format!("{words} {more}"),
            None => words,
        }
    }
}

/// A route answers whatever was last put to its speaker.
fn route_kind(record: &Record, speaker: SeatId) -> PhraseKind {
    let prompt = record.lines.iter().rev().find_map(|line| match line.statement {
        Statement::Ask { who, .. } | Statement::AskRoute { who, .. } if who == speaker => {
            Some(PhraseKind::ROUTE)
        }
        other => other.accused().contains(speaker).then_some(PhraseKind::ROUTE_ACCUSED),
    });
    prompt.unwrap_or(PhraseKind::ROUTE_UNASKED)
}
