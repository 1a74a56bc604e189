//! Terms compiled for running. Compiled code is immutable and shared.

mod acceptance;
mod deliberation;
mod generator;
mod library;
mod plan;
mod query;
mod shape;

use std::sync::{Arc, OnceLock};

pub use acceptance::Acceptance;
pub use deliberation::{
    Deliberation, PlanSelector, Rankable, Reconsider, Scorer, Selector, Strategy,
};
pub use generator::{Generator, Part, Search};
pub use library::{PlanLibrary, Reservation, ShapeFilter};
pub use plan::{Instruction, Plan, Step, is_environment_action};
pub use query::{Gathering, Op, Query, Rule, is_internal_action};
pub use shape::Shape;

use super::beliefs::{BeliefBase, End, Sourced};
use super::fault::Fault;
use super::term::{Form, Location, Predicate, Symbol, Term, TriggerKind};

/// A top-level clause of a program. Its variables are numbered from 0.
#[derive(Clone, Debug)]
pub enum Item {
    /// A fact or a rule.
    Belief(Term, Location),
    Goal(Term, Location),
    Plan(Term),
    /// One that the loader leaves to others, such as `says`.
    Directive(Term, Location),
}

impl Item {
    pub fn location(&self) -> Location {
        match self {
            Self::Belief(_, at) | Self::Goal(_, at) | Self::Directive(_, at) => *at,
            Self::Plan(plan) => plan.location(),
        }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{at}: {message}")]
pub struct CodeError {
    pub at: Location,
    pub message: String,
}

impl From<CodeError> for Fault {
    fn from(error: CodeError) -> Self {
        Self::bad_argument(error.message)
    }
}

/// Jason's ways to change the reasoning cycle.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    /// `intBels=newFocus`: the plan for `+b` or `-b` in a body runs in a new intention.
    pub new_focus: bool,
    /// `events=requeue`: a belief event to which no plan applies is kept until one does.
    pub requeue: bool,
    /// The program has a `select__option` rule.
    pub selects_options: bool,
}

/// What an agent starts from.
#[derive(Clone, Default)]
pub struct Program {
    pub(super) beliefs: BeliefBase,
    /// The initial facts in source order, for their events.
    facts: Vec<(Sourced, Location)>,
    /// Which of them a plan may match, last first, once an agent has started.
    heard: OnceLock<Box<[usize]>>,
    pub(super) goals: Vec<(Term, Location)>,
    pub(super) plans: Arc<PlanLibrary>,
    directives: Vec<(Term, Location)>,
    /// `None` for an agent that keeps every default, and so pays nothing.
    pub(super) deliberation: Option<Arc<Deliberation>>,
    pub(super) options: Options,
    /// `None` for an agent that accepts every message.
    pub(super) acceptance: Option<Arc<Acceptance>>,
}

impl Program {
    pub fn new(items: impl IntoIterator<Item = Item>) -> Result<Self, CodeError> {
        Self::default().with(items)
    }

    /// This program with more clauses at its end.
    pub fn with(mut self, items: impl IntoIterator<Item = Item>) -> Result<Self, CodeError> {
        self.heard.take();
        for item in items {
            match item {
                Item::Belief(clause, at) => self
                    .believe(clause, at)
                    .map_err(|fault| CodeError { at, message: fault.to_string() })?,
                Item::Goal(goal, at) => self.goals.push((goal, at)),
                Item::Plan(plan) => {
                    let plan = Arc::new(Plan::compile(&plan)?);
                    Arc::make_mut(&mut self.plans).add(plan, End::Back)?;
                }
                Item::Directive(directive, at) => {
                    if directive.name() == Some(Symbol::DELIBERATION) {
                        directive
                            .args()
                            .iter()
                            .try_for_each(|setting| self.deliberation_mut().set(setting, at))?;
                    }
                    self.options.new_focus |= directive == Term::atom("newFocus");
                    self.options.requeue |= directive == Term::atom("requeue");
                    if directive.name() == Some(Symbol::new("accepts")) {
                        let acceptance = Arc::make_mut(self.acceptance.get_or_insert_default());
                        directive.args().iter().try_for_each(|it| acceptance.add(it, at))?;
                    }
                    self.directives.push((directive, at));
                }
            }
        }
        let selector = Term::structure("select__option", [const { Term::Nil }; 4]).predicate();
        if selector.is_some_and(|it| self.beliefs.of(it).next().is_some()) {
            self.options.selects_options = true;
            Arc::make_mut(&mut self.plans).watch_goals();
        }
        let ponder = Term::Atom(Symbol::PONDER);
        if self.deliberation.as_ref().is_some_and(|it| it.cost > 0)
            && self.plans.relevant(TriggerKind::Achieve, &ponder).is_empty()
        {
            Arc::make_mut(&mut self.plans).add(Arc::new(Plan::pondering()?), End::Back)?;
        }
        Ok(self)
    }

    pub(super) fn deliberation_mut(&mut self) -> &mut Deliberation {
        Arc::make_mut(self.deliberation.get_or_insert_default())
    }

    pub fn reserving(mut self, reservation: Arc<Reservation>) -> Self {
        Arc::make_mut(&mut self.plans).reserve(reservation);
        self
    }

    /// This program without its initial facts of one predicate.
    pub fn without(mut self, predicate: Predicate) -> Self {
        self.beliefs.remove_where(predicate, &Term::Nil, |clause| clause.rule.is_none());
        self.heard.take();
        self.facts.retain(|(fact, _)| fact.literal().predicate() != Some(predicate));
        self
    }

    fn believe(&mut self, clause: Term, at: Location) -> Result<(), Fault> {
        if clause.as_form() == Some(Form::Rule) {
            self.beliefs.add_rule(Rule::compile(&clause), End::Back)?;
        } else {
            let fact = Sourced::implying(Symbol::SELF, clause.evaluated()?);
            if let Some((_, new)) = self.beliefs.add(fact, End::Back, at)? {
                self.facts.push((new, at));
            }
        }
        Ok(())
    }

    /// The initial facts that raise an event, in the order that they do.
    pub(super) fn heard_facts(&self) -> impl Iterator<Item = &(Sourced, Location)> {
        let has_plan = |&index: &usize| {
            !self.plans.relevant(TriggerKind::BeliefAdded, self.facts[index].0.literal()).is_empty()
        };
        let heard =
            self.heard.get_or_init(|| (0..self.facts.len()).rev().filter(has_plan).collect());
        heard.iter().map(|&index| &self.facts[index])
    }

    pub fn beliefs(&self) -> &BeliefBase {
        &self.beliefs
    }

    /// The initial facts in source order, and where each is written.
    pub fn facts(&self) -> impl Iterator<Item = (&Term, Location)> {
        self.facts.iter().map(|(fact, at)| (fact.literal(), *at))
    }

    pub fn goals(&self) -> &[(Term, Location)] {
        &self.goals
    }

    pub fn plans(&self) -> &PlanLibrary {
        &self.plans
    }

    pub fn directives(&self) -> &[(Term, Location)] {
        &self.directives
    }
}
