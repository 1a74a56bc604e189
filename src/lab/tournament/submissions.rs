//! Finding the bots in a folder of submissions.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::folder::{Files, Item, list};
use super::plan::{Entrant, Problem, ProblemKind};
use super::recognise::{Recognised, recognise};
use crate::agentspeak::load::{Mode, read};
use crate::agentspeak::syntax::ast::Clause;
use crate::arena::{AgentSpec, OutsideSeats};
use crate::files::{
    Diagnostic, Diagnostics, Kind, Library, Source, Styling, has_extension, shell_path,
};
use crate::game::Role;
use crate::lab::SHARD_ENDING;
use crate::lab::shard::hash;

const MAX_SUBMISSIONS: usize = 1000;
const MAX_BOTS_IN_ONE: usize = 6;
/// Of the errors or the warnings about one entrant.
const MAX_DIAGNOSTICS: usize = 10;
/// Beside the submissions, these hold helper files for those that are one file.
const SHARED_FOLDERS: [&str; 2] = ["lib", "inc"];
const ARCHIVES: [&str; 6] = ["zip", "rar", "7z", "tar", "gz", "tgz"];

pub(super) struct Submissions {
    pub entries: Vec<Entry>,
    pub ignored: Vec<String>,
}

/// An entrant, and its bot if that loads.
pub(super) struct Entry {
    pub entrant: Entrant,
    pub bot: Option<Bot>,
}

pub(super) struct Bot {
    library: Library,
    pub file: String,
    pub policy: Option<String>,
    pub recognised: Recognised,
    /// Of the texts that it is made of.
    pub fingerprint: u64,
}

/// One file, read as a whole program.
struct Candidate {
    source: Arc<Source>,
    recognised: Recognised,
    has_errors: bool,
    /// The names of the submission's files that it includes.
    includes: BTreeSet<String>,
}

impl Bot {
    pub fn load(&self, role: Role) -> Result<(Arc<AgentSpec>, Diagnostics), Diagnostics> {
        let (library, no_seats) = (&mut self.library.clone(), &OutsideSeats::default());
        AgentSpec::load(library, no_seats, &self.file, self.policy.as_deref(), role)
    }
}

impl Candidate {
    fn new(library: &mut Library, source: &Arc<Source>) -> Self {
        let reading = read(library, source, Mode::default());
        Self {
            source: Arc::clone(source),
            recognised: recognise(&reading),
            has_errors: reading.diagnostics.has_errors(),
            includes: library.take_opened(),
        }
    }
}

