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
}

/// A reasoning cycle that has run, and the action that it carried out.
pub(crate) struct Ran {
    pub agent: AgentId,
    pub action: Option<Term>,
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
        Self { system, perceiving: 0 }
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
            let ran = Ran { agent, action: cycle.action.map(|request| request.action) };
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
