//! What is run, as the command line names it.

use crate::arena::Overrides;
use crate::files::shell_word;

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Game { scenario: String, overrides: Overrides },
    System { files: Vec<String> },
}

impl Subject {
    /// The command that opens it in the interface.
    pub fn command(&self, seed: u64) -> String {
        let (verb, targets, flags) = match self {
            Self::Game { scenario, overrides } => {
                ("watch", vec![scenario.clone()], overrides.arguments())
            }
            Self::System { files } => ("run", files.clone(), vec!["--debug".into()]),
        };
        let words = targets.into_iter().chain(["--seed".into(), seed.to_string()]).chain(flags);
        let words: Vec<_> = words.map(|word| shell_word(&word).into_owned()).collect();
        format!("motive {verb} {}", words.join(" "))
    }
}
