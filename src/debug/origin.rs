//! What a run starts from: its sources, compiled, and how to read them again.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::world::{StepRecord, TargetState};
use crate::agentspeak::project::Project;
use crate::agentspeak::trace::Trace;
use crate::arena::{Overrides, Scenario, Simulation, StoredOverrides, rule_settings};
use crate::files::{Diagnostics, Library, Source};

/// What is run, as the command line names it. Recordings store this.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Subject {
    Game { scenario: String, overrides: StoredOverrides },
    System { files: Vec<String> },
}

pub(super) struct Origin {
    pub subject: Subject,
    pub library: Library,
    pub warnings: Diagnostics,
    compiled: Compiled,
    /// How each file looked when it was read.
    stamps: Vec<Option<(SystemTime, u64)>>,
}

enum Compiled {
    Game(Scenario),
    System(Project),
    /// A recording whose sources no longer load, and its log.
    Log(TargetState),
}

fn stamp(source: &Source) -> Option<(SystemTime, u64)> {
    let metadata = std::fs::metadata(source.name()).ok().filter(|_| !source.is_built_in())?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Origin {
    pub fn load(subject: Subject, library: Library) -> Result<Self, Diagnostics> {
        Self::load_under(subject, library, &[])
    }

    /// Loads it under the [`rules`](Self::rules) that were once in force, whatever the defaults are now.
    pub fn load_under(
        subject: Subject,
        mut library: Library,
        rules: &[String],
    ) -> Result<Self, Diagnostics> {
        let (compiled, warnings) = match &subject {
            Subject::Game { scenario, overrides } => {
                let mut overrides = Overrides::from(overrides.clone());
                overrides.set.extend_from_slice(rules);
                let scenario = Scenario::load(&mut library, scenario, &overrides)?;
                let warnings = scenario.warnings.clone();
                (Compiled::Game(scenario), warnings)
            }
            Subject::System { files } => {
                let project = Project::read(&mut library, files);
                let warnings = project.cast(&library)?.warnings;
                (Compiled::System(project), warnings)
            }
        };
        Ok(Self { warnings, ..Self::new(subject, library, compiled) })
    }

    pub fn of_log(subject: Subject, library: Library, log: TargetState) -> Self {
        Self::new(subject, library, Compiled::Log(log))
    }

    fn new(subject: Subject, library: Library, compiled: Compiled) -> Self {
        let stamps = library.sources().map(|source| stamp(source)).collect();
        Self { subject, library, compiled, stamps, warnings: Diagnostics::default() }
    }

    /// The first state, and what the agents' births recorded.
    pub fn start(&self, seed: u64) -> Result<(TargetState, StepRecord), Diagnostics> {
        let mut trace = Trace::on();
        let world = match &self.compiled {
            Compiled::Game(scenario) => {
                TargetState::game(Simulation::traced(scenario, seed, &mut trace))
            }
            Compiled::System(project) => {
                TargetState::plain(project.start(&self.library, seed, &mut trace)?.0)
            }
            Compiled::Log(log) => log.clone(),
        };
        Ok((world, StepRecord { records: trace.take(), ..StepRecord::default() }))
    }

    /// Every rule of the game, as `name=value`.
    pub fn rules(&self) -> Vec<String> {
        let Compiled::Game(scenario) = &self.compiled else { return Vec::new() };
        rule_settings(scenario.rules)
    }

    pub fn title(&self) -> String {
        match (&self.compiled, &self.subject) {
            (Compiled::Game(scenario), _) => scenario.name.clone(),
            (_, Subject::Game { scenario, .. }) => scenario.clone(),
            (_, Subject::System { files }) => files
                .iter()
                .filter_map(|file| file.rsplit(['/', '\\']).next())
                .collect::<Vec<_>>()
                .join(" "),
        }
    }

    /// The files that have been saved since they were read.
    pub fn changed(&self) -> Vec<String> {
        let sources = self.library.sources().zip(&self.stamps);
        let changed = sources.filter(|(source, then)| stamp(source) != **then);
        changed.map(|(source, _)| source.file_name().to_owned()).collect()
    }
}

impl Subject {
    /// The command that opens it in the interface.
    pub fn command(&self, seed: u64) -> String {
        let (verb, targets, flags) = match self {
            Self::Game { scenario, overrides } => {
                ("watch", vec![scenario.clone()], Overrides::from(overrides.clone()).arguments())
            }
            Self::System { files } => ("run", files.clone(), vec!["--debug".into()]),
        };
        let words = targets.into_iter().chain(["--seed".into(), seed.to_string()]).chain(flags);
        let words: Vec<_> =
            words.map(|word| crate::files::shell_word(&word).into_owned()).collect();
        format!("motive {verb} {}", words.join(" "))
    }
}
