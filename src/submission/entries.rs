//! The bots of one submission.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::files::{Files, Item};
use super::recognise::{Recognised, recognise};
use crate::agentspeak::load::{Mode, read};
use crate::arena::{AgentSpec, OutsideSeats};
use crate::files::{Diagnostic, Diagnostics, Library, Source};
use crate::game::Role;

const MAX_BOTS_IN_ONE: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Bots,
    /// Its bots, or if it has none, whatever programs no other includes.
    Programs,
}

/// A bot of a submission, or the reason that it has none.
pub(crate) struct Entry {
    /// After its submission, and after its file too if it is one of several.
    pub name: String,
    /// The name of the file or folder that it came in.
    pub submission: String,
    pub file: Option<String>,
    pub is_one_of_several: bool,
    pub bot: Result<Bot, Refusal>,
    /// The other files of its submission, and the helpers, that it includes.
    pub(super) includes: BTreeSet<String>,
    /// Its submission's only file, if that is no folder.
    pub(super) lone_file: Option<String>,
}

pub(crate) enum Refusal {
    NotABot(String),
    DoesNotLoad(Diagnostics),
}

pub(crate) struct Bot {
    library: Library,
    pub file: String,
    pub policy: Option<String>,
    pub recognised: Recognised,
    pub warnings: Diagnostics,
    /// Its program, what that includes, and its policy. None is built in.
    pub made_of: Vec<Arc<Source>>,
    /// The other programs of its submission, which it may read as it runs.
    pub spare: Vec<Arc<Source>>,
    /// The whole built-in bots that it includes, by name.
    pub built_in_bots: Vec<String>,
    /// The files that it would have read in the place of others, if it were not confined.
    pub withheld: Vec<String>,
}

/// One file, read as a whole program.
struct Candidate {
    source: Arc<Source>,
    recognised: Recognised,
    errors: Vec<Diagnostic>,
    /// The names of the submission's files that it includes.
    includes: BTreeSet<String>,
}

impl Bot {
    pub fn load(&self, role: Role) -> Result<(Arc<AgentSpec>, Diagnostics), Diagnostics> {
        self.load_in(&mut self.library.clone(), role)
    }

    fn load_in(
        &self,
        library: &mut Library,
        role: Role,
    ) -> Result<(Arc<AgentSpec>, Diagnostics), Diagnostics> {
        AgentSpec::load(library, &OutsideSeats::default(), &self.file, self.policy.as_deref(), role)
    }
}

impl Candidate {
    fn new(library: &mut Library, source: &Arc<Source>) -> Self {
        let reading = read(library, source, Mode::default());
        Self {
            source: Arc::clone(source),
            recognised: recognise(&reading),
            errors: reading.diagnostics.into_iter().filter(Diagnostic::is_error).collect(),
            includes: library.take_opened(),
        }
    }

    fn is_sound_bot(&self) -> bool {
        self.recognised.is_bot && self.errors.is_empty()
    }
}

pub(super) fn is_bot(files: &Files, source: &Arc<Source>) -> bool {
    Candidate::new(&mut files.library(&[]), source).recognised.is_bot
}

/// Takes out the programs that do not load and include a bot that does, and warns of each.
fn pass_over_broken(candidates: &mut Vec<Candidate>) -> Vec<Diagnostic> {
    let sound = candidates.iter().filter(|it| it.is_sound_bot());
    let sound: BTreeSet<_> = sound.map(|it| it.source.name().to_owned()).collect();
    let hides_a_bot =
        |it: &mut Candidate| !it.errors.is_empty() && !it.includes.is_disjoint(&sound);
    let warning = |Candidate { source, errors, .. }| {
        let title = format!(
            "`{}` does not load, so the bot that it includes is taken instead: {}",
            source.name(),
            errors[0].title
        );
        Diagnostic { labels: errors[0].labels.clone(), ..Diagnostic::warning(title) }
    };
    candidates.extract_if(.., hides_a_bot).map(warning).collect()
}

