//! Unifying, building and calculating with plain data, which is nearly all that programs do.
//!
//! Each function gives up on anything else, and its caller then uses the general one.

use super::build::{Depth, Reader};
use super::{Cell, Placed, follow};
use crate::agentspeak::term::{Args, Form, Head, Node, Operator, Term};

/// These bound the work, so none of it needs counting.
const MAX_DEPTH: u32 = 3;
const MAX_ARITY: usize = 8;
const MAX_SIZE: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Unified,
    Failed,
    /// Whatever has been bound so far is right, and can stay.
    GaveUp,
}

pub(super) struct Unifier<'c> {
    pub cells: &'c [Cell],
    pub trail: &'c mut Vec<u32>,
    /// The cells from here up are younger than every mark, so no undo needs to hear of them.
    pub young: u32,
}

impl Unifier<'_> {
    /// Unifies the arguments of a call, `outer`, with those of a head.
    #[inline(always)]
    pub fn unify_all(
        &mut self,
        outer: (&[Term], u32),
        inner: (&[Term], u32),
        depth: u32,
    ) -> Outcome {
        let cells = self.cells;
        if outer.0.len() != inner.0.len() {
            return Outcome::Failed;
        }
        for (a, b) in outer.0.iter().zip(inner.0) {
            let a = follow(cells, a.at(outer.1));
            if let Term::Var(var) = b {
                let index = var.index() + inner.1;
                if cells[index as usize].get().is_none() {
                    // The younger cell points to the older, which outlives it.
                    let value = match a.term {
                        Term::Var(own) if own.index() + a.base < index => {
                            Some(Term::Var(own.shifted(a.base)))
                        }
                        _ => as_it_is(a),
                    };
                    if let Some(value) = value {
                        self.bind(index, value);
                        continue;
                    }
                }
            } else if let Term::Var(var) = a.term {
                if let Some(value) = as_it_is(b.at(inner.1)) {
                    self.bind(var.index() + a.base, value);
                    continue;
                }
            } else if let Some(are_equal) = compare_constants(a.term, b) {
                if are_equal {
                    continue;
                }
                return Outcome::Failed;
            }
            let outcome = self.unify(a, b.at(inner.1), depth);
            if outcome != Outcome::Unified {
                return outcome;
            }
        }
        Outcome::Unified
    }

    #[inline(always)]
    fn bind(&mut self, index: u32, value: Term) {
        std::mem::forget(self.cells[index as usize].set(value));
        if index < self.young {
            self.trail.push(index);
        }
    }

    #[inline(never)]
    pub fn unify(&mut self, left: Placed<'_>, right: Placed<'_>, depth: u32) -> Outcome {
        let cells = self.cells;
        let (a, b) = (follow(cells, left), follow(cells, right));
        let (variable, value) = match (a.term, b.term) {
            (Term::Node(x), Term::Node(y)) if x.key() == y.key() && x.is_plain() => {
                if depth >= MAX_DEPTH || x.args().len() > MAX_ARITY {
                    return Outcome::GaveUp;
                }
                return self.unify_all((x.args(), a.base), (y.args(), b.base), depth + 1);
            }
            (Term::Var(x), Term::Var(y)) => match (x.index() + a.base, y.index() + b.base) {
                (x, y) if x == y => return Outcome::Unified,
                (x, y) if x > y => (x, b),
                (_, y) => (y, a),
            },
            (_, Term::Var(var)) => (var.index() + b.base, a),
            (Term::Var(var), _) => (var.index() + a.base, b),
            (Term::Atom(x), Term::Atom(y)) if x == y => return Outcome::Unified,
            (Term::Number(x), Term::Number(y)) if x.get() == y.get() => return Outcome::Unified,
            _ => return compare_others(a.term, b.term),
        };
        let Some(value) = shallow(cells, value) else { return Outcome::GaveUp };
        self.bind(variable, value);
        Outcome::Unified
    }
}

/// Matches an event with a trigger of constants and young variables, which need no trail.
#[inline(always)]
pub(super) fn match_trigger(
    cells: &[Cell],
    (trigger, base): (&Node, u32),
    (event, event_base): (&Node, u32),
    young: u32,
) -> Outcome {
    if base != young || event_base != 0 || trigger.args().len() != event.args().len() {
        return Outcome::GaveUp;
    }
    for (wanted, given) in trigger.args().iter().zip(event.args()) {
        let Term::Var(var) = wanted else {
            match compare_constants(wanted, given) {
                Some(true) => continue,
                Some(false) => return Outcome::Failed,
                None => return Outcome::GaveUp,
            }
        };
        let cell = &cells[(var.index() + base) as usize];
        if cell.get().is_some() {
            return Outcome::GaveUp;
        }
        let value = match given {
            Term::Var(older) if older.index() < young => Some(Term::Var(*older)),
            _ => as_it_is(given.at(0)),
        };
        let Some(value) = value else { return Outcome::GaveUp };
        std::mem::forget(cell.set(value));
    }
    Outcome::Unified
}

