//! Turns what a file says into a [`Map`], or into the list of all that is wrong with it.

use std::collections::{BTreeSet, VecDeque};

use super::file::{MapFile, RoomFile};
use super::layout::{Placement, arrange};
use super::{Door, Map, Place, Room, RoomId, Task};
use crate::files::{printable, suggest};

const MAX_ROOMS: usize = 200;
const MAX_LINKS: usize = 600;
const MAX_TASKS_PER_ROOM: usize = 20;
const MAX_NAME_LENGTH: usize = 40;
const MAX_POSITION: u16 = 60;
const ROOM_SIZES: std::ops::RangeInclusive<u16> = 2..=8;
const UNREACHED: u8 = u8::MAX;

/// One mistake in a map file.
pub(super) struct MapError {
    pub title: String,
    pub hint: String,
    /// The field in which the mistake is.
    pub field: &'static str,
    /// The string in that field to point at, and how many equal ones come before it.
    pub string: Option<(String, usize)>,
}

#[derive(Default)]
struct MapErrors(Vec<MapError>);

impl MapErrors {
    fn add(&mut self, field: &'static str, at: Option<(&str, usize)>, title: String, hint: &str) {
        let string = at.map(|(text, earlier)| (text.to_owned(), earlier));
        self.0.push(MapError { title, hint: hint.to_owned(), field, string });
    }

    fn in_room(&mut self, name: &str, title: String, hint: &str) {
        self.add("rooms", Some((name, 0)), title, hint);
    }

    fn stop_if_any(&mut self) -> Result<(), Vec<MapError>> {
        if self.0.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.0)) }
    }
}

pub(super) fn validate(file: &MapFile, name: String) -> Result<Map, Vec<MapError>> {
    let mut errors = MapErrors::default();
    check_counts(file, &mut errors);
    errors.stop_if_any()?;

    let mut rooms: Vec<Room> = Vec::new();
    for room in &file.rooms {
        let room = read_room(room, &rooms, &mut errors);
        rooms.push(room);
    }
    let placements: Vec<Placement> =
        file.rooms.iter().map(|room| read_placement(room, &mut errors)).collect();
    let mut doors = Vec::new();
    read_links("one_way_doors", &file.one_way_doors, &rooms, &mut doors, &mut errors);
    read_links("doors", &file.doors, &rooms, &mut doors, &mut errors);
    let mut vents = Vec::new();
    read_links("vents", &file.vents, &rooms, &mut vents, &mut errors);
    let mut special = |field, name: &Option<String>| {
        name.as_ref().and_then(|name| resolve(field, name, &rooms, &mut errors))
    };
    let meeting_room = special("meeting_room", &file.meeting_room);
    let (reactor, lights) = (special("reactor", &file.reactor), special("lights", &file.lights));
    let (door_log, monitors) =
        (special("door_log", &file.door_log), special("monitors", &file.monitors));
    let cameras: Option<BTreeSet<_>> = file.cameras.as_ref().map(|names| {
        names.iter().filter_map(|name| resolve("cameras", name, &rooms, &mut errors)).collect()
    });
    check_overlaps(&rooms, &placements, &mut errors);
    errors.stop_if_any()?;

    for door in &doors {
        rooms[door.from.index()].exits.push(door.to);
        if !door.one_way {
            rooms[door.to.index()].exits.push(door.from);
        }
    }
    for vent in vents {
        rooms[vent.from.index()].vents.push(vent.to);
        rooms[vent.to.index()].vents.push(vent.from);
    }
    let distances = (0..rooms.len()).flat_map(|from| distances_from(from, &rooms)).collect();
    let first = RoomId(0);
    let mut map = Map {
        name,
        rooms,
        doors,
        meeting_room: first,
        reactor: first,
        lights: first,
        door_log: first,
        monitors: first,
        cameras: Vec::new(),
        distances,
    };
    check_reach(&map, &mut errors);
    errors.stop_if_any()?;

    // Unless the file says otherwise, meetings are central and sabotage draws the crew away.
    let remoteness = |map: &Map, room: RoomId| -> u32 {
        map.room_ids().map(|from| u32::from(map.distance(from, room))).sum()
    };
    let farthest = |map: &Map, from: &[RoomId]| {
        let nearest = |&room: &RoomId| from.iter().map(|&from| map.distance(from, room)).min();
        map.room_ids().max_by_key(nearest).unwrap_or(first)
    };
    let central = map.room_ids().min_by_key(|&room| remoteness(&map, room));
    map.meeting_room = meeting_room.or(central).unwrap_or(first);
    map.reactor = reactor.unwrap_or_else(|| farthest(&map, &[map.meeting_room]));
    map.lights = lights.unwrap_or_else(|| farthest(&map, &[map.meeting_room, map.reactor]));
    // The log is next door to the meeting, the monitors are lonely, and cameras cover a third of
    // the ship, spread out.
    map.door_log = door_log.unwrap_or(map.exits(map.meeting_room)[0]);
    map.monitors =
        monitors.unwrap_or_else(|| farthest(&map, &[map.meeting_room, map.reactor, map.lights]));
    map.cameras = cameras.map(Vec::from_iter).unwrap_or_else(|| {
        let mut covered = vec![map.meeting_room, map.monitors];
        for _ in 0..map.room_count() / 3 {
            covered.push(farthest(&map, &covered));
        }
        covered.split_off(2)
    });
    place_rooms(&mut map, &placements);
    Ok(map)
}

