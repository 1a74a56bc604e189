//! A scenario, loaded and compiled once for any number of games.

use std::sync::Arc;

use super::adapter::adapter;
use super::file::{Entry, ScenarioFile, check_rules, check_sides};
use super::loader::{AgentSpec, LineUp, Loader, Programs};
use super::outside::OutsideSeats;
use super::{Overrides, Policy, Vocabulary};
use crate::agentspeak::term::Term;
use crate::files::{Diagnostic, Diagnostics, Kind, Library, counted, field_error, printable};
use crate::game::{Map, Role, Rules};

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
    /// Whether teachers reach every seat, and players answer from their percepts. Only a recording
    /// from the first release, which had those faults, is run so.
    pub has_open_minds: bool,
    pub warnings: Diagnostics,
    pub(super) outside: OutsideSeats,
    pub(super) vocabulary: Arc<Vocabulary>,
    /// The percepts with which every seat starts.
    pub(super) initial_percepts: Arc<[Term]>,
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
            has_open_minds: false,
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
