//! The inside of a term that has parts.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Form, Location, Symbol, Term, TermError};

/// How deep a term may nest. The length of a list does not count.
pub const MAX_TERM_DEPTH: u32 = 400;
/// How many parts a term may have, counting a shared part each time it occurs.
pub const MAX_TERM_SIZE: u32 = 2_000_000;

pub type Args = SmallVec<[Term; 4]>;

pub struct Node {
    head: Head,
    shape: Shape,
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
struct Shape {
    size: u32,
    depth: u16,
    has_variables: bool,
    /// Some part is an expression that has not been evaluated.
    unreduced: bool,
}

impl Shape {
    #[inline]
    fn include(&mut self, part: &Term, nesting: u16) {
        match part {
            Term::Var(_) => self.has_variables = true,
            Term::Node(node) => {
                self.size = self.size.saturating_add(node.shape.size);
                self.depth = self.depth.max(node.shape.depth.saturating_add(nesting));
                self.has_variables |= node.shape.has_variables;
                self.unreduced |= node.shape.unreduced;
            }
            // Printing a term costs what its strings are long.
            Term::String(text) => self.size = self.size.saturating_add((text.len() / 32) as u32),
            _ => {}
        }
    }
}

impl Node {
    #[inline]
    pub(super) fn new(head: Head, args: Args, annotations: Term) -> Self {
        let mut shape = Shape {
            size: args.len() as u32,
            depth: 1,
            has_variables: false,
            unreduced: matches!(head, Head::Form(form, _) if form.reduces()),
        };
        if let (Head::Cons, [first, rest]) = (head, &args[..]) {
            shape.include(first, 1);
            shape.include(rest, u16::from(rest.as_cons().is_none()));
        } else {
            args.iter().for_each(|arg| shape.include(arg, 1));
            shape.include(&annotations, 1);
        }
        Self { head, shape, args, annotations }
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
    pub(super) fn has_variables(&self) -> bool {
        self.shape.has_variables
    }

    #[inline]
    pub(super) fn is_unreduced(&self) -> bool {
        self.shape.unreduced
    }

    #[inline]
    pub(super) fn check_limits(&self) -> Result<(), TermError> {
        if u32::from(self.shape.depth) > MAX_TERM_DEPTH {
            Err(TermError::TooDeep)
        } else if self.shape.size > MAX_TERM_SIZE {
            Err(TermError::TooLarge)
        } else {
            Ok(())
        }
    }

    fn take_rest(&mut self) -> Option<Arc<Self>> {
        if !matches!(self.head, Head::Cons) {
            return None;
        }
        match self.args.pop() {
            Some(Term::Node(rest)) => Some(rest),
            _ => None,
        }
    }
}

/// Frees a list in a loop, since recursion would overflow the stack on a long one.
impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        let mut rest = self.take_rest();
        while let Some(mut node) = rest.and_then(Arc::into_inner) {
            rest = node.take_rest();
        }
    }
}
