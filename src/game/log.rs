//! A game's log, and how much of it each player notices.

use serde::Serialize;

use super::{GameEvent, SeatId, SeatSet, Tick};

impl GameEvent {
    /// How it looks to anyone but the player who did it.
    fn appearance(self) -> Self {
        use GameEvent::*;
        match self {
            Repaired { seat, room }
            | Deceived { seat, room }
            | Faked { seat, room }
            | UsedConsole { seat, room, .. } => SeenWorking { seat, room },
            Worked { seat, task } | Finished { seat, task, visibly: false } => {
                SeenWorking { seat, room: task.room }
            }
            _ => self,
        }
    }
}

/// A line of a game's log: the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Logged {
    pub tick: Tick,
    pub event: GameEvent,
    /// Who noticed, besides the actor.
    pub witnesses: SeatSet,
}

impl Logged {
    /// The only way by which an event reaches a seat.
    pub(crate) fn noticed_by(&self, seat: SeatId) -> Option<Noticed> {
        let event = if self.event.actor() == Some(seat) {
            self.event
        } else if self.witnesses.contains(seat) {
            self.event.appearance()
        } else {
            return None;
        };
        Some(Noticed { tick: self.tick, event })
    }
}

/// An event as it looked to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Noticed {
    pub tick: Tick,
    pub event: GameEvent,
}
