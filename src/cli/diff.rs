//! `motive diff`: a bot before and after an edit, run from the same seed.

use std::process::ExitCode;

use super::debug::open;
use super::environment::{EnvironmentFlags, ScheduleFlag};
use super::scenario::OverrideFlags;
use super::seats::SeatFlags;
use super::{Outcome, output};
use crate::arena::Overrides;
use crate::debug::{self, InputScript, Stop};
use crate::files::{Diagnostic, Kind, Library};
use crate::process::Stderr;

/// Find where two versions of a program first behave differently, and the edit that causes it
#[derive(clap::Args)]
#[command(after_help = "\
The target is run twice, the second time with NEW in the place of OLD. The exit code is 0 whether or
not they differ.

Examples:
  motive diff old.asl new.asl
  motive diff buyer.asl buyer2.asl buyer.asl seller.asl
  motive diff old.asl new.asl voyage --crew old.asl --seed 5")]
pub(super) struct Args {
    /// The file before the edit, or a built-in one
    old: String,
    /// The file after it
    new: String,
    /// A scenario, .asl files or a .mas2j file that use OLD [default: OLD alone]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// The same seed gives the same run [default: 1 for a game, 0 for a program]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    changes: OverrideFlags,
    #[command(flatten)]
    environment: EnvironmentFlags,
    #[command(flatten)]
    schedule: ScheduleFlag,
    #[command(flatten)]
    seats: SeatFlags,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut library = Library::new();
    let (old, new) = (library.open(Kind::Agent, &args.old)?, library.open(Kind::Agent, &args.new)?);
    let targets = if args.targets.is_empty() { vec![args.old.clone()] } else { args.targets };
    let outside = args.seats.seats(Stderr::Inherit)?;
    let has_programs = !outside.is_empty();
    let overrides = Overrides { outside, ..args.changes.into() };
    let mut session = open(&targets, args.seed, overrides, &args.environment, &args.schedule)?;
    // A program plays once. Its replies fit the other version too, up to an action that differs.
    if has_programs && let Stop::NoReply(why) = debug::run(&mut session) {
        return Err(Diagnostic::error(why).into());
    }
    let origin = session.origin();
    if origin.library().sources().all(|source| source.name() != old.name()) {
        let error = Diagnostic::error(format!("`{}` does not use `{}`", targets[0], args.old));
        return Err(error
            .hint(format!("in a game, seat it with `--crew {0}` or `--impostors {0}`", args.old))
            .into());
    }
    // A mistake in the new text should be reported under its own name.
    let edited = origin
        .with_sources(vec![(old.name().to_owned(), new.text().to_owned())])
        .map_err(|mut errors| {
            errors
                .push(Diagnostic::warning(format!("the lines above are those of `{}`", args.new)));
            errors
        })?;
    let script = InputScript::of(session.history());
    let mut comparison = debug::compare(origin, &*edited, session.seed(), &script)?;
    comparison.rename_new(old.name(), new.name());
    if args.json {
        output::print_json(&comparison)?
    } else {
        output::print(comparison)?
    }
    Ok(ExitCode::SUCCESS)
}
