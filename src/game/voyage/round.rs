//! What a voyage keeps from one meeting to the next.

use crate::game::world::World;
use crate::game::{Claim, RoomId, SeatId, SeatSet, Tick, VoyageRules};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Round {
    pub first: Tick,
    /// Its first line in the log.
    pub log_start: usize,
    pub earliest_death: Tick,
    pub bodies: Vec<Body>,
    /// When the lights last went out.
    pub lights_out_at: Tick,
    pub blackouts: Vec<(Tick, Tick)>,
    pub door_log: Vec<Claim>,
    /// Those at the monitors in this tick.
    pub watchers: SeatSet,
    /// Whom the tracker has tagged, and when.
    pub tag: Option<(SeatId, Tick)>,
    pub pairs: Vec<Pair>,
}

impl Round {
    /// The round that starts with the next tick.
    pub fn new(world: &World, rules: &VoyageRules) -> Self {
        let (first, log_start) = (world.tick + 1, world.log.len());
        Self { first, log_start, earliest_death: rules.earliest_kill(first), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Body {
    pub victim: SeatId,
    pub room: RoomId,
    pub tick: Tick,
    /// The last of the ticks that examining it gives, which is the same for everyone.
    pub latest_sign: Tick,
}

/// An escort.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pair {
    pub leader: SeatId,
    pub follower: SeatId,
    pub until: Tick,
}

impl Pair {
    pub fn has(self, seat: SeatId) -> bool {
        self.leader == seat || self.follower == seat
    }

    pub fn is_in_one_room(self, world: &World) -> bool {
        world.player(self.leader).room == world.player(self.follower).room
    }
}
