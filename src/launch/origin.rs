//! A subject's sources, compiled: the origin of every session.

use std::rc::Rc;
use std::time::SystemTime;

use super::recording::Recording;
use super::subject::Subject;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::project::Project;
use crate::agentspeak::system::Schedule;
use crate::agentspeak::trace::Trace;
use crate::arena::{Overrides, RecordedLog, Scenario, Simulation, rule_settings};
use crate::debug::{History, Origin, SystemTarget, Target};
use crate::files::{Diagnostics, Library, Source};
use crate::testing::{Test, TestFile};

pub(super) struct Loaded {
    subject: Subject,
    library: Library,
    warnings: Diagnostics,
    compiled: Compiled,
    /// Each file's time and size when it was read.
    stamps: Vec<Option<(SystemTime, u64)>>,
}

enum Compiled {
    Game(Scenario),
    System(Box<Project>, EnvironmentChoice, Schedule),
    Test(Box<TestFile>, Test),
    /// A recording whose sources no longer load.
    Log(RecordedLog),
}

fn stamp(source: &Source) -> Option<(SystemTime, u64)> {
    let metadata = std::fs::metadata(source.name()).ok().filter(|_| !source.is_built_in())?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Loaded {
    pub fn new(subject: Subject, library: Library) -> Result<Self, Diagnostics> {
        Self::under_rules(subject, library, &[])
    }

    /// Loads it under the rules that were once in force, whatever the defaults are now.
    pub fn under_rules(
        subject: Subject,
        mut library: Library,
        rules: &[String],
    ) -> Result<Self, Diagnostics> {
        let (compiled, warnings) = match &subject {
            Subject::Game { scenario, overrides } => {
                let overrides =
                    Overrides { set: [&overrides.set, rules].concat(), ..overrides.clone() };
                let scenario = Scenario::load(&mut library, scenario, &overrides)?;
                let warnings = scenario.warnings.clone();
                (Compiled::Game(scenario), warnings)
            }
            Subject::System { files, environment, schedule } => {
                let project = Project::read_in(&mut library, files, environment);
                let warnings = project.load_agents(&library)?.warnings;
                (
                    Compiled::System(Box::new(project), environment.clone(), schedule.clone()),
                    warnings,
                )
            }
            Subject::Test { file, name, setup } => {
                let file = TestFile::load(&mut library, file, setup)?;
                let (test, warnings) = (file.test(name)?.clone(), file.warnings.clone());
                (Compiled::Test(Box::new(file), test), warnings)
            }
        };
        Ok(Self { warnings, ..Self::of_compiled(subject, library, compiled) })
    }

    /// The same game with [open minds](Scenario::has_open_minds).
    pub fn with_open_minds(&self) -> Option<Self> {
        let Compiled::Game(scenario) = &self.compiled else { return None };
        let mut scenario = scenario.clone();
        scenario.has_open_minds = true;
        Some(Self::of_compiled(
            self.subject.clone(),
            self.library.clone(),
            Compiled::Game(scenario),
        ))
    }

    pub fn of_log(subject: Subject, library: Library, log: RecordedLog) -> Self {
        Self::of_compiled(subject, library, Compiled::Log(log))
    }

    fn of_compiled(subject: Subject, library: Library, compiled: Compiled) -> Self {
        let stamps = library.sources().map(|source| stamp(source)).collect();
        Self { subject, library, compiled, stamps, warnings: Diagnostics::default() }
    }

    pub fn test(&self) -> Option<(&TestFile, &Test)> {
        if let Compiled::Test(file, test) = &self.compiled { Some((file, test)) } else { None }
    }

    /// Every rule of the game, as `name=value`.
    fn rules(&self) -> Vec<String> {
        let Compiled::Game(scenario) = &self.compiled else { return Vec::new() };
        rule_settings(scenario.rules)
    }
}

impl Origin for Loaded {
    fn start(&self, seed: u64, trace: &mut Trace) -> Result<Box<dyn Target>, Diagnostics> {
        Ok(match &self.compiled {
            Compiled::Game(scenario) => Box::new(Simulation::traced(scenario, seed, trace)),
            Compiled::System(project, environment, schedule) => {
                let (mut system, _) = project.start(&self.library, seed, trace)?;
                system.set_schedule(schedule, seed);
                Box::new(SystemTarget::in_environment(system, environment, seed)?)
            }
            Compiled::Test(file, test) => Box::new(file.start(test, seed, trace)?),
            Compiled::Log(log) => Box::new(log.clone()),
        })
    }

    fn title(&self) -> String {
        match (&self.compiled, &self.subject) {
            (Compiled::Game(scenario), _) => scenario.name.clone(),
            (_, Subject::Game { scenario, .. }) => scenario.clone(),
            (_, Subject::Test { name, .. }) => name.clone(),
            (_, Subject::System { files, .. }) => {
                let names = files.iter().filter_map(|file| file.rsplit(['/', '\\']).next());
                names.collect::<Vec<_>>().join(" ")
            }
        }
    }

    fn library(&self) -> &Library {
        &self.library
    }

    fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    fn changed_files(&self) -> Vec<String> {
        let sources = self.library.sources().zip(&self.stamps);
        let changed = sources.filter(|(source, then)| stamp(source) != **then);
        changed.map(|(source, _)| source.file_name().to_owned()).collect()
    }

    fn reload(&self) -> Result<Rc<dyn Origin>, Diagnostics> {
        Ok(Rc::new(Self::new(self.subject.clone(), Library::new())?))
    }

    fn with_sources(&self, texts: Vec<(String, String)>) -> Result<Rc<dyn Origin>, Diagnostics> {
        let mut library = self.library.clone();
        texts.into_iter().for_each(|(name, text)| drop(library.insert(name, text)));
        Ok(Rc::new(Self::under_rules(self.subject.clone(), library, &self.rules())?))
    }

    fn command(&self, seed: u64) -> String {
        self.subject.command(seed)
    }

    fn recording(&self, history: &History, seed: u64) -> Result<String, Diagnostics> {
        let recording = Recording::of(&self.subject, self.rules(), &self.library, seed, history);
        Ok(super::recording::text(recording)?)
    }
}
