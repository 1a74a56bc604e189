//! Opening debugger sessions: of a game, of a plain system, or of a recording.

mod autosave;
mod open;
mod origin;
mod recording;
mod subject;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use self::autosave::{autosave, data_folder, recordings, unfinished_games};
#[cfg(test)]
pub(crate) use self::open::system;
pub(crate) use self::open::{game, game_in, new_seed, origin, search, system_in, test};
pub(crate) use self::subject::Subject;
#[cfg(any(test, fuzzing))]
pub(crate) use self::verify::replay;
pub(crate) use self::verify::{Verification, verify, verify_source};
