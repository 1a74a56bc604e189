//! `motive debug`: the console's commands, with no interface.

use std::io::{self, BufRead, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;

use super::environment::{EnvironmentFlags, ScheduleFlag, is_plain_system};
use super::scenario::OverrideFlags;
use super::seats::SeatFlags;
use super::submissions::Filter;
use super::{Outcome, output};
use crate::arena::Overrides;
use crate::debug::{Reply, Session};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, printable, stored_kind};
use crate::process::Stderr;
use crate::testing::{MAX_CYCLES, Setup};
use crate::{debug, launch};

/// Run debugger commands on a scenario, a recording or a program
#[derive(clap::Args)]
#[command(after_help = "\
With no -x, commands are read from standard input, one a line. `help` lists them.

Examples:
  motive debug classic --seed 3 -x 'break action kill' -x continue -x why
  motive debug game.ron -x 'goto 7' -x 'agent blue' -x 'why not report'
  motive debug buyer.asl seller.asl -x continue -x messages --json")]
pub(super) struct Args {
    /// A scenario, a recording, .asl files, a project or an example
    #[arg(required = true, value_name = "TARGET")]
    targets: Vec<String>,
    /// The same seed gives the same run [default: 1 for a game, as in sim; 0 for a program, as in run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A command to run; give -x once for each
    #[arg(short = 'x', long = "execute", value_name = "COMMAND", num_args = 1.., allow_negative_numbers = true)]
    commands: Vec<String>,
    /// Print one JSON object for each command, with explanations unfolded to their ends
    #[arg(long)]
    json: bool,
    /// Run this test of the file, and start where it fails
    #[arg(long, value_name = "NAME", conflicts_with = "schedule")]
    test: Option<String>,
    /// With --test, the submission to test: a file or a folder
    #[arg(long, value_name = "SUBMISSION", requires = "test")]
    agent: Option<String>,
    /// Which of the submission's bots, if it has several
    #[arg(long, value_name = "FILE", requires = "agent")]
    program: Option<String>,
    /// With --test, how many reasoning cycles the test may take
    #[arg(long, value_name = "N", requires = "test")]
    max_cycles: Option<u64>,
    #[command(flatten)]
    changes: OverrideFlags,
    #[command(flatten)]
    environment: EnvironmentFlags,
    #[command(flatten)]
    schedule: ScheduleFlag,
    #[command(flatten)]
    seats: SeatFlags,
}

/// A reply, with the command that it answers and where the session then stands.
#[derive(serde::Serialize)]
struct Exchange<'a> {
    command: &'a str,
    tick: u32,
    moment: u64,
    agent: String,
    #[serde(flatten)]
    reply: Reply,
}

pub(super) fn run(args: Args) -> Outcome {
    let outside = args.seats.seats(Stderr::Inherit)?;
    let overrides = Overrides { outside, ..args.changes.clone().into() };
    let mut session = match &args.test {
        Some(test) => open_test(&args, test, &overrides)?,
        None => open(&args.targets, args.seed, overrides, &args.environment, &args.schedule)?,
    };
    if args.json {
        debug::unfold_fully(&mut session);
    }
    let mut execute = |command: &str| -> color_eyre::Result<()> {
        if !args.json && !args.commands.is_empty() {
            output::print(format_args!("> {}", printable(command)))?;
        }
        let reply = debug::execute(&mut session, command)?;
        if args.json {
            let (tick, moment, agent) =
                (session.tick(), session.now().0, session.name(session.selected()));
            return Ok(output::print_json(&Exchange { command, tick, moment, agent, reply })?);
        }
        Ok(output::print(reply)?)
    };
    if !args.commands.is_empty() {
        args.commands.iter().try_for_each(|command| execute(command))?;
        return Ok(ExitCode::SUCCESS);
    }
    // Someone typing gets to try again after a mistake.
    let mut code = ExitCode::SUCCESS;
    if io::stdin().is_terminal() {
        output::note("Type a command, `help` or `quit`.");
    }
    for line in io::stdin().lock().lines() {
        let line = line?;
        match line.trim() {
            "quit" => break,
            command if command.is_empty() || command.starts_with("//") => {}
            command => {
                match execute(command).map_err(color_eyre::Report::downcast::<Diagnostics>) {
                    Ok(()) => {}
                    Err(Ok(mistake)) => {
                        output::show(&mistake);
                        code = ExitCode::FAILURE;
                    }
                    Err(Err(failure)) => return Err(failure),
                }
            }
        }
    }
    Ok(code)
}

fn open_test(args: &Args, test: &str, overrides: &Overrides) -> Result<Session, Diagnostics> {
    let ([file], true) = (&args.targets[..], overrides.arguments().is_empty()) else {
        return Err(
            Diagnostic::error("--test takes one .asl file, and no change to a scenario").into()
        );
    };
    let limits = (args.seed.unwrap_or(0), args.max_cycles.unwrap_or(MAX_CYCLES));
    let filter = Filter { role: None, program: args.program.as_deref() };
    let agent = args.agent.as_deref().map(|path| filter.only_agent(path)).transpose()?;
    let setup = Setup { world: args.environment.world_of_test()?, agent };
    let session = launch::test(file, test, setup, limits)?;
    session.notices.iter().for_each(output::note);
    Ok(session)
}

pub(super) fn open(
    targets: &[String],
    seed: Option<u64>,
    mut overrides: Overrides,
    environment: &EnvironmentFlags,
    schedule: &ScheduleFlag,
) -> Result<Session, Diagnostics> {
    let first = &targets[0];
    let schedule = schedule.for_target(first)?;
    let file = Library::new().find(Kind::Recording, first, None).ok().flatten();
    let is_program = is_plain_system(first);
    if !is_program {
        environment.refuse_for(first)?;
    }
    let is_recording = file.is_some_and(|file| stored_kind(&file) == Some(Kind::Recording));
    // A recording may be given programs, to play its outside seats in a what-if.
    let attached = is_recording.then(|| std::mem::take(&mut overrides.outside));
    let session = if !is_program && targets.len() > 1 {
        return Err(Diagnostic::error("only .asl files can be debugged several at a time").into());
    } else if (is_program || is_recording) && !overrides.arguments().is_empty() {
        return Err(Diagnostic::error(format!(
            "`{first}` is not a scenario, so it cannot be changed"
        ))
        .into());
    } else if is_recording && seed.is_some() {
        return Err(Diagnostic::error("a recording has its own seed")
            .hint("leave out --seed")
            .into());
    } else if let Some(programs) = attached {
        let mut session = super::progress::replay(first.as_ref())?.0;
        session.programs = Arc::new(programs);
        session.notices.iter().for_each(output::note);
        session
    } else if is_program {
        launch::system_in(
            targets,
            environment.choice(Stderr::Inherit),
            schedule,
            seed.unwrap_or(0),
        )?
    } else {
        launch::game(first, &overrides, seed.unwrap_or(1))?
    };
    overrides.outside.start_all()?;
    output::show(session.origin().warnings());
    Ok(session)
}
