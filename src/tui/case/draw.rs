//! Where the panes of a case go.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};

use super::state::{Mode, State};
use super::table::Cells;
use super::{map, notes, table, talk};
use crate::files::counted;
use crate::tui::ship::{draw_stars, picture_size};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;

const WIDEST: u16 = 140;
const NARROWEST_NOTES: u16 = 25;
const LOWEST_MAP: u16 = 9;
const TALLEST_MAP: u16 = 17;

pub(super) fn board(state: &State, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Cells {
    draw_stars(area, buffer, theme);
    let area = area.centered_horizontally(Length(WIDEST));
    let rows = state.rows().len() as u16 + 1;
    // The frame and its divider, the table, and three rows to talk in.
    let least = 3 + rows + 3;
    let spare = area.height.saturating_sub(least);
    // A ship's picture grows by two rows at a time. Where it cannot fit, the notes list the doors.
    let above =
        if spare < LOWEST_MAP { 0 } else { LOWEST_MAP.max(((spare - 2) | 1).min(TALLEST_MAP)) };
    let below = (area.height - above).min(least + 3);
    let [top, bottom] =
        Layout::vertical([Length(above), Length(below)]).flex(Flex::Center).areas(area);
    if above > 0 {
        let room = Size::new(top.width - NARROWEST_NOTES.max(top.width * 3 / 10), top.height);
        let width = picture_size(&state.puzzle().map, room).width;
        let [ship, side] = Layout::horizontal([Length(width), Fill(1)]).areas(top);
        map::draw(state, ship, buffer, theme);
        if side.width >= NARROWEST_NOTES {
            notes::draw_pane(state, side, buffer, theme);
        }
    }

    let puzzle = state.puzzle();
    let impostors = counted(puzzle.impostors, "impostor");
    let (title, note) = match state.mode {
        Mode::Rival(_) => (
            theme.span("A night that your notes allow", Tone::Warning).into(),
            "✗ a lie  ! not what you were told".into(),
        ),
        Mode::Replay => (
            theme.span("What really happened", Tone::Title).into(),
            "◆ impostor  ✗ lied about it".into(),
        ),
        _ => (theme.prose_in(&puzzle.crime(), Tone::Strong), impostors),
    };
    ratatui::widgets::Widget::render(ratatui::widgets::Clear, bottom, buffer);
    let inside = Pane::new(title).note(note).focused(true).draw(bottom, buffer, theme);
    let [grid, rest] = Layout::vertical([Length(rows), Fill(1)]).areas(inside);
    talk::draw(state, rest, buffer, theme);
    table::draw(state, grid, buffer, theme)
}
