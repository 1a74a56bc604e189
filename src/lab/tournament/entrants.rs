//! The submissions of a folder, as entrants.

use std::path::Path;

use super::plan::{Entrant, Problem, ProblemKind};
use crate::files::{Diagnostic, Library, Styling, shell_path};
use crate::lab::SHARD_ENDING;
use crate::lab::shard::hash;
use crate::submission::{self, Bot, Refusal, Submissions};

/// Of the errors or the warnings about one entrant.
const MAX_DIAGNOSTICS: usize = 10;

/// An entrant, and its bot if that loads.
pub(super) struct Entry {
    pub entrant: Entrant,
    pub bot: Option<Bot>,
}

/// The entries, and the names that are none. `out` is where the results go, which may be inside the folder.
pub(super) fn read(
    folder: &Path,
    out: Option<&Path>,
) -> Result<(Vec<Entry>, Vec<String>), Diagnostic> {
    let out = out.and_then(|out| out.canonicalize().ok());
    let is_ours = |path: &Path| {
        path.to_string_lossy().ends_with(SHARD_ENDING)
            || out.is_some() && path.canonicalize().ok() == out
    };
    let Submissions { entries, ignored } = Submissions::read(folder, is_ours)?;
    Ok((entries.into_iter().map(Entry::new).collect(), ignored))
}

/// Of the texts that a bot is made of.
pub(super) fn text_hash(bot: &Bot) -> u64 {
    bot.made_of.iter().map(|it| hash(it.text().trim())).fold(0, u64::wrapping_add)
}

impl Entry {
    fn new(submission::Entry { name, submission, file, bot, .. }: submission::Entry) -> Self {
        let mut entrant = Entrant { name, submission, file, ..Entrant::default() };
        match &bot {
            Ok(bot) => {
                entrant.warnings = rendered(&bot.warnings);
                entrant.policy.clone_from(&bot.policy);
                entrant.built_in_bots.clone_from(&bot.built_in_bots);
            }
            Err(Refusal::NotABot(why)) => {
                entrant.refusal = Some(Problem::new(ProblemKind::NotABot, why));
            }
            Err(Refusal::DoesNotLoad(errors)) => {
                entrant.refusal = Some(load_problem(entrant.file.as_deref(), errors));
            }
        }
        Self { entrant, bot: bot.ok() }
    }
}

fn load_problem(file: Option<&str>, diagnostics: &[Diagnostic]) -> Problem {
    let first = diagnostics.iter().find(|it| it.is_error()).unwrap_or(&diagnostics[0]);
    let place = first.labels.first().map(|label| {
        format!("{}:{}: ", label.source.file_name(), label.source.line_of(label.span.start))
    });
    // `motive check` reads any file, so it would not see this error.
    let is_outside = first.hint.as_deref() == Some(Library::OUTSIDE_SUBMISSION);
    let why = if is_outside { format!("; {}", Library::OUTSIDE_SUBMISSION) } else { String::new() };
    let file = first.labels.first().and(file).filter(|_| !is_outside);
    let text = format!("{}{}{why}", place.unwrap_or_default(), first.title);
    Problem {
        details: Some(rendered(diagnostics).join("\n\n")),
        open: file.map(|file| format!("motive check {}", shell_path(file))),
        ..Problem::new(ProblemKind::DoesNotLoad, text)
    }
}

fn rendered(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().take(MAX_DIAGNOSTICS).map(|it| it.render(Styling::Plain)).collect()
}
