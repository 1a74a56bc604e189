//! The head of a clause, with its annotations.

use super::annotation_set::{AnnotationSet, FEW};
use super::sourced::{Sourced, is_source};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::term::{Symbol, Term, TermError};

#[derive(Clone, Debug)]
pub struct ClauseHead {
    /// With no annotations if there are `many`.
    few: Sourced,
    many: Option<AnnotationSet>,
}

impl From<Sourced> for ClauseHead {
    #[inline(always)]
    fn from(few: Sourced) -> Self {
        Self { few, many: None }
    }
}

impl ClauseHead {
    /// The literal, with or without its annotations.
    #[inline(always)]
    pub fn literal(&self) -> &Term {
        self.few.literal()
    }

    pub fn full(&self) -> Term {
        match self.many {
            Some(_) => self.literal().with_annotations(self.annotations()),
            None => self.few.full(),
        }
    }

    /// All the annotations, as a list.
    pub fn annotations(&self) -> Term {
        self.many
            .as_ref()
            .map_or_else(|| self.few.annotations(), |all| Term::list(all.iter().cloned()))
    }

    pub fn many_annotations(&self) -> Option<&AnnotationSet> {
        self.many.as_ref()
    }

    /// The `S` of each `source(S)`.
    pub fn sources(&self) -> impl Iterator<Item = Term> {
        let named = self.many.iter().flat_map(AnnotationSet::iter).filter(|it| is_source(it));
        self.few.sources().chain(named.map(|it| it.args()[0].clone()))
    }

    /// This fact, with enough of its annotations to find the first match of a resolved list.
    #[cold]
    fn narrowed(&self, all: &AnnotationSet, wanted: &Term) -> Sourced {
        let open = wanted.items().filter(|it| !it.is_ground()).count();
        if open > 1 || !matches!(wanted.list_end(), Term::Nil) {
            return Sourced::exactly(self.full());
        }
        let enough = wanted.items().count();
        let matching = |it: &Term| {
            let pattern = it.detached();
            all.fitting(it).filter(move |held| pattern.matches(held)).take(enough)
        };
        Sourced::exactly(self.literal().annotated(wanted.items().flat_map(matching)))
    }

    /// As [`Sourced::is_matched_by`].
    #[inline]
    pub fn is_matched_by(
        &self,
        base: u32,
        pattern: Placed<'_>,
        young: u32,
        bindings: &mut Bindings,
    ) -> Result<bool, TermError> {
        let Some(all) = &self.many else {
            return self.few.is_matched_by(base, pattern, young, bindings);
        };
        let narrowed = match pattern.term.functor() {
            Some(_) => {
                self.narrowed(all, &bindings.resolve(pattern.term.annotations().at(pattern.base))?)
            }
            None => Sourced::exactly(self.full()),
        };
        narrowed.is_matched_by(base, pattern, young, bindings)
    }

    /// Unifies a resolved pattern, source included, with this fact of the same predicate.
    #[inline(always)]
    pub(super) fn unify(
        &self,
        base: u32,
        pattern: &Sourced,
        bindings: &mut Bindings,
    ) -> Result<bool, TermError> {
        match &self.many {
            None => pattern.unify(bindings, &self.few, base),
            Some(all) => pattern.unify(bindings, &self.narrowed(all, &pattern.annotations()), base),
        }
    }

    /// Whether each annotation of a detached fact matches one of these.
    #[inline]
    pub(super) fn has_annotations_of(&self, fact: &Sourced) -> bool {
        match &self.many {
            None => fact.has_only_annotations_of(&self.few),
            Some(all) => fact.has_only_annotations_of(&self.narrowed(all, &fact.annotations())),
        }
    }

    /// The same fact with only those of its annotations that this lacks, if it has any.
    #[inline]
    pub(super) fn news_in(&self, fact: &Sourced) -> Option<Sourced> {
        if self.few.has_same_plain_source(fact) {
            return None;
        }
        let (held, offered) = (self.few.annotations(), fact.annotations());
        let is_held = |it: &Term| match &self.many {
            Some(all) => all.contains(it),
            None => held.items().any(|own| own == it),
        };
        let new: Vec<Term> = offered.items().filter(|it| !is_held(it)).cloned().collect();
        (!new.is_empty())
            .then(|| Sourced::exactly(self.literal().with_annotations(Term::list(new))))
    }

    /// Adds a list of annotations.
    pub(super) fn merge(&mut self, new: &Term) {
        if let Some(all) = self.many.as_mut().filter(|_| AnnotationSet::can_hold(new)) {
            return new.items().for_each(|it| all.insert(it.clone()));
        }
        let merged = self.full().annotated(new.items().cloned());
        let all = merged.annotations();
        self.many = (all.items().nth(FEW).is_some() && AnnotationSet::can_hold(all))
            .then(|| AnnotationSet::new(all));
        self.few = Sourced::exactly(if self.many.is_some() {
            merged.without_annotations()
        } else {
            merged
        });
    }

    /// Whether its one annotation is a plain source, so that any removal takes the whole fact.
    #[inline(always)]
    pub(super) fn has_plain_source(&self) -> bool {
        self.few.has_same_plain_source(&self.few)
    }

    #[inline(always)]
    pub(super) fn is_only_from(&self, source: Symbol) -> bool {
        self.few.is_only_from(source)
    }

    #[inline(always)]
    pub(super) fn into_sourced(self) -> Sourced {
        if self.many.is_some() { Sourced::exactly(self.full()) } else { self.few }
    }

    /// The literal without its annotations.
    #[inline]
    pub(super) fn into_bare(self) -> Term {
        self.few.into_bare()
    }

    /// Takes away the annotations that match any in a detached list, and returns the fact with those.
    pub(super) fn take(&mut self, taken: &Term) -> Sourced {
        let is_taken = |held: &Term| taken.items().any(|it| it.matches(held));
        let gone: Vec<Term>;
        if let Some(all) = &mut self.many {
            gone = taken.items().flat_map(|it| all.fitting(it)).filter(is_taken).collect();
            gone.iter().for_each(|it| all.remove(it));
        } else {
            let left;
            (gone, left) = self.few.annotations().items().cloned().partition(is_taken);
            self.few = Sourced::exactly(self.literal().with_annotations(Term::list(left)));
        }
        Sourced::exactly(self.literal().with_annotations(Term::list(gone)))
    }

    pub(super) fn has_source(&self) -> bool {
        self.many
            .as_ref()
            .map_or_else(|| self.few.sources().next().is_some(), AnnotationSet::has_source)
    }
}

impl Keyed for ClauseHead {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { few, many } = self;
        few.write_key(key);
        key.each(many.iter().flat_map(AnnotationSet::iter));
    }
}
