//! Why a formula was false.

use super::explanation::{Node, NodeKind};
use super::finding::Finding;
use super::inquiry::Inquiry;
use super::lookups::minds_at;
use super::reasons::{grounds_clause, stated_reason};
use super::record_nodes::{has_reasons, proof_at, record_node};
use super::search::WhyNotSearch;
use crate::agentspeak::term::{Form, Term};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{RecordId, Topic};
use crate::debug::phrases::{bare, listed, written};
use crate::debug::target::TargetState;
use crate::debug::{mind, pattern, phrases};
use crate::files::counted;

/// How many rules deep a failure is followed.
const DEEPEST_RULE: usize = 4;
/// How many other beliefs of the same name are shown.
const RIVALS: usize = 3;

/// A mind at a moment at which a formula was false.
#[derive(Clone, Copy)]
struct MindAt<'w> {
    target: &'w TargetState,
    agent: AgentId,
    record_id: RecordId,
}

pub(super) fn why_false(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    formula: &Term,
    record_id: RecordId,
) -> Finding {
    let target = minds_at(inquiry, record_id);
    match mind::explain(&target, agent, formula).map(|evidence| evidence.failed.is_some()) {
        Some(true) => {
            false_formula(inquiry, MindAt { target: &target, agent, record_id }, formula, 0)
        }
        Some(false) => Finding::told(format!(
            "{} depends on more than beliefs, and holds when tried again",
            written(formula)
        )),
        None => {
            let error = mind::answers(&target, agent, formula).err();
            let detail = error.map_or(String::new(), |error| format!(": {}", error.title));
            Finding::told(format!("trying {} ends in an error{detail}", written(formula)))
        }
    }
}

fn false_formula(inquiry: &Inquiry<'_>, then: MindAt<'_>, formula: &Term, depth: usize) -> Finding {
    let MindAt { target, agent, record_id } = then;
    match (formula.as_form(), formula.args()) {
        (Some(Form::Not), [inner]) => {
            let proof = mind::explain(target, agent, inner).unwrap_or_default().proof;
            Finding::new(
                grounds_clause(inquiry, agent, &proof),
                proof_at(inquiry, agent, record_id, &proof),
            )
        }
        (Some(Form::And), _) => first_false(inquiry, then, formula, depth),
        (Some(Form::Or), branches) => {
            let findings: Vec<_> =
                branches.iter().map(|it| first_false(inquiry, then, it, depth)).collect();
            let clause = listed(findings.iter().map(|finding| finding.clause.clone()));
            Finding::new(clause, findings.into_iter().flat_map(|finding| finding.nodes).collect())
        }
        _ if has_reasons(formula) => false_literal(inquiry, then, formula, depth),
        _ => Finding::new(format!("{} was false", written(formula)), Vec::new()),
    }
}

/// The conjuncts that held, and then the one that did not.
fn first_false(inquiry: &Inquiry<'_>, then: MindAt<'_>, formula: &Term, depth: usize) -> Finding {
    let evidence = mind::explain(then.target, then.agent, formula).unwrap_or_default();
    let conjunct = evidence.failed.as_ref().unwrap_or(formula);
    let text = phrases::falsity_in(formula, conjunct);
    let inner = match conjunct.as_form() {
        Some(Form::And | Form::Relation(_)) => Finding::new(text.clone(), Vec::new()),
        _ => false_formula(inquiry, then, conjunct, depth + 1),
    };
    let failed =
        Node::new(NodeKind::Absent, text).about(conjunct).held_by(then.agent, then.record_id);
    let mut nodes = proof_at(inquiry, then.agent, then.record_id, &evidence.proof);
    nodes.push(failed.with(inner.nodes).opened());
    // That something held reads as no reason at all, unless the rule's `not` is mentioned.
    let clause = match conjunct.as_form() {
        Some(Form::Not) => format!("it needed `{}`, but {}", written(conjunct), inner.clause),
        _ => inner.clause,
    };
    Finding::new(clause, nodes)
}

fn false_literal(inquiry: &Inquiry<'_>, then: MindAt<'_>, literal: &Term, depth: usize) -> Finding {
    let MindAt { target, agent, record_id } = then;
    let (rules, rivals): (Vec<_>, Vec<_>) = mind::clauses_named(target, agent, literal)
        .into_iter()
        .partition(|it| it.as_form() == Some(Form::Rule));
    let mut finding = Finding::default();
    for rule in rules.iter().filter(|_| depth < DEEPEST_RULE) {
        let [head, body] = rule.args() else { continue };
        let Some(bindings) = pattern::exactly(head, literal) else { continue };
        let failure = first_false(inquiry, then, &pattern::substitute(body, &bindings), depth);
        let text = format!("the rule for {} did not give it", written(head));
        finding.add(
            failure.clause,
            Node::new(NodeKind::Rule, text).at(rule.location()).with(failure.nodes).opened(),
        );
    }
    let mut changes = literal
        .name()
        .into_iter()
        .flat_map(|name| inquiry.history.search(Topic::predicate(agent, name), record_id));
    let removal = changes.find(|entry| {
        matches!(entry.record(), Record::BeliefRemoved { literal: gone, .. } if pattern::exactly(literal, gone).is_some())
    });
    if let Some(entry) = &removal {
        let reason = stated_reason(inquiry, entry)
            .map_or(String::new(), |reason| format!(", when {reason}"));
        let clause = format!(
            "it {} at tick {}{reason}",
            inquiry.wording.describe(entry.record()),
            entry.tick()
        );
        finding.add(clause, record_node(inquiry, entry));
    } else if rules.is_empty() {
        let never = format!("it had never believed {}", written(literal));
        let mut search = WhyNotSearch::new(inquiry, agent, record_id);
        let cause = if depth == 0 { search.never_added(literal) } else { Finding::default() };
        finding.is_blank = cause.clause.is_empty() && rivals.is_empty();
        let clause = match cause.clause {
            clause if !clause.is_empty() => clause,
            _ if mind::is_percept(&inquiry.now.target, literal) => {
                format!("it had never perceived {}", written(literal))
            }
            _ => format!("no percept, message or plan had ever given it {}", written(literal)),
        };
        finding.add(clause, Node::new(NodeKind::Note, never).with(cause.nodes).opened());
    }
    for rival in rivals.iter().take(RIVALS) {
        let proof = mind::explain(target, agent, rival).unwrap_or_default().proof;
        finding.nodes.extend(proof_at(inquiry, agent, record_id, &proof).into_iter().map(|node| {
            let shown = if literal.is_annotated() { written(rival) } else { bare(rival) };
            Node {
                text: crate::files::printable(&format!("it did believe {shown}")).into_owned(),
                ..node
            }
        }));
    }
    if let ([rival], true) = (&rivals[..], rules.is_empty()) {
        let held = if literal.is_annotated() { written(rival) } else { bare(rival) };
        finding.aside = Some(format!("it did believe {held}"));
    } else if rivals.len() > RIVALS {
        finding.nodes.push(Node::new(
            NodeKind::Note,
            format!("and {}", counted(rivals.len() - RIVALS, "other")),
        ));
    }
    if finding.clause.is_empty() {
        finding.clause = format!("{} was false", written(literal));
    }
    finding
}
