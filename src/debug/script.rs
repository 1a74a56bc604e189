//! Replaying inputs into a run whose steps may not fall where they once did.

use std::collections::VecDeque;

use super::history::{History, Position};
use super::world::{Blocked, Clock, InjectedStep};
use crate::arena::Input;

/// The most steps that are replayed: a plain system may run for ever.
const LONGEST_REPLAY: u64 = 10_000_000;

/// Inputs in order, each with the time at which it was given.
pub(super) struct Script(VecDeque<(Clock, Input)>);

impl Script {
    pub fn new(inputs: impl IntoIterator<Item = (Clock, Input)>) -> Self {
        Self(inputs.into_iter().collect())
    }

    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes one step at the frontier: the next input if it is due. False if none can be taken.
    pub fn advance(&mut self, history: &mut History, at: &mut Position) -> bool {
        let blocked = at.world.blocked();
        let is_due = |(clock, input): &(Clock, Input)| match input {
            Input::Act(_) => blocked == Some(Blocked::Human),
            _ => blocked.is_some() || at.world.clock() >= *clock,
        };
        match self.0.front().filter(|next| is_due(next)) {
            Some((_, input)) => {
                history.cue(at, InjectedStep::Input(input.clone())).is_ok()
                    && self.0.pop_front().is_some()
            }
            None => at.moment.0 < LONGEST_REPLAY && history.advance(at).is_ok(),
        }
    }
}
