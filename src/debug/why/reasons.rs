//! Why a plan applied or a formula held: in the author's words if there are any.

use std::collections::BTreeSet;

use super::aggregates::{gathered_count, gathered_formula, set_template, victory};
use super::frames::{Frame, chain_from, frame_of};
use super::inquiry::Inquiry;
use super::lookups::cause_of;
use super::reason::{Held, Reason};
use crate::agentspeak::term::{Form, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, Ground, Proof};
use crate::debug::history::Entry;
use crate::debug::phrases::plan_name;
use crate::debug::wording::Sentence;
use crate::debug::{pattern, phrases};

/// How many conditions, or members of an aggregate, a sentence names.
const MOST_GROUNDS: usize = 4;
const MOST_MEMBERS: usize = 3;

/// The author's words for a plan, or else for what made it applicable.
pub(super) fn plan_reason(inquiry: &Inquiry<'_>, agent: AgentId, frame: &Frame) -> Option<Reason> {
    let own = inquiry.wording.plan_says(agent, &frame.plan, &frame.bindings);
    own.map(Reason::said).or_else(|| says_of(inquiry, agent, frame.context()))
}

/// The author's words for those beliefs and conclusions that have any.
pub(super) fn says_of<'p>(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    proof: impl IntoIterator<Item = &'p Proof>,
) -> Option<Reason> {
    let beliefs = proof.into_iter().filter_map(|proof| belief(inquiry, agent, proof));
    Reason::all(beliefs.filter(|it| !it.sentences().is_empty()).take(MOST_GROUNDS))
}

/// "to achieve !g, by @plan, which applied because …".
pub(super) fn plan_choice(inquiry: &Inquiry<'_>, agent: AgentId, frame: &Frame) -> String {
    let trigger = &frame.selection.trigger;
    let link = match trigger.kind {
        TriggerKind::Achieve => "to achieve",
        TriggerKind::Test => "to answer",
        _ => "in response to",
    };
    let choice = format!("{link} {}, by {}", phrases::event(trigger), plan_name(&frame.plan));
    match grounds(inquiry, agent, frame.context()) {
        Some(held) => {
            format!("{choice}, which applied because {}", inquiry.words(agent).clause(&held))
        }
        None => choice,
    }
}

/// The conditions of a proof; `None` if it has none.
pub(super) fn grounds(inquiry: &Inquiry<'_>, agent: AgentId, proof: &[Proof]) -> Option<Reason> {
    let gathered = proof.iter().filter(|it| matches!(it.ground, Ground::Gathered));
    let lists: Vec<&Term> = gathered
        .filter_map(|it| it.goal.args().last())
        .filter(|it| it.as_number().is_none())
        .collect();
    let is_ranked = |list: Option<&Term>| {
        proof.iter().any(|it| it.goal.args().first() == list && victory(&it.goal).is_some())
    };
    let reasons = proof.iter().filter_map(|proof| match &proof.ground {
        // The winner and the runner-up say what matters of a list that was ranked.
        Ground::Gathered if is_ranked(proof.goal.args().last()) => None,
        Ground::Gathered => Some(members(inquiry, agent, proof)),
        _ if let Some(victory) = victory(&proof.goal) => Some(victory),
        // What only works through a gathered list adds nothing to its members.
        _ if proof.goal.args().iter().any(|arg| lists.contains(&arg)) => None,
        Ground::Absence
            if let (Some(Form::Not), [absent]) = (proof.goal.as_form(), proof.goal.args())
                && let Some(sentence) = inquiry.wording.denies(agent, absent) =>
        {
            Some(Reason::said(sentence))
        }
        _ => belief(inquiry, agent, proof).or(Some(Reason::Held(Held::Test(proof.goal.clone())))),
    });
    Reason::all(reasons.take(MOST_GROUNDS))
}

fn members(inquiry: &Inquiry<'_>, agent: AgentId, proof: &Proof) -> Reason {
    let Some(formula) = gathered_formula(&proof.goal) else {
        return Reason::Held(Held::Test(proof.goal.clone()));
    };
    let count = gathered_count(&proof.goal);
    if let Some(sentence) = inquiry.wording.denies(agent, formula).filter(|_| count == 0) {
        return Reason::said(sentence);
    }
    // The answers of a conjunction are told by the last belief in it, which has the most values.
    let conjuncts = pattern::conjuncts(formula);
    let is_belief = |it: &&Term| it.name().is_some_and(|name| !name.as_str().contains('.'));
    let told = conjuncts.iter().rfind(is_belief).and_then(Term::predicate);
    let mut answers: Vec<&Proof> =
        proof.children.iter().filter(|it| told.is_some() && it.goal.predicate() == told).collect();
    let mut seen = BTreeSet::new();
    answers.retain(|it| seen.insert(&it.goal));
    let first = answers.into_iter().filter_map(|it| belief(inquiry, agent, it));
    let first = first.take(MOST_MEMBERS.min(count)).collect();
    Reason::Held(Held::Members {
        formula: formula.clone(),
        template: set_template(&proof.goal).cloned(),
        count,
        first,
    })
}

/// A belief or a conclusion. One that it was only told is not passed off as its own knowledge.
fn belief(inquiry: &Inquiry<'_>, agent: AgentId, proof: &Proof) -> Option<Reason> {
    // A program may give a belief any source, such as a sensor's name.
    let is_agent =
        |name| inquiry.now.target.minds().is_some_and(|it| it.platform().find(name).is_some());
    let teller = match &proof.ground {
        Ground::Belief { literal, .. } => teller_of(literal).filter(|&name| is_agent(name)),
        Ground::Rule { .. } => None,
        _ => return None,
    };
    let (belief, sentence) = (proof.goal.clone(), inquiry.wording.says(agent, &proof.goal));
    Some(Reason::Held(match (teller, sentence) {
        (Some(teller), sentence) => Held::Told { teller, belief, sentence },
        (None, Some(sentence)) => Held::Said(sentence),
        (None, None) => Held::Believed(belief),
    }))
}

fn teller_of(stored: &Term) -> Option<Symbol> {
    let sources = stored.annotations().items().filter(|it| it.name() == Some(Symbol::SOURCE));
    let sources: Vec<Symbol> = sources.filter_map(|it| it.args().first()?.as_atom()).collect();
    let is_first_hand = sources.iter().any(|it| [Symbol::SELF, Symbol::PERCEPT].contains(it));
    sources.first().copied().filter(|_| !is_first_hand)
}

/// The author's reason for the plan that made a record, or for the nearest plan below it.
pub(super) fn stated_reason(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<Sentence> {
    let Cause::Step(site) = cause_of(entry.record())? else { return None };
    let says =
        |frame: &Frame| inquiry.wording.plan_says(entry.agent(), &frame.plan, &frame.bindings);
    let own = frame_of(inquiry, entry.agent(), site.frame, entry.id).as_ref().and_then(says);
    own.or_else(|| chain_from(inquiry, entry.agent(), site, entry.id).frames.iter().find_map(says))
}