/// Matches a call with a settled fact, whose arguments can be bound as they are.
#[inline(never)]
pub(super) fn match_fact(
    cells: &[Cell],
    trail: &mut Vec<u32>,
    (call, base): (&Node, u32),
    fact: &Node,
) -> Outcome {
    if call.args().len() != fact.args().len() {
        return Outcome::Failed;
    }
    for (wanted, held) in call.args().iter().zip(fact.args()) {
        let wanted = follow(cells, wanted.at(base));
        if let Term::Var(var) = wanted.term {
            let index = var.index() + wanted.base;
            std::mem::forget(cells[index as usize].set(held.clone()));
            trail.push(index);
        } else if let Some(are_equal) = compare_constants(wanted.term, held) {
            if !are_equal {
                return Outcome::Failed;
            }
        } else {
            let outcome = Unifier { cells, trail, young: u32::MAX }.unify(wanted, held.at(0), 0);
            if outcome != Outcome::Unified {
                return outcome;
            }
        }
    }
    Outcome::Unified
}

/// Whether two atoms, or two ordinary numbers, are equal.
#[inline(always)]
fn compare_constants(a: &Term, b: &Term) -> Option<bool> {
    match (a, b) {
        (Term::Atom(x), Term::Atom(y)) => Some(x == y),
        (Term::Number(x), Term::Number(y)) => Some(x.get().partial_cmp(&y.get())?.is_eq()),
        _ => None,
    }
}

/// A value of one of the common kinds, if a cell can hold it with nothing built.
#[inline(always)]
fn as_it_is(value: Placed<'_>) -> Option<Term> {
    match value.term {
        Term::Atom(name) => Some(Term::Atom(*name)),
        Term::Number(number) => Some(Term::Number(*number)),
        Term::Node(node) if !node.is_unreduced() && (value.base == 0 || !node.has_variables()) => {
            Some(Term::Node(node.clone()))
        }
        _ => None,
    }
}

/// Two terms that are not variables, equal constants, or plain nodes with one key.
#[inline(always)]
fn compare_others(a: &Term, b: &Term) -> Outcome {
    let is_simple = |term: &Term| match term {
        Term::Node(node) => node.is_plain(),
        Term::Number(number) => !number.get().is_nan(),
        _ => matches!(term, Term::Atom(_) | Term::Nil),
    };
    match (a, b) {
        (Term::Nil, Term::Nil) => Outcome::Unified,
        _ if is_simple(a) && is_simple(b) => Outcome::Failed,
        _ => Outcome::GaveUp,
    }
}

/// What a cell must hold to mean `value`, which has been followed.
#[inline(always)]
fn shallow(cells: &[Cell], value: Placed<'_>) -> Option<Term> {
    match value.term {
        Term::Node(node) if node.is_unreduced() || (value.base != 0 && node.has_variables()) => {
            build_shallow(cells, node, value)
        }
        Term::Var(var) => Some(Term::Var(var.shifted(value.base))),
        other => Some(other.clone()),
    }
}

#[inline(never)]
fn build_shallow(cells: &[Cell], node: &Node, value: Placed<'_>) -> Option<Term> {
    if node.size() > MAX_SIZE {
        return None;
    }
    build(cells, node, value.base).or_else(|| open_expression(cells, node, value.base)).or_else(
        || {
            // An expression may lead through variables to any amount of work.
            let is_data = !node.is_unreduced();
            is_data.then(|| Reader::new(cells).build(value, Depth::Shallow).ok()).flatten()
        },
    )
}

/// Arithmetic over numbers and free variables, such as `7 * Late` in the head of a rule, which is
/// kept until they are bound.
fn open_expression(cells: &[Cell], node: &Node, base: u32) -> Option<Term> {
    let (Some(_), [left, right]) = (node.operator(), node.args()) else { return None };
    let operand = |written: &Term| {
        if let Term::Node(inner) = written {
            inner.operator()?;
            return build(cells, inner, base).or_else(|| open_expression(cells, inner, base));
        }
        let Placed { term, base } = follow(cells, written.at(base));
        match term {
            Term::Var(var) => Some(Term::Var(var.shifted(base))),
            _ => term.as_number().map(Term::number),
        }
    };
    let built = node.with_args([operand(left)?, operand(right)?]);
    built.has_variables().then_some(Term::Node(built))
}

