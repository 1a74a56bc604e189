//! A system with no game. Its tick is a round of the agents that have something to do.

use crate::agentspeak::environment::{End, NoEnvironment, Ran, Runner};
use crate::agentspeak::system::{Output, System, Utterance};
use crate::agentspeak::trace::Trace;
use crate::arena::{Input, Step};
use crate::files::{Diagnostic, Diagnostics};

#[derive(Clone)]
pub(super) struct Plain {
    pub runner: Runner,
    pub is_over: bool,
}

impl Plain {
    pub fn new(system: System) -> Self {
        Self { runner: Runner::new(system), is_over: false }
    }

    /// A turn ends when an agent prints or acts, or has nothing left to do.
    pub fn step(&mut self, trace: &mut Trace) -> Step {
        let End::Interrupted(Ran { agent, action }) = self.runner.step(&mut NoEnvironment, trace)
        else {
            self.is_over = true;
            return Step { tick_ended: true, ..Step::default() };
        };
        let system = &mut self.runner.system;
        if let Some(action) = action {
            let utterance = Utterance::Print(format!("does {action}"));
            system.platform_mut().emit(Output { agent, utterance });
        }
        let mut later = system.agents().skip(agent.0 as usize + 1);
        Step {
            cycled: Some(agent),
            turn_ended: system.has_output() || system.is_idle(agent),
            tick_ended: later.all(|(other, _)| system.is_idle(other)),
        }
    }

    pub fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics> {
        let Input::Edit { agent, edit } = input else {
            return Err(Diagnostic::error("there is no game here, and so no seat").into());
        };
        edit.apply(&mut self.runner.system, agent, trace)?;
        self.is_over = false;
        Ok(Step::default())
    }
}
