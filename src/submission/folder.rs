//! A folder of submissions, and the helper files that those of one file share.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::entries::{Entry, Refusal, Wanted, entries, is_bot, stem};
use super::files::{Files, Item, list};
use crate::agentspeak::load::{Mode, read};
use crate::agentspeak::syntax::ast::Clause;
use crate::files::{Diagnostic, Kind, Library, Source, has_extension};

const MAX_SUBMISSIONS: usize = 1000;
/// Beside the submissions, these hold helper files for those that are one file.
const SHARED_FOLDERS: [&str; 2] = ["lib", "inc"];

pub(crate) struct Submissions {
    pub entries: Vec<Entry>,
    /// The names that are no submission, with the reason if it is not plain.
    pub ignored: Vec<String>,
}

#[derive(Default)]
struct Helpers {
    sources: Vec<Arc<Source>>,
    /// The bots among them, each with its folder.
    bots: Vec<(String, Arc<Source>)>,
    ignored: Vec<String>,
}

fn is_shared(item: &Item) -> bool {
    item.is_folder && SHARED_FOLDERS.contains(&item.name.as_str())
}

fn is_policy_of(policy: &Item, bot: &Item) -> bool {
    bot.is_program()
        && !policy.is_folder
        && has_extension(&policy.name, "ron")
        && stem(&policy.name) == stem(&bot.name)
}

fn check_size(folder: &Path, items: &[Item]) -> Result<(), Diagnostic> {
    let title = format!("`{}` has more than {MAX_SUBMISSIONS} files and folders", folder.display());
    if items.len() > MAX_SUBMISSIONS { Err(Diagnostic::error(title)) } else { Ok(()) }
}

/// The bots of one item of a folder, whose other items are `beside`.
fn entries_of(item: &Item, beside: &[Item], helpers: &[Arc<Source>], wanted: Wanted) -> Vec<Entry> {
    let policies = beside.iter().filter(|policy| is_policy_of(policy, item));
    match Files::read(std::iter::once(item).chain(policies)) {
        _ if item.is_archive() => {
            let error = Diagnostic::error("it is an archive: unpack it first");
            vec![Entry::refused(item, Refusal::DoesNotLoad(error.into()))]
        }
        Ok(files) => entries(item, &files, if item.is_folder { &[] } else { helpers }, wanted),
        Err(error) => vec![Entry::refused(item, Refusal::DoesNotLoad(error.into()))],
    }
}

/// The bots of one submission, as its folder would give them. If it has none, its other programs.
pub(crate) fn entries_at(path: &Path) -> Result<Vec<Entry>, Diagnostic> {
    let item = Item::at(path)?;
    if !item.is_program() {
        return Ok(entries_of(&item, &[], &[], Wanted::Programs));
    }
    let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let beside = list(folder)?;
    let alone = entries_of(&item, &beside, &[], Wanted::Programs);
    // Finding the helpers takes a look at every program in the folder.
    if alone.iter().all(|it| it.bot.as_ref().is_ok_and(|bot| bot.withheld.is_empty())) {
        return Ok(alone);
    }
    check_size(folder, &beside)?;
    Ok(entries_of(&item, &beside, &Helpers::among(&beside).sources, Wanted::Programs))
}

impl Submissions {
    pub fn read(folder: &Path, is_skipped: impl Fn(&Path) -> bool) -> Result<Self, Diagnostic> {
        let mut items = list(folder)?;
        items.retain(|item| !is_skipped(&item.path));
        check_size(folder, &items)?;
        let helpers = Helpers::among(&items);
        let (mut all, mut ignored) = (Vec::new(), Vec::new());
        for item in items.iter().filter(|item| !is_shared(item)) {
            if item.is_folder || item.is_program() || item.is_archive() || item.path.is_symlink() {
                all.extend(entries_of(item, &items, &helpers.sources, Wanted::Bots));
            } else if !items.iter().any(|bot| is_policy_of(item, bot)) {
                ignored.push(item.name.clone());
            }
        }
        // A helper file that a bot includes is no entrant.
        let used: BTreeSet<_> = all.iter().flat_map(|it| it.includes.clone()).collect();
        all.retain(|it| {
            it.bot.is_ok() || it.lone_file.as_ref().is_none_or(|it| !used.contains(it))
        });
        ignored.extend(helpers.ignored);
        ignored.extend(helpers.bots.iter().filter(|(_, bot)| !used.contains(bot.name())).map(
            |(folder, bot)| {
                format!(
                    "{} (a bot, but a folder called `{folder}` is for helper files)",
                    bot.name()
                )
            },
        ));
        Ok(Self { entries: all, ignored })
    }
}

impl Helpers {
    fn among(items: &[Item]) -> Self {
        let mut found = Self::default();
        for item in items.iter().filter(|item| is_shared(item) || item.is_program()) {
            match Files::read([item]) {
                Ok(files) if item.is_folder => {
                    let bots = files.programs.iter().filter(|it| is_bot(&files, it));
                    found.bots.extend(bots.map(|bot| (item.name.clone(), Arc::clone(bot))));
                    found.sources.extend(files.programs);
                }
                Ok(files) => found.sources.extend(as_helper(&files)),
                Err(error) if item.is_folder => {
                    found.ignored.push(format!("{} ({})", item.name, error.title));
                }
                Err(_) => {}
            }
        }
        // Such a file would change every bot that includes the built-in one.
        let hides_built_in = |helper: &mut Arc<Source>| {
            let parts: Vec<_> = helper.name().split('/').collect();
            let start = parts.iter().rposition(|&part| part == "lib").unwrap_or(parts.len() - 1);
            let name = format!("builtin:agents/{}", parts[start..].join("/"));
            Library::of_submission([]).open(Kind::Agent, &name).is_ok()
        };
        for hidden in found.sources.extract_if(.., hides_built_in) {
            found.bots.retain(|(_, bot)| bot.name() != hidden.name());
            found.ignored.push(format!("{} (it has a built-in name)", hidden.name()));
        }
        found
    }
}

/// A file beside the submissions that others may include. Its own text decides that, so that
/// nobody can turn a rival into a helper by including it.
fn as_helper(files: &Files) -> Option<Arc<Source>> {
    let source = files.programs.first()?;
    let syntax =
        read(&mut files.library(&[]), source, Mode { only_syntax: true, ..Mode::default() });
    let has_goal = syntax.written.iter().any(|it| matches!(it.clause, Clause::Goal(_)));
    (!has_goal && !syntax.diagnostics.has_errors() && !is_bot(files, source))
        .then(|| Arc::clone(source))
}