impl Submissions {
    /// `out` is where the results go, which may be inside the folder.
    pub fn read(folder: &Path, out: Option<&Path>) -> Result<Self, Diagnostic> {
        let out = out.and_then(|out| out.canonicalize().ok());
        let mut items = list(folder)?;
        items.retain(|item| {
            !item.name.ends_with(SHARD_ENDING)
                && (out.is_none() || item.path.canonicalize().ok() != out)
        });
        if items.len() > MAX_SUBMISSIONS {
            let title =
                format!("`{}` has more than {MAX_SUBMISSIONS} files and folders", folder.display());
            return Err(Diagnostic::error(title));
        }
        let is_shared =
            |item: &Item| item.is_folder && SHARED_FOLDERS.contains(&item.name.as_str());
        let is_policy_of = |policy: &Item, bot: &Item| {
            bot.is_program()
                && !policy.is_folder
                && has_extension(&policy.name, "ron")
                && stem(&policy.name) == stem(&bot.name)
        };

        let mut found = Self { entries: Vec::new(), ignored: Vec::new() };
        let (mut submitted, mut helpers) = (Vec::new(), Vec::new());
        for item in &items {
            if is_shared(item) {
                helpers.extend(Files::read([item]).map(|it| it.programs).unwrap_or_default());
            } else if item.is_folder || item.is_program() || item.path.is_symlink() {
                let policies = items.iter().filter(|policy| is_policy_of(policy, item));
                let files = Files::read(std::iter::once(item).chain(policies));
                helpers.extend(files.as_ref().ok().filter(|_| !item.is_folder).and_then(as_helper));
                submitted.push((item, files));
            } else if ARCHIVES.iter().any(|it| has_extension(&item.name, it)) {
                submitted.push((item, Err(Diagnostic::error("it is an archive: unpack it first"))));
            } else if !items.iter().any(|bot| is_policy_of(item, bot)) {
                found.ignored.push(item.name.clone());
            }
        }
        // Such a file would change every bot that includes the built-in one.
        let hides_built_in = |helper: &mut Arc<Source>| {
            let parts: Vec<_> = helper.name().split('/').collect();
            let start = parts.iter().rposition(|&part| part == "lib").unwrap_or(parts.len() - 1);
            let name = format!("builtin:agents/{}", parts[start..].join("/"));
            Library::of_submission([]).open(Kind::Agent, &name).is_ok()
        };
        let hidden = helpers.extract_if(.., hides_built_in);
        found
            .ignored
            .extend(hidden.map(|it| format!("{} (it has a built-in name)", it.file_name())));

        let (mut used, mut all) = (BTreeSet::new(), Vec::new());
        for (item, files) in submitted {
            let name = if item.is_folder { &item.name } else { stem(&item.name) };
            let entrant =
                Entrant { name: name.into(), submission: item.name.clone(), ..Entrant::default() };
            match files {
                Ok(files) => {
                    let shared = if item.is_folder { &[][..] } else { &helpers };
                    let own = files.programs.first().filter(|_| !item.is_folder);
                    let own = own.map(|source| source.name().to_owned());
                    for entry in entries(entrant, &files, shared, &mut used) {
                        all.push((entry, own.clone()));
                    }
                }
                Err(error) => all.push((Entry::refused(entrant, &[error]), None)),
            }
        }
        // A helper file that a bot includes is no entrant.
        let is_entrant = |(entry, file): &(Entry, Option<String>)| {
            entry.bot.is_some() || file.as_ref().is_none_or(|it| !used.contains(it))
        };
        found.entries = all.into_iter().filter(is_entrant).map(|(entry, _)| entry).collect();
        Ok(found)
    }
}

/// A file beside the submissions that others may include. Its own text decides that, so that
/// nobody can turn a rival into a helper by including it.
fn as_helper(files: &Files) -> Option<Arc<Source>> {
    let source = files.programs.first()?;
    let syntax =
        read(&mut files.library(&[]), source, Mode { only_syntax: true, ..Mode::default() });
    let is_bot = Candidate::new(&mut files.library(&[]), source).recognised.is_bot;
    let has_goal = syntax.written.iter().any(|it| matches!(it.clause, Clause::Goal(_)));
    (!is_bot && !has_goal && !syntax.diagnostics.has_errors()).then(|| Arc::clone(source))
}

/// The bots of one submission: its programs that play, and that no other includes. The files
/// that they include are added to `used`.
fn entries(
    entrant: Entrant,
    files: &Files,
    shared: &[Arc<Source>],
    used: &mut BTreeSet<String>,
) -> Vec<Entry> {
    let library = &mut files.library(shared);
    let mut candidates: Vec<_> =
        files.programs.iter().map(|it| Candidate::new(library, it)).collect();
    candidates.retain(|it| !it.recognised.is_test);
    let included: BTreeSet<_> = candidates.iter().flat_map(|it| it.includes.clone()).collect();
    // Files that include each other are all included.
    let has_root = candidates.iter().any(|it| !included.contains(it.source.name()));
    candidates.retain(|it| !has_root || !included.contains(it.source.name()));
    candidates.retain(|it| it.recognised.is_bot || it.has_errors);
    if !has_root {
        candidates.truncate(1);
    }

    if candidates.is_empty() && files.problems.has_errors() {
        return vec![Entry::refused(entrant, &files.problems)];
    } else if candidates.is_empty() {
        let text = match files.programs.is_empty() {
            true => "it has no .asl file",
            false => "it has no plan for `+turn`, and no initial goal or desire that plays a game",
        };
        let refusal = Some(Problem::new(ProblemKind::NotABot, text));
        return vec![Entry { entrant: Entrant { refusal, ..entrant }, bot: None }];
    } else if candidates.len() > MAX_BOTS_IN_ONE {
        let error = Diagnostic::error(format!("it has more than {MAX_BOTS_IN_ONE} bots"))
            .hint("if it is a folder of submissions, give that folder to `motive tournament`");
        return vec![Entry::refused(entrant, &[error])];
    }
    let is_alone = candidates.len() == 1;
    let entry = |candidate: Candidate| {
        used.extend(candidate.includes.iter().filter(|it| *it != candidate.source.name()).cloned());
        let name = match is_alone {
            true => entrant.name.clone(),
            false => format!("{}/{}", entrant.name, stem(candidate.source.file_name())),
        };
        Entry::new(Entrant { name, ..entrant.clone() }, candidate, files, library, is_alone)
    };
    candidates.into_iter().map(entry).collect()
}

