//! The command line, one file a subcommand.
//!
//! Results go to stdout, progress and warnings to stderr. The exit code is 0 when done, 1 for bad
//! input or a failed check, and 2 for bad usage.

mod appearance;
mod case;
mod check;
mod debug;
mod diff;
mod environment;
#[cfg(feature = "host")]
mod host;
mod init;
mod lab;
mod manual;
mod output;
mod play;
mod policy;
mod progress;
mod replay;
mod run;
mod scenario;
mod seats;
mod serve;
mod sim;
mod submissions;
mod test;
mod tournament;
mod train;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Outcome;
use crate::{signals, tui};

/// A game of crewmates and impostors in which every bot's mind is open to inspection.
#[derive(Parser)]
#[command(name = "motive", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "\
With no command, Motive opens its start screen.

Examples:
  motive play                           take a seat in a game of inquest
  motive case --daily                   solve today's murder
  motive watch classic --seed 42        watch the bots, and press w to ask why
  motive sim classic --games 10000      who wins, with intervals
  motive run agent.asl --debug          debug any AgentSpeak program
  motive init my_bots                   files to start your own from")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    appearance: appearance::Appearance,
}

#[derive(Subcommand)]
enum Command {
    Watch(watch::Args),
    Play(play::Args),
    #[cfg(feature = "host")]
    Host(host::Args),
    Case(case::Args),
    Sim(sim::Args),
    Train(Box<train::Args>),
    Policy(policy::Args),
    Lab(lab::Args),
    Tournament(Box<tournament::Args>),
    Serve(serve::Args),
    Run(run::Args),
    Replay(replay::Args),
    Debug(debug::Args),
    Diff(diff::Args),
    Check(check::Args),
    Test(test::Args),
    Verify(Box<verify::Args>),
    Init(init::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = output::install_panic_report().and_then(|()| dispatch(cli));
    let code = outcome.unwrap_or_else(output::report_failure);
    signals::end_if_received();
    code
}

fn dispatch(cli: Cli) -> Outcome {
    let Some(command) = cli.command else {
        let start = tui::Start::new();
        #[cfg(feature = "host")]
        let start = start.with_host(host::open);
        tui::run(start, &cli.appearance)?;
        return Ok(ExitCode::SUCCESS);
    };
    match command {
        Command::Play(args) => play::run(args),
        #[cfg(feature = "host")]
        Command::Host(args) => host::run(args),
        Command::Case(args) => case::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Sim(args) => sim::run(args),
        Command::Train(args) => train::run(*args),
        Command::Policy(args) => policy::run(args),
        Command::Lab(args) => lab::run(args),
        Command::Tournament(args) => tournament::run(*args),
        Command::Serve(args) => serve::run(args),
        Command::Run(args) => run::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Debug(args) => debug::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Check(args) => check::run(args),
        Command::Test(args) => test::run(args),
        Command::Verify(args) => verify::run(*args),
        Command::Init(args) => init::run(args),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(args) => manual::man(args, Cli::command()),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_flags_do_not_clash() {
        super::Cli::command().debug_assert();
    }
}
