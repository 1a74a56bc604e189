//! A seat with no game behind it: a test gives the bot its percepts, and puts the questions.
//!
//! The test is an intention of the bot, which speaks to the seat by actions. While it waits for
//! one, the bot runs in the order that `agent_turn` keeps. While it runs, the bot stands still.

mod choices;
mod meeting;
mod percepts;
mod requests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use self::percepts::{Delivery, delivery, denied, name};
use super::agent_turn::{CYCLE_FUEL, FUEL};
use super::scenario::Scenario;
use crate::agentspeak::agent::{ActionRequest, Cycle};
use crate::agentspeak::environment::Environment;
use crate::agentspeak::system::{Limits, Progress, System};
use crate::agentspeak::term::{Symbol, Term, Var};
use crate::agentspeak::trace::{ActionId, AgentId, IntentionId, Trace};
use crate::files::{Diagnostic, grouped};
use crate::game::{Question, Tick};
use crate::learn::names::FOLLOWS_ARGUMENTS;

#[derive(Clone)]
pub(crate) struct ScriptedSeat {
    scenario: Arc<Scenario>,
    agent: AgentId,
    follows_arguments: bool,
    has_started: bool,
    /// The furthest tick that the test has reached. It starts in tick 1.
    tick: Tick,
    /// Whether the last thing that the bot was told is a tick, as it is before any turn in a game.
    has_new_tick: bool,
    /// Whether the latest cycle was the test's.
    is_tests_cycle: bool,
    /// The percepts that hold.
    percepts: Vec<Term>,
    /// Actions that it requested while it was not being asked.
    held: VecDeque<ActionRequest>,
    /// Its last turn's action, whose intention waits until its next turn.
    unfinished: Option<(ActionRequest, Result<(), String>)>,
    job: Option<Job>,
    choices: Vec<Choice>,
    /// The actions of the goals that the test has called.
    tests_own: Vec<ActionId>,
    pub mistake: Option<Mistake>,
}

/// What no game would allow.
#[derive(Clone)]
pub(crate) enum Mistake {
    OfTest(Diagnostic),
    OfBot(Diagnostic),
}

#[derive(Clone)]
struct Choice {
    tick: Tick,
    asked: Term,
    answer: Option<(ActionId, Term)>,
}

/// What the test waits for.
#[derive(Clone)]
struct Job {
    request: ActionRequest,
    /// Each begins when the bot is idle.
    stages: VecDeque<Stage>,
    fuel_spent: u64,
    /// The question, once it has been put.
    asked: Option<Term>,
}

#[derive(Clone)]
enum Stage {
    Deliver(Vec<Term>),
    /// Takes away the record of a meeting that is over.
    EndMeeting,
    Ask(Term),
    Signal(Term),
}

impl ScriptedSeat {
    /// The belief in which the test finds the bot's choice.
    const CHOICE: &str = "test_choice";
    const GIVE: &str = "test_give";
    const ASK: &str = "test_ask";
    const REFUSE: &str = "test_refuse";
    const CHECK: &str = "test_check_action";

    pub fn is_request(action: &Term) -> bool {
        [Self::GIVE, Self::ASK, Self::REFUSE, Self::CHECK].contains(&name(action))
            && action.args().len() == 1
    }

    /// Refuses a name that no player of the scenario has.
    pub fn check_name(scenario: &Scenario, player: &Term) -> Result<(), Diagnostic> {
        percepts::check(scenario, &Term::structure("expelled", [player.clone(), Term::Nil]))
    }

    /// The percepts that a bot of this scenario has from the start, which name its players and rooms.
    pub fn known_terms(scenario: &Scenario) -> Vec<Term> {
        scenario.initial_percepts.iter().cloned().chain(percepts::players(scenario)).collect()
    }

