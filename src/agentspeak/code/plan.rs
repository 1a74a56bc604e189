//! A plan, with its body as flat code.

use std::fmt;
use std::sync::Arc;

use super::query::{Query, Slots, is_internal_action, is_java_action};
use super::{CodeError, Generator, Shape};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::stdlib::{self, InternalAction};
use crate::agentspeak::term::{
    Form, Join, Location, Relation, StepKind, Symbol, Term, TriggerKind, Var,
};

pub struct Plan {
    /// The [`Form::Plan`] that it was compiled from.
    pub term: Term,
    pub label: Option<Term>,
    pub kind: TriggerKind,
    /// The literal of the trigger.
    pub trigger: Term,
    pub context: Option<Query>,
    /// Ends with [`Instruction::Return`].
    pub steps: Box<[Step]>,
    /// The variables that have a name, each once.
    pub variables: Box<[Var]>,
    pub slots: u32,
    pub is_atomic: bool,
    /// Its label has a `priority` annotation.
    pub has_priority: bool,
    /// The agent added it as it ran, or was sent it.
    pub is_learnt: bool,
    pub at: Location,
}

pub struct Step {
    pub instruction: Instruction,
    /// The step as it was written; `[]` for one that only steers.
    pub formula: Term,
    pub at: Location,
    /// Evaluates the functions in the step that need the agent.
    pub prepare: Option<Box<Query>>,
    /// Nothing is left to do after it.
    pub is_last: bool,
}

#[repr(u8)]
pub enum Instruction {
    Achieve(Term),
    Spawn(Term),
    Test {
        query: Query,
        goal: Term,
    },
    Believe(StepKind, Term),
    /// A constraint, or an internal action that only answers.
    Check(Query),
    Command(&'static InternalAction, Term),
    /// An action on the environment.
    Act(Term),
    /// A variable that stands for a step or a body.
    Indirect(Term),
    If {
        condition: Query,
        otherwise: u32,
    },
    While {
        condition: Query,
        exit: u32,
    },
    For {
        generator: Arc<Generator>,
        exit: u32,
    },
    Fork {
        join: Join,
        branches: Box<[u32]>,
        end: u32,
    },
    EndBranch,
    // The rest take no reasoning cycle.
    Jump(u32),
    /// Forgets the bindings of a turn of the innermost loop, and goes back to its head.
    Repeat,
    Return,
}

impl Plan {
    /// Compiles a detached [`Form::Plan`].
    pub fn compile(term: &Term) -> Result<Self, CodeError> {
        Self::compile_within(term, term.slot_count())
    }

    /// A plan that runs a resolved step or body in place, on the `slots` cells that exist.
    pub(in crate::agentspeak) fn inline(
        body: Term,
        at: Location,
        slots: u32,
    ) -> Result<Self, CodeError> {
        Self::unconditional(Term::TRUE, body, at, slots)
    }

    /// `+!ponder <- wait.`, with which an agent that has no plan of its own for it spends a turn thinking.
    pub(super) fn pondering() -> Result<Self, CodeError> {
        Self::unconditional(Term::Atom(Symbol::PONDER), Term::atom("wait"), Location::NOWHERE, 0)
    }

    fn unconditional(goal: Term, body: Term, at: Location, slots: u32) -> Result<Self, CodeError> {
        let trigger = Term::form(Form::Trigger(TriggerKind::Achieve), at, [goal]);
        Self::compile_within(
            &Term::form(Form::Plan, at, [Term::Nil, trigger, Term::TRUE, body]),
            slots,
        )
    }

    fn compile_within(term: &Term, slots: u32) -> Result<Self, CodeError> {
        let at = term.location();
        let not_a_plan = || CodeError { at, message: format!("{term} is not a plan") };
        let (Some(Form::Plan), [label, trigger, context, body]) = (term.as_form(), term.args())
        else {
            return Err(not_a_plan());
        };
        let (Some(Form::Trigger(kind)), [literal]) = (trigger.as_form(), trigger.args()) else {
            return Err(not_a_plan());
        };
        let mut compiler = Compiler { steps: Vec::new(), slots: Slots(slots), at };
        let context = unbraced(context);
        let context = (*context != Term::TRUE).then(|| compiler.query(context));
        compiler.statement(body);
        compiler.push_control(Instruction::Return);
        compiler.mark_last_steps();

        let mut variables = Vec::new();
        term.for_each_variable(&mut |var| variables.push(var));
        variables.retain(|var| !var.is_ignored());
        variables.sort_by_key(|var| var.index());
        variables.dedup_by_key(|var| var.index());
        Ok(Self {
            term: term.clone(),
            label: label.functor().map(|_| label.clone()),
            kind,
            trigger: in_default_namespace(literal),
            context,
            steps: compiler.steps.into(),
            variables: variables.into(),
            slots: compiler.slots.0,
            is_atomic: label.annotation(Symbol::ATOMIC).is_some(),
            has_priority: label.annotation(Symbol::PRIORITY).is_some(),
            is_learnt: false,
            at,
        })
    }

