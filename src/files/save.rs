//! Writing a file so that a crash or a full disk leaves the earlier one whole.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::{AtomicWriteFile, OpenOptions};

use super::text::decode;
use super::{Diagnostic, Kind, Source, stored_kind};

/// Enough of a file to get past its opening comments.
const OPENING_BYTES: usize = 1 << 14;

/// Replaces the file at `path` in one step, making its folder if need be. A program or a stored
/// file is replaced only by one of its own kind.
pub(crate) fn save(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    save_with(AtomicWriteFile::options(), path.as_ref(), contents.as_ref())
}

/// Like [`save`], for a secret. On Unix only its owner can read the file, at any moment.
pub(crate) fn save_private(path: &Path, contents: &str) -> Result<(), Diagnostic> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt as _;

        use atomic_write_file::unix::OpenOptionsExt as _;
        options.preserve_mode(false).mode(0o600);
    }
    save_with(options, path, contents.as_bytes())
}

fn save_with(options: OpenOptions, path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    replace(options, path, contents)
        .map_err(|cause| Diagnostic::error(format!("cannot save `{}`: {cause}", path.display())))
}

/// Like [`save`], for work that took long. If it fails, the error says where a copy was put instead.
pub(crate) fn save_or_rescue(path: &Path, contents: &str) -> Result<(), Diagnostic> {
    save(path, contents).map_err(|error| {
        let name = path.file_name().unwrap_or("motive.ron".as_ref());
        let mut places = [PathBuf::new(), std::env::temp_dir()]
            .into_iter()
            .map(|folder| unused_path(&folder.join(name)));
        match places.find(|place| save(place, contents).is_ok()) {
            Some(place) => error.hint(format!("it is saved as `{}` instead", place.display())),
            None => error,
        }
    })
}

/// `path`, or if that is taken, the first free one of `2-NAME`, `3-NAME` and so on beside it.
pub(crate) fn unused_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().display();
    let numbered = (2..).map(|number| path.with_file_name(format!("{number}-{name}")));
    let mut paths = std::iter::once(path.to_owned()).chain(numbered);
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

fn replace(options: OpenOptions, path: &Path, contents: &[u8]) -> io::Result<()> {
    // Renaming onto a device such as /dev/null would replace the device.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, contents);
    }
    if let Ok(earlier) = std::fs::File::open(path) {
        let mut opening = Vec::new();
        earlier.take(OPENING_BYTES as u64).read_to_end(&mut opening)?;
        if let Some(kind) = kind_of(&path.to_string_lossy(), &opening)
            && kind_of("", contents) != Some(kind)
        {
            return Err(io::Error::other(format!(
                "it is {}, which would be lost",
                kind.indefinite()
            )));
        }
    }
    // A link is followed, not replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Some(file) = path.ancestors().skip(1).find(|it| it.is_file()) {
        return Err(io::Error::other(format!("`{}` is a file, not a folder", file.display())));
    }
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut file = options.open(path)?;
    file.write_all(contents)?;
    file.commit()
}

fn kind_of(name: &str, bytes: &[u8]) -> Option<Kind> {
    stored_kind(&Source::new(name, decode(&bytes[..bytes.len().min(OPENING_BYTES)]).0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_another_kind_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [bot, policy] = ["bot.asl", "mine.ron"].map(|name| folder.path().join(name));
        save(&bot, "!work.").unwrap();
        save(&policy, "Policy(games: 1)").unwrap();
        save(&policy, "Policy(games: 2)").unwrap();
        assert!(save(&bot, "Recording()").unwrap_err().title.contains("it is an agent"));
        assert!(save(&policy, "games,wins").unwrap_err().title.contains("it is a policy"));
    }

    #[test]
    fn a_free_name_is_found_beside_a_taken_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        assert_eq!(unused_path(&path), path);
        save(&path, "").unwrap();
        assert_eq!(unused_path(&path), folder.path().join("2-game.ron"));
    }

    #[test]
    fn saving_makes_the_folder_and_leaves_nothing_else_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/policy.ron");
        save(&path, "first").unwrap();
        save(&path, "second").unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(std::fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
        assert!(save(path.join("inside"), "").unwrap_err().title.ends_with("not a folder"));
    }
}
