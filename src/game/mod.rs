//! Ships, rules and what each player observes. Knows no AgentSpeak.
//!
//! A [`Game`] asks one seat at a time to choose an [`Action`], and logs what comes of it. A seat
//! learns of the game through its [`Observation`] alone.

mod action;
pub(crate) mod analysis;
mod balance;
mod classic;
mod classic_state;
mod ending;
mod english;
mod event;
mod invariants;
mod log;
pub(crate) mod map;
mod observation;
mod rules;
mod scene;
mod seat;
mod state;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod voyage;
mod world;

pub(crate) use self::action::{
    Action, Answer, Prompt, Question, Refusal, Sabotage, Stall, Statement,
};
pub(crate) use self::balance::Balance;
pub(crate) use self::classic_state::ClassicState;
pub(crate) use self::ending::Ending;
pub(crate) use self::english::Narrator;
pub(crate) use self::event::{GameEvent, Importance, TaskId};
pub(crate) use self::log::{Logged, Noticed};
pub(crate) use self::map::{Map, RoomId};
pub(crate) use self::observation::{
    ActiveSabotage, AssignedTask, GameView, Observation, Progress, Sighting, Situation,
    Surroundings,
};
pub(crate) use self::rules::{ClassicRules, MAX_TICKS, Rules, VoyageRules};
pub(crate) use self::scene::{Scene, ScenePlayer, Seen};
pub(crate) use self::seat::{Colour, Fate, MAX_SEATS, Role, SeatId, SeatSet};
pub(crate) use self::state::Game;

/// A round in which every living player has a turn. Tick 0 is the set-up.
pub(crate) type Tick = u32;
