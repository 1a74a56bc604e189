//! Murders to solve, each cut from a game that bots played.
//!
//! A [`Puzzle`] is all that a player can learn. Everything that judges a player's reasoning is a
//! function of the puzzle alone, so it cannot give the truth away.

mod code;
mod cut;
mod english;
mod finding;
mod generate;
mod investigation;
mod json;
mod lessons;
mod proof;
mod puzzle;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use self::code::{Code, Grade, daily_seed};
pub(crate) use self::cut::Night;
pub(crate) use self::english::initials;
pub(crate) use self::finding::{Conclusion, Finding};
pub(crate) use self::generate::Case;
pub(crate) use self::investigation::{Deduction, Investigation, Outcome};
pub(crate) use self::lessons::{Exercise, LESSONS, Lesson, Quiz};
pub(crate) use self::puzzle::{AnswerId, Puzzle};
pub(crate) use self::world::World;
