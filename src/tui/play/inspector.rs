//! Opening the debugger on a copy of a played game.

use super::game_session::GameSession;
use crate::arena::GameRunner;
use crate::debug::{Moment, Question};
use crate::game::SeatId;
use crate::tui::watch::Watch;

/// The watch screen, explaining a line of the game's log if one is given.
pub(super) fn inspector(session: GameSession, line: Option<usize>) -> Watch {
    match line {
        Some(line) => Watch::explaining(session.0, &Question::Event(line)),
        None => Watch::new(session.0),
    }
}

/// At the choice behind this line of the log, or else at the end.
pub(crate) fn inspect_line(session: &GameSession, line: Option<usize>) -> Watch {
    let mut copy = session.clone();
    line.into_iter().for_each(|line| copy.rewind_to(line));
    inspector(copy, line).aside()
}

/// On what a bot believed of `viewer` at a moment.
pub(crate) fn inspect_mind(
    session: &GameSession,
    viewer: SeatId,
    bot: SeatId,
    moment: Moment,
) -> Watch {
    let mut copy = session.clone();
    copy.0.seek(moment);
    copy.select(bot);
    let question = copy.simulation().suspicion_question(bot, viewer);
    Watch::explaining(copy.0, &question).aside()
}
