//! Loading the programs and policies that a line-up names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::character::{cast_members, read_character, without_character};
use super::file::Entry;
use super::outside::OutsideSeats;
use super::overrides::{line_up, resize};
use super::vocabulary::term;
use super::{Policy, learner};
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::load::{load_program, parse_term};
use crate::agentspeak::term::{Location, Term};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, value_error};
use crate::game::{Character, Role, SeatId};
use crate::learn::names::FOLLOWS_ARGUMENTS;

const MAX_TEACHERS: usize = 32;
const MAX_CAST: usize = 64;

/// The source of an outside seat, for whoever looks for one.
const NO_SOURCE: &str = "// Another program plays this seat.\n";

/// A program, and the role that it plays.
#[derive(Clone)]
pub(crate) struct AgentSpec {
    /// Its file's stem: "methodical".
    pub name: String,
    /// `None` for a teacher.
    pub role: Option<Role>,
    pub source: Arc<Source>,
    /// The program with the scenario's beliefs, but before any policy.
    pub base_program: Arc<Program>,
    pub program: Arc<Program>,
    /// What a learner starts from. Only a learner has one.
    pub policy: Option<Arc<Policy>>,
    pub character: Option<Arc<Character>>,
    /// If it is a cast, one of these takes each of its seats.
    pub members: Vec<Arc<AgentSpec>>,
    pub follows_arguments: bool,
    /// Whether another program makes its choices.
    pub is_outside: bool,
}

impl AgentSpec {
    /// One player, as a line-up on the command line would give it, and the warnings about it.
    pub(crate) fn load(
        library: &mut Library,
        outside: &OutsideSeats,
        agent: &str,
        policy: Option<&str>,
        role: Role,
    ) -> Result<(Arc<Self>, Diagnostics), Diagnostics> {
        let mut loader = Loader { outside: outside.clone(), ..Loader::new(library) };
        let entry = Entry { policy: policy.map(Into::into), ..Entry::of(agent) };
        Ok((loader.spec(&entry, Some(role), None)?, loader.warnings))
    }
}

/// One side's line-up, after the overrides.
pub(super) struct LineUp<'a> {
    entries: Vec<Entry>,
    /// The file that names the agents, unless the overrides do.
    from: Option<&'a Arc<Source>>,
    pub is_as_written: bool,
}

impl<'a> LineUp<'a> {
    pub fn new(
        entries: Vec<Entry>,
        text: &Option<String>,
        size: Option<usize>,
        file: &'a Arc<Source>,
    ) -> Result<Self, Diagnostic> {
        let is_as_written = text.is_none() && size.is_none();
        let mut side = Self { entries, from: text.is_none().then_some(file), is_as_written };
        if let Some(text) = text {
            side.entries = line_up(text, size.unwrap_or(side.seats()))?;
        }
        if let Some(size) = size {
            resize(&mut side.entries, size);
        }
        Ok(side)
    }

    pub fn seats(&self) -> usize {
        self.entries.iter().map(|entry| entry.count).fold(0, usize::saturating_add)
    }
}

/// Compiled agents by file name: a cast's members are wanted for both sides, and in every row of an experiment.
#[derive(Default)]
pub(crate) struct Programs(BTreeMap<String, Compiled>);

#[derive(Clone)]
struct Compiled {
    program: Arc<Program>,
    character: Option<Arc<Character>>,
    warnings: Diagnostics,
}

pub(super) struct Loader<'a> {
    pub library: &'a mut Library,
    pub warnings: Diagnostics,
    pub outside: OutsideSeats,
    pub programs: Programs,
}

impl<'a> Loader<'a> {
    pub fn new(library: &'a mut Library) -> Self {
        let (warnings, outside, programs) = Default::default();
        Self { library, warnings, outside, programs }
    }

    pub fn warn(&mut self, warning: &Diagnostic) {
        if !self.warnings.contains(warning) {
            self.warnings.push(warning.clone());
        }
    }

    pub fn open(
        &mut self,
        kind: Kind,
        name: &str,
        from: Option<&Arc<Source>>,
    ) -> Result<Arc<Source>, Diagnostic> {
        let Some(from) = from else { return self.library.open(kind, name) };
        self.library.open_from(kind, name, from).map_err(|error| Diagnostic {
            hint: error.hint,
            ..value_error(from, name, 0, error.title)
        })
    }

    /// The source of an agent. For a seat, the name of an outside program comes first.
    fn open_agent(
        &mut self,
        name: &str,
        role: Option<Role>,
        from: Option<&Arc<Source>>,
    ) -> Result<Arc<Source>, Diagnostic> {
        match role.is_some() && self.outside.claim(name) {
            true => Ok(Source::new(name, NO_SOURCE)),
            false => self.open(Kind::Agent, name, from).map_err(|error| {
                if role.is_none() || name.contains(['.', '/', '\\']) {
                    return error;
                }
                error.note(format!(
                    "if another program plays it, run it with `--seat {name}=COMMAND`"
                ))
            }),
        }
    }

    pub fn players(
        &mut self,
        side: &LineUp,
        role: Role,
    ) -> Result<Vec<Arc<AgentSpec>>, Diagnostics> {
        let mut players = Vec::new();
        for entry in &side.entries {
            let spec = self.spec(entry, Some(role), side.from)?;
            players.extend(std::iter::repeat_n(spec, entry.count));
        }
        Ok(players)
    }

