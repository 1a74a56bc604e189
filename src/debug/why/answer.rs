//! From a question to its explanation, and unfolding the tree of one.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::actions::{
    explain_belief, explain_last_action, explain_last_failure, explain_record, last_outward,
};
use super::causes::cause_nodes;
use super::cells::explain_cell;
use super::contrast::explain_contrast;
use super::events::explain_event;
use super::explanation::{Explanation, Node, NodeKind};
use super::false_formula::why_false;
use super::frames::frame_of;
use super::idle::{explain_idle, explain_intention};
use super::inquiry::Inquiry;
use super::lookups::{last_call, last_commitment, last_raised, last_sent, past_actions};
use super::outside::explain_outside;
use super::plan_nodes::plan_node;
use super::why_not::{Wish, why_not, why_not_goal};
use super::why_not_action::is_step_only;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::phrases::is_internal;
use crate::debug::question::{FollowUp, Question};
use crate::debug::session::Session;
use crate::debug::time::Moment;
use crate::debug::{mind, pattern};

/// The most nodes that are unfolded unasked, and the deepest.
const MOST_UNFOLDED: usize = 2_000;
const DEEPEST_UNFOLDED: usize = 48;
const ORIGINS_UNFOLDED: usize = 8;

/// The answer to a question at the session's present instant.
pub(crate) fn ask(session: &Session, question: &Question) -> Explanation {
    if let (Question::LastFailure(agent), Some(assertion)) = (question, &session.false_assertion)
        && Arc::ptr_eq(&assertion.at.0, session.history().identity())
        && assertion.at.1 == session.now()
    {
        return match assertion.is_about_choice {
            true => answer(&Inquiry::of(session), &Question::LastAction(*agent))
                .after(&assertion.sentence),
            false => Explanation::plain(assertion.sentence.clone()),
        };
    }
    let stopped_on = session.firing.as_ref().filter(|firing| {
        firing.is_action
            && firing.hit.agent.is_some_and(|agent| *question == Question::LastAction(agent))
    });
    answer(&Inquiry::of(session), stopped_on.map_or(question, |firing| &firing.question))
}

/// Works out the children of a node that has [`more`](Node::more).
pub(crate) fn unfold(session: &Session, node: &mut Node) {
    unfold_node(&Inquiry::of(session), node);
}

pub(super) fn answer(inquiry: &Inquiry<'_>, question: &Question) -> Explanation {
    let mut explanation = folded_answer(inquiry, question);
    unfold_marked(inquiry, &mut explanation.nodes);
    explanation
}

fn folded_answer(inquiry: &Inquiry<'_>, question: &Question) -> Explanation {
    if inquiry.now.target.minds().is_none() {
        return Explanation::plain("The minds of this recording are unavailable at this tick.");
    }
    match question {
        _ if let Some(explanation) = explain_outside(inquiry, question) => explanation,
        Question::LastAction(agent) => explain_last_action(inquiry, *agent),
        Question::Event(index) => explain_event(inquiry, *index),
        Question::Belief(agent, literal) => explain_belief(inquiry, *agent, literal)
            .unwrap_or_else(|| why_not(inquiry, *agent, literal)),
        Question::Goal(agent, goal) => explain_goal(inquiry, *agent, goal),
        Question::Intention(agent, intention) => explain_intention(inquiry, *agent, *intention),
        Question::Cell { agent, state, action } => {
            explain_cell(inquiry, *agent, state, action, inquiry.now.moment)
        }
        Question::Term(agent, term) => explain_term(inquiry, *agent, term),
        Question::Not(agent, term) => why_not(inquiry, *agent, term),
        Question::Instead(agent, done, other) => {
            explain_instead(inquiry, *agent, done.as_ref(), other)
        }
        Question::Idle(agent) => explain_idle(inquiry, *agent),
        Question::LastFailure(agent) => explain_last_failure(inquiry, *agent),
        Question::Follow(FollowUp::Cause(record_id))
            if let Some(entry) = inquiry.history.entry(*record_id) =>
        {
            explain_record(inquiry, &entry)
        }
        Question::Follow(follow_up) => {
            Explanation::new("This is what lies behind it.", nodes_behind(inquiry, follow_up))
        }
    }
}

