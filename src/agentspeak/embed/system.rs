use std::collections::BTreeMap;
use std::fmt;

use super::{Beliefs, Error, Program, Term};
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::environment::{self, End, Runner};
use crate::agentspeak::system::{self, OutputKind};
use crate::agentspeak::term::Symbol;
use crate::agentspeak::trace::{AgentId, Trace};

/// The world that agents perceive and act on.
pub trait Environment {
    /// All that an agent perceives now. It is asked at the start and after every action.
    fn percepts(&self, agent: &str) -> Vec<Term>;

    /// Carries an action out.
    ///
    /// # Errors
    /// The reason for a refusal, which fails the agent's step with `error(action_failed)`.
    fn act(&mut self, agent: &str, action: &Term) -> Result<(), String>;
}

/// No environment: nothing is perceived, and every action succeeds.
impl Environment for () {
    fn percepts(&self, _: &str) -> Vec<Term> {
        Vec::new()
    }

    fn act(&mut self, _: &str, _: &Term) -> Result<(), String> {
        Ok(())
    }
}

/// A user's environment, as the run loop takes one.
struct Embedded<'e, E>(&'e mut E);

impl<E: Environment> environment::Environment for Embedded<'_, E> {
    fn admit(&mut self, system: &mut system::System, trace: &mut Trace) {
        update_percepts(self.0, system, trace);
    }

    fn act(
        &mut self,
        system: &mut system::System,
        agent: AgentId,
        request: &ActionRequest,
        trace: &mut Trace,
    ) {
        let outcome =
            self.0.act(system.agent(agent).name().as_str(), &Term(request.action.clone()));
        update_percepts(self.0, system, trace);
        system.reasoner(agent, trace).finish_action(request, outcome);
    }
}

fn update_percepts(environment: &impl Environment, system: &mut system::System, trace: &mut Trace) {
    let agents: Vec<_> = system.agents().map(|(id, agent)| (id, agent.name())).collect();
    for (id, name) in agents {
        let percepts: Vec<_> =
            environment.percepts(name.as_str()).into_iter().map(|it| it.0.detached()).collect();
        system.reasoner(id, trace).perceive(&percepts);
    }
}

/// Whether a system can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// There may be more to do.
    Running,
    /// Nothing more will happen unless the environment changes.
    Idle,
    /// An agent called `.stopMAS`.
    Stopped,
}

/// Something that an agent printed, or was warned of. It prints as `[agent] text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The agent's name.
    pub agent: String,
    /// A warning starts with its file and line.
    pub text: String,
    /// False for what the agent printed itself.
    pub is_warning: bool,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] {}", self.agent, self.text)
    }
}

/// Agents, their mail and a virtual clock. A clone is a snapshot: given the same environment, it
/// goes on exactly as the original does.
#[derive(Clone)]
pub struct System {
    runner: Runner,
}

impl System {
    /// An empty system, whose random numbers all follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { runner: Runner::new(system::System::new(seed)) }
    }

    /// Adds an agent.
    ///
    /// # Errors
    /// If the name is taken, or there are too many agents.
    pub fn add_agent(&mut self, name: &str, program: &Program) -> Result<(), Error> {
        let added =
            self.runner.system.add_agent(Symbol::new(name), program.0.clone(), &mut Trace::off());
        added.map(|_| ()).map_err(Error::new)
    }

    /// Gives every agent its percepts. Call it when the environment has changed by itself.
    pub fn perceive(&mut self, environment: &impl Environment) {
        self.runner
            .update_percepts(|system| update_percepts(environment, system, &mut Trace::off()));
    }

    /// Runs one reasoning cycle of the next agent that has something to do.
    pub fn step(&mut self, environment: &mut impl Environment) -> State {
        match self.runner.step(&mut Embedded(environment), &mut Trace::off()) {
            End::Interrupted(_) => State::Running,
            End::Quiescent => State::Idle,
            End::Stopped => State::Stopped,
        }
    }

    /// Steps until the system stops or is idle, or for at most `max_cycles`.
    pub fn run(&mut self, environment: &mut impl Environment, max_cycles: u64) -> State {
        let mut states = (0..max_cycles).map(|_| self.step(environment));
        states.find(|state| *state != State::Running).unwrap_or(State::Running)
    }

    /// What the agents have said since the last call.
    pub fn take_output(&mut self) -> Vec<Line> {
        let outputs = self.runner.system.take_output().into_iter();
        let line = |output: system::Output| {
            let agent = self.runner.system.agent(output.agent).name().to_string();
            match output.kind {
                OutputKind::Print(text) => Line { agent, text, is_warning: false },
                OutputKind::Warning { text, at, .. } => {
                    Line { agent, text: format!("{at}: {text}"), is_warning: true }
                }
            }
        };
        outputs.map(line).collect()
    }

    /// What an agent believes.
    ///
    /// # Errors
    /// If no living agent has that name.
    pub fn beliefs(&self, agent: &str) -> Result<Beliefs<'_>, Error> {
        Ok(Beliefs(self.runner.system.agent(self.find(agent)?).mind()))
    }

    /// Every answer of a formula in an agent's mind, by variable name. Nothing changes.
    ///
    /// # Errors
    /// If no living agent has that name, or the formula goes wrong.
    pub fn query(&self, agent: &str, formula: &Term) -> Result<Vec<BTreeMap<String, Term>>, Error> {
        let answers = self
            .runner
            .system
            .query(self.find(agent)?, &formula.0.detached())
            .map_err(Error::new)?;
        let name = |(name, value): (Symbol, _)| (name.to_string(), Term(value));
        Ok(answers.into_iter().map(|answer| answer.into_iter().map(name).collect()).collect())
    }

    fn find(&self, agent: &str) -> Result<AgentId, Error> {
        self.runner
            .system
            .platform()
            .find(Symbol::new(agent))
            .ok_or_else(|| Error::new(format!("there is no agent {agent}")))
    }
}
