//! The clauses of one predicate, in order.

use super::index::{Bucket, Indexes, Pattern, Probe};
use super::{Clause, End};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::term::{Predicate, Term};

/// Up to this size, a scan beats an index.
const SCAN_LIMIT: usize = 24;
/// A scan of this many clauses with one first argument costs less than keeping up another index.
const BUCKET_SCAN_LIMIT: usize = 32;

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
    pub(super) fn of_first(argument: &Term) -> Self {
        let tags = u32::from(argument.tag().0);
        Self { tags, mask: if tags == 0 { 0 } else { 0xFF } }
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
    entries: Vec<Option<Clause>>,
    /// The entries before this one are room to grow at the front.
    front: usize,
    /// The position of the first entry.
    origin: i32,
    holes: usize,
    /// The arguments that some clause has had a tag for.
    constrained: u32,
    indexes: Indexes,
}

impl Table {
    pub(super) fn new(predicate: Predicate) -> Self {
        let (entries, indexes) = (Vec::with_capacity(1), Indexes::default());
        Self { predicate, entries, front: 0, origin: 0, holes: 0, constrained: 0, indexes }
    }

    /// From the first clause to the last, with the holes between them.
    #[inline(always)]
    fn span(&self) -> &[Option<Clause>] {
        self.entries.get(self.front..).unwrap_or_default()
    }

    #[inline(always)]
    fn position_of(&self, entry: usize) -> Position {
        Position(self.origin.wrapping_add(entry as i32))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Clause> {
        self.span().iter().flatten()
    }

    #[inline(always)]
    fn get(&self, position: Position) -> Option<&Option<Clause>> {
        self.entries.get(position.0.wrapping_sub(self.origin) as usize)
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, position: Position) -> Option<&mut Clause> {
        self.entries.get_mut((position.0 - self.origin) as usize)?.as_mut()
    }

    /// The clause, if there is just one.
    #[inline(always)]
    pub(super) fn only(&self) -> Option<&Clause> {
        if self.entries.len() == self.front + 1 { self.entries.last()?.as_ref() } else { None }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every clause.
    #[inline(always)]
    pub(super) fn all(&self) -> Candidates<'_> {
        Candidates {
            table: self,
            signature: Signature::default(),
            search: Search::Scan(self.span()),
        }
    }

    /// With no bindings, every variable of the goal is free.
    #[inline(always)]
    pub(super) fn candidates(
        &self,
        goal: Placed<'_>,
        bindings: Option<&Bindings>,
    ) -> Candidates<'_> {
        let signature = Signature::of(goal, bindings, self.constrained);
        let search = match self.span() {
            span if span.len() <= SCAN_LIMIT => Search::Scan(span),
            _ => self.search(goal, bindings),
        };
        Candidates { table: self, signature, search }
    }

