//! Ships, rules and what each player observes. Knows no AgentSpeak.
