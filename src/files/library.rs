//! Finding a file by a built-in name or a path, and remembering what was read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::kind::{MIXED_FOLDERS, built_in};
use super::source::BUILT_IN;
use super::stored::{is_ours, wrong_kind};
use super::text::decode;
use super::{
    Diagnostic, Diagnostics, Kind, Source, did_you_mean, foreign, has_extension, stored_kind,
    suggest,
};

/// Where every source comes from. Each is read once and kept.
#[derive(Clone, Debug, Default)]
pub struct Library {
    sources: BTreeMap<String, Arc<Source>>,
    sealed: bool,
    /// For a submission: those of its own files that have been opened.
    opened: Option<BTreeSet<String>>,
    /// For a submission: the other names that have been looked for.
    missed: BTreeSet<String>,
    /// The files that no other file can refer to.
    ignored: BTreeSet<String>,
    warnings: Diagnostics,
}

impl Library {
    /// A library of the built-in files and the disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// A library of these texts, by name, and of the built-in files that they do not replace.
    /// It never touches the disk.
    pub fn from_texts<N: Into<String>, T: Into<String>>(
        texts: impl IntoIterator<Item = (N, T)>,
    ) -> Self {
        let mut library = Self { sealed: true, ..Self::default() };
        for (name, text) in texts {
            library.insert(name, text);
        }
        library
    }

    /// The hint when a submission names a file that it does not have.
    pub(crate) const OUTSIDE_SUBMISSION: &str =
        "a submission may include only its own files and the built-in libraries";

    /// A library of one submission's files and the built-in ones. It never touches the disk.
    pub(crate) fn of_submission(files: impl IntoIterator<Item = Arc<Source>>) -> Self {
        let sources = files.into_iter().map(|file| (file.name().to_owned(), file)).collect();
        Self { sources, sealed: true, opened: Some(BTreeSet::new()), ..Self::default() }
    }

    /// The names of the submission's own files that have been opened since this was last called.
    pub(crate) fn take_opened(&mut self) -> BTreeSet<String> {
        self.opened.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The files on the disk that a submission looked for and did not have. Any other library
    /// would have read them.
    pub(crate) fn withheld(&self) -> Vec<String> {
        self.missed.iter().filter(|name| Path::new(name).exists()).cloned().collect()
    }

    /// From now on, an include or a cast finds nothing at these paths.
    pub(crate) fn ignore(&mut self, paths: &[String]) {
        self.ignored.extend(paths.iter().map(|path| normalise(path)));
    }

    /// Makes `name` stand for this text, whatever is on the disk.
    pub fn insert(&mut self, name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        let source = Source::new(normalise(&name.into()), text);
        self.sources.insert(source.name().to_owned(), Arc::clone(&source));
        source
    }

    /// Everything read so far, in order of name.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.values()
    }

    /// Warnings about how the files were encoded, since this was last called.
    pub fn take_warnings(&mut self) -> Diagnostics {
        std::mem::take(&mut self.warnings)
    }

    /// Reads a built-in name such as `killer`, or a path from the working folder.
    pub fn open(&mut self, kind: Kind, reference: &str) -> Result<Arc<Source>, Diagnostic> {
        self.search(kind, reference, "")
    }

    /// Reads what the file `from` refers to: a built-in name, a path from that file's folder, or
    /// failing that a path among the built-in files of this kind, such as `lib/learning.asl`.
    pub fn open_from(
        &mut self,
        kind: Kind,
        reference: &str,
        from: &Source,
    ) -> Result<Arc<Source>, Diagnostic> {
        self.search(kind, &unescaped(reference), folder_of(from.name()))
    }

    /// Reads exactly this path, from the folder of `from` if one is given. `None` if it is absent.
    pub fn find(
        &mut self,
        kind: Kind,
        path: &str,
        from: Option<&Source>,
    ) -> Result<Option<Arc<Source>>, Diagnostic> {
        let name = join(from.map_or("", |from| folder_of(from.name())), &unescaped(path));
        if self.ignored.contains(&name) { Ok(None) } else { self.read(kind, &name) }
    }

