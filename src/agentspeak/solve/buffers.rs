//! The solver's stacks, kept from one proof to the next, since most proofs are short.

use std::cell::Cell;
use std::thread::LocalKey;

use super::{Choice, Cursor};
use crate::agentspeak::term::Term;

/// The stack of a deeper proof is freed.
const MAX_KEPT: usize = 1_024;

thread_local! {
    pub(super) static CHOICES: Cell<Vec<Choice<'static>>> = const { Cell::new(Vec::new()) };
    pub(super) static CALLERS: Cell<Vec<Cursor<'static>>> = const { Cell::new(Vec::new()) };
    pub(super) static ANSWERS: Cell<Vec<Term>> = const { Cell::new(Vec::new()) };
}

/// Empties a stack, and keeps its memory for items that differ only in what they borrow from.
#[inline(always)]
pub(super) fn keep<T, U>(spare: &'static LocalKey<Cell<Vec<U>>>, mut stack: Vec<T>) {
    if (1..=MAX_KEPT).contains(&stack.capacity()) {
        stack.clear();
        // `collect` reuses the memory.
        spare.set(stack.into_iter().map(|_| unreachable!("it is empty")).collect());
    }
}
