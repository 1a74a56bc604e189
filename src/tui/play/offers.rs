//! What the human is offered in answer to the game's question. An action that is not legal just
//! now stays in its place, and says why.

use super::compose::{self, Draft};
use super::errand::Errand;
use super::keys::{CLASSIC_KEYS, Command, DIGITS, DISPUTE_KEYS, MEETING_KEYS, VOYAGE_KEYS};
use super::knowledge::Knowledge;
use super::menu::{Choice, Item, Menu};
use super::notebook;
use crate::game::{
    Action, Answer, Fate, Question, RoomId, Rules, Sabotage, SeatId, SeatSet, Surroundings, Tick,
    VoyageRules,
};
use crate::tui::keys::{Key, KeyGroup, Keymap, Offer};
use crate::tui::theme::Tone;

const FOLLOWING_TURNS: u8 = 10;

fn keymap(known: &Knowledge) -> Option<&'static Keymap<Command>> {
    Some(match known.now().question? {
        Question::Turn if known.voyage().is_some() => &VOYAGE_KEYS,
        Question::Turn => &CLASSIC_KEYS,
        Question::Advantage { .. } | Question::Dispute { .. } => &DISPUTE_KEYS,
        Question::Speak { .. } | Question::Vote => &MEETING_KEYS,
    })
}

pub(super) fn keys(known: &Knowledge) -> Option<KeyGroup> {
    Some(keymap(known)?.describe_with(|command| match offer(command, known) {
        Some(item) if item.is_refused() => Offer::Disabled,
        None if command != Command::Listed => Offer::Absent,
        _ => Offer::HelpOnly,
    }))
}

pub(super) fn menu(known: &Knowledge) -> Menu {
    let (Some(question), Some(keymap)) = (known.now().question, keymap(known)) else {
        return Menu::default();
    };
    let bound = keymap.describe().keys.into_iter().filter_map(|binding| {
        let item = offer(keymap.action(*binding.keys.first()?)?, known)?;
        Some(Item { keys: binding.keys.to_vec(), ..item })
    });
    let items = match question {
        Question::Turn if known.voyage().is_some() => bound.chain(doors(known)).collect(),
        Question::Speak { .. } => compose::remarks(known).into_iter().chain(bound).collect(),
        Question::Vote => ballots(known).chain(bound).collect(),
        _ => bound.collect(),
    };
    Menu::new(known.narrator().question(question), items)
}

fn offer(command: Command, known: &Knowledge) -> Option<Item> {
    let act = |label: &str, action| Some(Item::new(label, Choice::Act(action)));
    match (known.now().question?, command) {
        (Question::Turn, Command::Wait) => act("wait", Action::Pass),
        (Question::Turn, _) => match (known.voyage(), &known.rules) {
            (Some(around), Rules::Voyage(rules)) => voyage_turn(command, known, around, rules),
            _ => classic_turn(command, known),
        },
        (Question::Advantage { against }, Command::Report) => {
            act(&format!("report {against}"), Action::Report)
        }
        (Question::Dispute { accused, .. }, Command::Answer(answer @ Answer::Agree)) => {
            act(&format!("agree: expel {accused}"), Action::Answer(answer))
        }
        (Question::Dispute { accuser, .. }, Command::Answer(answer)) => {
            act(&format!("object: turn on {accuser}"), Action::Answer(answer))
        }
        (Question::Dispute { .. }, Command::Wait) => {
            act("abstain", Action::Answer(Answer::Abstain))
        }
        (Question::Advantage { .. } | Question::Speak { .. }, Command::Wait) => {
            act("keep silent", Action::Pass)
        }
        (Question::Speak { .. }, Command::Compose(kind)) => {
            Some(Item::new(kind.label(), Choice::Draft(Draft::new(kind))))
        }
        (Question::Vote, Command::Skip) => act("skip", Action::Vote(None)),
        _ => None,
    }
}

fn refused(label: impl Into<String>, reason: impl Into<String>) -> Item {
    Item::new(label, Choice::Refuse(reason.into()))
}

fn classic_turn(command: Command, known: &Knowledge) -> Option<Item> {
    const FIND_CREW: &str = "Look first: you can only do that to crew whom you have just found.";
    let attempt = |label: &str, action, reason: &str| match known.can(action) {
        true => Item::new(label, Choice::Act(action)),
        false => refused(label, reason),
    };
    Some(match (command, known.is_impostor()) {
        (Command::Look, _) => {
            attempt("look round", Action::Look, "You have looked here. Act, or move on.")
        }
        (Command::Repair, false) => attempt(
            "repair",
            Action::Repair,
            "Look first: you repair what you have just found broken.",
        ),
        (Command::Kill, true) => kill(known).unwrap_or_else(|| refused("kill", FIND_CREW)),
        (Command::Deceive, true) => attempt("pretend to work", Action::Deceive, FIND_CREW),
        (Command::Move, _) => {
            let next = *known.map.exits(known.now().room).first()?;
            let label = format!("move to {}", known.room_name(next));
            Item::new(label, Choice::Act(Action::Move)).leads_to(next)
        }
        _ => return None,
    })
}

