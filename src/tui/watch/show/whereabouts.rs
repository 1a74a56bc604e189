//! The table of who was where in a round, by what its meeting has been told.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::game::{
    Fact, GameEvent, Inquiry, Logged, Map, Premise, Record, RoomId, SeatId, SeatSet, Tick,
};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 8;
/// Three letters of a room, a mark and a space.
const CELL_WIDTH: u16 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Support {
    OwnWord,
    AnothersWord,
    Disputed,
    False,
}

pub(super) struct Whereabouts {
    players: SeatSet,
    /// The round's ticks.
    round: (Tick, Tick),
    /// When the reported victim died, by every claim that fits those before it.
    window: Option<(Tick, Tick)>,
    scene: Option<RoomId>,
    /// By seat and tick.
    cells: BTreeMap<(usize, Tick), (RoomId, Support)>,
    knows_truth: bool,
}

impl Whereabouts {
    /// With the log up to the meeting's call, false claims are marked.
    pub(super) fn new(map: &Map, record: &Record, truth: Option<&[Logged]>) -> Self {
        let inquiry = Inquiry { map, record };
        let facts = record
            .lines
            .iter()
            .flat_map(|line| inquiry.cite(line.speaker, Premise::Line(line.number)));
        let mut window = record.body.map(|_| (record.earliest_death, record.last));
        let mut cells = BTreeMap::new();
        for cited in facts {
            match (cited.fact, window) {
                (Fact::Death { victim, from, to }, Some((first, last)))
                    if Some(victim) == record.body && from <= last && first <= to =>
                {
                    window = Some((first.max(from), last.min(to)));
                }
                (Fact::At { who, room, from, to }, _) if record.living.contains(who) => {
                    let support = if cited.speaker == Some(who) {
                        Support::OwnWord
                    } else {
                        Support::AnothersWord
                    };
                    for tick in from.max(record.first)..=to.min(record.last) {
                        let cell = cells.entry((who.index(), tick)).or_insert((room, support));
                        *cell = match *cell {
                            // A player's own word is what the others will test.
                            (other, _) if other != room && support == Support::OwnWord => {
                                (room, Support::Disputed)
                            }
                            (other, _) if other != room => (other, Support::Disputed),
                            (_, Support::OwnWord) => (room, support),
                            earlier => earlier,
                        };
                        if truth.is_some_and(|log| room_at(map, log, who, tick) != cell.0) {
                            cell.1 = Support::False;
                        }
                    }
                }
                _ => {}
            }
        }
        let (round, scene) = ((record.first, record.last), record.body.map(|_| record.room));
        Self { players: record.living, round, window, scene, cells, knows_truth: truth.is_some() }
    }

    pub(super) fn height(&self) -> u16 {
        self.players.len() as u16 + 3
    }

    /// If the whole round does not fit, the ticks around the death are shown.
    pub(super) fn draw(&self, map: &Map, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let lie = if self.knows_truth { "✗ false  " } else { "" };
        let key = format!("? own word  + another's  ! disputed  {lie}† death as told");
        let title = match area.height.saturating_sub(3) {
            rows if area.height < self.height() => {
                format!("Who was where, {rows} of {}", self.players.len())
            }
            _ => "Who was where".to_owned(),
        };
        let inside = Pane::new(title).note(key).draw(area, buffer, theme);
        let columns = Tick::from(inside.width.saturating_sub(NAME_WIDTH - 1) / CELL_WIDTH);
        let (start, end) = self.round;
        let latest = (end + 1).saturating_sub(columns);
        let first = self
            .window
            .map_or(latest, |(from, _)| from.saturating_sub(columns / 4).min(latest))
            .max(start);
        let ticks = first..(first + columns).min(end + 1);
        let row = |name: Span<'static>, cell: &dyn Fn(Tick) -> Span<'static>| {
            let mut line = text::fit(name, NAME_WIDTH);
            line.extend(ticks.clone().flat_map(|tick| text::fit(cell(tick), CELL_WIDTH)));
            line
        };
        let heading = row(theme.span("tick", Tone::Muted), &|tick| match self.window {
            Some((from, to)) if (from..=to).contains(&tick) => {
                theme.span(format!("{tick:>2}†"), Tone::Danger)
            }
            _ => theme.span(format!("{tick:>2}"), Tone::Muted),
        });
        let rows = self
            .players
            .iter()
            .map(|who| row(theme.name(who), &|tick| self.cell(map, who, tick, theme)));
        let lines: Vec<Line> = std::iter::once(heading).chain(rows).collect();
        for (line, row) in lines.iter().zip(inside.rows()) {
            buffer.set_line(row.x, row.y, line, row.width);
        }
    }

    fn cell(&self, map: &Map, who: SeatId, tick: Tick, theme: &Theme) -> Span<'static> {
        let Some(&(room, support)) = self.cells.get(&(who.index(), tick)) else {
            return theme.span(" ·", Tone::Faint);
        };
        let (mark, tone) = match support {
            Support::OwnWord => ('?', Tone::Accent),
            Support::AnothersWord => ('+', Tone::Plain),
            Support::Disputed => ('!', Tone::Warning),
            Support::False => ('✗', Tone::Danger),
        };
        let span = theme.span(format!("{:.3}{mark}", map.room(room).name), tone);
        if Some(room) == self.scene {
            span.patch_style(Modifier::UNDERLINED | Modifier::BOLD)
        } else {
            span
        }
    }
}

fn room_at(map: &Map, log: &[Logged], who: SeatId, tick: Tick) -> RoomId {
    let arrival = log.iter().rev().filter(|it| it.tick <= tick).find_map(|it| match it.event {
        GameEvent::Moved { seat, to: room, .. } | GameEvent::LeftVent { seat, room }
            if seat == who =>
        {
            Some(room)
        }
        GameEvent::Adjourned { room } => Some(room),
        _ => None,
    });
    arrival.unwrap_or(map.meeting_room())
}
