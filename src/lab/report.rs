//! Results as tables and charts.

use super::Unit;
use super::chart::{Chart, Interval, Plot, Series};
use super::experiment::Column;
use super::page::{Page, TextKind, grouped, interval};
use super::results::{Crossing, Results, RowResults, StudyResults};
use super::stats::Estimate;
use super::trainings::MeanPoint;

const CHART_HEIGHT: usize = 14;

/// What stands where there is no figure.
const NOTHING: &str = "-";

impl Results {
    pub fn page(&self, width: usize) -> Page {
        let mut page = Page::new(width);
        page.paragraph(&self.title, TextKind::Heading);
        page.paragraph(&self.about, TextKind::Plain);
        page.paragraph(
            "Brackets hold 95% intervals. A * marks a difference whose interval excludes zero.",
            TextKind::Faint,
        );
        for study in &self.studies {
            page.gap();
            page.gap();
            study.write(&mut page, self.seed);
        }
        page
    }
}

impl StudyResults {
    fn write(&self, page: &mut Page, seed: u64) {
        page.paragraph(&self.title, TextKind::Heading);
        page.paragraph(
            &format!("{} · games a row: {} · seed {seed}", self.name, grouped(self.games)),
            TextKind::Faint,
        );
        page.gap();
        let columns = self.table();
        let header: Vec<_> = columns.iter().map(|(title, _)| title.clone()).collect();
        let row = |at: usize| columns.iter().map(|(_, cells)| cells[at].clone()).collect();
        page.table(&header, &(0..self.rows.len()).map(row).collect::<Vec<_>>());
        for crossing in &self.crossings {
            page.gap();
            page.paragraph(&self.describe_crossing(crossing), TextKind::Plain);
        }
        page.gap();
        self.chart().draw(page, CHART_HEIGHT);
        if self.has_several_trainings() {
            self.write_trainings(page);
        }
    }

    fn write_trainings(&self, page: &mut Page) {
        let unit = self.measures[0].unit;
        page.gap();
        page.paragraph("Across trainings", TextKind::Heading);
        page.paragraph(
            "The intervals above pool the games. These also cover how one training differs from another.",
            TextKind::Faint,
        );
        page.gap();
        let finals = || self.measures.iter().enumerate().filter(|(_, it)| it.tick.is_none());
        let mut header = vec![String::new(), "trainings".into()];
        header.extend(finals().map(|(_, measure)| measure.in_words()));
        header.splice(3..3, ["difference".into(), "from".into()]);
        let cells = |row: &RowResults| {
            let across = &row.across_trainings;
            let estimates =
                finals().map(|(at, it)| Some(shown(across.as_ref()?.estimates[at]?, it.unit)));
            let runs = row.training.map(|it| it.runs.to_string());
            let mut cells: Vec<_> =
                [Some(self.label(row)), runs].into_iter().chain(estimates).collect();
            let change = across.as_ref().and_then(|it| *it.differences.first()?);
            let from = row.against.map(|other| self.label(&self.rows[other]));
            cells.splice(3..3, [change.map(|it| difference(it, unit)), from]);
            cells.into_iter().map(|cell| cell.unwrap_or(NOTHING.into())).collect()
        };
        page.table(&header, &self.rows.iter().map(cells).collect::<Vec<_>>());
        page.gap();
        for (row, across) in self.trained_rows() {
            let each = across.trainings.iter().map(|training| {
                training.estimates[0].map_or(NOTHING.into(), |it| unit.show(it.value))
            });
            let each = each.collect::<Vec<_>>().join(" ");
            page.paragraph(&format!("{}, by training: {each}", self.label(row)), TextKind::Plain);
        }
        page.gap();
        self.trainings_chart().draw(page, CHART_HEIGHT);
        page.gap();
        self.wins_chart().draw(page, CHART_HEIGHT);
    }

    /// The first measure of each training, and its interval across them.
    pub(super) fn trainings_chart(&self) -> Chart {
        let interval = |row: &RowResults| {
            let across = row.across_trainings.as_ref()?;
            let values = across.trainings.iter().filter_map(|it| Some(it.estimates[0]?.value));
            let estimate = across.estimates[0]?.drawable();
            Some(Interval { name: self.label(row), estimate, values: values.collect() })
        };
        Chart {
            title: self.title.clone(),
            measure: format!("{} of each training, and their mean", self.measures[0].in_words()),
            unit: self.measures[0].unit,
            plot: Plot::Intervals(self.rows.iter().filter_map(interval).collect()),
        }
    }

    pub(super) fn wins_chart(&self) -> Chart {
        self.curve_chart("games won while training", Unit::Share, |point| point.wins)
    }

    pub(super) fn rewards_chart(&self) -> Chart {
        self.curve_chart("reward a game while training", Unit::Number, |point| point.reward)
    }

    fn curve_chart(&self, measure: &str, unit: Unit, height: fn(&MeanPoint) -> Estimate) -> Chart {
        let series = self.trained_rows().map(|(row, across)| Series {
            name: self.label(row),
            points: across
                .curve
                .iter()
                .map(|it| (it.games as f64, height(it).drawable()))
                .collect(),
        });
        let along = "training games (mean of the trainings, with its 95% band)".into();
        let plot = Plot::Lines { along, series: series.collect(), is_shaded: true };
        Chart { title: self.title.clone(), measure: measure.into(), unit, plot }
    }

