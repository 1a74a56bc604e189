//! What both games share: who is where, whose turn it is, chance, and the log.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::speech::Voices;
use super::{Ending, Fate, GameEvent, Logged, Map, Role, RoomId, SeatId, SeatSet, Tick};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Player {
    pub role: Role,
    pub fate: Fate,
    pub room: RoomId,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct World {
    pub map: Arc<Map>,
    pub players: Vec<Player>,
    pub everyone: SeatSet,
    pub living: SeatSet,
    pub impostors: SeatSet,
    pub tick: Tick,
    /// Seats yet to be offered a turn in this tick, the next one last.
    pub queue: Vec<SeatId>,
    pub rng: Xoshiro256PlusPlus,
    pub voices: Voices,
    pub log: Vec<Logged>,
    pub ending: Option<Ending>,
}

impl World {
    /// Places the players: all in `start`, or else each in a room drawn uniformly.
    pub fn new(
        map: Arc<Map>,
        roles: &[Role],
        seed: u64,
        machines: u16,
        start: Option<RoomId>,
    ) -> Self {
        let seats = SeatId::all(roles.len());
        let everyone = seats.clone().collect();
        let mut world = Self {
            map,
            players: Vec::with_capacity(roles.len()),
            everyone,
            living: everyone,
            impostors: seats.clone().filter(|s| roles[s.index()] == Role::Impostor).collect(),
            tick: 0,
            queue: Vec::with_capacity(roles.len()),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            voices: Voices::new(roles.len(), seed),
            log: Vec::with_capacity(192),
            ending: None,
        };
        world.announce(GameEvent::Launched { seats: seats.len() as u8, machines });
        for (seat, &role) in seats.zip(roles) {
            let room = start.unwrap_or_else(|| world.draw_room());
            world.players.push(Player { role, fate: Fate::Alive, room });
            world.record(GameEvent::Boarded { seat, role, room }, SeatSet::EMPTY);
        }
        world
    }

    pub fn player(&self, seat: SeatId) -> Player {
        self.players[seat.index()]
    }

    pub fn place(&mut self, seat: SeatId, room: RoomId) {
        self.players[seat.index()].room = room;
    }

    pub fn remove(&mut self, seat: SeatId, fate: Fate) {
        self.players[seat.index()].fate = fate;
        self.living = self.living.without(seat);
    }

    pub fn living_crew(&self) -> SeatSet {
        self.living - self.impostors
    }

    pub fn living_impostors(&self) -> SeatSet {
        self.living & self.impostors
    }

    /// Those of `seats` who are in `room`.
    pub fn among(&self, seats: SeatSet, room: RoomId) -> SeatSet {
        seats.iter().filter(|&seat| self.player(seat).room == room).collect()
    }

    pub fn record(&mut self, event: GameEvent, witnesses: SeatSet) {
        let witnesses = event.actor().map_or(witnesses, |actor| witnesses.without(actor));
        self.log.push(Logged { tick: self.tick, event, witnesses });
    }

    pub fn announce(&mut self, event: GameEvent) {
        self.record(event, self.everyone);
    }

    pub fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.announce(GameEvent::Ended(ending));
    }

    /// The dead are shuffled in too, so that a death that nobody saw changes nobody's order.
    pub fn begin_tick(&mut self) {
        self.tick += 1;
        self.queue.clear();
        self.queue.extend(self.everyone.iter());
        self.queue.shuffle(&mut self.rng);
    }

    pub fn draw_seat(&mut self, seats: SeatSet) -> Option<SeatId> {
        if seats.is_empty() {
            return None;
        }
        seats.iter().nth(self.rng.random_range(0..seats.len()))
    }

    fn draw_room(&mut self) -> RoomId {
        let index = self.rng.random_range(0..self.map.room_count());
        self.map.room_at(index).expect("the index is below the number of rooms")
    }
}
