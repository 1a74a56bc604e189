//! The clauses of one predicate, in order.

use std::collections::VecDeque;

use super::index::Index;
use super::sourced::is_source;
use super::{Clause, End, Removal, Sourced};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::code::Shape;
use crate::agentspeak::term::{Term, TermError};

/// Up to this size, a scan beats an index.
const SCAN_LIMIT: usize = 16;

/// A place in a table, which holds until the table changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(i32);

#[derive(Clone, Default)]
pub(super) struct Table {
    /// Removal leaves a hole, so that the positions in the index stay true.
    clauses: VecDeque<Option<Clause>>,
    /// The position of the front clause.
    first: i32,
    holes: usize,
    index: Option<Box<Index>>,
}

impl Table {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().flatten()
    }

    #[inline]
    fn get(&self, position: Position) -> Option<&Option<Clause>> {
        self.clauses.get((position.0 - self.first) as usize)
    }

    fn slot(&mut self, position: Position) -> &mut Option<Clause> {
        &mut self.clauses[(position.0 - self.first) as usize]
    }

    #[inline(always)]
    pub(super) fn candidates(&self, goal: Placed<'_>, bindings: &Bindings) -> Candidates<'_> {
        let first_argument = (goal.term.args().first())
            .map_or(Shape::ANY, |arg| Shape::of(bindings.follow(arg.at(goal.base)).term));
        let buckets = self.index.as_ref().and_then(|index| index.lookup(goal, bindings));
        Candidates { table: self, first_argument, next: Position(self.first), buckets }
    }

    /// The fact that is `literal` but for annotations.
    pub(super) fn find(&self, literal: &Term) -> Option<(Position, &Clause)> {
        let is_same = |clause: &Clause| {
            clause.rule.is_none() && clause.head.literal().args() == literal.args()
        };
        let check =
            |position| Some((position, self.get(position)?.as_ref().filter(|it| is_same(it))?));
        match &self.index {
            Some(index) => index.lookup_exact(literal).iter().copied().find_map(check),
            None => (self.first..).take(self.clauses.len()).map(Position).find_map(check),
        }
    }

    pub(super) fn insert(&mut self, clause: Clause, end: End) {
        let position = match end {
            End::Front => Position(self.first - 1),
            End::Back => Position(self.first + self.clauses.len() as i32),
        };
        if let Some(index) = &mut self.index {
            index.insert(&clause, position);
        }
        match end {
            End::Front => {
                self.first -= 1;
                self.clauses.push_front(Some(clause));
            }
            End::Back => self.clauses.push_back(Some(clause)),
        }
        let has_drifted = self.first.abs() > i32::MAX / 2;
        if has_drifted || (self.index.is_none() && self.clauses.len() > SCAN_LIMIT) {
            self.rebuild();
        }
    }

    /// Changes the annotations of a fact.
    pub(super) fn replace_head(&mut self, position: Position, head: Sourced) {
        if let Some(clause) = self.slot(position) {
            clause.slots = head.literal().slot_count();
            clause.head = head;
        }
    }

    /// Takes some annotations from a fact, and the whole fact if no source is left.
    #[inline]
    pub(super) fn take(
        &mut self,
        position: Position,
        annotations: impl FnOnce() -> Result<Term, TermError>,
    ) -> Result<Option<Removal>, TermError> {
        let Some(clause) = self.slot(position) else { return Ok(None) };
        let belief = clause.id;
        let (removed, others) = clause.head.split(annotations)?;
        if others.items().any(is_source) {
            self.replace_head(
                position,
                Sourced::exactly(removed.literal().with_annotations(others)),
            );
            return Ok(Some(Removal { belief, removed, unnamed: Term::Nil, remains: true }));
        }
        self.remove_all(&[position]);
        Ok(Some(Removal { belief, removed, unnamed: others, remains: false }))
    }

    pub(super) fn remove_all(&mut self, positions: &[Position]) {
        // From the back, so that emptying a bucket moves nothing.
        for &position in positions.iter().rev() {
            if let (Some(clause), Some(index)) = (self.slot(position).take(), &mut self.index) {
                index.remove(&clause, position);
            }
        }
        self.holes += positions.len();
        while self.clauses.pop_front_if(|clause| clause.is_none()).is_some() {
            (self.first, self.holes) = (self.first + 1, self.holes - 1);
        }
        if self.holes > 0 && (self.index.is_none() || self.holes * 2 > self.clauses.len()) {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        self.clauses.retain(Option::is_some);
        (self.first, self.holes) = (0, 0);
        self.index = (self.clauses.len() > SCAN_LIMIT).then(|| {
            let mut index = Box::<Index>::default();
            (0..).zip(self.iter()).for_each(|(at, clause)| index.insert(clause, Position(at)));
            index
        });
    }
}

/// The clauses that may match a goal, in order.
#[derive(Clone)]
pub struct Candidates<'t> {
    table: &'t Table,
    first_argument: Shape,
    /// Where a scan goes on.
    next: Position,
    /// What is left of the index's answer, if it gave one.
    buckets: Option<[&'t [Position]; 2]>,
}

impl Candidates<'_> {
    /// Whether there is certainly nothing more.
    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.clone().next().is_none()
    }
}

impl<'t> Iterator for Candidates<'t> {
    type Item = (Position, &'t Clause);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let position = match &mut self.buckets {
                None => {
                    self.next.0 += 1;
                    Position(self.next.0 - 1)
                }
                Some([keyed, keyless]) => {
                    let is_keyless_first = keyless
                        .first()
                        .is_some_and(|keyless| keyed.first().is_none_or(|keyed| keyless < keyed));
                    *if is_keyless_first { keyless } else { keyed }.split_off_first()?
                }
            };
            if let Some(clause) = self.table.get(position)?
                && clause.first_argument.may_match(self.first_argument)
            {
                return Some((position, clause));
            }
        }
    }
}
