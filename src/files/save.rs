//! Writing a file so that a crash or a full disk leaves the earlier one whole.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::Diagnostic;

/// Replaces the file at `path` in one step, making its folder if need be.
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
    // A link is followed, not replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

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
