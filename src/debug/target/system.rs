//! A plain system as a target. Its tick is a round of the agents that have something to do.

use super::input::Input;
use super::interface::{Blocked, Step, Target, no_seat};
use crate::agentspeak::environment::{End, NoEnvironment, Ran, Runner};
use crate::agentspeak::system::{Output, OutputKind, System};
use crate::agentspeak::trace::{AgentId, Trace};
use crate::files::Diagnostics;

#[derive(Clone)]
pub(crate) struct SystemTarget {
    runner: Runner,
    is_over: bool,
}

impl SystemTarget {
    pub fn new(system: System) -> Self {
        Self { runner: Runner::new(system), is_over: false }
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
        self.is_over.then_some(Blocked::Over)
    }

    /// A turn ends when an agent prints or acts, or has nothing left to do.
    fn step(&mut self, trace: &mut Trace) -> Step {
        let End::Interrupted(Ran { agent, action, .. }) =
            self.runner.step(&mut NoEnvironment, trace)
        else {
            self.is_over = true;
            return Step { tick_ended: true, ..Step::default() };
        };
        let system = &mut self.runner.system;
        if let Some(action) = action {
            let kind = OutputKind::Print(format!("does {action}"));
            system.platform_mut().emit(Output { agent, kind });
        }
        let mut later = system.agents().skip(agent.0 as usize + 1);
        Step {
            cycled: Some(agent),
            turn_ended: system.has_output() || system.is_idle(agent),
            tick_ended: later.all(|(other, _)| system.is_idle(other)),
        }
    }

    fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics> {
        match input {
            Input::Edit { agent, edit } => edit.apply(&mut self.runner.system, agent, trace)?,
            Input::Act { agent, .. }
            | Input::Force { agent, .. }
            | Input::TakeSeat(agent)
            | Input::HandBack(agent) => return Err(no_seat(&self.agent_name(*agent)).into()),
        }
        self.is_over = false;
        Ok(Step::default())
    }

    fn take_output(&mut self) -> Vec<Output> {
        self.runner.system.take_output()
    }

    fn absence(&self, agent: AgentId) -> Option<&'static str> {
        let system = &self.runner.system;
        let exists = (agent.0 as usize) < system.agent_count();
        (exists && !system.platform().is_alive(agent)).then_some("was killed by .kill_agent")
    }
}
