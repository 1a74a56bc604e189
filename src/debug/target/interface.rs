//! All that the debugger knows of what it runs.

use std::any::Any;

use super::event::{Event, EventCause, EventKind, FalseClaim, Phrasing};
use super::input::Input;
use crate::agentspeak::system::{Output, System};
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{ActionId, AgentId, Trace};
use crate::debug::report::Report;
use crate::debug::time::Tick;
use crate::files::{Diagnostic, Diagnostics};

/// Agents in their world, as a value: a copy continues exactly as the original does. The defaults
/// suit agents that have no world around them.
pub(crate) trait Target: Any + Send {
    // Running.

    fn boxed_clone(&self) -> Box<dyn Target>;

    /// `None` where only a log of the run is left.
    fn minds(&self) -> Option<&System>;

    /// What keeps it from taking a step of its own.
    fn blocked(&self) -> Option<Blocked>;

    /// Gets the reply that it is waiting for from an environment's process, if any, or says why it
    /// cannot. Only a move that a person asks for calls this, so looking ahead never moves a process.
    fn ask_environment(&self) -> Result<(), String> {
        Ok(())
    }

    /// Takes the smallest step: one reasoning cycle, or one change in the world.
    fn step(&mut self, trace: &mut Trace) -> Step;

    /// Carries out an input. One that is refused changes nothing.
    fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics>;

    /// What the agents have printed and been warned of since the last call.
    fn take_output(&mut self) -> Vec<Output>;

    /// False while its world has a change half made, which no property is shown.
    fn is_settled(&self) -> bool {
        true
    }

    /// The tick that follows the one that has just ended, if it may skip some.
    fn next_tick(&self) -> Option<Tick> {
        None
    }

    // Agents.

    fn agents(&self) -> Vec<AgentId> {
        self.minds().into_iter().flat_map(System::agents).map(|(id, _)| id).collect()
    }

    /// The name that a person knows an agent by.
    fn agent_name(&self, agent: AgentId) -> String {
        match self.minds().and_then(|minds| minds.agents().nth(agent.0 as usize)) {
            Some((_, found)) => self.display_name(found.name()),
            None => format!("agent {}", agent.0 + 1),
        }
    }

    /// The name that a person knows an agent or a thing by, given the atom that programs use.
    fn display_name(&self, atom: Symbol) -> String {
        atom.as_str().to_owned()
    }

    fn profile(&self, _agent: AgentId) -> Option<Profile<'_>> {
        None
    }

    /// What keeps an agent from reasoning at all, to follow its name in a sentence.
    fn absence(&self, _agent: AgentId) -> Option<&'static str> {
        None
    }

    /// A sentence to say that the world has ended, though agents may still have intentions.
    fn ending(&self) -> Option<&'static str> {
        None
    }

    // Percepts and actions.

    fn declarations(&self) -> Declarations {
        Declarations::default()
    }

    /// Whether a plain system has a world or an environment's process.
    fn has_environment(&self) -> bool {
        false
    }

    /// Whether a percept that it declares is switched off in this run.
    fn lacks_percept(&self, _name: &str) -> bool {
        false
    }

    /// What an action is to do, as in "go to the lab"; `None` if it is not one of this target's.
    fn describe_action(&self, _action: &Term) -> Option<String> {
        None
    }

    /// Why the world would refuse an action, if it is asking the agent for one.
    fn objection(&self, _agent: AgentId, _action: &Term) -> Option<Objection> {
        None
    }

    /// Whether an action that an agent has requested counts as something that it did.
    fn has_taken(&self, _request: (AgentId, ActionId)) -> bool {
        true
    }

    /// Whether two terms are names for one action.
    fn is_same_action(&self, _one: &Term, _other: &Term) -> bool {
        false
    }

    /// What the outside program that it waits for is sent: headings, and the lines under each.
    fn open_question(&self) -> Vec<(String, Vec<String>)> {
        Vec::new()
    }

    fn audience(&self) -> Audience {
        Audience::Programmer
    }

    fn why_not_scope(&self) -> WhyNotScope {
        WhyNotScope::WholeRun
    }

    // Events. Each method takes the index of one that has happened.

    fn event_count(&self) -> usize {
        0
    }

    fn event(&self, _index: usize) -> Option<Event> {
        None
    }

    fn describe_event(&self, _index: usize, _phrasing: Phrasing) -> String {
        String::new()
    }

    fn cause(&self, _index: usize) -> EventCause {
        EventCause::Rules
    }

    /// `None` unless the event is a claim, and false.
    fn false_claim(&self, _index: usize) -> Option<FalseClaim> {
        None
    }

    /// The first event, from index `from` on, that an agent's request for `action` led to.
    fn event_of_action(
        &self,
        _request: (AgentId, ActionId),
        _action: &Term,
        _from: usize,
    ) -> Option<usize> {
        None
    }

    /// The latest event before index `before` that a percept tells of, if an agent chose it.
    fn event_of_percept(&self, _percept: &Term, _before: usize) -> Option<usize> {
        None
    }

    // The truth, for properties.

    /// What a property can ask about the true state and the events.
    fn fact_kinds(&self) -> Vec<FactKind> {
        Vec::new()
    }

    /// The facts of this name at a point of the latest step.
    fn facts(&self, _name: &str, _at: LogPoint) -> Vec<Term> {
        Vec::new()
    }

    /// Whether an event is a choice that an agent lost by running out of fuel.
    fn is_out_of_fuel(&self, _index: usize) -> bool {
        false
    }

    // The console's views of the world.

    /// Who trusts whom.
    fn trust_report(&self) -> Option<Report> {
        None
    }

    /// Where everything is, as an agent knows it and in truth.
    fn map_report(&self, _agent: AgentId) -> Option<Report> {
        None
    }
}

