//! Voyage on the seat screen.

use super::interface::{GameUi, Preset};
use crate::files::counted;
use crate::game::analysis::{Knowledge, unreported_impostor};
use crate::game::{
    Action, Fate, Question, Role, Sabotage, SeatSet, Surroundings, Tick, VoyageRules,
};
use crate::tui::keys::{Key, Keymap};
use crate::tui::seat::auto_action::AutoAction;
use crate::tui::seat::draft::Draft;
use crate::tui::seat::keys::{Command, DIGITS, MEETING_KEYS, VOYAGE_KEYS};
use crate::tui::seat::menu::{Choice, Item, Menu};
use crate::tui::seat::{compose, notebook};
use crate::tui::theme::Tone;

pub(super) const PRESET: Preset = Preset {
    scenario: "voyage",
    about: "tasks, vents, sabotage and meetings",
    ships: &[("skiff", 5), ("kestrel", 9), ("leviathan", 12)],
    default_ship: 1,
};

const FOLLOWING_TURNS: u8 = 10;

impl GameUi for VoyageRules {
    fn keymap(&self, question: Question) -> &'static Keymap<Command> {
        if question == Question::Turn { &VOYAGE_KEYS } else { &MEETING_KEYS }
    }

    fn item(&self, known: &Knowledge, question: Question, command: Command) -> Option<Item> {
        let act = |label: &str, action| Some(Item::new(label, Choice::Act(action)));
        match (question, command) {
            (Question::Turn, Command::Wait) => act("wait", Action::Pass),
            (Question::Turn, _) => turn_item(command, known, known.surroundings()?, self),
            (Question::Speak { .. }, Command::Wait) => act("keep silent", Action::Pass),
            (Question::Speak { .. }, Command::Compose(kind)) => {
                Some(Item::new(kind.label(), Choice::Draft(Draft::new(kind))))
            }
            (Question::Vote, Command::Skip) => act("skip", Action::Vote(None)),
            _ => None,
        }
    }

    fn add_listed_items(
        &self,
        known: &Knowledge,
        question: Question,
        items: Vec<Item>,
    ) -> Vec<Item> {
        match question {
            Question::Speak { .. } => compose::suggestions(known).chain(items).collect(),
            Question::Vote => ballots(known).chain(items).collect(),
            _ => items.into_iter().chain(doors(known)).collect(),
        }
    }

    fn briefing(&self, role: Role) -> &'static [&'static str] {
        match role {
            Role::Crewmate => &[
                "Finish the crew's tasks (⚙), or vote out every impostor.",
                "You see only the room that you are in, so mind who is",
                "alone with whom. Report any body that you find.",
            ],
            Role::Impostor => &[
                "Kill until the crew are no more than the impostors (◆).",
                "Fake tasks, strike unseen, and slip away by a vent (▤).",
                "Then have an alibi that nobody can contradict.",
            ],
        }
    }

    fn hint(&self, known: &Knowledge, question: Question) -> String {
        match (question, known.surroundings()) {
            (Question::Turn, Some(around)) if known.is_impostor() => impostor_hint(known, around),
            (Question::Turn, Some(around)) => crew_hint(known, around),
            (Question::Speak { .. }, _) if known.is_impostor() => {
                "A digit tells the truth, a letter lets you lie. They check what they can."
                    .to_owned()
            }
            (Question::Speak { .. }, _) => {
                "A digit tells what you saw. ✓ and ✗ mark claims that you can check.".to_owned()
            }
            (Question::Vote, _) => {
                "The most votes eject a player. A tie, or a skip, ejects nobody.".to_owned()
            }
            _ => String::new(),
        }
    }

    fn hint_after_killing(&self, known: &Knowledge) -> String {
        match known.surroundings().map_or(SeatSet::EMPTY, |around| around.company - around.partners)
        {
            _ if known.is_dark() => "In the dark, nobody saw.".to_owned(),
            SeatSet::EMPTY => "Nobody saw. Do not be found here.".to_owned(),
            witnesses => format!("{} saw it.", known.narrator().names(witnesses)),
        }
    }

    fn work_takes_several_turns(&self) -> bool {
        true
    }

    fn ghosts_work(&self) -> bool {
        self.ghosts
    }
}

