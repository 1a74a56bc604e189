//! A terminal game of crewmates and impostors, and a debugger for the agents that play it.

// The rest of the crate has parts that only the host uses.
#![cfg_attr(not(feature = "host"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod files;

mod signals;

mod process;

pub mod agentspeak;

mod game;

mod learn;

mod debug;

mod arena;

mod submission;

mod testing;

mod launch;

mod record;

mod case;

mod lab;

mod tui;
mod verify;

#[cfg(feature = "host")]
mod host;

#[doc(hidden)]
pub mod cli;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
