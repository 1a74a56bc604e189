//! A game or a plain system with its past. The interface and the console talk only to this.

mod branches;
mod stopping;
mod travel;

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(super) use self::branches::{Branch, happenings};
use self::stopping::Watch;
pub(crate) use self::stopping::WatchView;
pub(super) use self::stopping::told;
use super::breakpoint::{Breakpoint, Catch};
use super::console::Settings;
use super::history::{History, Position};
use super::origin::{Origin, Subject};
use super::voice::Voice;
use super::why::{Explanation, Inquiry, Node, Question};
use super::world::{Blocked, TargetState};
use super::{Moment, mind};
use crate::agentspeak::system::System;
use crate::agentspeak::trace::AgentId;
use crate::arena::{Input, Overrides, Simulation};
use crate::files::{Diagnostics, Library, printable};
use crate::game::{GameEvent, Map, SeatId, Tick};

#[derive(Clone)]
pub(crate) struct Session {
    title: String,
    seed: u64,
    branches: Vec<Branch>,
    current: usize,
    /// The instant that every accessor shows.
    pub(super) at: Position,
    selected: AgentId,
    breakpoints: Vec<Breakpoint>,
    watches: Vec<Watch>,
    /// What the latest move stopped on, until the next.
    pub(super) caught: Option<Catch>,
    pub(super) notices: Vec<String>,
    pub(super) settings: Settings,
    interrupt: Arc<AtomicBool>,
}

/// Opening.
impl Session {
    /// A built-in scenario or the path of one.
    pub(crate) fn game(
        scenario: &str,
        overrides: &Overrides,
        seed: u64,
    ) -> Result<Self, Diagnostics> {
        Self::game_in(Library::new(), scenario, overrides, seed)
    }

    /// A scenario some of whose files may exist only in `library`.
    pub(crate) fn game_in(
        library: Library,
        scenario: &str,
        overrides: &Overrides,
        seed: u64,
    ) -> Result<Self, Diagnostics> {
        let subject =
            Subject::Game { scenario: scenario.to_owned(), overrides: overrides.clone().into() };
        Self::new(Rc::new(Origin::load(subject, library)?), seed)
    }

    /// `.asl` files, or a `.mas2j` file.
    pub(crate) fn system(files: &[String], seed: u64) -> Result<Self, Diagnostics> {
        let subject = Subject::System { files: files.to_vec() };
        Self::new(Rc::new(Origin::load(subject, Library::new())?), seed)
    }

    pub(super) fn new(origin: Rc<Origin>, seed: u64) -> Result<Self, Diagnostics> {
        let (world, births) = origin.start(seed)?;
        Ok(Self {
            title: printable(&origin.title()).into_owned(),
            seed,
            notices: origin
                .warnings
                .iter()
                .map(|warning| printable(&warning.title).into_owned())
                .collect(),
            branches: vec![Branch::original(origin, History::new(world.clone(), births))],
            current: 0,
            selected: AgentId::default(),
            breakpoints: Breakpoint::for_annotations(1, &world).into_iter().collect(),
            at: Position { moment: Moment::START, world },
            watches: Vec::new(),
            caught: None,
            settings: Settings::default(),
            interrupt: Arc::default(),
        })
    }

    /// Starts afresh, with the same breakpoints and watches.
    pub(crate) fn restart(&mut self, seed: u64) {
        // What has started with one seed starts with any.
        let Ok(fresh) = Self::new(Rc::clone(&self.branch().origin), seed) else { return };
        (self.seed, self.branches, self.current) = (seed, fresh.branches, 0);
        self.notices = fresh.notices;
        self.stand(fresh.at);
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// What the user should know about what was opened.
    pub(crate) fn notices(&self) -> &[String] {
        &self.notices
    }

    pub(crate) fn load_warnings(&self) -> &Diagnostics {
        &self.branch().origin.warnings
    }

    /// The command that opens this run again, without its inputs.
    pub(crate) fn reopen_command(&self) -> String {
        self.branch().origin.subject.command(self.seed)
    }

    /// Setting this makes whatever long call is under way return.
    pub(crate) fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupt)
    }
}

/// The present instant.
impl Session {
    pub(super) fn branch(&self) -> &Branch {
        &self.branches[self.current]
    }

    pub(super) fn branch_number(&self) -> usize {
        self.current
    }

    pub(super) fn history(&self) -> &History {
        &self.branch().history
    }

    pub(super) fn world(&self) -> &TargetState {
        &self.at.world
    }

