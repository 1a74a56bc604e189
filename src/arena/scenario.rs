//! A scenario, loaded and compiled once for any number of games.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::adapter::adapter;
use super::character::{cast_members, read_character, without_character};
use super::file::{Entry, ScenarioFile, check_rules, check_sides};
use super::outside::OutsideSeats;
use super::overrides::{line_up, resize};
use super::vocabulary::term;
use super::{Overrides, Policy, Vocabulary, learner};
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::load::{load_program, parse_term};
use crate::agentspeak::term::{Location, Term};
use crate::files::{
    Diagnostic, Diagnostics, Kind, Library, Source, counted, field_error, printable, value_error,
};
use crate::game::{Character, Map, Role, Rules, SeatId};
use crate::learn::names::FOLLOWS_ARGUMENTS;

const MAX_TEACHERS: usize = 32;
const MAX_CAST: usize = 64;

/// The source of an outside seat, for whoever looks for one.
const NO_SOURCE: &str = "// Another program plays this seat.\n";

#[derive(Clone)]
pub(crate) struct Scenario {
    pub name: String,
    pub about: String,
    pub map: Arc<Map>,
    pub rules: Rules,
    /// One for each seat, the crew's first. A game's seed deals them to the colours.
    pub players: Vec<Arc<AgentSpec>>,
    pub teachers: Vec<Arc<AgentSpec>>,
    /// It takes the place of one of the players in each game, in whichever role that one has.
    pub guest: Option<Arc<AgentSpec>>,
    /// Whether its file says how the settings change with the number of players.
    pub has_balance: bool,
    pub warnings: Diagnostics,
    pub(super) outside: OutsideSeats,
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
    pub character: Option<Arc<Character>>,
    /// If it is a cast, one of these takes each of its seats.
    pub members: Vec<Arc<AgentSpec>>,
    pub follows_arguments: bool,
    /// Whether another program makes its choices.
    pub is_outside: bool,
}

impl Scenario {
    /// Loads a built-in scenario or a path. `library` is left holding every text that was read.
    pub(crate) fn load(
        library: &mut Library,
        name: &str,
        overrides: &Overrides,
    ) -> Result<Self, Diagnostics> {
        Self::load_reusing(library, &mut Programs::default(), name, overrides)
    }

    /// Compiles only the agents that are not yet among `programs`, which come from the same library.
    pub(crate) fn load_reusing(
        library: &mut Library,
        programs: &mut Programs,
        name: &str,
        overrides: &Overrides,
    ) -> Result<Self, Diagnostics> {
        Self::read(library, Some(programs), name, overrides)
    }

    /// Its map, rules and names, with no players: it cannot be played.
    pub(crate) fn load_setting(library: &mut Library, name: &str) -> Result<Self, Diagnostics> {
        Self::read(library, None, name, &Overrides::default())
    }

    /// With no `programs`, it loads no agent.
    fn read(
        library: &mut Library,
        mut programs: Option<&mut Programs>,
        name: &str,
        overrides: &Overrides,
    ) -> Result<Self, Diagnostics> {
        library.ignore(&overrides.ignored);
        let source = library.open(Kind::Scenario, name)?;
        let (file, rules) = ScenarioFile::parse(&source)?;
        let crew = LineUp::new(file.crew.clone(), &overrides.crew, overrides.crew_size, &source)?;
        let impostors = LineUp::new(
            file.impostors.clone(),
            &overrides.impostors,
            overrides.impostor_count,
            &source,
        )?;
        let ship = overrides.map.as_ref().unwrap_or(&file.map);
        let balance = file
            .balance_for(crew.seats().saturating_add(impostors.seats()), ship)
            .find(|row| row.impostors == impostors.seats());
        let rules = overrides.change(balance.map_or(Ok(rules), |row| row.change(rules))?)?;
        check_rules(&rules).map_err(|(_, title)| Diagnostic::error(title))?;
        check_sides(&rules, crew.seats(), impostors.seats()).map_err(|(field, title)| {
            let is_as_written = crew.is_as_written && impostors.is_as_written;
            if is_as_written {
                field_error(&source, field, title)
            } else {
                Diagnostic::error(title)
            }
        })?;

        let mut loader = Loader {
            outside: overrides.outside.clone(),
            programs: programs.as_deref_mut().map(std::mem::take).unwrap_or_default(),
            ..Loader::new(library)
        };
        let map = match &overrides.map {
            Some(map) => loader.open(Kind::Map, map, None)?,
            None => loader.open(Kind::Map, &file.map, Some(&source))?,
        };
        let map = Arc::new(Map::parse(&map)?);
        let (mut players, mut teachers) = (Vec::new(), Vec::new());
        if let Some(programs) = programs {
            players = loader.players(&crew, Role::Crewmate)?;
            players.extend(loader.players(&impostors, Role::Impostor)?);
            teachers = match &overrides.teachers {
                Some(names) => loader.teachers(names, None)?,
                None => loader.teachers(&file.teachers, Some(&source))?,
            };
            *programs = std::mem::take(&mut loader.programs);
        }
        loader.library.take_warnings().iter().for_each(|warning| loader.warn(warning));
        loader.warnings.extend(overrides.outside.name_clashes());

        let vocabulary = Arc::new(Vocabulary::new(&map, crew.seats() + impostors.seats()));
        Ok(Self {
            name: source.stem().into(),
            guest: None,
            has_balance: !file.balance.is_empty(),
            about: file.about,
            initial_percepts: adapter(&rules)
                .initial_percepts(&vocabulary, &map, impostors.seats())
                .into(),
            warnings: loader.warnings,
            outside: loader.outside,
            map,
            rules,
            players,
            teachers,
            vocabulary,
        })
    }

