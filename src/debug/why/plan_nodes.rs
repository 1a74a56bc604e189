//! The nodes for the plans that were chosen, and for those that were not.

use std::collections::BTreeSet;

use super::explanation::{Node, NodeKind};
use super::frames::{Chain, Frame};
use super::inquiry::Inquiry;
use super::lookups::find_message;
use super::rankings::ranking_node;
use super::reason::{Fate, Occasion, Reason, Silence};
use super::record_nodes::{condition_nodes, event_node, failed_node, record_node};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, Term};
use crate::agentspeak::trace::{
    AgentId, Candidate, Cause, Proof, Record, Selection, Site, Verdict,
};
use crate::debug::history::{Entry, Topic};
use crate::debug::phrases::{plan_name, written};
use crate::debug::question::FollowUp;
use crate::debug::time::Tick;
use crate::debug::{pattern, phrases};
use crate::files::counted;

/// How many plans of a stack are shown unfolded.
const OPEN_FRAMES: usize = 3;
/// How many of the plans that ran last are listed, and among how many steps they are looked for.
const RECENT_PLANS: usize = 4;
const RECALLED_STEPS: usize = 40;

pub(super) fn chain_nodes(inquiry: &Inquiry<'_>, chain: &Chain) -> Vec<Node> {
    let plans = chain.frames.iter().enumerate();
    let mut nodes: Vec<Node> = plans
        .map(|(depth, frame)| Node { open: depth < OPEN_FRAMES, ..plan_node(inquiry, frame) })
        .collect();
    if let Some((count, record_id)) = chain.repeats.filter(|_| chain.repeats_matter) {
        let plans = if chain.has_leapt { "many plans".into() } else { counted(count, "plan") };
        let node = Node::new(NodeKind::Note, format!("{plans} in between, for goals that recur"));
        nodes.insert(chain.before_repeats, node.leading_to(FollowUp::Cause(record_id)));
    }
    nodes.extend(chain.root.as_ref().map(|raised| event_node(inquiry, raised)));
    nodes
}

pub(super) fn plan_node(inquiry: &Inquiry<'_>, frame: &Frame) -> Node {
    let Frame { chosen, selection, plan, bindings, .. } = frame;
    let link = if selection.trigger.kind.on_failure().is_some() { "for" } else { "on" };
    let timer = if frame.is_timed { ", which `.at` raised," } else { "" };
    let mut text = format!(
        "{link} {}{timer} it chose {}",
        phrases::event(&selection.trigger),
        plan_name(plan)
    );
    if let Some(reason) = inquiry.wording.plan_says(chosen.agent(), plan, bindings) {
        text = format!("{text}: {reason}");
    }
    let earlier: Vec<_> =
        frame.earlier.iter().flat_map(|entry| earlier_step(inquiry, plan, entry)).collect();
    let earlier = (!earlier.is_empty())
        .then(|| Node::new(NodeKind::Note, "then, in its body").with(earlier).opened());
    let with = (!bindings.is_empty())
        .then(|| Node::new(NodeKind::Note, format!("with {}", phrases::bindings(bindings))));
    Node::new(NodeKind::Plan, text)
        .about(&selection.trigger.literal)
        .when(chosen)
        .at(plan.at)
        .with(frame.rankings().iter().filter_map(|entry| ranking_node(inquiry, entry)))
        .with(condition_nodes(inquiry, chosen, plan.context_formula(), frame.context()))
        .with(earlier)
        .with(frame.shortcut.iter().map(|step| {
            Node::new(NodeKind::Goal, "its last subgoal ended early")
                .with([record_node(inquiry, step)])
                .opened()
        }))
        .with(with)
        .with(passed_over_nodes(inquiry, chosen, selection))
}