    /// The same, but an only clause is not examined.
    #[inline(always)]
    pub(super) fn candidates_to_try(
        &self,
        goal: Placed<'_>,
        bindings: &Bindings,
    ) -> Candidates<'_> {
        if self.only().is_some() { self.all() } else { self.candidates(goal, Some(bindings)) }
    }

    /// Whether a glance shows that no clause can match.
    #[inline(never)]
    pub(super) fn rules_out(&self, goal: Placed<'_>, bindings: &Bindings) -> bool {
        self.span().len() <= SCAN_LIMIT
            && self.lacks(Signature::of(goal, Some(bindings), self.constrained))
    }

    #[inline(always)]
    pub(super) fn lacks(&self, wanted: Signature) -> bool {
        self.span().len() <= SCAN_LIMIT && !self.iter().any(|it| it.signature.may_match(wanted))
    }

    #[inline(never)]
    fn search<'t>(&'t self, goal: Placed<'_>, bindings: Option<&Bindings>) -> Search<'t> {
        let all = (self.origin..).map(Position).zip(&self.entries);
        let all = all.filter_map(|(position, clause)| Some((position, clause.as_ref()?)));
        let first = self.position_of(self.front);
        let look_up =
            |pattern, hash| Some(self.indexes.get_or_build(pattern, all.clone())?.lookup(hash));
        let among = |buckets: [Option<&'t Bucket>; 2]| match buckets {
            [None, None] => Search::Scan(&[]),
            [Some(Bucket::Short(listed)), None] => Search::Listed(listed),
            _ => Search::Buckets(first, buckets),
        };
        if let Some(hash) = Probe::of_first(goal, bindings)
            && let Some(buckets) = look_up(Pattern::FIRST_ARGUMENT, hash)
            && buckets.iter().flatten().map(|it| it.len()).sum::<usize>() <= BUCKET_SCAN_LIMIT
        {
            return among(buckets);
        }
        let Some((pattern, hash)) = Probe::of(goal, bindings) else {
            return Search::Scan(self.span());
        };
        look_up(pattern, hash).map_or(Search::Hashing(first, pattern, hash), among)
    }

    /// The first clause of this rank or a higher one.
    pub(super) fn first_from(&self, rank: super::walk::Rank) -> Option<&Clause> {
        let span = self.span();
        let (mut low, mut high, mut found) = (0, span.len(), None);
        while low < high {
            let middle = low.midpoint(high);
            match (middle..high).find_map(|at| Some((at, span[at].as_ref()?))) {
                Some((at, clause)) if clause.rank() < rank => low = at + 1,
                later => (high, found) = (middle, later.map(|(_, clause)| clause).or(found)),
            }
        }
        found
    }

    /// The fact that is the detached `literal` but for annotations.
    #[inline(never)]
    pub(super) fn find(&self, literal: &Term, signature: Signature) -> Option<(Position, &Clause)> {
        let search = match self.span() {
            span if span.len() <= SCAN_LIMIT => Search::Scan(span),
            // This burns no fuel, so any index that narrows the search will do.
            _ if let Some(listed) = self.indexes.few_like(literal, SCAN_LIMIT) => {
                Search::Listed(listed)
            }
            _ => self.search(literal.at(0), None),
        };
        Candidates { table: self, signature, search }.find(|(_, clause)| {
            clause.rule.is_none() && clause.head.literal().args() == literal.args()
        })
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, clause: Clause) {
        self.constrained |= clause.signature.mask;
        if self.is_empty() {
            self.entries.push(Some(clause));
        } else {
            self.insert_among_others(clause);
        }
    }

    #[inline(never)]
    fn insert_among_others(&mut self, clause: Clause) {
        if clause.end == End::Front && self.front == 0 {
            self.make_room_at_front();
        }
        let entry = if clause.end == End::Front { self.front - 1 } else { self.entries.len() };
        let position = self.position_of(entry);
        self.indexes.for_each(|index| index.insert(&clause, position));
        match self.entries.get_mut(entry) {
            Some(room) => (*room, self.front) = (Some(clause), entry),
            None => self.entries.push(Some(clause)),
        }
        if self.origin.abs() > i32::MAX / 2 {
            self.compact();
        }
    }

    #[cold]
    fn make_room_at_front(&mut self) {
        let room = self.entries.len().max(3);
        let mut entries = Vec::with_capacity(room + self.entries.len());
        entries.resize_with(room, || None);
        entries.append(&mut self.entries);
        (self.entries, self.front, self.origin) = (entries, room, self.origin - room as i32);
    }

    /// Leaves the other positions as they are, until [`Self::tidy`].
    #[inline(always)]
    pub(super) fn remove(&mut self, position: Position) -> Option<Clause> {
        let clause = self.entries.get_mut((position.0 - self.origin) as usize)?.take()?;
        self.indexes.for_each(|index| index.remove(&clause, position));
        self.holes += 1;
        Some(clause)
    }

    /// Removes one clause, and tidies.
    #[inline(always)]
    pub(super) fn take(&mut self, position: Position) -> Option<Clause> {
        if self.only().is_some() {
            return self.take_only();
        }
        let clause = self.remove(position);
        self.tidy();
        clause
    }

    /// Removes the only clause.
    #[inline(always)]
    pub(super) fn take_only(&mut self) -> Option<Clause> {
        let only = self.entries.pop()?;
        if self.front > 0 || !self.indexes.is_empty() {
            self.clear();
        }
        only
    }

    #[inline(never)]
    fn clear(&mut self) {
        self.entries.clear();
        (self.front, self.origin, self.holes, self.indexes) = (0, 0, 0, Indexes::default());
    }

    #[inline(never)]
    pub(super) fn tidy(&mut self) {
        if self.holes == self.span().len() {
            return self.clear();
        }
        while self.entries[self.front].is_none() {
            (self.front, self.holes) = (self.front + 1, self.holes - 1);
        }
        while self.entries.pop_if(|entry| entry.is_none()).is_some() {
            self.holes -= 1;
        }
        let span = self.span().len();
        if self.holes > 0 && (span <= SCAN_LIMIT || self.holes * 4 > span * 3) {
            self.compact();
        }
        if self.front > 4 * span + SCAN_LIMIT {
            self.entries.drain(..self.front);
            (self.origin, self.front) = (self.origin + self.front as i32, 0);
        }
    }

    /// Turns the holes into room at the front.
    #[inline(never)]
    fn compact(&mut self) {
        let mut front = self.entries.len();
        for entry in (self.front..front).rev() {
            if self.entries[entry].is_some() {
                front -= 1;
                self.entries.swap(entry, front);
            }
        }
        (self.front, self.origin, self.holes, self.indexes) = (front, 0, 0, Indexes::default());
    }

    /// Removes every clause, in order.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Clause> {
        (self.front, self.origin, self.holes, self.indexes) = (0, 0, 0, Indexes::default());
        self.entries.drain(..).flatten()
    }
}

