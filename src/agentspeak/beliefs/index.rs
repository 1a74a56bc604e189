//! The hash indexes of a large table. Each is built when a call first needs it, on whichever
//! arguments and parts of arguments that call has bound. Where the first argument leaves only a few
//! clauses, its index serves every call.
//!
//! A call's candidates depend only on the call and the table, never on which indexes exist.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{Clause, Position};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::term::{Key, Tag, Term};

/// How many parts of one ground term go into a hash.
const PARTS_HASHED: u32 = 1024;
const MAX_INDEXES: usize = 32;
/// Past this, a bucket becomes a tree.
const LONG_BUCKET: usize = 256;

/// Which parts of a call's arguments are bound, as [`Part`]s in the order of a walk.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pattern(u64);

#[derive(Clone, Copy)]
enum Part {
    /// There are no more arguments at this level.
    End,
    Free,
    Ground,
    /// A literal or list cell. The parts of its arguments follow.
    Open,
}

impl Pattern {
    const MAX_PARTS: u32 = u64::BITS / 2;
    pub(super) const FIRST_ARGUMENT: Self = Self(Part::Ground as u64);

    fn take(&mut self) -> Part {
        let part = [Part::End, Part::Free, Part::Ground, Part::Open][self.0 as usize & 3];
        self.0 >>= 2;
        part
    }

    /// The hash of a head's bound parts, or `None` if it has a variable in one.
    pub(super) fn hash_of(mut self, head: &Term) -> Option<u64> {
        let mut hasher = FxHasher::default();
        self.walk(head.args(), &mut hasher)?;
        Some(hasher.finish())
    }

    fn walk(&mut self, args: &[Term], hasher: &mut FxHasher) -> Option<()> {
        // A clause that lacks an argument cannot match, so any hash will do.
        for arg in args.iter().chain(std::iter::repeat(&Term::Nil)) {
            match self.take() {
                Part::End => break,
                Part::Free => {}
                Part::Ground => hash_ground(arg, &mut { PARTS_HASHED }, hasher)?,
                Part::Open if arg.tag() == Tag::ANY => return None,
                Part::Open => {
                    arg.key().hash(hasher);
                    self.walk(arg.args(), hasher)?;
                }
            }
        }
        Some(())
    }
}

/// Terms that unify get the same hash, so annotations and the inside of code are left out.
#[inline]
fn hash_ground(term: &Term, parts_left: &mut u32, hasher: &mut FxHasher) -> Option<()> {
    match term {
        Term::Atom(_) => term.key().hash(hasher),
        Term::Number(number) => number.identity().hash(hasher),
        _ => return hash_other(term, parts_left, hasher),
    }
    Some(())
}

fn hash_other(term: &Term, parts_left: &mut u32, hasher: &mut FxHasher) -> Option<()> {
    match (term.as_str(), term.key()) {
        _ if term.tag() == Tag::ANY => return None,
        (Some(text), _) => {
            let (bytes, ends) = (text.as_bytes(), text.len().min(64));
            (&bytes[..ends], &bytes[text.len() - ends..], text.len()).hash(hasher);
        }
        (_, Key::NONE) => term.tag().0.hash(hasher),
        (_, key) => {
            key.hash(hasher);
            for arg in term.args() {
                let Some(left) = parts_left.checked_sub(1) else { break };
                *parts_left = left;
                hash_ground(arg, parts_left, hasher)?;
            }
        }
    }
    Some(())
}

/// The pattern of a call, and the hash of what it has bound.
#[derive(Default)]
pub(super) struct Probe {
    pattern: Pattern,
    parts: u32,
    /// The pattern up to its last bound part, so that calls that differ only after it share an index.
    selective: Pattern,
    hasher: FxHasher,
}

impl Probe {
    /// `None` if nothing is bound. With no bindings, every variable is free.
    pub(super) fn of(goal: Placed<'_>, bindings: Option<&Bindings>) -> Option<(Pattern, u64)> {
        let mut probe = Self::default();
        probe.walk(goal, bindings);
        (probe.selective != Pattern::default()).then(|| (probe.selective, probe.hasher.finish()))
    }

    /// The hash for [`Pattern::FIRST_ARGUMENT`], if that argument is ground.
    #[inline(always)]
    pub(super) fn of_first(goal: Placed<'_>, bindings: Option<&Bindings>) -> Option<u64> {
        let first = goal.term.args().first()?;
        let first = bindings.map_or(first, |it| it.follow(first.at(goal.base)).term);
        let mut hasher = FxHasher::default();
        hash_ground(Some(first).filter(|it| it.is_settled())?, &mut { PARTS_HASHED }, &mut hasher)?;
        Some(hasher.finish())
    }

    #[inline]
    fn push(&mut self, part: Part) {
        self.pattern.0 |= (part as u64).checked_shl(2 * self.parts).unwrap_or(0);
        self.parts += 1;
    }

    fn walk(&mut self, whole: Placed<'_>, bindings: Option<&Bindings>) {
        for arg in whole.term.args() {
            if self.parts >= Pattern::MAX_PARTS {
                return;
            }
            let arg = bindings.map_or(arg.at(0), |it| it.follow(arg.at(whole.base)));
            match arg.term {
                Term::Var(_) => self.push(Part::Free),
                term if term.is_settled() => self.ground(term),
                term if term.key() != Key::NONE => {
                    self.push(Part::Open);
                    term.key().hash(&mut self.hasher);
                    self.selective = self.pattern;
                    self.walk(arg, bindings);
                    self.push(Part::End);
                }
                _ => match bindings.map(|it| it.resolve(arg)) {
                    Some(Ok(value @ Term::Number(_))) => self.ground(&value),
                    _ => self.push(Part::Free),
                },
            }
        }
    }