    pub(super) fn voice(&self) -> Voice<'_> {
        Voice(self.world())
    }

    /// `None` for a plain system, and where a recording's minds are unavailable.
    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.world().simulation()
    }

    pub(crate) fn minds(&self) -> Option<&System> {
        self.world().minds()
    }

    pub(crate) fn map(&self) -> Option<&Arc<Map>> {
        self.world().map()
    }

    pub(crate) fn game_event(&self, index: usize) -> Option<GameEvent> {
        self.world().log().get(index).map(|line| line.event)
    }

    pub(crate) fn now(&self) -> Moment {
        self.at.moment
    }

    /// The tick of the latest step. In a plain system a tick is a round of the agents.
    pub(crate) fn tick(&self) -> Tick {
        self.world().tick()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.world().blocked() == Some(Blocked::Over) && !self.is_rewound()
    }

    pub(crate) fn is_rewound(&self) -> bool {
        self.now() < self.history().frontier()
    }

    /// Whether a human has held a seat on this branch.
    pub(crate) fn has_human(&self) -> bool {
        self.history().inputs().any(|(.., input)| matches!(input, Input::TakeSeat(_)))
    }

    fn seats(&self) -> impl Iterator<Item = SeatId> + use<> {
        SeatId::all(match self.world().log().first().map(|line| line.event) {
            Some(GameEvent::Launched { seats, .. }) => seats.into(),
            _ => 0,
        })
    }

    /// The seats in order and then the teachers, or a plain system's agents, oldest first.
    pub(crate) fn agents(&self) -> Vec<AgentId> {
        match self.minds() {
            Some(minds) => minds.agents().map(|(id, _)| id).collect(),
            None => self.seats().map(|seat| self.agent_of(seat)).collect(),
        }
    }

    pub(crate) fn seat_of(&self, agent: AgentId) -> Option<SeatId> {
        self.seats().nth(agent.0 as usize)
    }

    pub(crate) fn agent_of(&self, seat: SeatId) -> AgentId {
        AgentId(seat.index() as u32)
    }

    pub(crate) fn name(&self, agent: AgentId) -> String {
        printable(&self.voice().name(agent)).into_owned()
    }

    /// "methodical impostor", "teacher", or a plain agent's file.
    pub(crate) fn role_label(&self, agent: AgentId) -> String {
        let label = match self.simulation().map(|game| game.spec(agent)) {
            Some(part) => match part.role.map(|role| role.name()) {
                Some(role) if !part.name.ends_with(role) => format!("{} {role}", part.name),
                _ => part.name.clone(),
            },
            None => self
                .files_of(agent)
                .first()
                .and_then(|file| file.rsplit('/').next())
                .unwrap_or_default()
                .to_owned(),
        };
        printable(&label).into_owned()
    }

    /// The sources of an agent's plans, its own file first.
    pub(crate) fn files_of(&self, agent: AgentId) -> Vec<String> {
        let own = self.simulation().map(|game| game.spec(agent).source.name());
        let of_plans = mind::plans(self.world(), agent).filter(|plan| plan.at.line > 0);
        let names = own.into_iter().chain(of_plans.map(|plan| plan.at.file.as_str()));
        let mut files: Vec<String> =
            names.collect::<indexmap::IndexSet<_>>().into_iter().map(str::to_owned).collect();
        if own.is_none() {
            let stem = format!("{}.asl", self.voice().name(agent));
            files.sort_by_key(|file| !file.ends_with(&stem));
        }
        files
    }

    pub(crate) fn source(&self, file: &str) -> Option<&str> {
        let mut sources = self.branch().origin.library.sources();
        sources.find(|source| source.name() == file).map(|source| source.text())
    }

    pub(crate) fn selected(&self) -> AgentId {
        self.selected
    }

    pub(crate) fn select(&mut self, agent: AgentId) {
        if self.agents().contains(&agent) {
            self.selected = agent;
        }
    }

    /// The agent that reasoned or acted last.
    pub(crate) fn acting(&self) -> Option<AgentId> {
        self.history().beats_back(self.now()).take(8).find_map(|(_, beat)| {
            let seat = || self.world().log().get(beat.events.clone())?.first()?.event.actor();
            beat.actor.or_else(|| seat().map(|seat| self.agent_of(seat)))
        })
    }

    /// Stands somewhere else in time, where the selected agent may not exist yet.
    pub(super) fn stand(&mut self, at: Position) {
        (self.at, self.caught) = (at, None);
        if !self.agents().contains(&self.selected) {
            self.selected = AgentId::default();
        }
    }
}

/// Asking why.
impl Session {
    pub(super) fn inquiry(&self) -> Inquiry<'_> {
        Inquiry::new(self.history(), &self.at)
    }

    pub(crate) fn why(&self, question: &Question) -> Explanation {
        let stopped_on = self.caught.as_ref().filter(|caught| {
            caught.is_action
                && caught.hit.agent.is_some_and(|agent| *question == Question::LastAction(agent))
        });
        self.inquiry().answer(stopped_on.map_or(question, |caught| &caught.question))
    }

    /// Works out the children of a node that has [`more`](Node::more).
    pub(crate) fn unfold(&self, node: &mut Node) {
        self.inquiry().unfold(node);
    }
}