impl Clone for Box<dyn Target> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blocked {
    /// A human has to choose for this agent.
    Human(AgentId),
    /// An environment's process has to reply.
    Environment,
    /// An outside program has to choose for this agent.
    Program(AgentId),
    Over,
}

/// What one step did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    /// The agent that ran a reasoning cycle, if one did.
    pub cycled: Option<AgentId>,
    /// An agent made a choice, or has nothing left to do.
    pub turn_ended: bool,
    pub tick_ended: bool,
}

impl Step {
    pub(crate) fn cycle_of(agent: AgentId) -> Self {
        Self { cycled: Some(agent), ..Self::default() }
    }
}

/// What an agent runs, and as what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile<'a> {
    pub program: &'a str,
    pub file: &'a str,
    pub role: Option<&'static str>,
    /// Whether another program makes its choices.
    pub is_outside: bool,
}

/// The names that a target defines. A percept or an action is a name and an arity.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declarations {
    /// `None` if any action is accepted.
    pub actions: Option<&'static [(&'static str, usize)]>,
    pub percepts: &'static [(&'static str, usize)],
    /// The percepts that are given at the start or not at all.
    pub settings: &'static [&'static str],
    /// What agents can say, as the argument of an action or a percept.
    pub statements: &'static [(&'static str, usize)],
    /// The percepts that ask an agent for a choice.
    pub prompts: &'static [&'static str],
    /// Empty if it keeps no log.
    pub event_kinds: &'static [EventKind],
}

pub(crate) struct FactKind {
    pub name: &'static str,
    /// For each argument, the atoms that it can be. None are listed if it is not an atom.
    pub arguments: Vec<Vec<Symbol>>,
}

/// A place in a target's log.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LogPoint {
    /// How many events have happened.
    pub logged: usize,
    /// The last of them, if it has just happened.
    pub event: Option<usize>,
    pub tick: Tick,
}

/// Who reads the opening sentence of an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Is told of desires in the author's words, and not of commitments. Actions read as verbs.
    Player,
    Programmer,
}

/// The time that "why not?" asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhyNotScope {
    /// Agents are asked for one choice at a time.
    LatestChoice,
    WholeRun,
}

pub(crate) fn no_minds() -> Diagnostic {
    Diagnostic::error("the minds of this recording are unavailable at this tick")
        .hint("go back to an earlier tick")
}

/// Refuses to choose an action for the agent of this name.
pub(crate) fn no_seat(name: &str) -> Diagnostic {
    Diagnostic::error(format!("{name} has no seat in a game"))
        .hint("to make an agent do something, give it a goal with `goal`")
}

/// Why a world would refuse an action.
#[derive(Clone)]
pub(crate) struct Objection {
    pub why: String,
    pub kind: ObjectionKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ObjectionKind {
    /// The action is no answer at all to what this agent was asked, however things stood.
    OutOfPlace,
    /// What it would bring about was so already.
    Needless,
    /// It could not be done as things stood.
    Illegal,
}