impl Entry {
    fn new(
        entrant: Entrant,
        candidate: Candidate,
        files: &Files,
        library: &Library,
        is_alone: bool,
    ) -> Self {
        let Candidate { source, recognised, includes, .. } = candidate;
        let texts = library
            .sources()
            .filter(|it| includes.contains(it.name()) || it.name() == source.name());
        let fingerprint = texts.map(|it| hash(it.text().trim())).fold(0, u64::wrapping_add);
        let (file, role) = (source.name().to_owned(), recognised.roles[0]);
        let entrant = Entrant { file: Some(file.clone()), ..entrant };
        let mut bot = Bot { library: library.clone(), file, policy: None, recognised, fingerprint };

        let is_namesake = |it: &&Arc<Source>| stem(it.file_name()) == stem(source.file_name());
        let only_policy = files.policies.first().filter(|_| is_alone && files.policies.len() == 1);
        let mut loaded = bot.load(role);
        let is_learner = loaded.as_ref().is_ok_and(|(spec, _)| spec.policy.is_some());
        let mut warnings = files.problems.to_vec();
        match files.policies.iter().find(is_namesake).or(only_policy).filter(|_| is_learner) {
            Some(policy) => {
                bot.policy = Some(policy.name().to_owned());
                bot.fingerprint = bot.fingerprint.wrapping_add(hash(policy.text()));
                loaded = bot.load(role);
            }
            None if is_learner => warnings.push(
                Diagnostic::warning("it is a learner with no policy, so it plays untrained").hint(
                    format!("put its policy beside it, as `{}.ron`", stem(source.file_name())),
                ),
            ),
            None => {}
        }
        match loaded {
            Ok((_, more)) => {
                let warnings = rendered(warnings.iter().chain(more.iter()));
                let entrant = Entrant { warnings, policy: bot.policy.clone(), ..entrant };
                Self { entrant, bot: Some(bot) }
            }
            Err(errors) => Self::refused(entrant, &[&errors[..], &files.problems[..]].concat()),
        }
    }

    fn refused(entrant: Entrant, diagnostics: &[Diagnostic]) -> Self {
        let first = diagnostics.iter().find(|it| it.is_error()).unwrap_or(&diagnostics[0]);
        let place = first.labels.first().map(|label| {
            format!("{}:{}: ", label.source.file_name(), label.source.line_of(label.span.start))
        });
        // `motive check` reads any file, so it would not see this error.
        let is_outside = first.hint.as_deref() == Some(Library::OUTSIDE_SUBMISSION);
        let why =
            if is_outside { format!("; {}", Library::OUTSIDE_SUBMISSION) } else { String::new() };
        let file = first.labels.first().and(entrant.file.as_ref()).filter(|_| !is_outside);
        let text = format!("{}{}{why}", place.unwrap_or_default(), first.title);
        let refusal = Problem {
            details: Some(rendered(diagnostics).join("\n\n")),
            open: file.map(|file| format!("motive check {}", shell_path(file))),
            ..Problem::new(ProblemKind::DoesNotLoad, text)
        };
        Self { entrant: Entrant { refusal: Some(refusal), ..entrant }, bot: None }
    }
}

fn rendered<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<String> {
    diagnostics.into_iter().take(MAX_DIAGNOSTICS).map(|it| it.render(Styling::Plain)).collect()
}

/// `bot`, of `bot.asl` or `bot.asl.txt`.
fn stem(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((rest, last)) if last.eq_ignore_ascii_case("txt") => stem(rest),
        Some((rest, _)) => rest,
        None => file,
    }
}
