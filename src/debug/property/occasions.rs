//! Refusing a part of a property that can never be true at the points where it would matter.

use super::formula::{Formula, Kind, Question};
use crate::agentspeak::term::{Symbol, Term};
use crate::files::Diagnostic;

/// A kind of point of a step.
#[derive(Clone, Copy)]
enum Occasion {
    Act,
    /// With its kind, if that is named.
    Event(Option<Symbol>),
    Failure,
}

impl Occasion {
    /// Those at which a formula can be true, if that is not all.
    fn all_of(formula: &Formula) -> Option<Vec<Self>> {
        let kind = |index: usize| formula.term.args().get(index).and_then(Term::as_atom);
        Some(vec![match &formula.kind {
            Kind::About(Question::Does | Question::Sends, _) => Self::Act,
            Kind::About(Question::Fails, _) => Self::Failure,
            Kind::Fact("event") => Self::Event(kind(0)),
            Kind::Fact("witnesses") => Self::Event(kind(1)),
            Kind::Fact("says" | "lies") => Self::Event(Some("statement".into())),
            Kind::And(parts) => return parts.iter().find_map(Self::all_of),
            Kind::Or(choices) if !choices.is_empty() => {
                let each: Option<Vec<_>> = choices.iter().map(Self::all_of).collect();
                return each.map(|it| it.concat());
            }
            _ => return None,
        }])
    }

    fn may_coincide(self, other: Self) -> bool {
        match (self, other) {
            (Self::Event(Some(one)), Self::Event(Some(other))) => one == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

/// For a formula that is tested only where all of `given` are true.
pub(super) fn check_together(formula: &Formula, given: &[&Formula]) -> Result<(), Diagnostic> {
    match &formula.kind {
        Kind::And(_) => {
            let parts = formula.conjuncts();
            (0..parts.len()).rev().try_for_each(|index| {
                let others = [given, &parts[..index], &parts[index + 1..]].concat();
                check_together(parts[index], &others)
            })
        }
        Kind::Or(choices) => choices.iter().try_for_each(|it| check_together(it, given)),
        Kind::Not(inner) | Kind::Gather(_, inner) => check_together(inner, given),
        _ => {
            let Some(own) = Occasion::all_of(formula) else { return Ok(()) };
            let is_apart = |all: Vec<Occasion>| all.iter().all(|it| !it.may_coincide(own[0]));
            match given.iter().find(|it| Occasion::all_of(it).is_some_and(is_apart)) {
                Some(other) => Err(Diagnostic::error(format!(
                    "`{:#}` and `{:#}` are never true at the same point",
                    other.term, formula.term
                ))
                .note("an act, each event and a failure come one after another")
                .hint("join them with `leads to`")),
                None => Ok(()),
            }
        }
    }
}
