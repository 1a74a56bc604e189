//! The clauses of one predicate, in order.

use std::collections::VecDeque;

use super::index::{Bucket, Indexes, Pattern, Probe};
use super::{Clause, End};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::term::{Predicate, Term};

/// Up to this size, a scan beats an index.
const SCAN_LIMIT: usize = 24;

/// A place in a table, which holds until the table changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(i32);

/// The tags of the first four arguments, which rule most clauses out with no unification.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature {
    tags: u32,
    /// The bytes of `tags` that are not `Tag::ANY`.
    mask: u32,
}

impl Signature {
    /// `wanted` is a mask of the arguments that matter.
    #[inline(always)]
    pub(super) fn of(literal: Placed<'_>, bindings: Option<&Bindings>, mut wanted: u32) -> Self {
        let (mut tags, mut shift) = (0, 0);
        for arg in literal.term.args() {
            if wanted == 0 {
                break;
            }
            if wanted & 0xFF != 0 {
                let value = match bindings {
                    Some(bindings) => bindings.follow(arg.at(literal.base)).term,
                    None => arg,
                };
                tags |= u32::from(value.tag().0) << shift;
            }
            (wanted, shift) = (wanted >> 8, shift + 8);
        }
        let high_bits = (((tags & 0x7F7F_7F7F) + 0x7F7F_7F7F) | tags) & 0x8080_8080;
        Self { tags, mask: (high_bits >> 7) * 0xFF }
    }

    #[inline(always)]
    fn may_match(self, other: Self) -> bool {
        (self.tags ^ other.tags) & self.mask & other.mask == 0
    }
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) predicate: Predicate,
    /// Removal leaves a hole, so that the positions in the indexes stay true.
    clauses: VecDeque<Option<Clause>>,
    /// The position of the front clause.
    first: i32,
    holes: usize,
    /// The arguments that some clause has had a tag for.
    constrained: u32,
    indexes: Indexes,
}

impl Table {
    pub(super) fn new(predicate: Predicate) -> Self {
        Self {
            predicate,
            clauses: VecDeque::new(),
            first: 0,
            holes: 0,
            constrained: 0,
            indexes: Indexes::default(),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().flatten()
    }

    #[inline(always)]
    fn get(&self, position: Position) -> Option<&Option<Clause>> {
        self.clauses.get(position.0.wrapping_sub(self.first) as usize)
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, position: Position) -> Option<&mut Clause> {
        self.clauses.get_mut((position.0 - self.first) as usize)?.as_mut()
    }

    /// The clause, if there is just one.
    #[inline(always)]
    pub(super) fn only(&self) -> Option<&Clause> {
        if self.clauses.len() == 1 { self.clauses[0].as_ref() } else { None }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// With no bindings, every variable of the goal is free.
    #[inline(always)]
    pub(super) fn candidates(
        &self,
        goal: Placed<'_>,
        bindings: Option<&Bindings>,
    ) -> Candidates<'_> {
        let signature = Signature::of(goal, bindings, self.constrained);
        let search = if self.clauses.len() > SCAN_LIMIT {
            self.search(goal, bindings)
        } else {
            Search::Scan
        };
        Candidates { table: self, signature, next: Position(self.first), search }
    }

    /// The same, but an only clause is not examined.
    #[inline(always)]
    pub(super) fn candidates_to_try(
        &self,
        goal: Placed<'_>,
        bindings: &Bindings,
    ) -> Candidates<'_> {
        match self.only() {
            Some(_) => self.candidates(Term::Nil.at(0), None),
            None => self.candidates(goal, Some(bindings)),
        }
    }

