//! Ships, rules and what each player observes. Knows no AgentSpeak.

pub(crate) mod map;