    /// Seats an agent that has not yet run, whose intention `test` is the test.
    pub fn new(
        scenario: Arc<Scenario>,
        system: &mut System,
        (agent, test): (AgentId, IntentionId),
        trace: &mut Trace,
    ) -> Self {
        system.platform_mut().limits = Limits { query_fuel: FUEL, may_manage_agents: false };
        system.platform_mut().seat(agent);
        let beliefs = system.agent(agent).mind().beliefs();
        let follows_arguments = FOLLOWS_ARGUMENTS.facts(beliefs).next().is_some();
        let (percepts, mut bot) =
            (scenario.initial_percepts.to_vec(), system.reasoner(agent, trace));
        bot.set_script(test);
        percepts.iter().for_each(|percept| bot.add_percept(percept.clone()));
        Self {
            scenario,
            agent,
            follows_arguments,
            has_started: false,
            tick: 1,
            has_new_tick: false,
            is_tests_cycle: false,
            percepts,
            held: VecDeque::new(),
            unfinished: None,
            job: None,
            choices: Vec::new(),
            tests_own: Vec::new(),
            mistake: None,
        }
    }

    /// Takes note of an action that has just been requested, if a goal that the test called did so.
    pub fn take_as_tests_own(&mut self, request: &ActionRequest) -> bool {
        let is_own = self.is_tests_cycle && !Self::is_request(&request.action);
        self.tests_own.extend(is_own.then_some(request.id));
        is_own
    }

    pub fn is_tests_cycle(&self) -> bool {
        self.is_tests_cycle
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    fn deliver(&mut self, percept: Term, system: &mut System, trace: &mut Trace) {
        let (kind, denial) = (delivery(name(&percept)), denied(&percept));
        let is_gone = |old: &mut Term| match &denial {
            Some(pattern) => pattern.matches(old),
            None => kind == Delivery::Single && old.name() == percept.name() && *old != percept,
        };
        for old in self.percepts.extract_if(.., is_gone) {
            if let ("tick", [then], [now]) = (name(&old), old.args(), percept.args()) {
                let ticks = now.as_number().zip(then.as_number()).map_or(0.0, |(a, b)| a - b);
                system.advance_clock(Duration::try_from_secs_f64(ticks).unwrap_or_default());
            }
            system.reasoner(self.agent, trace).remove_percept(&old);
        }
        for claim in self.claims_of(&percept, system) {
            self.deliver(claim, system, trace);
        }
        let mut bot = system.reasoner(self.agent, trace);
        match kind {
            _ if denial.is_some() || self.percepts.contains(&percept) => {}
            Delivery::Signal => bot.signal(percept),
            _ => {
                bot.add_percept(percept.clone());
                self.percepts.push(percept);
            }
        }
    }

    fn is_signalled(question: &Term) -> bool {
        matches!(name(question), "turn" | "new_st")
    }

    /// Puts the question, and gives a suitable action if the bot has requested one already.
    fn ask(
        &mut self,
        asked: &Term,
        system: &mut System,
        trace: &mut Trace,
    ) -> Option<ActionRequest> {
        let mut bot = system.reasoner(self.agent, trace);
        self.held.retain(|request| {
            let is_wanted = bot.still_wants(request);
            if !is_wanted {
                bot.finish_action(request, Err("its intention was set aside first".into()));
            }
            is_wanted
        });
        if !Self::is_signalled(asked) {
            bot.add_percept(asked.clone());
            let question = percepts::question(&self.scenario, asked)?;
            let action = |request: &ActionRequest| self.scenario.vocabulary.action(&request.action);
            let suits = |request| action(request).is_some_and(|it| it.suits(question));
            let found = self.held.iter().position(suits)?;
            return self.held.remove(found);
        }
        if let Some((request, outcome)) = self.unfinished.take() {
            bot.finish_action(&request, outcome);
        }
        self.held.pop_front()
    }

    /// Ends the job, and lets the test go on.
    fn finish(&mut self, choice: Option<ActionRequest>, system: &mut System, trace: &mut Trace) {
        let Some(Job { request, asked, .. }) = self.job.take() else { return };
        let Some(asked) = asked else { return self.reply(&request, Ok(()), system, trace) };
        let chosen = choice.as_ref().map_or(Term::atom("nothing"), |it| it.action.clone());
        let outcome = choice.as_ref().map_or(Ok(()), |_| self.check_choice(&asked, &chosen));
        let answer = choice.as_ref().map(|it| (it.id, it.action.clone()));
        self.choices.push(Choice { tick: self.tick, asked: asked.clone(), answer });
        let mut bot = system.reasoner(self.agent, trace);
        if !Self::is_signalled(&asked) {
            bot.remove_percept(&asked);
        }
        match choice {
            Some(choice) if percepts::question(&self.scenario, &asked) == Some(Question::Turn) => {
                self.unfinished = Some((choice, Ok(())));
            }
            Some(choice) => bot.finish_action(&choice, Ok(())),
            None => {}
        }
        // The bot may have made up a choice of its own.
        bot.forget(&Term::structure(Self::CHOICE, [Term::Var(Var::new(0, Symbol::ANONYMOUS))]));
        bot.believe(Term::structure(Self::CHOICE, [chosen]));
        self.reply(&request, outcome.map_err(Mistake::OfBot), system, trace);
    }

    fn reply(
        &mut self,
        request: &ActionRequest,
        outcome: Result<(), Mistake>,
        system: &mut System,
        trace: &mut Trace,
    ) {
        self.mistake = outcome.err();
        let outcome = match &self.mistake {
            Some(Mistake::OfTest(it) | Mistake::OfBot(it)) => Err(it.title.clone()),
            None => Ok(()),
        };
        system.reasoner(self.agent, trace).finish_action(request, outcome);
    }
}

impl Environment for ScriptedSeat {
    fn act(&mut self, system: &mut System, _: AgentId, request: &ActionRequest, trace: &mut Trace) {
        match &self.job {
            Some(Job { asked: Some(_), .. }) => self.finish(Some(request.clone()), system, trace),
            None if Self::is_request(&request.action) => {
                match self.stages(&request.action, system, trace) {
                    Ok(stages) => {
                        let (request, stages) = (request.clone(), stages.into());
                        self.job = Some(Job { request, stages, fuel_spent: 0, asked: None });
                    }
                    Err(it) => self.reply(request, Err(Mistake::OfTest(it)), system, trace),
                }
            }
            _ => self.held.push_back(request.clone()),
        }
    }

