//! An environment that is written in AgentSpeak.
//!
//! The world is a mind in the system, so it is copied, seeded, traced and edited like an agent.
//! Once in each round it has a turn, which lasts until it has nothing left to do. Only then do the
//! agents get their percepts and hear how their actions went, so none sees a change half made.

use std::sync::Arc;

use super::Environment;
use crate::agentspeak::agent::{ActionRequest, Cycle, Slot};
use crate::agentspeak::beliefs::Clause;
use crate::agentspeak::code::Query;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::system::{Progress, System};
use crate::agentspeak::term::{Form, Location, Relation, Symbol, Term, Var};
use crate::agentspeak::trace::{AgentId, Trace};

/// What the world is called among the agents.
pub(crate) const NAME: &str = "world";
/// `percept(Agent, Literal)` holds for all that an agent perceives.
pub(crate) const PERCEPT: &str = "percept";
/// `!act(Agent, Action)` is the goal that an action becomes.
pub(crate) const ACT: &str = "act";
/// The world believes `agent(Name)` of each living agent.
pub(crate) const AGENT: &str = "agent";
/// It believes `arguments(List)` if a project gives its environment any.
pub(crate) const ARGUMENTS: &str = "arguments";

/// The most reasoning cycles in one turn of the world.
const LONGEST_TURN: u32 = 1_000_000;

#[derive(Clone)]
pub(crate) struct World {
    id: AgentId,
    /// How many cycles its turn has lasted, while it has one.
    turn: Option<u32>,
    /// The intention that goes on until it waits or ends.
    running: Option<Slot>,
    /// [`System::population`], as the world last heard of it.
    population: (usize, usize),
    question: Arc<PerceptQuery>,
    /// The last answer to it.
    shown: Term,
    /// The mistakes in `percept` that have been warned of.
    warned: Vec<(Location, String)>,
}

/// Finds every `percept(Agent, Literal)` of the living agents. It is compiled once, so that the
/// solver can remember its answer for as long as nothing that it read changes.
struct PerceptQuery {
    query: Query,
    slots: u32,
    answer: Term,
}

impl PerceptQuery {
    fn new() -> Self {
        let [agent, literal, answer] =
            [0, 1, 2].map(|it| Term::Var(Var::new(it, Symbol::ANONYMOUS)));
        let percept = Term::structure(PERCEPT, [agent.clone(), literal]);
        let conditions = [Term::structure(AGENT, [agent]), percept.clone()];
        let formula = Term::form(Form::And, Location::NOWHERE, conditions);
        let (query, slots) = Query::compile(&Query::find_all(percept, formula, answer.clone()), 3);
        Self { query, slots, answer }
    }
}

impl World {
    /// For a system that has not yet run. `None` if it has no world.
    pub fn of(system: &System) -> Option<Self> {
        Some(Self {
            id: system.platform().world()?,
            turn: None,
            running: None,
            population: (0, 0),
            question: Arc::new(PerceptQuery::new()),
            shown: Term::Nil,
            warned: Vec::new(),
        })
    }

    pub fn has_turn(&self) -> bool {
        self.turn.is_some()
    }

    /// Gives it the next turn, as when its mind has been changed from outside.
    pub fn give_turn(&mut self) {
        self.turn.get_or_insert(0);
    }

    fn note_population(&mut self, system: &mut System, trace: &mut Trace) {
        if std::mem::replace(&mut self.population, system.population()) == self.population {
            return;
        }
        let names = system.living().map(|id| Term::Atom(system.platform().name(id)));
        let beliefs: Vec<_> = names.map(|name| Term::structure(AGENT, [name])).collect();
        system.reasoner(self.id, trace).perceive(&beliefs);
        self.give_turn();
    }

    fn cycle(&mut self, system: &mut System, trace: &mut Trace) -> Cycle {
        let cycles = self.turn.unwrap_or(0) + 1;
        self.turn = Some(cycles);
        let mut cycle = system.cycle_keeping_to(self.id, &mut self.running, trace);
        if let Some(request) = cycle.action.take() {
            let refusal =
                format!("{:#} is an action, and a world has nothing to act on", request.action);
            system.reasoner(self.id, trace).finish_action(&request, Err(refusal));
        }
        self.note_population(system, trace);
        if system.is_idle(self.id) {
            self.end_turn(system, trace);
        } else if cycles >= LONGEST_TURN {
            self.stop_endless_turn(system, trace);
        }
        cycle
    }

    #[cold]
    fn stop_endless_turn(&mut self, system: &mut System, trace: &mut Trace) {
        let intentions = system.agent(self.id).mind().intentions();
        let frame = intentions.first().and_then(|it| it.frames.last());
        let text = format!(
            "the world ran {LONGEST_TURN} cycles and gave no agent a turn, so the run stops; \
             a plan that loops needs a .wait"
        );
        system.reasoner(self.id, trace).warn(frame.map_or(Location::NOWHERE, |it| it.at), text);
        system.platform_mut().stores.exit_code = 1;
        system.platform_mut().stop_after(Default::default());
    }

    fn end_turn(&mut self, system: &mut System, trace: &mut Trace) {
        self.turn = None;
        self.show_percepts(system, trace);
        for (agent, request, outcome) in std::mem::take(&mut system.platform_mut().action_outcomes)
        {
            if system.platform().is_alive(agent) {
                system.reasoner(agent, trace).finish_action(&request, outcome);
            }
        }
    }