    pub fn name(&self) -> Option<Symbol> {
        self.label.as_ref().and_then(Term::name)
    }

    pub fn annotation(&self, name: Symbol) -> Option<&Term> {
        self.label.as_ref()?.annotation(name)
    }

    /// The context as it was written.
    pub fn context_formula(&self) -> &Term {
        &self.term.args()[2]
    }

    /// The steps still to run, as they were written, from the one at `index`.
    pub(in crate::agentspeak) fn remaining(&self, index: u32) -> impl Iterator<Item = &Term> {
        let indices = std::iter::successors(Some(index), |&index| self.after_statement(index));
        let formulas = indices.map(|index| &self.steps[index as usize].formula);
        formulas.filter(|formula| !matches!(formula, Term::Nil))
    }

    /// Where the plan goes once the whole statement at `index` is done.
    fn after_statement(&self, index: u32) -> Option<u32> {
        let exit_of = |head: u32| match self.steps[head as usize].instruction {
            Instruction::While { exit, .. } | Instruction::For { exit, .. } => Some(exit),
            _ => None,
        };
        match self.steps[index as usize].instruction {
            Instruction::Return | Instruction::EndBranch => None,
            // The jump at the end of the first branch knows where the second one ends.
            Instruction::If { otherwise, .. } => Some(otherwise - 1),
            Instruction::While { exit, .. } | Instruction::For { exit, .. } => Some(exit),
            Instruction::Fork { end, .. } | Instruction::Jump(end) => Some(end),
            Instruction::Repeat => (0..index).rfind(|&head| exit_of(head) == Some(index + 1)),
            _ => Some(index + 1),
        }
    }

    /// An argument of the event, and the shape that it must have for this plan to apply: from the
    /// trigger, or from a context that starts by comparing the argument with a constant.
    pub(in crate::agentspeak) fn guard(&self) -> (u32, Shape) {
        let args = if self.trigger.functor().is_some() { self.trigger.args() } else { &[] };
        let first = self.context.as_ref().and_then(|context| context.conjuncts.first());
        let required = |arg: &Term| match first.map(|(_, test)| (test.as_form(), test.args())) {
            Some((Some(Form::Relation(Relation::Equal | Relation::Unify)), [left, right]))
                if matches!(arg, Term::Var(_)) && left == arg && right.is_settled() =>
            {
                Shape::of(right)
            }
            _ => Shape::of(arg),
        };
        (0..)
            .zip(args.iter().map(required))
            .find(|(_, shape)| *shape != Shape::ANY)
            .unwrap_or((0, Shape::ANY))
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} at {}", self.kind.prefix(), self.trigger, self.at)
    }
}

struct Compiler {
    steps: Vec<Step>,
    slots: Slots,
    /// The last location seen, which stands in for a term that has none.
    at: Location,
}

impl Compiler {
    fn here(&self) -> u32 {
        self.steps.len() as u32
    }

    fn query(&mut self, formula: &Term) -> Query {
        Query::compile_all(std::slice::from_ref(formula), &mut self.slots)
    }

    fn push(&mut self, instruction: Instruction, formula: Term) -> usize {
        self.steps.push(Step { instruction, formula, at: self.at, prepare: None, is_last: false });
        self.steps.len() - 1
    }

    fn mark_last_steps(&mut self) {
        for index in 0..self.steps.len() - 1 {
            let mut next = index + 1;
            while let Instruction::Jump(target) = self.steps[next].instruction {
                next = target as usize;
            }
            self.steps[index].is_last = matches!(self.steps[next].instruction, Instruction::Return);
        }
    }

    fn push_control(&mut self, instruction: Instruction) -> usize {
        self.push(instruction, Term::Nil)
    }

    /// Leaves room for an instruction whose targets are not known yet.
    fn reserve(&mut self, formula: &Term) -> usize {
        self.push(Instruction::Return, formula.clone())
    }

