//! Why a commitment began or ended, and why a desire is not pursued.

use super::causes::{commitment_history, commitment_node};
use super::explanation::{Explanation, Node, NodeKind};
use super::false_formula::why_false;
use super::finding::{Finding, Nearness};
use super::inquiry::Inquiry;
use super::lookups::{last_commitment, minds_at};
use super::reasons::grounds_clause;
use crate::agentspeak::term::{Term, Var};
use crate::agentspeak::trace::{
    AgentId, Desire, DesireStatus, Evidence, Ground, Proof, Record, Release,
};
use crate::debug::history::{Entry, RecordId};
use crate::debug::phrases::{bare, desire_line, number};
use crate::debug::{mind, pattern};

/// The condition that began or ended a commitment, as a clause.
pub(super) fn commitment_condition(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<String> {
    let agent = entry.agent();
    // The rule that makes a goal desired or impossible says less than its body.
    let grounds = |evidence: &Evidence| match &evidence.proof[..] {
        [only] if !only.children.is_empty() => grounds_clause(inquiry, agent, &only.children),
        proof => grounds_clause(inquiry, agent, proof),
    };
    Some(match entry.record() {
        Record::Committed { evidence, .. } => match &evidence.proof[..] {
            [desire] if let Some(said) = inquiry.wording.says(agent, &desire.goal) => said,
            [Proof { ground: Ground::Belief { .. }, .. }] => "it simply desires that".into(),
            _ => grounds(evidence),
        },
        Record::Released { reason: Release::Achieved | Release::Impossible, evidence, .. } => {
            grounds(evidence)
        }
        Record::Released { reason: Release::Unwanted, desire, .. } => {
            why_undesired(inquiry, agent, &desire.goal, entry.id)
                .map_or("the desire for it was gone".into(), |finding| finding.clause)
        }
        Record::Released { .. } => "one of its plans dropped the goal".into(),
        _ => return None,
    })
}

/// Why a commitment began or ended.
pub(super) fn explain_commitment(inquiry: &Inquiry<'_>, entry: &Entry) -> Explanation {
    let (name, done) =
        (inquiry.wording.name(entry.agent()), inquiry.wording.describe(entry.record()));
    let condition = commitment_condition(inquiry, entry).unwrap_or_default();
    let summary = format!("At tick {} {name} {done}, because {condition}.", entry.tick());
    Explanation::new(summary, commitment_history(inquiry, entry))
}

/// Why a goal that is, was or could be desired is not being pursued.
pub(super) fn why_unpursued(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Option<Finding> {
    let desires = mind::agent(&inquiry.now.target, agent)?.mind().desires();
    let last = last_commitment(inquiry, agent, goal);
    let ended = last
        .as_ref()
        .filter(|entry| matches!(entry.record(), Record::Released { .. }))
        .map(|entry| {
            let (done, condition) = (
                inquiry.wording.describe(entry.record()),
                commitment_condition(inquiry, entry).unwrap_or_default(),
            );
            format!("at tick {} it {done}, since {condition}", entry.tick())
        });
    let priority = |goal: &Term| {
        desires.iter().find(|it| it.goal == *goal).map_or("?".into(), |it| number(it.priority))
    };
    let mut finding =
        match desires.iter().find(|desire| pattern::loosely(goal, &desire.goal).is_some()) {
            Some(Desire { goal, priority: own, standing, .. }) => {
                let wanted = bare(goal);
                let clause = match standing {
                    DesireStatus::Pursued => return None,
                    DesireStatus::Preempted(rival) | DesireStatus::Outranked(rival) => {
                        format!(
                            "!{wanted} conflicts with !{}, whose priority is {} against {}",
                            bare(rival),
                            priority(rival),
                            number(*own)
                        )
                    }
                    DesireStatus::Blocked => {
                        format!("no plan for !{wanted} applies, or is left to try")
                    }
                    DesireStatus::Achieved => {
                        ended.unwrap_or_else(|| format!("it believes that {wanted} already holds"))
                    }
                    DesireStatus::Impossible => {
                        ended.unwrap_or_else(|| format!("it believes !{wanted} impossible"))
                    }
                };
                Finding::new(
                    clause,
                    desires.iter().map(|it| Node::new(NodeKind::Choice, desire_line(it))).collect(),
                )
            }
            None => match why_undesired(inquiry, agent, goal, inquiry.present()) {
                Some(finding) => Finding {
                    clause: format!("it does not desire !{}, as {}", bare(goal), finding.clause),
                    aside: ended.filter(|ended| !ended.contains(&finding.clause)),
                    ..finding
                },
                None => Finding::new(ended?, Vec::new()),
            },
        };
    finding.nodes.extend(last.as_ref().and_then(|entry| commitment_node(inquiry, entry)));
    Some(finding.near(Nearness::Inapplicable))
}

/// Why a goal was not desired at a spot; `None` if no rule could make it so, or one did.
fn why_undesired(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    goal: &Term,
    record_id: RecordId,
) -> Option<Finding> {
    let rules = mind::clauses_named(&inquiry.now.target, agent, &Term::atom("desire"));
    let mut heads =
        rules.iter().filter(|rule| rule.as_form().is_some()).filter_map(|rule| rule.args().first());
    let head = heads
        .find(|head| head.args().first().is_some_and(|it| it.predicate() == goal.predicate()))?;
    let priority = Term::Var(Var { index: goal.slot_count(), name: "_".into() });
    let wish =
        Term::structure("desire", [goal.clone(), priority].into_iter().take(head.args().len()));
    mind::explain(&minds_at(inquiry, record_id), agent, &wish)?.failed?;
    Some(why_false(inquiry, agent, &wish, record_id))
}
