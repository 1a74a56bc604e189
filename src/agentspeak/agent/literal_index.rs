//! Finds, among many literals, those that may unify with a given one.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::agentspeak::term::{Predicate, Term};

/// How much of an argument is hashed.
const MAX_PARTS: u32 = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// Everything.
    All,
    /// What is not a literal, such as a variable.
    Unknown,
    Predicate(Predicate),
    /// An argument with its hash, or with none if it may still become anything.
    Argument(Predicate, usize, Option<u64>),
    /// One annotation that a pattern asks for, or none if it has none to go by.
    Annotation(Predicate, Option<u64>),
}

#[derive(Clone)]
pub(super) struct LiteralIndex<T> {
    buckets: FxHashMap<Key, BTreeSet<T>>,
}

impl<T> Default for LiteralIndex<T> {
    fn default() -> Self {
        Self { buckets: FxHashMap::default() }
    }
}

fn keys(literal: &Term) -> impl Iterator<Item = Key> {
    let predicate = literal.predicate();
    let arguments = (0..)
        .zip(literal.args())
        .filter_map(move |(at, arg)| Some(Key::Argument(predicate?, at, fingerprint(arg))));
    [Key::All, predicate.map_or(Key::Unknown, Key::Predicate)].into_iter().chain(arguments)
}

/// For those annotations of a literal that can be hashed.
fn annotation_keys(literal: &Term) -> impl Iterator<Item = Key> {
    let annotations = literal.annotations().items();
    annotations.filter_map(|it| Some(Key::Annotation(literal.predicate()?, Some(fingerprint(it)?))))
}

/// The same for any two terms that unify. Only texts are hashed, so it is the same in every run.
fn fingerprint(term: &Term) -> Option<u64> {
    fn add(term: &Term, hasher: &mut FxHasher, parts_left: &mut u32) -> Option<()> {
        let Some(left) = parts_left.checked_sub(1) else { return Some(()) };
        *parts_left = left;
        match term {
            Term::Number(number) => number.identity().hash(hasher),
            _ if matches!(term, Term::Var(_)) || term.as_form().is_some() => return None,
            _ => (term.name().map(|name| name.as_str()).or(term.as_str()), term.args().len())
                .hash(hasher),
        }
        term.args().iter().try_for_each(|arg| add(arg, hasher, parts_left))
    }
    let mut hasher = FxHasher::default();
    add(term, &mut hasher, &mut { MAX_PARTS }).map(|()| hasher.finish())
}

impl<T: Copy + Ord> LiteralIndex<T> {
    pub fn insert(&mut self, literal: &Term, item: T) {
        keys(literal).for_each(|key| _ = self.buckets.entry(key).or_default().insert(item));
    }

    pub fn remove(&mut self, literal: &Term, item: T) {
        self.remove_from(keys(literal), item);
    }

    /// As [`Self::insert`], and also files the pattern under the rarest of its annotations.
    pub fn insert_pattern(&mut self, pattern: &Term, item: T) {
        self.insert(pattern, item);
        let rarest = annotation_keys(pattern)
            .min_by_key(|key| self.buckets.get(key).map_or(0, BTreeSet::len));
        if let Some(key) = rarest.or(pattern.predicate().map(|it| Key::Annotation(it, None))) {
            self.buckets.entry(key).or_default().insert(item);
        }
    }

    pub fn remove_pattern(&mut self, pattern: &Term, item: T) {
        let plain = pattern.predicate().map(|it| Key::Annotation(it, None));
        self.remove_from(keys(pattern).chain(annotation_keys(pattern)).chain(plain), item);
    }

    /// The patterns that may match a literal, which must have whatever annotations they ask for.
    pub fn patterns_for(&self, literal: &Term) -> Vec<T> {
        let mut buckets: Vec<_> = self.fewest_buckets(literal).into_iter().flatten().collect();
        let annotations = literal.annotations();
        if let Some(predicate) = literal.predicate()
            && matches!(annotations.list_end(), Term::Nil)
            && let mut keys = annotation_keys(literal).collect::<Vec<_>>()
            && keys.len() == annotations.items().count()
        {
            keys.extend([Key::Annotation(predicate, None), Key::Unknown]);
            let others = keys.iter().filter_map(|key| self.buckets.get(key)).collect();
            buckets = std::cmp::min_by_key(buckets, others, |all| {
                all.iter().map(|it| it.len()).sum::<usize>()
            });
        }
        let mut items: Vec<T> = buckets.into_iter().flatten().copied().collect();
        items.sort();
        items.dedup();
        items
    }

    fn remove_from(&mut self, keys: impl Iterator<Item = Key>, item: T) {
        for key in keys {
            if self.buckets.get_mut(&key).is_some_and(|it| it.remove(&item) && it.is_empty()) {
                self.buckets.remove(&key);
            }
        }
    }

    /// In no order. It looks at the argument that leaves the fewest.
    pub fn candidates(&self, literal: &Term) -> impl Iterator<Item = T> {
        let fewest = self.may_have(literal).then(|| self.fewest_buckets(literal));
        fewest.into_iter().flatten().flatten().flatten().copied()
    }

    /// False if it has no candidates, which is usual and quick to see.
    #[inline]
    pub fn may_have(&self, literal: &Term) -> bool {
        let has = |key| self.buckets.contains_key(&key);
        !self.buckets.is_empty()
            && literal.predicate().is_none_or(|it| has(Key::Predicate(it)) || has(Key::Unknown))
    }

    fn fewest_buckets(&self, literal: &Term) -> [Option<&BTreeSet<T>>; 3] {
        let bucket = |key| self.buckets.get(&key);
        let options = keys(literal).filter_map(|key| match key {
            Key::All => Some([bucket(key), None, None]),
            Key::Predicate(_) => Some([bucket(key), bucket(Key::Unknown), None]),
            Key::Argument(predicate, at, Some(_)) => Some([
                bucket(key),
                bucket(Key::Unknown),
                bucket(Key::Argument(predicate, at, None)),
            ]),
            _ => None,
        });
        let fewest =
            options.min_by_key(|it| it.iter().flatten().map(|set| set.len()).sum::<usize>());
        fewest.unwrap_or_default()
    }
}
