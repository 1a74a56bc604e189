//! Each crewmate's suspicion of the player over the game, as a row of bars.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use crate::arena::{Attitude, Sample, Stage, Suspicion};
use crate::game::{SeatId, SeatSet};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 9;
const FIGURE_WIDTH: u16 = 6;
const AXIS_ROWS: u16 = 2;
const TALLEST_BARS: u16 = 5;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) struct Chart {
    bots: SeatSet,
    /// The percentage that fills a row: 50 if no figure is higher, or else 100.
    top: u16,
    has_chances: bool,
    /// Where each bot's row was drawn.
    rows: Vec<(Rect, usize)>,
}

impl Chart {
    pub(super) fn new(samples: &[Sample]) -> Self {
        let held = || samples.iter().flat_map(|sample| &sample.suspicions);
        Self {
            bots: held().map(|(seat, _)| *seat).collect(),
            top: if held().all(|(_, it)| it.level() <= 50) { 50 } else { 100 },
            has_chances: held().any(|(_, it)| matches!(it, Suspicion::Chance(_))),
            rows: Vec::new(),
        }
    }

    pub(super) fn scale(&self) -> String {
        match self.has_chances {
            _ if self.bots.is_empty() => String::new(),
            true => format!("bars: 0 to {}%", self.top),
            false => "tall is distrust".to_owned(),
        }
    }

    pub(super) fn bots(&self) -> impl Iterator<Item = SeatId> + use<> {
        self.bots.iter()
    }

    pub(super) fn row_at(&self, at: Position) -> Option<usize> {
        self.rows.iter().find(|(area, _)| area.contains(at)).map(|&(_, row)| row)
    }

    /// Call this for a frame in which the chart may not be drawn.
    pub(super) fn hide(&mut self) {
        self.rows.clear();
    }

    pub(super) fn draw(
        &mut self,
        samples: &[Sample],
        selected: Option<usize>,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let width = area.width.saturating_sub(NAME_WIDTH + FIGURE_WIDTH);
        if self.bots.is_empty() {
            text::put_wrapped(
                &[theme.span("No crewmate's bot had a view of you.", Tone::Faint).into()],
                area,
                buffer,
            );
            return;
        } else if width == 0 || area.height <= AXIS_ROWS {
            return;
        }
        let room = area.height - AXIS_ROWS;
        let height = (room / self.bots.len() as u16).clamp(1, TALLEST_BARS);
        let fitting = usize::from(room / height);
        let first = (selected.unwrap_or(0) + 1).saturating_sub(fitting);
        let plot = Rect { x: area.x + NAME_WIDTH, width, ..area };
        // A column that holds several samples shows the highest, so that no peak is lost.
        let columns: Vec<&[Sample]> = (0..usize::from(width))
            .map(|x| {
                let at = |x: usize| x * samples.len() / usize::from(width);
                &samples[at(x)..at(x + 1).max(at(x) + 1)]
            })
            .collect();

        let (top, mut y) = (self.top, area.y);
        for (index, bot) in self.bots.iter().enumerate().skip(first).take(fitting) {
            let highest = |samples: &[Sample]| {
                samples.iter().filter_map(|it| it.held_by(bot)).max_by_key(|it| it.level())
            };
            let base = Rect { y: y + height - 1, height: 1, ..area };
            let figure = highest(samples).map_or(Span::default(), |peak| figure(peak, theme));
            text::put_ends(theme.name(bot).into(), figure.into(), base, buffer);
            for (x, column) in (plot.x..).zip(&columns) {
                let Some(suspicion) = highest(column) else { continue };
                // Taller bars stop short of the row above, so that two bots never touch.
                let full = if height == 1 { 8 } else { height * 8 - 3 };
                let eighths = (u16::from(suspicion.level()) * full + top / 2) / top;
                let style = if eighths == 0 {
                    theme.style(Tone::Faint)
                } else {
                    theme.player(bot.colour())
                };
                for row in 0..eighths.max(1).div_ceil(8) {
                    let bar = BARS[usize::from((eighths.max(1) - row * 8).min(8)) - 1];
                    buffer[(x, base.y - row)].set_char(bar).set_style(style);
                }
            }
            if selected == Some(index) {
                theme.select(Rect { x: base.x - 1, width: NAME_WIDTH, ..base }, buffer);
            }
            self.rows.push((Rect { y, height, ..area }, index));
            y += height;
        }
        let axis = Rect { y, height: 1, ..area };
        text::put_ends("".into(), theme.span("peak", Tone::Muted).into(), axis, buffer);
        text::put(theme.span("tick", Tone::Muted), Rect { y: y + 1, ..axis }, buffer);
        draw_axis(&columns, Rect { y, height: AXIS_ROWS, ..plot }, buffer, theme);
    }
}

fn figure(peak: Suspicion, theme: &Theme) -> Span<'static> {
    let tone = if peak.level() >= 50 { Tone::Danger } else { Tone::Muted };
    match peak {
        Suspicion::Chance(percent) => theme.span(format!("{percent}%"), tone),
        Suspicion::Attitude(Attitude::Distrusted) => theme.span("yes", tone),
        Suspicion::Attitude(_) => theme.span("no", tone),
    }
}

/// A rule that is heavy under each meeting, and below it the tick at which each stretch begins.
fn draw_axis(columns: &[&[Sample]], area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let is_meeting = |column: &[Sample]| column[0].stage != Stage::EndOfTick;
    let (mut x, mut free) = (area.x, area.x);
    for stretch in columns.chunk_by(|a, b| is_meeting(a) == is_meeting(b)) {
        let (tick, width) = (stretch[0][0].tick, stretch.len() as u16);
        let (rule, tone, label) = match is_meeting(stretch[0]) {
            true if width > 10 => ("━", Tone::Warning, format!("{tick} meeting")),
            true => ("━", Tone::Warning, tick.to_string()),
            false => ("─", Tone::Faint, tick.to_string()),
        };
        text::put(theme.span(rule.repeat(stretch.len()), tone), Rect { x, width, ..area }, buffer);
        let place = Rect::new(x, area.y + 1, label.len() as u16, 1);
        if x >= free && place.right() <= area.right() {
            text::put(
                theme.span(label, if tone == Tone::Faint { Tone::Muted } else { tone }),
                place,
                buffer,
            );
            free = place.right() + 1;
        }
        x += width;
    }
}