    fn search(
        &mut self,
        kind: Kind,
        reference: &str,
        folder: &str,
    ) -> Result<Arc<Source>, Diagnostic> {
        let shipped = |path: &str| {
            kind.built_in_folder()
                .map(|(prefix, _)| normalise(&format!("{BUILT_IN}{prefix}/{path}")))
        };
        let is_bare = is_bare(reference);
        let given = join(folder, reference);
        let candidates = if is_bare {
            let file = format!("{reference}.{}", kind.extension());
            let character = shipped(&format!("cast/{file}"));
            [shipped(&file), Some(join(folder, &file)), Some(given.clone()), character]
        } else {
            // On the command line a missing file is a mistake, not a request for the built-in one.
            let is_shared = !folder.is_empty() || reference.starts_with("lib/");
            let is_mixed = MIXED_FOLDERS.iter().any(|(folder, _)| given.starts_with(folder));
            let example = is_mixed.then(|| format!("{BUILT_IN}{given}"));
            [Some(given.clone()), shipped(reference).filter(|_| is_shared), example, None]
        };
        for name in candidates.iter().flatten() {
            if !folder.is_empty() && self.ignored.contains(name) {
                continue;
            }
            if let Some(source) = self.read(kind, name)? {
                return Ok(source);
            }
        }
        Err(if is_bare && kind.built_in_folder().is_some() {
            Diagnostic::error(format!("there is no {kind} called `{reference}`"))
                .hint(did_you_mean(reference, kind.built_in_names()))
        } else {
            self.no_such_file(kind, &given)
        })
    }

    fn no_such_file(&self, kind: Kind, name: &str) -> Diagnostic {
        let error = Diagnostic::error(format!("cannot find the {kind} file `{name}`"));
        if self.opened.is_some() {
            return error.hint(Self::OUTSIDE_SUBMISSION);
        }
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let stem = file.split('.').next().unwrap_or(file);
        let listing =
            (!self.sealed).then(|| fs::read_dir(Path::new(".").join(folder)).ok()).flatten();
        let neighbours =
            listing.into_iter().flatten().filter_map(|e| e.ok()?.file_name().into_string().ok());
        match (
            suggest(file, neighbours.filter(|it| !file.starts_with(it.as_str()))),
            suggest(stem, kind.built_in_names()),
        ) {
            (Some(near), _) => error.hint(format!("did you mean `{folder}{near}`?")),
            (None, Some(near)) => error.hint(format!("did you mean the built-in `{near}`?")),
            (None, None) => error,
        }
    }

    fn read(&mut self, kind: Kind, name: &str) -> Result<Option<Arc<Source>>, Diagnostic> {
        if matches!(kind, Kind::Agent | Kind::Project) && !self.sealed {
            check_name(kind, name)?;
        } else if !self.sealed {
            check_link(kind, name)?;
        }
        if let Some(source) = self.sources.get(name) {
            if let Some(opened) = self.opened.as_mut().filter(|_| !source.is_built_in()) {
                opened.insert(name.to_owned());
            }
            return Ok(Some(Arc::clone(source)));
        }
        let cannot_read = |cause: &dyn std::fmt::Display| {
            Diagnostic::error(format!("cannot read the {kind} file `{name}`: {cause}"))
        };
        let bytes = if self.sealed || name.starts_with(BUILT_IN) {
            built_in(name).map(<[u8]>::to_vec)
        } else {
            read_limited(Path::new(name), kind.size_limit()).map_err(|cause| cannot_read(&cause))?
        };
        let Some(bytes) = bytes else {
            self.missed.extend(self.opened.is_some().then(|| name.to_owned()));
            return Ok(None);
        };
        let (text, encoding) = decode(&bytes);
        let nul = text.find('\0');
        if let Some(found) =
            foreign::by_text(&text).or(foreign::by_name(name).filter(|_| nul.is_some()))
        {
            return Err(wrong_kind(name, found, kind).hint("Motive reads plain text"));
        } else if let Some(at) = nul {
            let line = text[..at].matches('\n').count() + 1;
            return Err(cannot_read(&format!(
                "it is not a text file, since line {line} has a NUL character"
            ))
            .hint("if it is UTF-16 without a byte-order mark, save it as UTF-8"));
        }
        let source = self.insert(name, text);
        if let (Kind::Agent, Some(found)) = (kind, stored_kind(&source).filter(|it| *it != kind)) {
            return Err(wrong_kind(name, &found.indefinite(), kind));
        }
        if ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding)
            && is_ours(&source)
            && let Some(at) = source.text().find(|c: char| !c.is_ascii())
        {
            self.warnings.push(
                Diagnostic::warning("this file is not UTF-8")
                    .label(&source, at..at + 1, format!("read as {}", encoding.name()))
                    .hint("save it as UTF-8"),
            );
        }
        Ok(Some(source))
    }
}

