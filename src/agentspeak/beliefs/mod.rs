//! The belief base: facts and rules in order, by predicate.
//!
//! A clone shares every table until one side changes it, which makes a snapshot cheap.

mod annotation_set;
mod head;
mod index;
mod sourced;
mod table;
mod walk;

use triomphe::Arc;

pub use self::head::ClauseHead;
pub use self::sourced::Sourced;
pub use self::table::{Candidates, Position};
use self::table::{Signature, Table};
pub use self::walk::Walk;
use super::bindings::{Bindings, Placed};
use super::code::Rule;
use super::fault::Fault;
use super::key::{KeyWriter, Keyed};
use super::term::{Functor, Key, KeyMap, KeySet, Location, Predicate, Symbol, Term, TermError};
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
    pub head: ClauseHead,
    pub rule: Option<std::sync::Arc<Rule>>,
    /// Where it was written, if the program starts with it.
    pub at: Location,
    pub(super) slots: u32,
    signature: Signature,
    /// Where it was added.
    end: End,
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
    /// A list with at least its other annotations, if the whole fact went.
    pub unnamed: Term,
    pub remains: bool,
}

impl Removal {
    /// Of a whole fact or rule, with none of its annotations named.
    pub fn of(clause: Clause, is_traced: bool) -> Self {
        // Only the trace reads them, and listing them allocates.
        let unnamed = if is_traced { clause.term().annotations().clone() } else { Term::Nil };
        let bare = match clause.rule {
            Some(rule) => rule.term.without_annotations(),
            None => clause.head.into_bare(),
        };
        Self { belief: clause.id, removed: Sourced::exactly(bare), unnamed, remains: false }
    }
}

#[derive(Clone, Default)]
pub struct BeliefBase {
    tables: KeyMap<Arc<Table>>,
    count: usize,
    last_id: BeliefId,
    changed: KeySet,
}

