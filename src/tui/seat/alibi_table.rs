//! The table of who was where in this round: the seat's sightings beside the meeting's claims.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::game::analysis::{Knowledge, location_claims};
use crate::game::{Fate, SeatId, SeatSet, Tick};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 8;
/// Three letters of a room, a mark and a space.
const CELL_WIDTH: u16 = 5;

fn players(known: &Knowledge) -> SeatSet {
    (known.others(Fate::Alive) | known.newly_dead()).with(known.me())
}

pub(super) fn height(known: &Knowledge) -> u16 {
    players(known).len() as u16 + 3
}

/// A row for each player and a column for each of the round's latest ticks.
pub(super) fn draw(known: &Knowledge, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let key = "? claimed · ✗ you saw otherwise · highlighted: the body's room";
    let inside = Pane::new("Who was where").note(key).draw(area, buffer, theme);
    let now = known.now().tick;
    let columns = Tick::from(inside.width.saturating_sub(NAME_WIDTH - 1) / CELL_WIDTH);
    let ticks = known.round_began().max((now + 1).saturating_sub(columns))..=now;
    let claims: Vec<_> = location_claims(known).collect();
    let body_room = known.reported_body().map(|(_, room)| room);

    let cell = |who: SeatId, tick: Tick| -> Span<'static> {
        let about = || claims.iter().rev().filter(|said| (said.who, said.tick) == (who, tick));
        let seen = known.rooms_at(who, tick).last();
        let (room, mark, tone) =
            match (about().find(|said| said.is_contradicted), seen, about().next()) {
                (Some(lie), ..) => (lie.room, '✗', Tone::Danger),
                (None, Some(room), _) => (room, ' ', Tone::Plain),
                (None, None, Some(said)) => (said.room, '?', Tone::Accent),
                (None, None, None) => return theme.span(" ·", Tone::Faint),
            };
        let letters: String = known.room_name(room).chars().take(3).collect();
        let span = theme.span(format!("{letters}{mark}"), tone);
        if Some(room) == body_room { span.patch_style(Modifier::REVERSED) } else { span }
    };
    let row = |name: Line<'static>, cells: Vec<Span<'static>>| {
        let mut line = text::fit(name, NAME_WIDTH);
        line.extend(cells.into_iter().flat_map(|cell| text::fit(cell, CELL_WIDTH)));
        line
    };
    let numbers = ticks.clone().map(|tick| theme.span(format!("{tick:>2}"), Tone::Muted));
    let heading = row(theme.span("tick", Tone::Muted).into(), numbers.collect());
    let rows = players(known).iter().map(|who| {
        let mut name = Line::from(theme.name(who));
        name.extend(known.newly_dead().contains(who).then(|| theme.span("†", Tone::Muted)));
        row(name, ticks.clone().map(|tick| cell(who, tick)).collect())
    });
    for (line, row) in std::iter::once(heading).chain(rows).zip(inside.rows()) {
        buffer.set_line(row.x, row.y, &line, row.width);
    }
}
