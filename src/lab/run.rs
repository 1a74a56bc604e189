//! Running an experiment: whole, as one shard, or by merging shards.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use super::experiment::{Changes, Experiment, Study, WorkUnit};
use super::export::OutputFolder;
use super::measure::Measure;
use super::results::{Accumulator, Results};
use super::shard::{self, Shard, Share};
use super::work_unit::{LoadedArm, Played};
use super::workers::{Progress, in_order};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::arena::{OutsideSeats, Programs, Scenario};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, did_you_mean, value_error};
use crate::signals;

/// An experiment whose every row has been loaded once, so that no mistake waits for its turn.
pub(crate) struct Lab {
    pub experiment: Experiment,
    library: Library,
    outside: OutsideSeats,
}

impl Lab {
    pub fn open(reference: &str, changes: Changes) -> Result<Self, Diagnostics> {
        Self::open_in(reference, changes, EnvironmentChoice::Declared, OutsideSeats::default())
    }

    /// `environment` takes the place of that of every plain system.
    pub fn open_in(
        reference: &str,
        changes: Changes,
        environment: EnvironmentChoice,
        outside: OutsideSeats,
    ) -> Result<Self, Diagnostics> {
        let mut library = Library::new();
        let mut experiment =
            Experiment::parse(&library.open(Kind::Experiment, reference)?, changes)?;
        let mut arms = experiment.studies.iter().flat_map(|study| &study.arms);
        if environment != EnvironmentChoice::Declared && arms.all(|arm| arm.setup.system.is_none())
        {
            return Err(Diagnostic::error(format!(
                "`{reference}` runs no `system`, so it takes no environment"
            ))
            .into());
        }
        experiment.environment = environment;
        let mut programs = Programs::default();
        for study in &experiment.studies {
            let mut agents = BTreeSet::new();
            for arm in &study.arms {
                let loaded =
                    LoadedArm::load(&mut library, &mut programs, &experiment, arm, &outside)
                        .map_err(|mistakes| {
                            let whose =
                                format!("in the row `{}` of the study `{}`", arm.row, study.name);
                            mistakes
                                .into_iter()
                                .map(|mistake| mistake.note(&whose))
                                .collect::<Diagnostics>()
                        })?;
                agents.extend(
                    loaded.scenario().into_iter().flat_map(Scenario::agent_names).map(String::from),
                );
            }
            check_measured_agents(&experiment.source, study, &agents)?;
        }
        outside.check_seated()?;
        Ok(Self { experiment, library, outside })
    }

    /// Those of training included.
    pub fn games(&self, share: Share) -> u64 {
        share.pick(self.experiment.pieces()).map(|piece| self.experiment.cost(&piece)).sum()
    }

    /// If a signal stops it, it gives the studies that were finished.
    pub fn run(
        &self,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
        out: Option<&Path>,
    ) -> Result<Results, Diagnostics> {
        let mut collector = Collector::new(&self.experiment, out)?;
        let mut has_failed_to_save = false;
        let outcome = self.play(Share::WHOLE, jobs, progress, |piece, played| {
            collector.add(&piece, &played).inspect_err(|_| has_failed_to_save = true)
        });
        if has_failed_to_save || !signals::received() {
            outcome?;
        }
        Ok(collector.results())
    }

    pub fn run_shard(
        &self,
        share: Share,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
    ) -> Result<Shard, Diagnostics> {
        let mut pieces = Vec::new();
        self.play(share, jobs, progress, |_, played| {
            pieces.push(played);
            Ok(())
        })?;
        Ok(Shard::new(&self.experiment, &self.library, share, pieces))
    }

    fn play(
        &self,
        share: Share,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
        mut take: impl FnMut(WorkUnit, Played) -> Result<(), Diagnostics>,
    ) -> Result<(), Diagnostics> {
        let experiment = &self.experiment;
        let work = |loaded: &mut Option<((usize, usize), LoadedArm)>, piece: WorkUnit| {
            let mut library = self.library.clone();
            let loaded_arm = match loaded {
                Some((arm, loaded_arm)) if *arm == (piece.study, piece.arm) => loaded_arm,
                _ => {
                    let loaded_arm = LoadedArm::load(
                        &mut library,
                        &mut Programs::default(),
                        experiment,
                        experiment.arm(&piece),
                        &self.outside,
                    )?;
                    &loaded.insert(((piece.study, piece.arm), loaded_arm)).1
                }
            };
            let played = loaded_arm.play(&mut library, experiment, &piece, progress)?;
            Ok((piece, played))
        };
        in_order(jobs, share.pick(experiment.pieces()), work, |(piece, played)| take(piece, played))
    }
}

/// Refuses a measure of an agent that no row seats. A plain system has no seats, and its own measures.
fn check_measured_agents(
    source: &Arc<Source>,
    study: &Study,
    seated: &BTreeSet<String>,
) -> Result<(), Diagnostic> {
    for column in study.columns.iter().filter(|_| !seated.is_empty()) {
        if let Some((_, Some(agent))) = Measure::named(&column.name)
            && !seated.contains(agent)
        {
            let title = format!("no row of the study `{}` seats `{agent}`", study.name);
            return Err(
                value_error(source, &column.name, 0, title).hint(did_you_mean(agent, seated))
            );
        }
    }
    Ok(())
}

/// The built-in experiments, by name.
pub(crate) fn built_in() -> Result<Vec<(&'static str, Experiment)>, Diagnostic> {
    let parse =
        |name| Experiment::parse(&Library::new().open(Kind::Experiment, name)?, Changes::default());
    Kind::Experiment.built_in_names().into_iter().map(|name| Ok((name, parse(name)?))).collect()
}

/// The same results and files as one whole run would have given.
pub(crate) fn merge(shards: &[Arc<Source>], out: Option<&Path>) -> Result<Results, Diagnostics> {
    let (experiment, played) = shard::join(shards)?;
    let mut collector = Collector::new(&experiment, out)?;
    experiment
        .pieces()
        .zip(played)
        .try_for_each(|(piece, played)| collector.add(&piece, &played))?;
    Ok(collector.results())
}

/// Adds finished pieces, in order, to the totals and to the files of `--out`.
struct Collector<'a> {
    experiment: &'a Experiment,
    accumulator: Accumulator,
    folder: Option<OutputFolder>,
    finished_studies: usize,
}

impl<'a> Collector<'a> {
    fn new(experiment: &'a Experiment, out: Option<&Path>) -> Result<Self, Diagnostics> {
        Ok(Self {
            experiment,
            accumulator: Accumulator::new(experiment),
            folder: out.map(OutputFolder::create).transpose()?,
            finished_studies: 0,
        })
    }

    fn add(&mut self, piece: &WorkUnit, played: &Played) -> Result<(), Diagnostics> {
        self.accumulator.add(self.experiment, piece, played)?;
        if let Some(folder) = &mut self.folder {
            folder.add(self.experiment, piece, played)?;
        }
        let study = &self.experiment.studies[piece.study];
        if piece.arm + 1 == study.arms.len() && piece.games.end == study.games {
            self.finished_studies += 1;
            if let Some(folder) = &mut self.folder {
                let results = self.accumulator.results(self.experiment, self.finished_studies);
                folder.finish_study(self.experiment, &results)?;
            }
        }
        Ok(())
    }

    fn results(&self) -> Results {
        self.accumulator.results(self.experiment, self.finished_studies)
    }
}
