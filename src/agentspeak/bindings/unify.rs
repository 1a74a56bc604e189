//! Unification. It has a direction: the annotations on the left must be among those on the right.

use super::build::{Depth, Reader};
use super::{Bindings, Placed, follow, quick};
use crate::agentspeak::term::{
    Form, Functor, Head, Location, MAX_TERM_DEPTH, Node, StepKind, Symbol, Term, TermError,
};

/// Searching this many for a partner is covered by the fuel of the instruction.
const FEW_ANNOTATIONS: usize = 8;

type Unified = Result<bool, TermError>;

/// Two lists of annotations. Matching them needs trial and error, so it waits for the rest.
struct AnnotationPair {
    wanted: Term,
    offered: Term,
}

struct Unifier<'c> {
    reader: Reader<'c>,
    trail: &'c mut Vec<u32>,

    postponed: Vec<AnnotationPair>,
}

impl Bindings {
    /// After a failure some variables may be bound: the caller undoes to its own mark.
    #[inline(never)]
    pub fn unify(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let mut unifier =
            quick::Unifier { cells: &self.cells, trail: &mut self.trail, young: u32::MAX };
        match unifier.unify(left, right, 0) {
            quick::Outcome::GaveUp => {
                self.unify_with(MAX_TERM_DEPTH, |unifier| unifier.unify(left, right))
            }
            outcome => Ok(outcome == quick::Outcome::Unified),
        }
    }

    /// Unifies the arguments of two literals of one predicate, and ignores their annotations. The
    /// cells from `young` up have been made since the caller's mark.
    #[inline(always)]
    pub fn unify_arguments(&mut self, left: Placed<'_>, right: Placed<'_>, young: u32) -> Unified {
        let (Term::Node(a), Term::Node(b)) = (left.term, right.term) else { return Ok(true) };
        match self.unify_quickly((a, left.base), (b, right.base), young) {
            quick::Outcome::GaveUp => self.unify_any_arguments(left, right),
            outcome => Ok(outcome == quick::Outcome::Unified),
        }
    }

    /// The same, but faster where it is the variables on the left that are young, as in a trigger.
    #[inline(always)]
    pub fn match_arguments(&mut self, left: Placed<'_>, right: Placed<'_>, young: u32) -> Unified {
        let (Term::Node(a), Term::Node(b)) = (left.term, right.term) else { return Ok(true) };
        match quick::match_trigger(&self.cells, (a, left.base), (b, right.base), young) {
            quick::Outcome::GaveUp => self.unify_arguments_apart(left, right, young),
            outcome => Ok(outcome == quick::Outcome::Unified),
        }
    }

    #[inline(never)]
    fn unify_arguments_apart(
        &mut self,
        left: Placed<'_>,
        right: Placed<'_>,
        young: u32,
    ) -> Unified {
        self.unify_arguments(left, right, young)
    }

    /// The same, for a call and a fact that is settled.
    #[inline(always)]
    pub fn match_fact(&mut self, call: Placed<'_>, fact: &Term) -> Unified {
        let (Term::Node(a), Term::Node(b)) = (call.term, fact) else { return Ok(true) };
        match quick::match_fact(&self.cells, &mut self.trail, (a, call.base), b) {
            quick::Outcome::GaveUp => self.unify_any_arguments(call, fact.at(0)),
            outcome => Ok(outcome == quick::Outcome::Unified),
        }
    }

    /// In a function of its own, the loop keeps what it needs in registers.
    #[inline(never)]
    fn unify_quickly(
        &mut self,
        outer: (&Node, u32),
        inner: (&Node, u32),
        young: u32,
    ) -> quick::Outcome {
        let mut unifier = quick::Unifier { cells: &self.cells, trail: &mut self.trail, young };
        unifier.unify_all((outer.0.args(), outer.1), (inner.0.args(), inner.1), 0)
    }

    #[inline(never)]
    fn unify_any_arguments(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        self.unify_with(MAX_TERM_DEPTH, |unifier| {
            unifier.unify_all(left.term.args(), left.base, right.term.args(), right.base)
        })
    }