    fn show_percepts(&mut self, system: &mut System, trace: &mut Trace) {
        let PerceptQuery { query, slots, answer } = &*self.question;
        // A proof of every percept in every turn would swamp the trace. `why` proves the one asked about.
        let found = system
            .reasoner(self.id, &mut Trace::off())
            .first_compiled_answer(answer, query, *slots);
        let all = match found {
            Ok(all) => all.unwrap_or_default(),
            Err(fault) => return self.warn_of_fault(system, trace, &fault),
        };
        if all == self.shown {
            return;
        }
        let mut percepts = vec![Vec::new(); system.agent_count()];
        let mut has_mistake = false;
        for pair in all.items() {
            let [agent, literal] = pair.args() else { continue };
            if literal.functor().is_none() {
                has_mistake = true;
            } else if let Some(id) = agent.as_atom().and_then(|name| system.platform().find(name)) {
                percepts[id.0 as usize].push(literal.detached());
            }
        }
        if has_mistake {
            self.warn_of_non_literals(system, trace);
        }
        for id in system.living().collect::<Vec<_>>() {
            // A search copies every mind that may have changed.
            if !system.agent(id).was_shown(&percepts[id.0 as usize]) {
                system.reasoner(id, trace).perceive(&percepts[id.0 as usize]);
            }
        }
        self.shown = all;
    }

    /// What each clause of `percept` shows when it is proved alone, to find the one at fault.
    fn answers_by_clause(&self, system: &mut System) -> Vec<(Location, Result<Vec<Term>, Fault>)> {
        let is_percept = |it: &&Clause| {
            let head = it.head.literal();
            head.name() == Some(Symbol::new(PERCEPT)) && head.args().len() == 2
        };
        let clauses: Vec<Clause> =
            system.agent(self.id).mind().beliefs().iter().filter(is_percept).cloned().collect();
        let answers = |clause: Clause| {
            let (whole, head) = (clause.term(), clause.head.literal().args());
            let agent = Term::Var(Var::new(whole.slot_count(), Symbol::ANONYMOUS));
            let mut conditions = vec![
                Term::structure(AGENT, [agent.clone()]),
                Term::form(
                    Form::Relation(Relation::Unify),
                    clause.at,
                    [agent.clone(), head[0].clone()],
                ),
            ];
            conditions.extend(clause.rule.as_ref().and(whole.args().last()).cloned());
            let template = Term::structure(PERCEPT, [agent, head[1].clone()]);
            let formula = Term::form(Form::And, clause.at, conditions);
            (
                clause.at,
                system.reasoner(self.id, &mut Trace::off()).all_answers(&template, &formula),
            )
        };
        clauses.into_iter().map(answers).collect()
    }

    #[cold]
    fn warn_of_fault(&mut self, system: &mut System, trace: &mut Trace, fault: &Fault) {
        let text = format!("{fault}, so no percept changes");
        if self.warned.iter().all(|(_, earlier)| *earlier != text) {
            let faulty = self.answers_by_clause(system).into_iter().find(|(_, it)| it.is_err());
            self.warn(system, trace, faulty.map_or(Location::NOWHERE, |(at, _)| at), text);
        }
    }

    #[cold]
    fn warn_of_non_literals(&mut self, system: &mut System, trace: &mut Trace) {
        let earlier: Vec<_> = self.warned.iter().map(|(at, _)| *at).collect();
        for (at, answers) in self.answers_by_clause(system) {
            let mut pairs = answers.iter().flatten().map(Term::args);
            let wrong = pairs.find(|pair| matches!(pair, [_, it] if it.functor().is_none()));
            if let Some([agent, shown]) = wrong.filter(|_| !earlier.contains(&at)) {
                let text = format!(
                    "{:#.200} is not a literal, so {agent} cannot perceive it",
                    shown.detached()
                );
                self.warn(system, trace, at, text);
            }
        }
    }

    fn warn(&mut self, system: &mut System, trace: &mut Trace, at: Location, text: String) {
        self.warned.push((at, text.clone()));
        system.reasoner(self.id, trace).warn(at, text);
    }
}

impl Environment for World {
    fn act(
        &mut self,
        system: &mut System,
        agent: AgentId,
        request: &ActionRequest,
        trace: &mut Trace,
    ) {
        if let Err(fault) = system.reasoner(self.id, trace).take_on_action(agent, request) {
            system.reasoner(agent, trace).finish_action(request, Err(fault.to_string()));
        }
    }

    fn step(&mut self, system: &mut System, trace: &mut Trace) -> Progress {
        if system.platform().has_stopped() {
            return Progress::Stopped;
        }
        self.note_population(system, trace);
        if self.has_turn() {
            if !system.is_idle(self.id) {
                return Progress::Ran(self.id, self.cycle(system, trace));
            }
            self.end_turn(system, trace);
        }
        system.step_as_scheduled(|system, id| match id == self.id {
            true => self.cycle(system, trace),
            false => system.cycle(id, trace),
        })
    }
}

impl World {
    /// Between two of its turns.
    pub fn write_key(&self, key: &mut KeyWriter, system: &System) {
        let Self { id, turn: _, running, population, question: _, shown, warned: _ } = self;
        let mind = system.agent(*id).mind();
        key.part(|key| {
            key.plain((population, running.map(|slot| mind.age_of(slot))));
            shown.write_key(key);
            key.list(mind.taken_actions(), |key, (agent, request)| {
                key.plain(system.agent(agent).mind().waiter_of(request));
            });
        });
    }
}
