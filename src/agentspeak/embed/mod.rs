//! What the library exports: a facade, so that the interpreter behind it is free to change.

mod program;
mod selection;
mod system;
mod term;

pub use program::Program;
pub use selection::{Beliefs, Candidate, SelectEvent, SelectIntention, SelectPlan};
pub use system::{Environment, Line, State, System};
pub use term::Term;

/// What went wrong, ready to show: a mistake in a program has its file, line and a hint.
#[derive(Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl std::fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

/// As `Display`, so that a `main` that returns it prints something readable.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
