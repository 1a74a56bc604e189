//! The words that let a first game explain itself: a briefing, and a line of advice for each choice.

use super::knowledge::Knowledge;
use super::{counted, notebook};
use crate::game::{
    Action, ClassicState, GameEvent, GameView, Question, Rules, Sabotage, SeatId, SeatSet,
    Surroundings,
};

pub(super) fn briefing(known: &Knowledge) -> Vec<String> {
    let lines: &[&str] = match (&known.rules, known.is_impostor()) {
        _ if known.now().tick > 1 => &["Your game goes on from where you left it."],
        (Rules::Classic(_), false) => &[
            "Repair every machine (⚙), or expel every impostor.",
            "Look for a broken machine, repair it, and move on.",
            "You notice others only when they work or kill.",
        ],
        (Rules::Classic(_), true) => &[
            "Kill the whole crew before they repair every machine.",
            "Look for crew. Kill one who is alone; before a crowd,",
            "pretend to work, and they will take your side.",
        ],
        (Rules::Voyage(_), false) => &[
            "Finish the crew's tasks (⚙), or vote out every impostor.",
            "You see only the room that you are in, so mind who is",
            "alone with whom. Report any body that you find.",
        ],
        (Rules::Voyage(_), true) => &[
            "Kill until the crew are no more than the impostors (◆).",
            "Fake tasks, strike unseen, and slip away by a vent (▤).",
            "Then have an alibi that nobody can contradict.",
        ],
    };
    let company = match known.partners() {
        SeatSet::EMPTY => String::new(),
        partners => format!("On your side: {}.", known.narrator().names(partners)),
    };
    let closing = "Nothing moves until you do. Your keys are listed below.".to_owned();
    lines.iter().map(|&line| line.to_owned()).chain([company, closing]).collect()
}

pub(super) fn after_kill(known: &Knowledge, killer: SeatId, victim: SeatId) -> Option<String> {
    let onlookers = known.voyage().map(|around| around.company - around.partners);
    Some(match onlookers {
        _ if victim == known.me() => dead(known).to_owned(),
        None if killer == known.me() => "It costs you your next turn.".to_owned(),
        Some(_) if killer == known.me() && known.is_dark() => "In the dark, nobody saw.".to_owned(),
        Some(SeatSet::EMPTY) if killer == known.me() => {
            "Nobody saw. Do not be found here.".to_owned()
        }
        Some(seats) if killer == known.me() => format!("{} saw it.", known.narrator().names(seats)),
        _ => return None,
    })
}

pub(super) fn after_vent(known: &Knowledge) -> String {
    match known.voyage().map(|around| around.buttons) {
        Some(1..) => format!(
            "Only impostors can. The button in {} calls a meeting.",
            known.room_name(known.map.meeting_room())
        ),
        _ => "Only impostors can. Stay in company until the next meeting.".to_owned(),
    }
}

fn dead(known: &Knowledge) -> &'static str {
    match known.rules {
        Rules::Voyage(rules) if rules.ghosts && known.task_rooms().next().is_some() => {
            "As a ghost you can still finish your tasks. Or press i to open the bots' minds."
        }
        _ => "Press i to open the bots' minds, or z to skip to the end.",
    }
}

/// What a friend at the player's shoulder would say now.
pub(super) fn advice(known: &Knowledge) -> String {
    match (known.now().question, &known.now().view) {
        _ if !known.is_alive() => dead(known).to_owned(),
        (Some(Question::Turn), &GameView::Classic { state, .. }) => {
            classic_turn(known, state).to_owned()
        }
        (Some(Question::Turn), GameView::Voyage(around)) if known.is_impostor() => {
            impostor_turn(known, around)
        }
        (Some(Question::Turn), GameView::Voyage(around)) => crew_turn(known, around),
        (Some(Question::Advantage { .. }), _) => {
            "If one crewmate believes you, they are expelled. If one objects, you are next."
                .to_owned()
        }
        (Some(Question::Dispute { .. }), _) if known.is_impostor() => {
            "Answers are secret, and only those of the crew count.".to_owned()
        }
        (Some(Question::Dispute { accuser, accused }), _) => {
            let of = |who| {
                notebook::evidence(known, who).map_or("a stranger to you", |(words, _)| words)
            };
            format!("{accuser}: {}. {accused}: {}. One vote expels.", of(accuser), of(accused))
        }
        (Some(Question::Speak { .. }), _) if known.is_impostor() => {
            "A digit tells the truth, a letter lets you lie. They check what they can.".to_owned()
        }
        (Some(Question::Speak { .. }), _) => {
            "A digit tells what you saw. ✓ and ✗ mark claims that you can check.".to_owned()
        }
        (Some(Question::Vote), _) => {
            "The most votes eject a player. A tie, or a skip, ejects nobody.".to_owned()
        }
        (None, _) => String::new(),
    }
}

fn classic_turn(known: &Knowledge, state: ClassicState) -> &'static str {
    match state {
        ClassicState::Standing if known.is_impostor() => {
            "Look round to learn which of the crew are here."
        }
        ClassicState::Standing if known.scene.rooms[known.now().room.index()].broken == Some(0) => {
            "This room is in order. Move on."
        }
        ClassicState::Standing => {
            "Look round for a broken machine. Each try at a repair needs a fresh look."
        }
        ClassicState::TaskDetected => {
            "A machine is broken. A repair may fail; one that works earns trust."
        }
        ClassicState::NothingToDo => "Nothing is broken here. Move on.",
        ClassicState::NotFound => "No crewmate is here. Move on.",
        ClassicState::FoundOne => {
            "One crewmate, alone. Unless someone has come in since, nobody will see."
        }
        ClassicState::FoundMany => {
            "A kill here will be seen. Pretending to work would earn their trust."
        }
        ClassicState::GoalAccomplished => "Your work here is done. Move on.",
    }
}

fn crew_turn(known: &Knowledge, around: &Surroundings) -> String {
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
                && let Some(culprit) = unreported(known) =>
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

/// A living player whom this seat has seen kill or vent since the last meeting.
fn unreported(known: &Knowledge) -> Option<SeatId> {
    let began = known.round_began();
    let round = known.history().iter().rev().take_while(|noticed| noticed.tick >= began);
    round.into_iter().find_map(|noticed| match noticed.event {
        GameEvent::Killed { .. } | GameEvent::EnteredVent { .. } | GameEvent::LeftVent { .. } => {
            noticed.event.actor()
        }
        _ => None,
    })
}

fn impostor_turn(known: &Knowledge, around: &Surroundings) -> String {
    let crew = around.company - around.partners;
    match (crew.first(), crew.len()) {
        _ if known.can(Action::Report) => {
            "Get away from the body, or report it and play the finder.".to_owned()
        }
        _ if around.kill_in != Some(0) => {
            "Until you can kill, be seen working: it is your alibi.".to_owned()
        }
        (None, _) => "You are ready to kill. Find someone alone, or put the lights out.".to_owned(),
        _ if known.is_dark() => "In the dark nobody would see you kill.".to_owned(),
        (Some(only), 1) => format!("You are alone with {only}. Who saw you come in?"),
        _ => "Too many eyes. Follow one (o) until you are alone, or put the lights out.".to_owned(),
    }
}
