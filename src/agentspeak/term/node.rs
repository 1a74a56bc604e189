//! The inside of a term that has parts.

use smallvec::SmallVec;
use triomphe::{Arc, ThinArc};

use super::{Form, Key, Location, Operator, Symbol, Tag, Term, TermError, spare};

/// How deep a term may nest. The length of a list does not count.
pub const MAX_TERM_DEPTH: u32 = 400;
/// How many parts a term may have, counting a shared part each time it occurs.
pub const MAX_TERM_SIZE: u32 = 2_000_000;

/// A list up to this size is freed by recursion.
const SHORT_LIST: u32 = 512;

pub type Args = SmallVec<[Term; 4]>;

/// A header and the arguments, in one shared allocation.
#[derive(Clone)]
pub struct Node(ThinArc<Header, Term>);

// What is read most comes last, beside the arguments.
#[repr(C)]
struct Header {
    /// A list, sorted and without duplicates when it is ground. Only a literal has any.
    annotations: Term,
    kind: Kind,
    summary: Summary,
}

/// A head, with what unification and indexing ask of it worked out beforehand.
#[derive(Clone, Copy)]
#[repr(C)]
struct Kind {
    head: Head,
    key: Key,
    tag: Tag,
    operator: Option<Operator>,
    /// A list cell, or a literal without annotations.
    is_plain: bool,
    reduces: bool,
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
#[derive(Clone, Copy, Default)]
struct Summary {
    size: u32,
    depth: u32,
    /// One more than the highest variable.
    slots: u32,
    /// Some part is an expression that has not been evaluated.
    unreduced: bool,
}

impl Summary {
    #[inline(always)]
    fn of(kind: Kind, args: &[Term]) -> Self {
        let mut summary =
            Self { size: args.len() as u32, depth: 1, slots: 0, unreduced: kind.reduces };
        for (index, arg) in args.iter().enumerate() {
            summary.include(arg, kind.key == Key::CONS, index == 1);
        }
        summary
    }
    #[inline(always)]
    fn include(&mut self, part: &Term, is_cons: bool, is_last: bool) {
        match part {
            Term::Var(var) => self.slots = self.slots.max(var.index() + 1),
            Term::Node(node) => {
                let inner = &node.header().summary;
                let nesting = u32::from(!(is_cons && is_last && node.is_cons()));
                self.size = self.size.saturating_add(inner.size);
                self.depth = self.depth.max(inner.depth + nesting);
                self.slots = self.slots.max(inner.slots);
                self.unreduced |= inner.unreduced;
            }
            // Printing a term costs what its strings are long.
            Term::String(text) => self.size = self.size.saturating_add((text.len() / 32) as u32),
            _ => {}
        }
    }
}

impl Kind {
    #[inline(always)]
    fn new(head: Head, arity: usize, is_annotated: bool) -> Self {
        let plain =
            |key, tag| Self { key, head, tag, operator: None, is_plain: true, reduces: false };
        match head {
            Head::Cons => plain(Key::CONS, Tag::CONS),
            Head::Literal(functor) => Self {
                is_plain: !is_annotated,
                ..plain(Key::new(functor, arity), Tag::of_literal(functor.name, arity))
            },
            Head::Form(form, _) => Self {
                operator: if let Form::Arithmetic(operator) = form { Some(operator) } else { None },
                is_plain: false,
                reduces: form.reduces(),
                ..plain(Key::NONE, if form.reduces() { Tag::ANY } else { Tag::CODE })
            },
        }
    }
}

impl Node {
    pub(super) fn new(head: Head, mut args: Args, annotations: Term) -> Self {
        match (&mut args[..], &annotations) {
            ([a], Term::Nil) => Self::of_array(head, [a].map(std::mem::take)),
            ([a, b], Term::Nil) => Self::of_array(head, [a, b].map(std::mem::take)),
            ([a, b, c], Term::Nil) => Self::of_array(head, [a, b, c].map(std::mem::take)),
            ([a, b, c, d], Term::Nil) => Self::of_array(head, [a, b, c, d].map(std::mem::take)),
            (args, _) => Self::allocated(head, args, annotations),
        }
    }

    /// Takes the arguments.
    fn allocated(head: Head, args: &mut [Term], annotations: Term) -> Self {
        let args = args.iter_mut().map(std::mem::take);
        let kind = Kind::new(head, args.len(), !matches!(annotations, Term::Nil));
        let header = Header { annotations, kind, summary: Summary::default() };
        let mut inner = ThinArc::from_header_and_iter(header, args);
        let mut summary = Summary::of(kind, &inner.slice);
        summary.include(&inner.header.header.annotations, false, false);
        inner.with_arc_mut(|new| Arc::get_mut(new).map(|it| it.header_mut().summary = summary));
        Self(inner)
    }

