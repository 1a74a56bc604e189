//! The words that let a first game explain itself: a briefing, and a line of advice for each choice.

use super::games::game_ui;
use crate::game::analysis::Knowledge;
use crate::game::{SeatId, SeatSet};

pub(super) fn briefing(known: &Knowledge) -> Vec<String> {
    let lines = match known.now().tick {
        ..=1 => game_ui(&known.rules).briefing(known.now().role),
        _ if known.is_shared => &["The game is under way. Your notebook (n) has what you missed."],
        _ => &["Your game goes on from where you left it."],
    };
    let company = match known.partners() {
        SeatSet::EMPTY => String::new(),
        partners => format!("On your side: {}.", known.narrator().names(partners)),
    };
    let legend = game_ui(&known.rules).legend(known);
    lines.iter().map(|&line| line.to_owned()).chain([company]).chain(legend).collect()
}

pub(super) fn after_kill(known: &Knowledge, killer: SeatId, victim: SeatId) -> Option<String> {
    if victim == known.me() {
        return Some(when_dead(known).to_owned());
    }
    (killer == known.me()).then(|| game_ui(&known.rules).hint_after_killing(known, victim))
}

pub(super) fn after_vent(known: &Knowledge) -> String {
    match known.surroundings().map(|around| around.buttons) {
        Some(1..) => format!(
            "Only impostors can. The button in {} calls a meeting.",
            known.room_name(known.map.meeting_room())
        ),
        _ => "Only impostors can. Stay in company until the next meeting.".to_owned(),
    }
}

fn when_dead(known: &Knowledge) -> &'static str {
    match game_ui(&known.rules).ghosts_work() && known.task_rooms().next().is_some() {
        true if known.is_shared => "As a ghost, w finishes your tasks, and / talks to the dead.",
        false if known.is_shared => "Press / to talk to the dead. The living cannot hear you.",
        true => "As a ghost, w finishes your tasks, z skips to the end, i opens the bots' minds.",
        false => "Press i to open the bots' minds, or z to skip to the end.",
    }
}

/// The line of advice above the menu.
pub(super) fn advice(known: &Knowledge) -> String {
    match known.now().question {
        _ if known.now().ending.is_some() => String::new(),
        _ if !known.is_alive() => when_dead(known).to_owned(),
        Some(question) => game_ui(&known.rules).hint(known, question),
        None => String::new(),
    }
}
