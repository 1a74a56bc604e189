//! Summaries of the outermost layer of a term, for looking it up and for ruling it out.

use super::{Functor, Predicate, Symbol, Term};

/// A predicate in one word. Arities past 32,766 share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    /// The key of whatever is neither a literal nor a list cell.
    pub const NONE: Self = Self(u64::MAX);
    pub(super) const CONS: Self = Self(u64::MAX - 1);

    #[inline(always)]
    pub(super) fn new(functor: Functor, arity: usize) -> Self {
        let [name, namespace] = [functor.name, functor.namespace].map(|it| u64::from(it.index()));
        let (negated, arity) = (u64::from(functor.negated), arity.min(32_766) as u64);
        Self(name | namespace << 24 | negated << 48 | arity << 49)
    }

    #[inline(always)]
    pub fn is_literal(self) -> bool {
        self.0 < Self::CONS.0
    }

    /// Whether it is the key of a literal with this name.
    #[inline(always)]
    pub fn is_named(self, name: Symbol) -> bool {
        self.is_literal() && self.0 & 0xFF_FFFF == u64::from(name.index())
    }

    #[inline(always)]
    fn hash(self) -> usize {
        (self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize
    }
}

impl From<Predicate> for Key {
    #[inline]
    fn from(predicate: Predicate) -> Self {
        Self::new(predicate.functor, predicate.arity as usize)
    }
}

/// A set of keys that may also claim a few others.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct KeySet([u64; 4]);

impl KeySet {
    #[inline(always)]
    pub fn insert(&mut self, key: Key) {
        self.0[key.hash() >> 6 & 3] |= 1 << (key.hash() & 63);
    }

    #[inline]
    pub fn include(&mut self, other: Self) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (0..4).fold(0, |shared, word| shared | self.0[word] & other.0[word]) != 0
    }
}

/// A map from the keys of literals, in order of insertion. Every call, percept and event looks one
/// up, and this takes a quarter of the instructions that a general hash map does.
#[derive(Clone)]
pub struct KeyMap<T> {
    /// Open addressing, about a third full at most. A place is an index into `values`, and in a free
    /// entry it is past their end.
    places: Vec<(Key, usize)>,
    values: Vec<T>,
}

impl<T> Default for KeyMap<T> {
    fn default() -> Self {
        Self { places: Vec::new(), values: Vec::new() }
    }
}

impl<T> KeyMap<T> {
    /// The place of a key, or else the free entry where it would go.
    #[inline(always)]
    fn probe(&self, key: Key) -> Result<usize, usize> {
        let (mask, mut at) = (self.places.len().wrapping_sub(1), key.hash());
        loop {
            at &= mask;
            match self.places.get(at) {
                Some(&(found, place)) if found == key => return Ok(place),
                None | Some((Key::NONE, _)) => return Err(at),
                Some(_) => at += 1,
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.values.get(self.probe(key).ok()?)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let place = self.probe(key).ok()?;
        self.values.get_mut(place)
    }

    #[inline(always)]
    pub fn get_or_insert_with(&mut self, key: Key, value: impl FnOnce() -> T) -> &mut T {
        let place = self.probe(key).unwrap_or_else(|_| self.insert(key, value()));
        &mut self.values[place]
    }

    #[inline(never)]
    fn insert(&mut self, key: Key, value: T) -> usize {
        if self.values.len() * 3 >= self.places.len() {
            let larger = vec![(Key::NONE, usize::MAX); (self.places.len() * 4).max(8)];
            let old = std::mem::replace(&mut self.places, larger);
            old.into_iter().filter(|it| it.0 != Key::NONE).for_each(|it| self.enter(it));
        }
        self.enter((key, self.values.len()));
        self.values.push(value);
        self.values.len() - 1
    }

    fn enter(&mut self, entry: (Key, usize)) {
        if let Err(free) = self.probe(entry.0) {
            self.places[free] = entry;
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut()
    }
}

/// A byte that is the same for terms that unify, unless one has [`ANY`](Self::ANY). It depends on
/// nothing but the term, so that what it rules out, and the fuel that saves, is the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub u8);

impl Tag {
    pub const ANY: Self = Self(0);
    const NIL: Self = Self(2);
    pub(super) const CONS: Self = Self(4);
    pub(super) const CODE: Self = Self(6);
    const OTHER: Self = Self(8);

    #[inline(always)]
    pub(super) fn of_literal(name: Symbol, arity: usize) -> Self {
        Self(name.text_hash().wrapping_add((arity as u8).wrapping_mul(37)).max(1))
    }
}

impl Term {
    #[inline(always)]
    pub fn key(&self) -> Key {
        match self {
            Self::Node(node) => node.key(),
            Self::Atom(name) => Key::new(Functor::plain(*name), 0),
            _ => Key::NONE,
        }
    }

    #[inline(always)]
    pub fn tag(&self) -> Tag {
        if let Self::Atom(name) = self {
            Tag(name.text_hash())
        } else if let Self::Var(_) = self {
            Tag::ANY
        } else if let Self::Node(node) = self {
            node.tag()
        } else if let Self::Number(number) = self {
            // Every NaN converts to 0, as -0 does. The fraction tells Q-values apart.
            let [fraction, whole, ..] = ((number.get() * 256.0) as i64).to_le_bytes();
            Tag((whole ^ fraction ^ 0x80).max(1))
        } else if let Self::Nil = self {
            Tag::NIL
        } else {
            self.as_str().and_then(|it| it.bytes().last()).map_or(Tag::OTHER, |it| Tag(it.max(1)))
        }
    }
}
