//! A system with no game. Its tick is a round of the agents that have something to do.

use crate::agentspeak::system::{Output, Progress, System, Utterance};
use crate::agentspeak::trace::Trace;
use crate::arena::{Input, Step};
use crate::files::{Diagnostic, Diagnostics};

#[derive(Clone)]
pub(super) struct Plain {
    pub system: System,
    pub is_over: bool,
}

impl Plain {
    pub fn new(system: System) -> Self {
        Self { system, is_over: false }
    }

    /// A turn ends when an agent prints or acts, or has nothing left to do.
    pub fn step(&mut self, trace: &mut Trace) -> Step {
        let system = &mut self.system;
        let Progress::Ran(agent, cycle) = system.step(trace) else {
            self.is_over = true;
            return Step { tick_ended: true, ..Step::default() };
        };
        if let Some(request) = cycle.action {
            let utterance = Utterance::Print(format!("does {}", request.action));
            system.platform_mut().emit(Output { agent, utterance });
            system.reasoner(agent, trace).finish_action(&request, Ok(()));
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
        edit.apply(&mut self.system, agent, trace)?;
        self.is_over = false;
        Ok(Step::default())
    }
}
