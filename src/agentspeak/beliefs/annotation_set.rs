//! The annotations of a fact that has many, such as one that a thousand agents have told.
//!
//! They are kept in a tree, so that adding, finding or removing one does not copy the others.

use std::collections::BTreeSet;
use std::ops::Bound;

use triomphe::Arc;

use crate::agentspeak::term::{Symbol, Term};

/// Up to this many annotations stay in a list.
pub(super) const FEW: usize = 16;

#[derive(Clone, Debug)]
pub struct AnnotationSet(Arc<BTreeSet<Term>>);

/// Whether a term unifies only with those that it equals.
fn is_plain_data(term: &Term) -> bool {
    match term {
        Term::Var(_) => false,
        Term::Node(node) => {
            node.is_plain() && node.size() < 256 && node.args().iter().all(is_plain_data)
        }
        _ => true,
    }
}

impl AnnotationSet {
    /// Whether a list of annotations can be kept in a set.
    pub(super) fn can_hold(list: &Term) -> bool {
        let fits = |it: &Term| it.functor().is_some() && it.args().iter().all(is_plain_data);
        list.is_settled() && list.items().all(fits)
    }

    pub(super) fn new(list: &Term) -> Self {
        Self(Arc::new(list.items().cloned().collect()))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Term> {
        self.0.iter()
    }

    pub(super) fn contains(&self, annotation: &Term) -> bool {
        self.0.contains(annotation)
    }

    pub(super) fn insert(&mut self, annotation: Term) {
        Arc::make_mut(&mut self.0).insert(annotation);
    }

    pub(super) fn remove(&mut self, annotation: &Term) {
        Arc::make_mut(&mut self.0).remove(annotation);
    }

    /// In order, those that may unify with a resolved annotation: they have its name, and start with
    /// the arguments that it has bound.
    pub fn fitting(&self, wanted: &Term) -> impl Iterator<Item = Term> + use<> {
        let bound = wanted.args().iter().take_while(|arg| is_plain_data(arg)).cloned();
        let start =
            wanted.functor().map(|functor| Term::literal(functor, bound.collect(), Term::Nil));
        let (set, mut from) =
            (Arc::clone(&self.0), start.clone().map_or(Bound::Unbounded, Bound::Included));
        std::iter::from_fn(move || {
            let next = set.range((from.as_ref(), Bound::Unbounded)).next()?.clone();
            from = Bound::Excluded(next.clone());
            let fits = |start: &Term| {
                next.functor() == start.functor() && next.args().starts_with(start.args())
            };
            start.as_ref().is_none_or(fits).then_some(next)
        })
    }

    pub(super) fn has_source(&self) -> bool {
        self.fitting(&Term::Atom(Symbol::SOURCE)).any(|it| it.args().len() == 1)
    }
}
