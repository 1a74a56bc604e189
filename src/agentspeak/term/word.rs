//! The payloads of a term that are packed into one integer.

use std::fmt;

use super::Symbol;

/// An `f64`, as its bits.
#[derive(Clone, Copy)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub(super) fn new(value: f64) -> Self {
        Self(value.to_bits())
    }

    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// The same for numbers that unify: for 0 and -0, and for every NaN.
    #[inline(always)]
    pub fn identity(self) -> u64 {
        if self.get().is_nan() { u64::MAX } else { (self.get() + 0.0).to_bits() }
    }
}

/// A variable is a slot. The variables of a clause, belief or message are numbered from 0, and each
/// `_` has a number of its own. The name is only for people.
#[derive(Clone, Copy)]
pub struct Var(u64);

impl Var {
    #[inline(always)]
    pub fn new(index: u32, name: Symbol) -> Self {
        Self(u64::from(name.bits()) << 32 | u64::from(index))
    }

    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn name(self) -> Symbol {
        Symbol::from_bits((self.0 >> 32) as u32)
    }

    /// Whether its name begins with `_`, which says that its value is of no interest.
    pub(crate) fn is_ignored(self) -> bool {
        self.name().as_str().starts_with('_')
    }

    /// The same variable, in code whose variable 0 is the cell `base`.
    #[inline(always)]
    pub fn shifted(self, base: u32) -> Self {
        Self(self.0 + u64::from(base))
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.name(), self.index())
    }
}
