//! Lie detection: how a statement compares with what a seat saw, or with the truth.

use super::Knowledge;
use crate::game::argument::{Clash, Inquiry, clash, is_implied};
use crate::game::{Claim, GameEvent, Logged, Premise, RoomId, SeatId, Statement, Tick};

/// How a claim compares with what a seat saw for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Confirmed,
    Contradicted(Contradiction),
}

/// What a seat knows that rules a claim out. Any player named may be the seat itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    /// At that tick the player was in this other room.
    Elsewhere {
        who: SeatId,
        room: RoomId,
    },
    /// The seat spent that tick in the room, and the player was not there.
    Absent(SeatId),
    OtherKiller(SeatId),
    /// The claim says that the seat killed or used a vent, and it did not.
    Innocent,
    /// This note of the seat's says otherwise.
    Noted(Claim),
}

impl Contradiction {
    /// In words, for the seat that knows it.
    pub(crate) fn describe(self, known: &Knowledge) -> String {
        match self {
            Self::Elsewhere { who, room } if who == known.me() => {
                format!("you were in {}", known.room_name(room))
            }
            Self::Elsewhere { who, room } => format!("you saw {who} in {}", known.room_name(room)),
            Self::Absent(who) => format!("you were there, and {who} was not"),
            Self::OtherKiller(killer) if killer == known.me() => "it was you".to_owned(),
            Self::OtherKiller(killer) => format!("you saw {killer} do it"),
            Self::Innocent => "you did not".to_owned(),
            Self::Noted(note) => format!("you noted: {}", known.narrator().claim(note)),
        }
    }

    /// In words, for somebody who watches that seat.
    pub(crate) fn describe_to_watcher(self, known: &Knowledge) -> String {
        let me = known.me();
        match self {
            Self::Elsewhere { who, room } if who == me => {
                format!("{me} was in {}", known.room_name(room))
            }
            Self::Elsewhere { who, room } => format!("{me} saw {who} in {}", known.room_name(room)),
            Self::Absent(who) => format!("{me} was there, and {who} was not"),
            Self::OtherKiller(killer) => format!("{me} saw {killer} do it"),
            Self::Innocent => format!("{me} did not"),
            Self::Noted(note) => format!("{me} noted: “{}”", known.narrator().claim(note)),
        }
    }
}

/// `None` if this seat saw nothing that bears on the claim.
pub(crate) fn check_claim(known: &Knowledge, speaker: SeatId, claim: Statement) -> Option<Verdict> {
    let saw = |wanted: &dyn Fn(GameEvent) -> bool| known.history().iter().any(|n| wanted(n.event));
    let about_me =
        |who| (who == known.me()).then_some(Verdict::Contradicted(Contradiction::Innocent));
    match claim {
        Statement::WasIn { room, tick } => check_place(known, speaker, room, tick),
        Statement::Saw { who, room, tick } => {
            // A player takes a door, and from there sees who takes the next.
            let out_of_sight = known.rooms_at(speaker, tick).find(|&at| doors(known, at, room) > 2);
            match out_of_sight {
                Some(room) => {
                    Some(Verdict::Contradicted(Contradiction::Elsewhere { who: speaker, room }))
                }
                None => check_place(known, who, room, tick),
            }
        }
        Statement::SawKill { killer, victim } => {
            let seen = known.history().iter().find_map(|noticed| match noticed.event {
                GameEvent::Killed { killer, victim: dead, .. } if dead == victim => Some(killer),
                _ => None,
            });
            match seen {
                Some(seen) if seen == killer => Some(Verdict::Confirmed),
                Some(seen) => Some(Verdict::Contradicted(Contradiction::OtherKiller(seen))),
                None => about_me(killer),
            }
        }
        Statement::SawVent { who, room } => {
            let vents = [
                GameEvent::EnteredVent { seat: who, room },
                GameEvent::LeftVent { seat: who, room },
            ];
            saw(&|event| vents.contains(&event))
                .then_some(Verdict::Confirmed)
                .or_else(|| about_me(who))
        }
        Statement::Vouch(_)
        | Statement::Accuse(_)
        | Statement::Ask { .. }
        | Statement::AskRoute { .. } => None,
        Statement::Route(_) | Statement::Tell(_) | Statement::Argue(_) => {
            check_against_notes(known, speaker, claim)
        }
    }
}