    fn step(&mut self, system: &mut System, trace: &mut Trace) -> Progress {
        self.is_tests_cycle = false;
        while let Some(job) = &mut self.job {
            if system.is_idle(self.agent) {
                job.fuel_spent = 0;
            } else if job.fuel_spent < FUEL {
                let cycle = system.cycle(self.agent, trace);
                job.fuel_spent += CYCLE_FUEL + cycle.work;
                return Progress::Ran(self.agent, cycle);
            } else {
                let problem = Diagnostic::error("the bot ran out of fuel")
                    .hint(format!("it has {} units for each event or choice", grouped(FUEL)));
                let request = job.request.clone();
                self.job = None;
                self.reply(&request, Err(Mistake::OfBot(problem)), system, trace);
                break;
            }
            match job.stages.pop_front() {
                Some(Stage::Deliver(percepts)) => {
                    percepts.into_iter().for_each(|it| self.deliver(it, system, trace));
                }
                Some(Stage::EndMeeting) => self.end_meeting(system, trace),
                Some(Stage::Ask(asked)) => {
                    job.asked = Some(asked.clone());
                    if let Some(held) = self.ask(&asked, system, trace) {
                        self.finish(Some(held), system, trace);
                        // The choice is a step of its own, for the debugger to stop at.
                        return Progress::Ran(self.agent, Cycle::default());
                    }
                }
                Some(Stage::Signal(signal)) => system.reasoner(self.agent, trace).signal(signal),
                None => self.finish(None, system, trace),
            }
        }
        let Some(cycle) = system.cycle_script(self.agent, trace) else { return system.step(trace) };
        self.is_tests_cycle = true;
        Progress::Ran(self.agent, cycle)
    }
}
