//! Who made the choice behind each line of a game's log.

use super::{Chooser, Simulation};
use crate::game::GameEvent;

impl Simulation {
    /// The choice behind a line of the game's log. Verdicts and lost turns have none.
    pub(crate) fn cause(&self, line: usize) -> Option<Chooser> {
        let log = self.game.log().get(..=line)?;
        let line = match log[line].event {
            GameEvent::Counted { voter, .. } => log.iter().rposition(
                |earlier| matches!(earlier.event, GameEvent::Voted { seat, .. } if seat == voter),
            )?,
            GameEvent::Alarm { .. } | GameEvent::LeftVent { .. } => line - 1,
            // The rules make a counter-report for whoever objected.
            GameEvent::Accused { accuser, counter: true, .. } => log.iter().rposition(
                |earlier| matches!(earlier.event, GameEvent::Answered { seat, .. } if seat == accuser),
            )?,
            _ => line,
        };
        let at =
            |line| Some(self.causes[self.causes.binary_search_by_key(&line, |it| it.0).ok()?].1);
        // The rules cast the ballot of a program that lost the choice.
        let is_ballot =
            matches!(log[line].event, GameEvent::Voted { .. } | GameEvent::Answered { .. });
        at(line).or_else(|| {
            at(line.checked_sub(1)?).filter(|it| {
                is_ballot
                    && matches!(it, Chooser::Program(_))
                    && log[line - 1].event.actor() == log[line].event.actor()
            })
        })
    }
}
