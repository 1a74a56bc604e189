//! A debugger session that is known to run a game, so that a played game is recorded too.

use crate::arena::{GameRunner, Simulation, inspect};
use crate::debug::{self, Input, Moment, Question, Session, Stop};
use crate::files::Diagnostics;
use crate::game::SeatId;
use crate::record::{self, PlayedGame};

#[derive(Clone)]
pub(crate) struct GameSession(pub Session);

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

    /// Goes back to a moment, and takes the seat there on a new branch.
    pub(super) fn branch_at(&mut self, moment: Moment, seat: SeatId) -> Result<(), Diagnostics> {
        self.0.seek(moment);
        debug::apply(&mut self.0, Input::TakeSeat(inspect::agent_of(seat)))
    }

    pub(crate) fn hand_back(&mut self, seat: SeatId) {
        if !self.0.is_over() {
            debug::apply(&mut self.0, Input::HandBack(inspect::agent_of(seat)))
                .expect("the seat is one of this game's");
        }
    }

    pub(super) fn select(&mut self, seat: SeatId) {
        self.0.select(inspect::agent_of(seat));
    }

    /// Adds the game to the player's record, if it is over and they played it from its start with
    /// no edits. Gives any warning about the record.
    pub(super) fn note_result(&self, seat: SeatId) -> Option<String> {
        let (simulation, history) = (self.simulation(), self.0.history());
        let game = simulation.game();
        let winner = game.ending()?.winner();
        let is_from_start = history.inputs().next().is_some_and(|(moment, _, input)| {
            moment.previous() == Moment::START && *input == Input::TakeSeat(inspect::agent_of(seat))
        });
        if !is_from_start || history.inputs().any(|(.., input)| input.is_what_if()) {
            return None;
        }
        let played = PlayedGame {
            scenario: self.0.title().to_owned(),
            map: game.map().name().to_owned(),
            players: game.seats().len(),
            seed: self.0.seed(),
            role: game.role(seat),
            level: simulation.level(game.role(seat)),
            winner,
        };
        let others = game.seats().filter(|&other| other != seat);
        let cast: Vec<_> =
            others.filter_map(|it| Some((game.character(it)?, game.role(it)))).collect();
        record::update(|record| record.note_game(played, &cast)).warning
    }

    /// Why a line of the game's log happened.
    pub(crate) fn explain(&self, line: usize) -> String {
        debug::ask(&self.0, &Question::Event(line)).summary
    }

    /// Goes back to the choice behind a line of the log, and selects the agent that made it.
    pub(super) fn rewind_to(&mut self, line: usize) {
        if let Some(node) = debug::ask(&self.0, &Question::Event(line)).nodes.first() {
            // An action can take effect a step after it is chosen.
            let moment = node.moment.max(self.0.moment_of_event(line));
            moment.into_iter().for_each(|moment| self.0.seek(moment));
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
        let stop = debug::forward_unless_slow(&mut self.0);
        !matches!(stop, Stop::End | Stop::Human | Stop::Waiting | Stop::NoReply(_))
    }

    /// Unlike a single turn, this waits for a slow outside seat.
    fn run_until_blocked(&mut self) {
        while matches!(debug::run(&mut self.0), Stop::Breakpoint(_) | Stop::Interrupted) {}
    }

    fn apply_input(&mut self, input: Input) -> Result<(), Diagnostics> {
        debug::apply(&mut self.0, input)
    }
}
