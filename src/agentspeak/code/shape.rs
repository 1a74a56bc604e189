//! A quick way to tell that two terms cannot unify.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::agentspeak::term::{Head, Term};

/// A hash of the outermost layer of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(u32);

impl Shape {
    /// The shape of whatever may still become anything.
    pub const ANY: Self = Self(0);

    #[inline(always)]
    pub fn of(term: &Term) -> Self {
        match term {
            Term::Var(_) => Self::ANY,
            Term::Number(number) => Self::from_hash(FxBuildHasher.hash_one(number.identity())),
            Term::Atom(name) => Self::from_hash(FxBuildHasher.hash_one((name, 0))),
            _ => Self::of_any(term),
        }
    }

    #[inline(always)]
    fn from_hash(hash: u64) -> Self {
        Self((hash ^ (hash >> 32)) as u32 | 1)
    }

    fn of_any(term: &Term) -> Self {
        let hash = match term {
            Term::Nil => 2,
            Term::String(text) => FxBuildHasher.hash_one(&***text),
            Term::Node(node) => match node.head() {
                Head::Literal(functor) => {
                    FxBuildHasher.hash_one((functor.name, node.args().len() as i32))
                }
                Head::Cons => 4,
                Head::Form(form, _) if form.reduces() => return Self::ANY,
                Head::Form(..) => 6,
            },
            _ => 8,
        };
        Self::from_hash(hash)
    }

    #[inline]
    pub fn may_match(self, other: Self) -> bool {
        self == other || self == Self::ANY || other == Self::ANY
    }
}
