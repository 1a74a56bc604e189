//! Seats, scenarios and the turn loop that joins agents to a game.
//!
//! A [`Simulation`] is a value: its scenario, seed and inputs decide all that happens in it.

mod adapter;
mod agent_turn;
mod character;
mod controller;
mod deal;
mod export;
mod file;
mod grammar;
mod hearing;
mod input;
mod learner;
mod level;
mod loader;
mod outside;
mod overrides;
mod percepts;
pub(crate) mod policy;
mod review;
mod reward;
mod scenario;
mod scorekeeper;
mod scripted;
mod seat_view;
mod seating;
mod simulation;
mod statement_terms;
mod stored;
mod summary;
mod target;
#[cfg(test)]
mod tests;
mod trainer;
mod vocabulary;

pub(crate) use self::adapter::adapter;
pub(crate) use self::character::read_character;
pub(crate) use self::controller::{Controller, Flow, GameRunner, drive};
pub(crate) use self::export::{curve_csv, policy_csv, unused_policy_path};
pub(crate) use self::grammar::lint_vocabulary;
pub(crate) use self::level::Level;
pub(crate) use self::loader::{AgentSpec, Programs};
pub(crate) use self::outside::messages::Briefing;
pub(crate) use self::outside::{OutsideSeats, ReplyCounts, SeatCommand, read_reply};
pub(crate) use self::overrides::Overrides;
pub(crate) use self::policy::Policy;
pub(crate) use self::review::{OwnTurn, Review, Sample, Stage};
pub(crate) use self::reward::Rewards;
pub(crate) use self::scenario::Scenario;
pub(crate) use self::scripted::{Mistake, ScriptedSeat};
pub(crate) use self::seat_view::SeatView;
pub(crate) use self::seating::Seating;
pub(crate) use self::simulation::{Simulation, Status};
pub(crate) use self::stored::{StoredOverrides, rule_settings};
pub(crate) use self::summary::GameSummary;
pub(crate) use self::target::{
    Attitude, Opinion, RecordedLog, RecordedWords, Suspicion, TrustRow, inspect,
};
pub(crate) use self::trainer::{Episode, Trainer, TrainingOptions};
pub(crate) use self::vocabulary::Vocabulary;

/// The seed of a batch's game number `index`. The first is the batch's own, and the stride keeps
/// batches with nearby seeds from sharing games.
pub(crate) fn game_seed(batch: u64, index: u64) -> u64 {
    batch.wrapping_add(index.wrapping_mul(1_000_003))
}