    fn statement(&mut self, term: &Term) {
        if term.location() != Location::NOWHERE {
            self.at = term.location();
        }
        match (term.as_form(), term.args()) {
            (Some(Form::Body), steps) => steps.iter().for_each(|step| self.statement(step)),
            (Some(Form::If), [condition, then, otherwise]) => {
                let start = self.reserve(term);
                self.statement(then);
                let skip = self.reserve(&Term::Nil);
                self.steps[start].instruction =
                    Instruction::If { condition: self.query(condition), otherwise: self.here() };
                self.statement(otherwise);
                self.steps[skip].instruction = Instruction::Jump(self.here());
            }
            (Some(Form::While), [condition, body]) => {
                let start = self.loop_body(term, body);
                self.steps[start].instruction =
                    Instruction::While { condition: self.query(condition), exit: self.here() };
            }
            (Some(Form::For), [formula, body]) => {
                let start = self.loop_body(term, body);
                self.steps[start].instruction = self.for_loop(formula);
            }
            (Some(Form::Fork(join)), bodies) => {
                let start = self.reserve(term);
                let branches = bodies.iter().map(|body| self.branch(body)).collect();
                self.steps[start].instruction =
                    Instruction::Fork { join, branches, end: self.here() };
            }
            (Some(Form::Step(kind)), [content]) => self.step(kind, content, term),
            // `{+b}` and `{-b}` read as triggers, and may be run as steps.
            (Some(Form::Trigger(TriggerKind::BeliefAdded)), [it]) => {
                self.step(StepKind::Add, it, term)
            }
            (Some(Form::Trigger(TriggerKind::BeliefRemoved)), [it]) => {
                self.step(StepKind::Remove, it, term);
            }
            _ => self.step(StepKind::Do, term, term),
        }
    }

    fn loop_body(&mut self, whole: &Term, body: &Term) -> usize {
        let start = self.reserve(whole);
        self.statement(body);
        self.push_control(Instruction::Repeat);
        start
    }

    fn for_loop(&mut self, formula: &Term) -> Instruction {
        let generator = Generator::compile(std::slice::from_ref(formula), self.slots.0);
        self.slots.0 = generator.slots;
        Instruction::For { generator, exit: self.here() }
    }

    fn branch(&mut self, body: &Term) -> u32 {
        let start = self.here();
        self.statement(body);
        self.push_control(Instruction::EndBranch);
        start
    }

    fn step(&mut self, kind: StepKind, content: &Term, whole: &Term) {
        let mut calls = Vec::new();
        let mut hoisted = || self.slots.hoist_arguments(content, &mut calls);
        let command = content.name().and_then(stdlib::find).filter(|action| action.is_command());
        let instruction = match (kind, content.as_form()) {
            (StepKind::Achieve, _) => Instruction::Achieve(hoisted()),
            (StepKind::Spawn, _) => Instruction::Spawn(hoisted()),
            (StepKind::Test, _) => {
                Instruction::Test { query: self.query(content), goal: content.clone() }
            }
            (StepKind::Do, Some(Form::Annotated | Form::Negated | Form::Scoped)) => {
                Instruction::Indirect(hoisted())
            }
            (StepKind::Do, Some(Form::Body | Form::Step(_) | Form::Trigger(_)))
                if content != whole =>
            {
                return self.statement(content);
            }
            (StepKind::Do, _) => match (content, command) {
                (Term::Var(_), _) => Instruction::Indirect(content.clone()),
                (_, Some(action)) => Instruction::Command(action, hoisted()),
                _ if is_environment_action(content) => Instruction::Act(hoisted()),
                _ if is_java_action(content) => {
                    let call = hoisted();
                    Instruction::Check(self.query(&call))
                }
                _ => Instruction::Check(self.query(content)),
            },
            (StepKind::Remove | StepKind::RemoveApart, _) => Instruction::Believe(kind, hoisted()),
            _ => Instruction::Believe(kind, with_own_source(hoisted())),
        };
        let index = self.push(instruction, whole.clone());
        if !calls.is_empty() {
            self.steps[index].prepare = Some(Box::new(Query::compile_all(&calls, &mut self.slots)));
        }
    }
}

/// A plan that is put together with `=..` has its context in braces.
fn unbraced(context: &Term) -> &Term {
    match (context.as_form(), context.args()) {
        (Some(Form::Body), []) => &Term::TRUE,
        (Some(Form::Body | Form::Step(StepKind::Do)), [only]) => unbraced(only),
        _ => context,
    }
}

/// A variable as a trigger matches only events of the default namespace, unless it names another.
fn in_default_namespace(trigger: &Term) -> Term {
    if trigger.functor().is_some() || trigger.as_form() == Some(Form::Scoped) {
        return trigger.clone();
    }
    Term::form(Form::Scoped, trigger.location(), [Term::Atom(Symbol::DEFAULT), trigger.clone()])
}

/// A fact that has annotations, with the source that adding it would otherwise work in each time.
fn with_own_source(fact: Term) -> Term {
    if fact.is_annotated() && fact.annotations().is_settled() {
        Sourced::implying(Symbol::SELF, fact).full()
    } else {
        fact
    }
}

pub fn is_environment_action(content: &Term) -> bool {
    content.functor().is_some()
        && !is_internal_action(content)
        && !matches!(content, Term::Atom(Symbol::TRUE | Symbol::FALSE))
}