    /// `X = number`, for a variable that is free. `None` if `left` is anything else.
    #[inline(always)]
    pub(super) fn assign(&mut self, left: Placed<'_>, number: f64) -> Option<()> {
        let Term::Var(var) = left.term else { return None };
        let index = var.index() + left.base;
        let cell = &mut self.cells[index as usize];
        if cell.get().is_some() {
            return None;
        }
        std::mem::forget(std::mem::replace(cell, Term::number(number).into()));
        self.trail.push(index);
        Some(())
    }

    /// Unifies, and leaves no trace of a failure.
    pub fn try_unify(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let mark = self.mark();
        let unified = self.unify(left, right);
        if unified != Ok(true) {
            self.undo(mark);
        }
        unified
    }

    fn try_within(&mut self, depth: u32, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let mark = self.mark();
        let unified = self.unify_with(depth, |unifier| unifier.unify(left, right));
        if unified != Ok(true) {
            self.undo(mark);
        }
        unified
    }

    fn unify_with(&mut self, depth: u32, start: impl FnOnce(&mut Unifier) -> Unified) -> Unified {
        let reader = Reader::new(&self.cells);
        let mut unifier = Unifier { reader, trail: &mut self.trail, postponed: Vec::new() };
        let unified = start(&mut unifier);
        let Unifier { reader, postponed, .. } = unifier;
        let walked = reader.walked();
        self.charge(walked);
        if postponed.is_empty() || !unified? {
            return unified;
        }
        self.unify_annotations(postponed, depth.checked_sub(4).ok_or(TermError::TooDeep)?)
    }