    /// Makes the first seats of a side outside seats, for which the caller replies.
    pub(crate) fn give_to_program(
        &mut self,
        library: &mut Library,
        role: Role,
        seats: usize,
    ) -> Result<(), Diagnostics> {
        const NAME: &str = "program";
        let mut loader = Loader { outside: vec![NAME.to_owned()].into(), ..Loader::new(library) };
        let spec = loader.spec(&Entry::of(NAME), Some(role), None)?;
        let side: Vec<_> = self.players.iter_mut().filter(|it| it.role == Some(role)).collect();
        if side.len() < seats {
            let side = counted(side.len(), role.name());
            return Err(Diagnostic::error(format!(
                "the game has {side}, so a program cannot play {seats}"
            ))
            .into());
        }
        side.into_iter().take(seats).for_each(|seat| *seat = Arc::clone(&spec));
        Ok(())
    }

    /// The names of the agents that may be dealt a seat.
    pub(crate) fn agent_names(&self) -> impl Iterator<Item = &str> {
        let specs = self.players.iter().chain(&self.guest);
        let dealt = specs.flat_map(|it| {
            if it.members.is_empty() { std::slice::from_ref(it) } else { &it.members }
        });
        dealt.map(|spec| spec.name.as_str())
    }

    /// `3 methodical + 1 rl_impostor`
    pub(crate) fn side_in_words(&self, role: Role) -> String {
        let side: Vec<_> = self.players.iter().filter(|spec| spec.role == Some(role)).collect();
        let groups = side.chunk_by(|a, b| Arc::ptr_eq(a, b));
        let groups = groups.map(|same| format!("{} {}", same.len(), printable(&same[0].name)));
        groups.collect::<Vec<_>>().join(" + ")
    }

    /// Makes this agent the [`guest`](Self::guest), with no policy.
    pub(super) fn invite(
        &mut self,
        library: &mut Library,
        agent: &str,
    ) -> Result<Arc<AgentSpec>, Diagnostics> {
        let entry = Entry { policy: Some(Policy::UNTRAINED.into()), ..Entry::of(agent) };
        let guest = Loader::new(library).spec(&entry, Some(Role::Crewmate), None)?;
        Ok(self.guest.insert(guest).clone())
    }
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

/// Compiled agents by file name: a cast's members are wanted for both sides, and in every row of an experiment.
#[derive(Default)]
pub(crate) struct Programs(BTreeMap<String, Compiled>);

#[derive(Clone)]
struct Compiled {
    program: Arc<Program>,
    character: Option<Arc<Character>>,
    warnings: Diagnostics,
}

struct Loader<'a> {
    library: &'a mut Library,
    warnings: Diagnostics,
    outside: OutsideSeats,
    programs: Programs,
}

impl<'a> Loader<'a> {
    fn new(library: &'a mut Library) -> Self {
        let (warnings, outside, programs) = Default::default();
        Self { library, warnings, outside, programs }
    }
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
