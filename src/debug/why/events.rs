//! Why one of the target's events came about.

use super::explanation::{Explanation, Node, NodeKind};
use super::idle::explain_idle;
use super::inquiry::Inquiry;
use super::lookups::{event_of, find_action, term_of, unknown_action};
use super::outside::explain_reply;
use super::plan_nodes::{no_plan, passed_over_nodes};
use super::reason::{Reason, Silence};
use super::record::explain_with_headline;
use super::record_nodes::record_node;
use super::summary::{Detail, Headline};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::Entry;
use crate::debug::phrases;
use crate::debug::phrases::dated;
use crate::debug::target::{Event, EventCause, FalseClaim, Outcome, Phrasing, TargetState};
use crate::debug::time::Moment;

pub(super) fn explain_event(inquiry: &Inquiry<'_>, index: usize) -> Explanation {
    let target = &inquiry.now.target;
    let Some(event) = target.event(index) else {
        return Explanation::plain("That has not happened yet.");
    };
    let moment = inquiry.history.listings.events[index].0;
    let said = target.describe_event(index, Phrasing::Clause);
    let ground = |kind, text: &str| {
        let node = Node { agent: event.actor, moment: Some(moment), ..Node::new(kind, text) };
        let happened = target.describe_event(index, Phrasing::Dated);
        Explanation::new(format!("{happened}: {text}."), vec![node])
    };
    match target.cause(index) {
        EventCause::Events { summary, indices } => explain_verdict(inquiry, &summary, &indices),
        EventCause::Human => ground(NodeKind::Human, "a human player chose that"),
        EventCause::Reply { agent, reply } => explain_reply(inquiry, index, agent, &reply),
        EventCause::Forced => ground(NodeKind::Human, "you forced that action"),
        EventCause::Action { agent, request }
            if let Some(entry) = find_action(inquiry, agent, request, moment) =>
        {
            explain_action(inquiry, &entry, index, event)
        }
        EventCause::UnknownAction(agent)
            if let Some(entry) = unknown_action(inquiry, agent, moment) =>
        {
            explain_action(inquiry, &entry, index, event)
        }
        EventCause::End => {
            let node = Node::new(NodeKind::Note, "the rules of the game brought that about");
            let node = Node { moment: Some(moment), ..node };
            Explanation::new(format!("{said}. That was at tick {}.", event.tick), vec![node])
        }
        EventCause::UnknownAction(agent) | EventCause::NoAction(agent) => {
            explain_stall(inquiry, agent, &said, moment)
        }
        _ if moment == Moment::START => {
            ground(NodeKind::Random, "the scenario and the seed decide the set-up")
        }
        _ => ground(NodeKind::Note, "the rules of the game brought that about"),
    }
}

/// An action, told as the first event that it led to, and then as the event that was asked about.
fn explain_action(inquiry: &Inquiry<'_>, acted: &Entry, index: usize, asked: Event) -> Explanation {
    let target = &inquiry.now.target;
    let first = event_of(inquiry, acted).unwrap_or(index);
    let headline = match target.event(first).filter(|it| it.outcome != Outcome::Done) {
        Some(failed) => {
            let tried = format!(
                "tried {}",
                term_of(acted.record()).map(phrases::written).unwrap_or_default()
            );
            let told = target.describe_event(first, Phrasing::Clause);
            format!("{told}. It {}", dated(&tried, failed.tick))
        }
        None => target.describe_event(first, Phrasing::Choice),
    };
    let claim = target.false_claim(first);
    let detail =
        if claim.as_ref().is_some_and(|it| it.is_lie) { Detail::None } else { Detail::Deeper };
    let mut explanation =
        explain_with_headline(inquiry, acted, Headline { detail, ..Headline::new(headline) });
    if let Some(FalseClaim { is_lie, truth, motive }) = claim {
        let verdict = if is_lie { "a lie" } else { "an honest mistake" };
        let motive = motive.map_or(String::new(), |it| format!(" It had this to hide: {it}."));
        let summary = format!("{} That was {verdict}: {truth}.{motive}", explanation.summary);
        explanation = Explanation::new(summary, explanation.nodes);
    }
    if asked.actor.is_none() && !asked.is_repeat {
        let aftermath = target.describe_event(index, Phrasing::Clause);
        explanation.summary = format!("{aftermath}. {}", explanation.summary);
    }
    explanation
}

/// An event that several others brought about, by the reasons for each of them.
fn explain_verdict(inquiry: &Inquiry<'_>, summary: &str, causes: &[usize]) -> Explanation {
    let nodes = causes.iter().map(|&cause| {
        let Explanation { summary, nodes, .. } = explain_event(inquiry, cause);
        let (agent, moment) =
            nodes.first().map_or((None, None), |first| (first.agent, first.moment));
        Node { agent, moment, ..Node::new(NodeKind::Action, summary).with(nodes) }
    });
    Explanation::new(summary, nodes.collect())
}

/// A lost turn, with the event that no plan took up just before it.
fn explain_stall(inquiry: &Inquiry<'_>, agent: AgentId, said: &str, moment: Moment) -> Explanation {
    let then = inquiry.history.position(moment);
    let mut explanation = explain_idle(&Inquiry::new(inquiry.history, &then), agent);
    let last_steps = [moment, moment.previous()]
        .map(|moment| Entry::all(moment, inquiry.history.step_record(moment)));
    let mut last_records = last_steps.into_iter().flat_map(Iterator::rev);
    let ignored = last_records.find(|entry| {
        entry.agent() == agent && entry.is_unhandled_news() && is_prompt(&inquiry.now.target, entry)
    });
    let (clause, nodes) = match ignored.as_ref().map(|entry| (entry, entry.record())) {
        Some((entry, Record::Selected(selection))) => {
            (no_plan(selection, entry.tick()), passed_over_nodes(inquiry, entry, selection))
        }
        Some((entry, Record::Raised { trigger, .. })) => (
            Reason::Event(trigger.clone(), Silence::NoPlan { namesake: None }),
            vec![record_node(inquiry, entry)],
        ),
        _ => {
            return Explanation {
                summary: format!("{said}. {}", explanation.summary),
                ..explanation
            };
        }
    };
    let clause = inquiry.words(agent).clause(&clause);
    let has_more = !explanation.nodes.is_empty();
    let more = if has_more { format!(" {}", explanation.summary) } else { String::new() };
    explanation.nodes.splice(..0, nodes);
    Explanation::new(format!("{said}, and {clause}.{more}"), explanation.nodes)
}

/// Whether a record is about a percept that asks an agent to choose, rather than one that informs it.
fn is_prompt(target: &TargetState, entry: &Entry) -> bool {
    let trigger = match entry.record() {
        Record::Raised { trigger, .. } => trigger,
        Record::Selected(selection) => &selection.trigger,
        _ => return false,
    };
    trigger
        .literal
        .name()
        .is_some_and(|name| target.declarations().prompts.contains(&name.as_str()))
}
