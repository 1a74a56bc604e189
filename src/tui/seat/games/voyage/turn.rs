//! The menu items of a turn between meetings.

use super::leads::lead_item;
use crate::files::counted;
use crate::game::analysis::{Knowledge, lead};
use crate::game::{Action, RoomId, Sabotage, Surroundings, Tick, VoyageRules};
use crate::tui::keys::Key;
use crate::tui::seat::auto_action::{AutoAction, FOLLOWING_TURNS, WATCHING_TURNS};
use crate::tui::seat::keys::{Command, DIGITS};
use crate::tui::seat::menu::{Choice, Item, Menu};
use crate::tui::theme::Tone;

pub(super) fn turn_item(
    command: Command,
    known: &Knowledge,
    around: &Surroundings,
    rules: &VoyageRules,
) -> Option<Item> {
    let here = known.now().room;
    let living_impostor = known.is_impostor() && known.is_alive();
    Some(match command {
        Command::Report if known.can(Action::Report) => {
            Item::new("report it", Choice::Act(Action::Report)).tone(Tone::Danger)
        }
        Command::Fix if known.is_alive() => {
            let label = format!("fix the {}", around.sabotage?.kind.name());
            Item::new(label, Choice::Run(AutoAction::Fix)).tone(Tone::Warning)
        }
        Command::Kill if living_impostor => {
            Item::kill(known).unwrap_or_else(|| match around.kill_in {
                Some(ticks @ 1..) => cooling_down("kill", ticks),
                _ => Item::refused("kill ready", "No crewmate is in this room."),
            })
        }
        Command::Work if living_impostor => {
            Item::new("fake a task", Choice::Run(AutoAction::Fake { turns: rules.task_ticks }))
        }
        Command::Work => {
            let room = known.nearest_task()?;
            let work = Choice::Run(AutoAction::work_in(room, known));
            let place =
                if room == here { "here".into() } else { format!("in {}", known.room_name(room)) };
            Item::new(format!("task {place}"), work).tone(Tone::Good)
        }
        Command::Lead => lead_item(lead(known)?, known),
        Command::Examine if known.can(Action::Examine) && !known.is_impostor() => {
            let choice = Choice::Run(AutoAction::Inspect { has_examined: false });
            Item::new("examine, report", choice).tone(Tone::Warning)
        }
        Command::Examine if known.can(Action::Examine) => {
            Item::new("examine it", Choice::Act(Action::Examine)).tone(Tone::Warning)
        }
        Command::Cameras if rules.cameras && known.is_alive() => {
            needs_light(known, "cameras", Choice::Run(AutoAction::Watch { turns: WATCHING_TURNS }))
        }
        Command::DoorLog if rules.door_log > 0 && known.is_alive() => {
            needs_light(known, "door log…", Choice::Open(logs(known)))
        }
        Command::Invite => {
            let seats =
                around.company.iter().filter(|&who| known.can(Action::Invite(who))).collect();
            Item::one_of(seats, "invite", "Ask whom to come along?", |who| {
                Choice::Act(Action::Invite(who))
            })?
        }
        Command::Track => {
            let seats =
                around.company.iter().filter(|&who| known.can(Action::Track(who))).collect();
            Item::one_of(seats, "tag", "Put your tracker on whom?", |who| {
                Choice::Act(Action::Track(who))
            })?
        }
        Command::Vent if living_impostor && rules.vents => vent(known),
        Command::Sabotage(kind) if living_impostor => sabotage(kind, known, around, rules)?,
        Command::Button if known.is_alive() && around.buttons > 0 => {
            let doors = Tick::from(known.map.distance(here, known.map.meeting_room()));
            match around.button_in {
                _ if around.sabotage.is_some() => {
                    Item::refused("button", "The button does not work during a sabotage.")
                }
                ticks if ticks > doors => cooling_down("button", ticks),
                _ => Item::new("button", Choice::Run(AutoAction::Button)),
            }
        }
        Command::Follow if !around.company.is_empty() => {
            let follow = |who| Choice::Run(AutoAction::Follow { who, turns: FOLLOWING_TURNS });
            Item::one_of(around.company, "follow", "Follow whom?", follow)?
        }
        Command::WalkTo => {
            let rooms = known.map.room_ids().filter(|&room| room != here);
            let items = rooms.map(|room| {
                let mark = if known.task_rooms().any(|it| it == room) { "⚙" } else { "" };
                Item::room(known, room, Choice::Run(AutoAction::Walk(room))).note(mark)
            });
            Item::new("walk to…", Choice::Open(Menu::picker("Walk where?", items.collect())))
        }
        _ => return None,
    })
}

