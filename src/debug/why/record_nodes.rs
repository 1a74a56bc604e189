//! From a proof to the beliefs in it, and from a belief or an event to where it came from.

use std::collections::BTreeSet;

use super::aggregates::{gathered_count, gathered_formula, set_template, victory};
use super::explanation::{Node, NodeKind};
use super::inquiry::Inquiry;
use super::lookups::{cause_of, event_perceived, find_message, find_raising};
use crate::agentspeak::term::{Form, Location, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, BeliefId, Cause, Ground, Proof, Record};
use crate::debug::history::{Entry, RecordId};
use crate::debug::phrases;
use crate::debug::phrases::{bare, written};
use crate::debug::question::FollowUp;
use crate::files::counted;

/// A rule deeper in a proof than this is shown folded.
const OPEN_RULES: usize = 2;
/// Gathered answers are shown unfolded if each has a sentence, and they are no more than this.
const OPEN_ANSWERS: usize = 8;
/// A proof deeper than this is cut off.
const DEEPEST_PROOF: usize = 40;

/// The nodes of a proof that was made in `entry`.
pub(super) fn proof_nodes<'p>(
    inquiry: &Inquiry<'_>,
    entry: &Entry,
    proof: impl IntoIterator<Item = &'p Proof>,
) -> Vec<Node> {
    proof_at(inquiry, entry.agent(), entry.id, proof)
}

/// As [`proof_nodes`], with each comparison given as it is written in `formula` too.
pub(super) fn condition_nodes<'p>(
    inquiry: &Inquiry<'_>,
    entry: &Entry,
    formula: &Term,
    proof: impl IntoIterator<Item = &'p Proof>,
) -> Vec<Node> {
    let node = |proof| proof_node(inquiry, entry.agent(), entry.id, (formula, proof), 0);
    proof.into_iter().map(node).collect()
}

pub(super) fn proof_at<'p>(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    record_id: RecordId,
    proof: impl IntoIterator<Item = &'p Proof>,
) -> Vec<Node> {
    let node = |proof| proof_node(inquiry, agent, record_id, (&Term::TRUE, proof), 0);
    proof.into_iter().map(node).collect()
}

fn proof_node(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    record_id: RecordId,
    (source, proof): (&Term, &Proof),
    depth: usize,
) -> Node {
    let goal = &proof.goal;
    let node = match &proof.ground {
        Ground::Belief { belief, literal, at } => {
            return belief_node(inquiry, agent, record_id, (*belief, literal, *at));
        }
        Ground::Rule { rule } => {
            let node = Node::new(NodeKind::Rule, inquiry.wording.gloss(agent, goal));
            Node { open: depth < OPEN_RULES, ..node.noting("by a rule").at(rule.location()) }
        }
        Ground::Absence => {
            let node = Node::new(NodeKind::Absent, written(goal));
            match goal.args() {
                [absent] if goal.functor().is_none() => {
                    let follow_up = FollowUp::FalseFormula(agent, absent.clone(), record_id);
                    return node.about(absent).held_by(agent, record_id).leading_to(follow_up);
                }
                _ => node,
            }
        }
        Ground::Chance => Node::new(NodeKind::Random, bare(goal)).noting("a random draw"),
        Ground::Gathered if let Some(formula) = gathered_formula(goal) => {
            let is_told = |child: &Proof| inquiry.wording.says(agent, &child.goal).is_some();
            let open = proof.children.len() <= OPEN_ANSWERS && proof.children.iter().all(is_told);
            let text = match (gathered_count(goal), inquiry.wording.denies(agent, formula)) {
                (0, Some(sentence)) => format!("nothing matched {}: {sentence}", written(formula)),
                (0, None) => format!("nothing matched {}", written(formula)),
                (count, _) if let Some(template) = set_template(goal) => {
                    phrases::set_of(count, template, formula)
                }
                (count, _) => format!("{} to {}", counted(count, "answer"), written(formula)),
            };
            Node { open, ..Node::new(NodeKind::Test, text) }
        }
        Ground::Computed if let Some(victory) = victory(goal) => {
            Node::new(NodeKind::Test, inquiry.words(agent).clause(&victory))
        }
        Ground::Computed | Ground::Gathered => {
            Node::new(NodeKind::Test, phrases::truth_in(source, goal))
        }
    };
    let body = match &proof.ground {
        Ground::Rule { rule } => rule.args().last().unwrap_or(source),
        _ => source,
    };
    let mut seen = BTreeSet::new();
    let is_set = set_template(goal).is_some();
    let children = proof
        .children
        .iter()
        .filter(|it| depth < DEEPEST_PROOF && (!is_set || seen.insert(&it.goal)));
    node.about(goal)
        .held_by(agent, record_id)
        .with(children.map(|child| proof_node(inquiry, agent, record_id, (body, child), depth + 1)))
}

fn belief_node(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    record_id: RecordId,
    (belief, literal, at): (BeliefId, &Term, Location),
) -> Node {
    let text = inquiry.wording.gloss(agent, literal);
    let acquired =
        (at == Location::NOWHERE).then(|| inquiry.history.acquisition(agent, belief, record_id));
    match acquired.flatten() {
        Some(entry) => sourced_node(inquiry, NodeKind::Belief, text, &entry),
        None => Node::new(NodeKind::Initial, text).noting("from the start").at(at),
    }
    .about(literal)
}

