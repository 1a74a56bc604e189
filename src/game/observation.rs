//! All that one seat knows. Percepts and a human's screen are both made from this and no more.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Character, Claim, ClassicState, Ending, Fate, LineNumber, Map, Noticed, Question, Record, Role,
    RoomId, Sabotage, SeatId, SeatSet, SpecialRole, TaskId, Tick,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Observation {
    pub now: Situation,
    /// Every event that the seat has noticed, its own actions included, oldest first.
    pub history: Vec<Noticed>,
    /// Voyage: where the seat was and whom it saw there, oldest first. There is one sighting for
    /// each room that it was in during a tick.
    pub sightings: Vec<Sighting>,
    /// Voyage: the record of every meeting, the one under way too.
    pub meetings: Vec<Arc<Record>>,
    /// With `testimony`, all that a living seat could truthfully claim of this round.
    pub notes: Vec<Claim>,
    /// The notes that it took to each meeting.
    #[serde(skip)]
    pub meeting_notes: Vec<Arc<[Claim]>>,
    /// By seat. A person's seat has no character.
    pub cast: Vec<Option<Arc<Character>>>,
}

/// What a seat knows of the present moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Situation {
    pub seat: SeatId,
    pub role: Role,
    pub fate: Fate,
    pub tick: Tick,
    pub room: RoomId,
    /// What the game is asking this seat, if anything.
    pub question: Option<Question>,
    /// The task bar, which everyone sees.
    pub progress: Progress,
    pub ending: Option<Ending>,
    pub view: GameView,
}

/// The part of a situation that only one of the games has.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) enum GameView {
    /// `seen` holds the crewmates that an impostor's look has just found.
    Classic {
        state: ClassicState,
        seen: SeatSet,
    },
    Voyage(Surroundings),
}

/// What a voyage player sees around it, and its own tasks and cooldowns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Surroundings {
    /// The other living players in the room. In the dark a living crewmate sees none.
    pub company: SeatSet,
    pub bodies: SeatSet,
    /// Everyone not yet announced as dead or ejected, this seat included.
    pub aboard: SeatSet,
    /// The other impostors, for an impostor.
    pub partners: SeatSet,
    /// This seat's tasks, finished ones too.
    pub tasks: Vec<AssignedTask>,
    pub sabotage: Option<ActiveSabotage>,
    /// Ticks until this impostor may kill; 0 is now.
    pub kill_in: Option<Tick>,
    /// Ticks until this impostor may sabotage; 0 is now. `None` while a sabotage is under way.
    pub sabotage_in: Option<Tick>,
    /// Presses of the emergency button left, and ticks until it works.
    pub buttons: u8,
    pub button_in: Tick,
    pub in_meeting: bool,
    /// The line that this seat is being given a free reply to.
    pub reply_to: Option<LineNumber>,
    pub special_role: Option<SpecialRole>,
    /// Whether it is the tracker, and has yet to tag anyone in this round.
    pub can_track: bool,
    pub escort: Option<Escort>,
}

/// Two players who have agreed to keep together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Escort {
    pub leader: SeatId,
    pub follower: SeatId,
    /// Its last tick.
    pub until: Tick,
    /// Where the leader is.
    pub room: RoomId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Progress {
    pub done: u32,
    pub total: u32,
}

/// A task that a crewmate was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct AssignedTask {
    pub task: TaskId,
    /// Turns of work still to do; 0 once it is finished.
    pub left: u8,
}

/// A sabotage under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct ActiveSabotage {
    pub kind: Sabotage,
    /// Where it is fixed.
    pub room: RoomId,
    /// The last tick in which a reactor can be saved.
    pub deadline: Option<Tick>,
}

impl ActiveSabotage {
    pub(super) fn new(map: &Map, kind: Sabotage, deadline: Option<Tick>) -> Self {
        let room = match kind {
            Sabotage::Lights => map.lights(),
            Sabotage::Reactor => map.reactor(),
        };
        Self { kind, room, deadline }
    }
}

/// What a seat saw in one room during one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Sighting {
    pub tick: Tick,
    pub room: RoomId,
    /// Everyone seen in the room at some moment of that tick.
    pub company: SeatSet,
    pub bodies: SeatSet,
}
