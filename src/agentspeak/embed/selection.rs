use std::sync::Arc;

use super::Term;
use crate::agentspeak::agent::Mind;
use crate::agentspeak::code::{Rankable, Scorer};
use crate::agentspeak::term::Symbol;

/// Rao's event selection function. The highest score goes next; of equals, the oldest.
///
/// A score should depend on its arguments alone, or a clone of the system will not replay.
pub trait SelectEvent: Send + Sync + 'static {
    /// Scores one pending event.
    fn score(&self, event: &Candidate<'_>, beliefs: &Beliefs<'_>) -> f64;
}

/// Rao's option selection function. The highest score is chosen; of equals, the first in the source.
pub trait SelectPlan: Send + Sync + 'static {
    /// Scores one applicable plan.
    fn score(&self, plan: &Candidate<'_>, beliefs: &Beliefs<'_>) -> f64;
}

/// Rao's intention selection function. The highest score runs; equals take turns.
///
/// An intention whose goal still awaits a plan is scored too, and holds back those below it.
pub trait SelectIntention: Send + Sync + 'static {
    /// Scores one intention, by the event and the plan at the bottom of its stack.
    fn score(&self, intention: &Candidate<'_>, beliefs: &Beliefs<'_>) -> f64;
}

/// An event, plan or intention that could be next.
pub struct Candidate<'a>(&'a Rankable);

impl Candidate<'_> {
    /// The kind of its event, as a trigger writes it: `+`, `-`, `+!`, `-!`, `+?`, `-?` or `^!`.
    pub fn kind(&self) -> &str {
        self.0.trigger.kind.prefix()
    }

    /// The literal of its event, with its annotations.
    pub fn literal(&self) -> Term {
        Term(self.0.trigger.literal.detached())
    }

    /// The label of its plan, with the bindings of the context filled into the annotations.
    pub fn label(&self) -> Option<Term> {
        self.0.label.as_ref().map(|label| Term(label.detached()))
    }

    /// What `priority(N)` annotations give it; 0 without any.
    pub fn priority(&self) -> f64 {
        self.0.priority
    }
}

/// What an agent believes.
pub struct Beliefs<'a>(pub(super) &'a Mind);

impl Beliefs<'_> {
    /// The facts `name/arity`, in the order in which a query would find them.
    pub fn facts(&self, name: &str, arity: u32) -> Vec<Term> {
        let facts = self.0.beliefs().facts(Symbol::new(name), arity);
        facts.map(|fact| Term(fact.without_annotations())).collect()
    }

    /// Every fact and rule, with its annotations.
    pub fn all(&self) -> Vec<Term> {
        self.0.beliefs().iter().map(|clause| Term(clause.term())).collect()
    }
}

pub(super) fn scorer<F: Send + Sync + 'static>(
    function: F,
    score: fn(&F, &Candidate<'_>, &Beliefs<'_>) -> f64,
) -> Scorer {
    Scorer {
        name: std::any::type_name::<F>().to_owned(),
        score: Arc::new(move |mind, contender| {
            score(&function, &Candidate(contender), &Beliefs(mind))
        }),
    }
}
