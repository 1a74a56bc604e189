//! A record with all that led to it.

use super::cells::q_choice;
use super::effects::effect_sentence;
use super::explanation::{Explanation, Node};
use super::frames::{Frame, chain_from};
use super::inquiry::Inquiry;
use super::lookups::{cause_of, rankings_before, term_of};
use super::plan_nodes::chain_nodes;
use super::rankings::ranking_node;
use super::record_nodes::record_node;
use super::summary::{Detail, Headline, Sort, provenance, summarise};
use crate::agentspeak::trace::{Cause, Function, Record};
use crate::debug::history::Entry;
use crate::debug::pattern::call_in;
use crate::learn::names;

/// `headline`, its reasons, and under them the record and all that led to it.
pub(super) fn explain_with_headline(
    inquiry: &Inquiry<'_>,
    entry: &Entry,
    mut headline: Headline,
) -> Explanation {
    let top = record_node(inquiry, entry);
    let effect = effect_sentence(inquiry, entry).unwrap_or_default();
    let Some(Cause::Step(site)) = cause_of(entry.record()) else {
        let summary = format!("{}{}{effect}", headline.text, provenance(inquiry, entry));
        return Explanation::new(summary, vec![top.unfolded(2).opened()]);
    };
    let mut chain = chain_from(inquiry, entry.agent(), site, entry.id);
    let mut nodes = vec![Node { more: None, ..top }];
    let turns = rankings_before(entry, |function| function == Function::Intention);
    nodes.extend(turns.iter().filter_map(|ranking| ranking_node(inquiry, ranking)));
    headline.sort = match entry.record() {
        Record::Acted { .. } => Sort::Action,
        Record::Step { formula, .. } if call_in(formula).is_some() => Sort::Action,
        Record::Step { .. } => Sort::Step(entry.tick()),
        _ => Sort::Change,
    };
    // While it learns and chooses, the choice that it reads is the one before.
    if headline.sort == Sort::Action
        && let Some((choice, row)) = q_choice(inquiry, entry, &chain)
    {
        headline.detail = Detail::Given(choice);
        nodes.push(row);
    }
    nodes.extend(chain_nodes(inquiry, &chain));
    headline.term = term_of(entry.record()).cloned();
    // A learner notes whatever state it is given, so the reason lies with the plan that gave it.
    if let Some([state]) = headline.term.as_ref().and_then(|it| names::ST.arguments(it)) {
        let is_given = |frame: &&Frame| frame.selection.trigger.literal.args().contains(state);
        let given = chain.frames.iter().take_while(is_given).count();
        chain.frames.drain(..given.min(chain.frames.len().saturating_sub(1)));
    }
    Explanation::new(summarise(inquiry, &headline, entry.agent(), &chain) + &effect, nodes)
}
