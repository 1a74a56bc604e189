//! One item of a list, and the lines that it takes.

use ratatui::text::Line;

use crate::tui::widgets::text;

/// A row that is cut short opens out to this many lines while it is selected.
const SELECTED_LINES: usize = 6;

pub(crate) struct Row<T> {
    pub(super) item: T,
    line: Line<'static>,
    note: Line<'static>,
    hang: u16,
    most_lines: usize,
    /// Whether the note gets a line of its own rather than being left out.
    insists: bool,
}

impl<T> Row<T> {
    /// A row that shows `line` and stands for `item`.
    pub(crate) fn new(item: T, line: impl Into<Line<'static>>) -> Self {
        Self {
            item,
            line: line.into(),
            note: Line::default(),
            hang: 4,
            most_lines: 1,
            insists: true,
        }
    }

    /// Adds a remark at the right edge.
    pub(crate) fn note(self, note: impl Into<Line<'static>>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Wraps the row instead of cutting it, indenting what follows its first line by `hang`.
    pub(crate) fn wrapped(self, hang: u16) -> Self {
        Self { hang, most_lines: usize::MAX, ..self }
    }

    /// Wraps the row, but cuts it after this many lines.
    pub(crate) fn at_most(self, most_lines: usize) -> Self {
        Self { most_lines, ..self }
    }

    /// Adds a remark that a wrapped row shows only if its last line has room.
    pub(crate) fn aside(self, note: impl Into<Line<'static>>) -> Self {
        Self { insists: false, ..self.note(note) }
    }

    /// Each line on screen, as its left and right ends.
    pub(super) fn lines(
        &self,
        width: u16,
        is_selected: bool,
    ) -> Vec<(Line<'static>, Line<'static>)> {
        let most_lines = self.most_lines.max(if is_selected { SELECTED_LINES } else { 1 });
        if most_lines == 1 && self.insists {
            return vec![(self.line.clone(), self.note.clone())];
        }
        let mut lines = text::wrap(&self.line, width, self.hang);
        if lines.len() > most_lines {
            // The last line runs on, to be cut where it is drawn.
            let next = lines.swap_remove(most_lines);
            lines.truncate(most_lines);
            lines[most_lines - 1].push_span(" ");
            lines[most_lines - 1].spans.extend(next.spans.into_iter().skip(1));
        }
        let mut lines: Vec<_> = lines.into_iter().map(|line| (line, Line::default())).collect();
        let fits = |line: &Line| line.width() + self.note.width() < width.into();
        match lines.last_mut() {
            _ if self.note.width() == 0 => {}
            Some((line, note)) if fits(line) => note.clone_from(&self.note),
            _ if self.insists => lines.push((Line::default(), self.note.clone())),
            _ => {}
        }
        lines
    }

    pub(super) fn contains(&self, lowercase: &str) -> bool {
        format!("{} {}", self.line, self.note).to_lowercase().contains(lowercase)
    }
}
