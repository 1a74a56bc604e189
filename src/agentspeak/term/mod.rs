//! Terms: the values of AgentSpeak, and its code.
//!
//! A term is immutable and cheap to clone. Its depth is limited where programs build terms, so
//! code may recurse into one, as long as it follows the tail of a list in a loop.

mod census;
mod code;
mod form;
mod key;
mod math;
mod name_log;
mod node;
mod order;
mod print;
mod spare;
mod symbol;
mod word;

pub use census::Census;
pub use form::{Form, Join, Location, Operator, Relation, StepKind, TriggerKind};
pub use key::{Key, KeyMap, KeySet, Tag};
pub use math::MathFunction;
pub use name_log::NameLog;
pub use node::{Args, Functor, Head, MAX_TERM_DEPTH, MAX_TERM_SIZE, Node};
pub use symbol::Symbol;
use triomphe::Arc;
pub use word::{Float, Var};

// Every payload is one 64-bit integer or pointer, so a term is passed in two registers. With any
// other, terms are written to memory in pieces and read back whole, which stalls the processor.
#[derive(Default)]
#[repr(u64)]
pub enum Term {
    Number(Float),
    /// A literal with nothing but a name. A quoted atom has its quotes in its name, and an
    /// internal action its dot.
    Atom(Symbol),
    Var(Var),
    /// The empty list.
    #[default]
    Nil,
    /// A set, queue or map, which changes in place and so lives in its agent.
    Collection(CollectionId),
    String(Arc<Box<str>>),
    Node(Node),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CollectionId(pub u64);

/// What beliefs and plans are indexed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Predicate {
    pub functor: Functor,
    pub arity: u32,
}

// As wide as a term's second word, which it shares in a `Result`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[repr(u64)]
pub enum TermError {
    #[error("a term is nested more than {MAX_TERM_DEPTH} deep, or contains itself")]
    TooDeep,
    #[error("a term has more than {MAX_TERM_SIZE} parts, or contains itself")]
    TooLarge,
    #[error("arithmetic was given something that is not a number")]
    NotANumber,
    #[error("only a literal can be annotated, negated or put in a namespace")]
    NotALiteral,
    /// Only the solver can look inside them, which it does when it is told this.
    #[error("two collections were compared")]
    ComparesCollections,
    /// `<=` or `>=` holds only because of a NaN. The solver warns of it.
    #[error("NaN is neither less nor greater than any number")]
    TiesWithNan,
}

static NIL: Term = Term::Nil;

impl Clone for Term {
    /// The common kinds are tested in turn, which is faster than the jump that a derived one makes.
    #[inline]
    fn clone(&self) -> Self {
        #[inline(never)]
        fn clone_rare(term: &Term) -> Term {
            match term {
                Term::Number(number) => Term::Number(*number),
                Term::Atom(name) => Term::Atom(*name),
                Term::Var(var) => Term::Var(*var),
                Term::Nil => Term::Nil,
                Term::Collection(id) => Term::Collection(*id),
                Term::String(text) => Term::String(text.clone()),
                Term::Node(node) => Term::Node(node.clone()),
            }
        }
        match self {
            Self::Number(number) => Self::Number(*number),
            Self::Atom(name) => Self::Atom(*name),
            Self::Node(node) => Self::Node(node.clone()),
            _ => clone_rare(self),
        }
    }
}

/// Making terms.
impl Term {
    pub const TRUE: Self = Self::Atom(Symbol::TRUE);
    pub const FALSE: Self = Self::Atom(Symbol::FALSE);

    pub fn atom(name: impl Into<Symbol>) -> Self {
        Self::Atom(name.into())
    }

    #[inline(always)]
    pub fn number(value: impl Into<f64>) -> Self {
        Self::Number(Float::new(value.into()))
    }

    pub fn string(text: impl Into<String>) -> Self {
        Self::String(Arc::new(text.into().into()))
    }

