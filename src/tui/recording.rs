//! Saving a game that a person has played, as its screen is left.

use std::path::Path;

use super::screen::Unsaved;
use crate::debug::Session;
use crate::files::shell_path;
use crate::launch;

/// Saves among the recordings, or in the file given `instead`. Gives the path as a shell needs it.
pub(super) fn save_game(session: &Session, instead: Option<&Path>) -> Result<String, Unsaved> {
    let saved = match instead {
        Some(path) => session.save(path).map(|()| path.to_owned()),
        None => launch::autosave(session),
    };
    let file_name = format!("game-{}.ron", session.seed()).into();
    saved.map(shell_path).map_err(|errors| Unsaved { errors, file_name })
}
