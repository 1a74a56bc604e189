//! What came of asking an outside seat.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::debug::SeatReply;
use crate::files::grouped;
use crate::game::SeatId;

#[derive(Clone)]
pub(in crate::arena) struct Exchange {
    pub seat: SeatId,
    /// The length of the game's log when the seat was asked.
    pub line: usize,
    pub reply: Arc<SeatReply>,
    pub loss: Option<Loss>,
}

impl Exchange {
    /// Whether it is this very exchange, and not an equal one of another game or branch.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.reply, &other.reply) && self.line == other.line
    }
}

/// Why a reply lost its choice.
#[derive(Clone, Copy)]
pub(in crate::arena) enum Loss {
    Late,
    Malformed,
    Illegal,
}

/// The choices that a program was asked for, and those that it lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct ReplyCounts {
    pub choices: u64,
    pub late: u64,
    pub malformed: u64,
    pub illegal: u64,
}

impl ReplyCounts {
    pub(super) fn count(&mut self, exchange: &Exchange) {
        self.choices += 1;
        match exchange.loss {
            None => {}
            Some(Loss::Late) => self.late += 1,
            Some(Loss::Malformed) => self.malformed += 1,
            Some(Loss::Illegal) => self.illegal += 1,
        }
    }

    pub(crate) fn lost(self) -> u64 {
        self.late + self.malformed + self.illegal
    }
}

impl fmt::Display for ReplyCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lost, choices, late, malformed, illegal] =
            [self.lost(), self.choices, self.late, self.malformed, self.illegal].map(grouped);
        write!(
            f,
            "lost {lost} of its {choices} choices: {late} late, {malformed} malformed, {illegal} illegal"
        )
    }
}