    /// `name(args…)`, or the atom if there are none.
    #[inline]
    pub fn structure(name: impl Into<Symbol>, args: impl IntoIterator<Item = Self>) -> Self {
        let (name, mut args) = (name.into(), args.into_iter());
        let (head, count) = (Head::Literal(Functor::plain(name)), args.size_hint());
        let mut next = || args.next().unwrap_or_default();
        match count {
            (1, Some(1)) => Self::Node(Node::of_array(head, [next()])),
            (2, Some(2)) => Self::Node(Node::of_array(head, [next(), next()])),
            (3, Some(3)) => Self::Node(Node::of_array(head, [next(), next(), next()])),
            (4, Some(4)) => Self::Node(Node::of_array(head, [next(), next(), next(), next()])),
            (_, Some(0)) => Self::Atom(name),
            _ => Self::literal(Functor::plain(name), args.collect(), Self::Nil),
        }
    }

    /// Any literal. `annotations` is a list.
    pub fn literal(functor: Functor, args: Args, annotations: Self) -> Self {
        let annotations = match annotations {
            Self::Nil if args.is_empty() && functor == Functor::plain(functor.name) => {
                return Self::Atom(functor.name);
            }
            Self::Nil => Self::Nil,
            list => list.into_set(),
        };
        Self::node(Head::Literal(functor), args, annotations)
    }

    fn node(head: Head, args: Args, annotations: Self) -> Self {
        Self::Node(Node::new(head, args, annotations))
    }

    pub fn cons(first: Self, rest: Self) -> Self {
        Self::Node(Node::of_array(Head::Cons, [first, rest]))
    }

    pub fn list(items: impl IntoIterator<Item = Self, IntoIter: DoubleEndedIterator>) -> Self {
        Self::list_with_tail(items, Self::Nil)
    }

    pub fn list_with_tail(
        items: impl IntoIterator<Item = Self, IntoIter: DoubleEndedIterator>,
        tail: Self,
    ) -> Self {
        items.into_iter().rfold(tail, |rest, first| Self::cons(first, rest))
    }

    pub fn form(form: Form, at: Location, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Head::Form(form, at), parts.into_iter().collect(), Self::Nil)
    }

    /// A node like `node`, with other parts.
    pub fn rebuilt(node: &Node, args: Args, annotations: Self) -> Self {
        match node.head() {
            Head::Literal(functor) if args.is_empty() || !matches!(annotations, Self::Nil) => {
                Self::literal(functor, args, annotations)
            }
            head => Self::node(head, args, annotations),
        }
    }

    /// This literal with exactly these annotations. Any other term is returned as it is.
    pub fn with_annotations(&self, annotations: Self) -> Self {
        match self.functor() {
            Some(functor) if self.is_annotated() || !matches!(annotations, Self::Nil) => {
                Self::literal(functor, self.args().iter().cloned().collect(), annotations)
            }
            _ => self.clone(),
        }
    }

    /// This literal with more annotations.
    pub fn annotated(&self, more: impl IntoIterator<Item = Self>) -> Self {
        let own = self.annotations().clone();
        self.with_annotations(more.into_iter().fold(own, |rest, first| Self::cons(first, rest)))
    }

    pub fn without_annotations(&self) -> Self {
        match (self.functor(), self.args()) {
            (Some(functor), [only]) if self.is_annotated() => {
                Self::Node(Node::of_array(Head::Literal(functor), [only.clone()]))
            }
            _ => self.with_annotations(Self::Nil),
        }
    }

    /// Drops this term, but keeps its nodes for the next that are built, if nothing else holds them.
    #[inline(always)]
    pub fn recycle(self) {
        match self {
            Self::Node(node) => node.recycle(),
            Self::String(text) => drop(text),
            _ => {}
        }
    }

    fn into_set(self) -> Self {
        if self.items().is_sorted_by(|a, b| a < b) {
            return self;
        }
        let mut items: Vec<Self> = self.items().cloned().collect();
        items.sort();
        items.dedup();
        Self::list_with_tail(items, self.list_end().clone())
    }

    /// Refuses a term that is past the limits. Whatever builds a term for a program calls this.
    #[inline]
    pub fn within_limits(self) -> Result<Self, TermError> {
        if let Self::Node(node) = &self {
            node.check_limits()?;
        }

        Ok(self)
    }
}

