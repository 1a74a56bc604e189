//! `motive replay`: a recording in the inspector, or checked against its re-execution.

use std::path::PathBuf;
use std::process::ExitCode;

use super::appearance::Appearance;
use super::{Outcome, output, progress};
use crate::debug;
use crate::files::Diagnostic;
use crate::tui::{self, Watch};

/// Open a recording, or check that it still replays as it was recorded
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  motive sim classic --seed 3 --record game.ron
  motive replay game.ron
  motive replay game.ron --verify")]
pub(super) struct Args {
    /// A recording
    file: PathBuf,
    /// Re-execute it with no interface; exit with 0 only if it is whole and agrees
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    appearance: Appearance,
}

pub(super) fn run(args: Args) -> Outcome {
    let (session, verdict) = progress::replay(&args.file)?;
    if !args.verify {
        tui::run(Watch::new(session), &args.appearance)?;
    } else if verdict.agrees() {
        let (title, seed, ticks) =
            (session.title(), session.seed(), debug::timeline(&session).last_tick);
        output::print(format_args!(
            "{title}, seed {seed}: re-execution agrees with the recording, to tick {ticks}"
        ))?;
    } else {
        output::show(&session.notices.iter().map(Diagnostic::error).collect::<Vec<_>>());
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}
