//! A listing, as text for a person and as JSON for a script.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::files::{printable, printable_lines};

#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub(super) text: String,
    pub(super) data: Value,
}

impl Report {
    pub(crate) fn new(text: impl AsRef<str>, data: Value) -> Self {
        Self { text: printable_lines(text.as_ref()).into_owned(), data }
    }

    /// The same report, with these sentences after it and under the key `notices`.
    pub(super) fn warning(mut self, notices: impl IntoIterator<Item = String>) -> Self {
        let notices: Vec<_> = notices.into_iter().collect();
        notices.iter().for_each(|notice| self.text.extend(["\n", &printable(notice)]));
        if let Some(data) = self.data.as_object_mut().filter(|_| !notices.is_empty()) {
            data.insert("notices".into(), notices.into());
        }
        self
    }

    /// One line an item, or `if_none`.
    pub(crate) fn list(
        lines: impl IntoIterator<Item = String>,
        if_none: &str,
        data: Value,
    ) -> Self {
        let lines: Vec<_> = lines.into_iter().map(|line| printable(&line).into_owned()).collect();
        Self::new(if lines.is_empty() { if_none.to_owned() } else { lines.join("\n") }, data)
    }
}

/// Lines up cells in columns.
pub(crate) fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        rows.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let padded =
        |(cell, width): (&String, &usize)| format!("{cell}{}", " ".repeat(width - cell.width()));
    let line =
        |row: &Vec<String>| row.iter().zip(&widths).map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
