//! Which agents are other programs, and the processes that play them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::connection::Connection;
use super::exchange::{Exchange, ReplyCounts};
use crate::files::{Diagnostic, Kind};
use crate::process::{CommandLine, Program, Stderr};

/// `NAME=COMMAND`, from the command line.
#[derive(Clone, Debug)]
pub(crate) struct SeatCommand {
    name: String,
    command: CommandLine,
}

impl FromStr for SeatCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) =
            text.split_once('=').ok_or("write NAME=COMMAND, as in mine='python3 bot.py'")?;
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
            return Err("the name before `=` may have only letters, digits, `_` and `-`");
        }
        Ok(Self { name: name.to_owned(), command: command.parse()? })
    }
}

/// The agents that other programs play. A file holds only their names. Copies share their
/// processes, which end with the last copy.
#[derive(Clone, Default)]
pub(crate) struct OutsideSeats {
    names: Arc<[String]>,
    players: Arc<BTreeMap<String, Player>>,
}

struct Player {
    command: CommandLine,
    timeout: Duration,
    stderr: Stderr,
    is_seated: AtomicBool,
    counts: Mutex<ReplyCounts>,
    /// A thread plays one game at a time, so each has a process of its own.
    processes: Mutex<HashMap<ThreadId, Arc<Mutex<Connection>>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl OutsideSeats {
    pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

    /// No program starts until it is needed.
    pub(crate) fn new(
        commands: &[SeatCommand],
        timeout: Duration,
        stderr: Stderr,
    ) -> Result<Self, Diagnostic> {
        let mut players = BTreeMap::new();
        for SeatCommand { name, command } in commands.iter().cloned() {
            let (is_seated, counts, processes) = Default::default();
            let player = Player { command, timeout, stderr, is_seated, counts, processes };
            if players.insert(name.clone(), player).is_some() {
                return Err(Diagnostic::error(format!("--seat names `{name}` twice")));
            }
        }
        Ok(Self { names: players.keys().cloned().collect(), players: Arc::new(players) })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The names of both, with these programs, or if there are none those of `earlier`.
    pub(crate) fn over(self, earlier: Self) -> Self {
        let names: BTreeSet<_> = self.names.iter().chain(&*earlier.names).cloned().collect();
        let players = if self.players.is_empty() { earlier.players } else { self.players };
        Self { names: names.into_iter().collect(), players }
    }

    /// Whether a line-up means one of these by this name, which then counts as seated.
    pub(in crate::arena) fn claim(&self, name: &str) -> bool {
        self.players.get(name).inspect(|player| player.is_seated.store(true, Relaxed));
        self.names.iter().any(|own| own == name)
    }

    /// Refuses a program that no line-up has named, once the line-ups have been loaded.
    pub(crate) fn check_seated(&self) -> Result<(), Diagnostic> {
        match self.players.iter().find(|(_, player)| !player.is_seated.load(Relaxed)) {
            None => Ok(()),
            Some((name, _)) => Err(Diagnostic::error(format!("`{name}` has no seat in the game"))
                .hint(format!("name it in a line-up, as in `--impostors {name}`"))),
        }
    }

    /// A warning for each program that has the name of a built-in agent.
    pub(crate) fn name_clashes(&self) -> impl Iterator<Item = Diagnostic> {
        let is_taken = |name: &&str| Kind::Agent.built_in_names().into_iter().any(|it| it == *name);
        self.names().filter(is_taken).map(|name| {
            Diagnostic::warning(format!(
                "--seat replaces the built-in agent `{name}` in every line-up"
            ))
            .hint("to have both, give the program another name")
        })
    }

    /// Starts this thread's process for `name` ahead of its first question.
    pub(crate) fn start(&self, name: &str) -> Result<(), Diagnostic> {
        self.with_connection(name, |_| Ok(()))
    }

    /// Fails if this thread's process for `name` cannot start, or has been stopped.
    pub(crate) fn check_running(&self, name: &str) -> Result<(), Diagnostic> {
        self.with_connection(name, |connection| connection.check_running())
    }

    /// Checks and starts every program before a screen opens.
    pub(crate) fn start_all(&self) -> Result<(), Diagnostic> {
        self.check_seated()?;
        self.names.iter().try_for_each(|name| self.start(name))
    }

    /// Over all the games that have been played out.
    pub(crate) fn counts(&self) -> BTreeMap<String, ReplyCounts> {
        self.players.iter().map(|(name, it)| (name.clone(), *locked(&it.counts))).collect()
    }

    pub(super) fn count(&self, name: &str, exchange: &Exchange) {
        self.players.get(name).inspect(|player| locked(&player.counts).count(exchange));
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.players.keys().map(String::as_str)
    }

    /// The flags that ask for these programs, and their values.
    pub(crate) fn flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        let seats =
            self.players.iter().map(|(name, it)| ("--seat", format!("{name}={}", it.command)));
        let timeout = self.players.values().next().map(|player| player.timeout);
        let timeout = timeout.filter(|&timeout| timeout != Self::DEFAULT_TIMEOUT);
        seats.chain(timeout.map(|it| ("--seat-timeout", it.as_secs_f64().to_string())))
    }

    pub(super) fn with_connection<T>(
        &self,
        name: &str,
        work: impl FnOnce(&mut Connection) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let player = self.players.get(name).ok_or_else(|| {
            Diagnostic::error(format!("`{name}` is an outside seat, and no program is attached"))
                .hint(format!("a file never starts a program: add --seat {name}=COMMAND"))
        })?;
        let (mut processes, thread) = (locked(&player.processes), thread::current().id());
        let connection = match processes.get(&thread) {
            Some(connection) => Arc::clone(connection),
            None => {
                let program = Program::start(&player.command, player.stderr).map_err(|cause| {
                    Diagnostic::error(format!("cannot start the program for `{name}`: {cause}"))
                        .note(format!("its command is `{}`", player.command))
                })?;
                let connection = Mutex::new(Connection::new(name, program, player.timeout));
                Arc::clone(processes.entry(thread).or_insert(Arc::new(connection)))
            }
        };
        drop(processes);
        work(&mut locked(&connection))
    }
}

impl From<Vec<String>> for OutsideSeats {
    fn from(names: Vec<String>) -> Self {
        Self { names: names.into(), players: Arc::default() }
    }
}

impl From<OutsideSeats> for Vec<String> {
    fn from(seats: OutsideSeats) -> Self {
        seats.names.to_vec()
    }
}

impl PartialEq for OutsideSeats {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl fmt::Debug for OutsideSeats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names.fmt(f)
    }
}
