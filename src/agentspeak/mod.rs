//! An AgentSpeak interpreter in Jason's dialect. It knows no game.

pub(crate) mod agent;
pub(crate) mod beliefs;
mod bindings;
pub(crate) mod code;
pub(crate) mod fault;
pub(crate) mod lint;
pub(crate) mod load;
pub(crate) mod project;
mod solve;
pub(crate) mod stdlib;
pub(crate) mod syntax;
pub(crate) mod system;
pub(crate) mod term;
#[cfg(test)]
mod testing;
pub(crate) mod trace;
