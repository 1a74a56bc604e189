//! The belief base: facts and rules in order, by predicate.
//!
//! A clone shares every table until one side changes it, which makes a snapshot cheap.

mod index;
mod sourced;
mod table;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use self::sourced::Sourced;
use self::table::Table;
pub use self::table::{Candidates, Position};
use super::bindings::{Bindings, Placed};
use super::code::{Rule, Shape};
use super::fault::Fault;
use super::term::{Location, Metered, Predicate, Symbol, Term, TermError};
use super::trace::BeliefId;

const MAX_BELIEFS: usize = 1_000_000;

/// Which end of a sequence something new goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

impl End {
    pub(super) fn insert<T>(self, list: &mut Vec<T>, item: T) {
        list.insert(if self == Self::Front { 0 } else { list.len() }, item);
    }
}

/// A fact or a rule.
#[derive(Clone)]
pub struct Clause {
    pub id: BeliefId,
    pub head: Sourced,
    pub rule: Option<Arc<Rule>>,
    /// Where it was written, if the program starts with it.
    pub at: Location,
    pub(super) slots: u32,
    first_argument: Shape,
    _meter: Metered<256>,
}

impl Clause {
    /// The fact with all its annotations, or the whole rule.
    pub fn term(&self) -> Term {
        self.rule.as_ref().map_or_else(|| self.head.full(), |rule| rule.term.clone())
    }
}

/// What a removal took away.
pub struct Removal {
    pub belief: BeliefId,
    /// The fact, with only the annotations that the removal named. Its event carries no others.
    pub removed: Sourced,
    /// The other annotations, as a list, if the whole fact went.
    pub unnamed: Term,
    pub remains: bool,
}

impl Removal {
    /// Of a whole fact or rule, with none of its annotations named.
    pub fn of(clause: &Clause) -> Self {
        let (belief, whole) = (clause.id, clause.term());
        let removed = Sourced::exactly(whole.without_annotations());
        Self { belief, removed, unnamed: whole.annotations().clone(), remains: false }
    }
}

#[derive(Clone, Default)]
pub struct BeliefBase {
    tables: IndexMap<Predicate, Arc<Table>, FxBuildHasher>,
    count: usize,
    last_id: BeliefId,
}

impl BeliefBase {
    /// Every clause: predicates in order of first appearance, and each in its own order.
    pub fn iter(&self) -> impl Iterator<Item = &Clause> {
        self.tables.values().flat_map(|table| table.iter())
    }

    pub fn predicates(&self) -> impl Iterator<Item = Predicate> {
        self.tables.keys().copied()
    }

    pub fn of(&self, predicate: Predicate) -> impl Iterator<Item = &Clause> {
        self.tables.get(&predicate).into_iter().flat_map(|table| table.iter())
    }

    /// The facts `name/arity` of the default namespace, without regard to their annotations.
    pub fn facts(&self, name: Symbol, arity: u32) -> impl Iterator<Item = &Term> {
        let predicate = Predicate { functor: super::term::Functor::plain(name), arity };
        self.of(predicate).filter(|clause| clause.rule.is_none()).map(|it| it.head.literal())
    }

