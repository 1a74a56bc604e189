//! The run of one test, as the debugger's target.

use std::sync::Arc;

use super::conventions::MOCKED;
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::environment::{End, Environment, Ran, Runner, World};
use crate::agentspeak::system::{Output, OutputKind, Progress, System};
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{ActionId, AgentId, IntentionId, Trace};
use crate::arena::{Mistake, Scenario, ScriptedSeat};
use crate::debug::{
    Blocked, Declarations, Event, EventCause, Input, Phrasing, Profile, Step, Target, Tick,
    WhyNotScope, no_seat,
};
use crate::files::{Diagnostic, Diagnostics, Source};

/// The agent that runs the test.
pub(super) const TESTER: AgentId = AgentId(0);
/// The belief that a mocked action leaves.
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
    mistake: Option<Mistake>,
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
        let is_recorded = match &mut self.kind {
            Kind::Game(seat) => seat.take_as_tests_own(request),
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
                self.mistake = Some(Mistake::OfTest(Diagnostic::error(title).hint(hint)));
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
        // A `^!` event about a goal has an intention too.
        let goals = goals.iter().filter(|goal| goal.trigger.kind == TriggerKind::Achieve);
        let intention = goals.map(|goal| goal.intention).max().unwrap_or_default();
        let kind = match game {
            Some(game) => {
                let seat = ScriptedSeat::new(game, &mut system, (TESTER, intention), trace);
                Kind::Game(Box::new(seat))
            }
            None => World::of(&system).map_or(Kind::None, Kind::World),
        };
        let surroundings = Surroundings { kind, work: 0, mistake: None };
        Self { runner: Runner::new(system), surroundings, intention, is_over: false, source }
    }

    pub(super) fn system(&self) -> &System {
        &self.runner.system
    }

    pub(super) fn work(&self) -> u64 {
        self.surroundings.work
    }

    pub(super) fn seat(&self) -> Option<&ScriptedSeat> {
        if let Kind::Game(seat) = &self.surroundings.kind { Some(seat) } else { None }
    }

    /// What was asked of the environment that fails the test, whatever plan handles the failure.
    pub(super) fn take_mistake(&mut self) -> Option<Mistake> {
        match &mut self.surroundings.kind {
            Kind::Game(seat) => seat.mistake.take(),
            _ => self.surroundings.mistake.take(),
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
        let (tick, choices) = (self.next_tick(), self.event_count());
        let End::Interrupted(Ran { agent, action, .. }) =
            self.runner.step(&mut self.surroundings, trace)
        else {
            self.is_over = true;
            return Step { tick_ended: true, ..Step::default() };
        };
        let has_chosen = self.event_count() > choices;
        // A bot's action may be held and then set aside, so its choices are told as events.
        let is_shown = self.seat().is_none_or(ScriptedSeat::is_tests_cycle);
        let system = &mut self.runner.system;
        if let Some(action) = action.filter(|it| is_shown && !ScriptedSeat::is_request(it)) {
            let kind = OutputKind::Print(format!("does {action}"));
            system.platform_mut().emit(Output { agent, kind });
        }
        let tick_ended = match &self.surroundings.kind {
            Kind::None => system.is_round_over(),
            Kind::World(world) => !world.has_turn() && system.is_round_over(),
            Kind::Game(seat) => Some(seat.tick()) != tick,
        };
        let turn_ended = has_chosen || system.has_output() || system.is_idle(agent);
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

    // A bot is asked for one choice at a time, as in a game.

    fn next_tick(&self) -> Option<Tick> {
        self.seat().map(ScriptedSeat::tick)
    }

    fn declarations(&self) -> Declarations {
        self.seat().map(|seat| ScriptedSeat::declarations(seat.scenario())).unwrap_or_default()
    }

    fn has_taken(&self, (_, action): (AgentId, ActionId)) -> bool {
        self.seat().is_none_or(|seat| seat.has_taken(action))
    }

    fn is_same_action(&self, one: &Term, other: &Term) -> bool {
        self.seat().is_some_and(|seat| seat.is_same_action(one, other))
    }

    fn why_not_scope(&self) -> WhyNotScope {
        self.seat().map_or(WhyNotScope::WholeRun, |_| WhyNotScope::LatestChoice)
    }

    fn event_count(&self) -> usize {
        self.seat().map_or(0, ScriptedSeat::choice_count)
    }

    fn event(&self, index: usize) -> Option<Event> {
        self.seat()?.event(index)
    }

    fn describe_event(&self, index: usize, phrasing: Phrasing) -> String {
        let bot = self.agent_name(TESTER);
        self.seat().map(|seat| seat.describe_choice(&bot, index, phrasing)).unwrap_or_default()
    }

    fn cause(&self, index: usize) -> EventCause {
        self.seat().map_or(EventCause::Rules, |seat| seat.cause(index))
    }

    fn event_of_action(
        &self,
        (_, action): (AgentId, ActionId),
        _: &Term,
        _: usize,
    ) -> Option<usize> {
        self.seat()?.choice_of(action)
    }
}
