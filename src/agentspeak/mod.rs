//! An AgentSpeak interpreter in Jason's dialect. It knows no game.

pub(crate) mod term;
