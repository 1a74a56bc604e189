//! Reading and changing the record where it is kept, with any number of instances running.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::contents::PlayerRecord;
use super::file;
use crate::files::{Diagnostic, Source, decode, save, unused_path};
use crate::launch::data_folder;

const FILE_NAME: &str = "record.ron";
const DAMAGED_NAME: &str = "record-damaged.ron";
/// Saving replaces the record's own file, and a lock on that would go with it.
const LOCK_NAME: &str = "record.lock";

/// The record as it stands. Trouble with it never stops a game.
#[must_use = "the warning must be shown"]
#[derive(Default)]
pub(crate) struct Loaded {
    pub record: PlayerRecord,
    /// For the player, if the file was set aside or could not be read or saved.
    pub warning: Option<String>,
}

pub(crate) fn load() -> Loaded {
    update(|_| {})
}

/// Changes the record as it is on disk now, and saves it if it then differs.
pub(crate) fn update(change: impl FnOnce(&mut PlayerRecord)) -> Loaded {
    match data_folder() {
        Ok(folder) => update_in(&folder, change),
        Err(error) => unavailable(&error),
    }
}

pub(super) fn update_in(folder: &Path, change: impl FnOnce(&mut PlayerRecord)) -> Loaded {
    let (lock, path) = (lock(folder), folder.join(FILE_NAME));
    let mut loaded = match read(&path) {
        Ok(loaded) => loaded,
        Err(error) => return unavailable(&error),
    };
    let before = loaded.record.clone();
    change(&mut loaded.record);
    if loaded.record != before {
        let saved = lock
            .map_err(|cause| failure("lock", &path, &cause))
            .and_then(|_held| save(&path, file::text(loaded.record.clone())?));
        if let Err(error) = saved {
            let earlier = loaded.warning.map_or_else(String::new, |it| it + " ");
            loaded.warning = Some(format!("{earlier}Your record was not saved: {}.", error.title));
        }
    }
    loaded
}

/// Waits for any other instance, and holds it off until the file is dropped.
fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join(LOCK_NAME))?;
    file.lock()?;
    Ok(file)
}

fn read(path: &Path) -> Result<Loaded, Diagnostic> {
    let bytes = match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Loaded::default()),
        bytes => bytes.map_err(|cause| failure("read", path, &cause))?,
    };
    let source = Source::new(FILE_NAME, decode(&bytes).0);
    let damage = match file::parse(&source) {
        Ok(record) => return Ok(Loaded { record, warning: None }),
        Err(error) if file::is_from_a_newer_release(&source) => return Err(error),
        Err(damage) => damage.title,
    };
    let aside = unused_path(&path.with_file_name(DAMAGED_NAME));
    fs::rename(path, &aside).map_err(|cause| failure("set aside the damaged", path, &cause))?;
    let warning = format!(
        "Your record was damaged, so a new one is begun. The old one is kept as {}: {damage}.",
        aside.display()
    );
    Ok(Loaded { warning: Some(warning), ..Loaded::default() })
}

fn failure(verb: &str, path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot {verb} `{}`: {cause}", path.display()))
}

fn unavailable(error: &Diagnostic) -> Loaded {
    let warning = format!("Your record is left as it is, and nothing is added: {}.", error.title);
    Loaded { warning: Some(warning), ..Loaded::default() }
}
