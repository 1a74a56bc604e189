//! Charts in characters. Lines differ by their markers too, so colour is never the only signal.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Chart, Interval, Plot, Series, brief, x_range};
use crate::lab::page::{Line, Page, TextKind, fitted};
use crate::lab::stats::Estimate;

const MARKERS: [char; 8] = ['●', '■', '▲', '◆', 'x', 'o', '+', '#'];

/// Wider than this, a chart is no easier to read.
const WIDEST: usize = 100;

impl Chart {
    /// `height` is for a chart of lines, with its axis and key. Bars take a line each.
    pub fn draw(&self, page: &mut Page, height: usize) {
        match &self.plot {
            Plot::Bars(bars) => self.draw_bars(page, bars),
            Plot::Intervals(rows) => self.draw_intervals(page, rows),
            Plot::Lines { along, series, .. } => self.draw_lines(page, height, along, series),
        }
    }

    fn draw_intervals(&self, page: &mut Page, rows: &[Interval]) {
        let width = page.width.min(WIDEST);
        let names = rows.iter().map(|row| row.name.width()).max().unwrap_or(0).min(width / 3);
        let (cells, range) = (width.saturating_sub(names + 2).max(2), self.y_range());
        let column = |height: f64| place(height, &range, cells);
        page.paragraph(&self.measure, TextKind::Faint);
        for Interval { name, estimate, values } in rows {
            let mut line = vec![' '; cells];
            line[column(estimate.low)..=column(estimate.high)].fill('─');
            values.iter().for_each(|&value| line[column(value)] = 'x');
            line[column(estimate.value)] = '●';
            page.lines.push(vec![
                (fitted(name, names), TextKind::Plain),
                (" │".into(), TextKind::Faint),
                (String::from_iter(line).trim_end().into(), TextKind::Series(0)),
            ]);
        }
        axis(
            page,
            names,
            cells,
            [&self.mark(range.start), "─ 95% interval", &self.mark(range.end)],
        );
    }

    fn draw_bars(&self, page: &mut Page, bars: &[(String, Estimate)]) {
        let width = page.width.min(WIDEST);
        let names = bars.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(width / 3);
        let cells = width.saturating_sub(names + 12).max(2);
        let range = self.y_range();
        let column = |height: f64| place(height, &range, cells + 1);
        page.paragraph(&self.measure, TextKind::Faint);
        for (name, estimate) in bars {
            let (zero, end) = (column(0.0), column(estimate.value));
            let (solid, unsure) =
                (zero.min(end)..zero.max(end), column(estimate.low)..column(estimate.high));
            let glyph = |at: usize| match (unsure.contains(&at), solid.contains(&at)) {
                (true, _) => '▒',
                (_, true) => '█',
                _ => ' ',
            };
            let bar: String = (0..cells).map(glyph).collect();
            page.lines.push(vec![
                (fitted(name, names), TextKind::Plain),
                (" │".into(), TextKind::Faint),
                (bar.trim_end().into(), TextKind::Series(0)),
                (format!(" {}", self.unit.show(estimate.value)), TextKind::Plain),
            ]);
        }
        axis(
            page,
            names,
            cells,
            [&self.mark(range.start), "▒ 95% interval", &self.mark(range.end)],
        );
    }

