//! The solver's stacks, kept from one proof to the next, since most proofs are short.

use std::cell::Cell;

use super::{Choice, Cursor};
use crate::agentspeak::term::Term;

/// The stack of a deeper proof is freed.
const MAX_KEPT: usize = 1_024;

#[derive(Default)]
pub(super) struct Buffers<'a> {
    pub choices: Vec<Choice<'a>>,
    pub callers: Vec<Cursor<'a>>,
    pub answers: Vec<Term>,
}

thread_local! {
    static SPARE: Cell<Buffers<'static>> = const {
        Cell::new(Buffers { choices: Vec::new(), callers: Vec::new(), answers: Vec::new() })
    };
}

impl Buffers<'_> {
    /// They are empty.
    #[inline(always)]
    pub fn take() -> Self {
        SPARE.take()
    }

    #[inline(always)]
    pub fn give_back(self) {
        let Self { choices, callers, answers } = self;
        SPARE.set(Buffers {
            choices: emptied(choices),
            callers: emptied(callers),
            answers: emptied(answers),
        });
    }
}

/// The same memory, for items that borrow from somewhere else. `collect` reuses it.
#[inline(always)]
fn emptied<T, U>(mut stack: Vec<T>) -> Vec<U> {
    if stack.capacity() > MAX_KEPT {
        return Vec::new();
    }
    stack.clear();
    stack.into_iter().filter_map(|_| None).collect()
}
