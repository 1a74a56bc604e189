//! An experiment, checked and laid out as numbered pieces of work. No scenario is read here.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::file::{ExperimentFile, Scalar, Setup, StudyFile, Timeline};
use super::measure::{MEASURES, Measure};
use super::{MAX_GAMES, Unit, blocks};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::arena::TrainingOptions;
use crate::debug::listed;
use crate::files::{Diagnostic, Source, did_you_mean, field_error, read_ron, value_error};
use crate::game::Tick;

const MAX_ARMS: usize = 10_000;
const MAX_RUNS: u32 = 10_000;
const MAX_TIMELINE: Tick = 1000;

/// What the command line changes in an experiment.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Changes {
    pub seed: Option<u64>,
    pub games: Option<u64>,
    pub runs: Option<u32>,
    /// The studies to run; all if none is named.
    pub studies: Vec<String>,
}

pub(crate) struct Experiment {
    pub title: String,
    pub about: String,
    pub(super) source: Arc<Source>,
    pub(super) changes: Changes,
    pub(super) seed: u64,
    /// From the command line, for every row that is a plain system.
    pub(super) environment: EnvironmentChoice,
    pub(super) studies: Vec<Study>,
}

pub(super) struct Study {
    pub name: String,
    pub title: String,
    pub games: u64,
    pub vary: Option<String>,
    pub arms: Vec<Arm>,
    pub columns: Vec<Column>,
    pub crossing: Option<f64>,
}

/// One row at one value of the sweep.
pub(super) struct Arm {
    pub row: String,
    pub value: Option<Scalar>,
    /// The arm that it is compared with.
    pub against: Option<usize>,
    pub setup: Setup,
}

/// One number that is taken from every game.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Column {
    pub name: String,
    pub unit: Unit,
    /// For a point of a timeline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<Tick>,
}

/// The unit of work that a thread or a shard takes: some of the games of one arm.
#[derive(Clone, Debug)]
pub(super) struct WorkUnit {
    pub study: usize,
    pub arm: usize,
    /// Which training comes before the games, in an arm that trains.
    pub run: Option<u32>,
    pub games: Range<u64>,
}

impl Experiment {
    pub fn parse(source: &Arc<Source>, changes: Changes) -> Result<Self, Diagnostic> {
        let file: ExperimentFile = read_ron(source)?;
        let names = || file.studies.iter().map(|study| study.name.as_str());
        if let Some(name) = first_repeat(names()) {
            return Err(value_error(source, name, 1, format!("two studies are called `{name}`")));
        }
        if let Some(unknown) =
            changes.studies.iter().find(|&asked| names().all(|name| name != asked))
        {
            let error =
                Diagnostic::error(format!("this experiment has no study called `{unknown}`"));
            return Err(error.hint(did_you_mean(unknown, names())));
        }
        if file.studies.is_empty() {
            return Err(field_error(source, "studies", "`studies` is empty"));
        }
        let is_asked =
            |study: &StudyFile| changes.studies.is_empty() || changes.studies.contains(&study.name);
        let studies = file
            .studies
            .into_iter()
            .filter(is_asked)
            .map(|study| Study::new(source, study, &changes));
        Ok(Self {
            studies: studies.collect::<Result<_, _>>()?,
            title: file.title,
            about: file.about,
            source: Arc::clone(source),
            environment: EnvironmentChoice::Declared,
            seed: changes.seed.or(file.seed).unwrap_or(1),
            changes,
        })
    }

