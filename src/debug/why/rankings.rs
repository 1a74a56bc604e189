//! The choices that selection functions made.

use super::explanation::{Node, NodeKind};
use super::inquiry::Inquiry;
use super::record_nodes::proof_nodes;
use crate::agentspeak::trace::Record;
use crate::debug::history::Entry;
use crate::debug::phrases::{function_name, scored};

pub(super) fn ranking_node(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<Node> {
    let Record::Ranked { ranking, .. } = entry.record() else { return None };
    ranking.entries.get(1)?;
    let options = ranking.entries.iter().enumerate().map(|(index, option)| {
        let node = Node::new(NodeKind::Choice, scored(option));
        if index == ranking.chosen { node.noting("chosen") } else { node }
    });
    let kind = if ranking.policy == "random" { NodeKind::Random } else { NodeKind::Choice };
    let node = Node::new(kind, function_name(ranking)).when(entry).with(options);
    Some(node.with(proof_nodes(inquiry, entry, &ranking.evidence.proof)).opened())
}
