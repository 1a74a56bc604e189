//! Going through the clauses of a predicate while they change.

use super::{BeliefBase, Clause, End, Sourced};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::key::KeyWriter;
use crate::agentspeak::term::{Predicate, Term};

/// A place in a predicate's order that stays true whatever is added or removed.
pub(super) type Rank = i64;

impl Clause {
    pub(super) fn rank(&self) -> Rank {
        if self.end == End::Back { self.id.0 as Rank } else { -(self.id.0 as Rank) }
    }

    /// A fact loses its annotations when it is removed.
    fn removed(mut self) -> Self {
        if self.rule.is_none() {
            self.head = Sourced::exactly(self.head.into_bare()).into();
        }
        self
    }
}

/// As in Jason, a walk already holds the clause after the one that it gave last, and gives that one
/// even if it has been removed. It sees what is added at the back, unless it held nothing more. A
/// goal with annotations meets those that a clause has when its turn comes.
#[derive(Clone)]
pub struct Walk {
    predicate: Predicate,
    held: Option<Clause>,
    reads_annotations: bool,
    /// Those that could match when the walk began, last first.
    candidates: Vec<Rank>,
    /// The ranks from here up have been added since.
    appended: Rank,
}

impl BeliefBase {
    /// The clauses that may match a resolved literal.
    pub fn clauses_for(&self, goal: &Term, bindings: &Bindings) -> impl Iterator<Item = &Clause> {
        let candidates =
            self.tables.get(goal.key()).map(|it| it.candidates(goal.at(0), Some(bindings)));
        candidates.into_iter().flatten().map(|(_, clause)| clause)
    }

    fn first_from(&self, predicate: Predicate, rank: Rank) -> Option<&Clause> {
        self.tables.get(predicate.into())?.first_from(rank)
    }
}

impl Walk {
    /// `None` if nothing could match the resolved literal.
    pub fn start(beliefs: &BeliefBase, goal: &Term, bindings: &Bindings) -> Option<Self> {
        let mut clauses = beliefs.clauses_for(goal, bindings).peekable();
        let held = Some(Clause::clone(clauses.peek()?));
        let mut candidates: Vec<_> = clauses.map(Clause::rank).collect();
        candidates.reverse();
        let appended = beliefs.last_id.0 as Rank + 1;
        let (predicate, reads_annotations) = (goal.predicate()?, goal.is_annotated());
        Some(Self { predicate, held, reads_annotations, candidates, appended })
    }

    pub fn candidates_left(&self) -> usize {
        self.candidates.len()
    }

    pub fn is_over(&self) -> bool {
        self.held.is_none()
    }

    pub fn next(&mut self, beliefs: &BeliefBase) -> Option<Clause> {
        let held = self.held.take()?;
        let (predicate, rank) = (self.predicate, held.rank());
        while self.candidates.pop_if(|passed| *passed < rank).is_some() {}
        let present = |rank| beliefs.first_from(predicate, rank).filter(|it| it.rank() == rank);
        let clause = if self.candidates.last() == Some(&rank) || rank >= self.appended {
            if self.reads_annotations {
                present(rank).cloned().unwrap_or_else(|| held.removed())
            } else {
                held
            }
        } else {
            let older = std::iter::from_fn(|| self.candidates.pop()).find_map(present);
            older.or_else(|| beliefs.first_from(predicate, self.appended))?.clone()
        };
        self.held = beliefs.first_from(predicate, clause.rank() + 1).cloned();
        Some(clause)
    }
}

impl Walk {
    /// Ranks come from a counter, so only their order is written.
    pub(in crate::agentspeak) fn write_key(&self, key: &mut KeyWriter, beliefs: &BeliefBase) {
        let Self { predicate, held, reads_annotations, candidates, appended } = self;
        key.plain((predicate, reads_annotations, candidates.len()));
        key.each(held);
        let mut ranks: Vec<Rank> = beliefs.of(*predicate).chain(held).map(Clause::rank).collect();
        ranks.extend(candidates.iter().chain([appended]));
        let mut order = ranks.clone();
        order.sort_unstable();
        key.list(ranks, |key, rank| key.plain(order.partition_point(|&it| it < rank)));
    }
}
