//! What agents perceive and act on, and the one loop that runs a system in it.

use std::ops::ControlFlow;

use super::system::{Progress, System};
use super::term::{Symbol, Term};
use super::trace::{AgentId, Trace};

pub(crate) trait Environment {
    /// Brings every agent's percepts up to date. It is called before an agent's first cycle, and
    /// after every action.
    fn update_percepts(&self, system: &mut System, trace: &mut Trace);

    /// Carries an action out, or gives the reason for refusing it.
    fn act(&mut self, agent: Symbol, action: &Term) -> Result<(), String>;
}

/// Nothing is perceived, and every action succeeds.
pub(crate) struct NoEnvironment;

impl Environment for NoEnvironment {
    fn update_percepts(&self, _: &mut System, _: &mut Trace) {}

    fn act(&mut self, _: Symbol, _: &Term) -> Result<(), String> {
        Ok(())
    }
}

/// A system that runs in an environment. The environment is passed to each call, since the
/// library's users keep theirs.
#[derive(Clone)]
pub(crate) struct Runner {
    pub system: System,
    /// How many of the agents have had their first percepts.
    perceiving: usize,
    /// Within this many cycles, those that nothing can see may be run in batches.
    batchable: u64,
    /// How many cycles to run singly before the next try at a batch, and after one that fails.
    until_batch: u32,
    patience: u32,
}

const MAX_BATCH: u64 = 1 << 16;
const MIN_USEFUL_BATCH: u32 = 4;
const MAX_PATIENCE: u32 = 256;

/// A reasoning cycle that has run, and the action that it carried out.
pub(crate) struct Ran {
    pub agent: AgentId,
    pub action: Option<Term>,
    /// How many more cycles of the agent followed in a batch.
    pub batched: u32,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End<T> {
    /// An agent called `.stopMAS`.
    Stopped,
    /// No agent has anything to do, now or at any later time.
    Quiescent,
    /// The caller ended it.
    Interrupted(T),
}

impl Runner {
    pub fn new(system: System) -> Self {
        Self { system, perceiving: 0, batchable: 0, until_batch: 0, patience: 1 }
    }

    /// For a host that need not hear of each of the next `cycles`. The run is the same, but faster.
    pub fn batching(self, cycles: u64) -> Self {
        Self { batchable: cycles, ..self }
    }

    #[inline(always)]
    fn run_batch(&mut self, agent: AgentId, trace: &mut Trace) -> u32 {
        self.batchable = self.batchable.saturating_sub(1);
        if self.until_batch > 0 || self.batchable == 0 {
            self.until_batch = self.until_batch.saturating_sub(1);
            return 0;
        }
        let batched = self.system.run_ahead(agent, self.batchable.min(MAX_BATCH) as u32, trace);
        self.batchable -= u64::from(batched);
        (self.until_batch, self.patience) = match batched {
            MIN_USEFUL_BATCH.. => (0, 1),
            _ => (self.patience, (2 * self.patience).min(MAX_PATIENCE)),
        };
        batched
    }

    /// Lets `update` give every agent its percepts.
    pub fn update_percepts(&mut self, update: impl FnOnce(&mut System)) {
        self.perceiving = self.system.agent_count();
        update(&mut self.system);
    }

    /// Runs reasoning cycles, each with its action, until the system ends or `after_cycle` breaks.
    #[inline]
    pub fn run<T>(
        &mut self,
        environment: &mut impl Environment,
        trace: &mut Trace,
        mut after_cycle: impl FnMut(&mut System, Ran) -> ControlFlow<T>,
    ) -> End<T> {
        loop {
            if self.perceiving < self.system.agent_count() {
                self.update_percepts(|system| environment.update_percepts(system, trace));
            }
            let (agent, cycle) = match self.system.step(trace) {
                Progress::Ran(agent, cycle) => (agent, cycle),
                Progress::Stopped => return End::Stopped,
                Progress::Quiescent => return End::Quiescent,
            };
            if let Some(request) = &cycle.action {
                let outcome = environment.act(self.system.agent(agent).name(), &request.action);
                self.update_percepts(|system| environment.update_percepts(system, trace));
                self.system.reasoner(agent, trace).finish_action(request, outcome);
            }
            let is_quiet = cycle.action.is_none() && !self.system.has_output();
            self.until_batch = self.until_batch.max(u32::from(!is_quiet));
            let batched = self.run_batch(agent, trace);
            let ran = Ran { agent, action: cycle.action.map(|request| request.action), batched };
            if let ControlFlow::Break(reason) = after_cycle(&mut self.system, ran) {
                return End::Interrupted(reason);
            }
        }
    }

    /// Runs one reasoning cycle of the next agent that has something to do.
    pub fn step(&mut self, environment: &mut impl Environment, trace: &mut Trace) -> End<Ran> {
        self.run(environment, trace, |_, ran| ControlFlow::Break(ran))
    }
}
