//! Cutting, padding and wrapping styled text by its width on screen.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, StyledGrapheme};
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

use crate::tui::theme::{Theme, Tone};

pub(crate) fn width(line: &Line) -> u16 {
    u16::try_from(line.width()).unwrap_or(u16::MAX)
}

/// Draws `line` on the first row of `area`, cut with an ellipsis if it is too long.
pub(crate) fn put<'a>(line: impl Into<Line<'a>>, area: Rect, buffer: &mut Buffer) {
    let area = area.intersection(buffer.area);
    if !area.is_empty() {
        buffer.set_line(area.x, area.y, &cut(line.into(), area.width), area.width);
    }
}

/// Draws `left` and `right` at the two ends of a row. `right` gives way if it would take over
/// half of a row that cannot hold both.
pub(crate) fn put_ends(left: Line, right: Line, area: Rect, buffer: &mut Buffer) {
    let needed = width(&right).saturating_add(1);
    let fits = width(&left).saturating_add(needed) <= area.width;
    if right.width() == 0 || !(fits || needed <= area.width / 2) {
        return put(left, area, buffer);
    }
    put(left, Rect { width: area.width - needed, ..area }, buffer);
    put(right, Rect { x: area.right() - needed + 1, width: needed - 1, ..area }, buffer);
}

pub(crate) fn put_centred<'a>(line: impl Into<Line<'a>>, area: Rect, buffer: &mut Buffer) {
    let line = line.into();
    let margin = area.width.saturating_sub(width(&line)) / 2;
    put(line, Rect { x: area.x + margin, width: area.width - margin, ..area }, buffer);
}

/// Draws `lines` from the top of `area`, wrapped, and returns the part of it that is left.
pub(crate) fn put_wrapped(lines: &[Line], area: Rect, buffer: &mut Buffer) -> Rect {
    let mut used = 0;
    for (line, row) in lines.iter().flat_map(|line| wrap(line, area.width, 0)).zip(area.rows()) {
        put(line, row, buffer);
        used += 1;
    }
    Rect { y: area.y + used, height: area.height - used, ..area }
}

/// Draws as many whole sentences as fit in `area`, or else as much of the first as does.
pub(crate) fn put_sentences(
    words: &str,
    styled: impl Fn(&str) -> Line<'static>,
    area: Rect,
    buffer: &mut Buffer,
) {
    let ends = words.match_indices(". ").map(|(at, _)| at + 1).chain([words.len()]);
    let mut texts = ends.map(|end| wrap(&styled(&words[..end]), area.width, 0));
    let first = texts.next().unwrap_or_default();
    let mut lines = texts.take_while(|it| it.len() <= area.height.into()).last().unwrap_or(first);
    if let Some([last, next, ..]) = lines.get_mut(usize::from(area.height.max(1)) - 1..) {
        // The last row runs on, and so is cut with an ellipsis.
        last.push_span(" ");
        last.spans.append(&mut next.spans);
    }
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| put(line, row, buffer));
}

/// `line`, ending in an ellipsis if it is wider than `columns`.
pub(crate) fn cut(line: Line<'_>, columns: u16) -> Line<'_> {
    let Some(mut room) = usize::from(columns).checked_sub(1) else { return Line::default() };
    if line.width() <= columns.into() {
        return line;
    }
    let mut kept: Vec<_> = graphemes(&line)
        .take_while(|piece| room.checked_sub(piece.symbol.width()).map(|r| room = r).is_some())
        .collect();
    let style = kept.last().map_or(line.style, |piece| piece.style);
    kept.push(StyledGrapheme::new("…", style));
    join(0, &kept)
}

/// `line`, with spaces added to make it at least `columns` wide.
pub(crate) fn pad(mut line: Line<'_>, columns: u16) -> Line<'_> {
    let missing = usize::from(columns).saturating_sub(line.width());
    line.push_span(" ".repeat(missing));
    line
}

/// `line`, cut or padded to exactly `columns`.
pub(crate) fn fit<'a>(line: impl Into<Line<'a>>, columns: u16) -> Line<'a> {
    pad(cut(line.into(), columns), columns)
}

