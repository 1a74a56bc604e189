//! Charts as SVG. Only this file knows `plotters`, which escapes the text that it is given.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Chart, Interval, Plot, Series, brief, x_range};
use crate::files::{Diagnostic, printable};
use crate::lab::stats::Estimate;

const WIDTH: u32 = 760;
const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(226, 226, 226);

/// Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
];

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Chart {
    pub fn to_svg(&self) -> Result<String, Diagnostic> {
        let height = match &self.plot {
            Plot::Bars(bars) => 110 + 34 * bars.len().max(1) as u32,
            Plot::Intervals(rows) => 110 + 26 * rows.len().max(1) as u32,
            Plot::Lines { series, .. } => 400.max(70 + 22 * series.len() as u32),
        };
        let mut svg = String::new();
        let drawn =
            self.paint(SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area());
        drawn.map_err(|cause| Diagnostic::error(format!("cannot draw a chart: {cause}")))?;
        Ok(svg)
    }

    fn paint(&self, canvas: Canvas<'_>) -> Drawn {
        canvas.fill(&WHITE)?;
        let body = canvas.margin(12, 8, 8, 24).titled(&printable(&self.title), (FONT, 21))?;
        match &self.plot {
            Plot::Bars(bars) => {
                let row = |(name, estimate): &(String, Estimate)| Interval {
                    name: name.clone(),
                    estimate: *estimate,
                    values: Vec::new(),
                };
                self.paint_rows(&body, &bars.iter().map(row).collect::<Vec<_>>())?;
            }
            Plot::Intervals(rows) => self.paint_rows(&body, rows)?,
            Plot::Lines { along, series, .. } => self.paint_lines(&body, along, series)?,
        }
        canvas.present()
    }

    fn paint_rows(&self, canvas: &Canvas<'_>, bars: &[Interval]) -> Drawn {
        let (range, has_bars) = (self.y_range(), matches!(self.plot, Plot::Bars(_)));
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(10)
            .margin_left(label_width(bars.iter().map(|row| &row.name)))
            .margin_right(56)
            .x_label_area_size(44)
            .build_cartesian_2d(range.clone(), bars.len().max(1) as f64..0.0)?;
        (chart.configure_mesh().disable_y_mesh().max_light_lines(0).bold_line_style(GRID))
            .label_style((FONT, 16))
            .x_label_formatter(&|&at| self.mark(at))
            .x_desc(format!("{}, with 95% intervals", printable(&self.measure)))
            .draw()?;
        let text = |side| TextStyle::from((FONT, 16)).pos(Pos::new(side, VPos::Center));
        for (row, Interval { name, estimate: Estimate { value, low, high }, values }) in
            (0..).map(|row| f64::from(row) + 0.5).zip(bars)
        {
            let area = chart.plotting_area();
            if has_bars {
                let corners = [(0.0, row - 0.32), (*value, row + 0.32)];
                area.draw(&Rectangle::new(corners, COLOURS[4].filled()))?;
            }
            for &value in values {
                area.draw(&Circle::new((value, row), 5, COLOURS[1].mix(0.5).filled()))?;
            }
            area.draw(&ErrorBar::new_horizontal(row, *low, *value, *high, BLACK.filled(), 6))?;
            // The values are a column, since one at the end of an interval reads as that bound.
            area.draw(
                &(EmptyElement::at((range.end, row))
                    + Text::new(self.unit.show(*value), (68, 0), text(HPos::Right))),
            )?;
            area.draw(
                &(EmptyElement::at((range.start, row))
                    + Text::new(printable(name).into_owned(), (-8, 0), text(HPos::Right))),
            )?;
        }
        if (range.start..=range.end).contains(&0.0) {
            chart.draw_series(LineSeries::new([(0.0, 0.0), (0.0, bars.len() as f64)], BLACK))?;
        }
        Ok(())
    }

    fn paint_lines(&self, canvas: &Canvas<'_>, along: &str, series: &[Series]) -> Drawn {
        let key_width =
            if series.len() > 1 { 30 + label_width(series.iter().map(|it| &it.name)) } else { 0 };
        let (plot, key) = canvas.split_horizontally(canvas.dim_in_pixel().0 - key_width);
        let mut chart = ChartBuilder::on(&plot)
            .margin(10)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(x_range(series), self.y_range())?;
        (chart.configure_mesh().max_light_lines(0).bold_line_style(GRID))
            .label_style((FONT, 16))
            .x_label_formatter(&|&at| brief(at))
            .y_label_formatter(&|&at| self.mark(at))
            .x_desc(printable(along))
            .y_desc(printable(&self.measure))
            .draw()?;
        for (index, line) in series.iter().enumerate() {
            let colour = COLOURS[index % COLOURS.len()];
            let (upper, lower) = (
                line.points.iter().map(|(x, y)| (*x, y.high)),
                line.points.iter().map(|(x, y)| (*x, y.low)),
            );
            chart.draw_series([Polygon::new(
                upper.chain(lower.rev()).collect::<Vec<_>>(),
                colour.mix(0.18),
            )])?;
            let points = line.points.iter().map(|(x, y)| (*x, y.value));
            chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
            chart
                .draw_series(points.map(|point| EmptyElement::at(point) + marker(index, colour)))?;
            if key_width > 0 {
                let name = Text::new(printable(&line.name).into_owned(), (12, -6), (FONT, 16));
                key.draw(
                    &(EmptyElement::at((14, 20 + 22 * index as i32))
                        + marker(index, colour)
                        + name),
                )?;
            }
        }
        Ok(())
    }
}

fn marker(index: usize, colour: RGBColor) -> Polygon<(i32, i32)> {
    let corners: [&[(i32, i32)]; 5] = [
        &[(-4, -2), (-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2)],
        &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
        &[(0, -5), (5, 4), (-5, 4)],
        &[(0, -5), (5, 0), (0, 5), (-5, 0)],
        &[(0, 5), (5, -4), (-5, -4)],
    ];
    Polygon::new(corners[index % corners.len()], colour.filled())
}

/// In pixels, roughly: there is no font here to measure with.
fn label_width<'a>(names: impl Iterator<Item = &'a String>) -> u32 {
    let of_char = |c: char| match c {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 13,
        _ if c.is_uppercase() => 10,
        _ => 8 * unicode_width::UnicodeWidthChar::width(c).unwrap_or(1) as u32,
    };
    let longest = names.map(|name| printable(name).chars().map(of_char).sum::<u32>()).max();
    20 + longest.unwrap_or(0).min(WIDTH / 2)
}