/// What a call can match.
pub enum Lookup<'t> {
    None,
    One(&'t Clause),
    Several(Candidates<'t>),
}

impl BeliefBase {
    /// Every clause: predicates in order of first appearance, and each in its own order.
    pub fn iter(&self) -> impl Iterator<Item = &Clause> {
        self.tables.values().flat_map(|table| table.iter())
    }

    /// The clauses of each predicate, with an address that all who share them have in common.
    pub(super) fn tables(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = &Clause>)> {
        self.tables.values().map(|table| (Arc::as_ptr(table) as usize, table.iter()))
    }

    pub fn predicates(&self) -> impl Iterator<Item = Predicate> {
        self.tables.values().map(|table| table.predicate)
    }

    pub fn of(&self, predicate: Predicate) -> impl Iterator<Item = &Clause> {
        self.tables.get(predicate.into()).into_iter().flat_map(|table| table.iter())
    }

    /// The predicates whose clauses may have changed since the last call.
    #[inline]
    pub(super) fn take_changes(&mut self) -> KeySet {
        std::mem::take(&mut self.changed)
    }

    /// Whether there is any clause with this key.
    #[inline(always)]
    pub fn has(&self, key: Key) -> bool {
        self.tables.get(key).is_some_and(|table| !table.is_empty())
    }

    /// Whether a glance shows that no clause with this key matches this first argument.
    #[inline]
    pub fn rules_out_first(&self, key: Key, argument: &Term) -> bool {
        self.tables.get(key).is_none_or(|table| table.lacks(Signature::of_first(argument)))
    }

    /// Whether a glance shows that no clause matches.
    #[inline(always)]
    pub fn rules_out(&self, goal: Placed<'_>, bindings: &Bindings) -> bool {
        let table = self.tables.get(goal.term.key());
        table.is_none_or(|table| table.is_empty() || table.rules_out(goal, bindings))
    }

    /// The facts `name/arity` of the default namespace, without regard to their annotations.
    pub fn facts(&self, name: Symbol, arity: u32) -> impl Iterator<Item = &Term> {
        let predicate = Predicate { functor: Functor::plain(name), arity };
        self.of(predicate).filter(|clause| clause.rule.is_none()).map(|it| it.head.literal())
    }

    /// The clauses whose head may unify with `goal`, in order.
    #[inline(always)]
    pub fn look_up(&self, goal: Placed<'_>, bindings: &Bindings) -> Lookup<'_> {
        match self.tables.get(goal.term.key()) {
            Some(table) if let Some(clause) = table.only() => Lookup::One(clause),
            Some(table) if !table.is_empty() => {
                Lookup::Several(table.candidates(goal, Some(bindings)))
            }
            _ => Lookup::None,
        }
    }

    /// Adds a fact, or merges its annotations into the same fact. Returns what was new.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        fact: Sourced,
        end: End,
        at: Location,
    ) -> Result<Option<(BeliefId, Sourced)>, Fault> {
        self.add_noting(fact, end, at, Sourced::clone)
    }

    /// The same, but returns only what `note` makes of what was new.
    #[inline(always)]
    pub(super) fn add_noting<T>(
        &mut self,
        fact: Sourced,
        end: End,
        at: Location,
        note: impl FnOnce(&Sourced) -> T,
    ) -> Result<Option<(BeliefId, T)>, Fault> {
        let (id, is_full) = (BeliefId(self.last_id.0 + 1), self.count >= MAX_BELIEFS);
        let table = self.table_for(fact.literal())?;
        let signature = Signature::of(fact.literal().at(0), None, u32::MAX);
        if !table.is_empty()
            && let Some((position, held)) = table.find(fact.literal(), signature)
        {
            let Some(new) = held.head.news_in(&fact) else { return Ok(None) };
            return Ok(unshared(table).get_mut(position).map(|it| (it.merge(&new), note(&new))));
        }
        if is_full {
            return Err(Fault::limit(MAX_BELIEFS, "beliefs"));
        }
        let (slots, noted) = (fact.literal().slot_count(), note(&fact));
        let clause = Clause { id, head: fact.into(), rule: None, at, slots, signature, end };
        unshared(table).insert(clause);
        (self.last_id, self.count) = (id, self.count + 1);
        Ok(Some((id, noted)))
    }

    pub(super) fn add_rule(&mut self, rule: Rule, end: End) -> Result<BeliefId, Fault> {
        if self.count >= MAX_BELIEFS {
            return Err(Fault::limit(MAX_BELIEFS, "beliefs"));
        }
        let id = BeliefId(self.last_id.0 + 1);
        let head = Sourced::implying(Symbol::SELF, rule.head.clone());
        let (slots, at) = (rule.slots, rule.term.location());
        let table = unshared(self.table_for(head.literal())?);
        let signature = Signature::of(head.literal().at(0), None, u32::MAX);
        let rule = Some(std::sync::Arc::new(rule));
        table.insert(Clause { id, head: head.into(), rule, at, slots, signature, end });
        (self.last_id, self.count) = (id, self.count + 1);
        Ok(id)
    }

    #[inline(always)]
    fn table_for(&mut self, literal: &Term) -> Result<&mut Arc<Table>, Fault> {
        #[cold]
        fn refusal(term: &Term) -> Fault {
            Fault::bad_argument(format!("{term} is not a literal, so it cannot be believed"))
        }
        #[cold]
        fn new_table(literal: &Term) -> Arc<Table> {
            let functor = literal.functor().unwrap_or(Functor::plain(Symbol::UNDEFINED));
            Arc::new(Table::new(Predicate { functor, arity: literal.args().len() as u32 }))
        }
        if !literal.key().is_literal() {
            return Err(refusal(literal));
        }
        self.changed.insert(literal.key());
        Ok(self.tables.get_or_insert_with(literal.key(), || new_table(literal)))
    }

    /// Takes the annotations of `pattern` from the first fact that matches it, and the fact itself
    /// if no source is left. `pattern` is resolved, and its variables are bound by the match.
    pub(super) fn remove(
        &mut self,
        pattern: &Sourced,
        bindings: &mut Bindings,
    ) -> Result<Option<Removal>, TermError> {
        let wanted = pattern.literal();
        let Some(table) = self.tables.get_mut(wanted.key()).filter(|it| !it.is_empty()) else {
            return Ok(None);
        };
        let (mark, mut tried) = (bindings.mark(), 0);
        let mut candidates = table.candidates_to_try(wanted.at(0), bindings);
        let found = loop {
            let Some((position, clause)) = candidates.next() else { break None };
            let base = bindings.allocate(clause.slots);
            if clause.rule.is_none() && clause.head.unify(base, pattern, bindings)? {
                break Some(position);
            }
            bindings.undo(mark);
            tried += 1;
        };
        bindings.charge(tried * 4);
        let Some(position) = found else { return Ok(None) };
        self.changed.insert(wanted.key());
        let taken = || bindings.detach(pattern.annotations().at(0));
        let removal = take(unshared(table), position, pattern, taken)?;
        self.count -= usize::from(removal.as_ref().is_some_and(|removal| !removal.remains));
        bindings.commit(mark)?;
        Ok(removal)
    }

    /// As [`remove`](Self::remove), if the ground `fact` is the very one that was added, and the only
    /// one of its predicate. Most percepts are.
    #[inline(always)]
    pub(super) fn remove_only(&mut self, fact: &Term, source: Symbol) -> Option<Removal> {
        let table = self.tables.get_mut(fact.key())?;
        let only = table.only().filter(|it| it.rule.is_none())?;
        if !only.head.literal().is_same_as(fact) || !only.head.is_only_from(source) {
            return None;
        }
        self.changed.insert(fact.key());
        let Clause { id, head, .. } = unshared(table).take_only()?;
        self.count -= 1;
        Some(Removal {
            belief: id,
            removed: head.into_sourced(),
            unnamed: Term::Nil,
            remains: false,
        })
    }

    /// The first half of `-+fact`: removes a fact of the same predicate that has its
    /// annotations, whatever its arguments.
    pub(super) fn remove_same_predicate(
        &mut self,
        fact: &Sourced,
        bindings: &Bindings,
    ) -> Result<Option<Removal>, TermError> {
        let Some(table) = self.tables.get_mut(fact.literal().key()) else { return Ok(None) };
        let (mut clauses, mut tried) = (table.all(), 0);
        let found = clauses.find(|(_, it)| {
            tried += 1;
            it.rule.is_none() && it.head.has_annotations_of(fact)
        });
        bindings.charge(tried * 4);
        let Some((position, _)) = found else { return Ok(None) };
        self.changed.insert(fact.literal().key());
        let removal = take(unshared(table), position, fact, || Ok(fact.annotations()))?;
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
        let Some(table) = self.tables.get_mut(predicate.into()) else { return Vec::new() };
        let pattern = if pattern.functor().is_some() { pattern } else { &Term::Nil };
        let doomed = table.candidates(pattern.at(0), None).filter(|(_, clause)| is_doomed(clause));
        let positions: Vec<Position> = doomed.map(|(position, _)| position).collect();
        if positions.is_empty() {
            return Vec::new();
        }
        self.count -= positions.len();
        self.changed.insert(predicate.into());
        let table = unshared(table);
        if table.iter().nth(positions.len()).is_none() {
            return table.drain().collect();
        }
        let clauses = positions.into_iter().filter_map(|position| table.remove(position)).collect();
        table.tidy();
        clauses
    }
}

/// `Arc::make_mut`, which is too large to be inlined.
#[inline(always)]
fn unshared(table: &mut Arc<Table>) -> &mut Table {
    if table.is_unique() {
        Arc::get_mut(table).expect("it is unique")
    } else {
        Arc::make_mut(table)
    }
}

/// Takes the annotations of a pattern from a fact, and the whole fact if no source is left.
#[inline(always)]
fn take(
    table: &mut Table,
    position: Position,
    pattern: &Sourced,
    annotations: impl FnOnce() -> Result<Term, TermError>,
) -> Result<Option<Removal>, TermError> {
    let Some(clause) = table.get_mut(position) else { return Ok(None) };
    let belief = clause.id;
    if clause.head.has_plain_source() {
        let removed = table.take(position).map(|clause| clause.head.into_sourced());
        return Ok(removed.map(|removed| Removal {
            belief,
            removed,
            unnamed: Term::Nil,
            remains: false,
        }));
    }
    if let Some(source) = pattern.only_source_of(clause.head.literal()) {
        let whole = clause.head.literal();
        let removed = Sourced::implying(source, whole.without_annotations());
        let unnamed = whole.annotations().clone();
        table.take(position);
        return Ok(Some(Removal { belief, removed, unnamed, remains: false }));
    }
    let removed = clause.head.take(&annotations()?);
    clause.slots = clause.head.literal().slot_count();
    let remains = clause.head.has_source();
    let unnamed = if remains { Term::Nil } else { clause.head.annotations() };
    if !remains {
        table.take(position);
    }
    Ok(Some(Removal { belief, removed, unnamed, remains }))
}

impl Clause {
    #[inline(never)]
    fn merge(&mut self, new: &Sourced) -> BeliefId {
        self.head.merge(&new.annotations());
        self.slots = self.head.literal().slot_count();
        self.id
    }
}

/// A call that leaves its predicate open meets the predicates in their order, so that counts too.
impl Keyed for BeliefBase {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { tables, count: _, last_id: _, changed: _ } = self;
        key.list(tables.values(), |key, table| {
            key.plain(table.is_empty().then_some(table.predicate));
            key.each(table.iter());
        });
    }
}

impl Keyed for Clause {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { id: _, head, rule, at: _, slots: _, signature: _, end: _ } = self;
        key.plain(rule.is_some());
        match rule {
            Some(rule) => key.rule(rule),
            None => head.write_key(key),
        }
    }
}
