//! Writing a recording, and reading as much of one as is whole.

use std::sync::Arc;

use super::contents::Recording;
use super::mirror::Mirror;
use super::v1::RecordingFile;
use crate::files::{Diagnostic, Source, read_ron, to_ron};

pub(in crate::launch) fn text(recording: Recording) -> Result<String, Diagnostic> {
    to_ron(&RecordingFile::stored(recording))
}

/// The recording, and if only its beginning could be read, the number of the last good line.
pub(in crate::launch) fn read(
    source: &Arc<Source>,
) -> Result<(Recording, Option<usize>), Diagnostic> {
    let parse = |source: &Arc<Source>| read_ron(source).map(RecordingFile::live);
    let error = match parse(source) {
        Ok(recording) => return Ok((recording, None)),
        Err(error) => error,
    };
    let text = source.text();
    let damage = error.labels.first().map_or(text.len(), |label| label.span.start);
    let line = source.line_of(damage.min(text.len()));
    // The damage may have begun a little before the place where it was noticed.
    let salvaged = (line.saturating_sub(3)..line).rev().find_map(|last| {
        let whole = text.get(..source.line_span(last.max(1)).end)?;
        let recording = parse(&Source::new(source.name(), format!("{whole}\n])"))).ok()?;
        (!recording.entries.is_empty()).then_some((recording, Some(last)))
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
