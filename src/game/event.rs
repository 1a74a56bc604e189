//! What happens in a game.

use serde::Serialize;

use super::{
    Action, Answer, Claim, ClassicState, Ending, Map, Refusal, Role, RoomId, Sabotage, SeatId,
    SeatSet, Stall, Statement, Tick,
};

/// One of a map's tasks: `map.room(room).tasks[index]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct TaskId {
    pub room: RoomId,
    pub index: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Console {
    /// Read for the doors of this room.
    DoorLog(RoomId),
    Monitors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum GameEvent {
    /// Opens every log. `machines` is the number in each room: none in voyage.
    Launched {
        seats: u8,
        machines: u16,
    },
    Boarded {
        seat: SeatId,
        role: Role,
        room: RoomId,
    },
    Moved {
        seat: SeatId,
        from: RoomId,
        to: RoomId,
    },
    Killed {
        killer: SeatId,
        victim: SeatId,
        room: RoomId,
    },
    /// `role` is given if the rules reveal it.
    Expelled {
        seat: SeatId,
        role: Option<Role>,
    },
    Passed {
        seat: SeatId,
    },
    Refused {
        seat: SeatId,
        action: Action,
        reason: Refusal,
    },
    Stalled {
        seat: SeatId,
        reason: Stall,
    },
    Ended(Ending),
    /// How work, real or not, looks to an onlooker. It is noticed, but never logged.
    SeenWorking {
        seat: SeatId,
        room: RoomId,
    },

    // Classic only.
    Looked {
        seat: SeatId,
        room: RoomId,
        found: ClassicState,
        seen: SeatSet,
    },
    Repaired {
        seat: SeatId,
        room: RoomId,
    },
    RepairFailed {
        seat: SeatId,
        room: RoomId,
    },
    Deceived {
        seat: SeatId,
        room: RoomId,
    },
    /// The victim had left or died since the killer looked.
    Missed {
        killer: SeatId,
        victim: SeatId,
        room: RoomId,
    },
    /// `counter` marks the second round, in which an objector reports the first accuser.
    Accused {
        accuser: SeatId,
        accused: SeatId,
        counter: bool,
    },
    Answered {
        seat: SeatId,
        answer: Answer,
        accuser: SeatId,
        accused: SeatId,
    },
    Acquitted {
        seat: SeatId,
    },

    // Voyage only.
    Assigned {
        seat: SeatId,
        task: TaskId,
    },
    /// One tick of a task that is not the last.
    Worked {
        seat: SeatId,
        task: TaskId,
    },
    /// `visibly` tells onlookers that the task was real.
    Finished {
        seat: SeatId,
        task: TaskId,
        visibly: bool,
    },
    /// Without ghosts, a task of the dead counts as done.
    WrittenOff {
        seat: SeatId,
        task: TaskId,
    },
    Faked {
        seat: SeatId,
        room: RoomId,
    },
    EnteredVent {
        seat: SeatId,
        room: RoomId,
    },
    LeftVent {
        seat: SeatId,
        room: RoomId,
    },
    Sabotaged {
        seat: SeatId,
        kind: Sabotage,
    },
    /// What everyone learns of a sabotage. A reactor melts down at the end of tick `deadline`.
    Alarm {
        kind: Sabotage,
        deadline: Option<Tick>,
    },
    Fixing {
        seat: SeatId,
        kind: Sabotage,
        room: RoomId,
    },
    Restored(Sabotage),
    /// `body` is the one reported, in `room`; with none, the button there was pressed.
    MeetingCalled {
        caller: SeatId,
        body: Option<SeatId>,
        room: RoomId,
    },
    /// Killed since the last meeting, as everyone learns when the next begins.
    Mourned {
        seat: SeatId,
    },
    Said {
        seat: SeatId,
        statement: Statement,
    },
    /// A ballot as it is cast, in secret.
    Voted {
        seat: SeatId,
        against: Option<SeatId>,
    },
    /// A ballot as it is read out to everyone, once all are in.
    Counted {
        voter: SeatId,
        against: Option<SeatId>,
    },
    NobodyExpelled {
        tie: bool,
    },
    /// The meeting is over, and everyone stands in this room.
    Adjourned {
        room: RoomId,
    },
    /// What a player alone finds out, from a body, a console or its special role.
    Noted {
        seat: SeatId,
        claim: Claim,
    },
    Examined {
        seat: SeatId,
        victim: SeatId,
        room: RoomId,
    },
    UsedConsole {
        seat: SeatId,
        room: RoomId,
        console: Console,
    },
    Tagged {
        seat: SeatId,
        who: SeatId,
    },
    Invited {
        seat: SeatId,
        who: SeatId,
    },
    Responded {
        seat: SeatId,
        leader: SeatId,
        accepts: bool,
    },
    Parted {
        leader: SeatId,
        follower: SeatId,
    },
}

/// How much an event matters to someone following the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Importance {
    /// Setting up, walking, looking: most of a log.
    Routine,
    Notable,
    /// Kills, reports, expulsions, alarms and the end: what a timeline marks.
    Major,
}