fn check_counts(file: &MapFile, errors: &mut MapErrors) {
    let rooms = file.rooms.len();
    if !(2..=MAX_ROOMS).contains(&rooms) {
        let hint = format!("a ship has from 2 to {MAX_ROOMS} rooms");
        errors.add("rooms", None, format!("`rooms` lists {rooms}"), &hint);
    }
    let lists =
        [("doors", &file.doors), ("one_way_doors", &file.one_way_doors), ("vents", &file.vents)];
    for (field, links) in lists.into_iter().filter(|(_, links)| links.len() > MAX_LINKS) {
        let hint = format!("the limit is {MAX_LINKS}");
        errors.add(field, None, format!("`{field}` lists {}", links.len()), &hint);
    }
    for room in &file.rooms {
        let tasks = room.tasks.len() + room.visible_tasks.len();
        if tasks > MAX_TASKS_PER_ROOM {
            let hint = format!("the limit is {MAX_TASKS_PER_ROOM} a room");
            errors.in_room(&room.name, format!("\"{}\" has {tasks} tasks", room.name), &hint);
        }
    }
}

/// The atom by which agents know a name: "Cargo Bay 2" is `cargo_bay_2`.
fn atom_of(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect::<Vec<_>>().join("_")
}

fn check_name(name: &str, errors: &mut MapErrors) {
    let problem = if atom_of(name).is_empty() {
        "has no letter or digit"
    } else if name.chars().count() > MAX_NAME_LENGTH {
        "is too long"
    } else if printable(name) != name {
        "holds a control character"
    } else {
        return;
    };
    let hint = format!("a name is a few words, of at most {MAX_NAME_LENGTH} characters");
    errors.in_room(name, format!("the name {name:?} {problem}"), &hint);
}

fn read_room(file: &RoomFile, earlier: &[Room], errors: &mut MapErrors) -> Room {
    let (name, atom) = (&file.name, atom_of(&file.name));
    check_name(name, errors);
    if let Some(twin) = earlier.iter().find(|room| room.atom == atom) {
        let at = Some((name.as_str(), usize::from(twin.name == *name)));
        let hint = format!("agents would know both as `{atom}`: rename one");
        errors.add("rooms", at, format!("there is already a room called \"{}\"", twin.name), &hint);
    }

    let mut tasks: Vec<Task> = Vec::new();
    let named = || file.tasks.iter().chain(&file.visible_tasks);
    named().for_each(|name| check_name(name, errors));
    let plain = named().next().is_none().then(|| format!("service {name}"));
    let hidden = file.tasks.iter().chain(&plain).map(|name| (name, false));
    for (name, visible) in hidden.chain(file.visible_tasks.iter().map(|name| (name, true))) {
        let atom = atom_of(name);
        let all = earlier.iter().flat_map(|room| &room.tasks).chain(&tasks);
        if let Some(twin) = all.into_iter().find(|task| task.atom == atom) {
            let at = Some((name.as_str(), usize::from(twin.name == *name)));
            let title = format!("there is already a task called \"{}\"", twin.name);
            errors.add("rooms", at, title, "every task on a ship needs a name of its own");
        }
        tasks.push(Task { name: name.clone(), atom, visible });
    }
    let place = Place { x: 0, y: 0, width: 2, height: 2 };
    Room { name: name.clone(), atom, place, tasks, exits: Vec::new(), vents: Vec::new() }
}