/// The event at the bottom of a stack.
pub(super) fn event_node(inquiry: &Inquiry<'_>, raised: &Entry) -> Node {
    let Record::Raised { trigger, cause, .. } = raised.record() else {
        return record_node(inquiry, raised);
    };
    let event = phrases::event(trigger);
    let text = match (cause, trigger.kind) {
        (Cause::Goal(_), TriggerKind::GoalState) => {
            format!("a change in that goal's state raised {event}")
        }
        (Cause::Goal(_), TriggerKind::AchieveFailed | TriggerKind::TestFailed) => {
            format!("that goal failed, which raised {event}")
        }
        (Cause::Goal(first), TriggerKind::BeliefAdded | TriggerKind::BeliefRemoved)
            if let Some(first) = find_raising(inquiry, raised.agent(), *first, raised.id)
                && matches!(first.record(), Record::Raised { trigger: it, .. } if it.kind == trigger.kind) =>
        {
            format!("{event} was passed on to a plan inside another")
        }
        (Cause::Goal(_), _) => format!("what became of that goal raised {event}"),
        _ => format!("it all began with {event}"),
    };
    sourced_node(inquiry, NodeKind::Event, text, raised)
}

/// A node that notes where its record came from. If that is a ground, it takes that kind;
/// otherwise it leads on.
pub(super) fn sourced_node(
    inquiry: &Inquiry<'_>,
    kind: NodeKind,
    text: String,
    entry: &Entry,
) -> Node {
    let tick = entry.tick();
    let node = |kind, note: String| Node::new(kind, &text).when(entry).noting(note);
    let leading = |note| node(kind, note).leading_to(FollowUp::Cause(entry.id));
    match cause_of(entry.record()) {
        Some(Cause::Initial(at)) => node(NodeKind::Initial, "from the start".into()).at(at),
        Some(Cause::Percept) if is_shown_by_environment(inquiry, entry.agent()) => {
            node(NodeKind::Percept, format!("perceived, tick {tick}"))
                .leading_to(FollowUp::Cause(entry.id))
        }
        Some(Cause::Action { agent, .. }) => {
            leading(format!("an action of {}, tick {tick}", inquiry.wording.name(agent)))
        }
        Some(Cause::Percept) => Node {
            more: event_perceived(inquiry, entry).map(FollowUp::Event),
            ..node(NodeKind::Percept, format!("perceived, tick {tick}"))
        },
        Some(Cause::Host) if entry.step.input.is_some() => {
            node(NodeKind::Human, format!("your edit, tick {tick}"))
        }
        Some(Cause::Host) => node(NodeKind::Percept, format!("from the game, tick {tick}")),
        Some(Cause::Step(site)) => leading(format!("tick {tick}")).at(site.at),
        Some(Cause::Message(id)) => {
            let sender = find_message(inquiry, id, entry.id)
                .map(|(_, message)| inquiry.wording.word(message.from));
            let link =
                if matches!(entry.record(), Record::Sent { .. }) { "answering" } else { "from" };
            leading(format!("{link} {}, tick {tick}", sender.as_deref().unwrap_or("a message")))
        }
        Some(Cause::Commitment(_)) => leading(format!("by deliberation, tick {tick}")),
        Some(Cause::Goal(_)) | None => leading(format!("tick {tick}")),
    }
}

fn is_shown_by_environment(inquiry: &Inquiry<'_>, agent: AgentId) -> bool {
    let target = &inquiry.now.target;
    target.has_environment()
        && target.minds().is_some_and(|it| it.platform().world() != Some(agent))
}

/// A record in a few words, with its source.
pub(super) fn record_node(inquiry: &Inquiry<'_>, entry: &Entry) -> Node {
    let (kind, term) = match entry.record() {
        Record::Acted { term, .. } => (NodeKind::Action, Some(term)),
        Record::Step { formula, .. } => (NodeKind::Action, Some(formula)),
        Record::BeliefAdded { literal, .. } => (NodeKind::Belief, Some(literal)),
        Record::Raised { trigger, .. } => (NodeKind::Goal, Some(&trigger.literal)),
        Record::Sent { message, .. } | Record::Received { message } => {
            (NodeKind::Message, Some(&message.content))
        }
        Record::Failed { .. } | Record::Dropped { .. } => (NodeKind::Failure, None),
        _ => (NodeKind::Event, None),
    };
    let text = format!(
        "{} {}",
        inquiry.wording.name(entry.agent()),
        inquiry.wording.describe(entry.record())
    );
    Node { term: term.cloned(), ..sourced_node(inquiry, kind, text, entry) }
}

/// A conjunct that failed in `entry`, which unfolds into the reason.
pub(super) fn failed_node(kind: NodeKind, text: String, entry: &Entry, conjunct: &Term) -> Node {
    let node = Node::new(kind, text).about(conjunct).when(entry);
    if has_reasons(conjunct) {
        node.leading_to(FollowUp::FalseFormula(entry.agent(), conjunct.clone(), entry.id))
    } else {
        node
    }
}

/// Whether there is more to say of a false formula than that it is false.
pub(super) fn has_reasons(formula: &Term) -> bool {
    match formula.as_form() {
        Some(form) => matches!(form, Form::Not | Form::And | Form::Or),
        None => formula.name().is_some_and(|name| !name.as_str().contains('.')),
    }
}
