//! The files that `--out` writes. Games are written as they come, so memory does not grow, but
//! the folder changes only when a study is finished.

use std::path::{Path, PathBuf};
use std::{fs, io};

use atomic_write_file::AtomicWriteFile;

use super::experiment::{Column, Experiment, WorkUnit};
use super::file::Scalar;
use super::results::{Results, StudyResults};
use super::stats::Estimate;
use super::work_unit::{Played, policy_file};
use crate::arena::game_seed;
use crate::files::{Diagnostic, csv_text, save, unused_path};

/// Where the files of an earlier run go, if this run has no study to replace them.
const EARLIER: &str = "earlier";
const RESULTS: &str = "results.json";
const GAMES_ENDING: &str = ".games.csv";
/// The files of a study that trains a row several times, in the order of `training_files`.
const TRAINING_ENDINGS: [&str; 6] =
    [".trainings.csv", ".across.csv", ".curve.csv", ".trainings.svg", ".curve.svg", ".rewards.svg"];

pub(super) struct OutputFolder {
    path: PathBuf,
    /// The games of the study under way.
    games: Option<csv::Writer<AtomicWriteFile>>,
    /// The name and text of each policy that it has trained.
    policies: Vec<(String, String)>,
}

impl OutputFolder {
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        let folder = Self { path: path.into(), games: None, policies: Vec::new() };
        fs::create_dir_all(path).map_err(|cause| folder.failure(cause))?;
        Ok(folder)
    }

    pub fn add(
        &mut self,
        experiment: &Experiment,
        piece: &WorkUnit,
        played: &Played,
    ) -> Result<(), Diagnostic> {
        if let Some(training) = &played.training {
            self.policies.push((policy_file(experiment, piece), training.policy.clone()));
        }
        self.write_games(experiment, piece, played).map_err(|cause| self.failure(cause))
    }

    /// Writes the last study of `results`.
    pub fn finish_study(
        &mut self,
        experiment: &Experiment,
        results: &Results,
    ) -> Result<(), Diagnostic> {
        let Some((study, before)) = results.studies.split_last() else { return Ok(()) };
        if before.is_empty() {
            self.clear_earlier_run(experiment).map_err(|cause| self.failure(cause))?;
        }
        self.commit().map_err(|cause| self.failure(cause))?;
        self.policies.drain(..).try_for_each(|(name, text)| save(self.path.join(name), text))?;
        let table = summary(study, Intervals::Pooled).map_err(|cause| self.failure(cause))?;
        save(self.path.join(format!("{}.csv", study.name)), table)?;
        save(self.path.join(format!("{}.svg", study.name)), study.chart().to_svg()?)?;
        if study.has_several_trainings() {
            for (ending, contents) in TRAINING_ENDINGS.iter().zip(self.training_files(study)?) {
                save(self.path.join(format!("{}{ending}", study.name)), contents)?;
            }
        }
        let json =
            serde_json::to_string_pretty(results).map_err(|cause| self.failure(cause.into()))?;
        save(self.path.join(RESULTS), json + "\n")
    }

    fn training_files(&self, study: &StudyResults) -> Result<[Vec<u8>; 6], Diagnostic> {
        let failure = |cause| self.failure(cause);
        Ok([
            each_training(study).map_err(failure)?,
            summary(study, Intervals::AcrossTrainings).map_err(failure)?,
            curves(study).map_err(failure)?,
            study.trainings_chart().to_svg()?.into(),
            study.wins_chart().to_svg()?.into(),
            study.rewards_chart().to_svg()?.into(),
        ])
    }

    /// Removes an earlier run's studies that this one replaces, and sets its others aside.
    fn clear_earlier_run(&self, experiment: &Experiment) -> io::Result<()> {
        let names_in = |folder: &Path| -> Vec<String> {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
        };
        let (names, policies) = (names_in(&self.path), names_in(&self.path.join("policies")));
        let mut set_aside = None;
        for study in names.iter().filter_map(|name| name.strip_suffix(GAMES_ENDING)) {
            let endings = [".csv", ".svg", GAMES_ENDING].into_iter().chain(TRAINING_ENDINGS);
            let tables = endings.map(|ending| format!("{study}{ending}"));
            let trained = policies
                .iter()
                .filter(|name| name.rsplit_once("-row").is_some_and(|(it, _)| it == study));
            let files = tables.chain(trained.map(|name| format!("policies/{name}")));
            let is_replaced = experiment.studies.iter().any(|it| it.name == study);
            for file in files.filter(|file| self.path.join(file).is_file()) {
                if is_replaced {
                    fs::remove_file(self.path.join(file))?;
                } else {
                    let place = set_aside
                        .get_or_insert_with(|| unused_path(&self.path.join(EARLIER)))
                        .join(&file);
                    place.parent().map_or(Ok(()), fs::create_dir_all)?;
                    fs::rename(self.path.join(file), place)?;
                }
            }
        }
        let results = self.path.join(RESULTS);
        match set_aside.filter(|_| results.is_file()) {
            Some(folder) => fs::rename(results, folder.join(RESULTS)),
            None => Ok(()),
        }
    }

    fn write_games(
        &mut self,
        experiment: &Experiment,
        piece: &WorkUnit,
        played: &Played,
    ) -> io::Result<()> {
        let (study, arm) = (&experiment.studies[piece.study], experiment.arm(piece));
        let writer = match &mut self.games {
            Some(writer) => writer,
            None => {
                let file =
                    AtomicWriteFile::open(self.path.join(format!("{}{GAMES_ENDING}", study.name)))?;
                let mut writer = csv::Writer::from_writer(file);
                let names = row_header(study.vary.as_deref()).chain(["seed".into()]);
                writer.write_record(
                    names.chain(study.columns.iter().map(heading)).chain(["open".into()]),
                )?;
                self.games.insert(writer)
            }
        };
        for (index, values) in piece.games.clone().zip(&played.games) {
            let seed = game_seed(experiment.seed, index);
            let names = row_names(&arm.row, arm.value.as_ref()).chain([seed.to_string()]);
            let open = played
                .opens_with
                .as_ref()
                .map(|command| format!("{} --seed {seed}", csv_text(command)));
            writer.write_record(
                names
                    .chain(values.iter().map(|value| cell(*value)))
                    .chain([open.unwrap_or_default()]),
            )?;
        }
        Ok(())
    }

    fn commit(&mut self) -> io::Result<()> {
        let Some(writer) = self.games.take() else { return Ok(()) };
        writer.into_inner().map_err(csv::IntoInnerError::into_error)?.commit()
    }

    fn failure(&self, cause: io::Error) -> Diagnostic {
        Diagnostic::error(format!("cannot write to `{}`: {cause}", self.path.display()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Intervals {
    Pooled,
    AcrossTrainings,
}

/// One line for each row and measure.
fn summary(study: &StudyResults, intervals: Intervals) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let figures = [
        "measure",
        "value",
        "low",
        "high",
        "against",
        "difference",
        "difference_low",
        "difference_high",
    ];
    writer.write_record(row_header(study.vary.as_deref()).chain(figures.map(String::from)))?;
    for row in &study.rows {
        let (estimates, differences) = match (&row.across_trainings, intervals) {
            (Some(across), Intervals::AcrossTrainings) => (&across.estimates, &across.differences),
            _ => (&row.estimates, &row.differences),
        };
        let against =
            row.against.map(|other| csv_text(&study.label(&study.rows[other]))).unwrap_or_default();
        let names = || row_names(&row.name, row.value.as_ref());
        for (at, measure) in study.measures.iter().enumerate() {
            let own = names().chain([heading(measure)]).chain(three(estimates[at]));
            writer.write_record(
                own.chain([against.clone()]).chain(three(differences.get(at).copied().flatten())),
            )?;
        }
        let counts = row.training.into_iter().flat_map(|it| {
            let runs = [
                ("training_runs", Some(it.runs.into())),
                ("runs_as_expected", it.as_expected.map(u64::from)),
            ];
            runs.into_iter().chain([
                ("training_games", Some(it.games)),
                ("forbidden_actions", it.forbidden_actions),
            ])
        });
        for (name, count) in counts.filter_map(|(name, count)| Some((name, count?))) {
            let blanks = std::iter::repeat_n(String::new(), figures.len() - 2);
            writer.write_record(names().chain([name.into(), count.to_string()]).chain(blanks))?;
        }
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// One line for each training and measure.
fn each_training(study: &StudyResults) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let figures = ["run", "seed", "games", "measure", "value", "low", "high"].map(String::from);
    writer.write_record(row_header(study.vary.as_deref()).chain(figures))?;
    for (row, across) in study.trained_rows() {
        for training in &across.trainings {
            let counts =
                [training.run.into(), training.seed, training.games].map(|it: u64| it.to_string());
            for (measure, estimate) in study.measures.iter().zip(&training.estimates) {
                let names = row_names(&row.name, row.value.as_ref()).chain(counts.clone());
                writer.write_record(names.chain([heading(measure)]).chain(three(*estimate)))?;
            }
        }
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// One line for each point of each row's mean learning curve.
fn curves(study: &StudyResults) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let figures = ["games", "wins", "wins_low", "wins_high", "reward", "reward_low", "reward_high"];
    writer.write_record(row_header(study.vary.as_deref()).chain(figures.map(String::from)))?;
    for (row, across) in study.trained_rows() {
        for point in &across.curve {
            let names = row_names(&row.name, row.value.as_ref()).chain([point.games.to_string()]);
            writer.write_record(
                names.chain(three(Some(point.wins))).chain(three(Some(point.reward))),
            )?;
        }
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// The cells of a value and its bounds.
pub(super) fn three(estimate: Option<Estimate>) -> [String; 3] {
    [estimate.map(|it| it.value), estimate.map(|it| it.low), estimate.map(|it| it.high)].map(cell)
}

fn row_header(vary: Option<&str>) -> impl Iterator<Item = String> {
    std::iter::once("row").chain(vary).map(csv_text)
}

fn row_names(row: &str, value: Option<&Scalar>) -> impl Iterator<Item = String> {
    let value = value.map(|value| match value {
        Scalar::Number(number) => number.to_string(),
        Scalar::Text(text) => csv_text(text),
    });
    std::iter::once(csv_text(row)).chain(value)
}

fn heading(column: &Column) -> String {
    csv_text(&column.name) + &column.tick.map(|tick| format!("_at_{tick}")).unwrap_or_default()
}

fn cell(value: Option<f64>) -> String {
    value.filter(|value| !value.is_nan()).map(|value| value.to_string()).unwrap_or_default()
}
