//! Why a formula was false.

use std::cmp::Reverse;

use super::aggregates::{gathered_formula, outranking};
use super::cells::why_other_choice;
use super::explanation::{Node, NodeKind};
use super::finding::{Finding, Miss, Stage};
use super::inquiry::Inquiry;
use super::lookups::minds_at;
use super::reason::{Held, Reason, Remark, Unmet};
use super::reasons::{grounds, stated_reason};
use super::record_nodes::{has_reasons, proof_at, record_node};
use super::ruled_out::{RULED_OUT, ruled_out};
use super::search::WhyNotSearch;
use super::trial::{Trial, is_by_chance, with_last_open};
use crate::agentspeak::term::{Form, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Evidence, Ground, Proof, Record};
use crate::debug::history::{RecordId, Topic};
use crate::debug::phrases::written;
use crate::debug::target::{TargetState, WhyNotScope};
use crate::debug::{mind, pattern};
use crate::files::counted;
use crate::learn::names;

/// How many rules deep a failure is followed.
const DEEPEST_RULE: usize = 4;
/// How many other beliefs of the same name are shown, and how many rules a sentence tells of.
const RIVALS: usize = 3;
const TOLD_RULES: usize = 2;

/// A mind at a moment at which a formula was false.
#[derive(Clone, Copy)]
struct MindAt<'w> {
    inquiry: &'w Inquiry<'w>,
    target: &'w TargetState,
    agent: AgentId,
    record_id: RecordId,
    /// How many rules have been followed.
    depth: usize,
}

pub(super) fn why_false(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    formula: &Term,
    record_id: RecordId,
) -> Finding {
    let target = &minds_at(inquiry, record_id);
    let told = |unmet| Finding::told(inquiry.words(agent), Reason::Unmet(unmet));
    match mind::explain(target, agent, formula) {
        Some(Evidence { failed: Some(_), .. }) => {
            MindAt { inquiry, target, agent, record_id, depth: 0 }.formula(formula)
        }
        Some(held) if held.proof.iter().any(is_by_chance) => told(Unmet::Chance(formula.clone())),
        Some(_) => told(Unmet::Unrepeatable(formula.clone())),
        None => {
            let error = mind::answers(target, agent, formula).err();
            told(Unmet::Error(formula.clone(), error.map(|error| error.title)))
        }
    }
}

/// What lies behind the conjunct at which `evidence` stops. The aside is what is worth saying
/// once it has been said that the conjunct was false.
pub(super) fn why_unmet(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    evidence: &Evidence,
    record_id: RecordId,
) -> Finding {
    let conjunct = evidence.failed.as_ref().unwrap_or(&Term::FALSE);
    if matches!(conjunct.as_form(), Some(Form::Relation(_))) {
        let finding = Finding::new(Reason::falsity(conjunct, conjunct), Vec::new());
        return finding.adding(source_of_value(inquiry, agent, &evidence.proof, conjunct));
    }
    let lack = why_false(inquiry, agent, conjunct, record_id);
    let aside = match &lack.reason {
        Reason::Unmet(Unmet::Conjunct { conjunct: same, .. }) if same == conjunct => {
            lack.aside.clone()
        }
        Reason::Held(Held::Believed(_)) => None,
        _ if matches!(lack.aside, Some(Reason::Remark(Remark::DidBelieve { .. }))) => {
            lack.aside.clone()
        }
        reason @ (Reason::Held(Held::Outranked { .. }) | Reason::Learner(..)) => {
            Some(reason.clone())
        }
        reason => Some(reason.clone().because()),
    };
    lack.adding(aside)
}

/// The latest condition that has a number of a comparison among its arguments.
fn source_of_value(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    proof: &[Proof],
    comparison: &Term,
) -> Option<Reason> {
    let is_compared = |arg: &Term| arg.as_number().is_some() && comparison.args().contains(arg);
    let source = proof.iter().rfind(|it| {
        matches!(it.ground, Ground::Belief { .. } | Ground::Rule { .. } | Ground::Gathered)
            && it.goal.args().iter().any(is_compared)
    })?;
    let held = grounds(inquiry, agent, std::slice::from_ref(source))?;
    Some(Reason::Remark(Remark::Meanwhile(held.into())))
}

