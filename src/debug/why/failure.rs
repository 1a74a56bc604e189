//! Why a goal failed, and where the search for a handler went.

use std::sync::Arc;

use super::explanation::{Explanation, Node, NodeKind};
use super::frames::{chain_from, frame_of};
use super::inquiry::Inquiry;
use super::lookups::find_action;
use super::perception::refusal_by_world;
use super::plan_nodes::{chain_nodes, no_plan, passed_over_nodes, plan_node};
use super::reason::{Reason, Remark, Silence};
use super::record_nodes::{failed_node, record_node};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Location, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Asked, Cause, Record, Selection, Site, Trigger};
use crate::debug::history::{Entry, Topic};
use crate::debug::phrases::{bare, plan_name, trigger_of, written};
use crate::debug::{mind, pattern, phrases};

/// How many frames of a search for a handler are listed.
const LISTED_FRAMES: usize = 30;

/// The records of one failure, from its start to `last`.
pub(super) fn failure_records(inquiry: &Inquiry<'_>, last: &Entry) -> Vec<Entry> {
    let backwards =
        std::iter::successors(Some(last.clone()), |later| earlier_failure_record(inquiry, later));
    let mut stages: Vec<Entry> = backwards.take(LISTED_FRAMES).collect();
    stages.reverse();
    stages
}

pub(super) fn explain_failure(inquiry: &Inquiry<'_>, entry: &Entry) -> Explanation {
    let stages = failure_records(inquiry, entry);
    let Record::Failed { intention, failure, search } = stages[0].record() else {
        return Explanation::default();
    };
    let (agent, name, first) = (entry.agent(), inquiry.wording.name(entry.agent()), &stages[0]);
    let goal = search.first().map_or("an intention".into(), |first| phrases::event(&first.trigger));
    let (reason, details) = fault_reason(inquiry, first);
    let text = match &reason {
        Reason::Remark(Remark::Ran(..)) if details.is_empty() => {
            format!("it ran {}", written(&failure.code))
        }
        Reason::Remark(Remark::Ran(..))
            if search
                .first()
                .is_some_and(|it| frame_of(inquiry, agent, it.event, first.id).is_none()) =>
        {
            format!("{goal} had no plan yet when it was made to fail")
        }
        Reason::Remark(Remark::Ran(..)) => {
            format!("{goal} had got this far when it was made to fail")
        }
        _ => format!("{}: {}", failure.fault.kind().name(), failure.fault),
    };
    let reason = inquiry.words(agent).clause(&reason);
    let outcome = match asked_in(entry).last().filter(|last| last.has_handler) {
        Some(last) => {
            format!("The failure went to the plans for -!{}", bare(&last.trigger.literal))
        }
        None => "No -! plan on its stack took the failure, so the intention was dropped".into(),
    };
    let asked = stages
        .iter()
        .flat_map(|stage| asked_in(stage).iter().map(|it| asked_node(inquiry, stage, it)));
    let mut nodes = vec![
        Node::new(NodeKind::Failure, text).when(first).at(failure.at).with(details).opened(),
        Node::new(NodeKind::Failure, "the search for a handler")
            .when(first)
            .with(asked.take(LISTED_FRAMES))
            .opened(),
    ];
    if let Some(innermost) = search.first() {
        let site = Site { intention: *intention, frame: innermost.event, at: Location::NOWHERE };
        nodes.extend(chain_nodes(inquiry, &chain_from(inquiry, agent, site, first.id)));
    }
    let summary =
        format!("{name} failed at {goal} at tick {} because {reason}. {outcome}.", first.tick());
    Explanation::new(summary, nodes)
}

/// The earlier record of the same failure, if this one only carries it past handlers that did
/// not apply.
fn earlier_failure_record(inquiry: &Inquiry<'_>, failed: &Entry) -> Option<Entry> {
    let Record::Failed { intention, .. } = failed.record() else { return None };
    let (_, Record::Selected(selection)) = failed.step.records[..failed.id.index].last()? else {
        return None;
    };
    let is_handler =
        matches!(selection.trigger.kind, TriggerKind::AchieveFailed | TriggerKind::TestFailed);
    let mut earlier =
        inquiry.history.search(Topic::intention(failed.agent(), *intention), failed.id);
    (is_handler && selection.chosen.is_none())
        .then(|| earlier.find(|it| matches!(it.record(), Record::Failed { .. })))?
}