    /// Column by column, without those that no row fills.
    fn table(&self) -> Vec<(String, Vec<String>)> {
        let mut columns = Vec::new();
        let mut add =
            |title: &str, cell: &dyn Fn(&RowResults) -> Option<String>, is_optional: bool| {
                let cells: Vec<_> = self.rows.iter().map(cell).collect();
                if !is_optional || cells.iter().any(Option::is_some) {
                    columns.push((
                        title.into(),
                        cells.into_iter().map(|cell| cell.unwrap_or(NOTHING.into())).collect(),
                    ));
                }
            };
        add("", &|row| Some(self.label(row)), false);
        let unit = self.measures[0].unit;
        for (at, measure) in
            self.measures.iter().enumerate().filter(|(_, measure)| measure.tick.is_none())
        {
            add(&measure.in_words(), &|row| Some(shown(row.estimates[at]?, measure.unit)), false);
            if at == 0 {
                let first =
                    self.rows.iter().find_map(|row| row.against).map(|against| &self.rows[against]);
                let is_shared = self
                    .rows
                    .iter()
                    .filter_map(|row| row.against)
                    .all(|it| Some(&self.rows[it].name) == first.map(|row| &row.name));
                add(
                    "difference",
                    &|row| Some(difference((*row.differences.first()?)?, unit)),
                    true,
                );
                if !is_shared || first.is_some_and(|row| row.name != self.rows[0].name) {
                    add("from", &|row| Some(self.rows[row.against?].name.clone()), true);
                }
            }
        }
        add("training games", &|row| Some(grouped(row.training?.games)), true);
        add("forbidden actions", &|row| Some(grouped(row.training?.forbidden_actions?)), true);
        add(
            "expected policy",
            &|row| Some(format!("{} of {} runs", row.training?.as_expected?, row.training?.runs)),
            true,
        );
        columns
    }

    fn describe_crossing(&self, Crossing { row, level, at }: &Crossing) -> String {
        let measure = &self.measures[0];
        let subject = format!("{row}: {} reach {}", measure.in_words(), measure.unit.show(*level));
        let vary = self.vary.as_deref().unwrap_or_default();
        match at {
            Some(at) => {
                format!("{subject} at {vary} {:.3} [{:.3}, {:.3}].", at.value, at.low, at.high)
            }
            None => format!("{subject} at no {vary} that this sweep can place."),
        }
    }

    /// A timeline if there is one, or else the first measure along the sweep or row by row.
    pub(super) fn chart(&self) -> Chart {
        let timeline = self.measures.iter().find(|measure| measure.tick.is_some());
        let is_numeric = self
            .rows
            .iter()
            .all(|row| row.value.as_ref().is_some_and(|value| value.as_number().is_some()));
        let mut plot = if timeline.is_some() {
            let series = |row: &RowResults| {
                let point = |(measure, estimate): (&Column, &Option<Estimate>)| {
                    measure.tick.map(f64::from).zip(*estimate)
                };
                Series {
                    name: self.label(row),
                    points: self.measures.iter().zip(&row.estimates).filter_map(point).collect(),
                }
            };
            Plot::Lines {
                along: "tick".into(),
                series: self.rows.iter().map(series).collect(),
                is_shaded: false,
            }
        } else if let (true, Some(vary)) = (is_numeric, &self.vary) {
            let series = self.sweeps().map(|(name, points)| Series { name: name.into(), points });
            Plot::Lines {
                along: vary.replace('_', " "),
                series: series.collect(),
                is_shaded: false,
            }
        } else {
            Plot::Bars(
                self.rows
                    .iter()
                    .filter_map(|row| Some((self.label(row), row.estimates[0]?)))
                    .collect(),
            )
        };
        let settle = |estimate: &mut Estimate| *estimate = estimate.drawable();
        match &mut plot {
            Plot::Bars(bars) => bars.iter_mut().for_each(|bar| settle(&mut bar.1)),
            Plot::Intervals(_) => {}
            Plot::Lines { series, .. } => series
                .iter_mut()
                .flat_map(|it| &mut it.points)
                .for_each(|point| settle(&mut point.1)),
        }
        let measure = timeline.unwrap_or(&self.measures[0]);
        Chart { title: self.title.clone(), measure: measure.in_words(), unit: measure.unit, plot }
    }
}

impl Column {
    fn in_words(&self) -> String {
        self.name.replace('_', " ")
    }
}

pub(super) fn shown(estimate: Estimate, unit: Unit) -> String {
    format!("{} {}", unit.show(estimate.value), interval(estimate, unit))
}

fn difference(estimate: Estimate, unit: Unit) -> String {
    let sign = if estimate.value >= 0.0 { "+" } else { "" };
    let mark = if estimate.excludes_zero() { '*' } else { ' ' };
    format!("{sign}{}{mark} {}", unit.digits(estimate.value), interval(estimate, unit))
}