fn earlier_step(inquiry: &Inquiry<'_>, plan: &Plan, entry: &Entry) -> Vec<Node> {
    let subgoal = |site: &Site| {
        let mut later = entry.neighbours().filter(|later| later.id > entry.id);
        later.find_map(|later| match later.record() {
            Record::Raised { event, cause, .. } if *cause == Cause::Step(*site) => {
                Some(FollowUp::Frame(entry.agent(), *event))
            }
            _ => None,
        })
    };
    let own_test = entry
        .neighbours()
        .rfind(|it| it.id < entry.id && matches!(it.record(), Record::Step { .. }));
    let own_test = own_test.and_then(|it| match it.record() {
        Record::Step { plan, index, .. } => {
            plan.steps[*index as usize].formula.args().first().cloned()
        }
        _ => None,
    });
    let tests = |site: &Site| own_test.clone().unwrap_or_else(|| phrases::tests_at(plan, site.at));
    match entry.record() {
        Record::Tried { site, evidence, .. } => match &evidence.failed {
            Some(goal) if let more @ Some(_) = subgoal(site) => {
                let text =
                    format!("no belief matched ?{}, so it turned to its plans", written(goal));
                vec![Node { more, ..Node::new(NodeKind::Goal, text).when(entry).at(site.at) }]
            }
            Some(conjunct) => {
                let text = format!("in a test, {}", phrases::falsity_in(&tests(site), conjunct));
                vec![failed_node(NodeKind::Absent, text, entry, conjunct).at(site.at)]
            }
            // An internal action that only had an effect says nothing about what followed.
            None => {
                let proof = evidence.proof.iter().filter(|it| !is_effect(it));
                condition_nodes(inquiry, entry, &tests(site), proof)
            }
        },
        Record::Step { site, formula, .. } if pattern::call_in(formula).is_some() => {
            let node = Node::new(NodeKind::Message, format!("it asked, by {}", written(formula)));
            vec![node.when(entry).at(site.at).with(reply_node(inquiry, entry, site)).opened()]
        }
        Record::Step { site, formula, .. } => {
            let node = Node::new(NodeKind::Goal, format!("it asked {}", written(formula)));
            vec![Node { more: subgoal(site), ..node.when(entry).at(site.at) }]
        }
        _ => Vec::new(),
    }
}

/// The message that let a plan go on after its question.
fn reply_node(inquiry: &Inquiry<'_>, asked: &Entry, site: &Site) -> Option<Node> {
    let (agent, history, now) = (asked.agent(), inquiry.history, inquiry.present());
    let next = history.search_between(Topic::frame(agent, site.frame), asked.id, now);
    let next = next.filter(|it| it.id.moment > asked.id.moment).last().map_or(now, |it| it.id);
    let resumed =
        history.search_between(Topic::replies(agent, site.intention), asked.id, next).next()?;
    let Record::Resumed { cause: Cause::Message(id), .. } = resumed.record() else { return None };
    Some(record_node(inquiry, &find_message(inquiry, *id, resumed.id)?.0))
}

/// Each plan that was not chosen, and why.
pub(super) fn passed_over_nodes(
    inquiry: &Inquiry<'_>,
    entry: &Entry,
    selection: &Selection,
) -> Vec<Node> {
    let others = selection.candidates.iter().enumerate();
    let others = others.filter(|(index, _)| Some(*index) != selection.chosen).map(|(_, c)| c);
    let (tested, untested): (Vec<_>, Vec<_>) = others
        .partition(|candidate| matches!(candidate.verdict, Verdict::Tested(_) | Verdict::Spent));
    let node = |candidate| candidate_node(inquiry, entry, selection, candidate);
    let mut nodes: Vec<Node> = tested.into_iter().map(node).collect();
    if untested.len() > 1 && selection.chosen.is_some() {
        let text = format!("{} came later or did not match", counted(untested.len(), "other plan"));
        nodes.push(Node::new(NodeKind::PassedOver, text).with(untested.into_iter().map(node)));
    } else {
        nodes.extend(untested.into_iter().map(node));
    }
    nodes
}

