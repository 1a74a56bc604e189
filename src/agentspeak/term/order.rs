//! The standard order of terms: numbers, strings, lists, literals, then variables.

use std::cmp::Ordering;

use super::{Head, Term};

fn rank(term: &Term) -> u8 {
    match term {
        Term::Number(_) => 0,
        Term::String(_) => 1,
        Term::Nil => 2,
        Term::Atom(_) => 4,
        Term::Node(node) => match node.head() {
            Head::Cons => 3,
            Head::Literal(_) => 4,
            Head::Form(..) => 5,
        },
        Term::Collection(_) => 6,
        Term::Var(_) => 7,
    }
}

/// NaN equals itself and follows every other number, which keeps the order total.
#[inline]
fn compare_numbers(left: f64, right: f64) -> Ordering {
    left.partial_cmp(&right).unwrap_or_else(|| left.is_nan().cmp(&right.is_nan()))
}

impl Ord for Term {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => compare_numbers(a.get(), b.get()),
            _ => self.compare(other, Self::cmp),
        }
    }
}

impl Term {
    /// The order of `<`, `.min` and `.max`. As in Jason, NaN ties with every number, so it is not total.
    #[inline]
    pub fn cmp_with_nan_as_tie(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => {
                a.get().partial_cmp(&b.get()).unwrap_or(Ordering::Equal)
            }
            _ => self.compare(other, Self::cmp_with_nan_as_tie),
        }
    }

    fn compare(&self, other: &Self, parts: impl Fn(&Self, &Self) -> Ordering) -> Ordering {
        let (mut left, mut right) = (self, other);
        while let (Some((a, left_rest)), Some((b, right_rest))) = (left.as_cons(), right.as_cons())
        {
            match parts(a, b) {
                Ordering::Equal => (left, right) = (left_rest, right_rest),
                unequal => return unequal,
            }
        }
        match (left, right) {
            (Self::Number(_), Self::Number(_)) => parts(left, right),
            (Self::Atom(a), Self::Atom(b)) => a.cmp(b),
            (Self::String(a), Self::String(b)) => a.cmp(b),
            (Self::Var(a), Self::Var(b)) => a.index().cmp(&b.index()),
            (Self::Collection(a), Self::Collection(b)) => a.cmp(b),
            (Self::Nil, Self::Nil) => Ordering::Equal,
            _ => rank(left)
                .cmp(&rank(right))
                .then_with(|| left.functor().cmp(&right.functor()))
                .then_with(|| left.as_form().cmp(&right.as_form()))
                .then_with(|| {
                    let mut orders = left.args().iter().zip(right.args()).map(|(a, b)| parts(a, b));
                    orders
                        .find(|it| it.is_ne())
                        .unwrap_or(left.args().len().cmp(&right.args().len()))
                })
                .then_with(|| parts(left.annotations(), right.annotations())),
        }
    }
}

impl PartialOrd for Term {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Term {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Atom(a), Self::Atom(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => compare_numbers(a.get(), b.get()).is_eq(),
            (Self::Node(a), Self::Node(b)) if a.address() == b.address() => true,
            (Self::Node(a), Self::Node(b)) if a.key() != b.key() || a.head() != b.head() => false,
            (Self::Node(a), Self::Node(b)) if a.head() != Head::Cons => {
                a.args() == b.args() && a.annotations() == b.annotations()
            }
            (Self::Nil, Self::Nil) => true,
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.cmp(other).is_eq()
            }
        }
    }
}

impl Eq for Term {}
