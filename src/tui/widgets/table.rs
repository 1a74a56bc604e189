//! A Q-table with a cursor, and what lies behind the cell under it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::heat::{self, CellAt, Grid, HeatMap};
use super::text;
use crate::agentspeak::term::Term;
use crate::files::printable;
use crate::learn::QTable;
use crate::tui::keys::{Key, Keymap, bind};
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::theme::{Theme, Tone};

#[derive(Clone, Copy)]
pub(crate) enum Motion {
    By(isize, isize),
    Follow,
}

pub(crate) const CELL_KEYS: Keymap<Motion> = Keymap {
    title: "Moving in a Q-table",
    bindings: &[
        bind(&[Key::Down, Key::Char('j')], Motion::By(1, 0), "next state"),
        bind(&[Key::Up, Key::Char('k')], Motion::By(-1, 0), "previous state"),
        bind(&[Key::Right, Key::Char('l')], Motion::By(0, 1), "next action"),
        bind(&[Key::Left, Key::Char('h')], Motion::By(0, -1), "previous action"),
        bind(&[Key::PageDown], Motion::By(10, 0), "ten states down"),
        bind(&[Key::PageUp], Motion::By(-10, 0), "ten states up"),
        bind(&[Key::Home], Motion::Follow, "follow the learner's choice again"),
    ],
};

#[derive(Default)]
pub(crate) struct TableView {
    pub(crate) table: Option<QTable>,
    /// `None` follows the learner's choice.
    cursor: Option<CellAt>,
    grid: Grid,
}

impl TableView {
    pub(crate) fn cursor(&self) -> Option<CellAt> {
        let table = self.table.as_ref()?;
        let (row, column) = self.cursor.unwrap_or(heat::chosen(table));
        Some((
            row.min(table.rows.len().checked_sub(1)?),
            column.min(table.actions.len().checked_sub(1)?),
        ))
    }

    /// The state and the action under the cursor.
    pub(crate) fn selected(&self) -> Option<(Term, Term)> {
        let (table, (row, column)) = self.table.as_ref().zip(self.cursor())?;
        Some((table.rows[row].state.clone(), table.actions[column].clone()))
    }

    /// Tells whether the key was the table's.
    pub(crate) fn key(&mut self, key: Key) -> bool {
        let motion = CELL_KEYS.action(key).filter(|_| self.table.is_some());
        motion.map(|motion| self.make(motion)).is_some()
    }

    /// Tells whether the gesture was a click on the cell that was already selected.
    pub(crate) fn mouse(&mut self, mouse: Mouse) -> bool {
        match (mouse.gesture, self.grid.cell_at(mouse.at)) {
            (Gesture::ScrollUp, _) => self.make(Motion::By(-1, 0)),
            (Gesture::ScrollDown, _) => self.make(Motion::By(1, 0)),
            (Gesture::Click, Some(cell)) => return self.cursor.replace(cell) == Some(cell),
            (Gesture::Click, None) => {}
        }
        false
    }

    /// The learner's rates, for a pane's frame.
    pub(crate) fn rates(&self) -> String {
        let rates = self.table.iter().flat_map(|it| [("ε", it.epsilon), ("α", it.learn_rate)]);
        let known = rates.filter_map(|(name, rate)| Some(format!("{name} {:.2}", rate?)));
        known.collect::<Vec<_>>().join(" · ")
    }

    pub(crate) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let Some((table, cursor)) = self.table.as_ref().zip(self.cursor()) else { return };
        let details = details(table, cursor, theme);
        let lines: usize = details.iter().map(|line| text::wrap(line, area.width, 0).len()).sum();
        let below = lines.min(usize::from(area.height / 3)) as u16;
        let top = Rect { height: area.height - below, ..area };
        self.grid = HeatMap::new(table, cursor).draw(top, buffer, theme);
        let used = (self.grid.height + 1).min(top.height);
        let rest = Rect { y: area.y + used, height: area.height - used, ..area };
        text::put_wrapped(&details, rest, buffer);
    }

    fn make(&mut self, motion: Motion) {
        self.cursor = match motion {
            Motion::By(rows, columns) => self.cursor().map(|(row, column)| {
                (row.saturating_add_signed(rows), column.saturating_add_signed(columns))
            }),
            Motion::Follow => None,
        };
    }
}

/// The selected cell in words, then the teachers and the legend.
fn details(table: &QTable, (row, column): CellAt, theme: &Theme) -> Vec<Line<'static>> {
    let name = format!("Q({}, {})", table.rows[row].state, table.actions[column]);
    let mut line = Line::from(theme.span(printable(&name).into_owned(), Tone::Strong));
    match table.cell(row, column) {
        None => line.push_span(theme.span(" is not an action of this state", Tone::Muted)),
        Some(cell) => {
            line.push_span(format!(" = {:.3}", cell.value));
            if cell.forbidden {
                line.push_span(theme.span(" · shielded: never taken", Tone::Danger));
            }
            for lesson in &cell.lessons {
                let said = format!(" · {} teaches {}", lesson.teacher, lesson.value);
                line.push_span(theme.span(said, Tone::Taught));
            }
            if let Some(own) = cell.own {
                line.push_span(theme.span(format!(" · its own estimate is {own:.3}"), Tone::Muted));
            }
        }
    }
    let teachers = table.teachers.iter().map(|teacher| {
        let (verdict, tone) = if teacher.is_followed {
            ("followed", Tone::Taught)
        } else {
            ("ignored", Tone::Danger)
        };
        let mut line = Line::from(Span::raw(format!("Trust in {} ", teacher.name)));
        line.spans.extend(text::bar((teacher.trust * 100.0) as usize, 100, 10, tone, theme));
        line.push_span(theme.span(format!(" {:.2} · {verdict}", teacher.trust), tone));
        line
    });
    [line]
        .into_iter()
        .chain(teachers)
        .chain([theme.span(heat::LEGEND, Tone::Faint).into()])
        .collect()
}
