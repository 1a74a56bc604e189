//! Finding files in a folder.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::Diagnostic;

/// The wanted files at any depth, in order of name. `inc`, `lib` and hidden folders are passed over.
pub(crate) fn files_under(
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Vec<String>, Diagnostic> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "inc" || name == "lib")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_searched) {
        let entry = entry.map_err(|cause| {
            Diagnostic::error(format!("cannot search `{}`: {cause}", folder.display()))
        })?;
        let path = entry.path().to_string_lossy();
        if is_wanted(&path) && !entry.path().is_dir() {
            files.push(path.strip_prefix("./").unwrap_or(&path).to_owned());
        }
    }
    Ok(files)
}
