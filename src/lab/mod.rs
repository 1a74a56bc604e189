//! Batches of games, experiments, their statistics and their charts.
//!
//! Work is cut into numbered pieces whose results are folded in order, so the same seed gives the
//! same bytes on any number of threads or machines.

mod batch;
mod chart;
mod conduct;
mod experiment;
mod export;
mod file;
mod find;
mod measure;
mod page;
mod plain;
mod report;
mod results;
mod run;
mod shard;
mod shard_file;
mod stats;
mod talk;
pub(crate) mod tournament;
mod training_files;
mod trainings;
mod transcript;
mod work_unit;
mod workers;

use std::ops::Range;

pub(crate) use self::batch::{Batch, Totals};
pub(crate) use self::chart::Chart;
pub(crate) use self::experiment::Changes;
use self::measure::Unit;
pub(crate) use self::page::{Page, TextKind, grouped};
pub(crate) use self::results::Results;
pub(crate) use self::run::{Lab, built_in, merge};
pub(crate) use self::shard::{SHARD_ENDING, Share};
pub(crate) use self::stats::Estimate;
pub(crate) use self::training_files::TrainingFiles;
pub(crate) use self::workers::{Progress, in_order};
use crate::arena::Overrides;
use crate::files::{shell_path, shell_word};

/// In one batch, or one row of an experiment.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000;

/// The numbers of some games, in pieces small enough to keep every thread busy to the end.
pub(crate) fn blocks(games: u64) -> impl Iterator<Item = Range<u64>> + Send {
    let size = (games / 64).clamp(1, 250);
    (0..games.div_ceil(size)).map(move |block| block * size..games.min((block + 1) * size))
}

/// The shell command that opens a scenario with these changes.
pub(crate) fn command(subcommand: &str, scenario: &str, overrides: &Overrides) -> String {
    let flags = overrides.arguments().into_iter().map(|word| format!(" {}", shell_word(&word)));
    format!("motive {subcommand} {}{}", shell_path(scenario), flags.collect::<String>())
}
