//! `why X instead of Y`: only the point at which the two parted.

use super::actions::explain_record;
use super::explanation::{Explanation, Node, NodeKind};
use super::finding::Finding;
use super::frames::chain_from;
use super::inquiry::Inquiry;
use super::lookups::{cause_of, term_of};
use super::plan_nodes::plan_node;
use super::reason::{Fate, Reason, Remark, Standing};
use super::reasons::{grounds, plan_reason};
use super::why_not::{Wish, obstacle_to, why_not};
use super::why_not_action::{objection, with_objection};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::Cause;
use crate::debug::history::Entry;
use crate::debug::phrases::written;
use crate::debug::target::WhyNotScope;

/// Why `done` happened, and `other` did not.
pub(super) fn explain_contrast(inquiry: &Inquiry<'_>, done: &Entry, other: &Term) -> Explanation {
    let agent = done.agent();
    let Some(Cause::Step(site)) = cause_of(done.record()) else {
        return explain_record(inquiry, done);
    };
    // Where an agent makes one choice at a time, the question is about that choice.
    let then = (inquiry.now.target.why_not_scope() == WhyNotScope::LatestChoice)
        .then(|| inquiry.history.position(done.id.moment));
    let inquiry = &Inquiry::new(inquiry.history, then.as_ref().unwrap_or(inquiry.now));
    let chain = chain_from(inquiry, agent, site, done.id);

    let Some(finding) = obstacle_to(inquiry, agent, &Wish::of(other), chain.events()) else {
        return why_not(inquiry, agent, other);
    };

    let finding = with_objection(objection(inquiry, done, other), done, other, finding);
    // What was not on offer did not lose to anything.
    // Nor did the two part at a desire that it never had.
    let root = finding.root.as_deref().unwrap_or(&finding);
    let is_undesired = matches!(root.reason, Reason::Desire(_, Standing::Undesired(_)));
    if finding.before.is_some() || finding.reason.is_in_program() || is_undesired {
        return why_not(inquiry, agent, other);
    }
    let is_news = |it: &Reason| !matches!(it, Reason::Remark(Remark::AppliedFirst(_)));
    let moment = finding.refusal.as_ref().map(|_| Reason::Remark(Remark::LastChoice(done.clone())));
    let besides = [finding.besides.clone().filter(is_news), finding.refusal.clone(), moment];
    let root = finding.root.clone().map_or(finding, |root| *root);
    let mut finding = Finding { besides: None, refusal: None, ..root };
    // The headline already says what it did instead.
    if matches!(finding.reason, Reason::Plan(_, Fate::DidOther(_))) {
        match finding.aside.take() {
            Some(Reason::Remark(Remark::Because(cause))) => finding.reason = *cause,
            Some(cause @ (Reason::Held(_) | Reason::All(_))) => finding.reason = cause,
            other => finding.aside = other,
        }
    }
    let fork = chain.frames.iter().find(|frame| Some(frame.selection.event) == finding.fork);
    let is_rejected = matches!(finding.reason, Reason::Plan(_, Fate::Inapplicable { .. }));
    let mut nodes = turning_point(std::mem::take(&mut finding.nodes));
    let mut chosen = String::new();
    if let Some(frame) = fork.filter(|_| is_rejected) {
        let held =
            plan_reason(inquiry, agent, frame).or_else(|| grounds(inquiry, agent, frame.context()));
        let remark =
            held.map(|it| Reason::Remark(Remark::ChoseBecause(frame.plan.clone(), it.into())));
        chosen = remark.map_or(chosen, |it| inquiry.words(agent).sentence(&it));
    }
    if let Some(frame) = fork {
        let mut node = plan_node(inquiry, frame).opened();
        node.children.retain(|child| child.kind != NodeKind::PassedOver);
        nodes.push(node);
    }
    finding.nodes = nodes;
    let (name, term) = (inquiry.wording.name(agent), term_of(done.record()).map(written));
    let headline = format!(
        "At tick {} {name} chose {} over {}",
        done.tick(),
        term.unwrap_or_default(),
        written(other)
    );
    let explanation = finding.explain(inquiry.words(agent), &headline);
    let besides: String =
        besides.iter().flatten().map(|it| inquiry.words(agent).sentence(it)).collect();
    Explanation::new(explanation.summary + &chosen + &besides, explanation.nodes)
}

/// The node of the nearest miss itself, without the route that leads to it or any other route.
fn turning_point(nodes: Vec<Node>) -> Vec<Node> {
    let Some(first) = nodes.into_iter().next() else { return Vec::new() };
    match first.kind {
        NodeKind::Plan | NodeKind::Event
            if first.moment.is_none() && !first.children.is_empty() =>
        {
            turning_point(first.children)
        }
        _ => vec![first],
    }
}