    /// The clauses whose head may unify with `goal`, in order.
    #[inline(always)]
    pub fn candidates(&self, goal: Placed<'_>, bindings: &Bindings) -> Option<Candidates<'_>> {
        Some(self.tables.get(&goal.term.predicate()?)?.candidates(goal, bindings))
    }

    /// Adds a fact, or merges its annotations into the same fact. Returns what was new.
    pub(super) fn add(
        &mut self,
        fact: Sourced,
        end: End,
        at: Location,
    ) -> Result<Option<(BeliefId, Sourced)>, Fault> {
        let (id, is_full) = (BeliefId(self.last_id.0 + 1), self.count >= MAX_BELIEFS);
        let table = self.table_for(fact.literal())?;
        if let Some((position, held)) = table.find(fact.literal()) {
            let Some((merged, new)) = held.head.merged(&fact) else { return Ok(None) };
            let id = held.id;
            Arc::make_mut(table).replace_head(position, merged);
            return Ok(Some((id, new)));
        }
        if is_full {
            return Err(Fault::limit(MAX_BELIEFS, "beliefs"));
        }
        let slots = fact.literal().slot_count();
        Arc::make_mut(table).insert(Clause::new(id, fact.clone(), None, slots, at), end);
        (self.last_id, self.count) = (id, self.count + 1);
        Ok(Some((id, fact)))
    }

    pub(super) fn add_rule(&mut self, rule: Rule, end: End) -> Result<BeliefId, Fault> {
        if self.count >= MAX_BELIEFS {
            return Err(Fault::limit(MAX_BELIEFS, "beliefs"));
        }
        let id = BeliefId(self.last_id.0 + 1);
        let head = Sourced::implying(Symbol::SELF, rule.head.clone());
        let (slots, at) = (rule.slots, rule.term.location());
        let table = Arc::make_mut(self.table_for(head.literal())?);
        table.insert(Clause::new(id, head, Some(Arc::new(rule)), slots, at), end);
        (self.last_id, self.count) = (id, self.count + 1);
        Ok(id)
    }

    fn table_for(&mut self, literal: &Term) -> Result<&mut Arc<Table>, Fault> {
        let Some(predicate) = literal.predicate() else {
            return Err(Fault::bad_argument(format!(
                "{literal} is not a literal, so it cannot be believed"
            )));
        };
        Ok(self.tables.entry(predicate).or_default())
    }

    /// Takes the annotations of `pattern` from the first fact that matches it, and the fact itself
    /// if no source is left. `pattern` is resolved, and its variables are bound by the match.
    pub(super) fn remove(
        &mut self,
        pattern: &Sourced,
        bindings: &mut Bindings,
    ) -> Result<Option<Removal>, TermError> {
        let wanted = pattern.literal();
        let Some(table) = wanted.predicate().and_then(|key| self.tables.get_mut(&key)) else {
            return Ok(None);
        };
        let mark = bindings.mark();
        let mut found = None;
        for (position, clause) in table.candidates(wanted.at(0), bindings) {
            let base = bindings.allocate(clause.slots);
            if clause.rule.is_none() && pattern.unify(bindings, &clause.head, base)? {
                found = Some(position);
                break;
            }
            bindings.undo(mark);
        }
        let Some(position) = found else { return Ok(None) };
        let taken = || bindings.detach(pattern.annotations().at(0));
        let removal = Arc::make_mut(table).take(position, taken)?;
        self.count -= usize::from(removal.as_ref().is_some_and(|removal| !removal.remains));
        bindings.commit(mark)?;
        Ok(removal)
    }

    /// The first half of `-+fact`: removes a fact of the same predicate that has its
    /// annotations, whatever its arguments.
    pub(super) fn remove_same_predicate(
        &mut self,
        fact: &Sourced,
    ) -> Result<Option<Removal>, TermError> {
        let Some(table) = fact.literal().predicate().and_then(|key| self.tables.get_mut(&key))
        else {
            return Ok(None);
        };
        let mut clauses = table.candidates(Term::Nil.at(0), &Bindings::default());
        let Some((position, _)) =
            clauses.find(|(_, it)| it.rule.is_none() && fact.has_only_annotations_of(&it.head))
        else {
            return Ok(None);
        };
        let removal = Arc::make_mut(table).take(position, || Ok(fact.annotations()))?;
        self.count -= usize::from(removal.as_ref().is_some_and(|removal| !removal.remains));
        Ok(removal)
    }

    /// Removes every clause that `is_doomed` picks among the candidates for a detached pattern.
    pub(super) fn remove_where(
        &mut self,
        predicate: Predicate,
        pattern: &Term,
        mut is_doomed: impl FnMut(&Clause) -> bool,
    ) -> Vec<Clause> {
        let Some(table) = self.tables.get_mut(&predicate) else { return Vec::new() };
        let mut bindings = Bindings::default();
        bindings.allocate(pattern.slot_count());
        let pattern = if pattern.functor().is_some() { pattern } else { &Term::Nil };
        let (positions, clauses): (Vec<_>, Vec<_>) = table
            .candidates(pattern.at(0), &bindings)
            .filter(|(_, clause)| is_doomed(clause))
            .map(|(position, clause)| (position, clause.clone()))
            .unzip();
        if !positions.is_empty() {
            Arc::make_mut(table).remove_all(&positions);
            self.count -= positions.len();
        }
        clauses
    }
}

impl Clause {
    fn new(id: BeliefId, head: Sourced, rule: Option<Arc<Rule>>, slots: u32, at: Location) -> Self {
        let first_argument = head.literal().args().first().map_or(Shape::ANY, Shape::of);
        Self { id, head, rule, at, slots, first_argument, _meter: Metered::default() }
    }
}
