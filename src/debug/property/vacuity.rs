//! Whether a property holds for a simpler reason than the one that it states.
//!
//! That is so if its premise never arose, or if one part of a `never A & B` was never true.

use std::fmt;

use serde::Serialize;

use super::evaluate::View;
use super::formula::{Formula, Kind};
use super::variables::variables;
use crate::agentspeak::term::{Form, Term};
use crate::agentspeak::trace::Named;
use crate::debug::phrases::{is_internal, listed};
use crate::files::printable;

/// One of the parts of a `never A & B` that mean something without the others.
#[derive(Clone, Debug)]
pub(super) struct Part {
    alone: Formula,
    /// With the parts before it. A rule may hold of the values that they give, and yet find none.
    in_place: Option<Formula>,
}

/// Which of a property's parts have been true, a bit for each. A premise counts as one part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arisen(u64);

impl Arisen {
    pub const ALL: Self = Self(u64::MAX);

    pub fn add(&mut self, others: Self) {
        self.0 |= others.0;
    }

    /// Adds those of the parts that are true now.
    pub(super) fn note(&mut self, parts: &[Part], view: &View<'_>) {
        for (index, part) in parts.iter().enumerate() {
            if !self.has(index) && part.is_true(view) {
                self.0 |= 1 << index;
            }
        }
    }

    fn has(self, part: usize) -> bool {
        self.0 >> part & 1 == 1
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Vacuity {
    Premise(String),
    /// In alphabetical order, so that the order in which they were written makes no difference.
    Parts(Vec<String>),
}

impl Vacuity {
    pub(super) fn of_premise(premise: &Formula, arisen: Arisen) -> Option<Self> {
        (!arisen.has(0)).then(|| Self::Premise(format!("{:#}", premise.term)))
    }

    pub(super) fn of_parts(parts: &[Part], arisen: Arisen) -> Option<Self> {
        let missing = parts.iter().enumerate().filter(|it| !arisen.has(it.0));
        let mut texts: Vec<_> = missing.map(|(_, it)| format!("{:#}", it.alone.term)).collect();
        texts.sort();
        (!texts.is_empty()).then_some(Self::Parts(texts))
    }
}

impl fmt::Display for Vacuity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Premise(premise) => write!(f, "its premise, {}, never arose", printable(premise)),
            Self::Parts(parts) => {
                let (were, their) =
                    if parts.len() == 1 { ("was", "its") } else { ("were", "their") };
                write!(
                    f,
                    "{} {were} never true even on {their} own, which is more than the property asks",
                    printable(&listed(parts.iter().cloned()))
                )
            }
        }
    }
}

impl Part {
    /// Of a formula that must never be true.
    pub fn all_of(forbidden: &Formula) -> Vec<Self> {
        let all = forbidden.conjuncts();
        let part = |(index, &alone): (usize, &&Formula)| {
            let own = variables(&alone.term);
            let mut others = all.iter().enumerate().filter(|it| it.0 != index);
            let is_shared = others.any(|(_, other)| {
                let mut names = variables(&other.term).into_iter();
                names.any(|name| own.contains(&name) && !name.as_str().starts_with('_'))
            });
            let is_fact = matches!(alone.kind, Kind::Fact(_));
            let in_place = (is_shared && index > 0 && !is_fact).then(|| Formula {
                term: forbidden.term.clone(),
                kind: Kind::And(all[..=index].iter().copied().cloned().collect()),
            });
            (!is_shared || is_pattern(&alone.term)).then(|| Self { alone: alone.clone(), in_place })
        };
        let parts = all.iter().enumerate().filter(|_| all.len() > 1).filter_map(part);
        parts.take(u64::BITS as usize).collect()
    }

    /// If in doubt it is, so that nothing false is reported.
    fn is_true(&self, view: &View<'_>) -> bool {
        let holds = |it| !view.answers(it, &Named::new()).is_ok_and(|all| all.is_empty());
        holds(&self.alone) || self.in_place.as_ref().is_some_and(holds)
    }
}

/// Whether its variables mean "some" if they have no value: it neither denies nor compares.
fn is_pattern(term: &Term) -> bool {
    match (term.as_form(), term.args()) {
        (Some(Form::And | Form::Or), parts) => parts.iter().all(is_pattern),
        (Some(_), _) => false,
        (None, [_, belief]) if term.name() == Some("believes".into()) => is_pattern(belief),
        (None, _) => !is_internal(term),
    }
}
