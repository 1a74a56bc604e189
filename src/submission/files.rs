//! Reading the files of submissions. No link is followed, so nothing outside the folder is read.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{
    Diagnostic, Diagnostics, Kind, Library, Source, has_extension, printable, stored_kind,
};

const MAX_FILES: usize = 100;
/// Every name in a program takes room in a table that all entrants share.
const MAX_BYTES: u64 = 1 << 20;
/// Files and folders of any kind.
const MAX_NAMES: usize = 10_000;

const ARCHIVES: [&str; 6] = ["zip", "rar", "7z", "tar", "gz", "tgz"];

/// A name in a folder.
pub(super) struct Item {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

/// The programs and policies of a submission.
#[derive(Clone, Default)]
pub(super) struct Files {
    pub programs: Vec<Arc<Source>>,
    pub policies: Vec<Arc<Source>>,
    /// An error for each program that was not read, and warnings about the others.
    pub problems: Diagnostics,
    /// The name of the first archive in it.
    pub archive: Option<String>,
    bytes: u64,
}

/// In order of name, without what archivers and file managers add.
pub(super) fn list(folder: &Path) -> Result<Vec<Item>, Diagnostic> {
    let failure = |cause: std::io::Error| {
        Diagnostic::error(format!("cannot read the folder `{}`: {cause}", folder.display()))
    };
    let mut items = Vec::new();
    for entry in fs::read_dir(folder).map_err(failure)? {
        let entry = entry.map_err(failure)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && name != "__MACOSX" {
            let is_folder = entry.file_type().map_err(failure)?.is_dir();
            items.push(Item { name, path: entry.path(), is_folder });
        }
    }
    items.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(items)
}

impl Item {
    pub fn at(path: &Path) -> Result<Self, Diagnostic> {
        let metadata = fs::symlink_metadata(path).map_err(|cause| {
            Diagnostic::error(format!("cannot read `{}`: {cause}", path.display()))
        })?;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Ok(Self { name, path: path.to_owned(), is_folder: metadata.is_dir() })
    }

    pub fn is_archive(&self) -> bool {
        !self.is_folder && ARCHIVES.iter().any(|it| has_extension(&self.name, it))
    }

    pub fn is_program(&self) -> bool {
        !self.is_folder && Kind::of_name(&self.name) == Some(Kind::Agent)
    }

    /// A library takes `\` to part folders, so such a name could lead anywhere.
    fn check_name(&self) -> Result<(), Diagnostic> {
        let is_plain = |name: &str| !name.contains('\\') && printable(name) == name;
        if self.path.file_name().is_none_or(|name| name.to_str().is_some_and(is_plain)) {
            return Ok(());
        }
        let title = format!(
            "the name `{}` has a backslash or a control character, or is not UTF-8",
            self.name
        );
        Err(Diagnostic::error(title).hint("rename it"))
    }
}

impl Files {
    /// Of these files, and of all that is in these folders. It fails if they are past a limit.
    pub fn read<'a>(items: impl IntoIterator<Item = &'a Item>) -> Result<Self, Diagnostic> {
        let (mut files, mut names) = (Self::default(), 0);
        items.into_iter().try_for_each(|item| files.add(item, &mut names))?;
        Ok(files)
    }

    fn add(&mut self, item: &Item, names: &mut usize) -> Result<(), Diagnostic> {
        let past = |limit: String| Err(Diagnostic::error(format!("it has more than {limit}")));
        *names += 1;
        if *names > MAX_NAMES {
            return past(format!("{MAX_NAMES} files and folders"));
        }
        let is_wanted = item.is_folder || item.is_program() || has_extension(&item.name, "ron");
        let metadata = fs::symlink_metadata(&item.path).ok();
        if metadata.as_ref().is_some_and(fs::Metadata::is_symlink) {
            let title = format!("`{}` is a link, and links are not followed", item.path.display());
            self.problems.push(Diagnostic::error(title).hint(Library::OUTSIDE_SUBMISSION));
            return Ok(());
        } else if !is_wanted {
            self.archive = self.archive.take().or(item.is_archive().then(|| item.name.clone()));
            return Ok(());
        } else if let Err(error) = item.check_name() {
            self.problems.push(error);
            return Ok(());
        } else if item.is_folder {
            return list(&item.path)?.iter().try_for_each(|inner| self.add(inner, names));
        }

        let bytes = metadata.map_or(0, |it| it.len());
        let (mut library, path) = (Library::new(), item.path.to_string_lossy());
        if bytes > MAX_BYTES && !item.is_program() {
            let title = format!("`{path}` was not read, since it is larger than 1 MiB");
            self.problems.push(Diagnostic::warning(title));
            return Ok(());
        } else if bytes <= MAX_BYTES {
            let kind = if item.is_program() { Kind::Agent } else { Kind::Policy };
            match library.open(kind, &path) {
                Ok(source) if item.is_program() => self.programs.push(source),
                Ok(source) if stored_kind(&source) == Some(kind) => self.policies.push(source),
                Ok(_) => return Ok(()),
                Err(error) => self.problems.push(error),
            }
            self.problems.extend(library.take_warnings());
        }
        self.bytes += bytes;
        if self.bytes > MAX_BYTES {
            past("1 MiB of programs and policies".into())
        } else if self.programs.len() + self.policies.len() > MAX_FILES {
            past(format!("{MAX_FILES} programs and policies"))
        } else {
            Ok(())
        }
    }

    /// All that its bots can read: these files, `shared`, and the built-in ones.
    pub fn library(&self, shared: &[Arc<Source>]) -> Library {
        Library::of_submission(self.programs.iter().chain(&self.policies).chain(shared).cloned())
    }
}
