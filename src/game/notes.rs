//! A player's notes of a round: every claim that it could truthfully make.

use super::{Claim, GameEvent, Noticed, RoomId, SeatId, SeatSet, Tick};

/// Where a living player was at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub tick: Tick,
    pub room: RoomId,
    /// `None` if it could not see.
    pub company: Option<SeatSet>,
    /// An impostor sees in the dark. Its notes break where the light changes, so that it can tell
    /// what a crewmate could have seen.
    pub is_dark: bool,
}

/// The room and the first and last tick of each longest run in one room with the same `key`.
pub(super) fn runs<K: PartialEq>(
    positions: &[Position],
    key: impl Fn(&Position) -> K + Copy,
) -> impl Iterator<Item = (K, RoomId, Tick, Tick)> {
    let runs = positions.chunk_by(move |a, b| a.room == b.room && key(a) == key(b));
    runs.map(move |run| (key(&run[0]), run[0].room, run[0].tick, run[run.len() - 1].tick))
}

/// Its stays, whom it was with, its company, and then what it noticed, each oldest first.
pub(super) fn write_notes(
    me: SeatId,
    positions: &[Position],
    noticed: impl Iterator<Item = Noticed>,
) -> Vec<Claim> {
    let stay = |((), room, from, to)| Claim::Stay { room, from, to };
    let mut notes: Vec<_> = runs(positions, |_| ()).map(stay).collect();
    let met = positions.iter().filter_map(|it| it.company).fold(SeatSet::EMPTY, |all, it| all | it);
    let first_with = notes.len();
    for who in met.iter() {
        let key = |it: &Position| it.company.filter(|seen| seen.contains(who)).map(|_| it.is_dark);
        let together = runs(positions, key).filter(|run| run.0.is_some());
        notes.extend(together.map(|(_, room, from, to)| Claim::With { who, room, from, to }));
    }
    notes[first_with..].sort_by_key(|note| note.ticks());
    for ((company, _), room, from, to) in runs(positions, |it| (it.company, it.is_dark)) {
        notes.extend(company.map(|seen| Claim::Company { room, from, to, others: seen.into() }));
    }
    let was_with = |who, tick: Tick| {
        let at = positions.binary_search_by_key(&tick, |position| position.tick);
        at.is_ok_and(|at| positions[at].company.is_some_and(|seen| seen.contains(who)))
    };
    for Noticed { tick, event } in noticed {
        let note = match event {
            GameEvent::Noted { claim, .. } => claim,
            _ if event.actor() == Some(me) => continue,
            GameEvent::Moved { seat, .. } if was_with(seat, tick - 1) && was_with(seat, tick) => {
                continue;
            }
            GameEvent::Moved { seat: who, from, to } => Claim::SawGo { who, from, to, tick },
            GameEvent::Killed { killer, victim, room } if victim != me => {
                Claim::SawKill { killer, victim, room, tick }
            }
            GameEvent::EnteredVent { seat: who, room }
            | GameEvent::LeftVent { seat: who, room } => Claim::SawVent { who, room, tick },
            GameEvent::Finished { seat: who, task, visibly: true } => {
                Claim::SawTask { who, room: task.room, tick }
            }
            _ => continue,
        };
        if !notes.contains(&note) && !notes.iter_mut().any(|earlier| extend(earlier, note)) {
            notes.push(note);
        }
    }
    notes
}

/// Joins what a camera showed to the same picture of the tick before.
fn extend(earlier: &mut Claim, later: Claim) -> bool {
    let (Claim::Camera { room, to, everyone, .. }, Some((_, tick))) = (earlier, later.ticks())
    else {
        return false;
    };
    let next = Claim::Camera { room: *room, from: *to + 1, to: tick, everyone: *everyone };
    if later == next {
        *to = tick;
    }
    later == next
}
