//! The table: who is invited and who has come, the lobby, and one game after another.
//!
//! It is told the time and never reads a clock, apart from in [`Table::run`].

mod requests;
mod state;
mod views;

pub(super) use self::state::{Table, Venue};
