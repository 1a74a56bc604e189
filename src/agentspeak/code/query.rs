//! Formulas as flat code for the solver.

use crate::agentspeak::stdlib::{self, InternalAction};
use crate::agentspeak::term::{Args, Form, Key, Location, Relation, Symbol, Term, Var};

#[repr(u8)]
pub enum Op {
    /// Looks a literal up in the beliefs.
    Call(Term),
    /// A variable, perhaps decorated, that stands for a formula.
    CallVariable(Term),
    Relate(Relation, Term),
    /// `None` is an internal action that does not exist. It is an error unless there are clauses of
    /// its name, which the next instruction then calls.
    Act(Option<&'static InternalAction>, Term),
    /// `.member`, which goes through a ground list in place.
    Member(Option<&'static InternalAction>, Term),
    /// Goes on, and on failure comes back to try `other`.
    Either {
        other: u32,
    },
    Jump(u32),
    /// Runs up to a `Refute`; if that is never reached, goes on at `end`.
    Not {
        formula: Term,
        end: u32,
    },
    Refute,
    /// Runs up to a `Keep` for every answer, and goes on at `end`. The result is the call's last argument.
    Gather {
        kind: Gathering,
        call: Term,
        end: u32,
    },
    Keep(Option<Term>),
    Fail,
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gathering {
    All,
    Sorted,
    Count,
}

pub struct Query {
    pub ops: Box<[Op]>,
    /// Where each top-level conjunct starts, to say which one failed.
    pub conjuncts: Box<[(u32, Term)]>,
}

pub struct Rule {
    pub term: Term,
    pub head: Term,
    pub body: Query,
    pub slots: u32,
    /// The predicate that the body begins by calling, or [`Key::NONE`].
    pub first_call: Key,
    /// The body as a `for` goes through it, once one has.
    pub(super) generator: std::sync::OnceLock<std::sync::Arc<super::Generator>>,
}

impl Rule {
    /// `term` is a [`Form::Rule`].
    pub fn compile(term: &Term) -> Self {
        let mut slots = Slots(term.slot_count());
        let mut parts = vec![term.args()[1].clone()];
        let head = slots.hoist_arguments(&term.args()[0], &mut parts);
        let body = Query::compile_all(&parts, &mut slots);
        let first_call = if let Op::Call(goal) = &body.ops[0] { goal.key() } else { Key::NONE };
        Self {
            term: term.clone(),
            head,
            body,
            slots: slots.0,
            first_call,
            generator: Default::default(),
        }
    }
}

/// Whether a literal names an internal action: they alone have a dot in their name.
pub fn is_internal_action(literal: &Term) -> bool {
    literal
        .name()
        .map(Symbol::as_str)
        .is_some_and(|name| name.contains('.') && !name.starts_with('\''))
}

pub(super) fn is_java_action(literal: &Term) -> bool {
    literal.name().is_some_and(|name| stdlib::java_package(name.as_str()).is_some())
}

fn has_function_call(term: &Term) -> bool {
    match term {
        Term::Node(node) if node.is_cons() => term.items().any(has_function_call),
        Term::Node(node) => {
            term.as_form() == Some(Form::ValueOf)
                || node.args().iter().chain([node.annotations()]).any(has_function_call)
        }
        _ => false,
    }
}

/// Hands out the slots that compiled code needs beyond those of its variables.
pub(super) struct Slots(pub(super) u32);

impl Slots {
    pub(super) fn fresh(&mut self) -> Term {
        self.0 += 1;
        Term::Var(Var::new(self.0 - 1, Symbol::ANONYMOUS))
    }

    /// Replaces each function that needs the agent with a variable, which `calls` then bind.
    pub(super) fn hoist(&mut self, term: &Term, calls: &mut Vec<Term>) -> Term {
        match term.as_form() {
            _ if !has_function_call(term) => term.clone(),
            Some(Form::ValueOf) => {
                let (call, value) = (&term.args()[0], self.fresh());
                let mut args: Args = call.args().iter().cloned().collect();
                args.push(value.clone());
                calls.extend(call.functor().map(|functor| Term::literal(functor, args, Term::Nil)));
                value
            }
            // Quoted code calls its functions when it runs.
            Some(form) if !form.reduces() => term.clone(),
            _ if term.as_cons().is_some() => {
                let items: Vec<Term> = term.items().map(|item| self.hoist(item, calls)).collect();
                Term::list_with_tail(items, term.list_end().clone())
            }
            _ => self.hoist_arguments(term, calls),
        }
    }

    pub(super) fn hoist_arguments(&mut self, term: &Term, calls: &mut Vec<Term>) -> Term {
        let Term::Node(node) = term else { return term.clone() };
        if !has_function_call(term) {
            return term.clone();
        }
        let args = node.args().iter().map(|arg| self.hoist(arg, calls)).collect();
        Term::rebuilt(node, args, self.hoist(node.annotations(), calls))
    }
}

impl Query {
    /// Compiles a formula whose variables are below `slots`, and returns how many it needs in all.
    pub fn compile(formula: &Term, slots: u32) -> (Self, u32) {
        let mut slots = Slots(slots);
        (Self::compile_all(std::slice::from_ref(formula), &mut slots), slots.0)
    }

    /// Compiles the conjunction of `formulas`.
    pub(super) fn compile_all(formulas: &[Term], slots: &mut Slots) -> Self {
        let mut compiler = Compiler { ops: Vec::new(), slots };
        let mut conjuncts = Vec::new();
        let mut pending: Vec<&Term> = formulas.iter().rev().collect();
        while let Some(formula) = pending.pop() {
            if formula.as_form() == Some(Form::And) {
                pending.extend(formula.args().iter().rev());
            } else if *formula != Term::TRUE {
                conjuncts.push((compiler.here(), formula.clone()));
                compiler.formula(formula);
            }
        }
        compiler.ops.push(Op::Done);
        Self { ops: compiler.ops.into(), conjuncts: conjuncts.into() }
    }

    /// The query that looks one literal up in the beliefs.
    pub fn call(literal: Term) -> Self {
        Self {
            conjuncts: Box::new([(0, literal.clone())]),
            ops: Box::new([Op::Call(literal), Op::Done]),
        }
    }

    /// `.findall(template, formula, result)`.
    pub fn find_all(template: Term, formula: Term, result: Term) -> Term {
        Term::structure(Symbol::FINDALL, [template, formula, result])
    }
}

struct Compiler<'s> {
    ops: Vec<Op>,
    slots: &'s mut Slots,
}

impl Compiler<'_> {
    fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    /// Leaves room for an instruction whose target is not known yet.
    fn reserve(&mut self) -> usize {
        self.ops.push(Op::Fail);
        self.ops.len() - 1
    }

    fn formula(&mut self, formula: &Term) {
        match (formula.as_form(), formula.args()) {
            (Some(Form::And), parts) => parts.iter().for_each(|part| self.formula(part)),
            (Some(Form::Or), parts) => self.disjunction(parts),
            (Some(Form::Not), [inner]) => {
                let start = self.reserve();
                self.formula(inner);
                self.ops.push(Op::Refute);
                self.ops[start] = Op::Not { formula: formula.clone(), end: self.here() };
            }
            (Some(Form::Relation(relation)), _) => {
                self.leaf(formula, |formula| Op::Relate(relation, formula));
            }
            (Some(Form::Annotated | Form::Negated | Form::Scoped), _) => {
                self.leaf(formula, Op::CallVariable);
            }
            // The loader cannot know that an argument is a formula rather than a value.
            (Some(Form::ValueOf), [call]) => self.formula(call),
            _ => self.literal(formula),
        }
    }

    fn literal(&mut self, literal: &Term) {
        match (literal.name(), literal.args()) {
            (None, _) if matches!(literal, Term::Var(_)) => {
                self.ops.push(Op::CallVariable(literal.clone()));
            }
            (None, _) | (Some(Symbol::FALSE), []) => self.ops.push(Op::Fail),
            (Some(Symbol::TRUE), []) => {}
            (Some(Symbol::FINDALL), [kept, formula, _]) => {
                self.gather(Gathering::All, literal, kept, formula);
            }
            (Some(Symbol::SETOF), [kept, formula, _]) => {
                self.gather(Gathering::Sorted, literal, kept, formula);
            }
            (Some(Symbol::COUNT), [formula, _]) => {
                self.gather(Gathering::Count, literal, &Term::Nil, formula);
            }
            _ if let Some(formula) = stdlib::expand(literal, || self.slots.fresh()) => {
                self.formula(&formula);
            }
            (Some(Symbol::MEMBER), [_, _]) => {
                self.leaf(literal, |call| Op::Member(stdlib::find(Symbol::MEMBER), call))
            }
            _ if is_java_action(literal) => {
                self.ops.push(Op::Act(None, literal.clone()));
                self.leaf(literal, Op::Call);
            }
            (Some(name), _) if is_internal_action(literal) => {
                self.leaf(literal, |call| Op::Act(stdlib::find(name), call));
            }
            _ => self.leaf(literal, Op::Call),
        }
    }

    fn leaf(&mut self, term: &Term, op: impl FnOnce(Term) -> Op) {
        let mut calls = Vec::new();
        let term = self.slots.hoist_arguments(term, &mut calls);
        calls.iter().for_each(|call| self.formula(call));
        self.ops.push(op(term));
    }

    fn disjunction(&mut self, parts: &[Term]) {
        let Some((last, earlier)) = parts.split_last() else { return };
        let mut exits = Vec::new();
        for part in earlier {
            let fork = self.reserve();
            self.formula(part);
            exits.push(self.reserve());
            self.ops[fork] = Op::Either { other: self.here() };
        }
        self.formula(last);
        for exit in exits {
            self.ops[exit] = Op::Jump(self.here());
        }
    }

    fn gather(&mut self, kind: Gathering, call: &Term, kept: &Term, formula: &Term) {
        let start = self.reserve();
        let mut parts = vec![formula.clone()];
        let kept = self.slots.hoist(kept, &mut parts);
        self.formula(&Term::form(Form::And, Location::NOWHERE, parts));
        self.ops.push(Op::Keep((kind != Gathering::Count).then_some(kept)));
        self.ops[start] = Op::Gather { kind, call: call.clone(), end: self.here() };
    }
}
