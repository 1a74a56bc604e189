use super::*;
use crate::files::{Diagnostics, Kind, Source};

fn parse(fields: &str) -> Result<Map, Diagnostics> {
    Map::parse(&Source::new("ship.ron", format!("Map(version: 1,\n{fields})")))
}

fn named(count: usize) -> String {
    let rooms: Vec<String> = (0..count).map(|room| format!("(name: \"R{room}\")")).collect();
    format!("rooms: [{}],\n", rooms.join(", "))
}

fn ring(count: usize) -> String {
    let doors: Vec<String> =
        (0..count).map(|room| format!("(\"R{room}\", \"R{}\")", (room + 1) % count)).collect();
    format!("{}doors: [{}]", named(count), doors.join(", "))
}

fn assert_refused(fields: &str, line: usize, words: &[&str]) {
    let text = parse(fields).unwrap_err().to_string();
    assert!(text.contains(&format!("ship.ron:{line}:")), "not at line {line}:\n{text}");
    assert!(words.iter().all(|word| text.contains(word)), "{words:?} not all in:\n{text}");
}

#[test]
fn on_every_shipped_ship_a_walk_arrives_in_as_many_steps_as_the_distance() {
    for name in Kind::Map.built_in_names() {
        let map = Map::built_in(name);
        for (from, to) in map.room_ids().flat_map(|a| map.room_ids().map(move |b| (a, b))) {
            let walk: Vec<RoomId> =
                std::iter::successors(Some(from), |&room| map.step_towards(room, to)).collect();
            assert_eq!(walk.last(), Some(&to));
            assert_eq!(walk.len() - 1, usize::from(map.distance(from, to)));
        }
    }
}

#[test]
fn the_classic_ship_is_a_one_way_ring() {
    let map = Map::built_in("classic");
    let (reactor, medbay) = (map.find("reactor").unwrap(), map.find("medbay").unwrap());
    assert_eq!(map.exits(reactor), [medbay]);
    assert_eq!(map.distance(medbay, reactor), 4);
}

#[test]
fn rooms_and_doors_are_enough() {
    let map = parse(
        r#"rooms: [(name: "Café 2"), (name: "Hall"), (name: "機関室")],
           doors: [("Café 2", "hall"), ("Hall", "機関室")]"#,
    )
    .unwrap();
    assert_eq!(map.name(), "ship");
    assert_eq!(Some(map.meeting_room()), map.find("hall"));
    assert_eq!(Some(map.reactor()), map.find("機関室"));
    assert_eq!(Some(map.lights()), map.find("café_2"));
    assert_eq!(map.room(map.lights()).tasks[0].name, "service Café 2");
}

#[test]
fn an_unplaced_ring_is_laid_out_with_neighbours_side_by_side() {
    for count in [4, 6, 8, 12] {
        let map = parse(&ring(count)).unwrap();
        for door in map.doors() {
            let (a, b) = (map.room(door.from).place, map.room(door.to).place);
            assert_eq!(a.x.abs_diff(b.x) + a.y.abs_diff(b.y), 2, "in a ring of {count}");
        }
    }
}

#[test]
fn a_shipped_ship_without_its_positions_is_laid_out_as_well_as_by_its_author() {
    let text = include_str!("../../../maps/kestrel.ron");
    let unplaced = fancy_regex::Regex::new(r"at: \(\d+, \d+\),").unwrap().replace_all(text, "");
    let map = Map::parse(&Source::new("ship.ron", unplaced)).unwrap();
    for door in map.doors() {
        let (a, b) = (map.room(door.from).place, map.room(door.to).place);
        assert_eq!(a.x.abs_diff(b.x) + a.y.abs_diff(b.y), 2);
    }
    assert_eq!(map.room(map.find("helm").unwrap()).place.x, 6);
}

#[test]
fn unplaced_rooms_keep_clear_of_placed_ones() {
    let fields = ring(7).replace("\"R3\"), (name", "\"R3\", at: (1, 1), size: (3, 2)), (name");
    let map = parse(&fields).unwrap();
    let places: Vec<Place> = map.room_ids().map(|room| map.room(room).place).collect();
    assert_eq!(places[3].width, 3);
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| !other.overlaps(*place)));
    }
}

#[test]
fn each_mistake_is_named_where_it_stands() {
    let two = "rooms: [(name: \"Helm\"),\n(name: \"Galley\")],\n";
    let with = |rest: &str| format!("{two}{rest}");
    assert_refused(
        &with(r#"doors: [("Helm", "Gallye")]"#),
        4,
        &["no such room", "mean \"Galley\""],
    );
    assert_refused(&with(r#"vents: [("Helm", "Galley")]"#), 3, &["\"Galley\" cannot be reached"]);
    assert_refused(&with(r#"one_way_doors: [("Helm", "Galley")]"#), 3, &["no way back"]);
    assert_refused(&with(r#"doors: [("Helm", "Helm")]"#), 4, &["to itself"]);
    assert_refused(
        &with("doors: [(\"Helm\", \"Galley\"),\n(\"Galley\", \"Helm\")]"),
        5,
        &["already"],
    );
    assert_refused(&with("reactor: \"Core\""), 4, &["`reactor` names \"Core\""]);
    assert_refused(&with("dors: []"), 4, &["`doors`"]);
    assert_refused(&two.replace("Galley", "Helm"), 3, &["already a room"]);
    assert_refused(&two.replace("Galley\"", "Galley\", size: (1, 2)"), 3, &["`size`"]);
    assert_refused(&two.replace("\")", "\", at: (1, 1))"), 3, &["\"Galley\" overlaps \"Helm\""]);
    assert_refused(&two.replace("\")", "\", tasks: [\"mop\"])"), 3, &["already a task"]);
    assert_refused(&two.replace("Galley", "\\u{1b}[31m"), 3, &["control character"]);
    assert_refused(&named(201), 2, &["from 2 to 200 rooms"]);
}

#[test]
fn the_first_format_still_opens() {
    let source = Source::new("map-1.ron", include_str!("../../../tests/formats/map-1.ron"));
    let map = Map::parse(&source).unwrap();
    assert_eq!((map.name(), map.room_count(), map.doors().len()), ("Tug", 3, 3));
    assert_eq!(map.vents(map.reactor()), [map.meeting_room()]);
}