/// The programs that play, and that no other includes.
pub(super) fn entries(
    item: &Item,
    files: &Files,
    shared: &[Arc<Source>],
    wanted: Wanted,
) -> Vec<Entry> {
    let library = &mut files.library(shared);
    let mut candidates: Vec<_> =
        files.programs.iter().map(|it| Candidate::new(library, it)).collect();
    candidates.retain(|it| !it.recognised.is_test);
    let warnings = [files.problems.to_vec(), pass_over_broken(&mut candidates)].concat();
    let included: BTreeSet<_> = candidates.iter().flat_map(|it| it.includes.clone()).collect();
    // Files that include each other are all included.
    let has_root = candidates.iter().any(|it| !included.contains(it.source.name()));
    candidates.retain(|it| !has_root || !included.contains(it.source.name()));
    if wanted == Wanted::Bots || candidates.iter().any(|it| it.recognised.is_bot) {
        candidates.retain(|it| it.recognised.is_bot || !it.errors.is_empty());
    }
    if !has_root {
        candidates.truncate(1);
    }

    let lone_file =
        files.programs.first().filter(|_| !item.is_folder).map(|it| it.name().to_owned());
    let refused =
        |refusal| vec![Entry { lone_file: lone_file.clone(), ..Entry::refused(item, refusal) }];
    if candidates.is_empty() && files.problems.has_errors() {
        return refused(Refusal::DoesNotLoad(files.problems.clone()));
    } else if candidates.is_empty() {
        return refused(match &files.archive {
            Some(archive) => {
                let title =
                    format!("it has no bot, but has the archive `{archive}`: unpack it first");
                Refusal::DoesNotLoad(Diagnostic::error(title).into())
            }
            None if files.programs.is_empty() => Refusal::NotABot("it has no .asl file".into()),
            None => Refusal::NotABot(
                "it has no plan for `+turn`, and no initial goal or desire that plays a game"
                    .into(),
            ),
        });
    } else if candidates.len() > MAX_BOTS_IN_ONE {
        let error = Diagnostic::error(format!("it has more than {MAX_BOTS_IN_ONE} bots"))
            .hint("it looks like a folder of submissions, and not like one");
        return refused(Refusal::DoesNotLoad(error.into()));
    }
    let is_alone = candidates.len() == 1;
    let entry = |mut candidate: Candidate| {
        let (own, file) = (name_of(item), candidate.source.name().to_owned());
        candidate.includes.remove(&file);
        Entry {
            name: match is_alone {
                true => own.to_owned(),
                false => format!("{own}/{}", stem(candidate.source.file_name())),
            },
            submission: item.name.clone(),
            file: Some(file),
            is_one_of_several: !is_alone,
            includes: candidate.includes.clone(),
            lone_file: lone_file.clone(),
            bot: load(candidate, files, shared, warnings.clone(), is_alone),
        }
    };
    candidates.into_iter().map(entry).collect()
}

fn load(
    Candidate { source, recognised, includes, .. }: Candidate,
    files: &Files,
    shared: &[Arc<Source>],
    mut warnings: Vec<Diagnostic>,
    is_alone: bool,
) -> Result<Bot, Refusal> {
    let (mut library, role) = (files.library(shared), recognised.roles[0]);
    let is_part = |it: &&Arc<Source>| includes.contains(it.name()) || it.name() == source.name();
    let mut bot = Bot {
        made_of: library.sources().filter(is_part).cloned().collect(),
        spare: files.programs.iter().filter(|it| !is_part(it)).cloned().collect(),
        library: library.clone(),
        file: source.name().to_owned(),
        policy: None,
        recognised,
        warnings: Diagnostics::default(),
        built_in_bots: Vec::new(),
        withheld: Vec::new(),
    };
    let refusal = |errors: Diagnostics| {
        Refusal::DoesNotLoad(errors.into_iter().chain(files.problems.to_vec()).collect())
    };
    let (spec, mut more) = bot.load_in(&mut library, role).map_err(refusal)?;

    let is_namesake = |it: &&Arc<Source>| stem(it.file_name()) == stem(source.file_name());
    let only_policy = files.policies.first().filter(|_| is_alone && files.policies.len() == 1);
    match files.policies.iter().find(is_namesake).or(only_policy) {
        _ if spec.policy.is_none() => {}
        Some(policy) => {
            bot.policy = Some(policy.name().to_owned());
            bot.made_of.push(Arc::clone(policy));
            more = bot.load_in(&mut library, role).map_err(refusal)?.1;
        }
        None => warnings.push(
            Diagnostic::warning(format!(
                "`{}` is a learner with no policy, so it plays untrained",
                source.name()
            ))
            .hint(format!(
                "its policy must be `{}.ron` beside it, and pass `motive check`",
                stem(source.file_name())
            )),
        ),
    }
    let built_in_bots = library.sources().filter(|it| it.is_built_in_bot());
    Ok(Bot {
        warnings: warnings.into_iter().chain(more).collect(),
        built_in_bots: built_in_bots.map(|it| it.stem().to_owned()).collect(),
        withheld: library.withheld(),
        // It has the built-in files now, so that they are not read for each game's copy.
        library,
        ..bot
    })
}

impl Entry {
    pub(super) fn refused(item: &Item, refusal: Refusal) -> Self {
        Self {
            name: name_of(item).to_owned(),
            submission: item.name.clone(),
            file: None,
            is_one_of_several: false,
            bot: Err(refusal),
            includes: BTreeSet::new(),
            lone_file: None,
        }
    }
}

fn name_of(item: &Item) -> &str {
    if item.is_folder { &item.name } else { stem(&item.name) }
}

/// `bot`, of `bot.asl` or `bot.asl.txt`.
pub(super) fn stem(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((rest, last)) if last.eq_ignore_ascii_case("txt") => stem(rest),
        Some((rest, _)) => rest,
        None => file,
    }
}