fn turn_item(
    command: Command,
    known: &Knowledge,
    around: &Surroundings,
    rules: &VoyageRules,
) -> Option<Item> {
    let here = known.now().room;
    let living_impostor = known.is_impostor() && known.is_alive();
    Some(match command {
        Command::Report if known.can(Action::Report) => {
            Item::new("report the body", Choice::Act(Action::Report)).tone(Tone::Danger)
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
        Command::Work if known.can(Action::Work) => {
            let auto_action = AutoAction::Work { tasks: known.task_rooms().count() };
            Item::new("finish this task", Choice::Run(auto_action)).tone(Tone::Good)
        }
        Command::Work if known.task_rooms().next().is_some() => {
            Item::refused("finish a task", "You have no task here. Press t to walk to one.")
        }
        Command::NextTask => {
            let elsewhere = known.task_rooms().filter(|&room| room != here);
            let room = elsewhere.min_by_key(|&room| known.map.distance(here, room))?;
            Item::new(
                format!("task in {}", known.room_name(room)),
                Choice::Run(AutoAction::Walk(room)),
            )
        }
        Command::Vent if living_impostor && rules.vents => vent(known),
        Command::Sabotage(kind) if living_impostor => sabotage(kind, known, around, rules)?,
        Command::Button if known.is_alive() && around.buttons > 0 => {
            let doors = Tick::from(known.map.distance(here, known.map.meeting_room()));
            match around.button_in {
                _ if around.sabotage.is_some() => {
                    Item::refused("call a meeting", "The button does not work during a sabotage.")
                }
                ticks if ticks > doors => cooling_down("button", ticks),
                _ => Item::new("call a meeting", Choice::Run(AutoAction::Button)),
            }
        }
        Command::Follow if !around.company.is_empty() => {
            let follow = |who| Choice::Run(AutoAction::Follow { who, turns: FOLLOWING_TURNS });
            Item::one_of(around.company, "follow", "Follow whom?", follow)?
        }
        Command::WalkTo => {
            let rooms = known.map.room_ids().filter(|&room| room != here);
            let items =
                rooms.map(|room| Item::room(known, room, Choice::Run(AutoAction::Walk(room))));
            Item::new("walk to…", Choice::Open(Menu::picker("Walk where?", items.collect())))
        }
        _ => return None,
    })
}

fn cooling_down(name: &str, ticks: Tick) -> Item {
    let wait = counted(ticks as usize, "tick");
    Item::refused(format!("{name} ready in {wait}"), format!("Not yet: that is ready in {wait}."))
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
fn doors(known: &Knowledge) -> Vec<Item> {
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

fn ballots(known: &Knowledge) -> impl Iterator<Item = Item> {
    known.others(Fate::Alive).iter().map(|seat| {
        Item::player(seat, Choice::Act(Action::Vote(Some(seat))))
            .note(notebook::note_on(known, seat))
    })
}

fn crew_hint(known: &Knowledge, around: &Surroundings) -> String {
    let here = known.now().room;
    let assigned =
        around.tasks.iter().find(|assigned| assigned.left > 0 && assigned.task.room == here);
    match (around.sabotage, assigned) {
        _ if known.can(Action::Report) => {
            "Note who is here and who just left, then press r to report.".to_owned()
        }
        (Some(sabotage), _) if sabotage.kind == Sabotage::Reactor => {
            let doors = counted(known.map.distance(here, sabotage.room).into(), "door");
            format!("The reactor is {doors} away. Press f to run there and fix it.")
        }
        (Some(_), _) => {
            "In the dark a killer goes unseen. Press f to go and fix the lights.".to_owned()
        }
        (None, _)
            if around.buttons > 0
                && let Some(culprit) = unreported_impostor(known) =>
        {
            format!("You know what {culprit} is. Press b to go and call a meeting.")
        }
        _ if let Some(other) = known.threat() => {
            format!(
                "If {other} is an impostor, nobody would see you die. Find company, or risk it."
            )
        }
        (None, Some(assigned)) => {
            let turns = counted(assigned.left.into(), "turn");
            format!("Press w to {}: {turns}.", known.narrator().task(assigned.task))
        }
        _ if known.task_rooms().next().is_some() => {
            "Your tasks are in the rooms marked ⚙. Press t to walk to the nearest.".to_owned()
        }
        _ => "Your tasks are done. Search for bodies, or press o to keep an eye on someone."
            .to_owned(),
    }
}

fn impostor_hint(known: &Knowledge, around: &Surroundings) -> String {
    let crew = around.company - around.partners;
    match (crew.first(), crew.len()) {
        _ if known.can(Action::Report) => {
            "Get away from the body, or report it as if you had found it.".to_owned()
        }
        _ if around.kill_in != Some(0) => {
            "Until you can kill, be seen working: it is your alibi.".to_owned()
        }
        (None, _) => "You are ready to kill. Find someone alone, or put the lights out.".to_owned(),
        _ if known.is_dark() => "In the dark nobody would see you kill.".to_owned(),
        (Some(only), 1) => format!("You are alone with {only}. Who saw you come in?"),
        _ => "Too many witnesses. Follow one (o) until you are alone, or put the lights out."
            .to_owned(),
    }
}
