//! The flags that give a plain system its environment and its schedule.

use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::project::example_project;
use crate::agentspeak::system::Schedule;
use crate::files::{Diagnostic, Kind, Library};
use crate::process::{CommandLine, Stderr};

#[derive(Clone, Default, clap::Args)]
pub(super) struct EnvironmentFlags {
    /// A world in AgentSpeak for the agents of a program: an .asl file, or warehouse, blocks or market
    #[arg(long, value_name = "FILE")]
    environment: Option<String>,
    /// A command that is the agents' environment, over JSON Lines
    #[arg(long, value_name = "COMMAND", conflicts_with = "environment")]
    environment_command: Option<CommandLine>,
}

impl EnvironmentFlags {
    pub fn choice(&self, stderr: Stderr) -> EnvironmentChoice {
        match (&self.environment, &self.environment_command) {
            (Some(file), _) => EnvironmentChoice::World(file.clone()),
            (None, Some(command)) => EnvironmentChoice::Process(command.clone(), stderr),
            (None, None) => EnvironmentChoice::Declared,
        }
    }

    /// The world of a test, which cannot have a process.
    pub fn world_of_test(&self) -> Result<Option<String>, Diagnostic> {
        match self.environment_command {
            Some(_) => Err(Diagnostic::error("a test's environment cannot be another process")
                .hint("give it a world in AgentSpeak, with --environment")),
            None => Ok(self.environment.clone()),
        }
    }

    /// For a target that is no plain system.
    pub fn refuse_for(&self, target: &str) -> Result<(), Diagnostic> {
        if self.environment.is_none() && self.environment_command.is_none() {
            return Ok(());
        }
        Err(Diagnostic::error(format!("`{target}` has an environment of its own"))
            .hint("an environment is for .asl files or a project"))
    }
}

/// Whether a target names agents, and not a scenario or a recording.
pub(super) fn is_plain_system(target: &str) -> bool {
    let library = &mut Library::new();
    Kind::of_name(target).is_some()
        || example_project(library, target).is_some()
            && library.open(Kind::Scenario, target).is_err()
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct ScheduleFlag {
    /// The order in which the agents of a program take their steps: round-robin, random, or the
    /// choices that `motive verify` prints [default: round-robin; random in verify]
    #[arg(long, value_name = "ORDER")]
    schedule: Option<Schedule>,
}

impl ScheduleFlag {
    pub fn for_target(&self, target: &str) -> Result<Schedule, Diagnostic> {
        if self.schedule.is_some() && !is_plain_system(target) {
            return Err(no_schedule(target));
        }
        Ok(self.choice())
    }

    pub fn is_given(&self) -> bool {
        self.schedule.is_some()
    }

    pub fn choice(&self) -> Schedule {
        self.schedule.clone().unwrap_or_default()
    }
}

fn no_schedule(target: &str) -> Diagnostic {
    Diagnostic::error(format!("`{target}` has its own order of turns"))
        .hint("a schedule is for .asl files or a project")
}