/// The value of an expression, or a plain node whose arguments are constants, free variables,
/// ground terms and arithmetic.
#[inline(never)]
pub(super) fn build(cells: &[Cell], node: &Node, base: u32) -> Option<Term> {
    if node.size() > MAX_SIZE {
        return None;
    }
    if !node.is_plain() {
        let number = operate(cells, node, base);
        return (!number.is_nan()).then_some(Term::number(number));
    }
    let built = match node.args() {
        [a] => node.with_args([argument(cells, a, base)?]),
        [a, b] => node.with_args([argument(cells, a, base)?, argument(cells, b, base)?]),
        [a, b, c] => node.with_args([
            argument(cells, a, base)?,
            argument(cells, b, base)?,
            argument(cells, c, base)?,
        ]),
        _ => return None,
    };
    built.check_limits().is_ok().then_some(Term::Node(built))
}

/// The same for a literal with more arguments, or with annotations that need no building.
pub(super) fn build_literal(cells: &[Cell], node: &Node, base: u32) -> Option<Term> {
    if node.size() > MAX_SIZE || !node.key().is_literal() || !node.annotations().is_settled() {
        return None;
    }
    let mut args = Args::new();
    for written in node.args() {
        args.push(argument(cells, written, base)?);
    }
    Term::Node(node.with_any_args(args)).within_limits().ok()
}

#[inline(always)]
fn argument(cells: &[Cell], written: &Term, base: u32) -> Option<Term> {
    if let Term::Node(node) = written
        && !written.is_settled()
    {
        if node.operator().is_none() {
            return build(cells, node, base);
        }
        let number = operate(cells, node, base);
        return (!number.is_nan()).then_some(Term::number(number));
    }
    let Placed { term, base } = follow(cells, written.at(base));
    match term {
        Term::Var(var) => Some(Term::Var(var.shifted(base))),
        Term::Node(node) if !term.is_settled() => {
            node.operator().and_then(|_| build(cells, node, base))
        }
        other => Some(other.clone()),
    }
}

/// The value of plain arithmetic over bound numbers, or else NaN. No variable is followed into an
/// expression, so this ends.
#[inline(always)]
pub(super) fn number(cells: &[Cell], placed: Placed<'_>) -> f64 {
    match constant(cells, placed.term, placed.base) {
        Some(number) => number,
        None => match placed.term {
            Term::Node(node) => operate(cells, node, placed.base),
            Term::Var(_) => follow(cells, placed).term.as_number().unwrap_or(f64::NAN),
            _ => f64::NAN,
        },
    }
}

#[inline(always)]
pub(super) fn constant(cells: &[Cell], term: &Term, base: u32) -> Option<f64> {
    match term {
        Term::Var(var) => cells.get((var.index() + base) as usize)?.get()?.as_number(),
        _ => term.as_number(),
    }
}

/// It makes no call in the commonest case, and so saves no registers.
#[inline(never)]
pub(super) fn operate(cells: &[Cell], node: &Node, base: u32) -> f64 {
    if let [left, right] = node.args()
        && let Some(left) = constant(cells, left, base)
        && let Some(right) = constant(cells, right, base)
    {
        if node.operator() == Some(Operator::Subtract) {
            return left - right;
        } else if node.operator() == Some(Operator::Add) {
            return left + right;
        } else if node.operator() == Some(Operator::Multiply) {
            return left * right;
        }
    }
    operate_on_expressions(cells, node, base)
}

#[inline(never)]
fn operate_on_expressions(cells: &[Cell], node: &Node, base: u32) -> f64 {
    #[inline(always)]
    fn operand(cells: &[Cell], term: &Term, base: u32) -> f64 {
        match term {
            Term::Node(node) => operate_on_expressions(cells, node, base),
            _ => follow(cells, term.at(base)).term.as_number().unwrap_or(f64::NAN),
        }
    }
    if let (Some(operator), [left, right]) = (node.operator(), node.args()) {
        return operator.apply(operand(cells, left, base), operand(cells, right, base));
    }
    apply_function(cells, node, base)
}

#[inline(never)]
fn apply_function(cells: &[Cell], node: &Node, base: u32) -> f64 {
    match (node.head(), node.args()) {
        (Head::Form(Form::Minus, _), [operand]) => -number(cells, operand.at(base)),
        (Head::Form(Form::Math(function), _), [operand])
            if let Some(function) = function.as_unary() =>
        {
            // NaN also stands for "not known yet", which `math.round` must not turn into 0.
            let operand = number(cells, operand.at(base));
            if operand.is_nan() { operand } else { function(operand) }
        }
        _ => f64::NAN,
    }
}
