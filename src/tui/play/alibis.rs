//! Who was where in this round, by the seat's own eyes and by what the meeting has heard.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::knowledge::Knowledge;
use super::notebook::{self, Check};
use crate::game::{Fate, GameEvent, RoomId, SeatId, SeatSet, Statement, Tick};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 8;
/// Three letters of a room, a mark and a space.
const CELL_WIDTH: u16 = 5;

/// Somebody's word that a player was in a room.
struct Placing {
    who: SeatId,
    room: RoomId,
    tick: Tick,
    is_false: bool,
}

fn placings(known: &Knowledge) -> Vec<Placing> {
    let placing = |(speaker, statement): (SeatId, Statement)| {
        let (room, tick) = (statement.room()?, statement.tick()?);
        let is_false =
            matches!(notebook::check(known, speaker, statement), Some(Check::Contradicted(_)));
        Some(Placing { who: statement.subject().unwrap_or(speaker), room, tick, is_false })
    };
    known.statements().filter_map(placing).collect()
}

/// The reported body, and where it lay.
pub(super) fn scene_of_crime(known: &Knowledge) -> Option<(SeatId, RoomId)> {
    match known.meeting().first()?.event {
        GameEvent::MeetingCalled { body, room, .. } => Some((body?, room)),
        _ => None,
    }
}

/// The last tick at which the reported victim is known or said to have been alive.
fn last_alive(known: &Knowledge) -> Option<Tick> {
    let (victim, _) = scene_of_crime(known)?;
    let seen =
        known.observation.sightings.iter().filter(|sighting| sighting.company.contains(victim));
    let said = placings(known).into_iter().filter(|said| said.who == victim && !said.is_false);
    seen.map(|sighting| sighting.tick).chain(said.map(|said| said.tick)).max()
}

/// The tick most worth asking about: midway between the victim's last sighting and the report.
pub(super) fn likely_tick(known: &Knowledge) -> Tick {
    let now = known.now().tick;
    last_alive(known).map_or(now, |alive| (alive + now).div_ceil(2))
}

/// What this meeting has heard for or against a player, the weightiest first.
pub(super) fn hearsay(known: &Knowledge, who: SeatId) -> Vec<(String, Tone)> {
    let speakers = |wanted: fn(&Statement) -> bool| -> usize {
        let about =
            known.statements().filter(|(_, said)| said.subject() == Some(who) && wanted(said));
        about.map(|(speaker, _)| speaker).collect::<SeatSet>().len()
    };
    let accusers = speakers(|said| {
        matches!(said, Statement::Accuse(_) | Statement::SawKill { .. } | Statement::SawVent { .. })
    });
    let backers = speakers(|said| matches!(said, Statement::Vouch(_)));
    let was_near =
        scene_of_crime(known).zip(last_alive(known)).is_some_and(|((_, room), since)| {
            let said = placings(known)
                .into_iter()
                .any(|p| (p.who, p.room) == (who, room) && p.tick >= since);
            said || (since..=known.now().tick)
                .any(|tick| notebook::rooms_at(known, who, tick).any(|r| r == room))
        });
    let notes = [
        (accusers > 0).then(|| (format!("accused by {accusers}"), Tone::Warning)),
        was_near.then(|| ("near the body".to_owned(), Tone::Warning)),
        (backers > 0).then(|| (format!("backed by {backers}"), Tone::Good)),
    ];
    notes.into_iter().flatten().collect()
}

fn players(known: &Knowledge) -> SeatSet {
    (known.others(Fate::Alive) | known.mourned()).with(known.me())
}

pub(super) fn height(known: &Knowledge) -> u16 {
    players(known).len() as u16 + 3
}

/// A row for each player and a column for each of the round's latest ticks.
pub(super) fn draw(known: &Knowledge, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let key = "? hearsay · ✗ you know better · the body's room stands out";
    let inside = Pane::new("Who was where").note(key).draw(area, buffer, theme);
    let now = known.now().tick;
    let columns = Tick::from(inside.width.saturating_sub(NAME_WIDTH - 1) / CELL_WIDTH);
    let ticks = known.round_began().max((now + 1).saturating_sub(columns))..=now;
    let (placings, scene) = (placings(known), scene_of_crime(known).map(|(_, room)| room));

    let cell = |who: SeatId, tick: Tick| -> Span<'static> {
        let about = || placings.iter().rev().filter(|said| (said.who, said.tick) == (who, tick));
        let seen = notebook::rooms_at(known, who, tick).last();
        let (room, mark, tone) = match (about().find(|said| said.is_false), seen, about().next()) {
            (Some(lie), ..) => (lie.room, '✗', Tone::Danger),
            (None, Some(room), _) => (room, ' ', Tone::Plain),
            (None, None, Some(said)) => (said.room, '?', Tone::Accent),
            (None, None, None) => return theme.span(" ·", Tone::Faint),
        };
        let letters: String = known.room_name(room).chars().take(3).collect();
        let span = theme.span(format!("{letters}{mark}"), tone);
        if Some(room) == scene { span.patch_style(Modifier::REVERSED) } else { span }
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
        name.extend(known.mourned().contains(who).then(|| theme.span("†", Tone::Muted)));
        row(name, ticks.clone().map(|tick| cell(who, tick)).collect())
    });
    for (line, row) in std::iter::once(heading).chain(rows).zip(inside.rows()) {
        buffer.set_line(row.x, row.y, &line, row.width);
    }
}
