//! Filling bindings into a term, and evaluating what then can be.

use super::{Cell, Placed, follow};
use crate::agentspeak::term::{
    Args, Form, Functor, Head, MAX_TERM_DEPTH, MAX_TERM_SIZE, Node, Term, TermError, Var,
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
    fn evaluates(self) -> bool {
        matches!(self, Self::Shallow | Self::Deep)
    }
}

/// The value of plain arithmetic over bound numbers, which is nearly all arithmetic. NaN says that
/// the general evaluation must decide. No variable is followed into an expression, so this ends.
#[inline(always)]
pub(super) fn quick_number(cells: &[Cell], placed: Placed<'_>) -> f64 {
    fn operate(cells: &[Cell], node: &Node, base: u32) -> f64 {
        let (Head::Form(Form::Arithmetic(operator), _), [left, right]) = (node.head(), node.args())
        else {
            return f64::NAN;
        };
        let (left, right) =
            (quick_number(cells, left.at(base)), quick_number(cells, right.at(base)));
        // NaN to the power of 0 is 1.
        if left.is_nan() || right.is_nan() { f64::NAN } else { operator.apply(left, right) }
    }
    match placed.term {
        Term::Number(number) => *number,
        Term::Var(var) => match cells[(var.index + placed.base) as usize].get() {
            Some(Term::Number(number)) => *number,
            _ => follow(cells, placed).term.as_number().unwrap_or(f64::NAN),
        },
        Term::Node(node) => operate(cells, node, placed.base),
        _ => f64::NAN,
    }
}

/// One walk over a term. There is no occurs check, so the limits are what stops it in a cycle.
pub(super) struct Reader<'c> {
    pub(super) cells: &'c [Cell],
    nodes_left: u32,
    depth_left: u32,
}

impl<'c> Reader<'c> {
    #[inline]
    pub(super) fn new(cells: &'c [Cell]) -> Self {
        Self { cells, nodes_left: MAX_TERM_SIZE, depth_left: MAX_TERM_DEPTH }
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), TermError> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(TermError::TooLarge)?;
        Ok(())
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
            Term::Number(number) => Ok(Some(*number)),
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
                operands.map(|(left, right)| operator.apply(left, right))
            }
            (Head::Form(Form::Minus, _), [operand]) => self.number(operand.at(base))?.map(|n| -n),
            (Head::Form(Form::Math(function), _), args) => {
                let args = self.build_all(args, base, Depth::Deep, &mut keep)?;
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

    pub(super) fn rename(
        &mut self,
        term: &Term,
        rename: &mut impl FnMut(Var) -> Var,
    ) -> Result<Term, TermError> {
        self.build(term.at(0), Depth::Unbound, rename)
    }

    /// A term with base 0 that means what `placed` does. Free variables go through `rename`.
    #[inline(always)]
    pub(super) fn build(
        &mut self,
        placed: Placed<'_>,
        depth: Depth,
        rename: &mut impl FnMut(Var) -> Var,
    ) -> Result<Term, TermError> {
        let is_shared = depth == Depth::Shallow && matches!(placed.term, Term::Var(_));
        let Placed { term, base } = self.look_up(placed, depth);
        match term {
            Term::Number(number) => Ok(Term::Number(*number)),
            Term::Atom(name) => Ok(Term::Atom(*name)),
            Term::Var(var) => Ok(Term::Var(rename(Var { index: var.index + base, ..*var }))),
            Term::Node(node) if !is_shared && !term.is_settled() => {
                if matches!(node.head(), Head::Form(Form::Arithmetic(_), _))
                    && depth.evaluates()
                    && let number = quick_number(self.cells, term.at(base))
                    && !number.is_nan()
                {
                    return Ok(Term::Number(number));
                }
                self.build_node(term, node, base, depth, rename)
            }
            _ => Ok(term.clone()),
        }
    }

    #[inline]
    fn look_up<'t>(&self, placed: Placed<'t>, depth: Depth) -> Placed<'t>
    where
        'c: 't,
    {
        if depth == Depth::Unbound { placed } else { follow(self.cells, placed) }
    }

    fn build_node(
        &mut self,
        term: &Term,
        node: &Node,
        base: u32,
        depth: Depth,
        rename: &mut impl FnMut(Var) -> Var,
    ) -> Result<Term, TermError> {
        self.enter()?;
        let built = if matches!(node.head(), Head::Literal(_)) && !term.is_annotated() {
            Term::rebuilt(node, self.build_all(node.args(), base, depth, rename)?, Term::Nil)
        } else {
            self.build_unusual(term, node, base, depth, rename)?
        };
        self.leave();
        built.within_limits()
    }

    #[inline(never)]
    fn build_unusual(
        &mut self,
        term: &Term,
        node: &Node,
        base: u32,
        depth: Depth,
        rename: &mut impl FnMut(Var) -> Var,
    ) -> Result<Term, TermError> {
        if matches!(node.head(), Head::Cons) {
            return self.build_list(term.at(base), depth, rename);
        }
        let form = term.as_form().filter(|_| depth.evaluates());
        if form.is_some_and(Form::is_numeric)
            && let Some(number) = self.evaluate(node, base)?
        {
            return Ok(Term::Number(number));
        }
        let args = self.build_all(node.args(), base, depth, rename)?;
        let annotations = self.build(node.annotations().at(base), depth, rename)?;
        let literal = form.map(|form| decorated(form, &args)).transpose()?.flatten();
        Ok(literal.unwrap_or_else(|| Term::rebuilt(node, args, annotations)))
    }

    #[inline(always)]
    fn build_all(
        &mut self,
        terms: &[Term],
        base: u32,
        depth: Depth,
        rename: &mut impl FnMut(Var) -> Var,
    ) -> Result<Args, TermError> {
        let mut built = Args::new();
        for term in terms {
            built.push(self.build(term.at(base), depth, rename)?);
        }
        Ok(built)
    }

    fn build_list<'t>(
        &mut self,
        mut rest: Placed<'t>,
        depth: Depth,
        rename: &mut impl FnMut(Var) -> Var,
    ) -> Result<Term, TermError>
    where
        'c: 't,
    {
        let mut items = Args::new();
        while let Some((first, tail)) = rest.term.as_cons().filter(|_| !rest.term.is_settled()) {
            self.count_node()?;
            items.push(self.build(first.at(rest.base), depth, rename)?);
            rest = tail.at(rest.base);
            if depth != Depth::Shallow {
                rest = self.look_up(rest, depth);
            }
        }
        Ok(Term::list_with_tail(items, self.build(rest, depth, rename)?))
    }
}

/// A named function rather than a closure, so that the recursion has one instance.
fn keep(var: Var) -> Var {
    var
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
