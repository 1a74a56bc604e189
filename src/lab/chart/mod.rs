//! Charts as data, with one drawing for the terminal and one as SVG.

mod svg;
mod text;

use std::ops::Range;

use super::Unit;
use super::stats::Estimate;
use crate::arena::policy::CurvePoint;

pub(crate) struct Chart {
    pub title: String,
    /// What the bars or the heights of the lines are of.
    pub measure: String,
    pub unit: Unit,
    pub plot: Plot,
}

pub(crate) enum Plot {
    Bars(Vec<(String, Estimate)>),
    /// For estimates whose intervals matter more than their distance from zero.
    Intervals(Vec<Interval>),
    /// The terminal has room to shade the intervals only if `is_shaded` asks for it.
    Lines {
        along: String,
        series: Vec<Series>,
        is_shaded: bool,
    },
}

pub(crate) struct Interval {
    pub name: String,
    pub estimate: Estimate,
    /// The values that it is the mean of, if they are to be shown.
    pub values: Vec<f64>,
}

pub(crate) struct Series {
    pub name: String,
    /// From left to right.
    pub points: Vec<(f64, Estimate)>,
}

impl Chart {
    /// How often the learner's side won as training went on.
    pub fn of_wins(agent: &str, curve: &[CurvePoint]) -> Self {
        Self::of_curve(agent, curve, "games won", Unit::Share, |it| {
            Estimate::share(it.wins.into(), it.games.into())
        })
    }

    /// What a learner earned in a game as training went on.
    pub fn of_rewards(agent: &str, curve: &[CurvePoint]) -> Self {
        Self::of_curve(agent, curve, "reward a game", Unit::Number, |it| {
            let value = it.reward / f64::from(it.games);
            Estimate { value, low: value, high: value }
        })
    }

    fn of_curve(
        agent: &str,
        curve: &[CurvePoint],
        measure: &str,
        unit: Unit,
        height: fn(&CurvePoint) -> Estimate,
    ) -> Self {
        let points = curve.iter().scan(0.0, |games, stretch| {
            *games += f64::from(stretch.games);
            Some((*games, height(stretch)))
        });
        let series = vec![Series { name: agent.into(), points: points.collect() }];
        let plot = Plot::Lines { along: "training games".into(), series, is_shaded: false };
        Self { title: format!("Training {agent}"), measure: measure.into(), unit, plot }
    }

    /// The range of the measure: it holds every interval, and ends on round numbers. Bars and
    /// lines start from zero.
    fn y_range(&self) -> Range<f64> {
        let estimates: Vec<_> = match &self.plot {
            Plot::Bars(bars) => bars.iter().map(|(_, estimate)| *estimate).collect(),
            Plot::Intervals(rows) => {
                let values = rows.iter().flat_map(|row| &row.values);
                let values = values.map(|&value| Estimate::around(value, 0.0));
                rows.iter().map(|row| row.estimate).chain(values).collect()
            }
            Plot::Lines { series, .. } => {
                series.iter().flat_map(|it| &it.points).map(|point| point.1).collect()
            }
        };
        let has_spread = estimates.iter().any(|it| it.low < it.high);
        let start = match (&self.plot, estimates.first()) {
            (Plot::Intervals(_), Some(first)) if has_spread => first.value,
            _ => 0.0,
        };
        let low = estimates.iter().map(|it| it.low).fold(start, f64::min);
        let high = estimates.iter().map(|it| it.high).fold(start, f64::max);
        if !(high - low).is_normal() {
            return 0.0..1.0;
        }
        let magnitude = libm::pow(10.0, libm::log10((high - low) / 5.0).floor());
        let steps = [1.0, 2.0, 5.0].map(|step| step * magnitude);
        let step =
            steps.into_iter().find(|step| (high - low) / step <= 10.0).unwrap_or(10.0 * magnitude);
        (low / step).floor() * step..(high / step).ceil() * step
    }

    /// An axis label, with no more digits than it needs.
    fn mark(&self, height: f64) -> String {
        match self.unit {
            Unit::Share => brief(100.0 * height) + "%",
            Unit::Number | Unit::Points => brief(height),
        }
    }
}

fn x_range(series: &[Series]) -> Range<f64> {
    let along = || series.iter().flat_map(|it| &it.points).map(|point| point.0);
    let (first, last) =
        (along().reduce(f64::min).unwrap_or(0.0), along().reduce(f64::max).unwrap_or(0.0));
    if (last - first).is_normal() { first..last } else { first.min(0.0)..first.max(0.0) + 1.0 }
}

fn brief(number: f64) -> String {
    if number != 0.0 && !(1e-4..1e9).contains(&number.abs()) {
        return format!("{number:.1e}");
    }
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}