    pub fn teachers(
        &mut self,
        names: &[String],
        from: Option<&Arc<Source>>,
    ) -> Result<Vec<Arc<AgentSpec>>, Diagnostics> {
        if names.len() > MAX_TEACHERS {
            let title = format!("a game has at most {MAX_TEACHERS} teachers, not {}", names.len());
            return Err(Diagnostic::error(title).into());
        }
        let mut teachers: Vec<Arc<AgentSpec>> = Vec::new();
        for name in names {
            let teacher = self.spec(&Entry::of(name), None, from)?;
            let is_taken = teachers.iter().any(|other| other.name == teacher.name);
            if is_taken || teacher.name.parse::<SeatId>().is_ok() {
                let title =
                    format!("the name `{}` is taken, so a teacher cannot have it", teacher.name);
                let hint = "a teacher is named after its file: rename the file";
                return Err(Diagnostic::error(title).hint(hint).into());
            }
            teachers.push(teacher);
        }
        Ok(teachers)
    }

    pub fn spec(
        &mut self,
        entry: &Entry,
        role: Option<Role>,
        from: Option<&Arc<Source>>,
    ) -> Result<Arc<AgentSpec>, Diagnostics> {
        let source = self.open_agent(&entry.agent, role, from)?;
        let policy = (entry.policy.as_deref(), from.map(Arc::as_ref));
        let mut spec = self.agent(entry, role, source, from, policy)?;
        let members = cast_members(&spec.program);
        if members.len() > MAX_CAST {
            let title = format!(
                "a cast has at most {MAX_CAST} members, and `{}` has {}",
                spec.name,
                members.len()
            );
            return Err(Diagnostic::error(title).into());
        }
        for (agent, policy) in members.into_iter().filter(|_| role.is_some()) {
            let source = self.open_agent(&agent, role, Some(&spec.source))?;
            let member =
                self.agent(entry, role, source, from, (policy.as_deref(), Some(&spec.source)))?;
            if !cast_members(&member.program).is_empty() {
                let title = format!("`{agent}` is a cast, so it cannot be a member of one");
                return Err(Diagnostic::error(title).into());
            }
            spec.members.push(Arc::new(member));
        }
        Ok(Arc::new(spec))
    }

    fn compile(&mut self, source: &Arc<Source>) -> Result<Compiled, Diagnostics> {
        if !self.programs.0.contains_key(source.name()) {
            let loaded = load_program(self.library, source)?;
            let (character, warnings) = read_character(self.library, source, &loaded.program);
            let warnings = loaded.warnings.into_iter().chain(warnings).collect();
            let program = if character.is_some() {
                without_character(&loaded.program)
            } else {
                loaded.program
            };
            let compiled = Compiled { program, character: character.map(Arc::new), warnings };
            self.programs.0.insert(source.name().to_owned(), compiled);
        }
        let compiled = self.programs.0[source.name()].clone();
        compiled.warnings.iter().for_each(|warning| self.warn(warning));
        Ok(compiled)
    }

    /// One program. `from` is the file of the entry, and `policy` has the file that names the policy.
    fn agent(
        &mut self,
        entry: &Entry,
        role: Option<Role>,
        source: Arc<Source>,
        from: Option<&Arc<Source>>,
        policy: (Option<&str>, Option<&Source>),
    ) -> Result<AgentSpec, Diagnostics> {
        let Compiled { program, character, .. } = self.compile(&source)?;
        let base_program = match from {
            Some(from) => with_entry_settings(program, entry, from)?,
            None => program,
        };
        let (name, (reference, from)) = (source.stem().to_owned(), policy);
        let (program, policy) = if role.is_some() && learner::is_learner(&base_program) {
            let policy =
                Policy::for_learner(self.library, &source, &base_program, reference, from)?;
            (Arc::new(policy.apply_to(&base_program)?), Some(Arc::new(policy)))
        } else if let Some(policy) = reference {
            let title = format!("`{name}` does not learn, so it cannot take the policy `{policy}`");
            let hint = "a learner has a plan for +new_st(State, Reward) or for +reward(Reward)";
            return Err(Diagnostic::error(title).hint(hint).into());
        } else {
            (base_program.clone(), None)
        };
        let follows_arguments = FOLLOWS_ARGUMENTS.facts(program.beliefs()).next().is_some();
        Ok(AgentSpec {
            is_outside: self.outside.claim(source.name()),
            name,
            role,
            source,
            base_program,
            program,
            policy,
            character,
            members: Vec::new(),
            follows_arguments,
        })
    }
}

/// Adds what a scenario's entry gives a program: beliefs, and settings of its deliberation.
fn with_entry_settings(
    mut program: Arc<Program>,
    entry: &Entry,
    file: &Arc<Source>,
) -> Result<Arc<Program>, Diagnostic> {
    type Clause = fn(Term) -> Item;
    let belief: Clause = |term| Item::Belief(term, Location::NOWHERE);
    let setting: Clause = |term| Item::Directive(term!("deliberation", term), Location::NOWHERE);
    let beliefs = entry.beliefs.iter().map(|text| (text, "a belief", belief));
    let settings = entry.deliberation.iter().map(|text| (text, "a way to deliberate", setting));
    for (text, what, clause) in beliefs.chain(settings) {
        let error = |why: String| value_error(file, text, 0, format!("this is not {what}: {why}"));
        let term = parse_term(text)
            .map_err(|errors| error(errors.first().map(|e| e.title.clone()).unwrap_or_default()))?;
        let extended = Program::clone(&program).with([clause(term)]);
        program = Arc::new(extended.map_err(|cause| error(cause.message))?);
    }
    Ok(program)
}
