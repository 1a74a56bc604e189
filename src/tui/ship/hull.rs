//! The hull: an outline around the rooms, with a bow to the right, and fins and engines aft.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Modifier, Style};

use super::corridor::Corridor;
use crate::tui::theme::{Theme, Tone};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const FLAME: [(&str, Tone); 3] = [("≈", Tone::Warning), ("≈", Tone::Danger), ("-", Tone::Faint)];

pub(super) struct Hull {
    /// The first column of the hull. The engines are behind it.
    stern: u16,
    /// For each column from the stern on, its upper and lower edge, in rows.
    edges: Vec<(f32, f32)>,
    /// The rooms that have an engine behind them.
    engines: Vec<Rect>,
}

impl Hull {
    pub(super) fn around(size: Size, rooms: &[Rect], corridors: &[Corridor]) -> Self {
        let all = rooms.iter().copied().reduce(Rect::union).unwrap_or_default();
        let stern = all.x.saturating_sub(if all.x > 3 { 2 } else { 1 });
        let margin = f32::from(all.y);
        let skin = margin / 2.0;

        let passages = corridors.iter().flat_map(Corridor::passages);
        let passages = passages.map(|(cell, _)| Rect::new(cell.x, cell.y, 1, 1));
        let mut ribs: Vec<(f32, f32, f32)> = Vec::new();
        for part in rooms.iter().copied().chain(passages) {
            let (top, bottom) = (f32::from(part.top()) - skin, f32::from(part.bottom()) + skin);
            let sides = [part.left().saturating_sub(2).max(stern), part.right()];
            ribs.extend(sides.map(|x| (f32::from(x), top, bottom)));
        }
        let foremost = rooms.iter().copied().filter(|room| room.right() == all.right());
        let bow = foremost.reduce(Rect::union).unwrap_or(all);
        let half = f32::from(bow.height) / 2.0;
        for x in all.right()..size.width {
            let along = f32::from(x - all.right()) / f32::from(size.width - all.right());
            let reach = (half + skin) * (1.0 - along * along.sqrt());
            let middle = f32::from(bow.y) + half;
            ribs.push((f32::from(x), middle - reach, middle + reach));
        }

        let upper = lower_envelope(ribs.iter().map(|&(x, top, _)| (x, top)).collect());
        let lower = lower_envelope(ribs.iter().map(|&(x, _, bottom)| (x, -bottom)).collect());
        let fin_length = f32::from(all.width) / 4.0;
        let edges = (stern..size.width).map(|x| {
            let fin = skin * (1.0 - f32::from(x - stern) / fin_length).max(0.0);
            let (top, bottom) = (height_at(&upper, x) - fin, -height_at(&lower, x) + fin);
            (top.max(0.0), bottom.min(f32::from(size.height)))
        });
        let engines = rooms.iter().copied().filter(|room| room.x == all.x).collect();
        Self { stern, edges: edges.collect(), engines }
    }

    /// Whether a cell is in the ship or its wake, rather than in open space.
    pub(super) fn hides(&self, cell: Position) -> bool {
        let edges = self.edges.get(usize::from(cell.x.saturating_sub(self.stern)));
        edges.is_some_and(|&(top, bottom)| (top - 1.0..bottom).contains(&f32::from(cell.y)))
    }

    pub(super) fn draw(&self, picture: &mut Buffer, theme: &Theme) {
        match theme.backdrop(Tone::Plating) {
            Some(plating) => self.fill(picture, Style::new().fg(plating), Style::new().bg(plating)),
            None => self.outline(picture, theme),
        }
        for &room in &self.engines {
            for y in room.top() + 1..room.bottom() - 1 {
                let Some(nozzle) = self.stern.checked_sub(1) else { continue };
                let length =
                    nozzle.saturating_sub((2 * y + 1).abs_diff(room.top() + room.bottom()));
                for x in nozzle - length..nozzle {
                    let heat = usize::from(nozzle - x - 1) * FLAME.len() / usize::from(length);
                    let (sign, tone) = FLAME[heat];
                    picture.set_string(x, y, sign, theme.style(tone));
                }
                let (sign, tone) = if nozzle == 0 { FLAME[0] } else { ("▐", Tone::Muted) };
                picture.set_string(nozzle, y, sign, theme.style(tone));
            }
        }
    }

    /// Solid plating, its edges smoothed to an eighth of a row.
    fn fill(&self, picture: &mut Buffer, edge: Style, solid: Style) {
        let eighths = |share: f32| EIGHTHS[(share.clamp(0.0, 1.0) * 8.0).round() as usize];
        for (x, &(top, bottom)) in (self.stern..).zip(&self.edges) {
            for y in top as u16..bottom.ceil() as u16 {
                let row = f32::from(y);
                if row < top {
                    picture.set_string(x, y, eighths(row + 1.0 - top), edge);
                } else if row + 1.0 > bottom {
                    // No block hangs from the top of a cell, so the space below is drawn instead.
                    let inverse = edge.add_modifier(Modifier::REVERSED);
                    picture.set_string(x, y, eighths(row + 1.0 - bottom), inverse);
                } else {
                    picture.set_string(x, y, " ", solid);
                }
            }
        }
    }

    /// A line drawing, for terminals with no quiet colour to fill it with.
    fn outline(&self, picture: &mut Buffer, theme: &Theme) {
        let [level, rising, falling, upright] = ["_", "╱", "╲", "▕"];
        let rows =
            |&(top, bottom): &(f32, f32)| (top as u16, (bottom.ceil() as u16).saturating_sub(1));
        let mut put =
            |x: u16, y: u16, sign: &str| picture.set_string(x, y, sign, theme.style(Tone::Border));
        let Some(mut before) = self.edges.first().map(rows) else { return };
        (before.0 + 1..=before.1).for_each(|y| put(self.stern, y, upright));
        let last = self.edges.len() - 1;
        for (column, edge) in self.edges.iter().enumerate().skip(1) {
            let x = self.stern + column as u16;
            let (mut top, mut bottom) = rows(edge);
            if column == last {
                top = top.midpoint(bottom);
                bottom = top;
            }
            put(x, top, level);
            put(x, bottom, level);
            (before.0 + 1..=top).for_each(|y| put(x, y, falling));
            (top + 1..=before.0).for_each(|y| put(x - 1, y, rising));
            (bottom + 1..=before.1).for_each(|y| put(x, y, rising));
            (before.1 + 1..=bottom).for_each(|y| put(x - 1, y, falling));
            before = (top, bottom);
        }
    }
}

/// The corners of the convex line that passes under all these points.
fn lower_envelope(mut points: Vec<(f32, f32)>) -> Vec<(f32, f32)> {
    points.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    points.dedup_by_key(|point| point.0);
    let mut corners: Vec<(f32, f32)> = Vec::new();
    for c in points {
        while let [.., a, b] = corners[..]
            && (b.0 - a.0) * (c.1 - a.1) <= (b.1 - a.1) * (c.0 - a.0)
        {
            corners.pop();
        }
        corners.push(c);
    }
    corners
}

fn height_at(line: &[(f32, f32)], x: u16) -> f32 {
    let x = f32::from(x);
    let next = line.partition_point(|corner| corner.0 < x).clamp(1, line.len() - 1);
    let (a, b) = (line[next - 1], line[next]);
    a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0)
}
