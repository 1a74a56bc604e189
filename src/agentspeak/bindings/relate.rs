//! The infix relations.

use std::cmp::Ordering;

use super::{Bindings, Placed, quick};
use crate::agentspeak::term::{Form, Functor, Location, Relation, Symbol, Term, TermError};

impl Bindings {
    /// Whether the relation holds between the two parts of `formula`.
    #[inline(always)]
    pub fn relate(&mut self, relation: Relation, formula: Placed<'_>) -> Result<bool, TermError> {
        let [left, right] = formula.term.args() else { return Ok(false) };
        let (left, right) = (left.at(formula.base), right.at(formula.base));
        self.charge(formula.term.size());
        let b = quick::number(&self.cells, right);
        if b.is_nan() {
            return self.relate_terms(relation, left, right);
        }
        if relation == Relation::Unify && self.assign(left, b).is_some() {
            return Ok(true);
        }
        let a = quick::number(&self.cells, left);
        match relation {
            _ if a.is_nan() => self.relate_terms(relation, left, right),
            Relation::Less => Ok(a < b),
            Relation::LessOrEqual => Ok(a <= b),
            Relation::Greater => Ok(a > b),
            Relation::GreaterOrEqual => Ok(a >= b),
            Relation::Equal | Relation::Unify => Ok(a == b),
            Relation::NotEqual => Ok(a != b),
            Relation::Univ => self.univ(left, right),
        }
    }

    /// The same, if each side is a number or a variable that is bound to one.
    #[inline(always)]
    pub fn relate_numbers(&self, relation: Relation, formula: Placed<'_>) -> Option<bool> {
        let [left, right] = formula.term.args() else { return None };
        let a = quick::constant(&self.cells, left, formula.base)?;
        let order = a.partial_cmp(&quick::constant(&self.cells, right, formula.base)?)?;
        Some(match relation {
            Relation::Less => order.is_lt(),
            Relation::LessOrEqual => order.is_le(),
            Relation::Greater => order.is_gt(),
            Relation::GreaterOrEqual => order.is_ge(),
            Relation::Equal | Relation::Unify => order.is_eq(),
            Relation::NotEqual => order.is_ne(),
            Relation::Univ => return None,
        })
    }

    #[inline(never)]
    fn relate_terms(
        &mut self,
        relation: Relation,
        left: Placed<'_>,
        right: Placed<'_>,
    ) -> Result<bool, TermError> {
        if let Term::Collection(one) = self.follow(left).term
            && let Term::Collection(other) = self.follow(right).term
            && one != other
            && matches!(relation, Relation::Unify | Relation::Equal | Relation::NotEqual)
        {
            return Err(TermError::ComparesCollections);
        }
        Ok(match relation {
            Relation::Unify => self.unify(left, right)?,
            Relation::Univ => self.univ(left, right)?,
            Relation::Less => self.rank(left, right)? == Some(Ordering::Less),
            Relation::Greater => self.rank(left, right)? == Some(Ordering::Greater),
            Relation::LessOrEqual => self.rank(left, right)?.ok_or(TermError::TiesWithNan)?.is_le(),
            Relation::GreaterOrEqual => {
                self.rank(left, right)?.ok_or(TermError::TiesWithNan)?.is_ge()
            }
            Relation::Equal => self.are_equal(left, right)?,
            Relation::NotEqual => !self.are_equal(left, right)?,
        })
    }

    #[inline]
    fn are_equal(&self, left: Placed<'_>, right: Placed<'_>) -> Result<bool, TermError> {
        if let Term::Atom(a) = self.follow(left).term
            && let Term::Atom(b) = self.follow(right).term
        {
            return Ok(a == b);
        }
        self.operands(left, right).map(|(left, right)| left.cmp(&right).is_eq())
    }

    /// `None` if only a NaN makes them tie.
    #[inline(never)]
    fn rank(&self, left: Placed<'_>, right: Placed<'_>) -> Result<Option<Ordering>, TermError> {
        let (left, right) = self.operands(left, right)?;
        let order = left.cmp_with_nan_as_tie(&right);
        let is_unordered =
            order.is_eq() && (left != right || left.as_number().is_some_and(f64::is_nan));
        Ok((!is_unordered).then_some(order))
    }

    #[inline(never)]
    fn operands(&self, left: Placed<'_>, right: Placed<'_>) -> Result<(Term, Term), TermError> {
        let (left, right) = (self.resolve(left)?, self.resolve(right)?);
        self.charge(left.weight().min(right.weight()) / 2);
        Ok((left, right))
    }

    /// `=..`, with `[Functor,Args,Annots]` or `[Namespace,Functor,Args,Annots]` on the right.
    #[inline(never)]
    fn univ(&mut self, literal: Placed<'_>, parts: Placed<'_>) -> Result<bool, TermError> {
        let (literal, parts) = (self.resolve(literal)?, self.resolve(parts)?);
        self.charge(literal.args().len() as u32 + parts.weight());
        let Some(functor) = literal.functor() else {
            return match (&literal, assemble(&parts)) {
                _ if literal.as_form() == Some(Form::Plan) => {
                    self.unify(Term::list(literal.args().iter().cloned()).at(0), parts.at(0))
                }
                (_, Some(built)) => self.unify(literal.at(0), built.within_limits()?.at(0)),
                (Term::Var(_), None) => Err(TermError::NotALiteral),
                _ => Ok(false),
            };
        };
        let name = Functor { namespace: Symbol::DEFAULT, ..functor };
        let all = [
            Term::Atom(functor.namespace),
            Term::literal(name, Default::default(), Term::Nil),
            Term::list(literal.args().iter().cloned()),
            literal.annotations().clone(),
        ];
        let skipped =
            usize::from(parts.items().count() == 3 && matches!(parts.list_end(), Term::Nil));
        self.unify(Term::list(all.into_iter().skip(skipped)).at(0), parts.at(0))
    }
}

fn assemble(parts: &Term) -> Option<Term> {
    let parts: Vec<&Term> = parts.items().take(5).collect();
    let (namespace, name, args, annotations) = match parts[..] {
        [_, trigger, _, _] if matches!(trigger.as_form(), Some(Form::Trigger(_))) => {
            return Some(Term::form(Form::Plan, Location::NOWHERE, parts.into_iter().cloned()));
        }
        [name, args] => (None, name, args, &Term::Nil),
        [name, args, annotations] => (None, name, args, annotations),
        [namespace, name, args, annotations] => {
            (Some(namespace.as_atom()?), name, args, annotations)
        }
        _ => return None,
    };
    let from_string = name.as_str().filter(|text| Symbol::has_room_for(text)).map(Symbol::new);
    let functor = from_string.map(Functor::plain).or(name.functor())?;
    let functor = Functor { namespace: namespace.unwrap_or(functor.namespace), ..functor };
    (args.is_list() && annotations.is_list())
        .then(|| Term::literal(functor, args.items().cloned().collect(), annotations.clone()))
}