pub(super) fn candidate_node(
    inquiry: &Inquiry<'_>,
    entry: &Entry,
    selection: &Selection,
    candidate: &Candidate,
) -> Node {
    let reason = inquiry.words(entry.agent()).clause(&rejection(selection, candidate));
    let text = format!("not {}: {reason}", plan_name(&candidate.plan));
    let node = match &candidate.verdict {
        Verdict::Tested(evidence) if let Some(conjunct) = &evidence.failed => {
            let context = candidate.plan.context_formula();
            let held = condition_nodes(inquiry, entry, context, &evidence.proof);
            failed_node(NodeKind::PassedOver, text, entry, conjunct).with(held)
        }
        _ => Node::new(NodeKind::PassedOver, text).when(entry),
    };
    node.at(candidate.plan.at)
}

/// Why a plan was not chosen.
pub(super) fn rejection(selection: &Selection, candidate: &Candidate) -> Reason {
    let winner = selection.chosen.map_or(candidate, |index| &selection.candidates[index]);
    let own = |fate| Reason::Plan(candidate.plan.clone(), fate);
    let trigger = phrases::trigger_of(&candidate.plan);
    let fits = pattern::exactly(&trigger.literal, &selection.trigger.literal).is_some();
    match &candidate.verdict {
        Verdict::NotTried if fits => Reason::Plan(winner.plan.clone(), Fate::ComesEarlier),
        Verdict::Mismatch | Verdict::NotTried => own(Fate::IsFor(trigger)),
        Verdict::Spent => own(Fate::Spent),
        Verdict::Tested(evidence) => match &evidence.failed {
            Some(conjunct) => Reason::falsity(candidate.plan.context_formula(), conjunct),
            None => Reason::Plan(winner.plan.clone(), Fate::Preferred),
        },
    }
}

fn is_effect(proof: &Proof) -> bool {
    proof.goal.name().is_some_and(|name| [".print", ".println", ".send"].contains(&name.as_str()))
}

/// Why no plan was chosen.
pub(super) fn no_plan(selection: &Selection, tick: Tick) -> Reason {
    let trigger = selection.trigger.clone();
    match &selection.candidates[..] {
        [] => Reason::Event(trigger, Silence::NoPlan { namesake: None }),
        [only] => {
            let (occasion, cause) = (Occasion { trigger, tick }, rejection(selection, only).into());
            Reason::Plan(only.plan.clone(), Fate::Inapplicable { occasion, was_tried: true, cause })
        }
        all => Reason::Event(trigger, Silence::NoneApplied(all.len())),
    }
}

/// The plans that an agent ran last, each once, for when none of them was on the way to a step.
pub(super) fn recent_plans(inquiry: &Inquiry<'_>, agent: AgentId) -> Option<Node> {
    let steps = inquiry.history.recall(Topic::steps(agent), inquiry.present()).take(RECALLED_STEPS);
    let (mut seen, mut nodes) = (BTreeSet::new(), Vec::new());
    for entry in steps {
        if let Record::Step { plan, formula, site, .. } = entry.record()
            && matches!(formula.as_form(), Some(Form::Step(_)))
            && nodes.len() < RECENT_PLANS
            && seen.insert(plan.at)
        {
            let (name, trigger) = (plan_name(plan), phrases::event(&phrases::trigger_of(plan)));
            // The body that a variable stands for runs as a plan of its own, for no goal.
            let runner = match plan.trigger == Term::TRUE {
                true => format!("the variable at line {}", site.at.line),
                false => format!("{name}, for {trigger},"),
            };
            let text = format!("{runner} ran {}", phrases::step(formula));
            let node = Node::new(NodeKind::Note, text).noting(format!("tick {}", entry.tick()));
            nodes.push(node.when(&entry).at(site.at).leading_to(FollowUp::Cause(entry.id)));
        }
    }
    (!nodes.is_empty())
        .then(|| Node::new(NodeKind::Note, "the plans that it ran last").with(nodes).opened())
}
