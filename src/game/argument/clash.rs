//! Pairs of facts that cannot both be true of a crew.

use super::facts::{Fact, Inquiry};
use crate::game::{Map, Record, RoomId, SeatId, Stay, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clash {
    /// One of the two is false.
    Contradiction,
    /// One is false, or else this player took a vent.
    TooFar(SeatId),
}

impl Fact {
    /// The player whom it places, and two stays of which at least one is true.
    pub(crate) fn placement(self) -> Option<(SeatId, [Stay; 2])> {
        match self {
            Self::At { who, room, from, to } => Some((who, [Stay { room, from, to }; 2])),
            Self::Near { who, room, tick } => {
                Some((who, [tick - 1, tick].map(|at| Stay { room, from: at, to: at })))
            }
            _ => None,
        }
    }
}

fn overlap(a: Stay, b: Stay) -> bool {
    a.from <= b.to && b.from <= a.to
}

fn can_walk(map: &Map, a: Stay, b: Stay) -> bool {
    let (early, late) = if a.from <= b.from { (a, b) } else { (b, a) };
    Tick::from(map.distance(early.room, late.room)) <= late.from.saturating_sub(early.to)
}

pub(crate) fn clash(inquiry: Inquiry, a: Fact, b: Fact) -> Option<Clash> {
    if let (Some((who, these)), Some((other, those))) = (a.placement(), b.placement()) {
        let pairs = || these.iter().flat_map(|&this| those.map(|that| (this, that)));
        return if who != other || pairs().any(|(a, b)| can_walk(inquiry.map, a, b)) {
            None
        } else if pairs().all(|(a, b)| overlap(a, b)) {
            Some(Clash::Contradiction)
        } else {
            Some(Clash::TooFar(who))
        };
    }
    let record = inquiry.record;
    (excludes(record, a, b) || excludes(record, b, a)).then_some(Clash::Contradiction)
}

fn excludes(record: &Record, a: Fact, b: Fact) -> bool {
    let is_within = |stay: Stay, room: RoomId, from, to| {
        stay.room == room && overlap(stay, Stay { room, from, to })
    };
    match (a, b) {
        (Fact::Only { room, from, to, everyone }, _) => {
            b.placement().is_some_and(|(who, stays)| {
                (record.living - everyone).contains(who)
                    && stays.iter().all(|&stay| is_within(stay, room, from, to))
            })
        }
        (Fact::Death { victim, to, .. }, Fact::Death { victim: other, from, .. }) => {
            victim == other && to < from
        }
        (Fact::Killer { killer, victim }, Fact::Killer { killer: rival, victim: other }) => {
            victim == other && killer != rival
        }
        (Fact::Side { who, role }, Fact::Side { who: other, role: side }) => {
            who == other && role != side
        }
        (Fact::Holds { who, role }, Fact::Holds { who: other, role: held }) => {
            (who == other) != (role == held)
        }
        _ => false,
    }
}

/// Whether a fact needs light that there was not.
pub(crate) fn is_dark(record: &Record, fact: Fact) -> bool {
    let Fact::Light { from, to } = fact else { return false };
    record.blackouts.iter().any(|&(first, last)| from <= last && to >= first)
}
