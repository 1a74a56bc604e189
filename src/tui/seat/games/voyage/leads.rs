//! A crewmate's lead, as a line of advice and as the menu item that takes it up.

use crate::files::counted;
use crate::game::analysis::{Evidence, Knowledge, Lead, hearsay, strongest_evidence};
use crate::game::{Action, Fate, Rules, SeatId};
use crate::tui::seat::auto_action::{AutoAction, FOLLOWING_TURNS, WATCHING_TURNS};
use crate::tui::seat::menu::{Choice, Item};
use crate::tui::theme::Tone;

pub(super) fn lead_item(lead: Lead, known: &Knowledge) -> Item {
    let name = |room| known.room_name(room);
    let (label, choice) = match lead {
        Lead::LeftBehind { room, .. } => {
            (format!("look in {}", name(room)), Choice::Run(AutoAction::Search(room)))
        }
        Lead::Wanderer(who) => {
            (format!("tail {who}"), Choice::Run(AutoAction::Follow { who, turns: FOLLOWING_TURNS }))
        }
        Lead::Refuge { room, .. } => {
            (format!("leave for {}", name(room)), Choice::Run(AutoAction::Walk(room)))
        }
        Lead::Witness { who, .. } => (format!("bring {who}"), Choice::Act(Action::Invite(who))),
        Lead::SaferTask { room, .. } => {
            (format!("task in {}", name(room)), Choice::Run(AutoAction::work_in(room, known)))
        }
        Lead::Monitors => {
            ("take a look".to_owned(), Choice::Run(AutoAction::Watch { turns: WATCHING_TURNS }))
        }
    };
    Item::new(label, choice).tone(Tone::Warning)
}

pub(super) fn lead_hint(lead: Lead, known: &Knowledge) -> String {
    let name = |room| known.room_name(room);
    match lead {
        Lead::LeftBehind { who, room, other } => {
            format!("{who} came out of {}, and {other} did not. Go and look (s)?", name(room))
        }
        Lead::Wanderer(who) => {
            format!("{who} keeps passing, and you have seen no work. Follow (s), or carry on?")
        }
        Lead::Refuge { who, .. } => match known.threat() {
            Some(other) => format!("{} Stay, or find {who} (s)?", threat_hint(other, known)),
            None => String::new(),
        },
        Lead::Witness { who, room } => {
            format!("Your task in {} clears you, if it is seen. Bring {who} (s)?", name(room))
        }
        Lead::SaferTask { who, room } => {
            let doors = counted(known.map.distance(known.now().room, room).into(), "door");
            format!("The nearest task (w), or {doors} to {}, where {who} was (s)?", name(room))
        }
        Lead::Monitors => {
            "Someone may be dead by now. Check the cameras (s), or work on?".to_owned()
        }
    }
}

/// Whom a crewmate is alone with, and what it has to judge that by.
pub(super) fn threat_hint(other: SeatId, known: &Knowledge) -> String {
    let heard = hearsay(known, other);
    let has_cameras = matches!(known.rules, Rules::Voyage(rules) if rules.cameras);
    let note = match strongest_evidence(known, other) {
        Some(Evidence::SeenKilling | Evidence::SeenVenting) => ", an impostor",
        _ if !(heard.accusers - known.others(Fate::Expelled)).is_empty() => ", who was accused",
        _ if heard.had_the_chance => ", who had no alibi",
        _ if has_cameras && known.map.cameras().contains(&known.now().room) => ", but on camera",
        _ if known.reported_body().is_some() => ", who had an alibi",
        _ => ", and unseen",
    };
    format!("Alone with {other}{note}.")
}
