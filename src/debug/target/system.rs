//! A plain system as a target. Its tick is a round of the agents that have something to do.

use super::dialogue::Dialogue;
use super::grid_report::grid_report;
use super::input::Input;
use super::interface::{Blocked, Step, Target, no_seat};
use crate::agentspeak::environment::{
    End, EnvironmentChoice, Exchange, Grid, Ran, Runner, Scheduled, World,
};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::system::{Output, OutputKind, System};
use crate::agentspeak::trace::{AgentId, Trace};
use crate::debug::report::Report;
use crate::files::{Diagnostic, Diagnostics};

#[derive(Clone)]
pub(crate) struct SystemTarget {
    runner: Runner,
    environment: Surroundings,
    is_over: bool,
}

#[derive(Clone)]
enum Surroundings {
    None,
    World(World),
    Process(Dialogue),
}

impl SystemTarget {
    /// In its world, if it has one.
    pub fn new(system: System) -> Self {
        let environment = World::of(&system).map_or(Surroundings::None, Surroundings::World);
        Self { runner: Runner::new(system), environment, is_over: false }
    }

    /// Starts the environment's process, if the choice is one.
    pub fn in_environment(
        system: System,
        choice: &EnvironmentChoice,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let dialogue = match choice {
            EnvironmentChoice::Declared | EnvironmentChoice::World(_) => {
                return Ok(Self::new(system));
            }
            EnvironmentChoice::Process(..) => {
                Dialogue::new(seed, Vec::new(), choice.start_process()?)
            }
            EnvironmentChoice::Recorded(exchanges) => Dialogue::new(seed, exchanges.clone(), None),
        };
        Ok(Self { environment: Surroundings::Process(dialogue), ..Self::new(system) })
    }

    /// What has passed between the system and its environment's process.
    pub fn exchanges(&self) -> Vec<Exchange> {
        self.dialogue().map(Dialogue::past).unwrap_or_default()
    }

    pub fn system_mut(&mut self) -> &mut System {
        &mut self.runner.system
    }

    fn dialogue(&self) -> Option<&Dialogue> {
        if let Surroundings::Process(dialogue) = &self.environment { Some(dialogue) } else { None }
    }

    /// Whether the environment has work to finish before any agent goes on.
    fn is_environment_busy(&self) -> bool {
        match &self.environment {
            Surroundings::None => false,
            Surroundings::World(world) => world.has_turn(),
            Surroundings::Process(dialogue) => dialogue.is_waiting(),
        }
    }
}

/// A process has a state that no key can hold.
impl Keyed for SystemTarget {
    fn write_key(&self, key: &mut KeyWriter) {
        key.plain(self.is_over);
        self.runner.system.write_key(key);
        if let Surroundings::World(world) = &self.environment {
            world.write_key(key, &self.runner.system);
        }
    }
}

impl Target for SystemTarget {
    fn boxed_clone(&self) -> Box<dyn Target> {
        Box::new(self.clone())
    }

    fn minds(&self) -> Option<&System> {
        Some(&self.runner.system)
    }

    fn blocked(&self) -> Option<Blocked> {
        let lacks_reply =
            |it: &Dialogue| it.is_waiting() && it.logged_reply(&self.runner.system).is_none();
        match self.dialogue() {
            _ if self.is_over => Some(Blocked::Over),
            dialogue => dialogue.is_some_and(lacks_reply).then_some(Blocked::Environment),
        }
    }

    fn ask_environment(&self) -> Result<(), String> {
        self.dialogue()
            .filter(|_| !self.is_over)
            .map_or(Ok(()), |it| it.ask_process(&self.runner.system))
    }

    /// A turn ends when an agent prints or acts, or has nothing left to do.
    fn step(&mut self, trace: &mut Trace) -> Step {
        let end = match &mut self.environment {
            Surroundings::None => self.runner.step(&mut Scheduled, trace),
            Surroundings::World(world) => self.runner.step(world, trace),
            Surroundings::Process(dialogue) => {
                let system = &mut self.runner.system;
                if let Some(reply) = dialogue.logged_reply(system) {
                    dialogue.receive(reply, system, trace);
                    return Step { tick_ended: system.is_round_over(), ..Step::default() };
                }
                self.runner.step(&mut dialogue.remote, trace)
            }
        };
        let is_busy = self.is_environment_busy();
        let End::Interrupted(Ran { agent, action, .. }) = end else {
            self.is_over = !is_busy || self.runner.system.platform().has_stopped();
            return Step { tick_ended: self.is_over, ..Step::default() };
        };
        let system = &mut self.runner.system;
        if let Some(action) = action {
            let kind = OutputKind::Print(format!("does {action}"));
            system.platform_mut().emit(Output { agent, kind });
        }

        Step {
            cycled: Some(agent),
            turn_ended: system.has_output() || system.is_idle(agent),
            tick_ended: !is_busy && system.is_round_over(),
        }
    }

    fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics> {
        match input {
            Input::Edit { agent, edit } => edit.apply(&mut self.runner.system, agent, trace)?,
            Input::Act { agent, .. }
            | Input::Reply { agent, .. }
            | Input::Force { agent, .. }
            | Input::TakeSeat(agent)
            | Input::JoinSeat(agent)
            | Input::StandIn(agent)
            | Input::HandBack(agent) => return Err(no_seat(&self.agent_name(*agent)).into()),
        }
        if let Surroundings::World(world) = &mut self.environment {
            world.give_turn();
        }
        self.is_over = false;
        Ok(Step::default())
    }

    fn take_output(&mut self) -> Vec<Output> {
        self.runner.system.take_output()
    }

    fn is_settled(&self) -> bool {
        self.is_over || !self.is_environment_busy()
    }

    fn has_environment(&self) -> bool {
        !matches!(self.environment, Surroundings::None)
    }

    fn map_report(&self, _: AgentId) -> Option<Report> {
        self.runner.system.platform().world().map(|_| grid_report(Grid::of(&self.runner.system)))
    }

    fn absence(&self, agent: AgentId) -> Option<&'static str> {
        let system = &self.runner.system;
        let exists = (agent.0 as usize) < system.agent_count();
        (exists && !system.platform().is_alive(agent)).then_some("was killed by .kill_agent")
    }
}
