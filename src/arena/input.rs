//! What a person can do to a running game. With the scenario and seed, inputs decide a run.

use serde::{Deserialize, Serialize};

use super::Edit;
use super::simulation::{Chooser, LoopPhase, Reach, Simulation, Status, Step};
use crate::agentspeak::trace::Trace;
use crate::files::{Diagnostic, Diagnostics};
use crate::game::{Action, Narrator, SeatId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Input {
    /// The human's answer to the game's prompt.
    Act(Action),
    /// The seat's bot sleeps until it is handed back, and then hears all that it missed.
    TakeSeat(SeatId),
    HandBack(SeatId),
    /// Takes the place of that seat's next choice of the same sort, legal or not.
    Force {
        seat: SeatId,
        action: Action,
    },
    Edit {
        agent: String,
        edit: Edit,
    },
}

impl Simulation {
    /// Carries out an input. One that is refused changes nothing.
    pub(crate) fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics> {
        match *input {
            Input::Act(action) => return Ok(self.act(action, trace)?),
            Input::TakeSeat(seat) => self.take_seat(self.known(seat)?, trace),
            Input::HandBack(seat) => {
                let seat = self.known(seat)?;
                self.slots[seat.index()].is_human = false;
            }
            Input::Force { seat, action } => {
                let seat = self.known(seat)?;
                self.slots[seat.index()].forced = Some(action);
            }
            Input::Edit { ref agent, ref edit } => {
                // A person may put words in any mouth, whatever the rules allow the bots.
                self.connect(Reach::Anyone);
                let outcome = edit.apply(&mut self.system, agent, trace);
                self.connect(Reach::ByTheRules);
                outcome?;
            }
        }
        Ok(Step::default())
    }

    fn known(&self, seat: SeatId) -> Result<SeatId, Diagnostic> {
        let found = self.game.seats().find(|&other| other == seat);
        found.ok_or_else(|| Diagnostic::error(format!("{seat} is not in this game")))
    }

    fn act(&mut self, action: Action, trace: &mut Trace) -> Result<Step, Diagnostic> {
        let Status::Human(prompt) = self.status() else {
            return Err(Diagnostic::error("the game is not waiting for a human"));
        };
        self.game.check(prompt.seat, action).map_err(|reason| {
            let action = Narrator::new(self.game.map(), None).offer(action);
            Diagnostic::error(format!("{} cannot {action}: {reason}", prompt.seat))
        })?;
        Ok(self.play(prompt, Ok((action, Chooser::Human)), trace).0)
    }

    fn take_seat(&mut self, seat: SeatId, trace: &mut Trace) {
        let agent = self.agent_of(seat);
        if self.phase == LoopPhase::Choice
            && self.game.prompt().is_some_and(|asked| asked.seat == seat)
        {
            self.end_agent_turn(agent, trace);
        }
        let slot = &mut self.slots[seat.index()];
        slot.is_human = true;
        for request in slot.held.drain(..) {
            let outcome = Err("a human took the seat".into());
            self.system.reasoner(agent, trace).finish_action(&request, outcome);
        }
    }
}
