//! Small programs, and the lines that they print.

mod cooperation;
mod cycle;
mod deliberation;
mod limits;
mod lookup;
mod shortcuts;

use std::ops::ControlFlow;

use super::ActionRequest;
use crate::agentspeak::environment::{Environment, Runner};
use crate::agentspeak::load::load_program;
use crate::agentspeak::system::{OutputKind, System};
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{AgentId, Trace};
use crate::files::Library;

fn system_of(sources: &[(&str, &str)], trace: &mut Trace) -> System {
    let (mut system, mut library) = (System::new(1), Library::new());
    system.platform_mut().limits.query_fuel = 2_000_000;
    for (name, text) in sources {
        let source = library.insert(format!("{name}.asl"), *text);
        let program = load_program(&mut library, &source).unwrap().program;
        system.add_agent(Symbol::new(name), program, trace).unwrap();
    }
    system
}

struct RefusesOneAction;

impl Environment for RefusesOneAction {
    fn act(
        &mut self,
        system: &mut System,
        agent: AgentId,
        request: &ActionRequest,
        trace: &mut Trace,
    ) {
        let outcome = if request.action == Term::atom("refused") {
            Err("not now".to_owned())
        } else {
            Ok(())
        };
        system.reasoner(agent, trace).finish_action(request, outcome);
    }
}

/// What was printed, with each warning as a line that starts with `!`.
fn finish(system: &mut System, trace: &mut Trace) -> Vec<String> {
    let mut runner = Runner::new(system.clone());
    runner.run(&mut RefusesOneAction, trace, |_, _| ControlFlow::<()>::Continue(()));
    *system = runner.system;
    let line = |kind| match kind {
        OutputKind::Print(text) => text,
        OutputKind::Warning { text, .. } => format!("! {text}"),
    };
    system.take_output().into_iter().map(|output| line(output.kind)).collect()
}

/// Runs a program with the trace off and on, and expects the same lines of both.
#[track_caller]
fn check(source: &str, expected: &[&str]) {
    for mut trace in [Trace::off(), Trace::on()] {
        let mut system = system_of(&[("main", source)], &mut trace);
        assert_eq!(finish(&mut system, &mut trace), expected);
    }
}

fn run(source: &str) -> Vec<String> {
    finish(&mut system_of(&[("main", source)], &mut Trace::off()), &mut Trace::off())
}
