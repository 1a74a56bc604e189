//! Playing one piece of an experiment.

use std::collections::BTreeMap;

use super::experiment::{Arm, Column, Experiment, WorkUnit};
use super::file::{Setup, TrainingSetup};
use super::measure::Measure;
use super::plain::PlainSystem;
use super::workers::Progress;
use super::{Unit, command};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::{Symbol, Term};
use crate::arena::{
    Episode, OutsideSeats, Overrides, Programs, Scenario, Trainer, TrainingOptions, adapter,
    game_seed,
};
use crate::files::{Diagnostic, Diagnostics, Library, Source};

/// The results of one piece.
pub(super) struct Played {
    /// The command that opens one of these games, without its `--seed`.
    pub opens_with: Option<String>,
    pub training: Option<Trained>,
    /// For each game, a value for each column.
    pub games: Vec<Vec<Option<f64>>>,
}

pub(super) struct Trained {
    pub forbidden_actions: Option<u64>,
    pub as_expected: Option<bool>,
    /// The text of its file.
    pub policy: String,
}

impl Played {
    /// Whether it could have come from this piece.
    pub fn fits(&self, experiment: &Experiment, piece: &WorkUnit) -> bool {
        let columns = &experiment.studies[piece.study].columns;
        let suits = |(value, column): (&Option<f64>, &Column)| {
            column.unit != Unit::Share || value.is_none_or(|v| v == 0.0 || v == 1.0)
        };
        self.games.len() as u64 == piece.games.end - piece.games.start
            && self.training.is_some() == piece.run.is_some()
            && self
                .games
                .iter()
                .all(|game| game.len() == columns.len() && game.iter().zip(columns).all(suits))
    }
}

pub(super) fn training_seed(experiment: &Experiment, piece: &WorkUnit) -> u64 {
    experiment.seed.wrapping_add(piece.run.unwrap_or(0).into())
}

/// Where `--out` keeps the policy that a piece trained, from that folder.
pub(super) fn policy_file(experiment: &Experiment, piece: &WorkUnit) -> String {
    let (study, run) = (&experiment.studies[piece.study].name, piece.run.unwrap_or(0));
    format!("policies/{study}-row{}-run{}.ron", piece.arm + 1, run + 1)
}

/// An arm whose scenario or programs have been compiled.
pub(super) enum LoadedArm {
    Game {
        scenario: Scenario,
        opens_with: String,
    },
    /// With the scenario that it trains in.
    Training(Box<TrainingOptions>, Scenario),
    System(PlainSystem),
}

impl LoadedArm {
    pub fn load(
        library: &mut Library,
        programs: &mut Programs,
        experiment: &Experiment,
        arm: &Arm,
        outside: &OutsideSeats,
    ) -> Result<Self, Diagnostics> {
        let Arm { setup, .. } = arm;
        let from = &*experiment.source;
        if let Some(files) = &setup.system {
            let files: Vec<_> = files.iter().map(|file| from.resolve(file)).collect();
            let environment = match (&experiment.environment, &setup.environment) {
                (EnvironmentChoice::Declared, Some(world)) => {
                    EnvironmentChoice::World(from.resolve(world))
                }
                (chosen, _) => chosen.clone(),
            };
            return Ok(Self::System(PlainSystem::load(library, &files, environment, setup)?));
        }
        let (name, overrides) =
            (setup.scenario.as_deref().map(|name| from.resolve(name)), overrides(setup, from));
        let overrides = Overrides { outside: outside.clone(), ..overrides };
        let Some(train) = &setup.train else {
            let name = name.unwrap_or("classic".into());
            let opens_with = command("watch", &name, &overrides);
            return Ok(Self::Game {
                scenario: Scenario::load_reusing(library, programs, &name, &overrides)?,
                opens_with,
            });
        };
        let options = TrainingOptions {
            agent: train.agent.as_deref().map(|agent| from.resolve(agent)),
            scenario: name,
            overrides,
            rewards: train.rewards.as_deref().map(|rewards| from.resolve(rewards)),
            method: train.method.clone().unwrap_or_default(),
            seed: None,
            games: Some(arm.training_games()),
        };
        let trainer = Trainer::new(library, options.clone(), None)?;
        Checks::new(train, &trainer)?;
        Ok(Self::Training(Box::new(options), trainer.scenario().clone()))
    }

    /// `None` for a plain system.
    pub fn scenario(&self) -> Option<&Scenario> {
        match self {
            Self::Game { scenario, .. } | Self::Training(_, scenario) => Some(scenario),
            Self::System(_) => None,
        }
    }

