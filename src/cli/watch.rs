//! `motive watch`: bots play, with the inspector open.

use std::process::ExitCode;

use super::Outcome;
use super::scenario::OverrideFlags;
use crate::debug::Session;
use crate::tui::{self, Appearance, Watch};

/// Watch bots play, with the inspector open
#[derive(clap::Args)]
#[command(after_help = "Examples:
  motive watch classic --seed 42 --paused
  motive watch classic --impostors methodical:3,rl_impostor:1
  motive watch voyage --crew my_bot.asl")]
pub(super) struct Args {
    /// A built-in scenario, or the path of one
    #[arg(default_value = "classic")]
    scenario: String,
    /// The seed that decides the game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Wait for a key before the first turn
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    appearance: Appearance,
    #[command(flatten)]
    overrides: OverrideFlags,
}

pub(super) fn run(args: Args) -> Outcome {
    let seed = args.seed.unwrap_or_else(tui::new_seed);
    let watch = Watch::new(Session::game(&args.scenario, &args.overrides.into(), seed)?);
    tui::run(if args.paused { watch } else { watch.running() }, &args.appearance)?;
    Ok(ExitCode::SUCCESS)
}