fn kill(known: &Knowledge) -> Option<Item> {
    let strike = |victim| Choice::Act(Action::Kill(victim));
    Some(
        one_of(known.victims(), "kill", "Kill whom? The rest may see it.", strike)?
            .tone(Tone::Danger),
    )
}

/// Does something to the only one of `seats`, or asks to which.
fn one_of(
    seats: SeatSet,
    verb: &str,
    question: &str,
    choice: impl Fn(SeatId) -> Choice,
) -> Option<Item> {
    if seats.len() < 2 {
        return seats.first().map(|only| Item::new(format!("{verb} {only}"), choice(only)));
    }
    let items = seats.iter().map(|seat| Item::player(seat, choice(seat))).collect();
    Some(Item::new(format!("{verb}…"), Choice::Open(Menu::picker(question, items))))
}

fn voyage_turn(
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
            Item::new(label, Choice::Run(Errand::Fix)).tone(Tone::Warning)
        }
        Command::Kill if living_impostor => kill(known).unwrap_or_else(|| match around.kill_in {
            Some(ticks @ 1..) => refused(format!("kill in {ticks}"), too_soon(ticks)),
            _ => refused("kill: ready", "No crewmate is in this room."),
        }),
        Command::Work if living_impostor => {
            Item::new("fake a task", Choice::Run(Errand::Fake { turns: rules.task_ticks }))
        }
        Command::Work if known.can(Action::Work) => {
            let errand = Errand::Work { tasks: known.task_rooms().count() };
            Item::new("finish this task", Choice::Run(errand)).tone(Tone::Good)
        }
        Command::Work if known.task_rooms().next().is_some() => {
            refused("finish a task", "You have no task here. Press t to walk to one.")
        }
        Command::NextTask => {
            let elsewhere = known.task_rooms().filter(|&room| room != here);
            let room = elsewhere.min_by_key(|&room| known.map.distance(here, room))?;
            Item::new(format!("task in {}", known.room_name(room)), Choice::Run(Errand::Walk(room)))
        }
        Command::Vent if living_impostor && rules.vents => vent(known),
        Command::Sabotage(kind) if living_impostor => sabotage(kind, known, around, rules)?,
        Command::Button if known.is_alive() && around.buttons > 0 => {
            let doors = Tick::from(known.map.distance(here, known.map.meeting_room()));
            match around.button_in {
                _ if around.sabotage.is_some() => {
                    refused("call a meeting", "The button does not work during a sabotage.")
                }
                ticks if ticks > doors => refused(format!("button in {ticks}"), too_soon(ticks)),
                _ => Item::new("call a meeting", Choice::Run(Errand::Button)),
            }
        }
        Command::Follow if !around.company.is_empty() => {
            let follow = |who| Choice::Run(Errand::Follow { who, turns: FOLLOWING_TURNS });
            one_of(around.company, "follow", "Follow whom?", follow)?
        }
        Command::WalkTo => {
            let rooms = known.map.room_ids().filter(|&room| room != here);
            let items = rooms.map(|room| room_item(known, room, Choice::Run(Errand::Walk(room))));
            Item::new("walk to…", Choice::Open(Menu::picker("Walk where?", items.collect())))
        }
        _ => return None,
    })
}

fn too_soon(ticks: Tick) -> String {
    format!("Not yet: that is ready in {}.", super::counted(ticks as usize, "tick"))
}

pub(super) fn room_item(known: &Knowledge, room: RoomId, choice: Choice) -> Item {
    Item::new(known.room_name(room), choice).leads_to(room)
}

fn vent(known: &Knowledge) -> Item {
    let crawl = |room| Choice::Act(Action::Vent(room));
    match known.map.vents(known.now().room) {
        [] => refused("vent", "There is no vent here. Rooms that have one are marked ▤."),
        &[only] => {
            Item::new(format!("vent to {}", known.room_name(only)), crawl(only)).leads_to(only)
        }
        several => {
            let items = several.iter().map(|&room| room_item(known, room, crawl(room))).collect();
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
    let label = match kind {
        Sabotage::Lights => rules.lights.then_some("lights out")?,
        Sabotage::Reactor => rules.reactor.then_some("meltdown")?,
    };
    Some(match around.sabotage_in {
        _ if known.can(Action::Sabotage(kind)) => {
            Item::new(label, Choice::Act(Action::Sabotage(kind)))
        }
        Some(ticks) => refused(format!("{label} in {ticks}"), too_soon(ticks)),
        None => refused(label, "One sabotage at a time."),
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
        sides.sort_by_key(|&(lean, _)| -lean);
        let free = |&(lean, key): &(i32, Key)| {
            lean > 0 && items.iter().all(|item| !item.keys.contains(&key))
        };
        let arrow = sides.into_iter().find(free).map(|(_, key)| key);
        let mut item = room_item(known, room, Choice::Act(Action::Go(room)));
        item.label.insert_str(0, &arrow.map_or("  ".to_owned(), |arrow| format!("{arrow} ")));
        item.keys = DIGITS.get(index).copied().into_iter().chain(arrow).collect();
        items.push(item);
    }
    items
}

fn ballots(known: &Knowledge) -> impl Iterator<Item = Item> {
    known.others(Fate::Alive).iter().map(|seat| {
        Item::player(seat, Choice::Act(Action::Vote(Some(seat))))
            .note(notebook::remark(known, seat))
    })
}
