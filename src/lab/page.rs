//! Text laid out for a terminal of some width. The shell and the interface each colour it.

use std::fmt;

use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Unit;
use super::stats::Estimate;
pub(crate) use crate::files::grouped;
use crate::files::printable;

/// What a piece of text is, not what colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextKind {
    Plain,
    Heading,
    Faint,
    /// The nth line or bar of a chart.
    Series(usize),
}

pub(crate) type Line = Vec<(String, TextKind)>;

#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub width: usize,
    pub lines: Vec<Line>,
}

const GUTTER: usize = 2;

impl Page {
    pub fn new(width: usize) -> Self {
        Self { width, lines: Vec::new() }
    }

    pub fn gap(&mut self) {
        self.lines.push(Line::new());
    }

    pub fn paragraph(&mut self, text: &str, kind: TextKind) {
        let words: Vec<_> = text.split_whitespace().map(printable).collect();
        let options = Options::new(self.width).break_words(false).word_splitter(NoHyphenation);
        let filled = textwrap::fill(&words.join(" "), options);
        self.lines.extend(filled.lines().map(|line| vec![(line.to_owned(), kind)]));
    }

    /// The first column names the rows. Columns that do not fit go into a further table below.
    pub fn table(&mut self, header: &[String], rows: &[Vec<String>]) {
        let all = || std::iter::once(header).chain(rows.iter().map(Vec::as_slice));
        let widest =
            |column: usize| all().map(|row| printable(&row[column]).width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..header.len()).map(widest).collect();
        let name_width = widths[0].min(self.width / 2);
        let mut first = 1;
        while first < header.len() {
            let mut used = name_width;
            let fits = |&&width: &&usize| {
                used += GUTTER + width;
                used <= self.width
            };
            let columns = first..first + widths[first..].iter().take_while(fits).count().max(1);
            if first > 1 {
                self.gap();
            }
            for (index, row) in all().enumerate() {
                let kind = if index == 0 { TextKind::Faint } else { TextKind::Plain };
                let mut line = vec![(fitted(&row[0], name_width), kind)];
                for column in columns.clone() {
                    let text = printable(&row[column]);
                    let (value, bounds) = text.split_at(text.find('[').unwrap_or(text.len()));
                    let indent = " ".repeat(GUTTER + widths[column] - text.width());
                    line.extend([(indent + value, kind), (bounds.to_owned(), TextKind::Faint)]);
                }
                self.lines.push(line);
            }
            first = columns.end;
        }
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |line: &Line| {
            line.iter().map(|(text, _)| text.as_str()).collect::<String>().trim_end().to_owned()
        };
        f.write_str(&self.lines.iter().map(plain).collect::<Vec<_>>().join("\n"))
    }
}

/// Printable, and exactly this wide: padded, or cut with an ellipsis.
pub(super) fn fitted(text: &str, width: usize) -> String {
    let mut text = printable(text).into_owned();
    if text.width() > width {
        let mut used = 1;
        let fits = |c: &char| {
            used += c.width().unwrap_or(0);
            used <= width
        };
        text = text.chars().take_while(fits).chain(['…']).collect();
    }
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}

/// `[52.6, 54.0]`, with shares as percentages.
pub(super) fn interval(estimate: Estimate, unit: Unit) -> String {
    if !estimate.has_interval() {
        return String::new();
    }
    format!("[{}, {}]", unit.digits(estimate.low), unit.digits(estimate.high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_names_line_up_and_columns_that_do_not_fit_move_down() {
        let mut page = Page::new(16);
        let rows =
            [["船員", "1", "22"], ["a\x1b", "333", "4"]].map(|row| row.map(String::from).to_vec());
        page.table(&["", "first", "second"].map(String::from), &rows);
        let expected = "         first\n船員         1\na\\u{1b}    333\n\n         second\n船員         22\na\\u{1b}       4";
        assert_eq!(page.to_string(), expected);
        assert_eq!(
            [grouped(999), grouped(1000), grouped(1_234_567)],
            ["999", "1,000", "1,234,567"]
        );
    }
}
