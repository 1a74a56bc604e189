//! What counts against a player at a meeting without proving anything.

use std::collections::BTreeMap;

use super::whereabouts::{Placement, death_window, facts, placements};
use super::{Knowledge, Sound};
use crate::game::argument::{Cited, Inquiry, clash};
use crate::game::{Claim, Ground, Premise, RoomId, SeatId, SeatSet, Tick};

/// The turns that examining and reporting a body take.
const REPORTING_TICKS: Tick = 2;

/// Each pair of speakers whose facts cannot both be true, in both orders.
fn disputes(inquiry: Inquiry, facts: &[Cited]) -> Vec<(SeatId, SeatId)> {
    let pairs =
        facts.iter().enumerate().flat_map(|(at, a)| facts[..at].iter().map(move |b| (a, b)));
    let disputed = pairs.filter_map(|(a, b)| {
        let (one, other) = a.speaker.zip(b.speaker)?;
        clash(inquiry, a.fact, b.fact).map(|_| [(one, other), (other, one)])
    });
    disputed.flatten().collect()
}

/// How far each player's word is in doubt: one for each other player who contradicts it, and most
/// if a crewmate's own notes do.
pub(crate) struct Doubts(BTreeMap<SeatId, usize>);

impl Doubts {
    pub(crate) fn new(known: &Knowledge) -> Self {
        let pairs = known.inquiry().map(|inquiry| disputes(inquiry, &facts(known, inquiry)));
        let mut against = BTreeMap::<SeatId, SeatSet>::new();
        for (who, by) in pairs.into_iter().flatten().filter(|it| it.0 != known.me()) {
            let all = against.entry(who).or_default();
            *all = all.with(by);
        }
        let is_caught = |by: &SeatSet| by.contains(known.me()) && !known.is_impostor();
        let liars: SeatSet = against.iter().filter(|it| is_caught(it.1)).map(|it| *it.0).collect();
        let doubt = |(&who, &by): (&SeatId, &SeatSet)| {
            (
                who,
                if liars.contains(who) {
                    usize::MAX
                } else {
                    (by - liars).without(known.me()).len()
                },
            )
        };
        Self(against.iter().map(doubt).collect())
    }

    pub(crate) fn of(&self, who: SeatId) -> usize {
        self.0.get(&who).copied().unwrap_or(0)
    }

    /// A witness that an accusation rests on, and that is in more doubt than the accused.
    pub(crate) fn weak_witness(&self, &Sound { argument, unless }: &Sound) -> Option<SeatId> {
        let witnesses = match argument.ground {
            _ if argument.is_defence() => SeatSet::EMPTY,
            Ground::OnlyChance(suspects) => unless - suspects.seats(),
            _ => unless,
        };
        witnesses.iter().find(|&who| self.of(who) > self.of(argument.who))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suspicion {
    /// Two of the picks cannot both be true.
    Clash,
    /// It was where the reported body already lay, and did not report it.
    ByTheBody { who: SeatId, room: RoomId, tick: Tick },
    /// It was there when the victim can have died.
    AtTheScene { who: SeatId, room: RoomId, tick: Tick },
    /// It was where a victim who has not been reported was last known to be.
    NearMissing { who: SeatId, room: RoomId, tick: Tick, victim: SeatId },
}

impl Suspicion {
    pub(crate) fn suspect(self) -> Option<SeatId> {
        match self {
            Self::Clash => None,
            Self::ByTheBody { who, .. }
            | Self::AtTheScene { who, .. }
            | Self::NearMissing { who, .. } => Some(who),
        }
    }
}

/// The most that these lines and notes show, for picks from which no new argument follows.
pub(crate) fn suspicion(known: &Knowledge, picks: &[Premise]) -> Option<Suspicion> {
    let inquiry = known.inquiry()?;
    let (record, placed, window) = (inquiry.record, placements(known), death_window(known));
    let cited: Vec<_> = picks.iter().flat_map(|&it| inquiry.cite(known.me(), it)).collect();
    let others = record.living.without(known.me());
    let picked = || {
        placed.iter().filter(|it| {
            it.speaker.is_some() && picks.contains(&it.source) && others.contains(it.who)
        })
    };
    // The first tick of a span at which a placement is in the room.
    let meets = |it: &Placement, room, (from, to): (Tick, Tick)| {
        Some(it.from.max(from)).filter(|&tick| it.room == room && tick <= it.to.min(to))
    };
    let room = record.room;
    let by_the_body = picked().find_map(|it| {
        let tick =
            meets(it, room, (window?.1 + 1, record.last.saturating_sub(REPORTING_TICKS + 1)))?;
        Some(Suspicion::ByTheBody { who: it.who, room, tick })
    });
    let at_the_scene = picked().find_map(|it| {
        Some(Suspicion::AtTheScene { who: it.who, room, tick: meets(it, room, window?)? })
    });
    let all = facts(known, inquiry);
    let near_missing =
        record.victims.iter().filter(|&it| Some(it) != record.body).find_map(|victim| {
            let last = placed.iter().filter(|it| it.who == victim).max_by_key(|it| it.to)?;
            let on_camera = all.iter().find_map(|it| match it.claim? {
                Claim::SawBody { victim: dead, room, .. } if dead == victim => Some(room),
                _ => None,
            });
            let mut seen =
                known.observation.sightings.iter().filter(|it| it.bodies.contains(victim));
            let lies_in = seen.next().map(|it| it.room).or(on_camera);
            // An old sighting says nothing of where it died.
            let (room, until) =
                lies_in.map_or((last.room, last.to + 1), |room| (room, record.last));
            let span = (last.to.max(record.earliest_death), until);
            picked().find_map(|it| {
                Some(Suspicion::NearMissing {
                    who: it.who,
                    room,
                    tick: meets(it, room, span)?,
                    victim,
                })
            })
        });
    let clash = (!disputes(inquiry, &cited).is_empty()).then_some(Suspicion::Clash);
    clash.or(by_the_body).or(at_the_scene).or(near_missing)
}