/// What went wrong just before a failure, and the nodes that show it.
pub(super) fn fault_reason(inquiry: &Inquiry<'_>, failed: &Entry) -> (Reason, Vec<Node>) {
    let Record::Failed { intention, failure, .. } = failed.record() else {
        return (Reason::Remark(Remark::Did(failed.clone())), Vec::new());
    };
    for entry in failed.neighbours().rev().filter(|entry| entry.id < failed.id) {
        match entry.record() {
            Record::Selected(selection)
                if selection.intention == *intention && selection.chosen.is_none() =>
            {
                let namesake = namesake_plan(inquiry, failed.agent(), selection);
                let reason = match namesake.map(|plan| trigger_of(plan)) {
                    None => no_plan(selection, entry.tick()),
                    namesake => {
                        Reason::Event(selection.trigger.clone(), Silence::NoPlan { namesake })
                    }
                };
                let mut nodes = passed_over_nodes(inquiry, &entry, selection);
                nodes.extend(namesake.map(|plan| {
                    let wanted = phrases::event(&trigger_of(plan));
                    let text = format!("not {}: it is for {wanted}", plan_name(plan));
                    Node::new(NodeKind::PassedOver, text).at(plan.at)
                }));
                return (reason, nodes);
            }
            Record::Tried { site, evidence, .. }
                if site.intention == *intention
                    && let Some(conjunct) = &evidence.failed =>
            {
                let frame = frame_of(inquiry, failed.agent(), site.frame, failed.id);
                let tests = frame.map_or(Term::Nil, |it| phrases::tests_at(&it.plan, site.at));
                let reason = Reason::falsity(&tests, conjunct);
                let text = inquiry.words(failed.agent()).clause(&reason);
                return (
                    reason,
                    vec![
                        failed_node(NodeKind::Absent, text, &entry, conjunct).unfolded(1).opened(),
                    ],
                );
            }
            Record::Step { site, formula, plan, .. } if is_deliberate(formula) => {
                let ran = Reason::Remark(Remark::Ran(Arc::clone(plan), formula.clone()));
                let is_own = site.intention == *intention;
                return (
                    ran,
                    Vec::from_iter(
                        (!is_own).then(|| record_node(inquiry, &entry).unfolded(1).opened()),
                    ),
                );
            }
            Record::ActionEnded { action, refusal: Some(reason) }
                if let Some(acted) =
                    find_action(inquiry, entry.agent(), *action, entry.id.moment)
                    && let Record::Acted { term, site, .. } = acted.record()
                    && site.intention == *intention =>
            {
                let in_world = refusal_by_world(inquiry, entry.agent(), *action, entry.id);
                let nodes =
                    in_world.iter().map(|failed| world_failure_node(inquiry, failed)).collect();
                return (Reason::Remark(Remark::Refused(term.clone(), reason.clone())), nodes);
            }
            _ => {}
        }
    }
    (Reason::Remark(Remark::Fault(failure.fault.to_string())), Vec::new())
}

/// A failure in the world, with the plan that it came in.
fn world_failure_node(inquiry: &Inquiry<'_>, failed: &Entry) -> Node {
    let first = &failure_records(inquiry, failed)[0];
    let (reason, mut nodes) = fault_reason(inquiry, first);
    if let Record::Failed { search, .. } = first.record()
        && let Some(goal) = search.first()
    {
        nodes.extend(
            frame_of(inquiry, first.agent(), goal.event, first.id)
                .map(|it| plan_node(inquiry, &it).opened()),
        );
    }
    let text = format!("in the world, {}", inquiry.words(first.agent()).clause(&reason));
    Node::new(NodeKind::Failure, text).when(first).with(nodes).opened()
}

/// Whether a step makes a goal fail on purpose.
fn is_deliberate(step: &Term) -> bool {
    let name = pattern::call_in(step).and_then(Term::name);
    name.is_some_and(|name| [".fail", ".fail_goal"].contains(&name.as_str()))
}

/// For an event with no plan at all, a plan that may have been meant for it.
fn namesake_plan<'a>(
    inquiry: &Inquiry<'a>,
    agent: AgentId,
    selection: &Selection,
) -> Option<&'a Arc<Plan>> {
    let Trigger { kind, literal } = &selection.trigger;
    let mut plans = mind::plans(&inquiry.now.target, agent);
    plans
        .find(|plan| plan.kind == *kind && pattern::is_near_miss(&plan.trigger, literal))
        .filter(|_| selection.candidates.is_empty())
}

fn asked_node(inquiry: &Inquiry<'_>, failed: &Entry, asked: &Asked) -> Node {
    let goal = phrases::event(&asked.trigger);
    if !asked.has_handler {
        return Node::new(NodeKind::PassedOver, format!("{goal} has no failure plan")).when(failed);
    }
    match handler_choice(inquiry, failed, asked) {
        Some((entry, selection)) => {
            let chosen = selection.chosen.map(|index| &selection.candidates[index].plan);
            let text = match chosen {
                Some(plan) => format!("{goal}: {} handled it", plan_name(plan)),
                None => format!("{goal}: none of its failure plans applied"),
            };
            let node = Node::new(NodeKind::Goal, text)
                .when(&entry)
                .with(passed_over_nodes(inquiry, &entry, &selection));
            node.opened().at(chosen.map_or(Location::NOWHERE, |plan| plan.at))
        }
        None => Node::new(NodeKind::Goal, format!("{goal} has a failure plan, to be tried next"))
            .when(failed),
    }
}

/// The choice of a handler for a failed goal, if it has been made by now.
fn handler_choice(
    inquiry: &Inquiry<'_>,
    failed: &Entry,
    asked: &Asked,
) -> Option<(Entry, Selection)> {
    let agent = failed.agent();
    let event = failed.neighbours().find_map(|entry| match entry.record() {
        Record::Raised { event, trigger, cause: Cause::Goal(goal), .. }
            if *goal == asked.event && Some(trigger.kind) == asked.trigger.kind.on_failure() =>
        {
            Some(*event)
        }
        _ => None,
    })?;
    inquiry
        .history
        .search_between(Topic::event(agent, event), failed.id, inquiry.present())
        .find_map(|entry| {
            let Record::Selected(selection) = entry.record().clone() else { return None };
            Some((entry, *selection))
        })
}

fn asked_in(failed: &Entry) -> &[Asked] {
    if let Record::Failed { search, .. } = failed.record() { search } else { &[] }
}