/// Looking at terms.
impl Term {
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number.get()) } else { None }
    }

    #[inline]
    pub fn as_atom(&self) -> Option<Symbol> {
        if let Self::Atom(name) = self { Some(*name) } else { None }
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    #[inline]
    pub fn as_cons(&self) -> Option<(&Self, &Self)> {
        match self {
            Self::Node(node)
                if node.is_cons()
                    && let [first, rest] = node.args() =>
            {
                Some((first, rest))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn as_form(&self) -> Option<Form> {
        match self {
            Self::Node(node) if let Head::Form(form, _) = node.head() => Some(form),
            _ => None,
        }
    }

    /// Where a form was written.
    pub fn location(&self) -> Location {
        match self {
            Self::Node(node) if let Head::Form(_, at) = node.head() => at,
            _ => Location::NOWHERE,
        }
    }

    /// The functor of a literal, atoms included.
    #[inline]
    pub fn functor(&self) -> Option<Functor> {
        match self {
            Self::Atom(name) => Some(Functor::plain(*name)),
            Self::Node(node) if let Head::Literal(functor) = node.head() => Some(functor),
            _ => None,
        }
    }

    #[inline]
    pub fn name(&self) -> Option<Symbol> {
        self.functor().map(|functor| functor.name)
    }

    #[inline]
    pub fn predicate(&self) -> Option<Predicate> {
        Some(Predicate { functor: self.functor()?, arity: self.args().len() as u32 })
    }

    /// The arguments of a literal, or the parts of a form or of a list cell.
    #[inline]
    pub fn args(&self) -> &[Self] {
        if let Self::Node(node) = self { node.args() } else { &[] }
    }

    /// The annotations, as a list.
    #[inline]
    pub fn annotations(&self) -> &Self {
        if let Self::Node(node) = self { node.annotations() } else { &NIL }
    }

    #[inline]
    pub fn is_annotated(&self) -> bool {
        !matches!(self.annotations(), Self::Nil)
    }

    /// The first annotation with this name.
    pub fn annotation(&self, name: Symbol) -> Option<&Self> {
        self.annotations().items().find(|annotation| annotation.name() == Some(name))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::Nil) || self.as_cons().is_some()
    }

    /// The elements of a list; none for any other term.
    pub fn items(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(self.as_cons(), |(_, rest)| rest.as_cons()).map(|(first, _)| first)
    }

    /// What follows the last element of a list: `[]`, unless the list is open.
    pub fn list_end(&self) -> &Self {
        let mut end = self;
        while let Some((_, rest)) = end.as_cons() {
            end = rest;
        }
        end
    }

    #[inline]
    pub fn is_ground(&self) -> bool {
        match self {
            Self::Var(_) => false,
            Self::Node(node) => !node.has_variables(),
            _ => true,
        }
    }

    /// Ground, with nothing left to evaluate: no bindings can change it.
    #[inline]
    pub fn is_settled(&self) -> bool {
        match self {
            Self::Var(_) => false,
            Self::Node(node) => !node.has_variables() && !node.is_unreduced(),
            _ => true,
        }
    }

    /// Whether both are clones of one ground node.
    #[inline(always)]
    pub fn is_same_as(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Node(a), Self::Node(b)) if a.address() == b.address())
            && self.is_settled()
    }

    /// How many parts it has, as [`MAX_TERM_SIZE`] counts them.
    #[inline]
    pub fn size(&self) -> u32 {
        if let Self::Node(node) = self { node.size() } else { 0 }
    }

    /// About how many parts there are to walk, the text of a string included.
    #[inline]
    pub fn weight(&self) -> u32 {
        self.as_str().map_or_else(|| self.size(), |text| (text.len() / 32) as u32)
    }

    /// Every occurrence of a variable, from left to right.
    pub fn for_each_variable(&self, visit: &mut impl FnMut(Var)) {
        let mut term = self;
        while let Some((first, rest)) = term.as_cons().filter(|_| !term.is_ground()) {
            first.for_each_variable(visit);
            term = rest;
        }
        match term {
            Self::Var(var) => visit(*var),
            Self::Node(node) if node.has_variables() => {
                node.args().iter().for_each(|arg| arg.for_each_variable(visit));
                node.annotations().for_each_variable(visit);
            }
            _ => {}
        }
    }

    /// How many slots a term needs whose variables are numbered from 0.
    #[inline]
    pub fn slot_count(&self) -> u32 {
        match self {
            Self::Var(var) => var.index() + 1,
            Self::Node(node) => node.slot_count(),
            _ => 0,
        }
    }
}

impl std::fmt::Debug for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