fn explain_instead(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    done: Option<&Term>,
    other: &Term,
) -> Explanation {
    let entry = match done {
        Some(done) => latest(inquiry, agent, done),
        None => last_outward(inquiry, agent),
    };
    match (entry, done) {
        (Some(entry), _) => explain_contrast(inquiry, &entry, other),
        (None, Some(done)) => why_not(inquiry, agent, done),
        (None, None) => why_not(inquiry, agent, other),
    }
}

/// The latest action, goal or change of belief that `term` stands for.
fn latest(inquiry: &Inquiry<'_>, agent: AgentId, term: &Term) -> Option<Entry> {
    let (history, now) = (inquiry.history, inquiry.present());
    let matches = |found: &Term| pattern::loosely(term, found).is_some();
    let change = |literal: &Term, is_addition: bool| {
        let is_wanted = |found: &Term| pattern::loosely(literal, found).is_some();
        let changed =
            history.search(Topic::predicate(agent, literal.name()?), now).find(|entry| match entry
                .record()
            {
                Record::BeliefAdded { literal, .. } if is_addition => is_wanted(literal),
                Record::BeliefRemoved { literal, .. } if !is_addition => is_wanted(literal),
                _ => false,
            });
        // A later step that changed nothing is the more likely puzzle.
        let since =
            changed.as_ref().map_or(RecordId { moment: Moment::START, index: 0 }, |it| it.id);
        let idle = history.recall_since(Topic::steps(agent), since, now).find(|entry| {
            matches!(entry.record(), Record::Step { formula, .. }
                if formula.as_form() == term.as_form() && pattern::loosely(literal, &formula.args()[0]).is_some())
        });
        idle.or(changed)
    };
    match Wish::of(term) {
        Wish::Goal(goal) => last_raised(inquiry, agent, TriggerKind::Achieve, goal, now),
        Wish::Addition(literal) => change(literal, true),
        Wish::Removal(literal) => change(literal, false),
        Wish::Unsigned(_) if is_internal(term) => last_call(inquiry, agent, matches),
        Wish::Unsigned(_) => {
            let target = &inquiry.now.target;
            let is_action = target.declarations().actions.is_none()
                || term.name().is_some_and(|it| mind::action_names(target).contains(it.as_str()));
            let mut actions = is_action.then(|| past_actions(inquiry, agent))?;
            actions.find(|(_, it)| matches(it) || target.is_same_action(term, it)).map(|it| it.0)
        }
    }
}

fn explain_term(inquiry: &Inquiry<'_>, agent: AgentId, term: &Term) -> Explanation {
    let entry = match Wish::of(term) {
        Wish::Goal(goal) => return explain_goal(inquiry, agent, goal),
        _ if let Some(entry) = latest(inquiry, agent, term) => Some(entry),
        Wish::Addition(belief) if let Some(held) = explain_belief(inquiry, agent, belief) => {
            return held;
        }
        Wish::Unsigned(_) if is_step_only(term) => None,
        Wish::Unsigned(_) if let Some(held) = mind::held_like(&inquiry.now.target, agent, term) => {
            return explain_belief(inquiry, agent, &held)
                .unwrap_or_else(|| why_not(inquiry, agent, &held));
        }
        Wish::Unsigned(_) => {
            last_raised(inquiry, agent, TriggerKind::Achieve, term, inquiry.present()).or_else(
                || {
                    let sent = last_sent(inquiry, |it| pattern::loosely(term, it).is_some());
                    sent.filter(|sent| sent.agent() == agent)
                },
            )
        }
        _ => None,
    };
    entry.map_or_else(|| why_not(inquiry, agent, term), |entry| explain_record(inquiry, &entry))
}

