//! `motive run`: any AgentSpeak system, with no game around it.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use super::appearance::Appearance;
use super::environment::{EnvironmentFlags, ScheduleFlag};
use super::{Outcome, output};
use crate::agentspeak::agent::Status;
use crate::agentspeak::environment::{End, Ran, Remote, Runner};
use crate::agentspeak::project::Project;
use crate::agentspeak::system::{Output, OutputKind, System};
use crate::agentspeak::term::Location;
use crate::agentspeak::trace::Trace;
use crate::files::{Diagnostic, Library, printable, printable_lines};
use crate::launch;
use crate::process::Stderr;
use crate::tui::{self, Watch};

/// How many cycles a printed line may wait in the buffer.
const FLUSH_EVERY: u64 = 1 << 12;

/// How many warnings from one line are shown. The rest are only counted.
const WARNINGS_SHOWN: u64 = 10;

const NOTHING_TO_DO: &str = "nothing happened: no agent has an initial goal, such as `!start`. \
    A bot waits for the game: try `motive watch --crew FILE`";

/// Run AgentSpeak programs, or a Jason or JaCaMo project
#[derive(clap::Args)]
#[command(after_help = "\
Each .asl file is an agent named after it. What agents print goes to stdout. Warnings go to stderr.
With no environment so do actions, which all succeed. The run ends at .stopMAS, or when nothing
more can happen.

Examples:
  motive run hello.asl
  motive run buyer.asl seller.asl --seed 7
  motive run auction.mas2j --real-time
  motive run warehouse --debug
  motive run robot.asl --environment maze.asl
  motive run robot.asl --environment-command 'python3 maze.py'")]
pub(super) struct Args {
    /// .asl files, a .mas2j or .jcm project, or an example: warehouse, blocks or market
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop after this many reasoning cycles, counting those of all agents
    #[arg(long, value_name = "N", visible_alias = "cycles")]
    max_cycles: Option<u64>,
    /// Let .wait and .at take as long as they say, and show the real date and time
    #[arg(long)]
    real_time: bool,
    /// Open the debugger, paused before the first cycle
    #[arg(long, conflicts_with_all = ["max_cycles", "real_time"])]
    debug: bool,
    /// A console command for the debugger to run first; give -x once for each
    #[arg(short = 'x', long = "execute", value_name = "COMMAND", requires = "debug")]
    commands: Vec<String>,
    #[command(flatten)]
    environment: EnvironmentFlags,
    #[command(flatten)]
    schedule: ScheduleFlag,
    #[command(flatten)]
    appearance: Appearance,
}

pub(super) fn run(args: Args) -> Outcome {
    let schedule = args.schedule.choice();
    if args.debug {
        let session = launch::system_in(
            &args.files,
            args.environment.choice(Stderr::Hide),
            schedule,
            args.seed,
        )?;
        tui::run(Watch::after(session, &args.commands)?, &args.appearance)?;
        return Ok(ExitCode::SUCCESS);
    }
    let (mut library, environment) = (Library::new(), args.environment.choice(Stderr::Inherit));
    let project = Project::read_in(&mut library, &args.files, &environment);
    let (mut system, warnings) = project.start(&library, args.seed, &mut Trace::off())?;
    output::show(&warnings);
    system.set_schedule(&schedule, args.seed);
    let mut process = environment.start_process()?;
    let logs_actions = process.is_none() && project.world().is_none();
    let started = args.real_time.then(Instant::now);
    if args.real_time {
        system.platform_mut().stores.epoch = SystemTime::UNIX_EPOCH.elapsed().ok();
    }
    let mut console = Console {
        stdout: BufWriter::new(io::stdout().lock()),
        library,
        warnings: BTreeMap::new(),
        logs_actions,
        is_buffered: process.is_none(),
    };
    let batchable = if args.real_time { 0 } else { args.max_cycles.unwrap_or(u64::MAX) };
    let (mut runner, mut cycles) = (Runner::new(system).batching(batchable), 0);
    let end = runner.run_unobserved(
        process.as_mut().map(|it| (it, Remote::new(args.seed))),
        #[inline(always)]
        |system, ran| {
            let (is_enough, batched) = (args.max_cycles == Some(cycles), u64::from(ran.batched));
            let reported = match keep_pace(system, started, &mut console.stdout) {
                Ok(()) if !is_enough => console.show_cycle(system, ran, cycles),
                paced => paced,
            };
            match reported {
                Ok(()) if !is_enough => cycles += 1 + batched,
                outcome => return ControlFlow::Break(outcome),
            }
            ControlFlow::Continue(())
        },
    );
    let mut system = runner.system;
    console.stdout.flush()?;
    let end = end?;
    let is_quiescent = matches!(end, End::Quiescent);
    if let End::Interrupted(outcome) = end {
        outcome?;
        output::note(format_args!("stopped after {cycles} cycles, with work still to do"));
    } else {
        keep_pace(&mut system, started, &mut console.stdout)?;
        // A world's rules may warn when no cycle follows.
        system.take_output().into_iter().try_for_each(|said| console.show(&system, said))?;
        if is_quiescent {
            console.warn_of_unfinished_actions(&system);
        }
        if cycles == 0 {
            output::note(NOTHING_TO_DO);
        }
    }
    for (at, count) in console.warnings.iter().filter(|(_, count)| **count > WARNINGS_SHOWN) {
        output::note(printable(&format!("{count} warnings in all came from {at}")));
    }
    // Freeing a large mind takes longer than the system takes to reclaim it.
    Ok(ExitCode::from(std::mem::ManuallyDrop::new(system).platform().stores.exit_code))
}

