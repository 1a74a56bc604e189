//! A seat with no game behind it: a test gives the bot its percepts, and puts the questions.
//!
//! The test is an intention of the bot, which speaks to the seat by actions. While it waits for
//! one, the bot runs in the order that `agent_turn` keeps. While it runs, the bot stands still.

mod percepts;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use self::percepts::{Delivery, delivery, denied, name};
use super::adapter::has_action;
use super::agent_turn::{CYCLE_FUEL, FUEL};
use super::scenario::Scenario;
use crate::agentspeak::agent::{ActionRequest, Status};
use crate::agentspeak::environment::Environment;
use crate::agentspeak::system::{Limits, Progress, System};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, IntentionId, Trace};
use crate::files::{Diagnostic, did_you_mean, grouped};
use crate::game::{Action, Question};

#[derive(Clone)]
pub(crate) struct ScriptedSeat {
    scenario: Arc<Scenario>,
    agent: AgentId,
    has_started: bool,
    /// Whether the latest cycle was the test's.
    is_tests_cycle: bool,
    /// The percepts that hold.
    percepts: Vec<Term>,
    /// Actions that it requested while it was not being asked.
    held: VecDeque<ActionRequest>,
    /// Its last turn's action, whose intention waits until its next turn.
    unfinished: Option<(ActionRequest, Result<(), String>)>,
    job: Option<Job>,
    /// What the test or the bot has done that no game would allow.
    pub problem: Option<Diagnostic>,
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
    Ask(Term),
    Signal(Term),
}

impl ScriptedSeat {
    /// The belief in which the test finds the bot's choice.
    pub const CHOICE: &str = "test_choice";
    const GIVE: &str = "test_give";
    const ASK: &str = "test_ask";
    const REFUSE: &str = "test_refuse";

    pub fn is_request(action: &Term) -> bool {
        [Self::GIVE, Self::ASK, Self::REFUSE].contains(&name(action)) && action.args().len() == 1
    }

    /// Refuses a name that no player of the scenario has.
    pub fn check_name(scenario: &Scenario, player: &Term) -> Result<(), Diagnostic> {
        percepts::check(scenario, &Term::structure("expelled", [player.clone(), Term::Nil]))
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
        let (percepts, mut bot) =
            (scenario.initial_percepts.to_vec(), system.reasoner(agent, trace));
        bot.set_script(test);
        percepts.iter().for_each(|percept| bot.add_percept(percept.clone()));
        Self {
            scenario,
            agent,
            has_started: false,
            is_tests_cycle: false,
            percepts,
            held: VecDeque::new(),
            unfinished: None,
            job: None,
            problem: None,
        }
    }

    /// Whether an action that has just been requested comes from a plan that the test called.
    pub fn is_tests_own(&self, action: &Term) -> bool {
        self.is_tests_cycle && !Self::is_request(action)
    }

    fn stages(
        &mut self,
        action: &Term,
        system: &mut System,
        trace: &mut Trace,
    ) -> Result<Vec<Stage>, Diagnostic> {
        let argument = &action.args()[0];
        let intentions = system.agent(self.agent).mind().intentions();
        let mut atomic = intentions.iter().filter(|it| it.is_atomic);
        if atomic.any(|it| matches!(&it.status, Status::Acting(own) if Self::is_request(own))) {
            return Err(Diagnostic::error("a bot cannot run inside an atomic plan of its test")
                .hint("take `atomic` out of the label"));
        }
        match name(action) {
            Self::GIVE => self.stages_of_giving(argument, system, trace),
            Self::ASK => {
                percepts::check(&self.scenario, argument)?;
                if delivery(name(argument)) != Delivery::Question || denied(argument).is_some() {
                    return Err(Diagnostic::error(format!(
                        "`{argument:#.200}` asks for no choice"
                    ))
                    .hint("ask with a percept such as `turn` or `ballot`"));
                }
                self.has_started = true;
                Ok(vec![Stage::Ask(argument.clone())])
            }
            _ => {
                let none = || Diagnostic::error("the bot has had no turn whose action could fail");
                let reason = argument.as_str().map_or_else(|| argument.to_string(), String::from);
                self.unfinished.as_mut().ok_or_else(none)?.1 = Err(reason);
                Ok(Vec::new())
            }
        }
    }

