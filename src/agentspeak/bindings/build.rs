//! Filling bindings into a term, and evaluating what then can be.

use super::{Cell, Placed, Renumbering, follow, quick};
use crate::agentspeak::term::{
    Args, Form, Functor, Head, MAX_TERM_DEPTH, MAX_TERM_SIZE, Node, Operator, Term, TermError,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// The value of a variable is shared as it is.
    Shallow,
    /// Bindings are filled into the value of a variable too.
    Deep,
    /// As `Deep`, but nothing is evaluated.
    Verbatim,
    /// As `Verbatim`, but no variable is looked up.
    Unbound,
}

impl Depth {
    #[inline(always)]
    fn evaluates(self) -> bool {
        matches!(self, Self::Shallow | Self::Deep)
    }
}

/// One walk over a term. There is no occurs check, so the limits are what stops it in a cycle.
pub(super) struct Reader<'c> {
    pub(super) cells: &'c [Cell],
    /// What free variables go through.
    renumbering: Option<&'c mut Renumbering>,
    nodes_left: u32,
    depth_left: u32,
}

impl<'c> Reader<'c> {
    #[inline]
    pub(super) fn new(cells: &'c [Cell]) -> Self {
        Self { cells, renumbering: None, nodes_left: MAX_TERM_SIZE, depth_left: MAX_TERM_DEPTH }
    }

    #[inline(always)]
    pub(super) fn renumbering(self, renumbering: Option<&'c mut Renumbering>) -> Self {
        Self { renumbering, ..self }
    }

    #[inline(always)]
    pub(super) fn walked(&self) -> u32 {
        MAX_TERM_SIZE - self.nodes_left
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), TermError> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(TermError::TooLarge)?;
        Ok(())
    }

    /// Counts the work on a wide node.
    #[inline(always)]
    pub(super) fn count_arguments(&mut self, count: usize) {
        self.nodes_left = self.nodes_left.saturating_sub(count as u32 / 8);
    }

    #[inline]
    pub(super) fn enter(&mut self) -> Result<(), TermError> {
        self.depth_left = self.depth_left.checked_sub(1).ok_or(TermError::TooDeep)?;
        self.count_node()
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.depth_left += 1;
    }

    /// The value of an expression, or `None` while a variable in it is free.
    #[inline]
    pub(super) fn number(&mut self, placed: Placed<'_>) -> Result<Option<f64>, TermError> {
        let Placed { term, base } = follow(self.cells, placed);
        match term {
            Term::Number(number) => Ok(Some(number.get())),
            Term::Node(node) => self.evaluate(node, base),
            Term::Var(_) => Ok(None),
            _ => Err(TermError::NotANumber),
        }
    }

    pub(super) fn evaluate(&mut self, node: &Node, base: u32) -> Result<Option<f64>, TermError> {
        self.enter()?;
        let value = match (node.head(), node.args()) {
            (Head::Form(Form::Arithmetic(operator), _), [left, right]) => {
                let operands = self.number(left.at(base))?.zip(self.number(right.at(base))?);
                operands.map(|(left, right)| match operator {
                    Operator::Power if right == 0.0 || left == 1.0 => 1.0,
                    _ => operator.apply(left, right),
                })
            }
            (Head::Form(Form::Minus, _), [operand]) => self.number(operand.at(base))?.map(|n| -n),
            (Head::Form(Form::Math(function), _), args) => {
                let renumbering = self.renumbering.take();
                let args = self.build_all(args, base, Depth::Deep);
                self.renumbering = renumbering;
                let args = args?;
                args.iter().for_each(|arg| self.count_arguments(arg.size() as usize));
                if args.iter().all(Term::is_settled) && !args.iter().any(is_pending_call) {
                    Some(function.apply(&args).ok_or(TermError::NotANumber)?)
                } else {
                    None
                }
            }
            (Head::Form(Form::ValueOf, _), _) => None,
            _ => return Err(TermError::NotANumber),
        };
        self.leave();
        Ok(value)
    }

    /// A term with base 0 that means what `placed` does.
    pub(super) fn build(&mut self, placed: Placed<'_>, depth: Depth) -> Result<Term, TermError> {
        let is_shared = depth == Depth::Shallow && matches!(placed.term, Term::Var(_));
        let Placed { term, base } = self.look_up(placed, depth);
        match term {
            Term::Node(node) if !is_shared && !term.is_settled() => {
                if depth.evaluates()
                    && self.renumbering.is_none()
                    && let Some(built) = quick::build(self.cells, node, base)
                {
                    self.count_node()?;
                    self.count_arguments(4 * node.size() as usize);
                    return Ok(built);
                }
                self.build_node(term, node, base, depth)
            }
            Term::Var(var) => {
                let var = var.shifted(base);
                Ok(Term::Var(self.renumbering.as_mut().map_or(var, |it| it.apply(var))))
            }
            _ => Ok(term.clone()),
        }
    }

    #[inline(always)]
    fn look_up<'t>(&self, placed: Placed<'t>, depth: Depth) -> Placed<'t>
    where
        'c: 't,
    {
        if depth == Depth::Unbound { placed } else { follow(self.cells, placed) }
    }

    #[inline(never)]
    fn build_node(
        &mut self,
        term: &Term,
        node: &Node,
        base: u32,
        depth: Depth,
    ) -> Result<Term, TermError> {
        self.enter()?;
        self.count_arguments(node.args().len());
        let built = self.build_parts(term, node, base, depth)?;
        self.leave();
        built.within_limits()
    }

    fn build_parts(
        &mut self,
        term: &Term,
        node: &Node,
        base: u32,
        depth: Depth,
    ) -> Result<Term, TermError> {
        if matches!(node.head(), Head::Cons) {
            return self.build_list(term.at(base), depth);
        }
        let form = term.as_form().filter(|_| depth.evaluates());
        if form.is_some_and(Form::is_numeric)
            && let Some(number) = self.evaluate(node, base)?
        {
            return Ok(Term::number(number));
        }
        let args = self.build_all(node.args(), base, depth)?;
        let annotations = self.build(node.annotations().at(base), depth)?;
        let literal = form.map(|form| decorated(form, &args)).transpose()?.flatten();
        Ok(literal.unwrap_or_else(|| Term::rebuilt(node, args, annotations)))
    }

    fn build_all(&mut self, terms: &[Term], base: u32, depth: Depth) -> Result<Args, TermError> {
        let mut built = Args::new();
        for term in terms {
            built.push(self.build(term.at(base), depth)?);
        }
        Ok(built)
    }

    fn build_list<'t>(&mut self, mut rest: Placed<'t>, depth: Depth) -> Result<Term, TermError>
    where
        'c: 't,
    {
        let mut items = Args::new();
        while let Some((first, tail)) = rest.term.as_cons().filter(|_| !rest.term.is_settled()) {
            self.count_node()?;
            items.push(self.build(first.at(rest.base), depth)?);
            rest = tail.at(rest.base);
            if depth != Depth::Shallow {
                rest = self.look_up(rest, depth);
            }
        }
        Ok(Term::list_with_tail(items, self.build(rest, depth)?))
    }
}

