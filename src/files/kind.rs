//! The kinds of file, and the ones that are built into the binary.

use std::fmt;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::source::BUILT_IN;

static AGENTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/agents");
static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");
static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/scenarios");
static REWARDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/rewards");
static POLICIES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/policies");
static EXPERIMENTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/experiments");
static EXAMPLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/examples");
static CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/cases");

const EXAMPLES_FOLDER: &str = "assets/examples";

/// These hold files of several kinds, which are found by their paths.
pub(super) static MIXED_FOLDERS: [(&str, &Dir<'_>); 2] =
    [(EXAMPLES_FOLDER, &EXAMPLES), ("assets/cases", &CASES)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An AgentSpeak program.
    Agent,
    /// A `.mas2j` or `.jcm` file.
    Project,
    Map,
    Scenario,
    Rewards,
    Policy,
    Experiment,
    /// Part of an experiment's results.
    Shard,
    Recording,
    /// The games, cases and dossiers of whoever plays.
    PlayerRecord,
    /// Part of a tournament's games.
    TournamentShard,
    /// What `motive verify` checks, one a line.
    Properties,
    /// The invitations and settings of a host, and the game under way.
    Table,
}

impl Kind {
    pub(super) const ALL: [Self; 12] = [
        Self::Agent,
        Self::Project,
        Self::Map,
        Self::Scenario,
        Self::Rewards,
        Self::Policy,
        Self::Experiment,
        Self::Shard,
        Self::Recording,
        Self::PlayerRecord,
        Self::TournamentShard,
        Self::Table,
    ];

    /// The word that a RON file of this kind opens with, as in `Map(version: 1, …)`.
    pub(super) fn tag(self) -> String {
        format!("{self:?}")
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Agent => "asl",
            Self::Project => "mas2j",
            Self::Properties => "properties",
            _ => "ron",
        }
    }

    /// Programs and projects are known by their names alone.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        let kinds = [("asl", Self::Agent), ("mas2j", Self::Project), ("jcm", Self::Project)];
        kinds
            .into_iter()
            .find(|(extension, _)| has_extension(name, extension))
            .map(|(_, kind)| kind)
    }

    /// The largest file that is read, in bytes.
    pub(super) fn size_limit(self) -> u64 {
        match self {
            Self::Policy | Self::Recording | Self::Shard | Self::TournamentShard | Self::Table => {
                256 << 20
            }
            _ => 16 << 20,
        }
    }

    /// With its article: "an agent".
    pub(super) fn indefinite(self) -> String {
        let article = if matches!(self, Self::Agent | Self::Experiment) { "an" } else { "a" };
        format!("{article} {self}")
    }

    pub(super) fn built_in_folder(self) -> Option<(&'static str, &'static Dir<'static>)> {
        match self {
            Self::Agent => Some(("agents", &AGENTS)),
            Self::Map => Some(("maps", &MAPS)),
            Self::Scenario => Some(("assets/scenarios", &SCENARIOS)),
            Self::Rewards => Some(("assets/rewards", &REWARDS)),
            Self::Policy => Some(("assets/policies", &POLICIES)),
            Self::Experiment => Some(("assets/experiments", &EXPERIMENTS)),
            Self::Project
            | Self::Shard
            | Self::Recording
            | Self::PlayerRecord
            | Self::TournamentShard
            | Self::Properties
            | Self::Table => None,
        }
    }

    /// The names that stand for built-in files of this kind, in alphabetical order.
    pub fn built_in_names(self) -> Vec<&'static str> {
        let files = self.built_in_folder().into_iter().flat_map(|(_, folder)| folder.files());
        let mut names: Vec<_> = files
            .filter(|file| file.path().extension().is_some_and(|e| e == self.extension()))
            .filter_map(|file| file.path().file_stem()?.to_str())
            .collect();
        names.sort_unstable();
        names
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rewards => f.write_str("reward table"),
            Self::TournamentShard => f.write_str("tournament shard"),
            Self::PlayerRecord => f.write_str("player record"),
            Self::Properties => f.write_str("property"),
            _ => f.write_str(&self.tag().to_lowercase()),
        }
    }
}

/// In either case, and also under the `.txt` that Notepad and browsers add.
pub(crate) fn has_extension(name: &str, extension: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.strip_suffix(".txt")
        .unwrap_or(&name)
        .rsplit_once('.')
        .is_some_and(|(_, it)| it == extension)
}

/// The path and the contents of every built-in file.
pub(crate) fn built_in_files() -> Vec<(PathBuf, &'static [u8])> {
    let folders = Kind::ALL.iter().filter_map(|kind| kind.built_in_folder());
    let mut folders: Vec<_> = folders.chain(MIXED_FOLDERS).collect();
    let mut files = Vec::new();
    while let Some((prefix, folder)) = folders.pop() {
        files.extend(
            folder.files().map(|file| (Path::new(prefix).join(file.path()), file.contents())),
        );
        folders.extend(folder.dirs().map(|inner| (prefix, inner)));
    }
    files.sort();
    files
}

/// The built-in examples that are projects, and so run by name.
pub(crate) fn example_names() -> impl Iterator<Item = &'static str> {
    let names = EXAMPLES.dirs().filter_map(|folder| folder.path().to_str());
    names.filter(|name| example_file(name, &format!("{name}.mas2j")).is_some())
}

/// The full name of a file in the folder of a built-in example, if there is one.
pub(crate) fn example_file(example: &str, file: &str) -> Option<String> {
    let name = format!("{BUILT_IN}{EXAMPLES_FOLDER}/{example}/{file}");
    built_in(&name).map(|_| name)
}

/// The contents of a built-in file, by its full name.
pub(super) fn built_in(name: &str) -> Option<&'static [u8]> {
    let path = name.strip_prefix(BUILT_IN)?;
    let folders = Kind::ALL.iter().filter_map(|kind| kind.built_in_folder());
    folders.chain(MIXED_FOLDERS).find_map(|(prefix, folder)| {
        let inside = path.strip_prefix(prefix)?.strip_prefix('/')?;
        Some(folder.get_file(inside)?.contents())
    })
}