/// In a run that `started` in real time, makes the virtual clock and the real one agree, by
/// waiting for one or advancing the other.
#[inline(always)]
fn keep_pace(
    system: &mut System,
    started: Option<Instant>,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(started) = started else { return Ok(()) };
    out.flush()?;
    let elapsed = started.elapsed();
    match system.platform().now().checked_sub(elapsed) {
        Some(ahead) if ahead >= Duration::from_millis(1) => std::thread::sleep(ahead),
        Some(_) => {}
        None => system.advance_clock(elapsed - system.platform().now()),
    }
    Ok(())
}

struct Console {
    stdout: BufWriter<io::StdoutLock<'static>>,
    library: Library,
    /// How many have come from each line.
    warnings: BTreeMap<Location, u64>,
    logs_actions: bool,
    /// Not if a cycle may wait for a process.
    is_buffered: bool,
}

impl Console {
    /// Shows what cycle number `cycles` printed and did.
    #[inline(always)]
    fn show_cycle(&mut self, system: &mut System, ran: Ran, cycles: u64) -> io::Result<()> {
        if system.has_output() {
            system.take_output().into_iter().try_for_each(|said| self.show(system, said))?;
            if !self.is_buffered {
                self.stdout.flush()?;
            }
        }
        if let Some(action) = ran.action
            && self.logs_actions
        {
            self.stdout.flush()?;
            let line = format!("[{}] does {action:.1000}", system.platform().name(ran.agent));
            // Unlike a note, this ends the run if nobody is reading.
            writeln!(io::stderr().lock(), "{}", printable(&line))?;
        }
        if cycles.is_multiple_of(FLUSH_EVERY) || ran.batched > 0 {
            self.stdout.flush()?;
        }
        Ok(())
    }

    fn show(&mut self, system: &System, said: Output) -> io::Result<()> {
        let name = printable(system.platform().name(said.agent).as_str());
        match said.kind {
            OutputKind::Print(text) => writeln!(self.stdout, "[{name}] {}", printable_lines(&text)),
            OutputKind::Warning { text, at, stack } => {
                let count = *self.warnings.entry(at).and_modify(|count| *count += 1).or_insert(1);
                if count > WARNINGS_SHOWN {
                    return Ok(());
                }
                self.stdout.flush()?;
                let warning =
                    self.locate(Diagnostic::warning(format!("[{name}] {text:.1000}")), at);
                let goals = (!stack.is_empty())
                    .then(|| format!("the goals, innermost first:\n{}", stack.join("\n")));
                let last = (count == WARNINGS_SHOWN)
                    .then(|| "more warnings from this line are only counted".to_owned());
                output::show(&[goals.into_iter().chain(last).fold(warning, Diagnostic::note)]);
                Ok(())
            }
        }
    }

    fn warn_of_unfinished_actions(&self, system: &System) {
        for (_, agent) in system.agents().filter(|(id, _)| system.platform().is_alive(*id)) {
            for intention in agent.mind().intentions() {
                let Status::Acting(action) = &intention.status else { continue };
                let title = format!(
                    "[{}] the run ended, and the action {action:#.200} never finished",
                    agent.name()
                );
                let warning = Diagnostic::warning(title)
                    .hint("the world's plan for it waits for something that never came");
                let at = intention.frames.last().map_or(Location::NOWHERE, |frame| frame.at);
                output::show(&[self.locate(warning, at)]);
            }
        }
    }

    fn locate(&self, warning: Diagnostic, at: Location) -> Diagnostic {
        match self.library.sources().find(|source| source.name() == at.file.as_str()) {
            Some(source) => {
                let (line, span) =
                    (source.line(at.line as usize), source.line_span(at.line as usize));
                warning.at(source, span.end - line.trim_start().len()..span.end)
            }
            None if at == Location::NOWHERE => warning,
            None => warning.note(format!("at {at}")),
        }
    }
}