    #[inline(never)]
    fn search(&self, goal: Placed<'_>, bindings: Option<&Bindings>) -> Search<'_> {
        let Some((pattern, hash)) = Probe::of(goal, bindings) else { return Search::Scan };
        let all = (self.first..).map(Position).zip(&self.clauses);
        let all = all.filter_map(|(position, clause)| Some((position, clause.as_ref()?)));
        match self.indexes.get_or_build(pattern, all) {
            Some(index) => Search::Buckets(index.lookup(hash)),
            None => Search::Hashing(pattern, hash),
        }
    }

    /// The first clause of this rank or a higher one.
    pub(super) fn first_from(&self, rank: super::walk::Rank) -> Option<&Clause> {
        let (mut low, mut high, mut found) = (0, self.clauses.len(), None);
        while low < high {
            let middle = low.midpoint(high);
            match (middle..high).find_map(|at| Some((at, self.clauses[at].as_ref()?))) {
                Some((at, clause)) if clause.rank() < rank => low = at + 1,
                later => (high, found) = (middle, later.map(|(_, clause)| clause).or(found)),
            }
        }
        found
    }

    /// The fact that is the detached `literal` but for annotations.
    #[inline(always)]
    pub(super) fn find(&self, literal: &Term) -> Option<(Position, &Clause)> {
        if self.is_empty() {
            return None;
        }
        self.candidates(literal.at(0), None).find(|(_, clause)| {
            clause.rule.is_none() && clause.head.literal().args() == literal.args()
        })
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, mut clause: Clause, end: End) {
        clause.end = end;
        let position = match end {
            End::Front => Position(self.first - 1),
            End::Back => Position(self.first + self.clauses.len() as i32),
        };
        self.constrained |= clause.signature.mask;
        self.indexes.for_each(|index| index.insert(&clause, position));
        match end {
            End::Front => {
                self.first -= 1;
                self.clauses.push_front(Some(clause));
            }
            End::Back => self.clauses.push_back(Some(clause)),
        }
        if self.first.abs() > i32::MAX / 2 {
            self.compact();
        }
    }

    /// Leaves the other positions as they are, until [`Self::tidy`].
    #[inline(always)]
    pub(super) fn remove(&mut self, position: Position) -> Option<Clause> {
        let clause = self.clauses.get_mut((position.0 - self.first) as usize)?.take()?;
        self.indexes.for_each(|index| index.remove(&clause, position));
        self.holes += 1;
        Some(clause)
    }

    /// Removes the only clause.
    #[inline(always)]
    pub(super) fn take_only(&mut self) -> Option<Clause> {
        (self.first, self.indexes) = (0, Indexes::default());
        self.clauses.pop_front()?
    }

    #[inline(always)]
    pub(super) fn tidy(&mut self) {
        while self.holes > 0 && self.clauses.pop_front_if(|clause| clause.is_none()).is_some() {
            (self.first, self.holes) = (self.first + 1, self.holes - 1);
        }
        while self.holes > 0 && self.clauses.pop_back_if(|clause| clause.is_none()).is_some() {
            self.holes -= 1;
        }
        if self.holes > 0
            && (self.clauses.len() <= SCAN_LIMIT || self.holes * 4 > self.clauses.len() * 3)
        {
            self.compact();
        }
    }

    #[inline(never)]
    fn compact(&mut self) {
        self.clauses.retain(Option::is_some);
        (self.first, self.holes, self.indexes) = (0, 0, Indexes::default());
    }

    /// Removes every clause, in order.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Clause> {
        (self.first, self.holes, self.indexes) = (0, 0, Indexes::default());
        self.clauses.drain(..).flatten()
    }
}

/// The clauses that may match a goal, in order.
#[derive(Clone, Copy)]
pub struct Candidates<'t> {
    table: &'t Table,
    signature: Signature,
    next: Position,
    search: Search<'t>,
}

#[derive(Clone, Copy)]
enum Search<'t> {
    Scan,
    Buckets([Option<&'t Bucket>; 2]),
    /// Finds what an index would, for a table that may have no more of them.
    Hashing(Pattern, u64),
}

impl<'t> Candidates<'t> {
    /// Moves on to the next candidate, and says whether there is one.
    #[inline(always)]
    pub fn has_next(&mut self) -> bool {
        let Some((position, _)) = self.next() else { return false };
        self.next = position;
        true
    }

    #[inline(never)]
    fn next_indexed(&mut self) -> Option<(Position, &'t Clause)> {
        loop {
            let first = |bucket: &Bucket| bucket.first_from(self.next);
            let position = match self.search {
                Search::Buckets([hashed, None]) => first(hashed?)?,
                Search::Buckets(both) => both.into_iter().flatten().filter_map(first).min()?,
                _ => self.next,
            };
            self.next = Position(position.0 + 1);
            let Some(clause) = self.table.get(position)? else { continue };
            let is_other =
                |pattern: Pattern, hash| pattern.hash_of(clause).is_some_and(|it| it != hash);
            if clause.signature.may_match(self.signature)
                && !matches!(self.search, Search::Hashing(pattern, hash) if is_other(pattern, hash))
            {
                return Some((position, clause));
            }
        }
    }
}

impl<'t> Iterator for Candidates<'t> {
    type Item = (Position, &'t Clause);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if !matches!(self.search, Search::Scan) {
            return self.next_indexed();
        }
        let mut position = self.next;
        loop {
            if let Some(clause) = self.table.get(position)?
                && clause.signature.may_match(self.signature)
            {
                self.next = Position(position.0 + 1);
                return Some((position, clause));
            }
            position.0 += 1;
        }
    }
}
