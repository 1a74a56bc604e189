//! A system of agents, as a value: the same seed and the same calls give the same run.

mod memory;
mod platform;
mod schedule;
mod scheduler;
mod sleepers;

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use self::memory::Memory;
pub use self::platform::{Channels, Limits, Loader, Message, Output, OutputKind, Platform};
pub use self::schedule::{Choice, Schedule, Script};
pub use self::scheduler::{Branch, Movers, Unlisted};
use super::agent::{Agent, Cycle, Reasoner, Slot};
use super::code::Program;
use super::environment::world;
use super::fault::Fault;
use super::key::{KeyWriter, Keyed};
use super::points::Stage;
use super::term::{Symbol, Term};
use super::trace::{AgentId, Evidence, Named, Trace};

/// How far the clock creeps each time that every busy agent has had a cycle.
const ROUND: Duration = Duration::from_micros(10);

/// Up to this many agents, asking each whether it is idle costs less than keeping track.
const FEW_AGENTS: usize = 32;

#[derive(Clone)]
pub struct System {
    agents: Vec<Agent>,
    platform: Platform,
    /// Seeds a stream for each new agent.
    seeds: Xoshiro256PlusPlus,
    /// Whose turn it is in [`Self::step`].
    turn: usize,
    /// For a search, the minds that may have changed since it was last told of them.
    touched: Movers,
}

/// What one step of a system did.
#[derive(Clone, Debug)]
pub enum Progress {
    Ran(AgentId, Cycle),
    /// An agent called `.stopMAS`.
    Stopped,
    /// No agent has anything to do, now or at any later time.
    Quiescent,
}