    /// A node like this one, which has no annotations, with as many other arguments.
    #[inline(always)]
    pub fn with_args<const N: usize>(&self, args: [Term; N]) -> Self {
        Self::refilled(self.header().kind, args)
    }

    /// A node without annotations.
    #[inline(always)]
    pub(super) fn of_array<const N: usize>(head: Head, args: [Term; N]) -> Self {
        Self::refilled(Kind::new(head, N, false), args)
    }

    #[inline(always)]
    fn refilled<const N: usize>(kind: Kind, args: [Term; N]) -> Self {
        let summary = Summary::of(kind, &args);
        let mut node = spare::take(N).unwrap_or_else(|| Self::blank(N));
        node.0.with_arc_mut(|inner| {
            let inner = Arc::get_mut(inner).expect("a spare node is not shared");
            (inner.header_mut().kind, inner.header_mut().summary) = (kind, summary);
            let places = inner.slice_mut().as_mut_array().expect("spare nodes are kept by arity");
            std::mem::forget(std::mem::replace(places, args));
        });
        node
    }

    #[inline(never)]
    fn blank(arity: usize) -> Self {
        let kind = Kind::new(Head::Cons, arity, false);
        let header = Header { annotations: Term::Nil, kind, summary: Summary::default() };
        Self(ThinArc::from_header_and_iter(header, (0..arity).map(|_| Term::Nil)))
    }

    /// A literal like this one, with its annotations and other arguments.
    pub fn with_any_args(&self, args: Args) -> Self {
        Self::new(self.head(), args, self.annotations().clone())
    }

    /// As [`Term::recycle`].
    #[inline(never)]
    pub(super) fn recycle(mut self) {
        if self.is_shared()
            || !matches!(self.annotations(), Term::Nil)
            || self.args().len() > spare::MAX_ARITY
            || self.size() > SHORT_LIST
        {
            return;
        }
        if self.args().iter().any(|arg| matches!(arg, Term::Node(_) | Term::String(_))) {
            self.recycle_args();
        }
        spare::keep(self);
    }

    #[inline(never)]
    fn recycle_args(&mut self) {
        self.0.with_arc_mut(|inner| {
            let args = Arc::get_mut(inner).map_or(&mut [][..], |it| it.slice_mut());
            args.iter_mut().for_each(|arg| std::mem::take(arg).recycle());
        });
    }

    #[inline(always)]
    fn header(&self) -> &Header {
        &self.0.header.header
    }

    #[inline(always)]
    pub fn head(&self) -> Head {
        self.header().kind.head
    }

    #[inline(always)]
    pub fn key(&self) -> Key {
        self.header().kind.key
    }

    #[inline(always)]
    pub(super) fn tag(&self) -> Tag {
        self.header().kind.tag
    }

    #[inline(always)]
    pub fn is_cons(&self) -> bool {
        self.key() == Key::CONS
    }

    /// A list cell, or a literal without annotations: it unifies by its key and arguments alone.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.header().kind.is_plain
    }

    #[inline(always)]
    pub fn operator(&self) -> Option<Operator> {
        self.header().kind.operator
    }

    #[inline(always)]
    pub fn args(&self) -> &[Term] {
        &self.0.slice
    }

    #[inline(always)]
    pub fn annotations(&self) -> &Term {
        &self.header().annotations
    }

    #[inline(always)]
    pub fn has_variables(&self) -> bool {
        self.slot_count() != 0
    }

    #[inline(always)]
    pub(super) fn slot_count(&self) -> u32 {
        self.header().summary.slots
    }

    #[inline(always)]
    pub fn is_unreduced(&self) -> bool {
        self.header().summary.unreduced
    }

    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.header().summary.size
    }

    /// The same for every clone of a node, and for no other node that exists.
    #[inline(always)]
    pub fn address(&self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline]
    pub fn is_shared(&self) -> bool {
        ThinArc::strong_count(&self.0) > 1
    }

    #[inline(always)]
    pub fn check_limits(&self) -> Result<(), TermError> {
        if self.header().summary.depth > MAX_TERM_DEPTH {
            Err(TermError::TooDeep)
        } else if self.size() > MAX_TERM_SIZE {
            Err(TermError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// The rest of a list, if nothing else holds this cell.
    fn take_rest(&mut self) -> Option<Self> {
        if !self.is_cons() {
            return None;
        }
        let rest =
            self.0.with_arc_mut(|it| Some(std::mem::take(&mut Arc::get_mut(it)?.slice_mut()[1])));
        if let Some(Term::Node(rest)) = rest { Some(rest) } else { None }
    }

    #[cold]
    fn free_in_a_loop(&mut self) {
        let mut rest = self.take_rest();
        while let Some(mut node) = rest {
            rest = node.take_rest();
        }
    }
}

/// Recursion would overflow the stack on a long list.
impl Drop for Node {
    #[inline(always)]
    fn drop(&mut self) {
        if self.size() > SHORT_LIST {
            self.free_in_a_loop();
        }
    }
}
