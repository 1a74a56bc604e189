//! The format of a recording, and reading as much of one as is whole.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::arena::Input;
use crate::debug::origin::Subject;
use crate::debug::world::Clock;
use crate::files::{Diagnostic, Kind, Source, Stored, read_ron};
use crate::game::Logged;

/// The entries come last, one a line, so that a file that is cut off still has its beginning.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordingFile {
    pub version: u32,
    pub subject: Subject,
    /// Every rule in force, since a later version may have other defaults.
    #[serde(default)]
    pub rules: Vec<String>,
    pub seed: u64,
    /// How far it had been run.
    pub until: Clock,
    /// The name and text of every source.
    pub sources: Vec<(String, String)>,
    pub entries: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Line {
    Event(Logged),
    Input(Clock, Input),
    /// What a plain system printed or sent.
    Shown(String),
}

impl Stored for RecordingFile {
    const KIND: Kind = Kind::Recording;
    const VERSION: u32 = 1;
}

impl RecordingFile {
    /// The file, and if only its beginning could be read, the number of the last good line.
    pub fn read(source: &Arc<Source>) -> Result<(Self, Option<usize>), Diagnostic> {
        let error = match read_ron(source) {
            Ok(file) => return Ok((file, None)),
            Err(error) => error,
        };
        let text = source.text();
        let damage = error.labels.first().map_or(text.len(), |label| label.span.start);
        let line = source.line_of(damage.min(text.len()));
        // The damage may have begun a little before the place where it was noticed.
        let salvaged = (line.saturating_sub(3)..line).rev().find_map(|last| {
            let whole = text.get(..source.line_span(last.max(1)).end)?;
            let file: Self = read_ron(&Source::new(source.name(), format!("{whole}\n])"))).ok()?;
            (!file.entries.is_empty()).then_some((file, Some(last)))
        });
        let is_cut = text.starts_with("Recording(")
            && text.lines().last() != Some(")")
            && line + 1 >= source.line_count();
        salvaged.ok_or_else(|| match is_cut {
            true => Diagnostic::error(format!(
                "`{}` is cut off before its first entry, so nothing can be played",
                source.name()
            )),
            false => error,
        })
    }

    pub fn log(&self) -> Vec<Logged> {
        let events = self.entries.iter().filter_map(|line| match line {
            Line::Event(logged) => Some(*logged),
            _ => None,
        });
        events.collect()
    }
}
