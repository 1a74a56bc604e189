//! `motive verify`

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;

use super::environment::{EnvironmentFlags, ScheduleFlag, is_plain_system};
use super::scenario::OverrideFlags;
use super::seats::{SeatFlags, warn_of_lost_choices};
use super::{Outcome, output, progress};
use crate::agentspeak::system::Schedule;
use crate::arena::Overrides;
use crate::debug::{Property, SystemTarget, TargetState};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, example_file};
use crate::lab::MAX_GAMES;
use crate::launch::Subject;
use crate::process::Stderr;
use crate::verify::{Bounds, Finding, Problem, Sampling, Verdict, prove, sample};

/// A plain system may run for ever.
const SAMPLED_STEPS: u64 = 10_000;

/// Clap waives `requires` for a flag that conflicts with one that is given, so the flags of a search
/// each conflict with these.
const SAMPLING_FLAGS: [&str; 3] = ["runs", "schedule", "environment_command"];

const EXAMPLES: &str = "\
A property is one of: always F, always F implies G, never F, eventually F, always eventually F,
F until G, F leads to G. A formula joins these with &, | and not: believes(AGENT, FORMULA),
desires(AGENT, GOAL), intends(AGENT, GOAL), does(AGENT, ACTION), fails(AGENT, GOAL),
sends(FROM, TO, PERFORMATIVE, CONTENT), and in a game role, alive, at, tick, progress, winner,
event, witnesses, says and lies. The exit code is 1 if a property fails.

Examples:
  motive verify buyer.asl seller.asl
  motive verify lost_update --properties lost_update --exhaustive
  motive verify shop.mas2j -p 'sends(A, B, request, _) leads to sends(B, A, _, _)'
  motive verify voyage -p 'never event(kill, K, _) & witnesses(W, kill, K) & role(W, crewmate)'";

/// Check properties of a program or a game, over many runs or over all of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A scenario, .asl files, a project or an example
    #[arg(required = true, value_name = "TARGET")]
    targets: Vec<String>,
    /// What must hold; give -p once for each [default: no goal fails unhandled]
    #[arg(short, long, value_name = "PROPERTY")]
    property: Vec<String>,
    /// A file with one property on each line, or the name of an example. May be repeated
    #[arg(long, value_name = "FILE")]
    properties: Vec<String>,
    /// Search every order of the agents' steps and every discrete draw. Not for a game
    #[arg(long, conflicts_with_all = SAMPLING_FLAGS)]
    exhaustive: bool,
    /// How many runs to check
    #[arg(long, value_name = "N", default_value_t = 1000, visible_alias = "games", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    runs: u64,
    /// The seed of the first run; those of the others follow from it [default: 1 for a game, 0 for a program]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most steps of a run [default: 10000 for a program; no limit for a game or with --exhaustive]
    #[arg(long, value_name = "N")]
    depth: Option<u64>,
    /// About the most memory that a search may use, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 1024, requires = "exhaustive", conflicts_with_all = SAMPLING_FLAGS, value_parser = clap::value_parser!(u64).range(1..=262_144))]
    memory: u64,
    /// With --exhaustive, let a timer fire while agents are still busy, as if any of them could be very slow
    #[arg(long, requires = "exhaustive", conflicts_with_all = SAMPLING_FLAGS)]
    early_timers: bool,
    /// Threads to run on; the results do not depend on it [default: one for each core, or 1 with --seat; a search uses 1]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    environment: EnvironmentFlags,
    #[command(flatten)]
    schedule: ScheduleFlag,
    #[command(flatten)]
    seats: SeatFlags,
    #[command(flatten)]
    changes: OverrideFlags,
}

