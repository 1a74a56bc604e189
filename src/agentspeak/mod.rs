//! An AgentSpeak interpreter in Jason's dialect. It knows no game.

pub(crate) mod syntax;
pub(crate) mod term;