impl System {
    pub fn new(seed: u64) -> Self {
        let seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            agents: Vec::new(),
            platform: Platform::default(),
            seeds,
            turn: 0,
            touched: Movers::default(),
        }
    }

    pub fn add_agent(
        &mut self,
        name: Symbol,
        program: Arc<Program>,
        trace: &mut Trace,
    ) -> Result<AgentId, Fault> {
        let id = self.platform.spawn(name, program)?;
        self.start_spawned(trace);
        Ok(id)
    }

    /// Adds the world, which no agent can send to or list. It comes after the agents, so that they
    /// have the random streams that they would have without it.
    pub fn add_world(&mut self, program: Arc<Program>, trace: &mut Trace) -> Result<(), Fault> {
        let mut name = world::NAME.to_owned();
        while self.platform.find(Symbol::new(&name)).is_some() {
            name.push('_');
        }
        let id = self.add_agent(Symbol::new(&name), program, trace)?;
        self.platform.set_channels(id, Channels::NONE);
        self.platform.world = Some(id);
        Ok(())
    }

    fn start_spawned(&mut self, trace: &mut Trace) {
        for program in std::mem::take(&mut self.platform.unborn) {
            let id = AgentId(self.agents.len() as u32);
            let random = Xoshiro256PlusPlus::from_rng(&mut self.seeds);
            self.agents.push(Agent::new(id, self.platform.name(id), program, random));
            self.reasoner(id, trace).boot();
        }
    }

    /// Every agent that there has been, oldest first.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Agent)> {
        (0..).map(AgentId).zip(&self.agents)
    }

    /// The agents that are alive, oldest first, without the world.
    pub fn living(&self) -> impl Iterator<Item = AgentId> {
        let all = self.agents().map(|(id, _)| id);
        all.filter(|&id| self.platform.is_alive(id) && Some(id) != self.platform.world)
    }

    /// How many agents there have been and how many live, which changes whenever [`Self::living`] does.
    pub(super) fn population(&self) -> (usize, usize) {
        (self.agents.len(), self.platform.living_count())
    }

    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    pub fn agent(&self, id: AgentId) -> &Agent {
        &self.agents[id.0 as usize]
    }

    pub fn platform(&self) -> &Platform {
        &self.platform
    }

    pub fn platform_mut(&mut self) -> &mut Platform {
        &mut self.platform
    }

    /// For giving an agent percepts, results and edits.
    #[inline]
    pub fn reasoner<'r>(&'r mut self, id: AgentId, trace: &'r mut Trace) -> Reasoner<'r> {
        self.touched = self.touched.with(Movers::of(id));
        if let Some(keeper) = trace.point_keeper() {
            keeper.note_news();
        }
        self.reasoner_for_cycle(id, trace)
    }

    /// Keeps a point, if the trace does and a host has changed a mind since the last.
    #[inline(always)]
    pub fn keep_point(&self, id: AgentId, trace: &mut Trace) {
        if trace.keeps_points() {
            trace.begin(Stage::Host, (self.agent(id), &self.platform));
        }
    }

    /// A scheduler notes whose cycle it is, and round robin need not.
    #[inline]
    fn reasoner_for_cycle<'r>(&'r mut self, id: AgentId, trace: &'r mut Trace) -> Reasoner<'r> {
        self.platform.sleepers.wake(id);
        Reasoner::new(&mut self.agents[id.0 as usize], &mut self.platform, trace)
    }

    /// Runs one reasoning cycle of one agent.
    #[inline(always)]
    pub fn cycle(&mut self, id: AgentId, trace: &mut Trace) -> Cycle {
        let cycle = self.reasoner_for_cycle(id, trace).cycle();
        self.end_cycle(&cycle, trace);
        cycle
    }

    /// A cycle of the world, which stays with the intention that is `running`.
    pub(super) fn cycle_keeping_to(
        &mut self,
        id: AgentId,
        running: &mut Option<Slot>,
        trace: &mut Trace,
    ) -> Cycle {
        let cycle = self.reasoner(id, trace).cycle_keeping_to(running);
        self.end_cycle(&cycle, trace);
        cycle
    }

    /// A cycle of the intention that is the agent's script, if it can take a step.
    pub fn cycle_script(&mut self, id: AgentId, trace: &mut Trace) -> Option<Cycle> {
        let cycle = self.reasoner(id, trace).cycle_script()?;
        self.end_cycle(&cycle, trace);
        Some(cycle)
    }

    #[inline(always)]
    fn end_cycle(&mut self, cycle: &Cycle, trace: &mut Trace) {
        if !self.platform.unborn.is_empty() {
            self.start_spawned(trace);
        }
        if self.platform.memory.note_cycles(1, cycle.work) {
            self.enforce_memory_limit();
        }
    }

    /// Whether a cycle of this agent would do nothing just now.
    #[inline(always)]
    pub fn is_idle(&self, id: AgentId) -> bool {
        let mind = self.agent(id).mind();
        let is_due = || mind.next_timer().is_some_and(|due| due <= self.platform.now);
        !self.platform.is_alive(id)
            || !(mind.has_work() || !self.platform.mailbox(id).is_empty() || is_due())
    }

    /// Whether no agent that is yet to have its turn in this round has anything to do.
    pub fn is_round_over(&self) -> bool {
        self.agents().skip(self.turn).all(|(id, _)| self.is_idle(id))
    }

    pub fn advance_clock(&mut self, by: Duration) {
        self.platform.now = self.platform.now.saturating_add(by);
    }

    /// Runs a cycle of the next agent that has something to do. The clock creeps while any has,
    /// and jumps to the next timer when none has.
    #[inline(always)]
    pub fn step(&mut self, trace: &mut Trace) -> Progress {
        self.step_with(
            #[inline(always)]
            |system, id| system.cycle(id, trace),
        )
    }

    #[inline(always)]
    pub(super) fn step_with(
        &mut self,
        cycle: impl FnOnce(&mut Self, AgentId) -> Cycle,
    ) -> Progress {
        let mut idle = 0;
        loop {
            if self.turn >= self.agents.len() {
                self.turn = 0;
                self.advance_clock(ROUND);
            }
            if self.platform.has_stopped() {
                return Progress::Stopped;
            }
            if idle >= self.agents.len() {
                let next = self
                    .next_timer()
                    .filter(|&it| self.platform.alarm.is_none_or(|alarm| it < alarm));
                let Some(next) = next else { return Progress::Quiescent };
                (self.platform.now, idle) = (next.max(self.platform.now), 0);
                continue;
            }
            let id = AgentId(self.turn as u32);
            self.turn += 1;
            if !self.is_idle(id) {
                return Progress::Ran(id, cycle(self, id));
            }
            idle += 1;
            if self.agents.len() > FEW_AGENTS {
                idle += self.skip_sleepers(id, self.agents.len() - idle);
            }
        }
    }

    /// Does at once what up to `most` more steps would, if they would all go to the agent of the last
    /// one and do nothing that can be seen from outside it. Returns how many.
    #[inline(never)]
    pub fn run_ahead(&mut self, id: AgentId, most: u32, trace: &mut Trace) -> u32 {
        let is_alone = || self.agents().all(|(other, _)| (other == id) != self.is_idle(other));
        if self.agents.len() > FEW_AGENTS || !is_alone() {
            return 0;
        }
        let rounds =
            |due: Duration| due.saturating_sub(self.platform.now).as_nanos() / ROUND.as_nanos();
        let quiet = self.next_timer().map_or(u128::MAX, |due| rounds(due).saturating_sub(1));
        let (cycles, work) = self.reasoner(id, trace).run_ahead(quiet.min(most.into()) as u64);
        self.advance_clock(ROUND * cycles as u32);
        if self.platform.memory.note_cycles(cycles, work) {
            self.enforce_memory_limit();
        }
        cycles as u32
    }

    /// Moves the turn past at most `most` idle agents, and says how many.
    #[inline(never)]
    fn skip_sleepers(&mut self, idle: AgentId, most: usize) -> usize {
        let timer = self.agent(idle).mind().next_timer().filter(|_| self.platform.is_alive(idle));
        self.platform.sleepers.put_to_sleep(idle, timer);
        let next = self.platform.sleepers.next_awake(self.turn, self.platform.now);
        let skipped = (next - self.turn).min(most);
        self.turn += skipped;
        skipped
    }

    fn next_timer(&self) -> Option<Duration> {
        let awake = self.platform.sleepers.awake(self.agents.len());
        let timers = awake
            .filter(|&id| self.platform.is_alive(id))
            .filter_map(|id| self.agent(id).mind().next_timer());
        timers.chain(self.platform.sleepers.next_timer()).chain(self.platform.stop_at).min()
    }

    #[inline]
    pub fn has_output(&self) -> bool {
        !self.platform.output.is_empty()
    }

    /// What the agents have printed and been warned of since the last call.
    pub fn take_output(&mut self) -> Vec<Output> {
        self.platform.output_bytes = 0;
        std::mem::take(&mut self.platform.output)
    }

    /// Every answer of a detached formula in an agent's mind. Nothing changes, its random stream
    /// included.
    pub fn query(&self, id: AgentId, formula: &Term) -> Result<Vec<Named>, Fault> {
        self.agent(id).query_with(&self.platform, formula, |mut agent, template| {
            agent.all_answers(template, formula)
        })
    }

    /// Why a detached formula holds in an agent's mind, or where it stops. Nothing changes.
    pub fn explain(&self, id: AgentId, formula: &Term) -> Result<Evidence, Fault> {
        self.agent(id).explain(&self.platform, formula)
    }
}

