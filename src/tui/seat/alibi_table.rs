//! The table of who was where in this round: the seat's sightings beside the meeting's claims.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::help_level::HelpLevel;
use crate::game::analysis::{Knowledge, Placement, death_window, placements};
use crate::game::{Fate, Premise, RoomId, SeatId, SeatSet, Tick};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 8;
/// Three letters of a room, a mark and a space.
const CELL_WIDTH: u16 = 5;

/// A room, its mark and its tone.
type Cell = (RoomId, char, Tone);

/// The seat's own row while its route is being edited.
pub(super) struct Edit<'a> {
    pub cursor: Tick,
    pub cell: &'a dyn Fn(Tick) -> Option<Cell>,
}

fn players(known: &Knowledge) -> SeatSet {
    (known.others(Fate::Alive) | known.newly_dead()).with(known.me())
}

pub(super) fn height(known: &Knowledge) -> u16 {
    players(known).len() as u16 + 3
}

/// A player's own word comes first, since that is what the others will test.
fn cell(known: &Knowledge, placed: &[Placement], who: SeatId, tick: Tick) -> Option<Cell> {
    let about = || placed.iter().filter(|it| it.who == who && (it.from..=it.to).contains(&tick));
    let is_noted = |it: &&Placement| matches!(it.source, Premise::Note(_)) || it.speaker.is_none();
    // Without notes, a claim is true if it held at any moment of the tick.
    let seen: Vec<RoomId> = match known.notes() {
        [] => known.rooms_at(who, tick).collect(),
        _ => about().filter(is_noted).map(|it| it.room).collect(),
    };
    let claims = || about().filter(|it| !is_noted(it));
    let Some(claim) = claims().rfind(|it| it.speaker == Some(who)).or(claims().next_back()) else {
        return Some((*seen.last()?, ' ', Tone::Plain));
    };
    let is_backed = claims().any(|it| it.room == claim.room && it.speaker != Some(who));
    let help = HelpLevel::of(known);
    let (mark, tone) = match seen[..] {
        _ if seen.contains(&claim.room) => (' ', Tone::Plain),
        [.., own] if claim.is_loose && known.rooms_at(who, tick).any(|it| it == claim.room) => {
            return Some((own, ' ', Tone::Plain));
        }
        [_, ..] if help > HelpLevel::Nothing => ('✗', Tone::Danger),
        // With no marks, a claim must not hide what the seat saw for itself.
        [.., own] => return Some((own, ' ', Tone::Plain)),
        _ if help == HelpLevel::Arguments && claims().any(|it| it.room != claim.room) => {
            ('!', Tone::Warning)
        }
        _ => (if is_backed { '+' } else { '?' }, Tone::Accent),
    };
    Some((claim.room, mark, tone))
}

/// A row for each player and a column for each of the round's latest ticks.
pub(super) fn draw(
    known: &Knowledge,
    edit: Option<Edit>,
    area: Rect,
    buffer: &mut Buffer,
    theme: &Theme,
) {
    let key = match HelpLevel::of(known) {
        HelpLevel::Nothing => "? own word  + another's  † the kill",
        HelpLevel::Marks => "? own word  + another's  ✗ false  † the kill",
        HelpLevel::Arguments => "? own word  + another's  ! disputed  ✗ false  † the kill",
    };
    let inside = Pane::new("Who was where").note(key).draw(area, buffer, theme);
    let now = known.now().tick;
    let columns = Tick::from(inside.width.saturating_sub(NAME_WIDTH - 1) / CELL_WIDTH);
    let first = known.round_began().max((now + 1).saturating_sub(columns));
    let first = edit.as_ref().map_or(first, |edit| first.min(edit.cursor));
    let ticks = first..(first + columns).min(now + 1);
    let (placed, window) = (placements(known), death_window(known));
    let could_kill = |tick| window.is_some_and(|(from, to)| (from..=to).contains(&tick));
    let scene = known.reported_body().map(|(_, room)| room);

    let span = |who: SeatId, tick: Tick| -> Span<'static> {
        let edit = edit.as_ref().filter(|_| who == known.me());
        let cell = edit.map_or_else(|| cell(known, &placed, who, tick), |edit| (edit.cell)(tick));
        let Some((room, mark, tone)) = cell else { return theme.span(" ·", Tone::Faint) };
        let letters: String = known.room_name(room).chars().take(3).collect();
        let span = theme.span(format!("{letters}{mark}"), tone);
        match edit {
            Some(edit) if edit.cursor == tick => {
                span.patch_style(theme.style(Tone::Key).add_modifier(Modifier::REVERSED))
            }
            _ if Some(room) == scene => span.patch_style(Modifier::UNDERLINED | Modifier::BOLD),
            _ => span,
        }
    };
    let row = |name: Line<'static>, cells: Vec<Span<'static>>| {
        let mut line = text::fit(name, NAME_WIDTH);
        line.extend(cells.into_iter().flat_map(|cell| text::fit(cell, CELL_WIDTH)));
        line
    };
    let numbers = ticks.clone().map(|tick| match could_kill(tick) {
        true => theme.span(format!("{tick:>2}†"), Tone::Danger),
        false => theme.span(format!("{tick:>2}"), Tone::Muted),
    });
    let heading = row(theme.span("tick", Tone::Muted).into(), numbers.collect());
    let me = std::iter::once(known.me());
    let rows = me.chain(players(known).without(known.me()).iter()).map(|who| {
        let mut name = Line::from(theme.name(who));
        name.extend(known.newly_dead().contains(who).then(|| theme.span("†", Tone::Muted)));
        row(name, ticks.clone().map(|tick| span(who, tick)).collect())
    });
    for (line, row) in std::iter::once(heading).chain(rows).zip(inside.rows()) {
        buffer.set_line(row.x, row.y, &line, row.width);
    }
}
