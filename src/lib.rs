//! A terminal game of crewmates and impostors, and a debugger for the agents that play it.

// Each module imports only from those above it.
mod files;

mod signals;

mod process;

pub mod agentspeak;

mod game;

mod learn;

mod debug;

mod arena;

mod testing;

mod launch;

mod record;

mod case;

mod lab;

mod tui;
mod verify;

#[doc(hidden)]
pub mod cli;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
