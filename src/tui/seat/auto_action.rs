//! Actions that one key repeats over several turns, and what stops them early.

use crate::game::analysis::Knowledge;
use crate::game::{Action, Question, RoomId, SeatId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AutoAction {
    Walk(RoomId),
    /// Work until fewer than this many tasks are left.
    Work {
        tasks: usize,
    },
    Fake {
        turns: u8,
    },
    /// Walk to the sabotage, and undo it.
    Fix,
    /// Keep to the room that a player is in, or was seen to leave for.
    Follow {
        who: SeatId,
        turns: u8,
    },
    /// Walk to the emergency button, and press it.
    Button,
}

impl AutoAction {
    /// This turn's action, or `None` when it is done or cannot go on.
    pub(super) fn next(&mut self, known: &Knowledge) -> Option<Action> {
        let walk = |to| known.map.step_towards(known.now().room, to).map(Action::Go);
        let action = match self {
            _ if known.now().question != Some(Question::Turn) => return None,
            Self::Walk(room) => walk(*room)?,
            Self::Work { tasks } if known.task_rooms().count() < *tasks => return None,
            Self::Work { .. } => Action::Work,
            Self::Fake { turns } => {
                *turns = turns.checked_sub(1)?;
                Action::Fake
            }
            Self::Fix => walk(known.surroundings()?.sabotage?.room).unwrap_or(Action::Fix),
            Self::Follow { who, turns } => {
                *turns = turns.checked_sub(1)?;
                let stay = if known.can(Action::Fake) { Action::Fake } else { Action::Pass };
                walk(known.scene.players.get(who.index())?.room?).unwrap_or(stay)
            }
            Self::Button => walk(known.map.meeting_room()).unwrap_or(Action::Button),
        };
        known.can(action).then_some(action)
    }

    /// Why to stop, if something has changed since the player's last turn.
    pub(super) fn interruption(self, before: &Encounter, known: &Knowledge) -> Option<String> {
        let now = Encounter::at(known);
        match now {
            _ if known.can(Action::Report) => Some("There is a body here.".to_owned()),
            _ if now == *before => None,
            Encounter::Victim(other) => {
                Some(format!("You are alone with {other}, and ready to kill."))
            }
            Encounter::Threat(other) if matches!(self, Self::Work { .. }) => {
                Some(format!("You stop working: only {other} is here."))
            }
            Encounter::Threat(_) | Encounter::Nobody => None,
        }
    }

    pub(super) fn describe(self, known: &Knowledge) -> String {
        match self {
            Self::Walk(room) => format!("Walking to {}", known.room_name(room)),
            Self::Work { .. } => "Working".to_owned(),
            Self::Fake { .. } => "Faking a task".to_owned(),
            Self::Follow { who, .. } => format!("Following {who}"),
            Self::Button => "Walking to the button".to_owned(),
            Self::Fix => "Fixing the sabotage".to_owned(),
        }
    }
}

/// Whom the player is alone with, where that matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encounter {
    Nobody,
    /// The player could kill this crewmate unseen.
    Victim(SeatId),
    /// The player could be killed unseen, if this one is an impostor.
    Threat(SeatId),
}

impl Encounter {
    pub(super) fn at(known: &Knowledge) -> Self {
        let victim = known.alone_with().filter(|_| !known.victims().is_empty());
        victim.map(Self::Victim).or(known.threat().map(Self::Threat)).unwrap_or(Self::Nobody)
    }
}
