//! A debugger session that is known to run a game, so that a played game is recorded too.

use crate::arena::{GameRunner, Simulation, inspect};
use crate::debug::{self, Input, Question, Session, StepSize, Stop};
use crate::files::Diagnostics;
use crate::game::{Action, SeatId};

#[derive(Clone)]
pub(super) struct GameSession(pub Session);

impl GameSession {
    /// A copy at the end of the recording, and the person's seat, if there is a game to finish.
    pub(super) fn unfinished(recording: &Session) -> Option<(Self, SeatId)> {
        let mut session = recording.has_human().then(|| recording.clone())?;
        session.resume();
        let simulation = inspect::simulation(&session).filter(|_| !session.is_over())?;
        let seat = simulation.game().seats().find(|&seat| simulation.is_human(seat))?;
        Some((Self(session), seat))
    }

    pub(super) fn take_seat(&mut self, seat: SeatId) {
        debug::apply(&mut self.0, Input::TakeSeat(inspect::agent_of(seat)))
            .expect("the seat is one of this game's");
    }

    pub(super) fn hand_back(&mut self, seat: SeatId) {
        if !self.0.is_over() {
            debug::apply(&mut self.0, Input::HandBack(inspect::agent_of(seat)))
                .expect("the seat is one of this game's");
        }
    }

    pub(super) fn select(&mut self, seat: SeatId) {
        self.0.select(inspect::agent_of(seat));
    }

    /// Why a line of the game's log happened.
    pub(super) fn explain(&self, line: usize) -> String {
        debug::ask(&self.0, &Question::Event(line)).summary
    }

    /// Goes back to the choice behind a line of the log, and selects the agent that made it.
    pub(super) fn rewind_to(&mut self, line: usize) {
        if let Some(node) = debug::ask(&self.0, &Question::Event(line)).nodes.first() {
            node.moment.into_iter().for_each(|moment| self.0.seek(moment));
            node.agent.into_iter().for_each(|agent| self.0.select(agent));
        }
    }
}

impl GameRunner for GameSession {
    fn simulation(&self) -> &Simulation {
        inspect::simulation(&self.0).expect("a seat is taken only in a game")
    }

    /// A breakpoint left from watching only cuts the step short.
    fn run_turn(&mut self) -> bool {
        !matches!(debug::forward(&mut self.0, StepSize::Turn), Stop::End | Stop::Human)
    }

    fn answer(&mut self, seat: SeatId, action: Action) -> Result<(), Diagnostics> {
        let input = self.simulation().choice(seat, action);
        debug::apply(&mut self.0, input)
    }
}
