//! What a player can claim to know of a round. Its own notes take the same form.
//!
//! "At tick T" means at the end of that tick, or for a meeting's own tick, when it was called. So
//! a player is in exactly one room at each tick. Intervals include both ends.

use serde::{Serialize, Serializer};
use tinyvec::ArrayVec;

use super::{Group, MAX_TICKS, RoomId, SeatId, SeatSet, Tick};

/// What one crewmate can do and the others cannot. Anyone may claim it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum SpecialRole {
    /// Learns at each meeting the tick of every death.
    Medic,
    /// Tags one player a round, and learns its route at the meeting.
    Tracker,
}

impl SpecialRole {
    pub(crate) const ALL: [Self; 2] = [Self::Medic, Self::Tracker];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Medic => "medic",
            Self::Tracker => "tracker",
        }
    }
}

/// Said in the first person. The game never checks one against the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Claim {
    Stay {
        room: RoomId,
        from: Tick,
        to: Tick,
    },
    /// The speaker was there too.
    With {
        who: SeatId,
        room: RoomId,
        from: Tick,
        to: Tick,
    },
    /// The speaker was there with exactly these.
    Company {
        room: RoomId,
        from: Tick,
        to: Tick,
        others: Group,
    },
    SawGo {
        who: SeatId,
        from: RoomId,
        to: RoomId,
        tick: Tick,
    },
    SawKill {
        killer: SeatId,
        victim: SeatId,
        room: RoomId,
        tick: Tick,
    },
    SawVent {
        who: SeatId,
        room: RoomId,
        tick: Tick,
    },
    /// A task that no impostor can finish.
    SawTask {
        who: SeatId,
        room: RoomId,
        tick: Tick,
    },
    /// What examining the body showed.
    Died {
        victim: SeatId,
        from: Tick,
        to: Tick,
    },
    /// On a camera.
    SawBody {
        victim: SeatId,
        room: RoomId,
        tick: Tick,
    },
    Camera {
        room: RoomId,
        from: Tick,
        to: Tick,
        everyone: Group,
    },
    /// An entry of the door log.
    Logged {
        who: SeatId,
        from: RoomId,
        to: RoomId,
        tick: Tick,
    },
    Role(SpecialRole),
    /// What the medic learns.
    Vitals {
        victim: SeatId,
        tick: Tick,
    },
    /// What the tracker learns.
    Tracked {
        who: SeatId,
        room: RoomId,
        from: Tick,
        to: Tick,
    },
}

/// It only fills the unused places of a list.
impl Default for Claim {
    fn default() -> Self {
        Self::Role(SpecialRole::Medic)
    }
}

impl Claim {
    /// The other player whom it is chiefly about.
    pub(crate) fn subject(self) -> Option<SeatId> {
        use Claim::*;
        match self {
            Stay { .. } | Company { .. } | Camera { .. } | Role(_) => None,
            With { who, .. }
            | SawGo { who, .. }
            | SawKill { killer: who, .. }
            | SawVent { who, .. }
            | SawTask { who, .. }
            | Died { victim: who, .. }
            | SawBody { victim: who, .. }
            | Logged { who, .. }
            | Vitals { victim: who, .. }
            | Tracked { who, .. } => Some(who),
        }
    }

    /// Every player whom it names.
    pub(crate) fn named(self) -> SeatSet {
        let more = match self {
            Self::Company { others: group, .. } | Self::Camera { everyone: group, .. } => {
                group.seats()
            }
            Self::SawKill { victim, .. } => SeatSet::EMPTY.with(victim),
            _ => SeatSet::EMPTY,
        };
        more | self.subject().into_iter().collect()
    }

    /// The first and the last tick that it is about.
    pub(crate) fn ticks(self) -> Option<(Tick, Tick)> {
        use Claim::*;
        match self {
            Stay { from, to, .. }
            | With { from, to, .. }
            | Company { from, to, .. }
            | Died { from, to, .. }
            | Camera { from, to, .. }
            | Tracked { from, to, .. } => Some((from, to)),
            SawGo { tick, .. }
            | SawKill { tick, .. }
            | SawVent { tick, .. }
            | SawTask { tick, .. }
            | SawBody { tick, .. }
            | Logged { tick, .. }
            | Vitals { tick, .. } => Some((tick, tick)),
            Role(_) => None,
        }
    }

