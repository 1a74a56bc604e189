//! What an experiment found: folded game by game, in constant memory.

use serde::Serialize;

use super::Unit;
use super::experiment::{Arm, Column, Experiment, Study, WorkUnit};
use super::file::Scalar;
use super::stats::{Estimate, Sample};
use super::work_unit::Played;

/// What `results.json` holds.
#[derive(Debug, Serialize)]
pub(crate) struct Results {
    pub title: String,
    pub about: String,
    pub seed: u64,
    pub studies: Vec<StudyResults>,
}

#[derive(Debug, Serialize)]
pub(crate) struct StudyResults {
    pub name: String,
    pub title: String,
    /// For each row.
    pub games: u64,
    /// What the sweep varies.
    pub vary: Option<String>,
    pub measures: Vec<Column>,
    pub rows: Vec<RowResults>,
    pub crossings: Vec<Crossing>,
}

#[derive(Debug, Serialize)]
pub(crate) struct RowResults {
    pub name: String,
    /// Of the sweep.
    pub value: Option<Scalar>,
    /// One for each measure; `None` if no game gave it.
    pub estimates: Vec<Option<Estimate>>,
    /// The index of the row that `differences` are from.
    pub against: Option<usize>,
    pub differences: Vec<Option<Estimate>>,
    pub training: Option<Trainings>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Trainings {
    pub runs: u32,
    /// In all the runs together.
    pub games: u64,
    pub forbidden_actions: Option<u64>,
    /// The runs that learned the expected policy.
    pub as_expected: Option<u32>,
}

/// The value of the sweep at which a row's first measure reaches a level.
#[derive(Debug, Serialize)]
pub(crate) struct Crossing {
    pub row: String,
    pub level: f64,
    pub at: Option<Estimate>,
}

/// The running totals of every arm of every study.
pub(super) struct Accumulator(Vec<Vec<Totals>>);

#[derive(Clone)]
struct Totals {
    samples: Vec<Sample>,
    training: Option<Trainings>,
}

impl Accumulator {
    pub fn new(experiment: &Experiment) -> Self {
        let blank = |study: &Study| Totals {
            samples: vec![Sample::default(); study.columns.len()],
            training: None,
        };
        Self(experiment.studies.iter().map(|study| vec![blank(study); study.arms.len()]).collect())
    }

    pub fn add(&mut self, arm: &Arm, piece: &WorkUnit, played: &Played) {
        let totals = &mut self.0[piece.study][piece.arm];
        for game in &played.games {
            for (sample, value) in totals.samples.iter_mut().zip(game) {
                value.iter().for_each(|&value| sample.add(value));
            }
        }
        if let Some(run) = &played.training {
            let all = totals.training.get_or_insert_default();
            all.runs += 1;
            all.games += u64::from(arm.training_games());
            all.forbidden_actions =
                run.forbidden_actions.map(|n| n.saturating_add(all.forbidden_actions.unwrap_or(0)));
            all.as_expected =
                run.as_expected.map(|learned| u32::from(learned) + all.as_expected.unwrap_or(0));
        }
    }

    /// Those of the first `finished` studies.
    pub fn results(&self, experiment: &Experiment, finished: usize) -> Results {
        Results {
            title: experiment.title.clone(),
            about: experiment.about.clone(),
            seed: experiment.seed,
            studies: experiment
                .studies
                .iter()
                .zip(&self.0[..finished])
                .map(|(study, totals)| study_results(study, totals))
                .collect(),
        }
    }
}

fn study_results(study: &Study, totals: &[Totals]) -> StudyResults {
    let estimate = |(sample, column): (&Sample, &Column)| match column.unit {
        Unit::Share => sample.share(),
        Unit::Number => {
            sample.mean().filter(|mean| mean.value.is_finite() && !mean.high.is_infinite())
        }
    };
    let estimates = |arm: usize| totals[arm].samples.iter().zip(&study.columns).map(estimate);
    let row_results = |(at, arm): (usize, &Arm)| RowResults {
        name: arm.row.clone(),
        value: arm.value.clone(),
        estimates: estimates(at).collect(),
        against: arm.against,
        differences: (arm.against.iter().flat_map(|&other| estimates(at).zip(estimates(other))))
            .map(|(own, other)| Some(own?.minus(other?)))
            .collect(),
        training: totals[at].training,
    };
    let mut results = StudyResults {
        name: study.name.clone(),
        title: study.title.clone(),
        games: study.games,
        vary: study.vary.clone(),
        measures: study.columns.clone(),
        rows: study.arms.iter().enumerate().map(row_results).collect(),
        crossings: Vec::new(),
    };
    if let Some(level) = study.crossing {
        let cross = |(row, points): (&str, Vec<_>)| Crossing {
            row: row.into(),
            level,
            at: crossing(&points, level),
        };
        results.crossings = results.sweeps().map(cross).collect();
    }
    results
}

impl StudyResults {
    /// For each row, its first measure at each number of the sweep.
    pub(super) fn sweeps(&self) -> impl Iterator<Item = (&str, Vec<(f64, Estimate)>)> {
        let point = |row: &RowResults| row.value.as_ref()?.as_number().zip(row.estimates[0]);
        self.rows.chunk_by(|a, b| a.name == b.name).map(move |sweep| {
            let mut points: Vec<_> = sweep.iter().filter_map(point).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            (sweep[0].name.as_str(), points)
        })
    }

    /// A row's name, with its value if the study sweeps.
    pub(super) fn label(&self, row: &RowResults) -> String {
        let is_alone =
            self.rows.first().map(|first| &first.name) == self.rows.last().map(|last| &last.name);
        match (&self.vary, &row.value) {
            (Some(vary), Some(value)) if is_alone => format!("{vary} {value}"),
            (_, Some(value)) => format!("{}, {value}", row.name),
            _ => row.name.clone(),
        }
    }
}

/// By straight lines between the points. The interval is where the edges of theirs cross.
fn crossing(points: &[(f64, Estimate)], level: f64) -> Option<Estimate> {
    let along = |height: fn(&Estimate) -> f64| {
        points.windows(2).find_map(|pair| {
            let (before, after) = (height(&pair[0].1) - level, height(&pair[1].1) - level);
            (before * after <= 0.0 && before != after)
                .then(|| pair[0].0 + (pair[1].0 - pair[0].0) * before / (before - after))
        })
    };
    let (one, other) = (along(|it| it.low)?, along(|it| it.high)?);
    Some(Estimate { value: along(|it| it.value)?, low: one.min(other), high: one.max(other) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crossing_is_read_between_two_points() {
        let around = |value: f64| Estimate { value, low: value - 1.0, high: value + 1.0 };
        let points = [(0.0, around(10.0)), (4.0, around(2.0))];
        assert_eq!(crossing(&points, 6.0), Some(Estimate { value: 2.0, low: 1.5, high: 2.5 }));
        assert_eq!(crossing(&points, 20.0), None);
    }
}
