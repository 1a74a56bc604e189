//! Actions that one key repeats over several turns, and what stops them early.

use super::help_level::unanswered_lie;
use crate::game::analysis::{Knowledge, Lead, lead};
use crate::game::{Action, GameEvent, LineNumber, Question, RoomId, SeatId};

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
    /// Set out for the nearest task, unless there is a lead to weigh against it.
    BackToWork,
    /// Walk to the room, and go back to work if there is no body.
    Search(RoomId),
    /// Walk to the monitors, and watch for this many turns.
    Watch {
        turns: u8,
    },
    /// Walk to the door log, and read it for this room. `None` once that is done.
    ReadLog(Option<RoomId>),
    /// Accept an invitation, and keep to the leader for as long as the escort lasts. A crewmate
    /// then goes back to work.
    ComeAlong,
    Fake {
        turns: u8,
    },
    /// Examine the body, and then report it.
    Inspect {
        has_examined: bool,
    },
    /// Keep silent until the vote, or until owed a reply or told a lie.
    Listen {
        has_passed: bool,
    },
    /// Walk to the sabotage, and undo it. A crewmate then goes back to work.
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

    /// Whether one job is done, and it would now set out for the nearest task.
    pub(super) fn is_between_jobs(self, known: &Knowledge) -> bool {
        match self {
            Self::Work { tasks, .. } => known.task_rooms().count() < tasks,
            Self::BackToWork => true,
            Self::Search(room) => known.now().room == room,
            Self::ComeAlong => {
                !known.is_impostor()
                    && known.now().question == Some(Question::Turn)
                    && known.surroundings().is_some_and(|it| it.escort.is_none())
            }
            Self::Fix => {
                !known.is_impostor() && known.surroundings().is_some_and(|it| it.sabotage.is_none())
            }
            _ => false,
        }
    }

    /// This turn's action, or `None` when it is done or cannot go on.
    pub(super) fn next(&mut self, known: &Knowledge) -> Option<Action> {
        let walk = |to| known.map.step_towards(known.now().room, to).map(Action::Go);
        let has_escort = known.surroundings().is_some_and(|around| around.escort.is_some());
        if self.is_between_jobs(known) {
            *self = Self::work_in(known.nearest_task()?, known);
        }
        let action = match self {
            Self::ComeAlong if known.can(Action::Accept) && !has_escort => Action::Accept,
            Self::Listen { has_passed } => {
                // Pressed when a reply is owed, it declines that one.
                let is_first = !std::mem::replace(has_passed, true);
                let is_free = is_first || known.surroundings()?.reply_to.is_none();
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
            Self::BackToWork => return None,
            Self::Walk(room) | Self::Search(room) => walk(*room)?,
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
    pub(super) fn interruption(
        self,
        before: Encounter,
        weighed: &[Encounter],
        known: &Knowledge,
    ) -> Option<String> {
        let now = Encounter::at(known);
        match now {
            _ if matches!(self, Self::Inspect { .. }) => None,
            _ if known.can(Action::Report) => Some("There is a body here.".to_owned()),
            _ if let Some(who) = refuser(known) => Some(format!("{who} will not come along.")),
            Encounter::Victim(other) if now != before => {
                Some(format!("You are alone with {other}, and ready to kill."))
            }
            _ if weighed.contains(&now) => None,
            Encounter::Lie(line) => Some(format!("Line {line} does not fit your notes.")),
            Encounter::Threat(other) if self.stays_put(known) => {
                Some(format!("You stop: only {other} is here."))
            }
            Encounter::Lead(_) if matches!(self, Self::Work { .. }) => {
                Some("You stop: there is something to look into.".to_owned())
            }
            _ => None,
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
            Self::BackToWork => "Going back to your tasks".to_owned(),
            Self::Walk(room) | Self::Search(room) => {
                format!("Walking to {}", known.room_name(room))
            }
            Self::Work { .. } if self.stays_put(known) => "Working".to_owned(),
            Self::Work { room, .. } => format!("Walking to your task in {}", known.room_name(room)),
            Self::Watch { .. } if self.stays_put(known) => "Watching the cameras".to_owned(),
            Self::Watch { .. } => "Walking to the monitors".to_owned(),
            Self::ReadLog(_) => "Walking to the door log".to_owned(),
            Self::ComeAlong => "Keeping together".to_owned(),
            Self::Fake { .. } => "Faking a task".to_owned(),
            Self::Follow { who, .. } => format!("Following {who}"),
            Self::Inspect { .. } => "Examining the body, and raising the alarm".to_owned(),
            Self::Listen { .. } => "Listening".to_owned(),
            Self::Button => "Walking to the button".to_owned(),
            Self::Fix => "Fixing the sabotage".to_owned(),
        }
    }
}

/// Who has declined an invitation, if making it was the last thing that the player did.
fn refuser(known: &Knowledge) -> Option<SeatId> {
    let me = known.me();
    let mut since = known
        .history()
        .iter()
        .rev()
        .take_while(|it| it.event.actor() != Some(me) && it.tick + 1 >= known.now().tick);
    since.find_map(|it| match it.event {
        GameEvent::Responded { seat, leader, accepts: false } if leader == me => Some(seat),
        _ => None,
    })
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
    Lie(LineNumber),
}

impl Encounter {
    pub(super) fn at(known: &Knowledge) -> Self {
        if known.in_meeting() {
            return unanswered_lie(known).map_or(Self::Nobody, |line| Self::Lie(line.number));
        }
        let victim = known.alone_with().filter(|_| !known.victims().is_empty());
        let lead = lead(known).filter(|it| it.is_urgent()).map(Self::Lead);
        victim.map(Self::Victim).or(lead).or(Self::threat(known)).unwrap_or(Self::Nobody)
    }

    fn threat(known: &Knowledge) -> Option<Self> {
        known.threat().map(Self::Threat)
    }

    /// A refuge is only another way out of the same threat.
    pub(super) fn of(lead: Lead, known: &Knowledge) -> Self {
        Self::threat(known)
            .filter(|_| matches!(lead, Lead::Refuge { .. }))
            .unwrap_or(Self::Lead(lead))
    }

    /// All that the screen now puts to the player.
    pub(super) fn on_show(known: &Knowledge) -> impl Iterator<Item = Self> {
        [Some(Self::at(known)), lead(known).map(Self::Lead), Self::threat(known)]
            .into_iter()
            .flatten()
    }
}
