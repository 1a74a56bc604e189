//! Replaying inputs into a run whose steps may not fall where they once did.

use std::collections::VecDeque;
use std::sync::Arc;

use super::history::{History, Position};
use super::target::{Blocked, Clock, InjectedStep, Input, SeatReply, TargetState};
use crate::agentspeak::term::Term;

/// The most steps that are replayed: a plain system may run for ever.
const LONGEST_REPLAY: u64 = 10_000_000;

/// Inputs in order.
#[derive(Clone)]
pub(crate) struct InputScript(VecDeque<Scripted>);

#[derive(Clone)]
pub(crate) enum Scripted {
    /// An input, due at this time or as soon as nothing else can happen.
    At(Clock, Input),
    /// The action of whichever human is asked next.
    Answer(Term),
    /// The reply of whichever outside program is asked next.
    Reply(Arc<SeatReply>),
}

impl Scripted {
    pub fn of(clock: Clock, input: &Input) -> Self {
        match input {
            Input::Act { action, .. } => Self::Answer(action.clone()),
            Input::Reply { reply, .. } => Self::Reply(Arc::clone(reply)),
            other => Self::At(clock, other.clone()),
        }
    }

    fn due(&self, target: &TargetState) -> Option<Input> {
        match (self, target.blocked()) {
            (Self::Answer(action), Some(Blocked::Human(agent))) => {
                Some(Input::Act { agent, action: action.clone() })
            }
            (Self::Reply(reply), Some(Blocked::Program(agent))) => {
                Some(Input::Reply { agent, reply: Arc::clone(reply) })
            }
            (Self::At(clock, input), blocked)
                if blocked.is_some_and(|it| it != Blocked::Environment)
                    || target.clock() >= *clock =>
            {
                Some(input.clone())
            }
            _ => None,
        }
    }
}

impl InputScript {
    pub fn new(inputs: impl IntoIterator<Item = Scripted>) -> Self {
        Self(inputs.into_iter().collect())
    }

    /// Every input of a history.
    pub fn of(history: &History) -> Self {
        Self::new(history.inputs().map(|(_, clock, input)| Scripted::of(clock, input)))
    }

    /// The next input, if it is due.
    pub(super) fn take_due(&mut self, target: &TargetState) -> Option<Input> {
        // If no reply comes, the target stays blocked and the replay ends.
        _ = target.ask_environment();
        let input = self.0.front()?.due(target)?;
        self.0.pop_front();
        Some(input)
    }

    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes one step at the frontier: the next input if it is due. False if none can be taken.
    pub fn advance(&mut self, history: &mut History, at: &mut Position) -> bool {
        _ = at.target.ask_environment();
        match self.0.front().and_then(|next| next.due(&at.target)) {
            Some(input) => {
                history.inject(at, InjectedStep::Input(input)).is_ok()
                    && self.0.pop_front().is_some()
            }
            None => at.moment.0 < LONGEST_REPLAY && history.advance(at).is_ok(),
        }
    }
}