fn explain_goal(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Explanation {
    let raised = [
        TriggerKind::Achieve,
        TriggerKind::Test,
        TriggerKind::BeliefAdded,
        TriggerKind::BeliefRemoved,
    ]
    .into_iter()
    .find_map(|kind| last_raised(inquiry, agent, kind, goal, inquiry.present()));
    match last_commitment(inquiry, agent, goal).or(raised) {
        Some(entry) => explain_record(inquiry, &entry),
        None => why_not_goal(inquiry, agent, goal),
    }
}

fn nodes_behind(inquiry: &Inquiry<'_>, follow_up: &FollowUp) -> Vec<Node> {
    match follow_up {
        FollowUp::Cause(record_id) => inquiry
            .history
            .entry(*record_id)
            .map(|entry| cause_nodes(inquiry, &entry))
            .unwrap_or_default(),
        FollowUp::Frame(agent, id) => {
            let frame =
                frame_of(inquiry, *agent, *id, RecordId::end_of(inquiry.history.frontier()));
            frame.iter().map(|frame| plan_node(inquiry, frame).opened()).collect()
        }
        FollowUp::Event(index) => {
            let Explanation { summary, nodes, .. } = explain_event(inquiry, *index);
            std::iter::once(Node::new(NodeKind::Note, summary)).chain(nodes).collect()
        }
        FollowUp::FalseFormula(agent, formula, record_id) => {
            why_false(inquiry, *agent, formula, *record_id).nodes
        }
        FollowUp::Cell(agent, state, action, moment) => {
            explain_cell(inquiry, *agent, state, action, *moment).nodes
        }
    }
}

/// Works out the children of a node that has a follow-up.
fn unfold_node(inquiry: &Inquiry<'_>, node: &mut Node) {
    if let Some(follow_up) = node.more.take() {
        let mut behind = nodes_behind(inquiry, &follow_up);
        unfold_marked(inquiry, &mut behind);
        node.children.extend(behind);
    }
}

/// Unfolds the nodes that ask to be.
fn unfold_marked(inquiry: &Inquiry<'_>, nodes: &mut [Node]) {
    for node in nodes {
        unfold_marked(inquiry, &mut node.children);
        let levels = std::mem::take(&mut node.unfold_levels);
        if levels > 0 {
            unfold_node(inquiry, node);
        }
        for child in node.children.iter_mut().filter(|_| levels > 1) {
            unfold_node(inquiry, child);
            child.open = true;
        }
    }
}

/// Unfolds every node in view that is fewer than `levels` follow-ups from the top, nearest first; with
/// no limit, it opens every node too.
/// What has been unfolded once is not unfolded again.
pub(in crate::debug) fn unfold_all(inquiry: &Inquiry<'_>, nodes: &mut [Node], levels: usize) {
    let mut seen = BTreeSet::new();
    let opens_all = levels == usize::MAX;
    let is_wanted = |kind| match kind {
        NodeKind::Note => false,
        NodeKind::Absent | NodeKind::PassedOver => opens_all,
        _ => true,
    };
    let mut waiting: VecDeque<_> = nodes.iter_mut().map(|node| (node, levels, 0)).collect();
    while let Some((node, mut levels, depth)) = waiting.pop_front() {
        let has_room = levels > 0 && seen.len() < MOST_UNFOLDED && depth < DEEPEST_UNFOLDED;
        match node.more.clone().filter(|_| has_room && is_wanted(node.kind)) {
            Some(follow_up) if seen.insert(follow_up.clone()) => {
                unfold_node(inquiry, node);
                levels -= 1;
                node.open = true;
            }
            Some(_) => {
                node.note = Some(
                    node.note
                        .iter()
                        .map(|note| format!("{note}, "))
                        .chain(["unfolded elsewhere".into()])
                        .collect(),
                )
            }
            None => {}
        }
        node.open |= opens_all || matches!(node.kind, NodeKind::Rule);
        if node.open {
            waiting.extend(node.children.iter_mut().map(|child| (child, levels, depth + 1)));
        }
    }
}

/// Unfolds each belief, event and message in view as far as the plans that brought it about,
/// for a reader who cannot unfold them with a key.
pub(in crate::debug) fn unfold_origins(inquiry: &Inquiry<'_>, nodes: &mut [Node]) {
    let mut seen = BTreeSet::new();
    let identity = |node: &Node| (node.moment, node.text.clone());
    let shown: BTreeSet<_> = nodes.iter().map(identity).collect();
    let mut waiting: VecDeque<_> = nodes.iter_mut().collect();
    while let Some(node) = waiting.pop_front() {
        let is_origin = matches!(node.kind, NodeKind::Belief | NodeKind::Event | NodeKind::Message);
        if is_origin
            && seen.len() < ORIGINS_UNFOLDED
            && node.more.clone().is_some_and(|follow_up| seen.insert(follow_up))
        {
            unfold_node(inquiry, node);
            node.children.retain(|child| !shown.contains(&identity(child)));
            let plans = node.children.iter_mut().filter(|child| child.kind == NodeKind::Plan);
            plans
                .enumerate()
                .for_each(|(depth, plan)| plan.open = node.kind == NodeKind::Message && depth == 0);
            node.open = true;
        }
        if node.open {
            waiting.extend(&mut node.children);
        }
    }
}