impl MindAt<'_> {
    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    fn proof(self, formula: &Term) -> Option<Vec<Proof>> {
        let evidence = mind::explain(self.target, self.agent, formula)?;
        evidence.failed.is_none().then_some(evidence.proof)
    }

    fn nodes(self, proof: &[Proof]) -> Vec<Node> {
        proof_at(self.inquiry, self.agent, self.record_id, proof)
    }

    fn clause(self, reason: &Reason) -> String {
        self.inquiry.words(self.agent).clause(reason)
    }

    fn formula(self, formula: &Term) -> Finding {
        let plain = || Finding::new(Reason::falsity(formula, formula), Vec::new());
        match (formula.as_form(), formula.args()) {
            (Some(Form::Not), [inner]) => {
                let proof = self.proof(inner).unwrap_or_default();
                // A rule with no sentence says no more than the `not` did, so its body is told.
                let told = match &proof[..] {
                    [only]
                        if !only.children.is_empty()
                            && matches!(only.ground, Ground::Rule { .. })
                            && self.inquiry.wording.says(self.agent, &only.goal).is_none() =>
                    {
                        &only.children
                    }
                    _ => &proof,
                };
                grounds(self.inquiry, self.agent, told)
                    .map_or_else(plain, |held| Finding::new(held, self.nodes(&proof)))
            }
            (Some(Form::And), _) => self.conjunction(formula),
            (Some(Form::Or), branches) => {
                let mut findings: Vec<_> = branches.iter().map(|it| self.conjunction(it)).collect();
                // One choice of a learner rules out all its other actions.
                findings.dedup_by(|later, first| {
                    matches!(
                        (&later.reason, &first.reason),
                        (Reason::Learner(..), Reason::Learner(..))
                    )
                });
                let reason = Reason::All(findings.iter().map(|it| it.reason.clone()).collect());
                Finding::new(reason, findings.into_iter().flat_map(|it| it.nodes).collect())
            }
            _ if let Some(reason) = outranking(formula) => Finding::new(
                reason.clone(),
                vec![Node::new(NodeKind::Choice, self.clause(&reason))],
            ),
            _ if let Some(gathered) = gathered_formula(formula) => match self.proof(gathered) {
                None => self.conjunction(gathered),
                Some(_) => self.with_open_result(formula).unwrap_or_else(plain),
            },
            _ if has_reasons(formula) => self.literal(formula),
            _ => plain(),
        }
    }

    /// What holds if the last argument of `literal` is left open. `None` if a rule only tests it.
    fn with_open_result(self, literal: &Term) -> Option<Finding> {
        let proof = self.proof(&with_last_open(literal)?)?;
        if matches!(proof.last()?.goal.args().last(), Some(Term::Var(_))) {
            return None;
        }
        Some(Finding::new(grounds(self.inquiry, self.agent, &proof)?, self.nodes(&proof)))
    }

    /// The conjunct that did not hold, and then those before it that did.
    fn conjunction(self, formula: &Term) -> Finding {
        if let Some(off) = ruled_out(self.target, self.agent, formula) {
            let reason = Reason::Unmet(Unmet::RuledOut(off.clone()));
            let node = Node::new(NodeKind::Absent, self.clause(&reason)).about(off);
            let behind = self.deeper().formula(off).nodes;
            return Finding::new(reason, vec![node.with(behind)])
                .near(RULED_OUT, Stage::Inapplicable);
        }
        let Some(Trial { evidence, unmet, held, later }) =
            Trial::of(self.target, self.agent, formula)
        else {
            return Finding::new(Reason::falsity(formula, formula), Vec::new());
        };
        let conjunct = evidence.failed.as_ref().unwrap_or(formula);
        if evidence.proof.iter().any(is_by_chance) {
            return Finding::new(Reason::Unmet(Unmet::Chance(formula.clone())), Vec::new());
        }
        let falsity = Reason::falsity(formula, conjunct);
        let node = Node::new(NodeKind::Absent, self.clause(&falsity)).about(conjunct);
        let finding = match conjunct.as_form() {
            Some(Form::And | Form::Relation(_)) => Finding::new(falsity, Vec::new())
                .adding(source_of_value(self.inquiry, self.agent, &evidence.proof, conjunct)),
            // That something held reads as no reason at all, unless the rule's `not` is mentioned.
            Some(Form::Not) => match self.deeper().formula(conjunct) {
                said if !said.reason.sentences().is_empty() => said,
                held => held.within(|held| Reason::Unmet(Unmet::Negation(conjunct.clone(), held))),
            },
            _ => self.deeper().formula(conjunct),
        };
        let mut finding = finding.under(node.held_by(self.agent, self.record_id));
        let folded = |node| Node { open: false, ..node };
        finding.nodes.extend(self.nodes(&evidence.proof).into_iter().map(folded));
        let later = later.map(|it| Reason::Remark(Remark::AlsoLacked(it)));
        finding.nodes.extend(later.map(|it| Node::new(NodeKind::Note, self.clause(&it))));
        finding.miss = Miss { obstacles: unmet, stage: Stage::Inapplicable, held: Reverse(held) };
        finding
    }

    fn literal(self, literal: &Term) -> Finding {
        let Self { inquiry, target, agent, record_id, .. } = self;
        if let Some([action]) = names::MY_ACT.arguments(literal)
            && let Some(finding) = why_other_choice(inquiry, agent, action, record_id)
        {
            return finding;
        }
        let (rules, facts): (Vec<_>, Vec<_>) = mind::clauses_named(target, agent, literal)
            .into_iter()
            .partition(|it| it.as_form() == Some(Form::Rule));
        let mut finding = match self.by_rules(literal, &rules) {
            Some(finding) => finding,
            None if rules.iter().any(|it| it.args()[0].predicate() == literal.predicate()) => {
                Finding::new(Reason::falsity(literal, literal), Vec::new())
            }
            None => Finding { lacks: Some(literal.clone()), ..self.never_held(literal) },
        };
        // The sentence is for a belief that did not come, and may be false of one that has gone.
        let was_held = matches!(finding.reason, Reason::Unmet(Unmet::Removed(..)))
            && !mind::is_percept(target, literal);
        if let Some(sentence) = inquiry.wording.denies(agent, literal).filter(|_| !was_held) {
            (finding.reason, finding.aside) = (Reason::said(sentence), None);
        }
        if rules.is_empty() {
            self.add_rivals(literal, &facts, &mut finding);
        }
        finding
    }

    /// Why no rule gave a literal, the rule that came nearest first. `None` if none could have.
    fn by_rules(self, literal: &Term, rules: &[Term]) -> Option<Finding> {
        let is_valued = matches!(literal.args(), [_, .., Term::Number(_)]) && literal.is_ground();
        if is_valued
            && !rules.is_empty()
            && let Some(other) = self.with_open_result(literal)
        {
            return Some(other);
        }
        let failures = rules.iter().filter(|_| self.depth < DEEPEST_RULE).filter_map(|rule| {
            let [head, body] = rule.args() else { return None };
            let body = pattern::instantiate(head, literal, body)?;
            let failure = self.conjunction(&body);
            let text = format!("the rule for {} did not give it", written(head));
            Some((failure.under(Node::new(NodeKind::Rule, text).at(rule.location())), body))
        });
        let mut failures: Vec<_> = failures.collect();
        failures.sort_by_key(|it| it.0.miss);
        let (nearest, body) = failures.first()?.clone();
        let obstacle = Trial::of(self.target, self.agent, &body).and_then(|it| it.evidence.failed);
        // To tell one of two rules would suggest that it is the only one, unless its obstacle stops both.
        let is_few = failures.len() <= TOLD_RULES;
        let others = failures[1..]
            .iter()
            .take_while(|it| is_few || it.0.miss.obstacles == nearest.miss.obstacles);
        let others = others.filter(|it| it.0.miss.obstacles < RULED_OUT).filter(|it| {
            !obstacle.as_ref().is_some_and(|own| pattern::conjuncts(&it.1).contains(own))
        });
        let told = std::iter::once(&nearest).chain(others.map(|it| &it.0));
        let reason = Reason::all(told.take(TOLD_RULES).map(|it| it.reason.clone()))?;
        let nodes = failures.into_iter().flat_map(|it| it.0.nodes).collect();
        Some(Finding { reason, nodes, ..nearest })
    }

    /// Why a belief that no rule gives was missing: it was removed, or never added.
    fn never_held(self, literal: &Term) -> Finding {
        let Self { inquiry, agent, record_id, .. } = self;
        let Some(topic) = literal.name().map(|name| Topic::predicate(agent, name)) else {
            return Finding::new(Reason::falsity(literal, literal), Vec::new());
        };
        let removal = inquiry.history.recall(topic, record_id).find(|entry| {
            matches!(entry.record(), Record::BeliefRemoved { literal: gone, .. } if pattern::exactly(literal, gone).is_some())
        });
        if let Some(entry) = removal {
            let (node, when) = (record_node(inquiry, &entry), stated_reason(inquiry, &entry));
            return Finding::new(Reason::Unmet(Unmet::Removed(entry, when)), vec![node]);
        }
        let unmet = match inquiry.history.recalls_all(topic, record_id) {
            false => Unmet::NotBelieved(literal.clone()),
            true if mind::is_percept(&inquiry.now.target, literal) => {
                Unmet::NeverPerceived(literal.clone())
            }
            true => Unmet::NeverGiven(literal.clone()),
        };
        let absence = Reason::Unmet(unmet);
        let node = Node::new(NodeKind::Note, self.clause(&absence));
        match (self.depth == 0).then(|| self.unadded(literal)).flatten() {
            Some(cause) => Finding::new(cause.reason, cause.nodes).adding(cause.aside).under(node),
            None => Finding::new(absence, vec![node]),
        }
    }

    /// Why nothing added a belief. A miss in the choice that was being made comes before older ones.
    fn unadded(self, literal: &Term) -> Option<Finding> {
        let Self { inquiry, agent, record_id, .. } = self;
        let search =
            || WhyNotSearch { wants_belief: true, ..WhyNotSearch::new(inquiry, agent, record_id) };
        let is_by_choice = inquiry.now.target.why_not_scope() == WhyNotScope::LatestChoice;
        let last_action = || inquiry.history.recall(Topic::actions(agent), record_id).next();
        let lately = is_by_choice.then(last_action).flatten().and_then(|it| {
            let mut search = WhyNotSearch { since: RecordId::end_of(it.id.moment), ..search() };
            search.unraised(TriggerKind::BeliefAdded, literal)
        });
        let lately = lately.filter(|it| it.miss.stage < Stage::Past);
        lately.or_else(|| search().unraised(TriggerKind::BeliefAdded, literal))
    }

    /// Adds the beliefs of the same name that it did have, the most alike first.
    fn add_rivals(self, literal: &Term, facts: &[Term], finding: &mut Finding) {
        let shared =
            |fact: &Term| literal.args().iter().zip(fact.args()).filter(|(a, b)| a == b).count();
        let mut rivals: Vec<&Term> = facts.iter().collect();
        rivals.sort_by_key(|fact| Reverse(shared(fact)));
        let remark = |belief: &Term| {
            let (belief, with_annotations) = (belief.clone(), literal.is_annotated());
            Reason::Remark(Remark::DidBelieve { belief, with_annotations })
        };
        for rival in rivals.iter().take(RIVALS) {
            let text = crate::files::printable(&self.clause(&remark(rival))).into_owned();
            let nodes = self.nodes(&self.proof(rival).unwrap_or_default());
            finding.nodes.extend(nodes.into_iter().map(|node| Node { text: text.clone(), ..node }));
        }
        if let [rival] = rivals[..] {
            finding.aside = Some(remark(rival));
        } else if rivals.len() > RIVALS {
            let more = format!("and {}", counted(rivals.len() - RIVALS, "other"));
            finding.nodes.push(Node::new(NodeKind::Note, more));
        }
    }
}
