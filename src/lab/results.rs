//! What an experiment found: folded game by game, so that memory does not grow with the games.

use serde::Serialize;

use super::Unit;
use super::experiment::{Arm, Column, Experiment, Study, WorkUnit};
use super::file::Scalar;
use super::stats::{Estimate, Sample};
use super::trainings::{AcrossTrainings, TrainingLog, TrainingResult};
use super::work_unit::{Played, training_seed};
use crate::arena::Policy;
use crate::files::{Diagnostic, Source};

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
    /// If any row of the study trains more than once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub across_trainings: Option<AcrossTrainings>,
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
    log: TrainingLog,
}

impl Accumulator {
    pub fn new(experiment: &Experiment) -> Self {
        let blank = |study: &Study| Totals {
            samples: vec![Sample::default(); study.columns.len()],
            training: None,
            log: TrainingLog::default(),
        };
        Self(experiment.studies.iter().map(|study| vec![blank(study); study.arms.len()]).collect())
    }

    pub fn add(
        &mut self,
        experiment: &Experiment,
        piece: &WorkUnit,
        played: &Played,
    ) -> Result<(), Diagnostic> {
        let (totals, arm) = (&mut self.0[piece.study][piece.arm], experiment.arm(piece));
        add_games(&mut totals.samples, played);
        if let Some(run) = &played.training {
            let columns = &experiment.studies[piece.study].columns;
            let mut own = vec![Sample::default(); columns.len()];
            add_games(&mut own, played);
            let result = TrainingResult {
                run: piece.run.unwrap_or(0) + 1,
                seed: training_seed(experiment, piece),
                games: played.games.len() as u64,
                estimates: estimates(&own, columns),
            };
            // A policy holds its learning curve, so a shard needs nothing more.
            let policy = Policy::parse(&Source::new("a shard's policy", run.policy.as_str()))?;
            totals.log.add(result, &policy.training.map(|it| it.curve).unwrap_or_default());
            let all = totals.training.get_or_insert_default();
            all.runs += 1;
            all.games += u64::from(arm.training_games());
            all.forbidden_actions =
                run.forbidden_actions.map(|n| n.saturating_add(all.forbidden_actions.unwrap_or(0)));
            all.as_expected =
                run.as_expected.map(|learned| u32::from(learned) + all.as_expected.unwrap_or(0));
        }
        Ok(())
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

fn add_games(samples: &mut [Sample], played: &Played) {
    for game in &played.games {
        for (sample, value) in samples.iter_mut().zip(game) {
            value.iter().for_each(|&value| sample.add(value));
        }
    }
}

fn estimates(samples: &[Sample], columns: &[Column]) -> Vec<Option<Estimate>> {
    let estimate = |(sample, column): (&Sample, &Column)| match column.unit {
        Unit::Share => sample.share(),
        Unit::Number | Unit::Points => {
            sample.mean().filter(|mean| mean.value.is_finite() && !mean.high.is_infinite())
        }
    };
    samples.iter().zip(columns).map(estimate).collect()
}

fn study_results(study: &Study, totals: &[Totals]) -> StudyResults {
    let pooled = |arm: usize| estimates(&totals[arm].samples, &study.columns);
    let across = |arm: usize| match totals[arm].log.count() {
        0 => pooled(arm),
        _ => totals[arm].log.means(&study.columns, &pooled(arm)),
    };
    let differences = |at: usize, of: &dyn Fn(usize) -> Vec<Option<Estimate>>| {
        let pairs =
            study.arms[at].against.into_iter().flat_map(|it| of(at).into_iter().zip(of(it)));
        pairs.map(|(own, other)| Some(own?.minus(other?))).collect::<Vec<_>>()
    };
    let trains_again = totals.iter().any(|arm| arm.log.count() > 1);
    let row_results = |(at, arm): (usize, &Arm)| RowResults {
        name: arm.row.clone(),
        value: arm.value.clone(),
        estimates: pooled(at),
        against: arm.against,
        differences: differences(at, &pooled),
        training: totals[at].training,
        across_trainings: trains_again
            .then(|| totals[at].log.with(across(at), differences(at, &across))),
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
    pub(super) fn has_several_trainings(&self) -> bool {
        self.trained_rows().next().is_some()
    }

    /// The rows that train, if any does so more than once.
    pub(super) fn trained_rows(&self) -> impl Iterator<Item = (&RowResults, &AcrossTrainings)> {
        let rows = self.rows.iter().filter(|row| row.training.is_some());
        rows.filter_map(|row| Some((row, row.across_trainings.as_ref()?)))
    }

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
