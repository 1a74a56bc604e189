//! A scenario, loaded and compiled once for any number of games.

use std::sync::Arc;

use super::adapter::adapter;
use super::file::{Entry, ScenarioFile, check_rules, check_sides};
use super::overrides::{line_up, resize};
use super::vocabulary::term;
use super::{Overrides, Policy, Vocabulary, learner};
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::load::{load_program, parse_term};
use crate::agentspeak::term::{Location, Term};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, field_error, value_error};
use crate::game::{Map, Role, Rules, SeatId};

const MAX_TEACHERS: usize = 32;

#[derive(Clone)]
pub(crate) struct Scenario {
    pub name: String,
    pub about: String,
    pub map: Arc<Map>,
    pub rules: Rules,
    /// One for each seat, the crew's first. A game's seed deals them to the colours.
    pub players: Vec<Arc<AgentSpec>>,
    pub teachers: Vec<Arc<AgentSpec>>,
    pub warnings: Diagnostics,
    pub(super) vocabulary: Arc<Vocabulary>,
    /// The percepts with which every seat starts.
    pub(super) initial_percepts: Arc<[Term]>,
}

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
}

impl Scenario {
    /// Loads a built-in scenario or a path. `library` is left holding every text that was read.
    pub(crate) fn load(
        library: &mut Library,
        name: &str,
        overrides: &Overrides,
    ) -> Result<Self, Diagnostics> {
        let source = library.open(Kind::Scenario, name)?;
        let (file, rules) = ScenarioFile::parse(&source)?;
        let rules = overrides.change(rules)?;
        check_rules(&rules).map_err(|(_, title)| Diagnostic::error(title))?;

        let crew = LineUp::new(file.crew, &overrides.crew, overrides.crew_size, &source)?;
        let impostors =
            LineUp::new(file.impostors, &overrides.impostors, overrides.impostor_count, &source)?;
        check_sides(&rules, crew.seats(), impostors.seats()).map_err(|(field, title)| {
            let is_as_written = crew.is_as_written && impostors.is_as_written;
            if is_as_written {
                field_error(&source, field, title)
            } else {
                Diagnostic::error(title)
            }
        })?;

        let mut loader = Loader { library, warnings: Diagnostics::default() };
        let map = match &overrides.map {
            Some(map) => loader.open(Kind::Map, map, None)?,
            None => loader.open(Kind::Map, &file.map, Some(&source))?,
        };
        let map = Arc::new(Map::parse(&map)?);
        let mut players = loader.players(&crew, Role::Crewmate)?;
        players.extend(loader.players(&impostors, Role::Impostor)?);
        let teachers = match &overrides.teachers {
            Some(names) => loader.teachers(names, None)?,
            None => loader.teachers(&file.teachers, Some(&source))?,
        };
        loader.library.take_warnings().iter().for_each(|warning| loader.warn(warning));

        let vocabulary = Arc::new(Vocabulary::new(&map, players.len()));
        Ok(Self {
            name: source.stem().into(),
            about: file.about,
            initial_percepts: adapter(&rules)
                .initial_percepts(&vocabulary, &map, impostors.seats())
                .into(),
            warnings: loader.warnings,
            map,
            rules,
            players,
            teachers,
            vocabulary,
        })
    }
}

/// One side's line-up, after the overrides.
struct LineUp<'a> {
    entries: Vec<Entry>,
    /// The file that names the agents, unless the overrides do.
    from: Option<&'a Arc<Source>>,
    is_as_written: bool,
}

impl<'a> LineUp<'a> {
    fn new(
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

    fn seats(&self) -> usize {
        self.entries.iter().map(|entry| entry.count).fold(0, usize::saturating_add)
    }
}

struct Loader<'a> {
    library: &'a mut Library,
    warnings: Diagnostics,
}

impl Loader<'_> {
    fn warn(&mut self, warning: &Diagnostic) {
        if !self.warnings.contains(warning) {
            self.warnings.push(warning.clone());
        }
    }

    fn open(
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

    fn players(&mut self, side: &LineUp, role: Role) -> Result<Vec<Arc<AgentSpec>>, Diagnostics> {
        let mut players = Vec::new();
        for entry in &side.entries {
            let spec = self.spec(entry, Some(role), side.from)?;
            players.extend(std::iter::repeat_n(spec, entry.count));
        }
        Ok(players)
    }

    fn teachers(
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

    fn spec(
        &mut self,
        entry: &Entry,
        role: Option<Role>,
        from: Option<&Arc<Source>>,
    ) -> Result<Arc<AgentSpec>, Diagnostics> {
        let source = self.open(Kind::Agent, &entry.agent, from)?;
        let loaded = load_program(self.library, &source)?;
        loaded.warnings.iter().for_each(|warning| self.warn(warning));
        let base_program = match from {
            Some(from) => with_entry_settings(loaded.program, entry, from)?,
            None => loaded.program,
        };
        let (name, reference) = (source.stem().to_owned(), entry.policy.as_deref());
        let (program, policy) = if role.is_some() && learner::is_learner(&base_program) {
            let from = from.map(Arc::as_ref);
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
        Ok(Arc::new(AgentSpec { name, role, source, base_program, program, policy }))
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
