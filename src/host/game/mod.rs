//! A game that several people share.
//!
//! The rules ask one seat at a time. Here the game stands still for a *step*, in which everyone
//! chooses, and then runs on to the next, giving each choice when the rules ask for it. How long a
//! step lasts depends only on what everybody knows, so no pause tells anything.

mod person;
mod setup;
mod shared;
mod steps;

pub(super) use self::setup::load;
pub(super) use self::shared::SharedGame;
