//! What stands behind an agent's last action, and what its program pins, for the Mind pane.

use std::collections::BTreeSet;

use crate::agentspeak::term::{Form, Location, Symbol, Term};
use crate::agentspeak::trace::{AgentId, Named, Proof, Trigger};
use crate::debug::mind;
use crate::debug::place::Place;
use crate::debug::session::Session;
use crate::debug::why::{Inquiry, last_decision_frames};

/// How many answers of one `pin` are listed.
const MOST_PINNED: usize = 50;

#[derive(Clone, Debug, Default)]
pub(crate) struct Decision {
    /// The action, if the session stands just after it.
    pub stopped_on: Option<Term>,
    /// The plans that led to it, outermost first.
    pub stack: Vec<UsedPlan>,
    /// The beliefs and conclusions that those plans used, the most direct first.
    pub used: Vec<Term>,
}

#[derive(Clone, Debug)]
pub(crate) struct UsedPlan {
    pub trigger: Trigger,
    pub label: Option<String>,
    pub bindings: Named,
    pub place: Option<Place>,
}

pub(crate) fn last_decision(session: &Session, agent: AgentId) -> Decision {
    let Some((entry, action, frames)) = last_decision_frames(&Inquiry::of(session), agent) else {
        return Decision::default();
    };
    let mut level: Vec<&Proof> = frames.iter().flat_map(|it| it.proofs()).map(|it| it.1).collect();
    let mut used = Vec::new();
    while !level.is_empty() {
        used.extend(
            level.iter().filter(|it| it.is_belief()).map(|it| it.goal.without_annotations()),
        );
        level = level.iter().flat_map(|it| &it.children).collect();
    }
    let stack = frames.iter().rev().map(|frame| UsedPlan {
        trigger: frame.selection.trigger.clone(),
        label: frame.plan.name().filter(|it| *it != Symbol::UNDEFINED).map(|it| it.to_string()),
        bindings: frame.bindings.clone(),
        place: Place::of(frame.plan.at),
    });
    Decision {
        stopped_on: (entry.id.moment == session.now()).then_some(action),
        stack: stack.collect(),
        used: distinct(used),
    }
}

/// The answers of each `{ pin(Belief) }` and `{ pin(Belief, Condition) }`. Those of one that end
/// in a number have the greatest first.
pub(crate) fn pinned(session: &Session, agent: AgentId) -> Vec<Term> {
    let target = session.target();
    let directives =
        mind::agent(target, agent).into_iter().flat_map(|it| it.program().directives());
    let pins =
        directives.map(|it| &it.0).filter(|it| it.name().is_some_and(|it| it.as_str() == "pin"));
    let answers = pins.flat_map(|pin| {
        let Some((belief, condition)) = pin.args().split_first() else { return Vec::new() };
        let parts = condition.iter().chain([belief]).cloned();
        let formula = if condition.is_empty() {
            belief.clone()
        } else {
            Term::form(Form::And, Location::NOWHERE, parts)
        };
        let mut answers = mind::instances(target, agent, belief, &formula);
        let score = |it: &Term| it.args().last().and_then(Term::as_number).unwrap_or(0.0);
        answers.sort_by(|a, b| score(b).total_cmp(&score(a)));
        answers.truncate(MOST_PINNED);
        answers
    });
    distinct(answers)
}

fn distinct(terms: impl IntoIterator<Item = Term>) -> Vec<Term> {
    let mut seen = BTreeSet::new();
    terms.into_iter().filter(|it| seen.insert(it.clone())).collect()
}
