//! Seats, scenarios and the turn loop that joins minds to a game.
//!
//! A [`Simulation`] is a value: its scenario, seed and inputs decide all that happens in it.

mod attention;
mod edit;
mod file;
mod input;
mod learner;
mod overrides;
mod percepts;
pub(crate) mod policy;
mod reward;
mod scenario;
mod scorekeeper;
mod simulation;
#[cfg(test)]
mod tests;
mod vocabulary;

pub(crate) use self::edit::Edit;
pub(crate) use self::input::Input;
pub(crate) use self::learner::Decision;
pub(crate) use self::overrides::Overrides;
pub(crate) use self::percepts::{PERCEPTS, choices};
pub(crate) use self::policy::Policy;
pub(crate) use self::reward::{Deed, Rewards};
pub(crate) use self::scenario::{Part, Scenario};
pub(crate) use self::scorekeeper::Scorekeeper;
pub(crate) use self::simulation::{Cause, Simulation, Status, Step};
pub(crate) use self::vocabulary::{ACTIONS, Vocabulary, has_action};

/// The seed of a batch's game number `index`. The first is the batch's own, and the stride keeps
/// batches with nearby seeds from sharing games.
pub(crate) fn game_seed(batch: u64, index: u64) -> u64 {
    batch.wrapping_add(index.wrapping_mul(1_000_003))
}
