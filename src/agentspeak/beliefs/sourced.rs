//! A literal and its source.

use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::term::{Symbol, Term, TermError};

/// A literal with all its annotations. Nearly every belief and goal has one plain source and
/// nothing else, so that case is held beside the literal, which then need not be rebuilt.
#[derive(Clone, Debug, Default)]
pub struct Sourced {
    literal: Term,
    /// Only where `literal` has no annotations.
    source: Option<Symbol>,
}

fn source_annotation(source: Symbol) -> Term {
    Term::structure(Symbol::SOURCE, [Term::Atom(source)])
}

pub(super) fn is_source(annotation: &Term) -> bool {
    annotation.name() == Some(Symbol::SOURCE) && annotation.args().len() == 1
}

impl Sourced {
    /// The literal with just the annotations that it has.
    pub fn exactly(literal: Term) -> Self {
        Self { literal, source: None }
    }

    /// The literal, from `source` unless it names one.
    #[inline(always)]
    pub fn implying(source: Symbol, literal: Term) -> Self {
        if literal.is_annotated() {
            Self::adding(source, literal)
        } else {
            Self { literal, source: Some(source) }
        }
    }

    fn adding(source: Symbol, literal: Term) -> Self {
        if literal.annotations().items().any(is_source) {
            Self::exactly(literal)
        } else {
            Self::exactly(literal.annotated([source_annotation(source)]))
        }
    }

    /// The literal as `sender` told it: the sources that it had nest inside the new one.
    #[inline(always)]
    pub fn told_by(sender: Symbol, literal: Term) -> Self {
        if literal.is_annotated() {
            Self::retold_by(sender, literal)
        } else {
            Self::implying(sender, literal)
        }
    }

    fn retold_by(sender: Symbol, literal: Term) -> Self {
        let (earlier, mut others): (Vec<Term>, Vec<Term>) =
            literal.annotations().items().cloned().partition(is_source);
        let told = literal.with_annotations(Term::Nil);
        others.push(source_annotation(sender).annotated(earlier));
        // A chain of sources too long to be a term is forgotten rather than refused.
        told.annotated(others)
            .within_limits()
            .map_or_else(|_| Self::implying(sender, told), Self::exactly)
    }

    /// The literal, with or without its annotations.
    #[inline]
    pub fn literal(&self) -> &Term {
        &self.literal
    }

    #[inline]
    pub(super) fn into_bare(self) -> Term {
        if self.literal.is_annotated() { self.literal.without_annotations() } else { self.literal }
    }

    /// As [`Term::recycle`].
    #[inline(always)]
    pub fn recycle(self) {
        self.literal.recycle();
    }

    /// The literal with all its annotations.
    pub fn full(&self) -> Term {
        match self.source {
            Some(source) => self.literal.annotated([source_annotation(source)]),
            None => self.literal.clone(),
        }
    }

    /// All the annotations, as a list.
    pub fn annotations(&self) -> Term {
        match self.source {
            Some(source) => Term::list([source_annotation(source)]),
            None => self.literal.annotations().clone(),
        }
    }

    /// The `S` of each `source(S)`.
    pub fn sources(&self) -> impl Iterator<Item = Term> {
        let named = self.literal.annotations().items().filter(|it| is_source(it));
        self.source.map(Term::Atom).into_iter().chain(named.map(|it| it.args()[0].clone()))
    }

    /// Whether each annotation of this detached fact matches one that `held` has.
    #[inline]
    pub(super) fn has_only_annotations_of(&self, held: &Self) -> bool {
        if let Some(source) = self.source {
            return held.source == Some(source)
                || held.sources().any(|own| own.as_atom() == Some(source));
        }
        let offered = held.annotations();
        self.literal.annotations().items().all(|it| offered.items().any(|own| it.matches(own)))
    }

    /// The same source on another literal, which has the annotations that this one has.
    pub(in crate::agentspeak) fn with_literal(&self, literal: Term) -> Self {
        Self { literal, source: self.source }
    }

    /// Unifies a trigger or query with this literal, whose variables are at `base`. If the pattern is a
    /// literal, the caller has made sure that it is of the same predicate. The cells from `young` up are
    /// newer than the mark that it will undo to.
    #[inline(always)]
    pub fn is_matched_by(
        &self,
        base: u32,
        pattern: Placed<'_>,
        young: u32,
        bindings: &mut Bindings,
    ) -> Result<bool, TermError> {
        if pattern.term.key().is_literal() {
            let unified = bindings.match_arguments(pattern, self.literal.at(base), young)?;
            if !unified || !pattern.term.is_annotated() {
                return Ok(unified);
            }
        }
        self.has_annotations_of(base, pattern, bindings)
    }

    #[inline(never)]
    fn has_annotations_of(
        &self,
        base: u32,
        pattern: Placed<'_>,
        bindings: &mut Bindings,
    ) -> Result<bool, TermError> {
        match (pattern.term.annotations(), self.source) {
            (wanted, Some(source))
                if let Some((only, Term::Nil)) = wanted.as_cons()
                    && is_source(only)
                    && !only.is_annotated() =>
            {
                bindings.unify(only.args()[0].at(pattern.base), Term::Atom(source).at(0))
            }
            _ => bindings.unify(pattern, self.full().at(base)),
        }
    }

    /// Unifies this resolved pattern, source included, with a held fact of the same predicate.
    #[inline(always)]
    pub(super) fn unify(
        &self,
        bindings: &mut Bindings,
        held: &Self,
        base: u32,
    ) -> Result<bool, TermError> {
        match (self.source, held.source) {
            (Some(wanted), Some(found)) => Ok(wanted == found
                && (self.literal.is_same_as(&held.literal)
                    || bindings.unify_arguments(
                        self.literal.at(0),
                        held.literal.at(base),
                        base,
                    )?)),
            _ => self.unify_annotated(bindings, held, base),
        }
    }

    #[inline(never)]
    fn unify_annotated(
        &self,
        bindings: &mut Bindings,
        held: &Self,
        base: u32,
    ) -> Result<bool, TermError> {
        match self.source {
            // The commonest case: `-b` for a `b[why]` of the agent's own.
            Some(source) if held.literal.annotations().is_ground() => {
                let is_own =
                    |it: &Term| is_source(it) && it.args()[0].key() == Term::Atom(source).key();
                Ok(held.literal.annotations().items().any(is_own)
                    && bindings.unify_arguments(self.literal.at(0), held.literal.at(base), base)?)
            }
            _ => held.is_matched_by(base, self.full().at(0), base, bindings),
        }
    }

    /// The source of this pattern, if it is all that the pattern names and the one source of `held`.
    pub(super) fn only_source_of(&self, held: &Term) -> Option<Symbol> {
        let mut sources = held.annotations().items().filter(|it| is_source(it));
        let only = sources.next().filter(|it| !it.is_annotated() && sources.next().is_none())?;
        self.source.filter(|&own| only.args()[0].as_atom() == Some(own))
    }

    #[inline(always)]
    pub(super) fn is_only_from(&self, source: Symbol) -> bool {
        self.source == Some(source)
    }

    #[inline(always)]
    pub(super) fn has_same_plain_source(&self, other: &Self) -> bool {
        self.source.is_some() && self.source == other.source
    }
}

impl Keyed for Sourced {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { literal, source } = self;
        literal.write_key(key);
        key.plain(source);
    }
}