fn is_pending_call(term: &Term) -> bool {
    term.as_form() == Some(Form::ValueOf)
}

/// The literal that `X[a]`, `~X` or `NS::X` stands for, once its variables are bound.
fn decorated(form: Form, parts: &[Term]) -> Result<Option<Term>, TermError> {
    let (inner, change): (_, &dyn Fn(Functor) -> Option<Functor>) = match (form, parts) {
        (Form::Annotated, [inner, _]) => (inner, &Some),
        (Form::Negated, [inner]) => (inner, &|it| Some(Functor { negated: true, ..it })),
        (Form::Scoped, [Term::Var(_), _]) => return Ok(None),
        (Form::Scoped, [namespace, inner]) => {
            (inner, &|it| Some(Functor { namespace: namespace.as_atom()?, ..it }))
        }
        _ => return Ok(None),
    };
    if matches!(inner, Term::Var(_)) || inner.as_form().is_some_and(Form::reduces) {
        return Ok(None);
    }
    if let (Form::Annotated, Some(Form::Rule), [head, body]) = (form, inner.as_form(), inner.args())
    {
        let head = head.annotated(parts[1].items().cloned());
        return Ok(Some(Term::form(Form::Rule, inner.location(), [head, body.clone()])));
    }
    let functor = inner.functor().and_then(change).ok_or(TermError::NotALiteral)?;
    let added = if form == Form::Annotated { parts[1].clone() } else { Term::Nil };
    let annotations =
        inner.annotations().items().cloned().fold(added, |rest, first| Term::cons(first, rest));
    Ok(Some(Term::literal(functor, inner.args().iter().cloned().collect(), annotations)))
}