/// Breaks `line` into rows, indenting all but the first by `hang`.
pub(crate) fn wrap(line: &Line, columns: u16, hang: u16) -> Vec<Line<'static>> {
    let text: String = graphemes(line).map(|piece| piece.symbol).collect();
    let hang = hang.min(columns / 2);
    let indent = " ".repeat(hang.into());
    let options = Options::new(columns.into())
        .subsequent_indent(&indent)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation)
        .preserve_trailing_space(true);
    // The rows are the text in order, so each takes its styles from the next graphemes.
    let mut pieces = graphemes(line).peekable();
    let restyle = |(index, row): (usize, &Cow<str>)| {
        let indent = if index == 0 { 0 } else { hang };
        let mut left = row.len().saturating_sub(indent.into());
        let mut kept = Vec::new();
        while let Some(piece) = pieces.next_if(|_| left > 0) {
            left = left.saturating_sub(piece.symbol.len());
            kept.push(piece);
        }
        let end = kept.iter().rposition(|piece| piece.symbol != " ").map_or(0, |last| last + 1);
        let start = kept[..end].iter().take_while(|piece| index > 0 && piece.symbol == " ").count();
        join(indent, &kept[start..end])
    };
    textwrap::wrap(&text, options).iter().enumerate().map(restyle).collect()
}

/// A row may end at a space, or after a comma in a long word, which is usually a term.
fn words(text: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    const LONG_WORD: usize = 24;
    Box::new(text.split_inclusive(' ').flat_map(|word| {
        word.split_inclusive(move |c| c == ',' && word.len() > LONG_WORD).map(Word::from)
    }))
}

/// A bar of `columns` cells, filled in proportion.
pub(crate) fn bar(
    done: usize,
    total: usize,
    columns: u16,
    tone: Tone,
    theme: &Theme,
) -> [Span<'static>; 2] {
    let columns = usize::from(columns);
    let filled = (done.min(total) * columns).checked_div(total).unwrap_or(0);
    [theme.span("█".repeat(filled), tone), theme.span("░".repeat(columns - filled), Tone::Faint)]
}

fn graphemes<'a>(line: &'a Line) -> impl Iterator<Item = StyledGrapheme<'a>> {
    line.styled_graphemes(Style::new())
}

fn join(indent: u16, pieces: &[StyledGrapheme]) -> Line<'static> {
    let runs = pieces.chunk_by(|a, b| a.style == b.style).map(|run| {
        Span::styled(run.iter().map(|piece| piece.symbol).collect::<String>(), run[0].style)
    });
    std::iter::once(Span::raw(" ".repeat(indent.into()))).chain(runs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, columns: u16, hang: u16) -> Vec<String> {
        wrap(&Line::raw(text), columns, hang).iter().map(Line::to_string).collect()
    }

    #[test]
    fn cutting_counts_columns() {
        assert_eq!(cut("reactor".into(), 7).to_string(), "reactor");
        assert_eq!(cut("reactor".into(), 5).to_string(), "reac…");
        assert_eq!(fit("機関室です", 6).to_string(), "機関… ");
        assert_eq!(cut("reactor".into(), 0).to_string(), "");
    }

    #[test]
    fn wrapping_prefers_spaces_then_commas() {
        assert_eq!(wrapped("Red killed Cyan there", 10, 2), ["Red killed", "  Cyan", "  there"]);
        assert_eq!(wrapped("at at(red,lab)", 12, 0), ["at", "at(red,lab)"]);
        let long = "seen([red,blue,green,orange])";
        assert_eq!(wrapped(long, 18, 0), ["seen([red,blue,", "green,orange])"]);
        assert_eq!(wrapped("機関", 1, 0), ["機", "関"]);
        assert_eq!(wrapped("", 0, 4), [""]);
    }

    #[test]
    fn wrapped_text_keeps_its_styles() {
        let bold = Style::new().bold();
        let line = Line::from(vec![Span::raw("café  "), Span::styled("Red killed", bold)]);
        let rows = wrap(&line, 9, 2);
        assert_eq!(rows[0].spans[1..], [Span::raw("café  "), Span::styled("Red", bold)]);
        assert_eq!(rows[1].spans, [Span::raw("  "), Span::styled("killed", bold)]);
    }
}
