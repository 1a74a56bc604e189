//! `motive tournament`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use super::lab::{make_folder, save_shard, shards};
use super::scenario::OverrideFlags;
use super::seats::SeatFlags;
use super::{Outcome, output, progress};
use crate::arena::Overrides;
use crate::files::{Kind, printable};
use crate::game::Role;
use crate::lab::Share;
use crate::lab::tournament::{self, Settings, Tournament};
use crate::process::Stderr;

const EXAMPLES: &str = "\
Each .asl file or sub-folder of DIR is a submission. Every crew meets every team of impostors on
the same seeds. The scenario's own line-up, or that of --crew and --impostors, is the baseline.

Examples:
  motive tournament homework --out grades
  motive tournament homework --scenario inquest --role crewmate --games 500
  motive tournament homework --seat mine='python3 bot.py'
  motive tournament homework --shard 1/2 --out parts    and 2/2, on any machine; then
  motive tournament --merge parts --out grades";

/// Rank the bots in a folder, with intervals and a page for each
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of submissions
    #[arg(value_name = "DIR", required_unless_present = "merge")]
    folder: Option<PathBuf>,
    /// Write the table, charts, CSV, JSON and each entrant's page into this folder
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games for each pair of opponents
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=tournament::MAX_GAMES))]
    games: u64,
    /// The seed of the first game; those of the others follow from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only this built-in scenario or path [default: each bot's own game]
    #[arg(long)]
    scenario: Option<String>,
    /// Rate only this role [default: each bot's own]
    #[arg(long, value_parser = ["crewmate", "impostor"])]
    role: Option<String>,
    /// Play each bot against the baseline alone, and not against the other entrants
    #[arg(long)]
    baseline_only: bool,
    /// Threads to play on; the results do not depend on it [default: one for each core, or 1 with --seat]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do only the Kth of N equal parts of the work, and save it for --merge. K starts at 1, as with Slurm's --array=1-N
    #[arg(long, value_name = "K/N", conflicts_with = "json")]
    shard: Option<Share>,
    /// Give the results of a whole tournament from its shards: their files, or folders of them
    #[arg(long, value_name = "SHARDS", num_args = 1.., conflicts_with_all = ["folder", "shard", "games", "seed", "scenario", "role", "baseline_only", "OverrideFlags", "SeatFlags"])]
    merge: Vec<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: OverrideFlags,
    #[command(flatten)]
    seats: SeatFlags,
}

pub(super) fn run(args: Args) -> Outcome {
    let Args { out, games, seed, scenario, baseline_only, .. } = args;
    let standings = match args.folder {
        None => tournament::merge(&shards(&args.merge, Kind::TournamentShard)?)?,
        Some(folder) => {
            let (outside, jobs) = (args.seats.seats(Stderr::Inherit)?, args.seats.jobs(args.jobs));
            let overrides = Overrides { outside, ..args.overrides.into() };
            let role = tournament::ROLES
                .into_iter()
                .find(|it: &Role| args.role.as_deref() == Some(it.name()));
            let settings = Settings { games, seed, scenario, role, baseline_only, overrides };
            let tournament = Tournament::open(&folder, out.as_deref(), settings)?;
            out.as_deref().map(make_folder).transpose()?;
            if let Some(share) = args.shard {
                let text = progress::watch(tournament.games(share), |progress| {
                    tournament.run_shard(share, jobs, progress)
                })?;
                return save_shard(&out.unwrap_or_default(), "tournament", share, &text);
            }
            progress::watch(tournament.games(Share::WHOLE), |progress| {
                tournament.run(jobs, progress)
            })?
        }
    };
    // The files come first, since a reader may close the pipe, and the results are printed even
    // if they cannot be saved.
    let saved = out.as_deref().map(|out| standings.save(out)).transpose();
    let printed = match args.json {
        true => output::print_json(&standings),
        false => output::print_page(&standings.page(output::width())),
    };
    saved?;
    printed?;
    output::note(match out {
        Some(out) => format!(
            "\nThe tables, charts and each entrant's page are in {}.",
            printable(&out.to_string_lossy())
        ),
        None => "\n--out DIR writes the tables and charts, and a page for each entrant.".into(),
    });
    Ok(if standings.has_ratings() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
