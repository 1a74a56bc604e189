//! The nodes for what brought a record about.

use super::explanation::{Node, NodeKind};
use super::failure::explain_failure;
use super::frames::chain_from;
use super::inquiry::Inquiry;
use super::lookups::{cause_of, find_action, find_message, find_raising};
use super::perception::perception;
use super::plan_nodes::chain_nodes;
use super::record_nodes::{proof_nodes, record_node};
use crate::agentspeak::trace::{Cause, CommitmentId, EventId, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::phrases::desire_line;

/// What lies behind a record.
pub(super) fn cause_nodes(inquiry: &Inquiry<'_>, entry: &Entry) -> Vec<Node> {
    let agent = entry.agent();
    match cause_of(entry.record()) {
        Some(Cause::Step(site)) => {
            chain_nodes(inquiry, &chain_from(inquiry, agent, site, entry.id))
        }
        Some(Cause::Message(id)) => match find_message(inquiry, id, entry.id) {
            Some((sent, _)) if matches!(sent.record(), Record::Sent { .. }) => {
                vec![record_node(inquiry, &sent)]
            }
            _ => vec![Node::new(NodeKind::Human, "a message from outside the system")],
        },
        Some(Cause::Percept) => perception(inquiry, entry).nodes,
        Some(Cause::Action { agent, action }) => {
            let acted = find_action(inquiry, agent, action, entry.id.moment);
            acted.iter().map(|it| record_node(inquiry, it)).collect()
        }
        Some(Cause::Commitment(id)) => deliberation_nodes(inquiry, entry, id),
        Some(Cause::Goal(goal)) => goal_event_nodes(inquiry, entry, goal),
        _ => Vec::new(),
    }
}

/// What lies behind an event that a goal raised by failing or by changing its state.
fn goal_event_nodes(inquiry: &Inquiry<'_>, entry: &Entry, goal: EventId) -> Vec<Node> {
    let failed = entry.neighbours().find(|other| {
         matches!(other.record(), Record::Failed { search, .. } if search.iter().any(|asked| asked.event == goal))
    });
    match failed {
        Some(failed) => explain_failure(inquiry, &failed).nodes,
        None if let Some(end) =
            entry.neighbours().find(|it| matches!(it.record(), Record::Released { .. })) =>
        {
            commitment_history(inquiry, &end)
        }
        None => {
            let is_step =
                |it: &Entry| it.id < entry.id && matches!(it.record(), Record::Step { .. });
            let step = entry.neighbours().rfind(is_step);
            let raised = find_raising(inquiry, entry.agent(), goal, entry.id);
            step.iter().chain(&raised).map(|it| record_node(inquiry, it)).collect()
        }
    }
}

/// The start or the end of a commitment, and the deliberation before it.
pub(super) fn commitment_history(inquiry: &Inquiry<'_>, entry: &Entry) -> Vec<Node> {
    let mut nodes: Vec<Node> = commitment_node(inquiry, entry).into_iter().collect();
    match entry.record() {
        Record::Released { commitment, .. } => {
            nodes.extend(deliberation_nodes(inquiry, entry, *commitment))
        }
        _ => nodes.extend(desires_node(inquiry, entry)),
    }
    nodes
}

/// What lies behind a record that deliberation made for a commitment.
fn deliberation_nodes(inquiry: &Inquiry<'_>, entry: &Entry, id: CommitmentId) -> Vec<Node> {
    let turns = inquiry.history.search(Topic::commitment(entry.agent(), id), entry.id);
    desires_node(inquiry, entry)
        .into_iter()
        .chain(turns.filter_map(|turn| commitment_node(inquiry, &turn)))
        .collect()
}

/// The desires as they were last weighed before a record, or in its cycle.
fn desires_node(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<Node> {
    let before = RecordId::end_of(entry.id.moment);
    let weighed = inquiry
        .history
        .search(Topic::desires(entry.agent()), before)
        .find(|it| matches!(it.record(), Record::Deliberated { .. }))?;
    let Record::Deliberated { desires } = weighed.record() else { return None };
    let lines = desires.iter().map(|desire| Node::new(NodeKind::Choice, desire_line(desire)));
    let node = Node::new(NodeKind::Choice, "it weighed its desires")
        .noting(format!("tick {}", weighed.tick()));
    (desires.len() > 1).then(|| node.when(&weighed).with(lines).opened())
}

/// The start or the end of a commitment, with what proved it due.
pub(super) fn commitment_node(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<Node> {
    let (Record::Committed { desire, evidence, .. } | Record::Released { desire, evidence, .. }) =
        entry.record()
    else {
        return None;
    };
    let node =
        Node::new(NodeKind::Goal, format!("it {}", inquiry.wording.describe(entry.record())))
            .about(&desire.goal);
    let node = node.noting(format!("tick {}", entry.tick())).when(entry);
    Some(
        node.with(proof_nodes(inquiry, entry, &evidence.proof))
            .with(cause_nodes(inquiry, entry))
            .opened(),
    )
}
