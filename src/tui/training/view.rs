//! Drawing the training screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::{SPEEDS, Training};
use crate::debug::sparkline;
use crate::files::printable;
use crate::lab::{Chart, Page, grouped};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::{page, text};

/// The rows that a table needs besides its states: frame, headings and details.
const TABLE_EXTRA_ROWS: u16 = 8;
const CHART_WIDTH: u16 = 32;
const CHART_HEIGHT: u16 = 10;

impl Training {
    pub(super) fn draw_all(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let prompt = Length(self.lesson.is_some().into());
        let [status, body, prompt] = Layout::vertical([Length(1), Fill(1), prompt]).areas(area);
        self.draw_status(status.inner(Margin::new(1, 0)), buffer, theme);
        // The curves go below a table that leaves room for them, and beside one that does not.
        let rows = self.view.table.as_ref().map_or(0, |table| table.rows.len().min(200)) as u16;
        let (table, charts) = if body.height >= rows + TABLE_EXTRA_ROWS + CHART_HEIGHT {
            let [table, curves] =
                Layout::vertical([Length(rows + TABLE_EXTRA_ROWS), Fill(1)]).areas(body);
            (table, Layout::horizontal([Fill(1); 2]).areas(curves))
        } else {
            let [table, curves] =
                Layout::horizontal([Fill(1), Length(CHART_WIDTH.max(body.width / 3))]).areas(body);
            (table, Layout::vertical([Fill(1); 2]).areas(curves))
        };
        let history = self.view.selected().and_then(|cell| self.histories.get(&cell));
        let history = history.filter(|values| values.len() > 1).map(|values| sparkline(values));
        let title =
            vec![Span::raw("Q-table"), theme.span(format!(" {}", self.view.rates()), Tone::Muted)];
        let pane = Pane::new(title).note(theme.span(history.unwrap_or_default(), Tone::Warning));
        let inner = pane.focused(true).draw(table, buffer, theme);
        self.view.draw(inner, buffer, theme);
        self.draw_curves(charts, buffer, theme);
        if let Some((editor, (state, action))) = self.lesson.as_ref().zip(self.view.selected()) {
            editor.draw(
                theme.span(format!(" Teach Q({state}, {action}) = "), Tone::Key),
                prompt,
                buffer,
            );
        }
    }

    fn draw_status(&self, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (games, planned) = (self.trainer.games(), self.trainer.planned_games());
        let badge = match self.running {
            true => theme.badge(&format!("▶ {}", SPEEDS[self.speed].0), Tone::Good),
            false if self.trainer.is_done() => theme.badge("■ trained", Tone::Crew),
            false => theme.badge("‖ paused", Tone::Warning),
        };
        let name = theme.span(format!(" {}", printable(self.trainer.name())), Tone::Strong);
        let count = format!("game {} of {} ", grouped(games.into()), grouped(planned.into()));
        let mut right = Line::from(theme.span(count, Tone::Muted));
        right.spans.extend(text::bar(
            games as usize,
            planned as usize,
            row.width / 8,
            Tone::Good,
            theme,
        ));
        text::put_ends(Line::from(vec![badge, name]), right, row, buffer);
    }

    fn draw_curves(&self, areas: [Rect; 2], buffer: &mut Buffer, theme: &Theme) {
        let (name, curve) = (self.trainer.name(), self.curve.points());
        let charts = [
            ("Reward a game", Chart::of_rewards(name, curve)),
            ("Games won", Chart::of_wins(name, curve)),
        ];
        for ((title, chart), area) in
            charts.into_iter().zip(areas).filter(|(_, area)| !area.is_empty())
        {
            let inner = Pane::new(title).draw(area, buffer, theme);
            let mut drawing = Page::new(inner.width.into());
            // The chart's first line repeats the pane's title.
            chart.draw(&mut drawing, usize::from(inner.height) + 1);
            for (line, row) in page::lines(drawing, theme).into_iter().skip(1).zip(inner.rows()) {
                text::put(line, row, buffer);
            }
        }
    }
}
