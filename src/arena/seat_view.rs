//! All that is given to whoever plays a seat from outside the simulation.

use std::sync::Arc;

use super::Simulation;
use crate::game::analysis::Knowledge;
use crate::game::{Action, Map, Observation, Prompt, Question, Rules, SeatId};

/// A value with no handle on the game. It holds what one seat may know, and no more.
#[derive(Clone)]
pub(crate) struct SeatView {
    pub map: Arc<Map>,
    pub rules: Rules,
    /// The present, and every event and sighting so far.
    pub observation: Observation,
    /// Empty unless the seat is being asked. A speaker may also make statements that are not here.
    pub legal: Vec<Action>,
    /// What the seat has earned so far in this game. It is for programs that learn, and must not
    /// be shown to a person: the reward for a vote tells the role of whoever was expelled.
    pub reward: f64,
}

impl SeatView {
    /// Drops the reward, and leaves what a person may be shown.
    pub(crate) fn into_knowledge(self) -> Knowledge {
        Knowledge::new(self.map, self.rules, self.observation, self.legal)
    }
}

impl Simulation {
    pub(crate) fn seat_view(&self, seat: SeatId) -> SeatView {
        SeatView {
            map: Arc::clone(self.game.map()),
            rules: *self.game.rules(),
            observation: self.game.observe(seat),
            legal: self.game.legal_actions(seat),
            reward: self.controller_reward(seat),
        }
    }

    /// The view as it would be if the seat were being asked this now, or nothing.
    pub(crate) fn seat_view_asking(&self, seat: SeatId, question: Option<Question>) -> SeatView {
        let mut view = self.seat_view(seat);
        view.observation.now.question = question;
        let prompt = question.map(|question| Prompt { seat, question });
        view.legal = prompt.map_or_else(Vec::new, |prompt| self.game.legal_answers(prompt));
        view
    }
}
