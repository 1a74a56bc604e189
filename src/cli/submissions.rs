//! The programs that `--agent` names, and the table of their results.

use std::path::Path;

use serde::Serialize;

use crate::debug::columns;
use crate::files::{Diagnostic, Diagnostics, Library, printable};
use crate::submission::{Entry, Refusal, entries_at};
use crate::testing::{FileReport, TestedAgent, Totals};

/// Which of a submission's bots are tested.
#[derive(Clone, Copy)]
pub(super) struct Filter<'a> {
    pub role: Option<&'a str>,
    pub program: Option<&'a str>,
}

pub(super) struct Submitted {
    /// The path that was given, and the bot's own name if it is one of several that are tested.
    pub name: String,
    pub agent: Result<TestedAgent, Diagnostics>,
    pub warnings: Diagnostics,
    built_in_bots: Vec<String>,
}

/// One row of the table, and of the JSON.
#[derive(Serialize)]
pub(super) struct Mark {
    agent: String,
    file: Option<String>,
    passed: usize,
    failed: usize,
    /// Why it, or a file of tests together with it, does not load.
    error: Option<String>,
    built_in_bots: Vec<String>,
}

impl Filter<'_> {
    fn admits(self, entry: &Entry) -> bool {
        let is_named =
            |name| entry.file.as_ref().is_none_or(|file| Path::new(file).ends_with(name));
        let plays = |role| {
            entry
                .bot
                .as_ref()
                .ok()
                .is_none_or(|bot| bot.recognised.roles.iter().any(|it| it.name() == role))
        };
        self.program.map(|it| it.strip_prefix("./").unwrap_or(it)).is_none_or(is_named)
            && self.role.is_none_or(plays)
    }

    /// One at least, which says why if there is nothing to test.
    pub fn agents(self, path: &str) -> Vec<Submitted> {
        let refused = |name: String, errors: Diagnostics| Submitted {
            name,
            agent: Err(errors),
            warnings: Diagnostics::default(),
            built_in_bots: Vec::new(),
        };
        let given = Path::new(path).components().as_path().to_string_lossy().into_owned();
        let mut entries = match entries_at(Path::new(path)) {
            Ok(entries) => entries,
            Err(error) => return vec![refused(given, error.into())],
        };
        entries.retain(|entry| self.admits(entry));
        if entries.is_empty() {
            let wanted = self.program.map(|it| format!("program `{it}`"));
            let title = format!("it has no {}", wanted.as_deref().or(self.role).unwrap_or("bot"));
            return vec![refused(given, Diagnostic::error(title).into())];
        }
        let is_alone = entries.len() == 1;
        let submitted = |entry: Entry| {
            let own = entry.name.rsplit('/').next().filter(|_| !is_alone);
            let name = own.map_or_else(|| given.clone(), |own| format!("{given}/{own}"));
            match entry.bot {
                Ok(bot) => Submitted {
                    name,
                    agent: Ok(TestedAgent::new(path, &bot, entry.is_one_of_several)),
                    warnings: bot.warnings,
                    built_in_bots: bot.built_in_bots,
                },
                Err(Refusal::NotABot(why)) => refused(name, Diagnostic::error(why).into()),
                Err(Refusal::DoesNotLoad(errors)) => refused(name, errors),
            }
        };
        entries.into_iter().map(submitted).collect()
    }

    /// For the debugger, which opens one.
    pub fn only_agent(self, path: &str) -> Result<TestedAgent, Diagnostics> {
        match <[_; 1]>::try_from(self.agents(path)) {
            Ok([only]) => only.agent.map_err(|it| it.note(format!("in the submission `{path}`"))),
            Err(_) => Err(Diagnostic::error(format!("`{path}` has several bots"))
                .hint("choose one with --program FILE")
                .into()),
        }
    }
}

impl Submitted {
    /// `reports` are its own.
    pub fn mark(self, reports: &[FileReport]) -> Mark {
        let Totals { passed, failed, .. } = Totals::of(reports);
        let mut errors = reports.iter().flat_map(|it| it.errors.iter());
        let error = errors.find(|it| it.is_error()).map(|it| match it.hint.as_deref() {
            Some(why @ Library::OUTSIDE_SUBMISSION) => format!("{}; {why}", it.title),
            _ => it.title.clone(),
        });
        let Self { name: agent, built_in_bots, .. } = self;
        Mark {
            agent,
            file: self.agent.ok().map(|it| it.file),
            passed,
            failed,
            error,
            built_in_bots,
        }
    }
}

pub(super) fn table(marks: &[Mark]) -> String {
    let cells = |mark: &Mark| {
        let note = match (&mark.error, &mark.built_in_bots[..]) {
            (Some(error), _) => format!("does not load: {error}"),
            (None, []) => String::new(),
            (None, bots) => format!("includes {}", bots.join(", ")),
        };
        let [passed, failed] = [mark.passed, mark.failed].map(|count| format!("{count:>6}"));
        vec![printable(&mark.agent).into_owned(), passed, failed, printable(&note).into_owned()]
    };
    let header = ["", "passed", "failed", ""].map(String::from).to_vec();
    let rows: Vec<_> = std::iter::once(header).chain(marks.iter().map(cells)).collect();
    format!("\n{}", columns(&rows).join("\n"))
}
