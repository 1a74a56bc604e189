//! The public record of a meeting: what everybody knows of the round, and what has been said.

use serde::Serialize;

use super::{LineNumber, RoomId, SeatId, SeatSet, Statement, Tick};

/// It holds nothing that any seat does not know.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Record {
    /// The round's ticks. Everyone was in the meeting room at the tick before the first.
    pub first: Tick,
    pub last: Tick,
    pub caller: SeatId,
    /// Where the body was found, or the button pressed.
    pub room: RoomId,
    pub body: Option<SeatId>,
    /// Those at the meeting.
    pub living: SeatSet,
    /// Everyone killed in this round.
    pub victims: SeatSet,
    /// When the round's first kill cooldown ended.
    pub earliest_death: Tick,
    /// The first and last tick of each spell that ended with the lights out.
    pub blackouts: Vec<(Tick, Tick)>,
    /// By room, the fewest doors and vents between it and `room`.
    #[serde(skip)]
    pub to_scene: Vec<u8>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Line {
    pub number: LineNumber,
    pub speaker: SeatId,
    pub statement: Statement,
    /// In the voice of the speaker's character, if it has one.
    pub words: String,
    /// The line that earned it as a free reply.
    pub reply_to: Option<LineNumber>,
    /// For an argument: its conclusion holds unless one of these is an impostor.
    pub unless: Option<SeatSet>,
}

impl Record {
    pub(crate) fn line(&self, number: LineNumber) -> Option<&Line> {
        self.lines.get(usize::from(number).checked_sub(1)?)
    }

    /// Everyone who was alive when the round began.
    pub(crate) fn aboard(&self) -> SeatSet {
        self.living | self.victims
    }
}
