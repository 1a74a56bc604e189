//! How hard a game is for a person.

/// Which bots play with and against a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Easy,
    /// The scenario's own line-up.
    Normal,
    Hard,
}
