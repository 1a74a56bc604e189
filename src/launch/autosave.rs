//! The folder in which games are kept without being asked for a name.

use std::path::PathBuf;
use std::time::SystemTime;

use super::recording::{self, Entry, Recording, SeatInput};
use super::subject::Subject;

use crate::debug::Session;
use crate::files::{Diagnostic, Diagnostics, Kind, Library, printable};
use crate::game::{GameEvent, Tick};

/// How many of the newest recordings are listed.
const LISTED: usize = 30;

#[derive(Clone, Debug)]
pub(crate) struct SavedGame {
    pub path: PathBuf,
    pub title: String,
    pub ticks: Tick,
    pub finished: bool,
    /// Whether a person holds a seat at its end.
    is_played: bool,
}

/// Where Motive keeps what it saves unasked.
#[cfg(not(test))]
pub(crate) fn data_folder() -> Result<PathBuf, Diagnostic> {
    use etcetera::BaseStrategy;
    let places = etcetera::choose_base_strategy()
        .map_err(|cause| Diagnostic::error(format!("cannot find a folder to save in: {cause}")))?;
    Ok(places.data_dir().join("motive"))
}

/// Each test has a folder of its own, and never touches the user's.
#[cfg(test)]
pub(crate) fn data_folder() -> Result<PathBuf, Diagnostic> {
    thread_local!(static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap());
    Ok(FOLDER.with(|folder| folder.path().to_owned()))
}

fn folder() -> Result<PathBuf, Diagnostic> {
    Ok(data_folder()?.join("recordings"))
}

fn read(path: &std::path::Path) -> Option<Recording> {
    let source = Library::new().open(Kind::Recording, path.to_str()?).ok()?;
    recording::read(&source).ok().map(|(file, _)| file)
}

/// The saved games, newest first.
pub(crate) fn recordings() -> Vec<SavedGame> {
    newest_first().filter_map(describe).take(LISTED).collect()
}

/// The saved games that a person has yet to finish, newest first.
pub(crate) fn unfinished_games() -> impl Iterator<Item = SavedGame> {
    // The start screen waits for this, and a glance at a file's end is far quicker than parsing it.
    let may_be_unfinished = |path: &PathBuf| {
        let text = std::fs::read_to_string(path).unwrap_or_default();
        !text.lines().rev().take(3).any(|line| line.contains(" Ended("))
    };
    let games = newest_first().take(LISTED).filter(may_be_unfinished).filter_map(describe);
    games.filter(|game| game.is_played && !game.finished)
}

fn newest_first() -> impl Iterator<Item = PathBuf> {
    let entries =
        folder().ok().and_then(|folder| std::fs::read_dir(folder).ok()).into_iter().flatten();
    let mut dated: Vec<(SystemTime, PathBuf)> = entries
        .flatten()
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    dated.sort_by(|a, b| b.cmp(a));
    dated.into_iter().map(|(_, path)| path)
}

fn describe(path: PathBuf) -> Option<SavedGame> {
    let file = read(&path)?;
    let name = match &file.subject {
        Subject::Game { scenario, .. } => scenario.clone(),
        Subject::System { files, .. } => files.join(" "),
        Subject::Test { name, .. } => name.clone(),
    };
    let finished = file.log().last().is_none_or(|last| matches!(last.event, GameEvent::Ended(_)));
    let is_played = file.entries.iter().rev().find_map(|entry| match entry {
        Entry::Input(_, SeatInput::TakeSeat(_)) => Some(true),
        Entry::Input(_, SeatInput::HandBack(_)) => Some(false),
        _ => None,
    });
    let title = format!("{}, seed {}", printable(&name), file.seed);
    Some(SavedGame {
        path,
        title,
        ticks: file.until.tick(),
        finished,
        is_played: is_played == Some(true),
    })
}

/// Saves among the [`recordings`]. The only file that is ever overwritten is the session's own, and
/// only if it holds an earlier part of this same run.
pub(crate) fn autosave(session: &Session) -> Result<PathBuf, Diagnostics> {
    let letters = session.title().chars().map(|c| if c.is_alphanumeric() { c } else { '_' });
    let (stem, seed) = (letters.take(40).collect::<String>(), session.seed());
    let folder = folder()?;
    let name = |copy: u32| match copy {
        1 => folder.join(format!("{stem}-{seed}.ron")),
        _ => folder.join(format!("{stem}-{seed}-{copy}.ron")),
    };
    let is_free = |path: &PathBuf| {
        path.symlink_metadata().is_err()
            || session.owns_file(path)
                && read(path).is_some_and(|old| old.leads_to(session.history()))
    };
    let path = (1..).map(name).find(is_free).unwrap_or_default();
    session.save(&path)?;
    session.own_file(&path);
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::{Overrides, inspect};
    use crate::debug::{self, Input};
    use crate::launch;

    fn game() -> Session {
        launch::game("classic", &Overrides::default(), 1).unwrap()
    }

    #[test]
    fn only_an_earlier_part_of_the_sessions_own_run_is_overwritten() {
        let mut played = game();
        let mut copy = played.clone();
        let seat = inspect::simulation(&played).unwrap().draw_seat(None);
        debug::apply(&mut played, Input::TakeSeat(inspect::agent_of(seat))).unwrap();
        let path = autosave(&played).unwrap();
        let text = std::fs::read(&path).unwrap();

        for other in [&mut game(), &mut copy] {
            debug::run(other);
            assert_ne!(autosave(other).unwrap(), path);
        }
        assert_eq!(std::fs::read(&path).unwrap(), text);

        let (mut resumed, _) = launch::verify(&path, |_| true).unwrap();
        resumed.resume();
        debug::run(&mut resumed);
        assert_eq!(autosave(&resumed).unwrap(), path);
    }
}