/// The clauses that may match a goal, in order.
#[derive(Clone, Copy)]
pub struct Candidates<'t> {
    table: &'t Table,
    signature: Signature,
    search: Search<'t>,
}

/// What is left to look through.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Search<'t> {
    Scan(&'t [Option<Clause>]),
    Listed(&'t [Position]),
    /// Those in either bucket, from a position on.
    Buckets(Position, [Option<&'t Bucket>; 2]),
    /// Finds what an index would, for a table that may have no more of them.
    Hashing(Position, Pattern, u64),
}

impl<'t> Candidates<'t> {
    #[inline(always)]
    pub fn next_clause(&mut self) -> Option<&'t Clause> {
        self.next().map(|(_, clause)| clause)
    }

    #[inline(never)]
    fn next_of_many(&mut self) -> Option<(Position, &'t Clause)> {
        loop {
            let (position, next, wanted) = match &mut self.search {
                Search::Buckets(next, both) => {
                    let firsts = both.iter().flatten().filter_map(|it| it.first_from(*next));
                    (firsts.min()?, next, None)
                }
                Search::Hashing(next, pattern, hash) => (*next, next, Some((*pattern, *hash))),
                Search::Scan(_) | Search::Listed(_) => return None,
            };
            *next = Position(position.0 + 1);
            let Some(clause) = self.table.get(position)? else { continue };
            let is_other = |(pattern, hash): (Pattern, u64)| {
                pattern.hash_of(clause.head.literal()).is_some_and(|it| it != hash)
            };
            if clause.signature.may_match(self.signature) && !wanted.is_some_and(is_other) {
                return Some((position, clause));
            }
        }
    }
}

impl<'t> Iterator for Candidates<'t> {
    type Item = (Position, &'t Clause);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (table, signature) = (self.table, self.signature);
        let fitting = |entry: &'t Option<Clause>| {
            entry.as_ref().filter(|clause| clause.signature.may_match(signature))
        };
        match &mut self.search {
            Search::Scan(rest) => {
                let mut entries = rest.iter();
                let found = entries.find_map(fitting);
                *rest = entries.as_slice();
                Some(table.position_of(table.entries.len().wrapping_sub(rest.len() + 1))).zip(found)
            }
            Search::Listed(rest) => {
                let mut listed = rest.iter();
                let found = listed.find_map(|&at| Some((at, fitting(table.get(at)?)?)));
                *rest = listed.as_slice();
                found
            }
            _ => self.next_of_many(),
        }
    }
}
