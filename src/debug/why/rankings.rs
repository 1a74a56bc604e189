//! The choices that selection functions made.

use super::explanation::{Node, NodeKind};
use super::inquiry::Inquiry;
use super::record_nodes::proof_nodes;
use crate::agentspeak::trace::{Function, Ranked, Ranking, Record};
use crate::debug::history::Entry;
use crate::debug::phrases::{listed, number};

/// How many of the options that lost a sentence names.
const TOLD_RIVALS: usize = 3;

/// "plan selection by utility".
fn function_name(ranking: &Ranking) -> String {
    let function = match ranking.function {
        Function::Event => "event",
        Function::Plan => "plan",
        Function::Intention => "intention",
    };
    match ranking.policy.as_str() {
        policy @ ("random" | "learned") => format!("{policy} {function} selection"),
        policy => format!("{function} selection by {policy}"),
    }
}

fn scored(option: &Ranked) -> String {
    let name = option.name.replace("[source(self)]", "").replace(",source(self)]", "]");
    option.score.map_or(name.clone(), |score| format!("{name} ({})", number(score)))
}

/// A choice among several options, as a clause.
pub(in crate::debug) fn ranked(ranking: &Ranking) -> String {
    let rivals = ranking.entries.iter().enumerate().filter(|(index, _)| *index != ranking.chosen);
    let rivals = listed(rivals.take(TOLD_RIVALS).map(|(_, option)| scored(option)));
    let winner = ranking.entries.get(ranking.chosen).map(scored).unwrap_or_default();
    format!("{} took {winner} over {rivals}", function_name(ranking))
}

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
