//! The run of one test, as the debugger's target.

use std::sync::Arc;

use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::environment::{End, Environment, Ran, Runner, World};
use crate::agentspeak::system::{Output, OutputKind, Progress, System};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, IntentionId, Trace};
use crate::arena::{Scenario, ScriptedSeat};
use crate::debug::{Blocked, Input, Profile, Step, Target, no_seat};
use crate::files::{Diagnostic, Diagnostics, Source};

/// The agent that runs the test.
pub(super) const TESTER: AgentId = AgentId(0);
/// An action that matches this belief of the tester succeeds, and reaches no environment.
const MOCKED: &str = "mocked";
/// The belief that such an action leaves.
const DID: &str = "did";

#[derive(Clone)]
pub(crate) struct TestRun {
    runner: Runner,
    surroundings: Surroundings,
    /// The intention of the test's goal.
    pub(super) intention: IntentionId,
    pub(super) is_over: bool,
    source: Arc<Source>,
}

#[derive(Clone)]
struct Surroundings {
    kind: Kind,
    /// The steps that all queries have taken.
    work: u64,
    problem: Option<Diagnostic>,
}

#[derive(Clone)]
enum Kind {
    None,
    World(World),
    Game(Box<ScriptedSeat>),
}

impl Environment for Surroundings {
    fn act(
        &mut self,
        system: &mut System,
        agent: AgentId,
        request: &ActionRequest,
        trace: &mut Trace,
    ) {
        let action = &request.action;
        let about = |name| Term::structure(name, [action.clone()]);
        let is_mocked = || system.query(TESTER, &about(MOCKED)).is_ok_and(|it| !it.is_empty());
        let is_recorded = match &self.kind {
            Kind::Game(seat) => seat.is_tests_own(action),
            _ => is_mocked(),
        };
        let outcome = match &mut self.kind {
            _ if is_recorded => {
                system.reasoner(TESTER, trace).believe(about(DID));
                Ok(())
            }
            Kind::Game(seat) => return seat.act(system, agent, request, trace),
            _ if ScriptedSeat::is_request(action) => {
                let title = "the test does not say which game the bot plays";
                let hint = "give the file a belief such as `test_game(voyage).`";
                self.problem = Some(Diagnostic::error(title).hint(hint));
                Err(title.to_owned())
            }
            Kind::World(world) => return world.act(system, agent, request, trace),
            Kind::None => Err(format!(
                "there is no environment to do {action:#.200}; \
                 the belief {MOCKED}({action:#.200}) would let it succeed"
            )),
        };
        system.reasoner(agent, trace).finish_action(request, outcome);
    }

    fn step(&mut self, system: &mut System, trace: &mut Trace) -> Progress {
        let progress = match &mut self.kind {
            Kind::None => system.step(trace),
            Kind::World(world) => world.step(system, trace),
            Kind::Game(seat) => seat.step(system, trace),
        };
        if let Progress::Ran(_, cycle) = &progress {
            self.work += cycle.work;
        }
        progress
    }
}

impl TestRun {
    /// For a system that has not yet run, in which the tester's last goal is the test.
    pub(super) fn new(
        mut system: System,
        source: Arc<Source>,
        game: Option<Arc<Scenario>>,
        trace: &mut Trace,
    ) -> Self {
        let goals = system.agent(TESTER).mind().goal_views();
        let intention = goals.iter().map(|goal| goal.intention).max().unwrap_or_default();
        let kind = match game {
            Some(game) => {
                let seat = ScriptedSeat::new(game, &mut system, (TESTER, intention), trace);
                Kind::Game(Box::new(seat))
            }
            None => World::of(&system).map_or(Kind::None, Kind::World),
        };
        let surroundings = Surroundings { kind, work: 0, problem: None };
        Self { runner: Runner::new(system), surroundings, intention, is_over: false, source }
    }

    pub(super) fn system(&self) -> &System {
        &self.runner.system
    }

    pub(super) fn work(&self) -> u64 {
        self.surroundings.work
    }

    pub(super) fn is_game(&self) -> bool {
        matches!(self.surroundings.kind, Kind::Game(_))
    }

    /// What was asked of the environment that fails the test, whatever plan handles the failure.
    pub(super) fn take_problem(&mut self) -> Option<Diagnostic> {
        match &mut self.surroundings.kind {
            Kind::Game(seat) => seat.problem.take(),
            _ => self.surroundings.problem.take(),
        }
    }
}

impl Target for TestRun {
    fn boxed_clone(&self) -> Box<dyn Target> {
        Box::new(self.clone())
    }

    fn minds(&self) -> Option<&System> {
        Some(self.system())
    }

    fn blocked(&self) -> Option<Blocked> {
        self.is_over.then_some(Blocked::Over)
    }

    fn step(&mut self, trace: &mut Trace) -> Step {
        let End::Interrupted(Ran { agent, action, .. }) =
            self.runner.step(&mut self.surroundings, trace)
        else {
            self.is_over = true;
            return Step { tick_ended: true, ..Step::default() };
        };
        let system = &mut self.runner.system;
        if let Some(action) = action.filter(|it| !ScriptedSeat::is_request(it)) {
            let kind = OutputKind::Print(format!("does {action}"));
            system.platform_mut().emit(Output { agent, kind });
        }
        let tick_ended = match &self.surroundings.kind {
            Kind::None => system.is_round_over(),
            Kind::World(world) => !world.has_turn() && system.is_round_over(),
            Kind::Game(_) => true,
        };
        let turn_ended = system.has_output() || system.is_idle(agent);
        Step { cycled: Some(agent), turn_ended, tick_ended }
    }

    fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics> {
        let Input::Edit { agent, edit } = input else {
            return Err(no_seat(&self.agent_name(TESTER)).into());
        };
        edit.apply(&mut self.runner.system, agent, trace)?;
        if let Kind::World(world) = &mut self.surroundings.kind {
            world.give_turn();
        }
        self.is_over = false;
        Ok(Step::default())
    }

    fn take_output(&mut self) -> Vec<Output> {
        self.runner.system.take_output()
    }

    fn profile(&self, agent: AgentId) -> Option<Profile<'_>> {
        let (program, file) = (self.source.stem(), self.source.name());
        (agent == TESTER).then_some(Profile { program, file, role: None, is_outside: false })
    }

    fn has_environment(&self) -> bool {
        !matches!(self.surroundings.kind, Kind::None)
    }
}
