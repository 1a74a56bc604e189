//! What came of tests, as it is shown and exported.

use std::time::Duration;

use serde::Serialize;

use super::file::{Setup, Test};
use super::judge::{Failure, FailureCause, MAX_CYCLES, Verdict};
use crate::files::{Diagnostic, Diagnostics, shell_path, shell_word};

pub(crate) struct FileReport {
    pub file: String,
    /// The name of the program that `--agent` gave it.
    pub agent: Option<String>,
    /// Why it does not load.
    pub errors: Diagnostics,
    pub tests: Vec<TestReport>,
}

#[derive(Serialize)]
pub(crate) struct TestReport {
    pub agent: Option<String>,
    pub file: String,
    pub name: String,
    pub line: u32,
    pub status: Status,
    pub assertions: u64,
    pub cycles: u64,
    pub seconds: f64,
    pub output: Vec<String>,
    pub failure: Option<FailureReport>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Passed,
    /// It ended well, but made no assertion.
    Unchecked,
    Failed,
}

#[derive(Serialize)]
pub(crate) struct FailureReport {
    pub kind: &'static str,
    pub message: String,
    pub expected: Option<String>,
    pub got: Option<String>,
    pub file: &'static str,
    pub line: u32,
    pub moment: u64,
    /// The commands that open that moment, on the screen and in the console.
    pub command: String,
    pub console_command: String,
    #[serde(skip)]
    pub diagnostic: Diagnostic,
}

#[derive(Default, Serialize)]
pub(crate) struct Totals {
    pub passed: usize,
    pub unchecked: usize,
    pub failed: usize,
    /// Files that do not load.
    pub errors: usize,
}

/// `motive VERB`, with the arguments that choose one run of one test.
pub(crate) fn command(
    verb: &str,
    (file, test): (&str, &str),
    Setup { world, agent }: &Setup,
    (seed, max_cycles): (u64, u64),
) -> String {
    let mut words = format!("motive {verb} {} --test {}", shell_path(file), shell_word(test));
    words.extend(agent.as_ref().map(|agent| agent.flags()));
    words.extend(world.as_ref().map(|world| format!(" --environment {}", shell_path(world))));
    words.extend((seed != 0).then(|| format!(" --seed {seed}")));
    words.extend((max_cycles != MAX_CYCLES).then(|| format!(" --max-cycles {max_cycles}")));
    words
}

impl FileReport {
    /// `marking.asl`, or with an agent `class/ada: marking.asl`.
    pub fn title(&self) -> String {
        self.agent.as_ref().map_or_else(|| self.file.clone(), |it| format!("{it}: {}", self.file))
    }
}

impl TestReport {
    /// `command` gives the command line of a subcommand for this test.
    pub fn new(
        FileReport { file, agent, .. }: &FileReport,
        test: &Test,
        Verdict { assertions, cycles, output, failure }: Verdict,
        took: Duration,
        command: impl Fn(&str) -> String,
    ) -> Self {
        let status = match (&failure, assertions) {
            (Some(_), _) => Status::Failed,
            (None, 0) => Status::Unchecked,
            (None, _) => Status::Passed,
        };
        let failure = failure.map(|Failure { cause, diagnostic, place, .. }| {
            let (kind, values) = match cause {
                FailureCause::Assertion { expected, got } => ("assertion", Some((expected, got))),
                FailureCause::Goal => ("goal_failed", None),
                FailureCause::Game => ("game", None),
                FailureCause::CutShort => ("cut_short", None),
                FailureCause::Waits => ("waits", None),
                FailureCause::Loops => ("loops", None),
            };
            let (expected, got) = values.unzip();
            FailureReport {
                kind,
                message: diagnostic.title.clone(),
                expected,
                got,
                file: place.at.file.as_str(),
                line: place.at.line,
                moment: place.moment.0,
                command: command("test") + " --debug",
                console_command: command("debug"),
                diagnostic,
            }
        });
        let (file, name, line) = (file.clone(), test.name.clone(), test.at.line);
        let seconds = took.as_secs_f64();
        Self {
            agent: agent.clone(),
            file,
            name,
            line,
            status,
            assertions,
            cycles,
            seconds,
            output,
            failure,
        }
    }
}

impl Totals {
    pub fn of(files: &[FileReport]) -> Self {
        let tests = files.iter().flat_map(|file| &file.tests);
        let count = |status| tests.clone().filter(|test| test.status == status).count();
        Self {
            passed: count(Status::Passed),
            unchecked: count(Status::Unchecked),
            failed: count(Status::Failed),
            errors: files.iter().filter(|file| !file.errors.is_empty()).count(),
        }
    }

    pub fn tests(&self) -> usize {
        self.passed + self.unchecked + self.failed
    }

    pub fn is_success(&self) -> bool {
        self.tests() > 0 && self.failed + self.errors == 0
    }
}
