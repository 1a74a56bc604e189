//! Ships, rules and what each player observes. Knows no AgentSpeak.
//!
//! A [`Game`] asks one seat at a time to choose an [`Action`], and logs what comes of it. A seat
//! learns of the game through its [`Observation`] alone.

mod action;
pub(crate) mod analysis;
mod argument;
mod balance;
mod claim;
mod classic;
mod classic_state;
mod ending;
mod english;
mod event;
mod invariants;
mod log;
pub(crate) mod map;
mod notes;
mod observation;
mod public_view;
mod record;
mod rules;
mod scene;
mod seat;
mod speech;
mod state;
mod statement;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod voyage;
mod world;

pub(crate) use self::action::{Action, Answer, Prompt, Question, Refusal, Sabotage, Stall};
pub(crate) use self::argument::{Fact, Inquiry};
pub(crate) use self::balance::Balance;
pub(crate) use self::claim::{Claim, Route, SpecialRole, Stay};
pub(crate) use self::classic_state::ClassicState;
pub(crate) use self::ending::Ending;
pub(crate) use self::english::Narrator;
pub(crate) use self::event::{Console, GameEvent, Importance, TaskId};
pub(crate) use self::log::{Logged, Noticed};
pub(crate) use self::map::{Map, RoomId};
pub(crate) use self::observation::{
    ActiveSabotage, AssignedTask, Escort, GameView, Observation, Progress, Sighting, Situation,
    Surroundings,
};
pub(crate) use self::public_view::PublicView;
pub(crate) use self::record::{Line, Record};
pub(crate) use self::rules::{ClassicRules, Rules, VoyageRules};
pub(crate) use self::scene::{Scene, ScenePlayer, Seen};
pub(crate) use self::seat::{Colour, Fate, Group, MAX_SEATS, Role, SeatId, SeatSet};
pub(crate) use self::speech::{Character, PhraseKind, Template, listed};
pub(crate) use self::state::Game;
pub(crate) use self::statement::{
    Argument, Claims, Ground, LineNumber, Premise, Premises, Statement,
};

/// The most that any setting in ticks can be.
pub(crate) const MAX_TICKS: Tick = 100_000;

/// A round in which every living player has a turn. Tick 0 is the set-up.
pub(crate) type Tick = u32;
