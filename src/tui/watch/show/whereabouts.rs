//! The table of who was where in a round, by what its meeting has been told.

use std::collections::BTreeMap;
use std::ops::Range;

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::game::{
    Fact, GameEvent, Inquiry, Logged, Map, Premise, Record, RoomId, SeatId, Statement, Tick,
};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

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
        for line in &record.lines {
            let (who, room, tick, support) = match line.statement {
                Statement::WasIn { room, tick } => (line.speaker, room, tick, Support::OwnWord),
                Statement::Saw { who, room, tick } => (who, room, tick, Support::AnothersWord),
                _ => continue,
            };
            // These claims are of any moment in the tick, in which a player may take one door.
            let cell = cells.entry((who.index(), tick)).or_insert((room, support));
            let is_false = truth.is_some_and(|log| {
                [tick.saturating_sub(1), tick].iter().all(|&it| room_at(map, log, who, it) != room)
            });
            if is_false {
                *cell = (room, Support::False);
            } else if cell.1 != Support::False && map.distance(cell.0, room) > 1 {
                cell.1 = Support::Disputed;
            }
        }
        let (round, scene) = ((record.first, record.last), record.body.map(|_| record.room));
        Self { round, window, scene, cells, knows_truth: truth.is_some() }
    }

    pub(super) fn key(&self) -> String {
        let lie = if self.knows_truth { "✗ false  " } else { "" };
        format!("? own word  + another's  ! disputed  {lie}† death")
    }

    /// The ticks that fit in a width: the whole round, or else those around the death.
    pub(super) fn ticks(&self, width: u16) -> Range<Tick> {
        let (columns, (start, end)) = (Tick::from((width + 1) / CELL_WIDTH), self.round);
        let latest = (end + 1).saturating_sub(columns);
        let claims = |first: &Tick| {
            self.cells.keys().filter(|(_, tick)| (*first..first + columns).contains(tick)).count()
        };
        let first = match self.window {
            Some((from, to)) if to.saturating_sub(from) < columns => {
                from.saturating_sub((columns - 1 - to.saturating_sub(from)) / 2).min(latest)
            }
            // With no time of death that fits, the ticks that have been talked of most.
            window => {
                let earliest = window.map_or(start, |(from, _)| from);
                (earliest..=latest).max_by_key(claims).unwrap_or(latest)
            }
        }
        .max(start);
        first..(first + columns).min(end + 1)
    }

    pub(super) fn heading(&self, ticks: Range<Tick>, theme: &Theme) -> Line<'static> {
        let cell = |tick| match self.window {
            Some((from, to)) if (from..=to).contains(&tick) => {
                theme.span(format!("{tick:>2}†"), Tone::Danger)
            }
            _ => theme.span(format!("{tick:>2}"), Tone::Muted),
        };
        ticks.flat_map(|tick| text::fit(cell(tick), CELL_WIDTH)).collect()
    }

    pub(super) fn row(
        &self,
        map: &Map,
        who: SeatId,
        ticks: Range<Tick>,
        theme: &Theme,
    ) -> Line<'static> {
        ticks.flat_map(|tick| text::fit(self.cell(map, who, tick, theme), CELL_WIDTH)).collect()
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
