//! A game played at this terminal: setting it up, and driving it.

mod driver;
mod game_session;
mod inspector;
mod setup;
#[cfg(test)]
mod tests;

pub(crate) use self::driver::Play;
pub(crate) use self::game_session::GameSession;
pub(super) use self::inspector::{inspect_line, inspect_mind};
#[cfg(test)]
pub(super) use self::setup::SETUP_KEYS;
pub(super) use self::setup::Setup;
