//! A named text, and places in it.

use std::ops::Range;
use std::sync::Arc;

/// A range of bytes in a [`Source`].
pub type Span = Range<usize>;

/// What the name of a built-in file starts with.
pub(super) const BUILT_IN: &str = "builtin:";

/// The text of a file, with `\n` line ends, under the name that messages call it by.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Source {
    /// A text that is already in memory. Files are read through a [`Library`](super::Library).
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        let text = text.into();
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Arc::new(Self { name: name.into(), text, line_starts })
    }

    /// A path such as `bots/shy.asl`, or a built-in such as `builtin:agents/killer.asl`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name without its folders: `killer.asl`.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name)
    }

    /// The name without its folders and extension: `killer`.
    pub fn stem(&self) -> &str {
        let file = self.file_name();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    pub fn is_built_in(&self) -> bool {
        self.name.starts_with(BUILT_IN)
    }

    /// Whether it is a whole built-in agent, and not a library.
    pub(crate) fn is_built_in_bot(&self) -> bool {
        self.is_built_in() && self.name.ends_with(".asl") && !self.name.contains("/lib/")
    }

    /// What opens this file again: its short name if it is built in, and otherwise its path.
    pub fn reference(&self) -> &str {
        if self.is_built_in() { self.stem() } else { &self.name }
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The bytes of a line (from 1) without its line end. Past the last line it is empty.
    pub fn line_span(&self, line: usize) -> Span {
        let end_of_text = self.text.len();
        let start = self.line_starts.get(line.saturating_sub(1)).map_or(end_of_text, |&at| at);
        start..self.line_starts.get(line.max(1)).map_or(end_of_text, |next| next - 1)
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.line_span(line)]
    }

    /// The line (from 1) that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    #[cfg(test)]
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let column = self.text[self.line_starts[line - 1]..offset].chars().count() + 1;
        Position { line, column }
    }

    /// The byte at a position, or the end of its line if the line is shorter.
    pub fn offset(&self, Position { line, column }: Position) -> usize {
        let span = self.line_span(line);
        let found = self.line(line).char_indices().nth(column.saturating_sub(1));
        found.map_or(span.end, |(at, _)| span.start + at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_and_convert_back() {
        let source = Source::new("bots/é.asl", "a.\né(b).");
        let offset = source.text().find('b').unwrap();
        assert_eq!(source.position(offset), Position { line: 2, column: 3 });
        assert_eq!(source.offset(source.position(offset)), offset);
        assert_eq!((source.line(1), source.line(3), source.stem()), ("a.", "", "é"));
    }
}