impl Source {
    /// What this file means by a reference, as [`Library::open`] must be given it.
    pub(crate) fn resolve(&self, reference: &str) -> String {
        let reference = unescaped(reference);
        if is_bare(&reference) { reference } else { join(folder_of(self.name()), &reference) }
    }
}

/// Refuses a file that is not named as a program, or is a link to such a file. A program from
/// someone else could otherwise have any file quoted in an error or copied into a recording.
fn check_name(kind: Kind, name: &str) -> Result<(), Diagnostic> {
    let Some(target) = fs::canonicalize(name).ok().filter(|path| path.is_file()) else {
        return Ok(());
    };
    let target = target.to_string_lossy();
    let misnamed = [name, &target].into_iter().find(|it| Kind::of_name(it) != Some(kind));
    let Some(misnamed) = misnamed else { return Ok(()) };
    let stored = || {
        let source = has_extension(misnamed, "ron").then(|| Library::new().read(Kind::Map, name));
        stored_kind(&*source?.ok()??)
    };
    let own = Kind::of_name(misnamed).or_else(stored).map(Kind::indefinite);
    let error = match own.as_deref().or(foreign::by_name(misnamed)) {
        Some(found) => wrong_kind(name, found, kind),
        None if misnamed != name => wrong_kind(name, "a link to a file of another kind", kind),
        None => Diagnostic::error(format!("`{name}` is not an .{} file", kind.extension())),
    };
    Err(error.hint("only .asl files are read as agents, and .mas2j or .jcm files as projects"))
}

/// Refuses a `.ron` name that is a link to any other file, which an error could quote.
fn check_link(kind: Kind, name: &str) -> Result<(), Diagnostic> {
    let is_other =
        |target: &Path| target.is_file() && !has_extension(&target.to_string_lossy(), "ron");
    match fs::canonicalize(name) {
        Ok(target) if has_extension(name, "ron") && is_other(&target) => {
            Err(wrong_kind(name, "a link to a file of another kind", kind))
        }
        _ => Ok(()),
    }
}

/// A Windows path in a string, such as `inc\tools.asl`, with the backslashes that escapes took.
fn unescaped(path: &str) -> String {
    let escapes = [('\t', "/t"), ('\n', "/n"), ('\r', "/r"), ('\u{8}', "/b"), ('\u{c}', "/f")];
    escapes.iter().fold(path.to_owned(), |path, (control, written)| path.replace(*control, written))
}

/// Whether a reference is a name, and not a path.
fn is_bare(reference: &str) -> bool {
    !reference.contains(['/', '\\', '.'])
}

fn read_limited(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let metadata = match fs::metadata(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
        metadata => metadata?,
    };
    // Opening a pipe or a device could wait for ever.
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" };
        return Err(io::Error::other(what));
    }
    let mut bytes = Vec::new();
    if metadata.len() > limit
        || File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            limit >> 20
        )));
    }
    Ok(Some(bytes))
}

/// With its final slash; `./` for a file in the working folder.
fn folder_of(name: &str) -> &str {
    name.rfind('/').map_or("./", |slash| &name[..=slash])
}

fn join(folder: &str, path: &str) -> String {
    let stands_alone = path.starts_with(BUILT_IN) || Path::new(path).has_root();
    if stands_alone { normalise(path) } else { normalise(&format!("{folder}{path}")) }
}