impl GameEvent {
    /// Every value of [`kind`](Self::kind).
    pub(crate) const KINDS: [&str; 24] = [
        "start",
        "move",
        "kill",
        "expulsion",
        "pass",
        "refusal",
        "stall",
        "end",
        "work",
        "look",
        "repair",
        "deceit",
        "miss",
        "report",
        "vote",
        "acquittal",
        "task",
        "vent",
        "sabotage",
        "fix",
        "meeting",
        "statement",
        "clue",
        "escort",
    ];

    /// One word for this sort of event, as a breakpoint names it.
    pub(crate) fn kind(&self) -> &'static str {
        use GameEvent::*;
        match self {
            Launched { .. } | Boarded { .. } | Assigned { .. } => "start",
            Moved { .. } => "move",
            Killed { .. } => "kill",
            Expelled { .. } => "expulsion",
            Passed { .. } => "pass",
            Refused { .. } => "refusal",
            Stalled { .. } => "stall",
            Ended(_) => "end",
            SeenWorking { .. } | RepairFailed { .. } | Worked { .. } => "work",
            Looked { .. } => "look",
            Repaired { .. } => "repair",
            Deceived { .. } | Faked { .. } => "deceit",
            Missed { .. } => "miss",
            Accused { .. } | MeetingCalled { .. } => "report",
            Answered { .. } | Voted { .. } => "vote",
            Acquitted { .. } | NobodyExpelled { .. } => "acquittal",
            Finished { .. } | WrittenOff { .. } => "task",
            EnteredVent { .. } | LeftVent { .. } => "vent",
            Sabotaged { .. } | Alarm { .. } => "sabotage",
            Fixing { .. } | Restored(_) => "fix",
            Mourned { .. } | Counted { .. } | Adjourned { .. } => "meeting",
            Said { .. } => "statement",
            Noted { .. } | Examined { .. } | UsedConsole { .. } | Tagged { .. } => "clue",
            Invited { .. } | Responded { .. } | Parted { .. } => "escort",
        }
    }

    pub(crate) fn importance(&self) -> Importance {
        use GameEvent::*;
        match self {
            Killed { .. }
            | Expelled { .. }
            | Ended(_)
            | Accused { .. }
            | Alarm { .. }
            | MeetingCalled { .. } => Importance::Major,
            Launched { .. }
            | Boarded { .. }
            | Assigned { .. }
            | Moved { .. }
            | Passed { .. }
            | Looked { .. }
            | RepairFailed { .. }
            | Worked { .. }
            | Faked { .. }
            | Fixing { .. }
            | Counted { .. }
            | Adjourned { .. }
            | Parted { .. }
            | UsedConsole { console: Console::Monitors, .. }
            | Noted {
                claim: Claim::Camera { .. } | Claim::Logged { .. } | Claim::Tracked { .. },
                ..
            } => Importance::Routine,
            _ => Importance::Notable,
        }
    }

    /// The player who did it, and so knows all of it.
    pub(crate) fn actor(&self) -> Option<SeatId> {
        use GameEvent::*;
        match *self {
            Boarded { seat, .. }
            | Moved { seat, .. }
            | Killed { killer: seat, .. }
            | Passed { seat }
            | Refused { seat, .. }
            | Stalled { seat, .. }
            | SeenWorking { seat, .. }
            | Looked { seat, .. }
            | Repaired { seat, .. }
            | RepairFailed { seat, .. }
            | Deceived { seat, .. }
            | Missed { killer: seat, .. }
            | Accused { accuser: seat, .. }
            | Answered { seat, .. }
            | Assigned { seat, .. }
            | Worked { seat, .. }
            | Finished { seat, .. }
            | Faked { seat, .. }
            | EnteredVent { seat, .. }
            | LeftVent { seat, .. }
            | Sabotaged { seat, .. }
            | Fixing { seat, .. }
            | MeetingCalled { caller: seat, .. }
            | Said { seat, .. }
            | Voted { seat, .. }
            | Noted { seat, .. }
            | Examined { seat, .. }
            | UsedConsole { seat, .. }
            | Tagged { seat, .. }
            | Invited { seat, .. }
            | Responded { seat, .. } => Some(seat),
            Launched { .. }
            | Expelled { .. }
            | Ended(_)
            | Acquitted { .. }
            | Alarm { .. }
            | Restored(_)
            | WrittenOff { .. }
            | Mourned { .. }
            | Counted { .. }
            | NobodyExpelled { .. }
            | Adjourned { .. }
            | Parted { .. } => None,
        }
    }

    /// The player to whom it was done, or about whom it was said.
    pub(crate) fn subject(&self) -> Option<SeatId> {
        use GameEvent::*;
        match *self {
            Killed { victim: seat, .. }
            | Missed { victim: seat, .. }
            | Expelled { seat, .. }
            | Accused { accused: seat, .. }
            | Answered { accused: seat, .. }
            | Acquitted { seat }
            | WrittenOff { seat, .. }
            | Mourned { seat }
            | Examined { victim: seat, .. }
            | Tagged { who: seat, .. }
            | Invited { who: seat, .. }
            | Responded { leader: seat, .. }
            | Parted { follower: seat, .. } => Some(seat),
            MeetingCalled { body: seat, .. }
            | Voted { against: seat, .. }
            | Counted { against: seat, .. } => seat,
            Said { statement, .. } => statement.subject(),
            _ => None,
        }
    }

    /// Where it happened. A move happens where it ends.
    pub(crate) fn room(&self) -> Option<RoomId> {
        use GameEvent::*;
        match *self {
            Boarded { room, .. }
            | Moved { to: room, .. }
            | Killed { room, .. }
            | SeenWorking { room, .. }
            | Looked { room, .. }
            | Repaired { room, .. }
            | RepairFailed { room, .. }
            | Deceived { room, .. }
            | Missed { room, .. }
            | Faked { room, .. }
            | EnteredVent { room, .. }
            | LeftVent { room, .. }
            | Fixing { room, .. }
            | MeetingCalled { room, .. }
            | Adjourned { room }
            | Examined { room, .. }
            | UsedConsole { room, .. } => Some(room),
            Worked { task, .. } | Finished { task, .. } => Some(task.room),
            _ => None,
        }
    }

    /// Whether the players and the room that it places exist: a log from a file may be damaged.
    pub(crate) fn fits(&self, map: &Map, seats: usize) -> bool {
        let mut players = [self.actor(), self.subject()].into_iter().flatten();
        players.all(|seat| seat.index() < seats)
            && self.room().is_none_or(|room| room.index() < map.room_count())
    }
}
