//! What the learner protocols of all games are made of. A learner is told its rewards, and in some
//! games its state, which other bots are not.

use super::scorekeeper::Scorekeeper;
use crate::agentspeak::code::Program;
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::game::{Game, Question, SeatId, Situation};
use crate::learn::names::{NEW_ST, REWARD};

/// A learner is a program with a plan of its own for `+new_st(_, _)` or `+reward(_)`.
pub(super) fn is_learner(program: &Program) -> bool {
    let plans = |event: Term| program.plans().relevant(TriggerKind::BeliefAdded, &event).len();
    let for_anything = plans(Term::Nil);
    plans(NEW_ST.term([Term::Nil, Term::Nil])).max(plans(REWARD.term([Term::Nil]))) > for_anything
}

/// A point in the turn loop at which a game may send a learner a signal.
#[derive(Clone, Copy)]
pub(crate) enum Occasion {
    /// It has been told of every event so far.
    CaughtUp,
    /// It has been asked, and has not acted unprompted.
    Asked(Question),
    Interrupted(Interruption),
    /// Sent to the living and the dead.
    GameOver,
}

/// A choice outside a learner's turn, about something that it saw. The answer is rewarded, but
/// costs no turn and never reaches the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interruption {
    pub cause: Symbol,
    /// The player whom it saw.
    pub about: SeatId,
    /// The name of the only action that is accepted.
    pub right_answer: Symbol,
}

/// All that a learner's signal may be made from.
pub(crate) struct Learner<'a> {
    seat: SeatId,
    game: &'a Game,
    scorekeeper: &'a mut Scorekeeper,
}

impl<'a> Learner<'a> {
    /// `None` for a seat that does not learn.
    pub(super) fn at(
        seat: SeatId,
        game: &'a Game,
        scorekeeper: &'a mut Scorekeeper,
    ) -> Option<Self> {
        scorekeeper.is_learner(seat).then_some(Self { seat, game, scorekeeper })
    }

    pub(super) fn situation(&self) -> Situation {
        self.game.situation(self.seat)
    }

    /// What it has earned since this was last called.
    pub(super) fn take_reward(&mut self) -> f64 {
        self.scorekeeper.take(self.game, self.seat)
    }
}
