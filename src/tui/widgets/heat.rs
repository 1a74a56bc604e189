//! A learner's Q-table as a heat map.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::text;
use crate::agentspeak::term::Term;
use crate::files::printable;
use crate::learn::{Cell, QTable};
use crate::tui::theme::{Theme, Tone};

const NARROWEST_CELL: u16 = 5;
const WIDEST_CELL: u16 = 10;
const ROOMY_CELL: u16 = 7;
const NARROWEST_LABEL: u16 = 18;
const ROOMY_LABEL: u16 = 26;
pub(crate) const LEGEND: &str = "▶ chosen  ? explored  * taught  ⊘ forbidden";

/// A row and a column.
pub(crate) type CellAt = (usize, usize);

pub(crate) struct HeatMap<'a> {
    table: &'a QTable,
    cursor: CellAt,
}

/// What was drawn.
#[derive(Default)]
pub(crate) struct Grid {
    cells: Vec<(Rect, CellAt)>,
    pub(crate) height: u16,
}

impl Grid {
    pub(crate) fn cell_at(&self, position: Position) -> Option<CellAt> {
        self.cells.iter().find(|(area, _)| area.contains(position)).map(|&(_, at)| at)
    }
}

/// How the width is shared out.
struct Columns {
    label: u16,
    cell: u16,
    shown: Range<usize>,
}

impl<'a> HeatMap<'a> {
    pub(crate) fn new(table: &'a QTable, cursor: CellAt) -> Self {
        Self { table, cursor }
    }

    pub(crate) fn draw(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Grid {
        let columns = self.columns(area.width, self.cursor.1);
        let heads = self.heads(&columns, area.width, theme);
        let room = usize::from(area.height).saturating_sub(heads.len());
        let rows = window(self.table.rows.len(), room, self.cursor.0);

        let mut grid = Grid { height: (heads.len() + rows.len()) as u16, ..Grid::default() };
        let mut places = area.rows();
        for (line, place) in heads.into_iter().zip(places.by_ref()) {
            text::put(line, place, buffer);
        }
        let sides = [
            (columns.shown.start > 0, "◂", area.x + columns.label.saturating_sub(2)),
            (columns.shown.end < self.table.actions.len(), "▸", area.right()),
        ];
        for (_, arrow, x) in sides.into_iter().filter(|side| side.0 && !area.is_empty()) {
            text::put(theme.span(arrow, Tone::Key), Rect::new(x, area.y, 1, 1), buffer);
        }
        let scale = scale(self.table);
        for (row, place) in rows.clone().zip(places) {
            let more = (row == rows.start && row > 0).then_some('▴');
            let more =
                more.or((row + 1 == rows.end && rows.end < self.table.rows.len()).then_some('▾'));
            let mut line =
                text::fit(self.label(row, more, columns.label - 3, theme), columns.label - 1);
            line.push_span(" ");
            for column in columns.shown.clone() {
                let x = place.x + text::width(&line);
                grid.cells.push((Rect { x, width: columns.cell, ..place }, (row, column)));
                let mut span = cell_span(self.table, (row, column), columns.cell, scale, theme);
                if self.cursor == (row, column) {
                    span.style = theme.style(Tone::Strong).add_modifier(Modifier::REVERSED);
                }
                line.push_span(span);
            }
            text::put(line, place, buffer);
        }
        grid
    }

    fn columns(&self, width: u16, centre: usize) -> Columns {
        let names = self.table.rows.iter().map(|row| shortened(&row.state, 48).chars().count());
        let wanted = names.max().unwrap_or(0).min(48) as u16 + 3;
        let count = u16::try_from(self.table.actions.len()).unwrap_or(u16::MAX).max(1);
        // Names of states give way first to comfortable cells, then to narrow ones.
        let label = [(ROOMY_CELL, ROOMY_LABEL), (NARROWEST_CELL, NARROWEST_LABEL)]
            .into_iter()
            .map(|(cell, least)| (width.saturating_sub(count.saturating_mul(cell)), least))
            .find(|&(left, least)| left >= least.min(wanted))
            .map_or(NARROWEST_LABEL, |(left, _)| left)
            .min(wanted);
        let room = width.saturating_sub(label);
        let cell = (room / count).clamp(NARROWEST_CELL, WIDEST_CELL);
        Columns { label, cell, shown: window(count.into(), (room / cell).into(), centre) }
    }

    /// The actions' names, each ending above its column, on as few lines as keep them whole.
    fn heads(&self, columns: &Columns, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let mut lines: Vec<Line> = Vec::new();
        let actions = self.table.actions.iter().enumerate();
        for (column, action) in actions.take(columns.shown.end).skip(columns.shown.start) {
            let end = columns.label + (column - columns.shown.start + 1) as u16 * columns.cell;
            let current = self.cursor.1 == column;
            let name = printable(&action.to_string()).into_owned();
            let name = theme.span(name, if current { Tone::Title } else { Tone::Muted });
            let name = text::cut(name.into(), (3 * columns.cell - 1).min(width));
            let start = end.saturating_sub(text::width(&name));
            let free = lines.iter().position(|line| text::width(line) < start);
            let level = free.unwrap_or_else(|| {
                lines.push(Line::default());
                lines.len() - 1
            });
            lines[level] = text::pad(std::mem::take(&mut lines[level]), start);
            lines[level].spans.extend(name.spans);
        }
        lines.reverse();
        lines
    }

    fn label(&self, row: usize, more: Option<char>, width: u16, theme: &Theme) -> Line<'static> {
        let current = self.table.choice.is_some_and(|choice| choice.row == row);
        let (mark, tone) = match (current, self.cursor) {
            (true, _) => ('▶', Tone::Key),
            (_, (at, _)) if at == row => (more.unwrap_or(' '), Tone::Title),
            _ => (more.unwrap_or(' '), Tone::Muted),
        };
        theme.span(format!("{mark} {}", shortened(&self.table.rows[row].state, width)), tone).into()
    }
}

