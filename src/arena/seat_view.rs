//! All that is sent to whoever plays a seat from outside the simulation.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::stored::rule_fields;
use super::{Simulation, Vocabulary};
use crate::game::analysis::Knowledge;
use crate::game::{Action, Map, Observation, Question, Rules, SeatId};

/// Raised when a key of the serialised view is removed or changes its meaning.
const VERSION: u32 = 1;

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
    vocabulary: Arc<Vocabulary>,
}

impl SeatView {
    /// What the game is asking this seat, if anything.
    pub(crate) fn question(&self) -> Option<Question> {
        self.observation.now.question
    }

    /// Drops the reward, and leaves what a person may be shown.
    pub(crate) fn into_knowledge(self) -> Knowledge {
        Knowledge::new(self.map, self.rules, self.observation, self.legal)
    }
}

/// Actions are written as bots write them, such as `go(lab)`. Elsewhere a room is its index in
/// `map.rooms`.
impl Serialize for SeatView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Message<'a> {
            version: u32,
            seat: SeatId,
            question: Option<Question>,
            legal: Vec<String>,
            reward: f64,
            observation: &'a Observation,
            game: &'static str,
            rules: serde_json::Map<String, serde_json::Value>,
            map: &'a Map,
        }
        let message = Message {
            version: VERSION,
            seat: self.observation.now.seat,
            question: self.question(),
            legal: self.legal.iter().map(|&it| self.vocabulary.term(it).to_string()).collect(),
            reward: self.reward,
            observation: &self.observation,
            game: self.rules.name(),
            rules: rule_fields(self.rules),
            map: &self.map,
        };
        message.serialize(serializer)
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
            vocabulary: Arc::clone(&self.vocabulary),
        }
    }
}
