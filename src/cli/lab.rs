//! `motive lab`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use color_eyre::eyre::WrapErr;

use super::environment::EnvironmentFlags;
use super::seats::{SeatFlags, warn_of_lost_choices};
use super::{Outcome, output, progress};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::files::{Diagnostic, Kind, Library, Source, printable, save_or_rescue};
use crate::lab::{self, Changes, Lab, MAX_GAMES, Page, SHARD_ENDING, Share, TextKind};
use crate::process::Stderr;
use crate::signals;

const EXAMPLES: &str = "\
Examples:
  motive lab                                  list the built-in experiments
  motive lab paper --out results
  motive lab paper --study teams --games 2000
  motive lab paper --shard 1/2 --out parts    and 2/2, on any machine; then
  motive lab --merge parts --out results";

/// Run an experiment: line-ups and sweeps, with intervals and charts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A built-in experiment or a path
    experiment: Option<String>,
    /// Write CSV, JSON and SVG files into this folder
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run only this study. May be repeated
    #[arg(long = "study", value_name = "NAME", requires = "experiment")]
    studies: Vec<String>,
    /// Games for each row, in place of the experiment's number
    #[arg(long, value_name = "N", requires = "experiment", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Trainings for each row that trains, in place of the experiment's number
    #[arg(long, value_name = "N", requires = "experiment", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// The seed, in place of the experiment's
    #[arg(long, value_name = "N", requires = "experiment")]
    seed: Option<u64>,
    /// Threads to play on; the results do not depend on it [default: one for each core, or 1 with --seat]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do only the Kth of N equal parts of the work, and save it for --merge. K starts at 1, as with Slurm's --array=1-N
    #[arg(long, value_name = "K/N", requires = "experiment", conflicts_with = "json")]
    shard: Option<Share>,
    /// Give the results of a whole run from its shards: their files, or folders of them
    #[arg(long, value_name = "SHARDS", num_args = 1.., conflicts_with_all = ["experiment", "shard"])]
    merge: Vec<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    environment: EnvironmentFlags,
    #[command(flatten)]
    seats: SeatFlags,
}

pub(super) fn run(args: Args) -> Outcome {
    let Args { out, studies, games, runs, seed, jobs, .. } = args;
    let (outside, jobs) = (args.seats.seats(Stderr::Inherit)?, args.seats.jobs(jobs));
    output::show(&outside.name_clashes().collect::<Vec<_>>());
    let environment = args.environment.choice(Stderr::Inherit);
    let results = match (&args.experiment, args.shard) {
        (None, _) if environment != EnvironmentChoice::Declared => {
            return Err(Diagnostic::error("an environment needs an experiment to run").into());
        }
        (None, _) if args.merge.is_empty() => return list(),
        (None, _) => lab::merge(&shards(&args.merge, Kind::Shard)?, out.as_deref())?,
        (Some(name), share) => {
            let lab = Lab::open_in(
                name,
                Changes { seed, games, runs, studies },
                environment,
                outside.clone(),
            )?;
            if let Some(share) = share {
                let outcome = run_shard(&lab, share, jobs, &out.unwrap_or_default());
                warn_of_lost_choices(&outside);
                return outcome;
            }
            signals::defer_termination(|| {})?;
            progress::watch(lab.games(Share::WHOLE), |progress| {
                lab.run(jobs, progress, out.as_deref())
            })?
        }
    };
    warn_of_lost_choices(&outside);
    if signals::received() {
        output::note(match results.studies.len() {
            0 => "Stopped before any study was finished, so nothing was written.".into(),
            finished => {
                format!("Stopped. The results end with study {finished}, the last to finish.")
            }
        });
        if results.studies.is_empty() {
            return Ok(ExitCode::FAILURE);
        }
    }
    if args.json {
        output::print_json(&results)?;
    } else {
        output::print_page(&results.page(output::width()))?;
    }
    if let Some(out) = out {
        output::note(format_args!(
            "\nThe tables, games and charts are in {}.",
            printable(&out.to_string_lossy())
        ));
    }
    Ok(ExitCode::SUCCESS)
}

fn list() -> Outcome {
    let mut page = Page::new(output::width());
    for (name, experiment) in lab::built_in()? {
        page.paragraph(&format!("{name}: {}", experiment.title), TextKind::Heading);
        page.paragraph(&experiment.about, TextKind::Plain);
        page.gap();
    }
    page.paragraph(
        "Run one with `motive lab NAME`, or give the path of your own.",
        TextKind::Faint,
    );
    output::print_page(&page)?;
    Ok(ExitCode::SUCCESS)
}

fn run_shard(lab: &Lab, share: Share, jobs: Option<NonZeroUsize>, folder: &Path) -> Outcome {
    make_folder(folder)?;
    let shard = progress::watch(lab.games(share), |progress| lab.run_shard(share, jobs, progress))?;
    save_shard(folder, lab.experiment.name(), share, &shard.into_ron()?)
}

/// For finding out before the work, and not after it, that it cannot be saved.
pub(super) fn make_folder(folder: &Path) -> color_eyre::Result<()> {
    std::fs::create_dir_all(folder)
        .wrap_err_with(|| format!("cannot write to `{}`", folder.display()))
}

pub(super) fn save_shard(folder: &Path, name: &str, share: Share, text: &str) -> Outcome {
    let path = folder.join(format!("{name}-{}-of-{}{SHARD_ENDING}", share.number, share.of));
    save_or_rescue(&path, text)?;
    output::print(printable(&path.to_string_lossy()))?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn shards(places: &[PathBuf], kind: Kind) -> color_eyre::Result<Vec<Arc<Source>>> {
    let mut paths = Vec::new();
    for place in places {
        match std::fs::read_dir(place) {
            Ok(folder) => {
                let inside = folder.flatten().map(|entry| entry.path());
                paths.extend(inside.filter(|path| path.to_string_lossy().ends_with(SHARD_ENDING)));
            }
            Err(_) => paths.push(place.clone()),
        }
    }
    paths.sort();
    Ok(paths
        .iter()
        .map(|path| Library::new().open(kind, &path.to_string_lossy()))
        .collect::<Result<_, _>>()?)
}