    /// Events come one at a time, and then the present. The first present comes before anything.
    fn stages_of_giving(
        &mut self,
        given: &Term,
        system: &mut System,
        trace: &mut Trace,
    ) -> Result<Vec<Stage>, Diagnostic> {
        let given: Vec<_> = if given.is_list() { given.items().collect() } else { vec![given] };
        let (mut stages, mut record, mut present) = (Vec::new(), Vec::new(), Vec::new());
        for percept in given {
            percepts::check(&self.scenario, percept)?;
            match delivery(name(percept)) {
                Delivery::Question => {
                    return Err(Diagnostic::error(format!("`{percept:#.200}` asks for a choice"))
                        .hint(format!("write `!assert_chooses({percept:#.200}, Action)`")));
                }
                Delivery::Single | Delivery::Fact => present.push(percept.clone()),
                Delivery::Recorded => record.push(percept.clone()),
                Delivery::Signal | Delivery::Kept => {
                    record.push(percept.clone());
                    stages.push(Stage::Deliver(std::mem::take(&mut record)));
                }
            }
        }
        present.sort_by_key(|percept| name(percept) == "tick");
        if !std::mem::replace(&mut self.has_started, true) {
            present.drain(..).for_each(|percept| self.deliver(percept, system, trace));
        }
        stages.extend([Stage::Deliver(record), Stage::Deliver(present)]);
        Ok(stages)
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

    /// Refuses an action that could not answer this question, however things stood.
    fn check(&self, asked: &Term, chosen: &Term) -> Result<(), Diagnostic> {
        let Scenario { rules, vocabulary, .. } = &*self.scenario;
        let wrong = |why: &str| Diagnostic::error(format!("the bot chose `{chosen:#.200}`, {why}"));
        if !has_action(rules, name(chosen)) {
            let all = super::adapter(rules).actions().iter().map(|it| it.0);
            return Err(
                wrong("which is no action of the game").hint(did_you_mean(name(chosen), all))
            );
        }
        match (percepts::question(&self.scenario, asked), vocabulary.action(chosen)) {
            (None, _) => Ok(()),
            (_, None) => Err(wrong("whose arguments the game does not know")),
            (Some(question), Some(action)) if action.suits(question) => Ok(()),
            // To wait is to let a question pass.
            (_, Some(Action::Pass)) => Ok(()),
            _ => Err(wrong(&format!("which is no answer to `{asked}`"))),
        }
    }

    /// Ends the job, and lets the test go on.
    fn finish(&mut self, choice: Option<ActionRequest>, system: &mut System, trace: &mut Trace) {
        let Some(Job { request, asked, .. }) = self.job.take() else { return };
        let Some(asked) = asked else { return self.reply(&request, Ok(()), system, trace) };
        let chosen = choice.as_ref().map_or(Term::atom("nothing"), |it| it.action.clone());
        let outcome = choice.as_ref().map_or(Ok(()), |_| self.check(&asked, &chosen));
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
        bot.believe(Term::structure(Self::CHOICE, [chosen]));
        self.reply(&request, outcome, system, trace);
    }

    fn reply(
        &mut self,
        request: &ActionRequest,
        outcome: Result<(), Diagnostic>,
        system: &mut System,
        trace: &mut Trace,
    ) {
        self.problem = outcome.err();
        let outcome = self.problem.as_ref().map_or(Ok(()), |it| Err(it.title.clone()));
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
                    Err(problem) => self.reply(request, Err(problem), system, trace),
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
                self.reply(&request, Err(problem), system, trace);
                break;
            }
            match job.stages.pop_front() {
                Some(Stage::Deliver(percepts)) => {
                    percepts.into_iter().for_each(|it| self.deliver(it, system, trace));
                }
                Some(Stage::Ask(asked)) => {
                    job.asked = Some(asked.clone());
                    job.stages
                        .extend(Self::is_signalled(&asked).then(|| Stage::Signal(asked.clone())));
                    if let Some(held) = self.ask(&asked, system, trace) {
                        self.finish(Some(held), system, trace);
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
