//! A game played at this terminal: setting it up, and driving it.

mod driver;
mod game_session;
mod setup;
#[cfg(test)]
mod tests;

pub(crate) use self::driver::Play;
#[cfg(test)]
pub(super) use self::setup::SETUP_KEYS;
pub(super) use self::setup::Setup;
