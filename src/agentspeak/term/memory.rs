//! A meter of the memory that programs hold, so that a runaway one fails instead of the process.
//!
//! The other limits each bound one thing, and a program can multiply them. This bounds the product.
//! It is the one limit that is shared by the whole process, and so may not replay exactly.

use std::cell::Cell;
use std::fmt;
use std::ops::Deref;
use std::sync::atomic::{AtomicIsize, Ordering};

use super::TermError;

pub const MAX_MEMORY_MIB: isize = 768;

/// A thread reports in steps of this size, so that threads seldom touch the shared total.
const STEP: isize = 1 << 20;

static TOTAL: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
}

#[inline(always)]
pub(super) fn charge(bytes: isize) {
    let unreported = UNREPORTED.get() + bytes;
    if (-STEP..STEP).contains(&unreported) {
        UNREPORTED.set(unreported);
    } else {
        TOTAL.fetch_add(unreported, Ordering::Relaxed);
        UNREPORTED.set(0);
    }
}

#[inline(always)]
pub fn check_memory() -> Result<(), TermError> {
    if TOTAL.load(Ordering::Relaxed) > MAX_MEMORY_MIB << 20 {
        Err(TermError::OutOfMemory)
    } else {
        Ok(())
    }
}

/// A field that charges for the value it is in, at about what that costs with its overheads.
#[derive(Debug)]
pub struct Metered<const BYTES: isize>(());

impl<const BYTES: isize> Default for Metered<BYTES> {
    #[inline(always)]
    fn default() -> Self {
        charge(BYTES);
        Self(())
    }
}

impl<const BYTES: isize> Clone for Metered<BYTES> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<const BYTES: isize> Drop for Metered<BYTES> {
    #[inline(always)]
    fn drop(&mut self) {
        charge(-BYTES);
    }
}

/// The text of a string term.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(Box<str>);

impl Text {
    pub(super) fn new(text: String) -> Self {
        let text = Self(text.into());
        charge(text.cost());
        text
    }

    fn cost(&self) -> isize {
        self.0.len() as isize + 64
    }
}

impl Drop for Text {
    fn drop(&mut self) {
        charge(-self.cost());
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
