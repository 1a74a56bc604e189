//! The inside of a term that has parts.

use std::sync::Arc;

use smallvec::SmallVec;

use super::memory::charge;
use super::{Form, Location, Symbol, Term, TermError};

/// How deep a term may nest. The length of a list does not count.
pub const MAX_TERM_DEPTH: u32 = 400;
/// How many parts a term may have, counting a shared part each time it occurs.
pub const MAX_TERM_SIZE: u32 = 2_000_000;

pub type Args = SmallVec<[Term; 4]>;

pub struct Node {
    head: Head,
    summary: Summary,
    args: Args,
    /// A list, sorted and without duplicates when it is ground. Only a literal has any.
    annotations: Term,
}

#[derive(Clone, Copy, Debug)]
pub enum Head {
    Literal(Functor),
    /// `[first, rest]`
    Cons,
    /// The location plays no part in comparison or unification.
    Form(Form, Location),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Functor {
    pub namespace: Symbol,
    pub name: Symbol,
    pub negated: bool,
}

impl Functor {
    pub const fn plain(name: Symbol) -> Self {
        Self { namespace: Symbol::DEFAULT, name, negated: false }
    }
}

impl PartialEq for Head {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Literal(left), Self::Literal(right)) => left == right,
            (Self::Cons, Self::Cons) => true,
            (Self::Form(left, _), Self::Form(right, _)) => left == right,
            _ => false,
        }
    }
}

/// What is known of a term without walking it.
#[derive(Clone, Copy)]
struct Summary {
    size: u32,
    depth: u16,
    /// One more than the highest variable.
    slots: u32,
    /// Some part is an expression that has not been evaluated.
    unreduced: bool,
}

impl Summary {
    #[inline(always)]
    fn include(&mut self, part: &Term, nesting: u16) {
        match part {
            Term::Var(var) => self.slots = self.slots.max(var.index + 1),
            Term::Node(node) => {
                self.size = self.size.saturating_add(node.summary.size);
                self.depth = self.depth.max(node.summary.depth.saturating_add(nesting));
                self.slots = self.slots.max(node.summary.slots);
                self.unreduced |= node.summary.unreduced;
            }
            // Printing a term costs what its strings are long.
            Term::String(text) => self.size = self.size.saturating_add((text.len() / 32) as u32),
            _ => {}
        }
    }
}

impl Node {
    #[inline(always)]
    pub(super) fn new(head: Head, args: Args, annotations: Term) -> Self {
        let mut summary = Summary {
            size: args.len() as u32,
            depth: 1,
            slots: 0,
            unreduced: matches!(head, Head::Form(form, _) if form.reduces()),
        };
        if let (Head::Cons, [first, rest]) = (head, &args[..]) {
            summary.include(first, 1);
            summary.include(rest, u16::from(rest.as_cons().is_none()));
        } else {
            for arg in &args[..] {
                summary.include(arg, 1);
            }
            summary.include(&annotations, 1);
        }
        charge(cost(&args));
        Self { head, summary, args, annotations }
    }

    #[inline]
    pub fn head(&self) -> Head {
        self.head
    }

    #[inline]
    pub fn args(&self) -> &[Term] {
        &self.args
    }

    #[inline]
    pub fn annotations(&self) -> &Term {
        &self.annotations
    }

    #[inline]
    pub fn has_variables(&self) -> bool {
        self.summary.slots != 0
    }

    #[inline]
    pub(super) fn slot_count(&self) -> u32 {
        self.summary.slots
    }

    #[inline]
    pub fn is_unreduced(&self) -> bool {
        self.summary.unreduced
    }

    pub(super) fn size(&self) -> u32 {
        self.summary.size
    }

    #[inline]
    pub(super) fn check_limits(&self) -> Result<(), TermError> {
        if u32::from(self.summary.depth) > MAX_TERM_DEPTH {
            Err(TermError::TooDeep)
        } else if self.summary.size > MAX_TERM_SIZE {
            Err(TermError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// The rest of a list, if nothing else holds it.
    #[inline]
    fn take_rest(&mut self) -> Option<Arc<Self>> {
        if !matches!(self.head, Head::Cons) {
            return None;
        }
        match self.args.pop() {
            Some(Term::Node(rest)) if Arc::strong_count(&rest) == 1 => Some(rest),
            _ => None,
        }
    }
}

/// The bytes that a node with these arguments takes from the allocator.
#[inline(always)]
fn cost(args: &Args) -> isize {
    (size_of::<Node>() + 32 + if args.spilled() { args.capacity() * size_of::<Term>() } else { 0 })
        as isize
}

/// Frees a list in a loop, since recursion would overflow the stack on a long one.
impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        charge(-cost(&self.args));
        let mut rest = self.take_rest();
        while let Some(mut node) = rest {
            rest = Arc::get_mut(&mut node).and_then(Self::take_rest);
        }
    }
}