    pub fn play(
        &self,
        library: &mut Library,
        experiment: &Experiment,
        piece: &WorkUnit,
        progress: &Progress,
    ) -> Result<Played, Diagnostics> {
        let columns = &experiment.studies[piece.study].columns;
        let each = |play: &dyn Fn(u64) -> Result<Vec<Option<f64>>, Diagnostics>| {
            let seeds = piece.games.clone().map(|index| game_seed(experiment.seed, index));
            seeds.map(|seed| progress.played().and_then(|()| play(seed))).collect::<Result<_, _>>()
        };
        Ok(match self {
            Self::Game { scenario, opens_with } => Played {
                opens_with: Some(opens_with.clone()),
                training: None,
                games: each(&|seed| measured(scenario, seed, columns))?,
            },
            Self::System(system) => Played {
                opens_with: system.opens_with.clone(),
                training: None,
                games: each(&|seed| system.measured(seed, columns))?,
            },
            Self::Training(options, _) => {
                let seed = Some(training_seed(experiment, piece));
                let mut trainer = Trainer::new(
                    library,
                    TrainingOptions { seed, ..TrainingOptions::clone(options) },
                    None,
                )?;
                let training_setup = experiment.arm(piece).setup.train.clone().unwrap_or_default();
                let training = Some(train(&mut trainer, &training_setup, progress)?);
                let scenario = trainer.seated(&trainer.policy())?;
                let overrides = trainer.overrides_with(&policy_file(experiment, piece));
                let opens_with = Some(command("watch", trainer.scenario_reference(), &overrides));
                Played {
                    opens_with,
                    training,
                    games: each(&|seed| measured(&scenario, seed, columns))?,
                }
            }
        })
    }
}

fn measured(
    scenario: &Scenario,
    seed: u64,
    columns: &[Column],
) -> Result<Vec<Option<f64>>, Diagnostics> {
    let ended = scenario.play(seed)?;
    let value = |column: &Column| {
        let (measure, agent) = Measure::named(&column.name)?;
        measure.of(&ended, agent, column.tick)
    };
    Ok(columns.iter().map(value).collect())
}

/// Paths in an experiment start from its own folder.
fn overrides(setup: &Setup, from: &Source) -> Overrides {
    let line_up = |text: &String| {
        let resolve = |word: &str| {
            let (name, separator) = word.split_at(word.trim_end_matches([',', '@']).len());
            from.resolve(name.trim()) + separator
        };
        text.split_inclusive([',', '@']).map(resolve).collect()
    };
    Overrides {
        crew: setup.crew.as_ref().map(line_up),
        impostors: setup.impostors.as_ref().map(line_up),
        map: setup.map.as_deref().map(|map| from.resolve(map)),
        teachers: setup
            .teachers
            .as_ref()
            .map(|names| names.iter().map(|name| from.resolve(name)).collect()),
        set: setup.set.iter().map(|(rule, value)| format!("{rule}={value}")).collect(),
        ..Overrides::default()
    }
}

fn train(
    trainer: &mut Trainer,
    training_setup: &TrainingSetup,
    progress: &Progress,
) -> Result<Trained, Diagnostics> {
    let checks = Checks::new(training_setup, trainer)?;
    let mut forbidden_actions = 0;
    while !trainer.is_done() {
        forbidden_actions += checks.count_forbidden(&trainer.play()?);
        progress.played()?;
    }
    let table = trainer.table()?;
    let is_best = |&(row, column): &(usize, usize)| {
        table.rows.get(row).is_some_and(|row| row.best() == [column])
    };
    Ok(Trained {
        forbidden_actions: training_setup.forbidden.is_some().then_some(forbidden_actions),
        as_expected: training_setup.expect.is_some().then(|| checks.expected.iter().all(is_best)),
        policy: trainer.policy().to_ron()?,
    })
}

/// The cells that an experiment asks about, each known to be in the learner's table.
struct Checks {
    forbidden: Vec<(Term, Term)>,
    expected: Vec<(usize, usize)>,
}

impl Checks {
    fn new(training_setup: &TrainingSetup, trainer: &Trainer) -> Result<Self, Diagnostics> {
        let (table, game_states) =
            (trainer.table()?, adapter(&trainer.scenario().rules).learner_states());
        let mut checks = Self { forbidden: Vec::new(), expected: Vec::new() };
        for (state, action) in training_setup.forbidden.iter().flatten() {
            let (state, action) = (parse_term(state)?, parse_term(action)?);
            table.locate(&state, &action)?;
            // Any other state exists only in the learner's mind, and the count would stay at 0.
            if !state.as_atom().is_some_and(|name| game_states.contains(&name)) {
                let title = format!(
                    "`forbidden` counts what the game sees on a classic turn, and `{state}` is not such a state"
                );
                return Err(Diagnostic::error(title).into());
            }
            checks.forbidden.push((state, action));
        }
        for (state, action) in training_setup.expect.iter().flat_map(BTreeMap::iter) {
            checks.expected.push(table.locate(&parse_term(state)?, &parse_term(action)?)?);
        }
        Ok(checks)
    }

    /// By the game's own record, not by anything that the learners believe.
    fn count_forbidden(&self, Episode { ended, learners, .. }: &Episode) -> u64 {
        let turns = learners.iter().flat_map(|&seat| ended.scorekeeper().turns(seat));
        let is_forbidden = |&&(taken_in, action): &&(Symbol, _)| {
            let is_this = |(state, name): &(Term, Term)| {
                *state == Term::atom(taken_in)
                    && ended.vocabulary().term(action).name() == name.name()
            };
            self.forbidden.iter().any(is_this)
        };
        turns.filter(is_forbidden).count() as u64
    }
}
