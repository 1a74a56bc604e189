//! Actions that one key repeats over several turns, and what stops them early.

use crate::game::analysis::{Knowledge, Lead, lead};
use crate::game::{Action, Question, RoomId, SeatId};

pub(super) const FOLLOWING_TURNS: u8 = 10;
pub(super) const WATCHING_TURNS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AutoAction {
    Walk(RoomId),
    /// Walk to the room, and work until fewer than this many tasks are left. Then go on to the
    /// nearest task, unless there is a lead to weigh against it.
    Work {
        room: RoomId,
        tasks: usize,
    },
    /// Walk to the monitors, and watch for this many turns.
    Watch {
        turns: u8,
    },
    /// Walk to the door log, and read it for this room. `None` once that is done.
    ReadLog(Option<RoomId>),
    /// Accept an invitation, and keep to the leader for as long as the escort lasts.
    ComeAlong,
    Fake {
        turns: u8,
    },
    /// Examine the body, and then report it.
    Inspect {
        has_examined: bool,
    },
    /// Keep silent until the vote, or until owed a reply.
    Listen,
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
    pub(super) fn work_in(room: RoomId, known: &Knowledge) -> Self {
        Self::Work { room, tasks: known.task_rooms().count() }
    }
    /// This turn's action, or `None` when it is done or cannot go on.
    pub(super) fn next(&mut self, known: &Knowledge) -> Option<Action> {
        let walk = |to| known.map.step_towards(known.now().room, to).map(Action::Go);
        let has_escort = known.surroundings().is_some_and(|around| around.escort.is_some());
        let action = match self {
            Self::ComeAlong if known.can(Action::Accept) && !has_escort => Action::Accept,
            Self::Listen => {
                let is_free = known.surroundings()?.reply_to.is_none();
                let has_floor = matches!(known.now().question, Some(Question::Speak { .. }));
                return (is_free && has_floor).then_some(Action::Pass);
            }
            _ if known.now().question != Some(Question::Turn) => return None,
            Self::Inspect { has_examined } => match std::mem::replace(has_examined, true) {
                true => Action::Report,
                false => Action::Examine,
            },
            Self::ComeAlong => {
                let escort = known.surroundings()?.escort?;
                let idle = [Action::Work, Action::Fake].into_iter().find(|&it| known.can(it));
                walk(escort.room).or(idle).unwrap_or(Action::Pass)
            }
            Self::Watch { turns } => walk(known.map.monitor_room()).or_else(|| {
                *turns = turns.checked_sub(1)?;
                Some(Action::Watch)
            })?,
            Self::ReadLog(None) => return None,
            Self::ReadLog(of) => {
                walk(known.map.log_room()).or_else(|| of.take().map(Action::ReadLog))?
            }
            Self::Walk(room) => walk(*room)?,
            Self::Work { tasks, .. } if known.task_rooms().count() < *tasks => {
                let is_plain = lead(known).is_none() && known.threat().is_none();
                *self = Self::work_in(known.nearest_task().filter(|_| is_plain)?, known);
                return self.next(known);
            }
            Self::Work { room, .. } => walk(*room).unwrap_or(Action::Work),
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
            _ if matches!(self, Self::Inspect { .. } | Self::Listen) => None,
            _ if known.can(Action::Report) => Some("There is a body here.".to_owned()),
            _ if now == *before => None,
            Encounter::Victim(other) => {
                Some(format!("You are alone with {other}, and ready to kill."))
            }
            Encounter::Threat(other) if self.stays_put(known) => {
                Some(format!("You stop: only {other} is here."))
            }
            Encounter::Lead(_) if matches!(self, Self::Work { .. }) => {
                Some("You stop: there is something to look into.".to_owned())
            }
            Encounter::Threat(_) | Encounter::Lead(_) | Encounter::Nobody => None,
        }
    }

    fn stays_put(self, known: &Knowledge) -> bool {
        match self {
            Self::Work { room, .. } => room == known.now().room,
            Self::Watch { .. } => known.map.monitor_room() == known.now().room,
            _ => false,
        }
    }

    pub(super) fn describe(self, known: &Knowledge) -> String {
        match self {
            Self::Walk(room) => format!("Walking to {}", known.room_name(room)),
            Self::Work { .. } if self.stays_put(known) => "Working".to_owned(),
            Self::Work { room, .. } => format!("Walking to your task in {}", known.room_name(room)),
            Self::Watch { .. } if self.stays_put(known) => "Watching the cameras".to_owned(),
            Self::Watch { .. } => "Walking to the monitors".to_owned(),
            Self::ReadLog(_) => "Walking to the door log".to_owned(),
            Self::ComeAlong => "Keeping together".to_owned(),
            Self::Fake { .. } => "Faking a task".to_owned(),
            Self::Follow { who, .. } => format!("Following {who}"),
            Self::Inspect { .. } => "Examining the body, and raising the alarm".to_owned(),
            Self::Listen => "Listening".to_owned(),
            Self::Button => "Walking to the button".to_owned(),
            Self::Fix => "Fixing the sabotage".to_owned(),
        }
    }
}

/// Whom the player is alone with, or has just seen, where that matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encounter {
    Nobody,
    /// The player could kill this crewmate unseen.
    Victim(SeatId),
    /// The player could be killed unseen, if this one is an impostor.
    Threat(SeatId),
    Lead(Lead),
}

impl Encounter {
    pub(super) fn at(known: &Knowledge) -> Self {
        let victim = known.alone_with().filter(|_| !known.victims().is_empty());
        let lead = lead(known).filter(|it| it.is_urgent()).map(Self::Lead);
        victim
            .map(Self::Victim)
            .or(lead)
            .or(known.threat().map(Self::Threat))
            .unwrap_or(Self::Nobody)
    }
}