    #[inline]
    fn ground(&mut self, term: &Term) {
        self.push(Part::Ground);
        hash_ground(term, &mut { PARTS_HASHED }, &mut self.hasher);
        self.selective = self.pattern;
    }
}

/// Positions in ascending order.
pub(super) enum Bucket {
    Short(SmallVec<[Position; 6]>),
    Long(BTreeSet<Position>),
}

/// A `SmallVec` clones its items one by one, and every game copies the indexes of a learner's table.
impl Clone for Bucket {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::Short(all) => Self::Short(SmallVec::from_slice(all)),
            Self::Long(all) => Self::Long(all.clone()),
        }
    }
}

impl Default for Bucket {
    fn default() -> Self {
        Self::Short(SmallVec::new())
    }
}

impl Bucket {
    #[inline]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Short(all) => all.len(),
            Self::Long(all) => all.len(),
        }
    }

    #[inline]
    pub(super) fn first_from(&self, from: Position) -> Option<Position> {
        match self {
            Self::Short(all) => all.get(all.partition_point(|&it| it < from)).copied(),
            Self::Long(all) => all.range(from..).next().copied(),
        }
    }

    fn insert(&mut self, position: Position) {
        match self {
            Self::Short(all) if all.len() < LONG_BUCKET => {
                all.insert(all.partition_point(|&it| it < position), position);
            }
            Self::Short(all) => *self = Self::Long(all.iter().copied().chain([position]).collect()),
            Self::Long(all) => _ = all.insert(position),
        }
    }

    /// Returns whether the bucket is now empty.
    fn remove(&mut self, position: Position) -> bool {
        match self {
            Self::Short(all) => {
                all.binary_search(&position).into_iter().for_each(|at| _ = all.remove(at));
                all.is_empty()
            }
            Self::Long(all) => all.remove(&position) && all.is_empty(),
        }
    }
}

/// The indexes of one table: a list that grows while the table is borrowed, or shared.
#[derive(Clone, Default)]
pub(super) struct Indexes(OnceLock<Box<(Index, Indexes)>>);

#[derive(Clone, Default)]
pub(super) struct Index {
    pattern: Pattern,
    buckets: FxHashMap<u64, Bucket>,
    /// The clauses that have a variable where the pattern is bound.
    unhashed: Bucket,
}

impl Indexes {
    /// `None` if the table has too many other indexes, though there is always room for the one on
    /// the first argument.
    #[inline]
    pub(super) fn get_or_build<'t>(
        &self,
        pattern: Pattern,
        clauses: impl Iterator<Item = (Position, &'t Clause)> + Clone,
    ) -> Option<&Index> {
        let mut list = self;
        for count in 0.. {
            if count >= MAX_INDEXES && list.is_empty() && pattern != Pattern::FIRST_ARGUMENT {
                break;
            }
            let (index, rest) = &**list.0.get_or_init(|| {
                let mut index = Index { pattern, ..Index::default() };
                clauses.clone().for_each(|(position, clause)| index.insert(clause, position));
                Box::new((index, Self::default()))
            });
            if index.pattern == pattern {
                return Some(index);
            }
            list = rest;
        }
        None
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.get().is_none()
    }

    /// At most `most` clauses, among which is any with this very head, if some index can name them.
    pub(super) fn few_like(&self, head: &Term, most: usize) -> Option<&[Position]> {
        let mut all = std::iter::successors(self.0.get(), |entry| entry.1.0.get()).map(|it| &it.0);
        all.find_map(|index| match index.buckets.get(&index.pattern.hash_of(head)?) {
            Some(Bucket::Short(listed)) => Some(&listed[..]).filter(|it| it.len() <= most),
            Some(Bucket::Long(_)) => None,
            None => Some(&[][..]),
        })
    }

    #[inline(always)]
    pub(super) fn for_each(&mut self, mut change: impl FnMut(&mut Index)) {
        let mut list = self;
        while let Some(entry) = list.0.get_mut() {
            change(&mut entry.0);
            list = &mut entry.1;
        }
    }
}

impl Index {
    /// The clauses with this hash, and those that have none.
    #[inline]
    pub(super) fn lookup(&self, hash: u64) -> [Option<&Bucket>; 2] {
        let is_empty = matches!(&self.unhashed, Bucket::Short(all) if all.is_empty());
        [self.buckets.get(&hash), (!is_empty).then_some(&self.unhashed)]
    }

    pub(super) fn insert(&mut self, clause: &Clause, position: Position) {
        match self.pattern.hash_of(clause.head.literal()) {
            Some(hash) => self.buckets.entry(hash).or_default().insert(position),
            None => self.unhashed.insert(position),
        }
    }

    pub(super) fn remove(&mut self, clause: &Clause, position: Position) {
        match self.pattern.hash_of(clause.head.literal()) {
            Some(hash) => {
                if self.buckets.get_mut(&hash).is_some_and(|bucket| bucket.remove(position)) {
                    self.buckets.remove(&hash);
                }
            }
            None => _ = self.unhashed.remove(position),
        }
    }
}
