//! Voyage on the seat screen.

mod hints;
mod leads;
mod turn;

use self::hints::{argument_hint, crew_hint, impostor_hint, reply_hint};
use self::turn::{doors, turn_item};
use super::interface::{GameUi, Preset};
use crate::game::analysis::Knowledge;
use crate::game::{Action, Fate, Question, Role, SeatId, SeatSet, SpecialRole, VoyageRules};
use crate::tui::keys::Keymap;
use crate::tui::seat::auto_action::AutoAction;
use crate::tui::seat::draft::Draft;
use crate::tui::seat::keys::{Command, INQUEST_KEYS, INVITATION_KEYS, MEETING_KEYS, VOYAGE_KEYS};
use crate::tui::seat::menu::{Choice, Item};
use crate::tui::seat::{compose, invent, roster};

pub(super) const INQUEST: Preset = Preset {
    scenario: "inquest",
    about: "a cast, alibis, evidence and arguments",
    levels: [
        "careless opponents; proofs pointed out",
        "sound opponents; lies that you saw marked",
        "sharp opponents, and no help",
    ],
    ..VOYAGE
};

pub(super) const VOYAGE: Preset = Preset {
    scenario: "voyage",
    about: "tasks, vents, sabotage and plain meetings",
    ships: &[("skiff", 6), ("kestrel", 9), ("leviathan", 12)],
    default_ship: 1,
    levels: [
        "against simple bots",
        "clever bots on both sides",
        "against clever bots, with simple allies",
    ],
};

impl GameUi for VoyageRules {
    fn keymap(&self, question: Question) -> &'static Keymap<Command> {
        match question {
            Question::Turn => &VOYAGE_KEYS,
            Question::Invited { .. } => &INVITATION_KEYS,
            _ if self.testimony => &INQUEST_KEYS,
            _ => &MEETING_KEYS,
        }
    }

    fn item(&self, known: &Knowledge, question: Question, command: Command) -> Option<Item> {
        let act = |label: &str, action| Some(Item::new(label, Choice::Act(action)));
        match (question, command) {
            (Question::Turn, Command::Wait) => act("wait", Action::Pass),
            (Question::Turn, _) => turn_item(command, known, known.surroundings()?, self),
            (Question::Invited { by }, Command::Accept) => {
                Some(Item::new(format!("go with {by}"), Choice::Run(AutoAction::ComeAlong)))
            }
            (Question::Invited { .. }, Command::Wait) => act("decline", Action::Decline),
            (Question::Speak { .. }, _) => speech_item(command, known, self).map(Item::inline),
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
            Question::Turn => items.into_iter().chain(doors(known)).collect(),
            _ => items,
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

    fn legend(&self, known: &Knowledge) -> Vec<String> {
        let marks = [
            (!known.is_impostor(), "⚙ your task"),
            (self.vents, "▤ vent"),
            (self.buttons > 0, "◎ meeting button"),
            (self.door_log > 0, "§ door log"),
            (self.cameras, "▣ monitors"),
            (self.cameras, "◉ camera"),
            (true, "† body"),
            (true, "[you]"),
            (true, "Name? last seen"),
        ];
        let marks: Vec<_> =
            marks.into_iter().filter(|it| it.0).map(|it| it.1.replace(' ', "\u{a0}")).collect();
        let role =
            known.surroundings().and_then(|around| around.special_role).map(|role| match role {
                SpecialRole::Medic => "You are the medic: at a meeting you know when they died.",
                SpecialRole::Tracker => {
                    "You are the tracker: tag one player a round to learn its route."
                }
            });
        role.map(String::from).into_iter().chain([marks.join("  ")]).collect()
    }

    fn hint(&self, known: &Knowledge, question: Question) -> String {
        match (question, known.surroundings()) {
            (Question::Turn, Some(around)) if known.is_impostor() => impostor_hint(known, around),
            (Question::Turn, Some(around)) => crew_hint(known, around),
            (Question::Invited { by }, _) if known.is_impostor() => {
                format!("{by} would be your alibi, or your next victim, but others may see you go.")
            }
            (Question::Speak { .. }, _)
                if !self.grounds && compose::suggestions(known).next().is_none() =>
            {
                "Your notebook has nothing to suggest. Press a letter to choose your own words."
                    .to_owned()
            }
            (Question::Invited { by }, _) => {
                format!("Together you are each other's alibi, unless {by} means to kill you.")
            }
            (Question::Speak { .. }, _)
                if self.testimony
                    && let Some(hint) = reply_hint(known) =>
            {
                hint
            }
            (Question::Speak { .. }, _) if self.testimony && known.is_impostor() => {
                "A digit tells the truth. Press r to alter your route, or p to turn on someone."
                    .to_owned()
            }
            (Question::Speak { round, .. }, _) if self.grounds => argument_hint(known, round),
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

    fn hint_after_killing(&self, known: &Knowledge, victim: SeatId) -> String {
        match known.witnesses_of_kill(victim) {
            None => "In the dark, nobody saw.".to_owned(),
            Some(SeatSet::EMPTY) => "Nobody saw. Do not be found here.".to_owned(),
            Some(witnesses) => format!("{} saw it.", known.narrator().names(witnesses)),
        }
    }

    fn work_takes_several_turns(&self) -> bool {
        true
    }

    fn ghosts_work(&self) -> bool {
        self.ghosts
    }
}

fn speech_item(command: Command, known: &Knowledge, rules: &VoyageRules) -> Option<Item> {
    Some(match command {
        Command::Wait if known.asker().is_some() => {
            Item::new("refuse to answer", Choice::Act(Action::Pass))
        }
        Command::Wait if rules.testimony => Item::new("pass once", Choice::Act(Action::Pass)),
        Command::Wait => Item::new("keep silent", Choice::Act(Action::Pass)),
        Command::Listen => Item::new(
            if known.asker().is_some() { "refuse, and listen" } else { "listen until the vote" },
            Choice::Run(AutoAction::Listen { has_passed: false }),
        ),
        Command::Compose(kind) => Item::new(kind.label(), Choice::Draft(Draft::new(kind))),
        Command::Argue if rules.grounds => Item::new("prove or tell…", Choice::Argue),
        Command::Argue => Item::new("tell a note…", Choice::Argue),
        Command::Route => Item::new("my route…", Choice::EditRoute),
        Command::Invent => Item::new("make up…", Choice::Open(invent::kinds(known, false))),
        _ => return None,
    })
}

fn ballots(known: &Knowledge) -> impl Iterator<Item = Item> {
    known.others(Fate::Alive).iter().map(|seat| {
        Item::player(seat, Choice::Act(Action::Vote(Some(seat)))).note(roster::note_on(known, seat))
    })
}
