use std::sync::Arc;

use super::*;
use crate::files::Source;
use crate::game::{Action, Game, Role, Rules};

fn game(map: Map, rules: Rules, players: usize) -> Game {
    let role = |seat| if seat % 4 == 3 { Role::Impostor } else { Role::Crewmate };
    Game::new(Arc::new(map), rules, &(0..players).map(role).collect::<Vec<_>>(), 1)
}

fn voyage(map: &str, players: usize) -> Game {
    game(Map::built_in(map), Rules::Voyage(Default::default()), players)
}

fn picture(ship: &Ship, width: u16, height: u16) -> (String, HitAreas) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let hit_areas = ship.draw(buffer.area, &mut buffer, &Theme::default());
    let row = |row: Rect| row.positions().map(|cell| buffer[cell].symbol()).collect::<String>();
    (buffer.area.rows().map(row).collect::<Vec<_>>().join("\n"), hit_areas)
}

#[test]
fn the_classic_ship_fits_a_small_pane_with_everyone_on_it() {
    let game = game(Map::built_in("classic"), Rules::Classic(Default::default()), 9);
    let scene = game.scene();
    let (text, hit_areas) =
        picture(&Ship::new(game.map(), &scene).selected(game.seats().next()), 42, 11);
    assert_eq!(hit_areas.players.len(), 9);
    insta::assert_snapshot!(text);
}

#[test]
fn a_room_that_was_left_shows_its_age_and_who_was_there() {
    let mut game = voyage("skiff", 4);
    let walker = game.seats().next().unwrap();
    while let Some(prompt) = game.prompt().filter(|_| game.tick() < 5) {
        let door = game.map().step_towards(game.room(walker), game.map().reactor());
        game.act(door.filter(|_| prompt.seat == walker).map_or(Action::Pass, Action::Go)).unwrap();
    }
    let scene = Scene::from_observation(game.map(), &game.observe(walker));
    let (text, _) = picture(&Ship::new(game.map(), &scene).selected(Some(walker)), 100, 17);
    assert!(text.contains("4 ago") && text.contains("Blue?"), "{text}");
    assert!(!text.contains('◆'), "{text}");
}

#[test]
fn a_ship_larger_than_the_pane_scrolls_to_the_focus_and_the_mouse_follows() {
    let game = voyage("leviathan", 15);
    let (map, scene) = (game.map(), game.scene());
    for room in map.room_ids() {
        let (text, hit_areas) = picture(&Ship::new(map, &scene).focus(room), 40, 8);
        let name = &map.room(room).name;
        let (y, line) = text.lines().enumerate().find(|(_, line)| line.contains(name)).unwrap();
        let x = line[..line.find(name).unwrap()].chars().count();
        assert_eq!(hit_areas.room_at(Position::new(x as u16, y as u16)), Some(room));
    }
}

#[test]
fn every_door_gets_a_corridor_at_every_size() {
    let rooms: Vec<String> = (0..9).map(|room| format!("(name: \"機関室 {room}\")")).collect();
    let doors: Vec<String> = (0..9)
        .flat_map(|a| [1, 3].map(|step| format!("(\"機関室 {a}\", \"機関室 {}\")", (a + step) % 9)))
        .collect();
    let tangle = format!("Map(rooms: [{}], doors: [{}])", rooms.join(","), doors.join(","));
    let tangle = Map::parse(&Source::new("tangle.ron", tangle)).unwrap();
    for map in
        ["classic", "skiff", "kestrel", "leviathan"].map(Map::built_in).into_iter().chain([tangle])
    {
        let game = game(map, Rules::Voyage(Default::default()), 40);
        for (width, height) in [(1, 1), (42, 9), (78, 14), (110, 30)] {
            let layout = ShipLayout::new(game.map(), Size::new(width, height));
            assert_eq!(layout.corridors.len(), game.map().doors().len());
            let (_, hit_areas) = picture(&Ship::new(game.map(), &game.scene()), width, height);
            assert!(!hit_areas.players.is_empty());
        }
    }
}
