//! What agents perceive and act on, and the one loop that runs a system in it.

mod grid;
mod process;
mod remote;
#[cfg(test)]
mod tests;
pub(crate) mod world;

use std::ops::ControlFlow;

pub(crate) use self::grid::{Grid, Thing};
pub(crate) use self::process::EnvironmentProcess;
pub(crate) use self::remote::{Exchange, Remote, Reply};
pub(crate) use self::world::World;
use super::agent::ActionRequest;
use super::system::{Progress, System};
use super::term::Term;
use super::trace::{AgentId, Trace};
use crate::files::Diagnostic;
use crate::process::{CommandLine, Stderr};

pub(crate) trait Environment {
    /// Gives agents their first percepts. It is called before a new agent's first cycle.
    fn admit(&mut self, _system: &mut System, _trace: &mut Trace) {}

    /// Takes an action on. Its intention waits until the environment finishes it, now or later.
    fn act(
        &mut self,
        system: &mut System,
        agent: AgentId,
        request: &ActionRequest,
        trace: &mut Trace,
    );

    /// Runs the next reasoning cycle. An environment with work of its own does it here.
    #[inline(always)]
    fn step(&mut self, system: &mut System, trace: &mut Trace) -> Progress {
        system.step(trace)
    }
}

/// Nothing is perceived, and every action succeeds.
pub(crate) struct NoEnvironment;

impl Environment for NoEnvironment {
    fn act(
        &mut self,
        system: &mut System,
        agent: AgentId,
        request: &ActionRequest,
        trace: &mut Trace,
    ) {
        system.reasoner(agent, trace).finish_action(request, Ok(()));
    }
}

/// The same, for a system that may have a schedule. Asking whether it has would slow the others.
pub(crate) struct Scheduled;

impl Environment for Scheduled {
    fn act(
        &mut self,
        system: &mut System,
        agent: AgentId,
        request: &ActionRequest,
        trace: &mut Trace,
    ) {
        NoEnvironment.act(system, agent, request, trace);
    }

    fn step(&mut self, system: &mut System, trace: &mut Trace) -> Progress {
        system.step_as_scheduled(|system, id| system.cycle(id, trace))
    }
}

/// The environment that a plain system is to have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum EnvironmentChoice {
    /// The one that its project names, if any.
    #[default]
    Declared,
    /// A world's file, or the name of a built-in example.
    World(String),
    Process(CommandLine, Stderr),
    /// What a process once replied.
    Recorded(Vec<Exchange>),
}

impl EnvironmentChoice {
    /// The words that ask for it on the command line.
    pub fn flags(&self) -> Vec<String> {
        match self {
            Self::Declared => Vec::new(),
            Self::World(file) => vec![format!("--environment={file}")],
            Self::Process(command, _) => vec!["--environment-command".into(), command.to_string()],
            // A recording does not keep the command.
            Self::Recorded(_) => vec!["--environment-command".into(), "COMMAND".into()],
        }
    }
    pub fn start_process(&self) -> Result<Option<EnvironmentProcess>, Diagnostic> {
        let Self::Process(command, stderr) = self else { return Ok(None) };
        EnvironmentProcess::start(command, *stderr).map(Some)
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
                self.update_percepts(|system| environment.admit(system, trace));
            }
            let (agent, cycle) = match environment.step(&mut self.system, trace) {
                Progress::Ran(agent, cycle) => (agent, cycle),
                Progress::Stopped => return End::Stopped,
                Progress::Quiescent => return End::Quiescent,
            };
            if let Some(request) = &cycle.action {
                environment.act(&mut self.system, agent, request, trace);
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

    /// Runs from the start, untraced: with a process and what to ask of it, or else in the
    /// system's world if it has one.
    #[inline(always)]
    pub fn run_unobserved<T>(
        &mut self,
        process: Option<(&mut EnvironmentProcess, Remote)>,
        mut after_cycle: impl FnMut(&mut System, Ran) -> ControlFlow<T>,
    ) -> Result<End<T>, Diagnostic> {
        let is_alone = process.is_none() && self.system.platform().world().is_none();
        if is_alone && !self.system.has_schedule() {
            return Ok(self.run(&mut NoEnvironment, &mut Trace::off(), after_cycle));
        }
        self.run_in_environment(process, &mut after_cycle)
    }

    #[inline(never)]
    fn run_in_environment<T>(
        &mut self,
        process: Option<(&mut EnvironmentProcess, Remote)>,
        after_cycle: &mut dyn FnMut(&mut System, Ran) -> ControlFlow<T>,
    ) -> Result<End<T>, Diagnostic> {
        // A batch would run past the environment's turn.
        self.batchable = 0;
        let trace = &mut Trace::off();
        let Some((process, mut remote)) = process else {
            return Ok(match World::of(&self.system) {
                Some(mut world) => self.run(&mut world, trace, after_cycle),
                None => self.run(&mut Scheduled, trace, after_cycle),
            });
        };

        loop {
            let end = self.run(&mut remote, trace, &mut *after_cycle);
            let (End::Quiescent, Some(request)) = (&end, remote.request(&self.system)) else {
                return Ok(end);
            };
            let (is_waking, (_, reply)) =
                (remote.is_waking(), process.ask(&request, &self.system)?);
            remote.receive(reply, &mut self.system, trace);
            // Waking counts as a cycle, or a host could not end a run in which no agent stirs.
            let ran = Ran { agent: AgentId::default(), action: None, batched: 0 };
            if is_waking && let ControlFlow::Break(reason) = after_cycle(&mut self.system, ran) {
                return Ok(End::Interrupted(reason));
            }
        }
    }

    /// Runs one reasoning cycle of the next agent that has something to do.
    pub fn step(&mut self, environment: &mut impl Environment, trace: &mut Trace) -> End<Ran> {
        self.run(environment, trace, |_, ran| ControlFlow::Break(ran))
    }
}
