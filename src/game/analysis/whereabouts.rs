//! Who was where in the latest meeting's round, and when the victim died, by a seat's notes and what it heard.

use super::Knowledge;
use crate::game::argument::{Cited, Fact, Inquiry, is_out_of_reach, window};
use crate::game::{Claim, GameEvent, Premise, Record, RoomId, Rules, SeatId, Tick};

const ROUTE_LEAD: Tick = 2;

/// A claim or a note that puts a player in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub who: SeatId,
    pub room: RoomId,
    pub from: Tick,
    pub to: Tick,
    /// It is a plain statement, which is true if it held at any moment of its tick.
    pub is_loose: bool,
    /// How to cite it.
    pub source: Premise,
    /// `None` for what everybody knows.
    pub speaker: Option<SeatId>,
}

/// What a seat of a voyage with no notes saw of the latest meeting's round.
fn sighted_facts(known: &Knowledge, record: &Record) -> Vec<Fact> {
    let round = record.first..=record.last;
    let (mut facts, mut moved) = (Vec::new(), Vec::new());
    for noticed in known.history().iter().filter(|noticed| round.contains(&noticed.tick)) {
        let (tick, at) =
            (noticed.tick, |who, room, tick| Fact::At { who, room, from: tick, to: tick });
        match noticed.event {
            GameEvent::Moved { seat, from, to } => {
                facts.extend([at(seat, from, tick - 1), at(seat, to, tick)])
            }
            GameEvent::EnteredVent { .. } | GameEvent::LeftVent { .. } => {}
            _ => continue,
        }
        moved.push((noticed.event.actor(), tick));
    }
    for seen in known.observation.sightings.iter().filter(|seen| round.contains(&seen.tick)) {
        let (room, tick) = (seen.room, seen.tick);
        let saw_it_all = known.sightings_at(tick).len() == 1 && !known.was_blind(tick);
        for who in seen.company.with(known.me()).iter() {
            facts.push(match saw_it_all && !moved.contains(&(Some(who), tick)) {
                true => Fact::At { who, room, from: tick - 1, to: tick },
                false => Fact::Near { who, room, tick },
            });
            if record.victims.contains(who) && who != known.me() {
                facts.push(Fact::Death { victim: who, from: tick, to: Tick::MAX });
            }
        }
    }
    facts
}

/// Whether a player can have made the reported kill, by the seat's own eyes and the word of others.
pub(super) fn had_the_chance(known: &Knowledge, who: SeatId) -> bool {
    let (Some(inquiry), Some(window)) = (known.inquiry(), window_without(known, Some(who))) else {
        return false;
    };
    let facts = facts(known, inquiry);
    inquiry.record.living.contains(who)
        && !is_out_of_reach(inquiry.record, &Vec::from_iter(&facts), who, window)
}

/// The seat's own notes for the latest meeting, and then every line of it.
pub(super) fn facts(known: &Knowledge, inquiry: Inquiry) -> Vec<Cited> {
    let notes = known.observation.meeting_notes.last().map_or(&[][..], |notes| notes);
    let mut facts = inquiry.note_facts(known.me(), notes);
    if matches!(known.rules, Rules::Voyage(rules) if !rules.testimony) {
        let own =
            |fact| Cited { fact, speaker: Some(known.me()), premise: Premise::Record, claim: None };
        facts.extend(sighted_facts(known, inquiry.record).into_iter().map(own));
    }
    facts.extend(inquiry.every_line().flat_map(|line| inquiry.cite(known.me(), line)));
    facts
}

/// When the reported victim can have died: by the seat's notes, and each claim that fits them.
/// A time at which a crewmate's notes keep everybody from the scene does not fit.
pub(crate) fn death_window(known: &Knowledge) -> Option<(Tick, Tick)> {
    window_without(known, None)
}

/// The same, leaving out the word of a suspect.
fn window_without(known: &Knowledge, suspect: Option<SeatId>) -> Option<(Tick, Tick)> {
    let inquiry = known.inquiry()?;
    let (record, me, facts) = (inquiry.record, known.me(), facts(known, inquiry));
    let own: Vec<_> = facts.iter().filter(|it| it.speaker == Some(me)).collect();
    let leaves_a_killer = |ticks| {
        let mut others = record.living.without(me).iter();
        known.is_impostor() || others.any(|who| !is_out_of_reach(record, &own, who, ticks))
    };
    let narrow = |(first, last): (Tick, Tick), cited: &Cited| {
        let both =
            window(inquiry.record, [cited]).map(|(from, to)| (first.max(from), last.min(to)));
        both.filter(|&(from, to)| from <= to && (from, to) != (first, last))
            .filter(|&ticks| cited.speaker == Some(me) || leaves_a_killer(ticks))
            .unwrap_or((first, last))
    };
    let heeded = facts.iter().filter(|it| suspect.is_none() || it.speaker != suspect);
    Some(heeded.fold(window(inquiry.record, [])?, narrow))
}

/// The tick from which a route is worth hearing: a little before the death, to show how it got there.
pub(crate) fn route_start(known: &Knowledge) -> Tick {
    let early = death_window(known).map_or(0, |(from, _)| from.saturating_sub(ROUTE_LEAD));
    early.max(known.round_began())
}

/// The tick from which to tell a route that must cover `needed`. A crewmate covers the death too,
/// and says when it came to the first room.
pub(crate) fn own_route_start(known: &Knowledge, needed: Tick) -> Tick {
    let early = needed.min(route_start(known));
    let arrival = known.notes().iter().find_map(|note| match *note {
        Claim::Stay { from, to, .. } if (from..=to).contains(&early) => Some(from),
        _ => None,
    });
    arrival.filter(|&it| !known.is_impostor() && known.route(it).is_some()).unwrap_or(needed)
}

/// Who was where in the latest meeting's round: by the seat's notes, and then by each line. A
/// plain statement is put at its own tick.
pub(crate) fn placements(known: &Knowledge) -> Vec<Placement> {
    let facts = known.inquiry().map_or_else(Vec::new, |inquiry| facts(known, inquiry));
    let place = |Cited { fact, speaker, premise: source, .. }| {
        let (who, [_, stay]) = fact.placement()?;
        let is_loose = matches!(fact, Fact::Near { .. });
        Some(Placement {
            who,
            room: stay.room,
            from: stay.from,
            to: stay.to,
            is_loose,
            source,
            speaker,
        })
    };
    facts.into_iter().filter_map(place).collect()
}