    pub fn name(&self) -> &str {
        self.source.stem()
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = WorkUnit> + Send {
        let arms = self.studies.iter().enumerate();
        arms.flat_map(|(at, study)| {
            (0..study.arms.len()).flat_map(move |arm| study.pieces(at, arm))
        })
    }

    pub(super) fn arm(&self, piece: &WorkUnit) -> &Arm {
        &self.studies[piece.study].arms[piece.arm]
    }

    /// The games that a piece plays, those of its training included.
    pub(super) fn cost(&self, piece: &WorkUnit) -> u64 {
        piece.games.end - piece.games.start + u64::from(self.arm(piece).training_games())
    }
}

impl Study {
    fn new(source: &Arc<Source>, file: StudyFile, changes: &Changes) -> Result<Self, Diagnostic> {
        let name = &file.name;
        let mistake = |problem: String| {
            value_error(source, name, 0, format!("in the study `{name}`, {problem}"))
        };
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c)) {
            return Err(mistake("the name cannot name a file".into())
                .hint("use letters, digits, spaces, `_` and `-`"));
        }
        let games = changes.games.unwrap_or(file.games);
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(mistake(format!("`games` must be from 1 to {MAX_GAMES}")));
        }
        let arms = arms(&file, changes).map_err(mistake)?;
        let is_plain = arms[0].setup.system.is_some();
        if arms.iter().any(|arm| arm.setup.system.is_some() != is_plain) {
            return Err(mistake("some rows are games and some are a `system`".into()));
        }
        if is_plain && (file.measures.is_empty() || file.timeline.is_some()) {
            return Err(mistake("a `system` needs `measures`, and has no `timeline`".into()).hint(
                "name the numbers that its agents report by believing measure(Name, Value)",
            ));
        }
        if file
            .timeline
            .as_ref()
            .is_some_and(|timeline| !(2..=MAX_TIMELINE).contains(&timeline.ticks))
        {
            return Err(mistake(format!("a timeline has from 2 to {MAX_TIMELINE} `ticks`")));
        }
        if file.crossing.is_some()
            && arms.iter().any(|arm| arm.value.as_ref().and_then(Scalar::as_number).is_none())
        {
            return Err(mistake("`crossing` needs a `sweep` of numbers".into()));
        }
        let column = |(name, tick): (&str, Option<Tick>)| {
            let unit = if is_plain {
                Some(Unit::Number)
            } else {
                match Measure::named(name) {
                    Some((measure, Some(_))) if !measure.is_by_agent => {
                        let known = MEASURES
                            .iter()
                            .filter(|it| it.is_by_agent)
                            .map(|it| it.name.to_owned());
                        return Err(value_error(
                            source,
                            name,
                            0,
                            format!("`{}` is not measured by agent", measure.name),
                        )
                        .hint(format!("these are: {}", listed(known))));
                    }
                    found => found.map(|(measure, _)| measure.unit),
                }
            };
            unit.map(|unit| Column { name: name.into(), unit, tick }).ok_or_else(|| {
                value_error(source, name, 0, format!("there is no measure called `{name}`"))
                    .hint(did_you_mean(name, MEASURES.iter().map(|measure| measure.name)))
            })
        };
        let usual = file.measures.is_empty().then_some(MEASURES[0].name);
        let finals = file.measures.iter().map(String::as_str).chain(usual).map(|name| (name, None));
        let course = file.timeline.iter().flat_map(|Timeline { measure, ticks }| {
            (1..=*ticks).map(move |tick| (measure.as_str(), Some(tick)))
        });
        Ok(Self {
            columns: finals.chain(course).map(column).collect::<Result<_, _>>()?,
            title: file.title.unwrap_or_else(|| file.name.clone()),
            name: file.name,
            vary: file.sweep.map(|sweep| sweep.vary),
            crossing: file.crossing,
            games,
            arms,
        })
    }

    fn pieces(&self, study: usize, arm: usize) -> Box<dyn Iterator<Item = WorkUnit> + Send> {
        let piece = move |run, games| WorkUnit { study, arm, run, games };
        let Some(train) = &self.arms[arm].setup.train else {
            return Box::new(blocks(self.games).map(move |games| piece(None, games)));
        };
        let (games, runs) = (self.games, train.runs.unwrap_or(1));
        let start = move |run: u32| games * u64::from(run) / u64::from(runs);
        Box::new((0..runs).map(move |run| piece(Some(run), start(run)..start(run + 1))))
    }
}

impl Arm {
    /// In each run.
    pub fn training_games(&self) -> u32 {
        self.setup
            .train
            .as_ref()
            .map_or(0, |train| train.games.unwrap_or(TrainingOptions::DEFAULT_GAMES))
    }
}

fn arms(file: &StudyFile, changes: &Changes) -> Result<Vec<Arm>, String> {
    let only_row = file.rows.is_empty().then(Setup::default);
    let rows: Vec<_> = file.rows.iter().cloned().chain(only_row).collect();
    // What a row says for itself is what tells it from the others.
    let name = |row| {
        let mut given = [row, &file.all].into_iter().flat_map(|setup: &Setup| {
            [&setup.name, &setup.impostors, &setup.crew, &setup.map, &setup.scenario]
        });
        given.find_map(Option::as_ref).unwrap_or(&file.name).clone()
    };
    let names: Vec<_> = rows.iter().map(name).collect();
    let rows: Vec<_> = rows.iter().map(|row| row.clone().over(&file.all)).collect();
    if let Some(name) = first_repeat(names.iter().map(String::as_str)) {
        return Err(format!("two rows are called `{name}`: give each its own `name`"));
    }
    let values: Vec<_> = file
        .sweep
        .as_ref()
        .map_or(vec![None], |sweep| sweep.values.iter().cloned().map(Some).collect());
    if !(1..=MAX_ARMS).contains(&(rows.len() * values.len())) {
        return Err(format!("rows times the `values` of the sweep must be from 1 to {MAX_ARMS}"));
    }

    let mut arms = Vec::new();
    for (row, own_name) in rows.iter().zip(&names) {
        let baseline = row.against.as_ref().map_or(Ok(0), |against| {
            let found = names.iter().position(|name| name == against);
            found.ok_or_else(|| {
                format!("no row is called `{against}`: {}", did_you_mean(against, &names))
            })
        })?;
        for (step, value) in values.iter().enumerate() {
            let mut setup = match (&file.sweep, value) {
                (Some(sweep), Some(value)) => row.clone().with(&sweep.vary, value)?,
                _ => row.clone(),
            };
            if let Some(train) = &mut setup.train {
                train.runs = changes.runs.or(train.runs);
                if train.agent.is_none() || !(1..=MAX_RUNS).contains(&train.runs.unwrap_or(1)) {
                    return Err(format!(
                        "`train` needs an `agent`, and `runs` from 1 to {MAX_RUNS}"
                    ));
                }
            }
            if setup.system.is_none()
                && !(setup.beliefs.is_empty() && setup.deliberation.is_empty())
            {
                return Err(
                    "`beliefs` and `deliberation` are for a `system`: in a game, put them in the scenario".into()
                );
            }
            if setup.system.is_none() && setup.environment.is_some() {
                return Err("an `environment` is for a `system`: a game has its own".into());
            }
            // A lone row is compared with itself at the first value of its sweep.
            let against = if rows.len() == 1 { 0 } else { baseline * values.len() + step };
            let against = Some(against).filter(|&against| against != arms.len());
            arms.push(Arm { row: own_name.clone(), value: value.clone(), against, setup });
        }
    }
    Ok(arms)
}

fn first_repeat<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = BTreeSet::new();
    names.find(|&name| !seen.insert(name))
}
