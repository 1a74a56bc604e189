//! How much the notebook points out.

use crate::game::analysis::{Knowledge, Verdict, check_claim};
use crate::game::{Line, Rules, SeatId, Statement};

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

/// Whether the notebook marks the line as false.
pub(super) fn is_marked_false(known: &Knowledge, line: &Line) -> bool {
    matches!(verdict(known, line.speaker, line.statement), Some(Verdict::Contradicted(_)))
}

/// The latest line that is marked as false, and whose speaker this seat has not accused since.
pub(super) fn unanswered_lie(known: &Knowledge) -> Option<&Line> {
    let lines = &known.record().filter(|_| known.in_meeting())?.lines;
    let is_answered = |lie: &Line| {
        let mut own = lines.iter().filter(|it| it.speaker == known.me() && it.number > lie.number);
        own.any(|it| it.statement.accused().contains(lie.speaker))
    };
    // A bare accusation of this seat is false too, but there is nothing in it to refute.
    let mut claims = lines.iter().rev().filter(|line| !line.statement.claims().is_empty());
    claims.find(|line| is_marked_false(known, line) && !is_answered(line))
}

/// What the notebook says of another player's statement, if anything.
pub(super) fn verdict(known: &Knowledge, speaker: SeatId, statement: Statement) -> Option<Verdict> {
    let is_checked = speaker != known.me() && HelpLevel::of(known) > HelpLevel::Nothing;
    is_checked.then(|| check_claim(known, speaker, statement)).flatten()
}