fn needs_light(known: &Knowledge, label: &str, choice: Choice) -> Item {
    match known.is_dark() {
        true => Item::refused(label, "It has no power while the lights are out."),
        false => Item::new(label, choice),
    }
}

/// The cursor starts on a room where a body is known to lie.
fn logs(known: &Knowledge) -> Menu {
    let has_body = |room: RoomId| !known.scene.rooms[room.index()].bodies.is_empty();
    let item = |room| {
        let choice = Choice::Run(AutoAction::ReadLog(Some(room)));
        Item::room(known, room, choice).note(if has_body(room) { "†" } else { "" })
    };
    let title = format!("Read whose doors, in {}?", known.room_name(known.map.log_room()));
    let mut menu = Menu::picker(title, known.map.room_ids().map(item).collect());
    menu.cursor = known.map.room_ids().position(has_body).or(Some(known.now().room.index()));
    menu
}

fn cooling_down(name: &str, ticks: Tick) -> Item {
    let wait = counted(ticks as usize, "tick");
    Item::refused(format!("{name} in {ticks}"), format!("Not yet: that is ready in {wait}."))
}

fn vent(known: &Knowledge) -> Item {
    let take_vent = |room| Choice::Act(Action::Vent(room));
    match known.map.vents(known.now().room) {
        [] => Item::refused("vent", "There is no vent here. Rooms that have one are marked ▤."),
        &[only] => {
            Item::new(format!("vent to {}", known.room_name(only)), take_vent(only)).leads_to(only)
        }
        several => {
            let items =
                several.iter().map(|&room| Item::room(known, room, take_vent(room))).collect();
            Item::new("vent to…", Choice::Open(Menu::picker("Take the vent where?", items)))
        }
    }
}

fn sabotage(
    kind: Sabotage,
    known: &Knowledge,
    around: &Surroundings,
    rules: &VoyageRules,
) -> Option<Item> {
    let (label, name) = match kind {
        Sabotage::Lights => rules.lights.then_some(("lights out", "lights"))?,
        Sabotage::Reactor => rules.reactor.then_some(("meltdown", "meltdown"))?,
    };
    Some(match around.sabotage_in {
        _ if known.can(Action::Sabotage(kind)) => {
            Item::new(label, Choice::Act(Action::Sabotage(kind)))
        }
        Some(ticks) => cooling_down(name, ticks),
        None => Item::refused(label, "One sabotage at a time."),
    })
}

/// Each door under a digit, and under the arrow that points its way if no straighter door has it.
pub(super) fn doors(known: &Knowledge) -> Vec<Item> {
    let middle = |room| {
        let place = known.map.room(room).place;
        (i32::from(2 * place.x + place.width), i32::from(2 * place.y + place.height))
    };
    let here = middle(known.now().room);
    let offset = |room| (middle(room).0 - here.0, middle(room).1 - here.1);
    let mut exits = known.map.exits(known.now().room).to_vec();
    exits.sort_by_key(|&room| offset(room).0.abs().min(offset(room).1.abs()));
    let mut items: Vec<Item> = Vec::new();
    for (index, room) in exits.into_iter().enumerate() {
        let (right, down) = offset(room);
        let mut sides =
            [(right, Key::Right), (-right, Key::Left), (down, Key::Down), (-down, Key::Up)];
        sides.sort_by_key(|&(extent, _)| -extent);
        let free = |&(extent, key): &(i32, Key)| {
            extent > 0 && items.iter().all(|item| !item.keys.contains(&key))
        };
        let arrow = sides.into_iter().find(free).map(|(_, key)| key);
        let mut item = Item::room(known, room, Choice::Act(Action::Go(room)));
        item.label.insert_str(0, &arrow.map_or("  ".to_owned(), |arrow| format!("{arrow} ")));
        item.keys = DIGITS.get(index).copied().into_iter().chain(arrow).collect();
        items.push(item);
    }
    items
}
