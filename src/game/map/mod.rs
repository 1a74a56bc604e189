//! Ships: rooms, the doors and vents between them, and where each room is drawn.
//!
//! Only validation makes a [`Map`], so every room of one can be reached from every other, no two
//! overlap, and every [`RoomId`] that it hands out is valid for it.

mod file;
mod layout;
mod read;
#[cfg(test)]
mod tests;
mod validate;

use std::collections::VecDeque;

use serde::Serialize;

/// A room of one map. Rooms are numbered in the order of the map's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub(crate) struct RoomId(u8);

impl RoomId {
    /// A room as a recording names it, which its map may not have.
    pub(crate) fn unchecked(index: u8) -> Self {
        Self(index)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Where a room is drawn, on a grid whose unit is half an ordinary room. The bow is to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Place {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

impl Place {
    fn overlaps(self, other: Self) -> bool {
        (self.x < other.x + other.width && other.x < self.x + self.width)
            && (self.y < other.y + other.height && other.y < self.y + self.height)
    }
}

/// A job that a crewmate can be given in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Task {
    /// What a player reads: "flush the coolant".
    pub name: String,
    /// What an agent perceives: `flush_the_coolant`. Unique within a map.
    pub atom: String,
    /// Whether onlookers can tell that it is really being done, which proves innocence.
    pub visible: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Room {
    /// What a player reads: "Cargo Bay".
    pub name: String,
    /// What an agent perceives: `cargo_bay`. Unique within a map.
    pub atom: String,
    pub place: Place,
    /// Never empty: a room whose file names no task has a plain one.
    pub tasks: Vec<Task>,
    exits: Vec<RoomId>,
    vents: Vec<RoomId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Door {
    pub from: RoomId,
    pub to: RoomId,
    pub one_way: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Map {
    name: String,
    rooms: Vec<Room>,
    doors: Vec<Door>,
    meeting_room: RoomId,
    reactor: RoomId,
    lights: RoomId,
    door_log: RoomId,
    monitors: RoomId,
    cameras: Vec<RoomId>,
    /// Doors to pass from each room to each other, row by row.
    #[serde(skip)]
    distances: Vec<u8>,
}

impl Map {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn room_count(&self) -> usize {
        self.rooms.len()
    }

    pub(crate) fn room_ids(&self) -> impl ExactSizeIterator<Item = RoomId> + Clone + use<> {
        (0..self.rooms.len() as u8).map(RoomId)
    }

    /// The room with this number, if there is one: for random draws, and ids read from a file.
    pub(crate) fn room_at(&self, index: usize) -> Option<RoomId> {
        self.room_ids().nth(index)
    }

    pub(crate) fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }

    /// The room that agents know by this atom.
    #[cfg(test)]
    pub(crate) fn find(&self, atom: &str) -> Option<RoomId> {
        self.room_ids().find(|&id| self.room(id).atom == atom)
    }

    pub(crate) fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The rooms one door away, never none. Those behind one-way doors come first.
    pub(crate) fn exits(&self, from: RoomId) -> &[RoomId] {
        &self.room(from).exits
    }

    /// The rooms that a vent leads to from here.
    pub(crate) fn vents(&self, from: RoomId) -> &[RoomId] {
        &self.room(from).vents
    }

    /// Where the emergency button is, and where meetings are held.
    pub(crate) fn meeting_room(&self) -> RoomId {
        self.meeting_room
    }

    /// Where a sabotaged reactor is mended.
    pub(crate) fn reactor(&self) -> RoomId {
        self.reactor
    }

    /// Where the lights are switched back on.
    pub(crate) fn lights(&self) -> RoomId {
        self.lights
    }

    /// Where the door log is read.
    pub(crate) fn log_room(&self) -> RoomId {
        self.door_log
    }

    /// Where the cameras are watched.
    pub(crate) fn monitor_room(&self) -> RoomId {
        self.monitors
    }

    /// The rooms that have a camera.
    pub(crate) fn cameras(&self) -> &[RoomId] {
        &self.cameras
    }

    /// By room, the fewest steps between it and `target` for someone who may take any door in either
    /// direction, and perhaps the vents. Nobody is faster.
    pub(crate) fn shortcuts(&self, target: RoomId, by_vent: bool) -> Vec<u8> {
        let mut steps = vec![u8::MAX; self.rooms.len()];
        steps[target.index()] = 0;
        let mut queue = VecDeque::from([target]);
        while let Some(room) = queue.pop_front() {
            let entrances = self.doors.iter().filter(|door| door.to == room).map(|door| &door.from);
            let vents = self.vents(room).iter().filter(|_| by_vent);
            for &next in self.exits(room).iter().chain(entrances).chain(vents) {
                if steps[next.index()] == u8::MAX {
                    steps[next.index()] = steps[room.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    /// The fewest doors between two rooms.
    pub(crate) fn distance(&self, from: RoomId, to: RoomId) -> u8 {
        self.distances[from.index() * self.rooms.len() + to.index()]
    }

    /// The next room on a shortest walk, or `None` on arrival.
    pub(crate) fn step_towards(&self, from: RoomId, to: RoomId) -> Option<RoomId> {
        let left = self.distance(from, to);
        self.exits(from).iter().copied().find(|&next| self.distance(next, to) < left)
    }
}
