//! The grid that a plain system's world describes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::panel::{Panel, Request};
use crate::agentspeak::environment::{Grid, Thing};
use crate::agentspeak::trace::AgentId;
use crate::debug::Session;
use crate::game::Colour;
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

/// A cell is about square at twice as many columns as rows.
const WIDE_CELL: u16 = 4;

#[derive(Default)]
pub(in crate::tui::watch) struct GridPanel {
    grid: Option<Result<Grid, String>>,
    selected: AgentId,
    /// The most that a label has needed, so that the cells keep their size as things come and go.
    label_width: u16,
    /// The cell at the top left, where the grid is larger than the pane.
    corner: Position,
    agents: Vec<(Rect, AgentId)>,
}

impl GridPanel {
    /// How much of `room` the grid would fill.
    pub(in crate::tui::watch) fn size_in(&self, room: Size) -> Option<Size> {
        let grid = self.grid.as_ref()?.as_ref().ok()?;
        let cell = self.cell_size(grid, room);
        Some(Size::new(
            (grid.width * cell.width + 2).min(room.width),
            (grid.height * cell.height).min(room.height),
        ))
    }

    fn cell_size(&self, grid: &Grid, room: Size) -> Size {
        let width = (room.width / grid.width).clamp(2, (self.label_width + 1).max(WIDE_CELL));
        let is_tall = width >= WIDE_CELL && room.height >= 2 * grid.height;
        Size::new(width, 1 + u16::from(is_tall))
    }

    fn style(&self, thing: &Thing, theme: &Theme) -> Style {
        let Some(agent) = thing.agent else {
            return theme.style(if thing.is_wall() { Tone::Border } else { Tone::Plain });
        };
        let style = theme.player(Colour::ALL[agent.0 as usize % Colour::ALL.len()]).bold();
        if agent == self.selected { style.reversed() } else { style }
    }

    /// A thing on each row, and `+` if there are more.
    fn draw_cell(&self, things: &[Thing], area: Rect, buffer: &mut Buffer, theme: &Theme) {
        // The narrowest cells have no gap between them.
        let columns = usize::from(area.width - u16::from(area.width > 2));
        if let Some(wall) = things.first().filter(|thing| thing.is_wall()) {
            let solid = Span::styled(wall.shortened(area.width.into()), self.style(wall, theme));
            return area.rows().for_each(|row| text::put(solid.clone(), row, buffer));
        }
        let label_area = |row| Rect { width: columns as u16, ..row };
        if things.is_empty() {
            text::put_centred(theme.span("·", Tone::Faint), label_area(area), buffer);
        }
        for (thing, row) in things.iter().zip(area.rows()) {
            let has_more = things.len() > area.height.into()
                && row.bottom() == area.bottom()
                && area.width > 2;
            let label = Span::styled(thing.shortened(columns), self.style(thing, theme));
            let line = Line::from_iter(
                [label].into_iter().chain(has_more.then(|| theme.span("+", Tone::Muted))),
            );
            let row = if usize::from(text::width(&line)) > columns { row } else { label_area(row) };
            text::put_centred(line, row, buffer);
        }
    }
}

/// The first of `shown` places out of `total`, moved as little as will bring `wanted` into view.
fn scrolled(first: u16, shown: u16, total: u16, wanted: Option<u16>) -> u16 {
    let first = wanted.map_or(first, |it| first.clamp((it + 1).saturating_sub(shown.max(1)), it));
    first.min(total - shown)
}

impl Panel for GridPanel {
    fn refresh(&mut self, session: &Session, _: &Theme) {
        self.grid = session.minds().filter(|minds| Grid::is_described(minds)).map(Grid::of);
        self.selected = session.selected();
        if let Some(Ok(grid)) = &self.grid {
            self.label_width = self.label_width.max(grid.label_width() as u16);
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, _: bool) {
        self.agents.clear();
        let grid = match &self.grid {
            Some(Ok(grid)) => grid,
            problem => {
                let why = problem.as_ref().and_then(|it| it.as_ref().err());
                let line = Line::from(
                    theme.span(why.map_or("The world has no grid.", String::as_str), Tone::Muted),
                );
                text::put_wrapped(&text::wrap(&line, area.width, 0), area, buffer);
                return;
            }
        };
        let cell = self.cell_size(grid, area.as_size());
        let (columns, rows) =
            (grid.width.min(area.width / cell.width), grid.height.min(area.height / cell.height));
        let is_selected =
            |things: &[Thing]| things.iter().any(|thing| thing.agent == Some(self.selected));
        let (x, y) = grid
            .cells
            .iter()
            .find(|(_, things)| is_selected(things))
            .map(|(&place, _)| place)
            .unzip();
        self.corner = Position::new(
            scrolled(self.corner.x, columns, grid.width, x),
            scrolled(self.corner.y, rows, grid.height, y),
        );
        let left = area.x + (area.width - columns * cell.width) / 2;
        let top = area.y + (area.height - rows * cell.height) / 2;
        for Position { x, y } in Rect::new(0, 0, columns, rows).positions() {
            let place =
                Rect::new(left + x * cell.width, top + y * cell.height, cell.width, cell.height);
            let things = grid.at(self.corner.x + x, self.corner.y + y);
            self.draw_cell(things, place, buffer, theme);
            self.agents
                .extend(things.first().and_then(|thing| thing.agent).map(|agent| (place, agent)));
        }
    }

    fn note(&self) -> String {
        let Some(Ok(grid)) = &self.grid else { return String::new() };
        format!("{} by {}", grid.width, grid.height)
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request> {
        let clicked = self.agents.iter().find(|(place, _)| place.contains(mouse.at));
        let (_, agent) = clicked.filter(|_| mouse.gesture == Gesture::Click)?;
        Some(Request::click_on(*agent, session))
    }
}