/// One spelling for each path, found without the disk, so that a recording opens anywhere.
fn normalise(path: &str) -> String {
    let root = &path[..path.len() - path.trim_start_matches(['/', '\\']).len()];
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    root.replace('\\', "/") + &parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_rebuilt_from_its_texts_needs_no_disk() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("bots")).unwrap();
        fs::write(folder.path().join("bots/main.asl"), "main.\r\n").unwrap();
        fs::write(folder.path().join("shared é.asl"), "shared.").unwrap();
        let main = format!("{}/bots/main.asl", folder.path().display());
        let load = |library: &mut Library| {
            let main = library.open(Kind::Agent, &main).unwrap();
            let shared = library.open_from(Kind::Agent, "./../shared é.asl", &main).unwrap();
            [main.text(), shared.text()].concat()
        };
        let mut library = Library::new();
        assert_eq!(load(&mut library), "main.\nshared.");

        let mut rebuilt = Library::from_texts(library.sources().map(|s| (s.name(), s.text())));
        fs::write(folder.path().join("bots/main.asl"), "changed.").unwrap();
        assert_eq!(load(&mut rebuilt), "main.\nshared.");
        assert!(rebuilt.open(Kind::Agent, "Cargo.toml").is_err());
    }

    /// The text of a file with these bytes, and the warnings about it.
    fn read_bytes(bytes: &[u8]) -> Result<(String, String), Diagnostic> {
        let folder = tempfile::tempdir().unwrap();
        let path = format!("{}/bot.asl", folder.path().display());
        fs::write(&path, bytes).unwrap();
        let mut library = Library::new();
        let text = library.open(Kind::Agent, &path)?.text().to_owned();
        Ok((text, library.take_warnings().to_string()))
    }

    #[test]
    fn unicode_reads_alike_however_it_is_saved() {
        let clean = "a.\n// café €\nb.";
        let utf16 = || "\u{feff}a.\r\n// café €\r\nb.".encode_utf16();
        let saved: [Vec<u8>; 4] = [
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r").into(),
            utf16().flat_map(u16::to_le_bytes).collect(),
            utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(read_bytes(&bytes), Ok((clean.into(), String::new())));
        }
    }

    #[test]
    fn a_legacy_encoding_is_read_with_a_warning() {
        for (encoding, clean) in [
            (encoding_rs::WINDOWS_1252, "a.\n// Le café coûte 2 €.\nb."),
            (encoding_rs::WINDOWS_1251, "a.\n+!g <- .print(\"Привет, экипаж\")."),
        ] {
            let (text, warning) = read_bytes(&encoding.encode(clean).0).unwrap();
            assert_eq!(text, clean);
            assert!(warning.contains("bot.asl:2:") && warning.contains(encoding.name()));
        }
    }

    #[test]
    fn a_picture_is_not_text() {
        let error = read_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err();
        assert!(error.title.contains("not a text file"));
    }

    #[test]
    fn a_file_that_cannot_be_used_says_why() {
        let folder = tempfile::tempdir().unwrap();
        File::create(folder.path().join("huge.asl")).unwrap().set_len(17 << 20).unwrap();
        let error = |file: &str| {
            let path = format!("{}/{file}", folder.path().display());
            Library::new().open(Kind::Agent, &path).unwrap_err().to_string()
        };
        assert!(error("huge.asl").contains("limit of 16 MiB"));
        assert!(error("hgue.asl").contains("huge.asl`?"));
        fs::write(folder.path().join("ship.ron"), "// Ours.\nMap(version: 1)").unwrap();
        assert!(error("ship.ron").contains("is a map, not an agent"));
        assert!(error("").contains("it is a folder"));
        assert!(
            Library::new()
                .open(Kind::Agent, "Crago.toml")
                .unwrap_err()
                .to_string()
                .contains("`Cargo.toml`?")
        );
    }

    #[test]
    fn every_shipped_file_is_built_in() {
        for kind in Kind::ALL {
            let Some((folder, _)) = kind.built_in_folder() else { continue };
            let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
            for path in paths.filter(|path| path.extension().is_some_and(|e| e == kind.extension()))
            {
                let name = path.file_stem().unwrap().to_str().unwrap();
                let source = Library::new().open(kind, name).unwrap();
                assert_eq!(source.text(), fs::read_to_string(&path).unwrap().replace("\r\n", "\n"));
            }
        }
    }
}