impl Agent {
    /// As [`System::query`], for a formula whose answers must follow from the [key](Keyed) of the state.
    pub fn query_state(&self, platform: &Platform, formula: &Term) -> Result<Vec<Named>, Fault> {
        self.query_with(platform, formula, |mut agent, template| {
            agent.platform.follow(Branch::default());
            let answers = agent.all_answers(template, formula)?;
            let branch = agent.platform.take_branch();
            if branch.unlisted.is_some() || branch.shows_ids || branch.choices().next().is_some() {
                return Err(Fault::bad_argument("it depends on chance, the clock or an id"));
            }
            Ok(answers)
        })
    }

    fn query_with(
        &self,
        platform: &Platform,
        formula: &Term,
        solve: impl FnOnce(Reasoner<'_>, &Term) -> Result<Vec<Term>, Fault>,
    ) -> Result<Vec<Named>, Fault> {
        let mut variables = Vec::new();
        formula.for_each_variable(&mut |var| variables.push(var));
        variables.retain(|var| !var.is_ignored());
        variables.sort_by_key(|var| var.index());
        variables.dedup_by_key(|var| var.index());
        let template = Term::list(variables.iter().copied().map(Term::Var));
        let answers = self.on_copy(platform, Trace::off(), |agent| solve(agent, &template))?;
        let name = |answer: &Term| {
            variables.iter().map(|var| var.name()).zip(answer.items().cloned()).collect()
        };
        Ok(answers.iter().map(name).collect())
    }
}

impl Keyed for System {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { agents: _, platform, seeds: _, turn: _, touched: _ } = self;
        key.part(|key| platform.write_key(key));
        for (id, agent) in self.agents().filter(|&(id, _)| platform.is_alive(id)) {
            key.mind_part(id, |key| agent.write_key(key));
        }
    }
}
