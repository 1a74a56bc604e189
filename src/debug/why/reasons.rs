//! Why a plan applied or a formula held, as a clause: in the author's words if there are any.

use super::frames::{Frame, chain_from, frame_of};
use super::inquiry::Inquiry;
use super::lookups::cause_of;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, Ground, Proof};
use crate::debug::history::Entry;
use crate::debug::phrases;
use crate::debug::phrases::{bare, listed, merged, plan_name, written};

/// How many conditions a sentence names.
const MOST_GROUNDS: usize = 4;

/// The author's words for a plan, or else for what made it applicable.
pub(super) fn plan_reason(inquiry: &Inquiry<'_>, agent: AgentId, frame: &Frame) -> Option<String> {
    let own = inquiry.wording.plan_says(agent, &frame.plan, &frame.bindings);
    own.or_else(|| says_of(inquiry, agent, frame.context()))
}

/// The author's words for those conditions that have any.
pub(super) fn says_of<'p>(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    proof: impl IntoIterator<Item = &'p Proof>,
) -> Option<String> {
    let said = proof.into_iter().filter_map(|proof| inquiry.wording.says(agent, &proof.goal));
    Some(merged(said.take(MOST_GROUNDS))).filter(|clause| !clause.is_empty())
}

/// "for !g, by @plan, which applied because …".
pub(super) fn plan_choice(inquiry: &Inquiry<'_>, agent: AgentId, frame: &Frame) -> String {
    let trigger = &frame.selection.trigger;
    let link = match trigger.kind {
        TriggerKind::Achieve => "to achieve",
        TriggerKind::Test => "to answer",
        _ => "in response to",
    };
    let choice = format!("{link} {}, by {}", phrases::event(trigger), plan_name(&frame.plan));
    match frame.context() {
        [] => choice,
        context => {
            format!("{choice}, which applied because {}", grounds_clause(inquiry, agent, context))
        }
    }
}

/// The conditions of a proof, as one clause.
pub(super) fn grounds_clause(inquiry: &Inquiry<'_>, agent: AgentId, proof: &[Proof]) -> String {
    let clauses = proof.iter().take(MOST_GROUNDS).map(|proof| match &proof.ground {
        Ground::Belief { .. } | Ground::Rule { .. } => belief_clause(inquiry, agent, &proof.goal),
        _ => written(&proof.goal),
    });
    let mut clauses: Vec<String> = clauses.collect();
    // "it believed a and b" rather than "it believed a and it believed b".
    for at in (1..clauses.len()).rev() {
        if clauses[at - 1].starts_with("it believed ") {
            clauses[at] = clauses[at].trim_start_matches("it believed ").to_owned();
        }
    }
    if clauses.is_empty() { "it has no conditions".into() } else { listed(clauses) }
}

/// The author's reason for the plan that made a record, or for the nearest plan below it.
pub(super) fn stated_reason(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<String> {
    let Cause::Step(site) = cause_of(entry.record())? else { return None };
    let says =
        |frame: &Frame| inquiry.wording.plan_says(entry.agent(), &frame.plan, &frame.bindings);
    let own = frame_of(inquiry, entry.agent(), site.frame, entry.id).as_ref().and_then(says);
    own.or_else(|| chain_from(inquiry, entry.agent(), site, entry.id).frames.iter().find_map(says))
}

/// How a belief reads in a sentence: the author's words, or else the term.
fn belief_clause(inquiry: &Inquiry<'_>, agent: AgentId, literal: &Term) -> String {
    inquiry.wording.says(agent, literal).unwrap_or_else(|| format!("it believed {}", bare(literal)))
}
