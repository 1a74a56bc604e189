//! `motive watch`: bots play, as a show or in the debugger.

use std::process::ExitCode;

use super::Outcome;
use super::appearance::Appearance;
use super::environment::{EnvironmentFlags, ScheduleFlag, is_plain_system};
use super::scenario::OverrideFlags;
use super::seats::SeatFlags;
use crate::arena::Overrides;
use crate::files::Diagnostic;
use crate::launch;
use crate::process::Stderr;
use crate::tui::{self, Watch};

/// Watch bots play as a show, and stop anywhere to open their minds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  motive watch classic --seed 42 --paused
  motive watch classic --impostors methodical:3,rl_impostor:1
  motive watch voyage --crew my_bot.asl
  motive watch warehouse")]
pub(super) struct Args {
    /// A built-in scenario or the path of one, or else a program, a project or an example
    #[arg(default_value = "classic")]
    scenario: String,
    /// The seed that decides the game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Open the debugger, and wait for a key before the first turn
    #[arg(long)]
    paused: bool,
    /// Show only what one crewmate sees, so that you can guess the impostors
    #[arg(long)]
    hide_roles: bool,
    /// A console command to run first, after which it waits; give -x once for each
    #[arg(short = 'x', long = "execute", value_name = "COMMAND")]
    commands: Vec<String>,
    #[command(flatten)]
    appearance: Appearance,
    #[command(flatten)]
    overrides: OverrideFlags,
    #[command(flatten)]
    environment: EnvironmentFlags,
    #[command(flatten)]
    schedule: ScheduleFlag,
    #[command(flatten)]
    seats: SeatFlags,
}

pub(super) fn run(args: Args) -> Outcome {
    let seed = args.seed.unwrap_or_else(launch::new_seed);
    let outside = args.seats.seats(Stderr::Hide)?;
    let (target, overrides) = (args.scenario, Overrides { outside, ..args.overrides.into() });
    let schedule = args.schedule.for_target(&target)?;
    let session = if !is_plain_system(&target) {
        args.environment.refuse_for(&target)?;
        launch::game(&target, &overrides, seed)?
    } else if overrides.arguments().is_empty() {
        launch::system_in(&[target], args.environment.choice(Stderr::Hide), schedule, seed)?
    } else {
        return Err(Diagnostic::error(format!(
            "`{target}` is not a scenario, so it cannot be changed"
        ))
        .into());
    };
    overrides.outside.start_all()?;
    let watch = Watch::after(session, &args.commands)?;
    let waits = args.paused || !args.commands.is_empty();
    let watch = match (args.hide_roles, waits) {
        (true, _) => watch
            .with_roles_hidden(waits)
            .ok_or_else(|| Diagnostic::error("only a game has roles to hide"))?,
        (false, true) => watch,
        (false, false) => watch.running(),
    };
    tui::run(watch, &args.appearance)?;
    Ok(ExitCode::SUCCESS)
}
