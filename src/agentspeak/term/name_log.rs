//! The names that one thread asks for, so that a host can share out the table among programs.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::symbol::{BYTES_PER_ENTRY, Symbol};

/// About the most room that a byte of text takes once it is parsed into short names.
const BYTES_PER_BYTE_OF_TEXT: usize = 16;

thread_local! {
    static OPEN: RefCell<Option<NameLog>> = const { RefCell::new(None) };
}

/// A name counts once, whether or not the table had it, so other threads change no count.
pub struct NameLog {
    names: FxHashSet<Symbol>,
    bytes: usize,
    limit: usize,
    /// Until a program asks for room, any name is one of Motive's own.
    has_been_asked: bool,
    has_refused: bool,
}

impl NameLog {
    pub fn new(limit: usize) -> Self {
        Self {
            names: FxHashSet::default(),
            bytes: 0,
            limit,
            has_been_asked: false,
            has_refused: false,
        }
    }

    /// Runs `work`, and gives the names that it asked for, if any. Past `limit` they are refused.
    pub fn of<T>(limit: usize, work: impl FnOnce() -> T) -> (T, Option<Self>) {
        OPEN.set(Some(Self::new(limit)));
        let result = work();
        (result, OPEN.take().filter(|log| log.bytes > 0 || log.has_refused))
    }

    pub fn absorb(&mut self, other: Self) {
        self.has_refused |= other.has_refused;
        other.names.into_iter().for_each(|name| self.add(name));
    }

    pub fn is_over_limit(&self) -> bool {
        self.has_refused || self.bytes > self.limit
    }

    fn add(&mut self, name: Symbol) {
        if self.names.insert(name) {
            self.bytes += name.as_str().len() + BYTES_PER_ENTRY;
        }
    }
}

pub(super) fn note(name: Symbol) {
    OPEN.with_borrow_mut(|open| {
        open.iter_mut().filter(|log| log.has_been_asked).for_each(|log| log.add(name))
    });
}

pub(super) fn allows(text: &str) -> bool {
    OPEN.with_borrow_mut(|open| {
        open.as_mut().is_none_or(|log| {
            log.has_been_asked = true;
            log.has_refused |= log.bytes + BYTES_PER_BYTE_OF_TEXT * text.len() > log.limit;
            !log.has_refused
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_the_same_whichever_game_first_needs_a_name_of_our_own() {
        static OWN: std::sync::LazyLock<Symbol> =
            std::sync::LazyLock::new(|| Symbol::once("made_on_first_use"));
        let bytes = || {
            let made = || (Symbol::has_room_for("ab"), Symbol::new("ab"), *OWN);
            NameLog::of(1000, made).1.map(|log| log.bytes)
        };
        assert_eq!([bytes(), bytes()], [Some(2 + BYTES_PER_ENTRY); 2]);
    }
}
