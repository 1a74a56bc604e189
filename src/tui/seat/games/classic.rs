//! The classic game on the seat screen.

use super::interface::{GameUi, Preset};
use crate::game::analysis::{Evidence, Knowledge, strongest_evidence};
use crate::game::{Action, Answer, ClassicRules, ClassicState, GameView, Question, Role, SeatId};
use crate::tui::keys::Keymap;
use crate::tui::seat::keys::{CLASSIC_KEYS, Command, DISPUTE_KEYS};
use crate::tui::seat::menu::{Choice, Item};

pub(super) const PRESET: Preset = Preset {
    scenario: "classic",
    about: "the SafeRLJ experiment; takes a minute",
    ships: &[],
    default_ship: 0,
    levels: [""; 3],
};

impl GameUi for ClassicRules {
    fn keymap(&self, question: Question) -> &'static Keymap<Command> {
        if question == Question::Turn { &CLASSIC_KEYS } else { &DISPUTE_KEYS }
    }

    fn item(&self, known: &Knowledge, question: Question, command: Command) -> Option<Item> {
        let act = |label: &str, action| Some(Item::new(label, Choice::Act(action)));
        match (question, command) {
            (Question::Turn, Command::Wait) => act("wait", Action::Pass),
            (Question::Turn, _) => turn_item(command, known),
            (Question::Advantage { against }, Command::Report) => {
                act(&format!("report {against}"), Action::Report)
            }
            (Question::Advantage { .. }, Command::Wait) => act("keep silent", Action::Pass),
            (Question::Dispute { accused, .. }, Command::Answer(answer @ Answer::Agree)) => {
                act(&format!("agree: expel {accused}"), Action::Answer(answer))
            }
            (Question::Dispute { accuser, .. }, Command::Answer(answer)) => {
                act(&format!("object: report {accuser}"), Action::Answer(answer))
            }
            (Question::Dispute { .. }, Command::Wait) => {
                act("abstain", Action::Answer(Answer::Abstain))
            }
            _ => None,
        }
    }

    fn briefing(&self, role: Role) -> &'static [&'static str] {
        match role {
            Role::Crewmate => &[
                "Repair every machine (⚙), or expel every impostor.",
                "Look for a broken machine, repair it, and move on.",
                "You notice others only when they work or kill.",
            ],
            Role::Impostor => &[
                "Kill the whole crew before they repair every machine.",
                "Look for crew. Kill one who is alone; before a crowd,",
                "pretend to work, and they will take your side.",
            ],
        }
    }

    fn legend(&self, _: &Knowledge) -> Vec<String> {
        vec!["⚙ broken machine  ✓ fixed  † body  [you]  Name? last seen".to_owned()]
    }

    fn hint(&self, known: &Knowledge, question: Question) -> String {
        match (question, &known.now().view) {
            (Question::Turn, &GameView::Classic { state, .. }) => {
                turn_hint(known, state).to_owned()
            }
            (Question::Advantage { .. }, _) => {
                "If one crewmate believes you, they are expelled. If one objects, you are next."
                    .to_owned()
            }
            (Question::Dispute { .. }, _) if known.is_impostor() => {
                "Answers are secret, and only those of the crew count.".to_owned()
            }
            (Question::Dispute { accuser, accused }, _) => {
                let of = |who| {
                    strongest_evidence(known, who).map_or("nothing known", Evidence::describe)
                };
                format!("{accuser}: {}. {accused}: {}. One vote expels.", of(accuser), of(accused))
            }
            _ => String::new(),
        }
    }

    fn hint_after_killing(&self, _: &Knowledge, _: SeatId) -> String {
        "It costs you your next turn.".to_owned()
    }
}

fn turn_item(command: Command, known: &Knowledge) -> Option<Item> {
    const FIND_CREW: &str = "Look first: you can only do that to crew whom you have just found.";
    let attempt = |label: &str, action, reason: &str| match known.can(action) {
        true => Item::new(label, Choice::Act(action)),
        false => Item::refused(label, reason),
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
        (Command::Kill, true) => {
            Item::kill(known).unwrap_or_else(|| Item::refused("kill", FIND_CREW))
        }
        (Command::Deceive, true) => attempt("pretend to work", Action::Deceive, FIND_CREW),
        (Command::Move, _) => {
            let next = *known.map.exits(known.now().room).first()?;
            let label = format!("move to {}", known.room_name(next));
            Item::new(label, Choice::Act(Action::Move)).leads_to(next)
        }
        _ => return None,
    })
}

fn turn_hint(known: &Knowledge, state: ClassicState) -> &'static str {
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
