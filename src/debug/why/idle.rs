//! What each intention is waiting for.

use super::explanation::{Explanation, Node, NodeKind};
use super::failure::explain_failure;
use super::frames::{chain_from, frame_of};
use super::inquiry::Inquiry;
use super::lookups::unheard_outcome;
use super::plan_nodes::chain_nodes;
use super::record_nodes::record_node;
use super::summary::summarise;
use crate::agentspeak::agent::{IntentionView, Status};
use crate::agentspeak::trace::{AgentId, IntentionId, Record, Site};
use crate::debug::history::Topic;
use crate::debug::phrases::desire_line;
use crate::debug::question::FollowUp;
use crate::debug::{mind, phrases};
use crate::files::counted;

/// How many intentions the opening sentence goes through.
const TOLD_INTENTIONS: usize = 3;
/// How far back an intention's latest step is looked for.
const RECALLED_STEPS: usize = 2_000;

/// The goal that an intention is for.
fn aim(intention: &IntentionView) -> String {
    intention.frames.first().map_or(String::new(), |frame| phrases::event(&frame.trigger))
}

pub(super) fn explain_idle(inquiry: &Inquiry<'_>, agent: AgentId) -> Explanation {
    let target = &inquiry.now.target;
    let name = inquiry.wording.name(agent);
    let intentions = mind::intentions(target, agent);
    let mut nodes: Vec<Node> =
        intentions.iter().map(|it| waiting_node(inquiry, agent, it, &intentions)).collect();
    let events = mind::agent(target, agent).map(|agent| agent.mind().events()).unwrap_or_default();
    nodes.extend(events.iter().map(|(_, trigger)| {
        Node::new(
            NodeKind::Event,
            format!("{} waits for a plan to be chosen", phrases::event(trigger)),
        )
    }));
    let desires =
        mind::agent(target, agent).map(|agent| agent.mind().desires()).unwrap_or_default();
    nodes.extend(
        desires
            .iter()
            .map(|it| Node::new(NodeKind::Choice, format!("it wants {}", desire_line(it)))),
    );
    let dropped = inquiry.history.search(Topic::failures(agent), inquiry.present()).next().filter(|entry| {
        matches!(entry.record(), Record::Failed { search, .. } if search.iter().all(|it| !it.has_handler))
    });
    let next = mind::next_to_run(target, agent);
    let clauses = intentions.iter().take(TOLD_INTENTIONS).map(|it| {
        let turn = if Some(it.id) == next { ", and runs next" } else { "" };
        format!("{} {}{turn}", aim(it), mind::status(it))
    });
    let untold = intentions
        .len()
        .checked_sub(TOLD_INTENTIONS)
        .filter(|more| *more > 0)
        .map(|more| format!("and {more} more"));
    let summary = match (target.absence(agent), &dropped) {
        (Some(absence), _) => format!("{name} {absence}."),
        _ if !intentions.is_empty() => {
            let unheard = unheard_outcome(inquiry, agent)
                .map(|_| "It has had its turn, and learns how that went at its next.");
            let outlook = target.ending().or(unheard).map_or(String::new(), |it| format!(" {it}"));
            format!(
                "{name} has {}. {}.{outlook}",
                counted(intentions.len(), "intention"),
                clauses.chain(untold).collect::<Vec<_>>().join("; ")
            )
        }
        _ if !events.is_empty() => {
            format!(
                "{name} has no intention yet, but {} to handle.",
                counted(events.len(), "event")
            )
        }
        (None, Some(entry)) => {
            let failure = explain_failure(inquiry, entry);
            nodes.extend(failure.nodes);
            format!("{name} has no intention left. {}", failure.summary)
        }
        (None, None) => {
            format!("{name} has no intention and no event: it waits for a percept or a message.")
        }
    };
    Explanation::new(summary, nodes)
}

fn waiting_node(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    intention: &IntentionView,
    all: &[IntentionView],
) -> Node {
    let text = format!("#{} {} {}", intention.id.0, aim(intention), mind::status(intention));
    let mut node = Node::new(NodeKind::Goal, text).held_by(agent, inquiry.present()).opened();
    if let Some(top) = intention.frames.last() {
        node = node.at(top.at);
    }
    if matches!(intention.status, Status::Waiting { .. } | Status::Suspended)
        || intention.is_suspended
    {
        let mut news =
            inquiry.history.search(Topic::intention(agent, intention.id), inquiry.present());
        let pause = news.find(|entry| matches!(entry.record(), Record::Paused { .. }));
        node = node.with(pause.map(|entry| record_node(inquiry, &entry)));
    }
    let is_ready = |it: &IntentionView| {
        matches!(it.status, Status::Ready { .. } | Status::Pending(..)) && !it.is_suspended
    };
    let urgent = all.iter().filter(|other| {
        is_ready(other) && is_ready(intention) && other.priority > intention.priority
    });
    node = node.with(urgent.max_by(|a, b| a.priority.total_cmp(&b.priority)).map(|other| {
        let (theirs, ours) = (phrases::number(other.priority), phrases::number(intention.priority));
        Node::new(
            NodeKind::Note,
            format!("#{} {} has priority {theirs} against its {ours}", other.id.0, aim(other)),
        )
    }));
    // Whatever happened to run next is not why a suspended intention stopped.
    if !intention.is_suspended {
        node = node.with(interruption_node(inquiry, agent, intention));
    }
    let atomic = all.iter().find(|other| other.is_atomic && other.id != intention.id);
    node.with(atomic.map(|other| {
        let text = format!("it is shut out until the atomic #{} {} ends", other.id.0, aim(other));
        Node::new(NodeKind::Note, text)
    }))
}

/// The first step that another intention ran after this one's latest.
fn interruption_node(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    intention: &IntentionView,
) -> Option<Node> {
    let steps = inquiry.history.search(Topic::steps(agent), inquiry.present()).take(RECALLED_STEPS);
    let mut steps = steps.filter_map(|entry| match *entry.record() {
        Record::Step { site, .. } => Some((entry, site)),
        _ => None,
    });
    let mut later = None;
    // Reading backwards, stop at its own latest step: it has not been interrupted if it has none.
    steps.find(|step| {
        let is_own = step.1.intention == intention.id;
        later = if is_own { later.take() } else { Some(step.clone()) };
        is_own
    })?;
    let (entry, site) = later?;
    let cause = phrases::event(&frame_of(inquiry, agent, site.frame, entry.id)?.selection.trigger);
    let text = format!("interrupted at tick {} by {cause}, in #{}", entry.tick(), site.intention.0);
    Some(
        Node::new(NodeKind::Note, text)
            .when(&entry)
            .at(site.at)
            .leading_to(FollowUp::Cause(entry.id)),
    )
}

pub(super) fn explain_intention(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    id: IntentionId,
) -> Explanation {
    let name = inquiry.wording.name(agent);
    let all = mind::intentions(&inquiry.now.target, agent);
    let Some((intention, top)) =
        all.iter().find(|it| it.id == id).and_then(|it| Some((it, it.frames.last()?)))
    else {
        return Explanation::plain(format!("{name} has no intention #{} now.", id.0));
    };
    let chain = chain_from(
        inquiry,
        agent,
        Site { intention: id, frame: top.event, at: top.at },
        inquiry.present(),
    );
    let mut nodes = vec![waiting_node(inquiry, agent, intention, &all)];
    nodes.extend(chain_nodes(inquiry, &chain));
    let headline = format!("{name}'s intention #{} {}. It is there", id.0, mind::status(intention));
    Explanation::new(summarise(inquiry, &headline, agent, &chain), nodes)
}