    #[inline(never)]
    fn unify_annotations(&mut self, pairs: Vec<AnnotationPair>, depth: u32) -> Unified {
        for AnnotationPair { wanted, offered } in pairs {
            let mut unused: Vec<&Term> = offered.items().collect();
            let mut missing = Vec::new();
            'wanted: for annotation in wanted.items() {
                if unused.len() > FEW_ANNOTATIONS {
                    self.charge((unused.len() as u32).saturating_mul(16));
                }
                for (index, candidate) in unused.iter().enumerate() {
                    if self.try_within(depth, annotation.at(0), candidate.at(0))? {
                        unused.remove(index);
                        continue 'wanted;
                    }
                }
                if unused.len() == offered.items().count()
                    || !self.is_among(annotation, &offered)?
                {
                    missing.push(annotation.clone());
                }
            }
            if !missing.is_empty()
                && !self.try_within(depth, offered.list_end().at(0), Term::list(missing).at(0))?
            {
                return Ok(false);
            }
            if let tail @ Term::Var(_) = wanted.list_end() {
                let rest = Term::list(unused.into_iter().cloned());
                if !self.try_within(depth, tail.at(0), rest.at(0))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Each annotation needs a partner of its own, unless bindings have made it equal to another.
    #[cold]
    fn is_among(&self, annotation: &Term, offered: &Term) -> Unified {
        let (annotation, offered) = (self.resolve(annotation.at(0))?, self.resolve(offered.at(0))?);
        Ok(offered.items().any(|it| *it == annotation))
    }
}

impl<'c> Unifier<'c> {
    fn unify_all(&mut self, left: &[Term], left_base: u32, right: &[Term], base: u32) -> Unified {
        for (left, right) in left.iter().zip(right) {
            if !self.unify(left.at(left_base), right.at(base))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn unify(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let (left, right) = (follow(self.reader.cells, left), follow(self.reader.cells, right));
        if let Term::Var(b) = right.term {
            let b = b.shifted(right.base);
            let Term::Var(a) = left.term else { return self.bind(b.index(), left) };
            // The younger cell points to the older, which outlives it.
            let a = a.shifted(left.base);
            let (older, younger) = if a.index() < b.index() { (a, b) } else { (b, a) };
            if older.index() != younger.index() {
                self.set(younger.index(), Term::Var(older));
            }
            return Ok(true);
        }
        if let Term::Var(var) = left.term {
            return self.bind(var.index() + left.base, right);
        }
        match (left.term, right.term) {
            (Term::Atom(a), Term::Atom(b)) => Ok(a == b),
            (Term::Number(a), Term::Number(b)) => Ok(a.identity() == b.identity()),
            (Term::Node(a), Term::Node(b)) if a.is_plain() && b.is_plain() => {
                if a.key() != b.key() {
                    Ok(false)
                } else {
                    self.unify_plain(a, left.base, b, right.base)
                }
            }
            _ => self.unify_values(left, right),
        }
    }

    /// Two plain nodes with one key. The last arguments are taken in a loop, for the sake of lists.
    #[inline(never)]
    fn unify_plain<'t>(
        &mut self,
        mut a: &'t Node,
        mut a_base: u32,
        mut b: &'t Node,
        mut b_base: u32,
    ) -> Unified
    where
        'c: 't,
    {
        self.reader.enter()?;
        let unified = loop {
            let (left, right) = (a.args(), b.args());
            if !a.is_cons() {
                self.reader.count_arguments(left.len());
                break left.len() == right.len() && self.unify_all(left, a_base, right, b_base)?;
            }
            self.reader.count_node()?;
            if !self.unify(left[0].at(a_base), right[0].at(b_base))? {
                break false;
            }
            let cells = self.reader.cells;
            match (follow(cells, left[1].at(a_base)), follow(cells, right[1].at(b_base))) {
                (
                    Placed { term: Term::Node(left), base },
                    Placed { term: Term::Node(right), base: other },
                ) if left.is_cons() && right.is_cons() => {
                    (a, a_base, b, b_base) = (left, base, right, other);
                }
                (left, right) => break self.unify(left, right)?,
            }
        };
        self.reader.leave();
        Ok(unified)
    }

    #[inline(always)]
    fn set(&mut self, index: u32, value: Term) {
        if self.reader.cells[index as usize].set(value).is_ok() {
            self.trail.push(index);
        }
    }

    #[inline(always)]
    fn bind(&mut self, index: u32, value: Placed<'_>) -> Unified {
        let value = match value.term {
            Term::Node(node)
                if node.is_unreduced() || (value.base != 0 && node.has_variables()) =>
            {
                self.built(value, Depth::Shallow)?
            }
            term => term.clone(),
        };
        self.set(index, value);
        Ok(true)
    }

    #[inline(never)]
    fn built(&mut self, placed: Placed<'_>, depth: Depth) -> Result<Term, TermError> {
        self.reader.build(placed, depth)
    }

    #[inline(never)]
    fn unify_values(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        self.reader.enter()?;
        let reduces = |term: &Term| term.as_form().is_some_and(Form::reduces);
        let unified = match (left.term, right.term) {
            (a, b) if is_body(a) || is_body(b) => self.unify_bodies(left, right)?,
            (a, b) if reduces(a) || reduces(b) => self.unify_unreduced(left, right)?,
            _ => self.unify_parts(left, right)?,
        };
        self.reader.leave();
        Ok(unified)
    }

    #[inline]
    fn unify_parts(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let head = |term: &Term| match term {
            Term::Node(node) => Some(node.head()),
            _ => term.functor().map(Head::Literal),
        };
        let (Some(left_head), Some(right_head)) = (head(left.term), head(right.term)) else {
            self.reader.count_arguments(left.term.weight() as usize);
            return Ok(left.term == right.term);
        };
        let (left_args, right_args) = (left.term.args(), right.term.args());
        if left_head != right_head || left_args.len() != right_args.len() {
            return self.unify_plan(left, right);
        }
        if left.term.is_annotated() {
            let offered = right.term.annotations().at(right.base);
            self.postpone(left.term.annotations().at(left.base), offered)?;
        }
        for (a, b) in left_args.iter().zip(right_args) {
            if !self.unify(a.at(left.base), b.at(right.base))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A plan also matches `plan(Label, Trigger, Context, Body)`.
    #[inline(never)]
    fn unify_plan(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let is_plan = |it: &Term| it.as_form() == Some(Form::Plan);
        let (plan, other) = if is_plan(left.term) { (left, right) } else { (right, left) };
        if !is_plan(plan.term)
            || other.term.args().len() != 4
            || other.term.name() != Some(Symbol::new("plan"))
        {
            return Ok(false);
        }
        let mut parts = plan.term.args().to_vec();
        if parts[0] == Term::Nil {
            parts[0] = Term::atom("nolabel");
        }
        self.unify(other, Term::structure("plan", parts).at(plan.base))
    }

    #[inline(never)]
    fn postpone(&mut self, wanted: Placed<'_>, offered: Placed<'_>) -> Result<(), TermError> {
        let (wanted, offered) =
            (self.built(wanted, Depth::Deep)?, self.built(offered, Depth::Deep)?);
        self.postponed.push(AnnotationPair { wanted, offered });
        Ok(())
    }

    /// Bodies unify step by step. A variable at the end of one takes the rest of the other, as a
    /// body, and may take nothing unless it stands alone.
    #[inline(never)]
    fn unify_bodies(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let (left, right) = (self.built(left, Depth::Deep)?, self.built(right, Depth::Deep)?);
        if ![&left, &right].iter().all(|it| it.as_form().is_some_and(Form::is_runnable)) {
            return Ok(false);
        }
        let (left, right) = (left.steps(), right.steps());
        if left.is_empty() || right.is_empty() {
            return Ok(left.len() == right.len());
        }
        let (mut left, mut right) = (&left[..], &right[..]);
        loop {
            match (left, right) {
                ([], []) => return Ok(true),
                ([Term::Var(_)], [Term::Var(_)]) => {
                    return self.unify(left[0].at(0), right[0].at(0));
                }
                ([tail @ Term::Var(_)], rest) | (rest, [tail @ Term::Var(_)]) => {
                    return self.unify(tail.at(0), body_of(rest).at(0));
                }
                ([a, left_rest @ ..], [b, right_rest @ ..]) => {
                    if !self.unify(a.at(0), b.at(0))? {
                        return Ok(false);
                    }
                    (left, right) = (left_rest, right_rest);
                }
                _ => return Ok(false),
            }
        }
    }

    /// One side is an expression or a decorated variable.
    #[inline(never)]
    fn unify_unreduced(&mut self, left: Placed<'_>, right: Placed<'_>) -> Unified {
        let (left, right) = (self.built(left, Depth::Shallow)?, self.built(right, Depth::Shallow)?);
        let either_is = |form| left.as_form() == Some(form) || right.as_form() == Some(form);
        let decorations = [Form::Annotated, Form::Scoped, Form::Negated];
        let Some(form) = decorations.into_iter().find(|&form| either_is(form)) else {
            return self.unify_parts(left.at(0), right.at(0));
        };
        let (Some([a, a_inner]), Some([b, b_inner])) = (split(form, &left), split(form, &right))
        else {
            return Ok(false);
        };
        if form == Form::Annotated {
            self.postpone(a.at(0), b.at(0))?;
        } else if !self.unify(a.at(0), b.at(0))? {
            return Ok(false);
        }
        self.unify(a_inner.at(0), b_inner.at(0))
    }
}

fn is_body(term: &Term) -> bool {
    term.as_form() == Some(Form::Body)
}

fn body_of(steps: &[&Term]) -> Term {
    let at = steps.first().map_or(Location::NOWHERE, |first| first.location());
    let as_step = |&step: &&Term| match step {
        Term::Var(_) => Term::form(Form::Step(StepKind::Do), at, [step.clone()]),
        _ => step.clone(),
    };
    Term::form(Form::Body, at, steps.iter().map(as_step))
}

/// A term as the decoration that `form` is about, and what is left without it.
fn split(form: Form, term: &Term) -> Option<[Term; 2]> {
    let with = |functor| {
        Term::literal(functor, term.args().iter().cloned().collect(), term.annotations().clone())
    };
    match (form, term.as_form(), term.args()) {
        (Form::Annotated, Some(Form::Annotated), [inner, list]) => {
            Some([list.clone(), inner.clone()])
        }
        (Form::Annotated, Some(Form::Scoped | Form::Negated), _) => Some([Term::Nil, term.clone()]),
        (Form::Scoped, Some(Form::Scoped), [scope, inner]) => Some([scope.clone(), inner.clone()]),
        (Form::Negated, Some(Form::Negated), [inner]) => Some([Term::TRUE, inner.clone()]),
        (Form::Annotated, ..) => {
            term.functor().map(|_| [term.annotations().clone(), term.without_annotations()])
        }
        (Form::Scoped, ..) => term.functor().map(|functor| {
            [Term::Atom(functor.namespace), with(Functor { namespace: Symbol::DEFAULT, ..functor })]
        }),
        _ => term
            .functor()
            .filter(|functor| functor.negated)
            .map(|functor| [Term::TRUE, with(Functor { negated: false, ..functor })]),
    }
}