pub(super) fn run(args: Args) -> Outcome {
    let outside = args.seats.seats(Stderr::Inherit)?;
    let subject =
        subject(&args, Overrides { outside: outside.clone(), ..args.changes.clone().into() })?;
    let is_game = matches!(subject, Subject::Game { .. });
    let seed = args.seed.unwrap_or(is_game.into());
    let (problem, start) =
        Problem::load(subject, &Library::new(), seed, Arc::new(outside.clone()))?;
    output::show(&problem.warnings);
    outside.check_seated()?;
    let properties = properties(&args, &start)?;
    let mut findings = Vec::new();
    let mut report = |finding: Finding| {
        if !args.json {
            output::print(format_args!(
                "{}{finding}",
                if findings.is_empty() { "" } else { "\n" }
            ))?;
        }
        findings.push(finding);
        std::io::Result::Ok(())
    };
    if args.exhaustive {
        let start = start.downcast::<SystemTarget>().ok_or_else(|| {
            Diagnostic::error("a game has too many states to search")
                .hint("leave out --exhaustive, to check many games")
        })?;
        let depth = args.depth.unwrap_or(u64::MAX);
        let bounds = Bounds { depth, memory: args.memory, has_early_timers: args.early_timers };
        for property in &properties {
            let bar = progress::states();
            let finding =
                prove(&problem, start, property, bounds, &|states| bar.set_position(states));
            drop(bar);
            report(finding?)?;
        }
    } else {
        drop(start);
        let depth = args.depth.unwrap_or(if is_game { u64::MAX } else { SAMPLED_STEPS });
        let sampling = Sampling { runs: args.runs, depth, jobs: args.seats.jobs(args.jobs) };
        let things = if is_game { "games" } else { "runs" };
        let all = progress::watch_counting(args.runs, things, |it| {
            sample(&problem, &properties, sampling, it)
        })?;
        all.into_iter().try_for_each(report)?;
        warn_of_lost_choices(&outside);
    }
    let has_failed = findings.iter().any(|it| matches!(it.verdict, Verdict::Fails { .. }));
    if args.json {
        output::print_json(&serde_json::json!({ "failed": has_failed, "properties": findings }))?;
    }
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn subject(args: &Args, overrides: Overrides) -> Result<Subject, Diagnostic> {
    let first = &args.targets[0];
    let schedule = args.schedule.for_target(first)?;
    if !is_plain_system(first) {
        args.environment.refuse_for(first)?;
        if args.targets.len() > 1 {
            return Err(Diagnostic::error("only .asl files can be verified several at a time"));
        }
        return Ok(Subject::Game { scenario: first.clone(), overrides });
    } else if !overrides.arguments().is_empty() {
        return Err(Diagnostic::error(format!(
            "`{first}` is not a scenario, so it cannot be changed"
        )));
    }
    Ok(Subject::System {
        files: args.targets.clone(),
        environment: args.environment.choice(Stderr::Inherit),
        schedule: if args.schedule.is_given() || args.exhaustive {
            schedule
        } else {
            Schedule::Random
        },
    })
}

/// Every mistake in them is reported.
fn properties(args: &Args, start: &TargetState) -> Result<Vec<Property>, Diagnostics> {
    let (mut all, mut errors) = (Vec::new(), Diagnostics::default());
    for reference in &args.properties {
        let library = &mut Library::new();
        let example = example_file(reference, &format!("{reference}.properties"));
        let source = library
            .open(Kind::Properties, reference)
            .or_else(|error| library.open(Kind::Properties, &example.ok_or(error)?))?;
        let lines = (1..=source.line_count()).map(|number| (number, source.line(number).trim()));
        let lines: Vec<_> =
            lines.filter(|(_, it)| !it.is_empty() && !it.starts_with("//")).collect();
        if lines.is_empty() {
            errors.push(Diagnostic::error(format!("`{}` has no property in it", source.name())));
        }
        for (number, line) in lines {
            match Property::parse(line, start) {
                Ok(property) => all.push(property),
                Err(found) => errors.extend(found.iter().map(|error| {
                    Diagnostic { labels: Vec::new(), ..error.clone() }
                        .at(&source, source.line_span(number))
                })),
            }
        }
    }
    let is_default = args.property.is_empty() && args.properties.is_empty();
    let default = is_default.then_some(Property::NO_UNHANDLED_FAILURE);
    for text in args.property.iter().map(String::as_str).chain(default) {
        match Property::parse(text, start) {
            Ok(property) => all.push(property),
            Err(found) => {
                errors.extend(found.note(format!("in the property `{text}`")).iter().cloned())
            }
        }
    }
    errors.into_result().map(|_| all)
}
