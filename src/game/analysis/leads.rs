//! What a crewmate could do with its next turns in place of its nearest task.

use super::{Evidence, Knowledge, strongest_evidence};
use crate::game::{Action, Fate, GameEvent, Noticed, RoomId, Rules, SeatId, Seen, Tick};

/// For how long a player is taken to be where it was last seen to go.
const FRESH_TICKS: Tick = 9;
/// A player has wandered once it has been seen to take this many doors, and never to work.
const WANDERING_DOORS: usize = 3;
const MOST_DOORS_TO_COMPANY: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    /// `who` has come alone out of a room to which `other` had gone.
    LeftBehind {
        who: SeatId,
        room: RoomId,
        other: SeatId,
    },
    Wanderer(SeatId),
    /// Somebody to join, to get away from a lone companion.
    Refuge {
        who: SeatId,
        room: RoomId,
    },
    /// Somebody who could see its next task prove it a crewmate.
    Witness {
        who: SeatId,
        room: RoomId,
    },
    /// A further task, where it would not be alone.
    SaferTask {
        who: SeatId,
        room: RoomId,
    },
    Monitors,
}

impl Lead {
    /// Whether it will not keep until the task in hand is done.
    pub(crate) fn is_urgent(self) -> bool {
        matches!(self, Self::LeftBehind { .. } | Self::Wanderer(_))
    }
}

/// The most pressing, once anybody can have been killed.
pub(crate) fn lead(known: &Knowledge) -> Option<Lead> {
    let (Rules::Voyage(rules), Some(around)) = (known.rules, known.surroundings()) else {
        return None;
    };
    let is_free = known.is_alive()
        && !known.is_impostor()
        && around.sabotage.is_none()
        && around.bodies.is_empty();
    if !is_free || known.now().tick < rules.earliest_kill(known.round_began()) {
        return None;
    }
    let has_watched = round(known)
        .any(|it| matches!(it.event, GameEvent::UsedConsole { seat, .. } if seat == known.me()));
    let is_by_monitors = rules.cameras && doors_to(known, known.map.monitor_room()) <= 1;
    left_behind(known)
        .or_else(|| refuge(known))
        .or_else(|| wanderer(known))
        .or_else(|| witness(known))
        .or((is_by_monitors && !has_watched).then_some(Lead::Monitors))
        .or_else(|| safer_task(known))
}

/// The latest first.
fn round(known: &Knowledge) -> impl Iterator<Item = &Noticed> {
    let began = known.round_began();
    known.history().iter().rev().take_while(move |it| it.tick >= began)
}

fn doors_to(known: &Knowledge, room: RoomId) -> u8 {
    known.map.distance(known.now().room, room)
}

fn is_in_doubt(known: &Knowledge, who: SeatId) -> bool {
    strongest_evidence(known, who) != Some(Evidence::ProvedInnocent)
}

/// The living players who were lately seen in other rooms, or going to them.
fn elsewhere(known: &Knowledge) -> impl Iterator<Item = (SeatId, RoomId)> {
    let since = known.now().tick.saturating_sub(FRESH_TICKS).max(known.round_began());
    known.scene.players.iter().filter_map(move |player| match (player.seen, player.room) {
        (Seen::At(tick), Some(room)) if tick >= since && player.fate == Fate::Alive => {
            Some((player.seat, room)).filter(|_| room != known.now().room)
        }
        _ => None,
    })
}

fn left_behind(known: &Knowledge) -> Option<Lead> {
    let (here, now) = (known.now().room, known.now().tick);
    let lately = round(known).take_while(|it| it.tick + 1 >= now);
    let arrivals = lately.filter_map(|it| match it.event {
        GameEvent::Moved { seat, from, to } if to == here && seat != known.me() => {
            Some((seat, from))
        }
        _ => None,
    });
    let arrivals: Vec<_> = arrivals.collect();
    arrivals.iter().find_map(|&(who, room)| {
        let is_alone = arrivals.iter().all(|&(other, from)| other == who || from != room);
        let mut there = elsewhere(known).filter(|&(other, at)| at == room && other != who);
        let (other, _) = there.next().filter(|_| there.next().is_none())?;
        // Whoever went in only after it came out was never in there with it.
        let mut movers = round(known).filter_map(|it| match it.event {
            GameEvent::Moved { seat, to, .. } => Some((seat, to)),
            _ => None,
        });
        let latest = movers.find(|it| [(who, here), (other, room)].contains(it));
        (is_alone && latest == Some((who, here)) && is_in_doubt(known, who))
            .then_some(Lead::LeftBehind { who, room, other })
    })
}

fn wanderer(known: &Knowledge) -> Option<Lead> {
    let has_wandered = |&who: &SeatId| {
        let own = || round(known).map(|it| it.event).filter(|it| it.actor() == Some(who));
        own().filter(|it| matches!(it, GameEvent::Moved { .. })).count() >= WANDERING_DOORS
            && !own().any(|it| matches!(it, GameEvent::SeenWorking { .. }))
            && is_in_doubt(known, who)
    };
    known.surroundings()?.company.iter().find(has_wandered).map(Lead::Wanderer)
}

fn refuge(known: &Knowledge) -> Option<Lead> {
    known.threat_at_work()?;
    let (who, room) = elsewhere(known).min_by_key(|&(_, room)| doors_to(known, room))?;
    (doors_to(known, room) <= MOST_DOORS_TO_COMPANY).then_some(Lead::Refuge { who, room })
}

fn witness(known: &Knowledge) -> Option<Lead> {
    let Rules::Voyage(rules) = known.rules else { return None };
    let room =
        known.nearest_task().filter(|&room| rules.visible_tasks && room != known.now().room)?;
    let around = known.surroundings()?;
    let next = around.tasks.iter().find(|it| it.left > 0 && it.task.room == room)?;
    let is_visible = known.map.room(room).tasks.get(usize::from(next.task.index))?.visible;
    let who = around.company.iter().find(|&who| known.can(Action::Invite(who)))?;
    is_visible.then_some(Lead::Witness { who, room })
}

fn safer_task(known: &Knowledge) -> Option<Lead> {
    let nearest = known.nearest_task().filter(|&room| room != known.now().room)?;
    let with_task = elsewhere(known).filter(|&(_, room)| known.task_rooms().any(|it| it == room));
    let (who, room) =
        with_task.min_by_key(|&(_, room)| (room != nearest, doors_to(known, room)))?;
    (room != nearest).then_some(Lead::SaferTask { who, room })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{go, knowledge, seat, staged, tick};

    #[test]
    fn nobody_is_left_behind_by_one_who_came_out_before_they_went_in() {
        let pairs = [["blue", "green"], ["green", "blue"]];
        let found = pairs.map(|[comer, goer]| {
            let mut game = staged("cccicc");
            tick(&mut game, &[(comer, go("garden"))]);
            tick(&mut game, &[(comer, go("mess")), (goer, go("garden"))]);
            let last = game.log().iter().rfind(|it| matches!(it.event, GameEvent::Moved { .. }));
            let has_met = last.unwrap().event.actor() == Some(seat(comer));
            assert_eq!(left_behind(&knowledge(&game, seat("red"))).is_some(), has_met);
            has_met
        });
        assert_ne!(found[0], found[1]);
    }
}