/// A state in about `width` columns. Any of a compound state's arguments may be what tells it
/// from the next, so they are shown without their functor, and the longest lose letters first.
fn shortened(state: &Term, width: u16) -> String {
    let text = |term: &Term| Line::from(printable(&format!("{term:#.80}")).into_owned());
    if state.args().len() < 2 {
        return text(state).to_string();
    }
    let join = |most: u16| {
        let parts = state.args().iter().map(|part| text::cut(text(part), most).to_string());
        parts.collect::<Vec<_>>().join(" ")
    };
    let mut forms = (2..=width.min(48)).rev().map(join);
    forms.find(|form| Span::raw(form).width() <= width.into()).unwrap_or_else(|| join(2))
}

/// The cell that the learner last chose, or else the first.
pub(super) fn chosen(table: &QTable) -> CellAt {
    table.choice.map_or((0, 0), |choice| (choice.row, choice.column.unwrap_or(0)))
}

/// The learner's current row as a run of actions and values, which wraps well.
pub(crate) fn current_row(table: &QTable, theme: &Theme) -> Option<Line<'static>> {
    let (row, scale) = (table.choice?.row, scale(table));
    let spans = table.actions.iter().enumerate().filter_map(|(column, action)| {
        let cell = table.cell(row, column)?;
        let mark = mark(table, cell, (row, column));
        let text = format!("{mark}{} {} ", printable(&action.to_string()), number(cell.value, 5));
        // Unbroken spaces keep an action with its value when the line wraps.
        Some([Span::styled(text.replace(' ', "\u{a0}"), theme.heat(heat(cell, scale))), " ".into()])
    });
    Some(spans.flatten().collect())
}

fn cell_span(table: &QTable, at: CellAt, width: u16, scale: f64, theme: &Theme) -> Span<'static> {
    let width = usize::from(width);
    let Some(cell) = table.cell(at.0, at.1) else { return Span::raw(" ".repeat(width)) };
    let mark = mark(table, cell, at);
    let value = if cell.value == 0.0 && mark == ' ' {
        "·".into()
    } else {
        number(cell.value, (width - 1).min(5))
    };
    Span::styled(format!("{:>width$}", format!("{mark}{value}")), theme.heat(heat(cell, scale)))
}

fn mark(table: &QTable, cell: &Cell, (row, column): CellAt) -> char {
    match table.choice.filter(|choice| choice.row == row && choice.column == Some(column)) {
        Some(choice) if choice.explored => '?',
        Some(_) => '▶',
        None if cell.forbidden => '⊘',
        None if cell.is_taught() => '*',
        None => ' ',
    }
}

/// Rewards differ by orders of magnitude, so heat goes by the logarithm.
fn heat(cell: &Cell, scale: f64) -> f64 {
    cell.value.signum() * (4.0 * cell.value.abs()).ln_1p() / (4.0 * scale).ln_1p()
}

fn scale(table: &QTable) -> f64 {
    let cells = table.rows.iter().flat_map(|row| row.cells.iter().flatten());
    cells.map(|cell| cell.value.abs()).filter(|size| size.is_finite()).fold(1.0, f64::max)
}

/// `value` in at most `width` characters, with as many decimals, up to two, as that allows.
fn number(value: f64, width: usize) -> String {
    let forms = (0..=2).rev().map(|decimals| format!("{value:.decimals$}"));
    // A value that rounds to nothing is not worth a sign.
    let forms =
        forms.map(|form| if form.parse() == Ok(0.0) { form.replace('-', "") } else { form });
    let mut forms = forms.chain([format!("{value:.0e}")]);
    forms.find(|form| form.len() <= width).unwrap_or_else(|| "…".into())
}

/// At most `room` of `count` things, with `centre` among them.
fn window(count: usize, room: usize, centre: usize) -> Range<usize> {
    let start = centre.saturating_sub(room / 2).min(count.saturating_sub(room));
    start..(start + room).min(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_state_keeps_something_of_each_argument() {
        let state = Term::structure("s", ["found1", "advantageReceived"].map(Term::atom));
        let forms = [30, 16, 9].map(|width| shortened(&state, width));
        assert_eq!(forms, ["found1 advantageReceived", "found1 advantag…", "fou… adv…"]);
    }

    #[test]
    fn a_number_gives_up_decimals_to_fit() {
        let forms =
            [0.126, -0.03, -0.98, 10.04, 100.0, 123_456.0, -1e300].map(|value| number(value, 4));
        assert_eq!(forms, ["0.13", "0.0", "-1.0", "10.0", "100", "1e5", "…"]);
    }
}
