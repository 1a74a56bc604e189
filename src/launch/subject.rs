//! What is run, as the command line names it.

use crate::agentspeak::environment::EnvironmentChoice;
use crate::arena::Overrides;
use crate::files::{shell_path, shell_word};
use crate::testing;

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Game { scenario: String, overrides: Overrides },
    System { files: Vec<String>, environment: EnvironmentChoice },
    Test { file: String, name: String, world: Option<String> },
}

impl Subject {
    /// The command that opens it in the interface.
    pub fn command(&self, seed: u64) -> String {
        let (verb, targets, flags) = match self {
            Self::Test { file, name, world } => {
                let limits = (seed, testing::MAX_CYCLES);
                return testing::command("test", (file, name), world.as_deref(), limits)
                    + " --debug";
            }
            Self::Game { scenario, overrides } => {
                ("watch", vec![scenario.clone()], overrides.arguments())
            }
            Self::System { files, environment } => (
                "run",
                files.clone(),
                environment.flags().into_iter().chain(["--debug".into()]).collect(),
            ),
        };
        let flags = ["--seed".into(), seed.to_string()].into_iter().chain(flags);
        let flags = flags.map(|word| shell_word(&word).into_owned());
        let words: Vec<_> = targets.iter().map(shell_path).chain(flags).collect();
        format!("motive {verb} {}", words.join(" "))
    }
}
