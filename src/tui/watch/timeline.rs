//! The row that shows where in the run we are, and what happened when.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};

use crate::debug::{Mark, MarkKind, Moment, Timeline};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

/// A short run is not stretched over the whole row, so that its marks stay put as it grows.
const LEAST_TICKS: u32 = 20;

/// Where a click on the timeline leads.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    Mark(Moment),
    Tick(u32),
}

/// The timeline as it was drawn.
#[derive(Default)]
pub(super) struct Track {
    area: Rect,
    span: u32,
    last_tick: u32,
    marks: Vec<(u16, Moment)>,
}

impl Track {
    pub(super) fn draw(timeline: &Timeline, row: Rect, buffer: &mut Buffer, theme: &Theme) -> Self {
        let mut span = LEAST_TICKS;
        while span < timeline.last_tick {
            span = span.saturating_mul(2);
        }
        let row = row.inner(Margin::new(1, 0));
        let label = format!("{}/{}", timeline.tick, timeline.last_tick);
        let label_width = 2 * span.to_string().len() as u16 + 2;
        text::put_ends("".into(), theme.span(label, Tone::Muted).into(), row, buffer);
        let area = Rect { width: row.width.saturating_sub(label_width), ..row };
        let mut track = Self { area, span, last_tick: timeline.last_tick, marks: Vec::new() };

        let mut put = |x: u16, glyph: char, tone: Tone| {
            if let Some(cell) = buffer.cell_mut((x, area.y)) {
                cell.set_char(glyph).set_style(theme.style(tone));
            }
        };
        let (now, last) = (track.column(timeline.tick), track.column(timeline.last_tick));
        for x in area.left()..area.right() {
            match x {
                _ if x <= now => put(x, '━', Tone::Accent),
                _ if x <= last => put(x, '─', Tone::Muted),
                _ => put(x, '·', Tone::Border),
            }
        }
        // Marks sit in the stretch that leads up to their tick, and the gravest have first claim.
        let same_column = |a: &Mark, b: &Mark| track.column(a.tick) == track.column(b.tick);
        let mut placed = Vec::new();
        for marks in timeline.marks.chunk_by(same_column) {
            let end = track.column(marks[0].tick);
            let start = (track.column(marks[0].tick.saturating_sub(1)) + 1).min(end);
            let columns = start..=(end - u16::from(end == now && end > start));
            let mut marks = marks.to_vec();
            marks.sort_by_key(|mark| look(mark.kind).0);
            marks.truncate(columns.len());
            marks.sort_by_key(|mark| (mark.moment, mark.kind == MarkKind::Event("end")));
            for (mark, x) in marks.iter().rev().zip(columns.rev()) {
                let (_, glyph, tone) = look(mark.kind);
                put(x, glyph, tone);
                placed.push((x, mark.moment));
            }
        }
        track.marks = placed;
        put(now, '●', Tone::Title);
        track
    }

    pub(super) fn destination(&self, position: Position) -> Option<Destination> {
        if !self.area.contains(position) {
            return None;
        }
        if let Some(&(_, moment)) = self.marks.iter().find(|(x, _)| *x == position.x) {
            return Some(Destination::Mark(moment));
        }
        let share = f64::from(position.x - self.area.x) / f64::from(self.area.width.max(2) - 1);
        Some(Destination::Tick(((share * f64::from(self.span)).round() as u32).min(self.last_tick)))
    }

    fn column(&self, tick: u32) -> u16 {
        let columns = u64::from(self.area.width.saturating_sub(1));
        self.area.x + (u64::from(tick.min(self.span)) * columns / u64::from(self.span)) as u16
    }
}

/// A mark's rank, glyph and tone.
fn look(kind: MarkKind) -> (u8, char, Tone) {
    match kind {
        MarkKind::Event("kill") => (0, '†', Tone::Danger),
        MarkKind::Event("expulsion") => (1, '↑', Tone::Taught),
        MarkKind::Event("report") => (2, '!', Tone::Warning),
        MarkKind::Edit => (3, '±', Tone::Warning),
        MarkKind::Event("sabotage") => (4, '≈', Tone::Danger),
        MarkKind::Event("end") => (5, '■', Tone::Strong),
        MarkKind::Event("repair") => (6, '✓', Tone::Good),
        MarkKind::Event(_) => (7, '•', Tone::Muted),
    }
}
