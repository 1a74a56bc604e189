//! Who makes a seat's choices, and the loop that asks them.
//!
//! A seat's bot runs inside the [`Simulation`], so that it is copied and rewound with the game.
//! Anyone else is a [`Controller`]. Its choices enter the game as inputs, so a recording replays
//! with no controller attached.

use super::{SeatView, Simulation, Status};
use crate::agentspeak::trace::Trace;
use crate::debug::Input;
use crate::files::Diagnostics;
use crate::game::{Action, SeatId};

/// Plays a seat that has been taken from its bot with [`TakeSeat`](crate::debug::Input::TakeSeat).
pub(crate) trait Controller {
    /// The answer to the view's question. `None` means "not yet": [`drive`] returns, and asks
    /// again when it is next called.
    fn choose(&mut self, view: &SeatView) -> Option<Action>;

    /// Receives the view at the end of the game, and after every turn if it asks for that.
    fn observe(&mut self, view: SeatView) -> Flow;

    /// Whoever asks for this can count the turns, and so the living. It must not pass that on.
    fn observes_every_turn(&self) -> bool {
        false
    }
}

/// Whether a controller lets the game run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Pause,
}

/// Whatever owns a game and moves it on: a bare simulation, or a session that also records it.
pub(crate) trait GameRunner {
    fn simulation(&self) -> &Simulation;

    /// Runs towards the end of the next turn. Returns false if the game is over, or waits for a
    /// controller or an outside program.
    fn run_turn(&mut self) -> bool;

    fn apply_input(&mut self, input: Input) -> Result<(), Diagnostics>;

    fn answer(&mut self, seat: SeatId, action: Action) -> Result<(), Diagnostics> {
        self.apply_input(self.simulation().choice(seat, action))
    }

    fn run_until_blocked(&mut self) {
        while self.run_turn() {}
    }
}

/// Runs until the game is over, or a controller pauses it or has no answer yet. An illegal answer
/// is returned as an error, and leaves the question open.
pub(crate) fn drive(
    runner: &mut impl GameRunner,
    controllers: &mut [(SeatId, &mut dyn Controller)],
) -> Result<(), Diagnostics> {
    while let Some(prompt) = runner.simulation().game().prompt() {
        let mut can_continue = true;
        match controllers.iter_mut().find(|(seat, _)| *seat == prompt.seat) {
            Some((seat, controller)) => {
                let view = runner.simulation().seat_view(*seat);
                let Some(action) = controller.choose(&view) else { break };
                // The game asks before the bots have finished exchanging messages.
                runner.run_until_blocked();
                runner.answer(*seat, action)?;
            }
            None => can_continue = runner.run_turn(),
        }
        let is_over = runner.simulation().game().ending().is_some();
        if is_over {
            // The bots are still to be told the result.
            runner.run_until_blocked();
        }
        for (seat, controller) in controllers.iter_mut() {
            if is_over || controller.observes_every_turn() {
                let flow = controller.observe(runner.simulation().seat_view(*seat));
                can_continue &= flow == Flow::Continue;
            }
        }
        if !can_continue {
            break;
        }
    }
    Ok(())
}

impl GameRunner for Simulation {
    fn simulation(&self) -> &Simulation {
        self
    }

    fn run_turn(&mut self) -> bool {
        let mut trace = Trace::off();
        while self.status() == Status::Running {
            if self.step(&mut trace).turn_ended {
                return true;
            }
        }
        false
    }

    fn apply_input(&mut self, input: Input) -> Result<(), Diagnostics> {
        self.apply(&input, &mut Trace::off()).map(drop)
    }
}