    fn draw_lines(&self, page: &mut Page, height: usize, along: &str, series: &[Series]) {
        // An odd number of rows has a middle one to label.
        let rows = (height.saturating_sub(3).max(2) - 1) | 1;
        let (across, up) = (x_range(series), self.y_range());
        let marks = [(0, up.end), (rows / 2, up.start.midpoint(up.end)), (rows - 1, up.start)]
            .map(|(row, at)| (row, self.mark(at)));
        let margin = marks.iter().map(|(_, mark)| mark.len()).max().unwrap_or(0);
        let columns = page.width.min(WIDEST).saturating_sub(margin + 2).max(2);

        let mut grid = vec![vec![(' ', TextKind::Plain); columns]; rows];
        let mut plot = |column: usize, height: f64, glyph, index| {
            grid[rows - 1 - place(height, &up, rows)][column] = (glyph, TextKind::Series(index))
        };
        let spot = |(x, estimate): &(f64, Estimate)| (place(*x, &across, columns), estimate.value);
        let is_shaded = matches!(self.plot, Plot::Lines { is_shaded: true, .. });
        for (index, line) in series.iter().enumerate().filter(|_| is_shaded) {
            for point @ (_, Estimate { low, high, .. }) in &line.points {
                for step in 0..=rows {
                    plot(spot(point).0, low + (high - low) * step as f64 / rows as f64, '░', index);
                }
            }
        }
        for (index, line) in series.iter().enumerate() {
            for pair in line.points.windows(2) {
                let ((left, from), (right, to)) = (spot(&pair[0]), spot(&pair[1]));
                for column in left..right {
                    plot(
                        column,
                        from + (to - from) * (column - left) as f64 / (right - left) as f64,
                        '·',
                        index,
                    );
                }
            }
        }
        for (index, line) in series.iter().enumerate() {
            line.points
                .iter()
                .map(spot)
                .for_each(|(column, height)| plot(column, height, marker(index), index));
        }

        self.key(page, series);
        for (row, cells) in grid.iter().enumerate() {
            let label = match marks.iter().find(|(at, _)| *at == row) {
                Some((_, mark)) => format!("{mark:>margin$} ┤"),
                None => format!("{:margin$} │", ""),
            };
            let runs = cells
                .chunk_by(|a, b| a.1 == b.1)
                .map(|run| (run.iter().map(|cell| cell.0).collect(), run[0].1));
            page.lines.push(std::iter::once((label, TextKind::Faint)).chain(runs).collect());
        }
        axis(page, margin, columns, [&brief(across.start), along, &brief(across.end)]);
    }

    fn key(&self, page: &mut Page, series: &[Series]) {
        let entry = |text: &str| fitted(text, text.width().min(page.width.saturating_sub(5)));
        let mut lines: Vec<Line> = vec![vec![(entry(&self.measure), TextKind::Faint)]];
        for (index, line) in series.iter().enumerate().filter(|_| series.len() > 1) {
            let piece =
                (format!("   {} {}", marker(index), entry(&line.name)), TextKind::Series(index));
            match lines.last_mut() {
                Some(last)
                    if last.iter().chain([&piece]).map(|it| it.0.width()).sum::<usize>()
                        <= page.width =>
                {
                    last.push(piece)
                }
                _ => lines.push(vec![piece]),
            }
        }
        page.lines.extend(lines);
    }
}

fn marker(index: usize) -> char {
    MARKERS[index % MARKERS.len()]
}

/// Which of `cells` places along `range` a value is nearest to.
fn place(value: f64, range: &Range<f64>, cells: usize) -> usize {
    let part = (value - range.start) / (range.end - range.start);
    ((part * (cells - 1) as f64).round() as usize).min(cells - 1)
}

fn axis(page: &mut Page, margin: usize, cells: usize, [first, title, last]: [&str; 3]) {
    let room = cells.saturating_sub(first.len() + last.len());
    let indent = room.saturating_sub(title.width()) / 2;
    let title = fitted(&format!("{:indent$}{title}", ""), room);
    page.lines.push(vec![(format!("{:margin$} └{}", "", "─".repeat(cells)), TextKind::Faint)]);
    page.lines.push(vec![(format!("{:margin$}  {first}{title}{last}", ""), TextKind::Faint)]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::Unit;

    fn drawn(plot: Plot, width: usize, height: usize) -> String {
        let mut page = Page::new(width);
        Chart { title: String::new(), measure: "wins".into(), unit: Unit::Share, plot }
            .draw(&mut page, height);
        page.to_string()
    }

    fn line(points: &[(f64, u64)]) -> Plot {
        let points = points.iter().map(|&(x, wins)| (x, Estimate::share(wins, 100))).collect();
        Plot::Lines {
            along: "skill".into(),
            series: vec![Series { name: "bots".into(), points }],
            is_shaded: false,
        }
    }

    #[test]
    fn a_line_passes_through_its_points() {
        let expected = "wins\n100% ┤●···\n 50% ┤    ·······\n  0% ┤           ···●\n     └───────────────\n      0    skill    1";
        assert_eq!(drawn(line(&[(0.0, 100), (1.0, 0)]), 21, 6), expected);
    }

    #[test]
    fn no_data_and_no_room_still_draw_an_axis() {
        for size in 0..6 {
            for plot in [
                line(&[]),
                line(&[(3.0, 0)]),
                Plot::Bars(vec![("a".into(), Estimate::share(0, 1))]),
                Plot::Intervals(vec![Interval {
                    name: "a".into(),
                    estimate: Estimate::around(0.5, 0.0),
                    values: vec![0.5],
                }]),
            ] {
                assert!(drawn(plot, size, size).contains('└'));
            }
        }
    }
}
