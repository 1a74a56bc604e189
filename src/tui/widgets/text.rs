//! Cutting, padding and wrapping styled text by its width on screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, StyledGrapheme};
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

/// Breaks `line` at spaces, or else after commas, indenting all but the first row by `hang`.
pub(crate) fn wrap(line: &Line, columns: u16, hang: u16) -> Vec<Line<'static>> {
    let pieces: Vec<_> = graphemes(line).collect();
    let mut rest = pieces.as_slice();
    let mut rows = Vec::new();
    loop {
        let indent = if rows.is_empty() { 0 } else { hang.min(columns / 2) };
        let mut used = usize::from(indent);
        let overflow = rest.iter().position(|piece| {
            used += piece.symbol.width();
            used > columns.into()
        });
        let Some(overflow) = overflow else {
            rows.push(join(indent, rest));
            return rows;
        };
        // A break in the first third would leave the row nearly empty.
        let late = |at: &usize| *at > overflow / 3;
        let space = rest[..=overflow].iter().rposition(|piece| piece.symbol == " ").filter(late);
        let comma = rest[..overflow].iter().rposition(|piece| piece.symbol == ",").filter(late);
        let end = space.or(comma.map(|at| at + 1)).unwrap_or(overflow).max(1);
        rows.push(join(indent, &rest[..end]));
        let spaces = rest[end..].iter().take_while(|piece| piece.symbol == " ").count();
        rest = &rest[end + spaces..];
        if rest.is_empty() {
            return rows;
        }
    }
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
        assert_eq!(wrapped("seen([red,blue])", 12, 0), ["seen([red,", "blue])"]);
        assert_eq!(wrapped("機関", 1, 0), ["機", "関"]);
        assert_eq!(wrapped("", 0, 4), [""]);
    }
}