fn read_placement(room: &RoomFile, errors: &mut MapErrors) -> Placement {
    let (width, height) = room.size.unwrap_or((2, 2));
    if !ROOM_SIZES.contains(&width) || !ROOM_SIZES.contains(&height) {
        let title = format!("the `size` of \"{}\" is ({width}, {height})", room.name);
        errors.in_room(&room.name, title, "each side is from 2, an ordinary room, to 8");
        return Placement::Anywhere { width: 2, height: 2 };
    }
    match room.at {
        Some((x, y)) if x.max(y) <= MAX_POSITION => {
            return Placement::At(Place { x, y, width, height });
        }
        Some((x, y)) => {
            let hint = format!("positions go from 0 to {MAX_POSITION}, and a room is 2 wide");
            errors.in_room(&room.name, format!("\"{}\" is `at` ({x}, {y})", room.name), &hint);
        }
        None => {}
    }
    Placement::Anywhere { width, height }
}

fn resolve(
    field: &'static str,
    name: &str,
    rooms: &[Room],
    errors: &mut MapErrors,
) -> Option<RoomId> {
    let atom = atom_of(name);
    let found = rooms.iter().position(|room| room.atom == atom);
    if found.is_none() {
        let hint = match suggest(name, rooms.iter().map(|room| room.name.as_str())) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => "add it to `rooms`".to_owned(),
        };
        let title = format!("`{field}` names {name:?}, and there is no such room");
        errors.add(field, Some((name, 0)), title, &hint);
    }
    found.map(|index| RoomId(index as u8))
}

fn read_links(
    field: &'static str,
    pairs: &[(String, String)],
    rooms: &[Room],
    links: &mut Vec<Door>,
    errors: &mut MapErrors,
) {
    let one_way = field == "one_way_doors";
    for (index, (a, b)) in pairs.iter().enumerate() {
        let ends = (resolve(field, a, rooms, errors), resolve(field, b, rooms, errors));
        let (Some(from), Some(to)) = ends else { continue };
        let repeats = |link: &Door| {
            (link.from, link.to) == (from, to) || (!one_way && (link.to, link.from) == (from, to))
        };
        let title = if from == to {
            format!("`{field}` joins \"{a}\" to itself")
        } else if links.iter().any(repeats) {
            format!("`{field}` joins \"{a}\" to \"{b}\", which are already joined")
        } else {
            links.push(Door { from, to, one_way });
            continue;
        };
        let earlier = pairs[..index].iter().flat_map(|(a, b)| [a, b]).filter(|name| *name == a);
        errors.add(field, Some((a, earlier.count())), title, "remove this pair, or change one end");
    }
}

fn check_overlaps(rooms: &[Room], placements: &[Placement], errors: &mut MapErrors) {
    for (index, placement) in placements.iter().enumerate() {
        let Placement::At(place) = *placement else { continue };
        let under = placements[..index]
            .iter()
            .position(|w| matches!(w, Placement::At(p) if p.overlaps(place)));
        if let Some(under) = under {
            let title = format!("\"{}\" overlaps \"{}\"", rooms[index].name, rooms[under].name);
            let hint =
                "a room is 2 by 2 unless it has a `size`; leave out `at` to have it placed for you";
            errors.in_room(&rooms[index].name, title, hint);
        }
    }
}

fn distances_from(start: usize, rooms: &[Room]) -> Vec<u8> {
    let mut distances = vec![UNREACHED; rooms.len()];
    distances[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(room) = queue.pop_front() {
        for next in rooms[room].exits.iter().map(|exit| exit.index()) {
            if distances[next] == UNREACHED {
                distances[next] = distances[room] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Blames the rooms outside the largest part of the ship in which one can walk everywhere.
fn check_reach(map: &Map, errors: &mut MapErrors) {
    let reaches = |from, to| map.distance(from, to) != UNREACHED;
    let company = |&a: &RoomId| {
        std::cmp::Reverse(map.room_ids().filter(|&b| reaches(a, b) && reaches(b, a)).count())
    };
    let Some(hub) = map.room_ids().min_by_key(company) else { return };
    for room in map.room_ids() {
        let (name, hub_name) = (&map.room(room).name, &map.room(hub).name);
        if !reaches(hub, room) {
            let title = format!("\"{name}\" cannot be reached from \"{hub_name}\"");
            errors.in_room(name, title, "add a door that leads to it; the crew cannot use vents");
        } else if !reaches(room, hub) {
            let title = format!("there is no way back from \"{name}\" to \"{hub_name}\"");
            errors.in_room(name, title, "add a door that leads out of it");
        }
    }
}

fn place_rooms(map: &mut Map, placements: &[Placement]) {
    let places = arrange(placements, &map.doors);
    let left = places.iter().map(|place| place.x).min().unwrap_or(0);
    let top = places.iter().map(|place| place.y).min().unwrap_or(0);
    for (room, place) in map.rooms.iter_mut().zip(places) {
        room.place = Place { x: place.x - left, y: place.y - top, ..place };
    }
}
