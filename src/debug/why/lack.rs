//! Why a formula was false.

use std::borrow::Cow;

use super::finding::Finding;
use super::obstacles::WhyNotSearch;
use super::{Inquiry, Node, NodeKind};
use crate::agentspeak::term::{Form, Term};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{RecordId, Topic};
use crate::debug::mind::{self, Direction};
use crate::debug::voice::{self, bare, listed, written};
use crate::debug::world::TargetState;
use crate::debug::{Moment, pattern};

/// How many rules deep a failure is followed.
const DEEPEST_RULE: usize = 4;
/// How many other beliefs of the same name are shown.
const RIVALS: usize = 3;

/// Whether there is more to say of a false formula than that it is false.
pub(super) fn has_reasons(formula: &Term) -> bool {
    match formula.as_form() {
        Some(form) => matches!(form, Form::Not | Form::And | Form::Or),
        None => formula.name().is_some_and(|name| !name.as_str().contains('.')),
    }
}

/// A mind at a moment at which a formula was false.
#[derive(Clone, Copy)]
struct Scene<'w> {
    world: &'w TargetState,
    agent: AgentId,
    spot: RecordId,
}

impl Inquiry<'_> {
    /// The minds with their beliefs as they were at a spot.
    pub(super) fn minds_at(&self, spot: RecordId) -> TargetState {
        if spot == RecordId::end_of(spot.moment) || spot.moment == Moment::START {
            return self.history.position(spot.moment).world;
        }
        let (before, beat) =
            (self.history.position(spot.moment.previous()), self.history.beat(spot.moment));
        let earlier = &beat.records[..spot.index.min(beat.records.len())];
        mind::with_changes(Cow::Owned(before.world), earlier, Direction::Redo).into_owned()
    }

    pub(super) fn lack(&self, agent: AgentId, formula: &Term, spot: RecordId) -> Finding {
        let world = self.minds_at(spot);
        match mind::explain(&world, agent, formula).map(|evidence| evidence.failed.is_some()) {
            Some(true) => self.falsehood(Scene { world: &world, agent, spot }, formula, 0),
            Some(false) => Finding::told(format!(
                "{} depends on more than beliefs, and holds when tried again",
                written(formula)
            )),
            None => {
                let error = mind::answers(&world, agent, formula).err();
                let detail = error.map_or(String::new(), |error| format!(": {}", error.title));
                Finding::told(format!("trying {} ends in an error{detail}", written(formula)))
            }
        }
    }

    fn falsehood(&self, scene: Scene<'_>, formula: &Term, depth: usize) -> Finding {
        let Scene { world, agent, spot } = scene;
        match (formula.as_form(), formula.args()) {
            (Some(Form::Not), [inner]) => {
                let proof = mind::explain(world, agent, inner).unwrap_or_default().proof;
                Finding::new(self.grounds(agent, &proof), self.proof_at(agent, spot, &proof))
            }
            (Some(Form::And), _) => self.first_false(scene, formula, depth),
            (Some(Form::Or), branches) => {
                let findings: Vec<_> =
                    branches.iter().map(|it| self.first_false(scene, it, depth)).collect();
                let clause = listed(findings.iter().map(|finding| finding.clause.clone()));
                Finding::new(
                    clause,
                    findings.into_iter().flat_map(|finding| finding.nodes).collect(),
                )
            }
            _ if has_reasons(formula) => self.disbelief(scene, formula, depth),
            _ => Finding::new(format!("{} was false", written(formula)), Vec::new()),
        }
    }

    /// The conjuncts that held, and then the one that did not.
    fn first_false(&self, scene: Scene<'_>, formula: &Term, depth: usize) -> Finding {
        let evidence = mind::explain(scene.world, scene.agent, formula).unwrap_or_default();
        let conjunct = evidence.failed.as_ref().unwrap_or(formula);
        let text = voice::falsity_in(formula, conjunct);
        let inner = match conjunct.as_form() {
            Some(Form::And | Form::Relation(_)) => Finding::new(text.clone(), Vec::new()),
            _ => self.falsehood(scene, conjunct, depth + 1),
        };
        let failed =
            Node::new(NodeKind::Absent, text).about(conjunct).held_by(scene.agent, scene.spot);
        let mut nodes = self.proof_at(scene.agent, scene.spot, &evidence.proof);
        nodes.push(failed.with(inner.nodes).opened());
        // That something held reads as no reason at all, unless the rule's `not` is mentioned.
        let clause = match conjunct.as_form() {
            Some(Form::Not) => format!("it needed `{}`, but {}", written(conjunct), inner.clause),
            _ => inner.clause,
        };
        Finding::new(clause, nodes)
    }

    fn disbelief(&self, scene: Scene<'_>, literal: &Term, depth: usize) -> Finding {
        let Scene { world, agent, spot } = scene;
        let (rules, rivals): (Vec<_>, Vec<_>) = mind::clauses_named(world, agent, literal)
            .into_iter()
            .partition(|it| it.as_form() == Some(Form::Rule));
        let mut finding = Finding::default();
        for rule in rules.iter().filter(|_| depth < DEEPEST_RULE) {
            let [head, body] = rule.args() else { continue };
            let Some(bindings) = pattern::exactly(head, literal) else { continue };
            let failure = self.first_false(scene, &pattern::substitute(body, &bindings), depth);
            let text = format!("the rule for {} did not give it", written(head));
            finding.add(
                failure.clause,
                Node::new(NodeKind::Rule, text).at(rule.location()).with(failure.nodes).opened(),
            );
        }
        let mut changes = literal
            .name()
            .into_iter()
            .flat_map(|name| self.history.search(Topic::predicate(agent, name), spot));
        let removal = changes.find(|entry| {
            matches!(entry.record(), Record::BeliefRemoved { literal: gone, .. } if pattern::exactly(literal, gone).is_some())
        });
        if let Some(entry) = &removal {
            let reason = self
                .stated_reason(entry)
                .map_or(String::new(), |reason| format!(", when {reason}"));
            let clause =
                format!("it {} at tick {}{reason}", self.voice.deed(entry.record()), entry.tick());
            finding.add(clause, self.record_node(entry));
        } else if rules.is_empty() {
            let never = format!("it had never believed {}", written(literal));
            let mut hunt = WhyNotSearch::new(self, agent, spot);
            let cause = if depth == 0 { hunt.never_added(literal) } else { Finding::default() };
            finding.is_blank = cause.clause.is_empty() && rivals.is_empty();
            let clause = match cause.clause {
                clause if !clause.is_empty() => clause,
                _ if mind::is_percept(&self.now.world, literal) => {
                    format!("it had never perceived {}", written(literal))
                }
                _ => format!("no percept, message or plan had ever given it {}", written(literal)),
            };
            finding.add(clause, Node::new(NodeKind::Note, never).with(cause.nodes).opened());
        }
        for rival in rivals.iter().take(RIVALS) {
            let proof = mind::explain(world, agent, rival).unwrap_or_default().proof;
            finding.nodes.extend(self.proof_at(agent, spot, &proof).into_iter().map(|node| {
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
                format!("and {}", voice::counted(rivals.len() - RIVALS, "other")),
            ));
        }
        if finding.clause.is_empty() {
            finding.clause = format!("{} was false", written(literal));
        }
        finding
    }
}
