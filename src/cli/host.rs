//! `motive host`: a game that friends join over SSH.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::appearance::Appearance;
use super::output::{self, Outcome};
use super::play::Level;
use super::scenario::OverrideFlags;
use crate::arena::{Overrides, Seating};
use crate::files::{Diagnostic, Diagnostics};
use crate::host::{Host, Interface, Listen, Options};
use crate::signals;
use crate::tui::table::{LONGEST_NAME, Settings, TableScreen, Timers};
use crate::tui::{self, Reach};

/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(200);

/// Open a game that friends join with ssh
///
/// The invitations, the settings and any unfinished game are kept from one run to the next.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  motive host                               for friends on this machine, or through a tunnel
  motive host --listen lan --invite Ann --invite Bo
  motive host voyage --no-seat --listen 0.0.0.0:2222 --guests 8")]
pub(super) struct Args {
    /// A built-in scenario, or the path of one [default: inquest]
    scenario: Option<String>,
    /// An IP address or `lan`, a port, or both, as in lan:2222 [default: 127.0.0.1:2222]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<Listen>,
    /// Run it as a server, round after round: with no terminal, and no seat for you
    #[arg(long)]
    no_seat: bool,
    /// Have an invitation for a player of this name. May be repeated
    #[arg(long, value_name = "NAME")]
    invite: Vec<String>,
    /// Have at least this many invitations for players [default: 3, or only those of --invite]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=15))]
    guests: Option<u8>,
    /// Have at least this many for spectators [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=8))]
    spectators: Option<u8>,
    /// How many play, people and bots, from 4 to 15 [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=15))]
    players: Option<u8>,
    /// How well the bots of both sides play [default: normal]
    #[arg(long, value_name = "easy|normal|hard", hide_possible_values = true)]
    level: Option<Level>,
    /// How long a tick lasts [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = timer)]
    tick: Option<Duration>,
    /// The time to choose what to say [default: 25]
    #[arg(long, value_name = "SECONDS", value_parser = timer)]
    speech: Option<Duration>,
    /// The time to vote [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = timer)]
    vote: Option<Duration>,
    /// The time with no key after which a bot stands in [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = timer)]
    idle: Option<Duration>,
    /// Where the table is kept [default: host/table.ron, beside the folder of recordings]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Start afresh, with new invitations. A table with an unfinished game is set aside
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    appearance: Appearance,
    #[command(flatten)]
    overrides: OverrideFlags,
}

fn timer(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| Timers::LIMITS.contains(time)).ok_or(format!("a timer is {}", Timers::RANGE))
}

pub(super) fn run(args: Args) -> Outcome {
    let (usual, overrides) = (Settings::default().seating, Overrides::from(args.overrides));
    let is_given = args.scenario.is_some() || args.level.is_some() || args.players.is_some();
    let seating = (is_given || overrides != usual.overrides).then(|| Seating {
        scenario: args.scenario.unwrap_or(usual.scenario),
        overrides,
        role: None,
        level: args.level.map_or(usual.level, Into::into),
        players: args.players.map(usize::from),
    });
    if !args.no_seat && !tui::has_terminal() {
        return Err(Diagnostic::error("to take a seat, the host needs a terminal")
            .hint("`motive host --no-seat` needs none")
            .into());
    }
    let host = Host::open(Options {
        listen: args.listen.unwrap_or_default(),
        has_seat: !args.no_seat,
        seating,
        tick: args.tick,
        speech: args.speech,
        vote: args.vote,
        idle: args.idle,
        names: args.invite,
        guests: args.guests.map(usize::from),
        spectators: args.spectators.map(usize::from),
        file: args.table,
        is_new: args.new,
    })?;
    if args.no_seat {
        return serve(host);
    }
    tui::run(host.into_screen()?, &args.appearance)?;
    Ok(ExitCode::SUCCESS)
}

/// What Host on the start screen does.
pub(super) fn open(reach: Reach) -> Result<TableScreen, Diagnostics> {
    let interface = match reach {
        Reach::ThisMachine => Interface::Loopback,
        Reach::LocalNetwork => Interface::LocalNetwork,
    };
    let listen = Listen { interface, port: None };
    Host::open(Options { listen, has_seat: true, ..Options::default() })?.into_screen()
}

fn serve(mut host: Host) -> Outcome {
    signals::defer_termination(|| {})?;
    output::print(format_args!("Host key {}", host.invitations.fingerprint))?;
    for (name, command) in host.invitations.commands.values() {
        output::print(format_args!("{name:LONGEST_NAME$} {command}"))?;
    }
    if host.invitations.is_loopback {
        output::note(
            "Only this machine can connect. `--listen lan` opens it to the local network.",
        );
    }
    while !signals::received() {
        match host.reports.recv_timeout(POLL) {
            Ok(report) => output::note(report),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(ExitCode::FAILURE),
        }
    }
    host.close().into_iter().for_each(output::note);
    Ok(ExitCode::SUCCESS)
}
