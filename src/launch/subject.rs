//! What is run, as the command line names it.

use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::system::Schedule;
use crate::arena::Overrides;
use crate::files::{shell_path, shell_word};
use crate::testing;

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Game { scenario: String, overrides: Overrides },
    System { files: Vec<String>, environment: EnvironmentChoice, schedule: Schedule },
    Test { file: String, name: String, setup: testing::Setup },
}

impl Subject {
    /// The command that opens it in the interface.
    pub fn command(&self, seed: u64) -> String {
        match self {
            Self::Test { file, name, setup } => {
                let limits = (seed, testing::MAX_CYCLES);
                testing::command("test", (file, name), setup, limits) + " --debug"
            }
            Self::Game { .. } => format!("motive watch {}", self.arguments(seed)),
            Self::System { .. } => format!("motive run {} --debug", self.arguments(seed)),
        }
    }

    /// What names this run to a subcommand, quoted for the shell.
    pub fn arguments(&self, seed: u64) -> String {
        let (targets, flags) = match self {
            Self::Test { file, name, setup } => {
                let agent = setup.agent.iter().flat_map(|it| {
                    [format!("--agent={}", it.submission), format!("--program={}", it.file)]
                });
                let world = setup.world.iter().map(|world| format!("--environment={world}"));
                (vec![file.clone()], world.chain(agent).chain([format!("--test={name}")]).collect())
            }
            Self::Game { scenario, overrides } => (vec![scenario.clone()], overrides.arguments()),
            Self::System { files, environment, schedule } => {
                let mut flags = environment.flags();
                if *schedule != Schedule::RoundRobin {
                    flags.extend(["--schedule".into(), schedule.to_string()]);
                }
                (files.clone(), flags)
            }
        };
        let flags = ["--seed".into(), seed.to_string()].into_iter().chain(flags);
        let flags = flags.map(|word| shell_word(&word).into_owned());
        let words: Vec<_> = targets.iter().map(shell_path).chain(flags).collect();
        words.join(" ")
    }

    /// A game has its own order of turns, and stays as it is.
    pub fn with_schedule(&self, new: Schedule) -> Self {
        let mut subject = self.clone();
        if let Self::System { schedule, .. } = &mut subject {
            *schedule = new;
        }
        subject
    }
}
