//! A record with all that led to it.

use super::cells::q_choice;
use super::explanation::{Explanation, Node};
use super::frames::chain_from;
use super::inquiry::Inquiry;
use super::lookups::{cause_of, rankings_before};
use super::plan_nodes::chain_nodes;
use super::rankings::ranking_node;
use super::record_nodes::record_node;
use super::summary::{provenance, summarise};
use crate::agentspeak::trace::{Cause, Function};
use crate::debug::history::Entry;

/// `headline`, its reasons, and under them the record and all that led to it.
pub(super) fn explain_with_headline(
    inquiry: &Inquiry<'_>,
    entry: &Entry,
    headline: &str,
) -> Explanation {
    let top = record_node(inquiry, entry);
    let Some(Cause::Step(site)) = cause_of(entry.record()) else {
        let summary = format!("{headline}{}", provenance(inquiry, entry));
        return Explanation::new(summary, vec![top.unfolded(2).opened()]);
    };
    let chain = chain_from(inquiry, entry.agent(), site, entry.id);
    let mut nodes = vec![Node { more: None, ..top }];
    let turns = rankings_before(entry, |function| function == Function::Intention);
    nodes.extend(turns.iter().filter_map(|ranking| ranking_node(inquiry, ranking)));
    nodes.extend(q_choice(inquiry, entry, &chain));
    nodes.extend(chain_nodes(inquiry, &chain));
    Explanation::new(summarise(inquiry, headline, entry.agent(), &chain), nodes)
}
