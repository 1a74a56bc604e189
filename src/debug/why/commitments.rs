//! Why a commitment began or ended, and why a desire is not pursued.

use super::causes::{commitment_history, commitment_node};
use super::explanation::{Explanation, Node, NodeKind};
use super::false_formula::why_false;
use super::finding::{Finding, Stage};
use super::inquiry::Inquiry;
use super::lookups::{last_commitment, minds_at};
use super::reason::{Held, Reason, Standing};
use super::reasons::grounds;
use crate::agentspeak::term::{Term, Var};
use crate::agentspeak::trace::{
    AgentId, Desire, DesireStatus, Evidence, Ground, Proof, Record, Release,
};
use crate::debug::history::{Entry, RecordId};
use crate::debug::phrases::desire_line;
use crate::debug::{mind, pattern};

/// The condition that began or ended a commitment.
pub(super) fn commitment_condition(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<Reason> {
    let agent = entry.agent();
    // The rule that makes a goal desired or impossible says less than its body.
    let held = |evidence: &Evidence| {
        let proof = match &evidence.proof[..] {
            [only] if !only.children.is_empty() => &only.children,
            proof => proof,
        };
        grounds(inquiry, agent, proof).unwrap_or(Reason::Held(Held::Unconditional))
    };
    let standing = |desire: &Desire, standing| Reason::Desire(desire.goal.clone(), standing);
    Some(match entry.record() {
        Record::Committed { evidence, desire, .. } => match &evidence.proof[..] {
            [wish] if let Some(said) = inquiry.wording.says(agent, &wish.goal) => {
                Reason::said(said)
            }
            [Proof { ground: Ground::Belief { .. }, .. }] => {
                standing(desire, Standing::Unconditional)
            }
            _ => held(evidence),
        },
        Record::Released { reason: Release::Achieved | Release::Impossible, evidence, .. } => {
            held(evidence)
        }
        Record::Released { reason: Release::Unwanted, desire, .. } => {
            why_undesired(inquiry, agent, &desire.goal, entry.id)
                .map_or(standing(desire, Standing::Gone), |finding| finding.reason)
        }
        Record::Released { desire, .. } => standing(desire, Standing::Dropped),
        _ => return None,
    })
}

/// Why a commitment began or ended.
pub(super) fn explain_commitment(inquiry: &Inquiry<'_>, entry: &Entry) -> Explanation {
    let (name, done) =
        (inquiry.wording.name(entry.agent()), inquiry.wording.describe(entry.record()));
    let condition = commitment_condition(inquiry, entry);
    let condition = condition.map_or(String::new(), |it| inquiry.words(entry.agent()).clause(&it));
    let summary = format!("At tick {} {name} {done}, because {condition}.", entry.tick());
    Explanation::new(summary, commitment_history(inquiry, entry))
}

/// Why a goal that is, was or could be desired is not being pursued.
pub(super) fn why_unpursued(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Option<Finding> {
    let desires = mind::agent(&inquiry.now.target, agent)?.mind().desires();
    let mut alike = desires.iter().filter(|desire| pattern::loosely(goal, &desire.goal).is_some());
    if alike.clone().any(|desire| desire.standing == DesireStatus::Pursued) {
        return None;
    }
    let last = last_commitment(inquiry, agent, goal);
    let ended = || {
        let end = last.as_ref().filter(|it| matches!(it.record(), Record::Released { .. }))?;
        Some(Standing::Ended(end.clone(), commitment_condition(inquiry, end)?.into()))
    };
    let mut finding = match alike.next() {
        Some(Desire { goal, priority: own, standing, .. }) => {
            let standing = match standing {
                DesireStatus::Preempted(rival) | DesireStatus::Outranked(rival) => {
                    let theirs = desires.iter().find(|it| it.goal == *rival).map(|it| it.priority);
                    let ahead = desires.iter().filter(|it| it.priority > *own && is_waiting(it));
                    let ahead = ahead.map(|it| it.goal.clone()).collect();
                    Standing::Conflicts { rival: rival.clone(), theirs, own: *own, ahead }
                }
                DesireStatus::Blocked | DesireStatus::Pursued => Standing::Blocked,
                DesireStatus::Achieved => ended().unwrap_or(Standing::Achieved),
                DesireStatus::Impossible => ended().unwrap_or(Standing::Impossible),
            };
            let nodes = desires.iter().map(|it| {
                let rule = desire_rule(inquiry, agent, &it.goal);
                let node = Node::new(NodeKind::Choice, desire_line(it));
                rule.into_iter().fold(node, |node, rule| node.at(rule.location()))
            });
            let ahead =
                if let Standing::Conflicts { ahead, .. } = &standing { ahead.len() } else { 0 };
            Finding::new(Reason::Desire(goal.clone(), standing), nodes.collect())
                .near(1 + ahead as u32, Stage::Begun)
        }
        None => match why_undesired(inquiry, agent, goal, inquiry.present()) {
            Some(finding) => {
                // Beside a desire that is held, a new one would also have to be the more urgent.
                let miss = finding.miss.further(
                    u32::from(outbids(inquiry, agent, goal, &desires)),
                    finding.miss.stage,
                );
                Finding { miss, ..finding }
                    .within(|cause| Reason::Desire(goal.clone(), Standing::Undesired(cause)))
            }
            None => Finding::new(Reason::Desire(goal.clone(), ended()?), Vec::new()),
        },
    };
    let folded = |node| Node { open: false, ..node };
    finding.nodes.extend(last.and_then(|entry| commitment_node(inquiry, &entry)).map(folded));
    Some(finding)
}

fn is_waiting(desire: &Desire) -> bool {
    matches!(desire.standing, DesireStatus::Preempted(_) | DesireStatus::Outranked(_))
}

/// Whether a desire that is pursued is more urgent than the rule for a goal would make that.
fn outbids(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term, desires: &[Desire]) -> bool {
    let own =
        desire_rule(inquiry, agent, goal).and_then(|it| it.args()[0].args().get(1)?.as_number());
    let mut pursued = desires.iter().filter(|it| it.standing == DesireStatus::Pursued);
    own.is_some_and(|own| pursued.any(|it| it.priority > own))
}

/// The first rule that could make a goal desired.
fn desire_rule(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Option<Term> {
    let clauses = mind::clauses_named(&inquiry.now.target, agent, &Term::atom("desire"));
    clauses.into_iter().filter(|clause| clause.as_form().is_some()).find(|rule| {
        let wanted = rule.args().first().and_then(|head| head.args().first());
        wanted.is_some_and(|it| {
            it.predicate() == goal.predicate() && pattern::exactly(it, goal).is_some()
        })
    })
}

/// Why a goal was not desired at a spot; `None` if no rule could make it so, or one did.
fn why_undesired(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    goal: &Term,
    record_id: RecordId,
) -> Option<Finding> {
    let arity = desire_rule(inquiry, agent, goal)?.args()[0].args().len();
    let priority = Term::Var(Var::new(goal.slot_count(), "_".into()));
    let wish = Term::structure("desire", [goal.clone(), priority].into_iter().take(arity));
    mind::explain(&minds_at(inquiry, record_id), agent, &wish)?.failed?;
    Some(why_false(inquiry, agent, &wish, record_id))
}
