//! The hash indexes of a large table.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{Clause, Position};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::code::Shape;
use crate::agentspeak::term::Term;

/// How many parts of a term go into its key.
const PARTS_HASHED: u32 = 48;

/// Past this, it pays to hash the other arguments too.
const LONG_BUCKET: usize = 12;

/// Positions in ascending order.
type Bucket = SmallVec<[Position; 4]>;

#[derive(Clone, Default)]
pub(super) struct Index {
    by_first_argument: FxHashMap<u64, Bucket>,
    /// The clauses whose first argument has a variable, and so no key.
    keyless: Bucket,
    /// The facts by all their arguments; those with a variable share the key `None`.
    by_all_arguments: FxHashMap<Option<u64>, Bucket>,
}

/// A hash that is the same for terms that unify, or `None` if that depends on a free variable.
#[inline]
fn key(terms: &[Term], base: u32, bindings: Option<&Bindings>) -> Option<u64> {
    fn walk(
        at: Placed<'_>,
        bindings: Option<&Bindings>,
        left: &mut u32,
        to: &mut FxHasher,
    ) -> Option<()> {
        let Some(remaining) = left.checked_sub(1) else { return Some(()) };
        *left = remaining;
        let at = bindings.map_or(at, |bindings| bindings.follow(at));
        match Shape::of(at.term) {
            Shape::ANY => {
                let value = bindings?.resolve(at).ok().filter(|it| it.as_number().is_some())?;
                Shape::of(&value).hash(to);
                Some(())
            }
            shape => {
                shape.hash(to);
                at.term.args().iter().try_for_each(|arg| walk(arg.at(at.base), bindings, left, to))
            }
        }
    }
    let (mut hasher, mut left) = (FxHasher::default(), PARTS_HASHED);
    terms.iter().try_for_each(|term| walk(term.at(base), bindings, &mut left, &mut hasher))?;
    Some(hasher.finish())
}

fn positions(bucket: Option<&Bucket>) -> &[Position] {
    bucket.map_or(&[], |bucket| bucket)
}

impl Index {
    /// Two buckets that hold every clause that may unify with `goal`.
    #[inline]
    pub(super) fn lookup(&self, goal: Placed<'_>, bindings: &Bindings) -> Option<[&[Position]; 2]> {
        let args = goal.term.args();
        let first =
            positions(self.by_first_argument.get(&key(args.get(..1)?, goal.base, Some(bindings))?));
        if first.len() > LONG_BUCKET
            && let whole @ Some(_) = key(args, goal.base, Some(bindings))
        {
            return Some([whole, None].map(|key| positions(self.by_all_arguments.get(&key))));
        }
        Some([first, &self.keyless])
    }

    /// The facts that may have the same arguments as a detached literal.
    pub(super) fn lookup_exact(&self, literal: &Term) -> &[Position] {
        positions(self.by_all_arguments.get(&key(literal.args(), 0, None)))
    }

    pub(super) fn insert(&mut self, clause: &Clause, position: Position) {
        self.update(clause, |bucket| {
            bucket.insert(bucket.partition_point(|&other| other < position), position);
        });
    }

    pub(super) fn remove(&mut self, clause: &Clause, position: Position) {
        self.update(clause, |bucket| {
            if let Ok(index) = bucket.binary_search(&position) {
                bucket.remove(index);
            }
        });
    }

    fn update(&mut self, clause: &Clause, change: impl Fn(&mut Bucket)) {
        fn update_in<K: Hash + Eq + Copy>(
            map: &mut FxHashMap<K, Bucket>,
            key: K,
            change: impl Fn(&mut Bucket),
        ) {
            let bucket = map.entry(key).or_default();
            change(bucket);
            if bucket.is_empty() {
                map.remove(&key);
            }
        }
        let args = clause.head.literal().args();
        match args.get(..1).and_then(|first| key(first, 0, None)) {
            Some(key) => update_in(&mut self.by_first_argument, key, &change),
            None => change(&mut self.keyless),
        }
        update_in(&mut self.by_all_arguments, key(args, 0, None), &change);
    }
}
