//! Writing a file so that a crash or a full disk leaves the earlier one whole.

use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::text::decode;
use super::{Diagnostic, Kind, Source, stored_kind};

/// Enough of a file to get past its opening comments.
const OPENING_BYTES: usize = 1 << 14;

/// Replaces the file at `path` in one step, making its folder if need be. A program or a stored
/// file is replaced only by one of its own kind.
pub(crate) fn save(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    let path = path.as_ref();
    replace(path, contents.as_ref())
        .map_err(|cause| Diagnostic::error(format!("cannot save `{}`: {cause}", path.display())))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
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
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut file = AtomicWriteFile::open(path)?;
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
    fn saving_makes_the_folder_and_leaves_nothing_else_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/policy.ron");
        save(&path, "first").unwrap();
        save(&path, "second").unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(std::fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
        assert!(save(path.join("inside"), "").unwrap_err().title.starts_with("cannot save"));
    }
}
