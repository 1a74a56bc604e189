//! An AgentSpeak interpreter in Jason's dialect. It knows no game.
//!
//! Compile a [`Program`], put agents in a [`System`], and run them in an [`Environment`]:
//!
//! ```
//! use motive::agentspeak::{Program, System};
//!
//! let program = Program::parse("hello.asl", r#"!greet. +!greet <- .print("hello")."#)?;
//! let mut system = System::new(42);
//! system.add_agent("ann", &program)?;
//! system.run(&mut (), 1_000);
//! assert_eq!(system.take_output()[0].to_string(), "[ann] hello");
//! # Ok::<(), motive::agentspeak::Error>(())
//! ```

pub(crate) mod agent;
pub(crate) mod beliefs;
mod bindings;
pub(crate) mod code;
mod embed;
pub(crate) mod environment;
pub(crate) mod fault;
pub(crate) mod key;
pub(crate) mod lint;
pub(crate) mod load;
pub(crate) mod points;
pub(crate) mod project;
mod solve;
pub(crate) mod stdlib;
pub(crate) mod syntax;
pub(crate) mod system;
pub(crate) mod term;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod trace;

pub use embed::{
    Beliefs, Candidate, Environment, Error, Line, Program, SelectEvent, SelectIntention,
    SelectPlan, State, System, Term,
};