/// By the notes that the seat took to the meeting that heard the statement, or else to the latest.
fn check_against_notes(
    known: &Knowledge,
    speaker: SeatId,
    statement: Statement,
) -> Option<Verdict> {
    let meetings = || known.observation.meetings.iter().zip(&known.observation.meeting_notes);
    let heard = meetings().rfind(|(record, _)| {
        record.lines.iter().any(|line| (line.speaker, line.statement) == (speaker, statement))
    });
    let (record, notes) = heard.or(meetings().next_back())?;
    let inquiry = Inquiry { map: &known.map, record };
    let (me, own) = (known.me(), inquiry.note_facts(known.me(), notes));
    let claimed = inquiry.statement_facts(speaker, statement, Premise::Record);
    let is_slander = |claim: &Claim| matches!(*claim, Claim::SawKill { killer: who, .. } | Claim::SawVent { who, .. } if who == me);
    if !known.is_impostor() && statement.claims().iter().any(is_slander) {
        return Some(Verdict::Contradicted(Contradiction::Innocent));
    }
    // Someone else who was seen too far away may have taken a vent.
    let refutation = own.iter().find(|mine| {
        claimed.iter().any(|theirs| match clash(inquiry, mine.fact, theirs.fact) {
            Some(Clash::TooFar(who)) => who == speaker || who == me && !known.is_impostor(),
            clash => clash.is_some(),
        })
    });
    match refutation.and_then(|mine| mine.claim) {
        Some(note) => Some(Verdict::Contradicted(Contradiction::Noted(note))),
        None => (!claimed.is_empty() && claimed.iter().all(|it| is_implied(it.fact, &own)))
            .then_some(Verdict::Confirmed),
    }
}

fn doors(known: &Knowledge, one: RoomId, other: RoomId) -> usize {
    known.map.distance(one, other).min(known.map.distance(other, one)).into()
}

/// Whether the seat's own eyes show that a player was in a room at no moment of a tick.
pub(crate) fn is_ruled_out(known: &Knowledge, who: SeatId, room: RoomId, tick: Tick) -> bool {
    matches!(check_place(known, who, room, tick), Some(Verdict::Contradicted(_)))
}

fn check_place(known: &Knowledge, who: SeatId, room: RoomId, tick: Tick) -> Option<Verdict> {
    let seen: Vec<RoomId> = known.rooms_at(who, tick).collect();
    // A player can be in two rooms during a tick, but only in two that a door joins.
    let apart = |other| doors(known, other, room) > 1;
    let reason = match seen[..] {
        _ if seen.contains(&room) => return Some(Verdict::Confirmed),
        [.., mine] if who == known.me() => Contradiction::Elsewhere { who, room: mine },
        [.., other] if seen.len() > 1 || apart(other) => {
            Contradiction::Elsewhere { who, room: other }
        }
        _ => match known.sightings_at(tick) {
            [only] if only.room == room && !only.bodies.contains(who) && !known.was_blind(tick) => {
                Contradiction::Absent(who)
            }
            _ => return None,
        },
    };
    Some(Verdict::Contradicted(reason))
}

pub(super) fn is_contradicted(known: &Knowledge, speaker: SeatId, claim: Statement) -> bool {
    matches!(check_claim(known, speaker, claim), Some(Verdict::Contradicted(_)))
}

/// Whether, by the log, the speaker did see the kill or the use of a vent that it claims.
pub(super) fn was_witnessed(log: &[Logged], speaker: SeatId, claim: Statement) -> bool {
    log.iter().filter(|line| line.witnesses.contains(speaker)).any(|line| match line.event {
        GameEvent::Killed { killer, victim, .. } => claim == Statement::SawKill { killer, victim },
        GameEvent::EnteredVent { seat: who, room } | GameEvent::LeftVent { seat: who, room } => {
            claim == Statement::SawVent { who, room }
        }
        _ => false,
    })
}