    /// The room that it is about. A move happens where it ends.
    pub(crate) fn room(self) -> Option<RoomId> {
        use Claim::*;
        match self {
            Stay { room, .. }
            | With { room, .. }
            | Company { room, .. }
            | SawGo { to: room, .. }
            | SawKill { room, .. }
            | SawVent { room, .. }
            | SawTask { room, .. }
            | SawBody { room, .. }
            | Camera { room, .. }
            | Logged { to: room, .. }
            | Tracked { room, .. } => Some(room),
            Died { .. } | Role(_) | Vitals { .. } => None,
        }
    }
}

/// Some ticks in a row, spent in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Stay {
    pub room: RoomId,
    pub from: Tick,
    pub to: Tick,
}

impl From<Stay> for Claim {
    fn from(Stay { room, from, to }: Stay) -> Self {
        Self::Stay { room, from, to }
    }
}

/// Where a player says that it was at each of some ticks in a row. It need not be walkable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    first: Tick,
    /// Each room and the ticks spent there, which keeps a statement small enough to copy.
    legs: ArrayVec<[(RoomId, u8); Self::MAX_STAYS]>,
}

impl Route {
    /// A stay of more than 255 ticks counts as several.
    pub(crate) const MAX_STAYS: usize = 32;

    /// `None` unless each stay starts as the last one ends, and there are not too many.
    pub(crate) fn new(stays: impl IntoIterator<Item = Stay>) -> Option<Self> {
        let stays: Vec<_> = stays.into_iter().collect();
        let is_joined = stays.iter().all(|stay| stay.from <= stay.to)
            && stays.windows(2).all(|pair| pair[0].to.checked_add(1) == Some(pair[1].from));
        let rooms = stays.iter().flat_map(|stay| (stay.from..=stay.to).map(|_| stay.room));
        Self::through(stays.first().filter(|_| is_joined)?.from, rooms)
    }

    /// From one room for each tick.
    pub(crate) fn through(first: Tick, rooms: impl IntoIterator<Item = RoomId>) -> Option<Self> {
        let mut legs = ArrayVec::<[(RoomId, u8); Self::MAX_STAYS]>::new();
        for room in rooms {
            match legs.last_mut() {
                Some((last, ticks)) if *last == room && *ticks < u8::MAX => *ticks += 1,
                _ => legs.try_push((room, 1)).is_none().then_some(())?,
            }
        }
        (!legs.is_empty() && first <= MAX_TICKS).then_some(Self { first, legs })
    }

    /// The route that a player's notes give from tick `since` on, or as much of its end as fits.
    pub(crate) fn of_notes(notes: &[Claim], since: Tick) -> Option<Self> {
        let stays = notes.iter().filter_map(|&note| match note {
            Claim::Stay { room, from, to } if to >= since => {
                Some(Stay { room, from: from.max(since), to })
            }
            _ => None,
        });
        let stays: Vec<_> = stays.collect();
        (stays.len().saturating_sub(Self::MAX_STAYS)..stays.len())
            .find_map(|skipped| Self::new(stays[skipped..].iter().copied()))
    }

    pub(crate) fn first_tick(self) -> Tick {
        self.first
    }

    pub(crate) fn stays(self) -> impl Iterator<Item = Stay> {
        self.legs.into_iter().scan(self.first, |next, (room, ticks)| {
            let from = std::mem::replace(next, *next + Tick::from(ticks));
            Some(Stay { room, from, to: *next - 1 })
        })
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.stays())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stay(room: u8, from: Tick, to: Tick) -> Stay {
        Stay { room: RoomId::unchecked(room), from, to }
    }

    #[test]
    fn a_route_has_no_gap_and_no_overlap() {
        let route = Route::new([stay(0, 3, 4), stay(0, 5, 5), stay(1, 6, 400)]).unwrap();
        assert!(route.stays().eq([stay(0, 3, 5), stay(1, 6, 260), stay(1, 261, 400)]));
        assert_eq!(Route::new(route.stays()), Some(route));
        for stays in [
            vec![],
            vec![stay(0, 4, 3)],
            vec![stay(0, 1, 2), stay(1, 4, 4)],
            vec![stay(0, 1, 2), stay(1, 2, 4)],
            vec![stay(0, 1, Tick::MAX)],
            vec![stay(0, Tick::MAX, Tick::MAX)],
        ] {
            assert_eq!(Route::new(stays), None);
        }
    }

    #[test]
    fn a_long_walk_is_told_by_its_end() {
        let notes: Vec<Claim> = (1..=50).map(|at| stay(at as u8 % 2, at, at).into()).collect();
        assert_eq!(Route::of_notes(&notes, 1).unwrap().first_tick(), 19);
        assert_eq!(Route::of_notes(&notes, 45).unwrap().stays().count(), 6);
    }
}
