//! How much the notebook points out.

use crate::game::analysis::{Knowledge, Verdict, check_claim};
use crate::game::{Rules, SeatId, Statement};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HelpLevel {
    Nothing,
    /// Claims that the seat's own notes confirm or refute.
    Marks,
    /// Every argument that could be made, too.
    Arguments,
}

impl HelpLevel {
    pub(super) fn of(known: &Knowledge) -> Self {
        match known.rules {
            Rules::Voyage(rules) if rules.hints == 0 => Self::Nothing,
            Rules::Voyage(rules) if rules.hints > 1 => Self::Arguments,
            _ => Self::Marks,
        }
    }
}

/// What the notebook says of another player's statement, if anything.
pub(super) fn verdict(known: &Knowledge, speaker: SeatId, statement: Statement) -> Option<Verdict> {
    let is_checked = speaker != known.me() && HelpLevel::of(known) > HelpLevel::Nothing;
    is_checked.then(|| check_claim(known, speaker, statement)).flatten()
}
