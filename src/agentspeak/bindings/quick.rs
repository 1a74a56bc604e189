//! Unifying, building and calculating with plain data, which is nearly all that programs do.
//!
//! Each function gives up on anything else, and its caller then uses the general one.

use super::build::{Depth, Reader};
use super::{Cell, Placed, follow};
use crate::agentspeak::term::{Form, Head, Node, Operator, Term};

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
    #[inline(always)]
    pub fn unify_all(
        &mut self,
        left: (&[Term], u32),
        right: (&[Term], u32),
        depth: u32,
    ) -> Outcome {
        let cells = self.cells;
        if left.0.len() != right.0.len() {
            return Outcome::Failed;
        }
        for (a, b) in left.0.iter().zip(right.0) {
            let (a, mut b) = (follow(cells, a.at(left.1)), b.at(right.1));
            let (variable, value) = loop {
                let Term::Var(var) = b.term else {
                    match a.term {
                        Term::Var(var) => break (var.index() + a.base, Some(b)),
                        _ => break (0, None),
                    }
                };
                match cells[(var.index() + b.base) as usize].get() {
                    Some(value) => b = value.at(0),
                    // The younger cell points to the older, which outlives it.
                    None => match a.term {
                        Term::Var(other) if other.index() + a.base > var.index() + b.base => {
                            break (other.index() + a.base, Some(b));
                        }
                        Term::Var(other) if other.index() + a.base == var.index() + b.base => {
                            return Outcome::GaveUp;
                        }
                        _ => break (var.index() + b.base, Some(a)),
                    },
                }
            };
            if let Some(value) = value {
                let Some(value) = shallow(cells, value) else { return Outcome::GaveUp };
                std::mem::forget(cells[variable as usize].set(value));
                if variable < self.young {
                    self.trail.push(variable);
                }
                continue;
            }
            let outcome = match (a.term, b.term) {
                (Term::Atom(x), Term::Atom(y)) if x == y => continue,
                (Term::Number(x), Term::Number(y)) if x.get() == y.get() => continue,
                (Term::Node(x), Term::Node(y)) if x.key() == y.key() && x.is_plain() => {
                    self.unify_nested((x.args(), a.base), (y.args(), b.base), depth)
                }
                _ => compare_others(a.term, b.term),
            };
            if outcome != Outcome::Unified {
                return outcome;
            }
        }
        Outcome::Unified
    }

    #[inline(never)]
    fn unify_nested(&mut self, left: (&[Term], u32), right: (&[Term], u32), depth: u32) -> Outcome {
        if depth >= MAX_DEPTH || left.0.len() > MAX_ARITY {
            return Outcome::GaveUp;
        }
        self.unify_all(left, right, depth + 1)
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
    build(cells, node, value.base).or_else(|| {
        // An expression may lead through variables to any amount of work.
        let is_data = !node.is_unreduced();
        is_data.then(|| Reader::new(cells).build(value, Depth::Shallow).ok()).flatten()
    })
}

/// The value of an expression, or a plain node whose arguments are constants, free variables,
/// ground terms and arithmetic.
#[inline(never)]
pub(super) fn build(cells: &[Cell], node: &Node, base: u32) -> Option<Term> {
    #[inline(always)]
    fn argument(cells: &[Cell], written: &Term, base: u32) -> Option<Term> {
        let Placed { term, base } = follow(cells, written.at(base));
        match term {
            Term::Var(var) => Some(Term::Var(var.shifted(base))),
            Term::Node(node) if term.is_settled() => Some(Term::Node(node.clone())),
            Term::Node(node) if node.operator().is_some() && std::ptr::eq(term, written) => {
                let number = operate(cells, node, base);
                (!number.is_nan()).then_some(Term::number(number))
            }
            Term::Node(node) if std::ptr::eq(term, written) => build(cells, node, base),
            Term::Node(_) => None,
            other => Some(other.clone()),
        }
    }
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
fn constant(cells: &[Cell], term: &Term, base: u32) -> Option<f64> {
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
    if let (Some(operator), [left, right]) = (node.operator(), node.args()) {
        return operator.apply(number(cells, left.at(base)), number(cells, right.at(base)));
    }
    match (node.head(), node.args()) {
        (Head::Form(Form::Minus, _), [operand]) => -number(cells, operand.at(base)),
        (Head::Form(Form::Math(function), _), [operand])
            if let Some(function) = function.as_unary() =>
        {
            function(number(cells, operand.at(base)))
        }
        _ => f64::NAN,
    }
}
