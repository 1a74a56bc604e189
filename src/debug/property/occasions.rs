//! Refusing a part of a property that can never be true at the points where it would matter.

use super::formula::{Formula, Kind, Question};
use crate::agentspeak::term::{Symbol, Term};
use crate::files::Diagnostic;

const UNDER_WAY: &str = "for things that last, ask what agents intend or believe, as in \
    `never intends(a, work) & intends(b, work)`; for things in a row, use `leads to`";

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
        Kind::Not(inner) => check_together(inner, given),
        Kind::Gather(_, inner) => {
            check_together(inner, given)?;
            let is_about_a_point = given.iter().any(|it| Occasion::all_of(it).is_some());
            let is_happening = |it: &&Formula| {
                Occasion::all_of(it).is_some() && !matches!(it.kind, Kind::Fact("witnesses"))
            };
            match inner.leaves().into_iter().find(is_happening) {
                Some(leaf) if !is_about_a_point => Err(Diagnostic::error(format!(
                    "`{:#}` is true at one point at a time, so it cannot be counted over agents or over a run",
                    leaf.term
                ))
                .hint(UNDER_WAY)
                .note("\"at most one kill\" is `event(kill, _, V) leads to never event(kill, _, W) & W \\== V`")),
                _ => Ok(()),
            }
        }
        _ => {
            let Some(own) = Occasion::all_of(formula) else { return Ok(()) };
            let is_apart = |all: Vec<Occasion>| all.iter().all(|it| !it.may_coincide(own[0]));
            let never = |other: &Formula, but: &str| {
                let (one, other) = (&other.term, &formula.term);
                Diagnostic::error(format!(
                    "`{one:#}` and `{other:#}` are never true at the same point{but}"
                ))
            };
            if let Some(other) = given.iter().find(|it| Occasion::all_of(it).is_some_and(is_apart))
            {
                return Err(never(other, "")
                    .note("an act, each event and a failure come one after another")
                    .hint("join them with `leads to`"));
            }
            match given.iter().find(|it| may_have_other_actor(formula, it)) {
                Some(other) => Err(never(other, " if their agents differ")
                    .note("agents act one after another; if one agent is meant, name it alike in both")
                    .hint(UNDER_WAY)),
                None => Ok(()),
            }
        }
    }
}

/// Whether `part` reads as if another agent did it than the one in `given`. A name may narrow a
/// variable, as in `does(A, x) implies does(ann, x)`.
fn may_have_other_actor(part: &Formula, given: &Formula) -> bool {
    match (actor(part), actor(given)) {
        (Some(Term::Atom(one)), Some(Term::Atom(other))) => one != other,
        (Some(Term::Var(one)), Some(Term::Var(other))) => one.name() != other.name(),
        (Some(Term::Var(_)), Some(_)) => true,
        _ => false,
    }
}

/// Who brings about an act, an event or a failure, unless that is `_`.
fn actor(formula: &Formula) -> Option<&Term> {
    let index = match formula.kind {
        Kind::About(Question::Does | Question::Sends | Question::Fails, _)
        | Kind::Fact("says" | "lies") => 0,
        Kind::Fact("event") => 1,
        Kind::Fact("witnesses") => 2,
        _ => return None,
    };
    let is_blank = |it: &Term| matches!(it, Term::Var(var) if var.is_ignored());
    formula.term.args().get(index).filter(|it| !is_blank(it))
}
