//! Selection functions, desires and commitments: how an agent chose, and when it let go.

use super::finding::{Finding, Nearness};
use super::{Explanation, Inquiry, Node, NodeKind};
use crate::agentspeak::term::{Term, Var};
use crate::agentspeak::trace::{
    AgentId, Cause, CommitmentId, Desire, Evidence, Function, Ground, Proof, Ranked, Ranking,
    Record, Release, Standing,
};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::voice::{bare, listed, number};
use crate::debug::{mind, pattern};

/// How many of the options that lost a sentence names.
const TOLD_RIVALS: usize = 3;

/// "plan selection by utility".
fn function_name(ranking: &Ranking) -> String {
    let function = match ranking.function {
        Function::Event => "event",
        Function::Plan => "plan",
        Function::Intention => "intention",
    };
    match ranking.policy.as_str() {
        policy @ ("random" | "learned") => format!("{policy} {function} selection"),
        policy => format!("{function} selection by {policy}"),
    }
}

fn scored(option: &Ranked) -> String {
    let name = option.name.replace("[source(self)]", "").replace(",source(self)]", "]");
    option.score.map_or(name.clone(), |score| format!("{name} ({})", number(score)))
}

/// A choice as a clause, if there was more than one option.
pub(super) fn ranked(entry: &Entry) -> Option<String> {
    let Record::Ranked { ranking, .. } = entry.record() else { return None };
    let rivals = ranking.entries.iter().enumerate().filter(|(index, _)| *index != ranking.chosen);
    let rivals = listed(rivals.take(TOLD_RIVALS).map(|(_, option)| scored(option)));
    let winner = scored(ranking.entries.get(ranking.chosen)?);
    (!rivals.is_empty()).then(|| format!("{} took {winner} over {rivals}", function_name(ranking)))
}

/// "!g, priority 2: pursued, single-minded".
pub(in crate::debug) fn desire_line(desire: &Desire) -> String {
    let strategy = desire.strategy.map_or(String::new(), |strategy| format!(", {strategy}"));
    let kept = if desire.is_maintained { ", maintained" } else { "" };
    format!(
        "!{}, priority {}{kept}: {}{strategy}",
        bare(&desire.goal),
        number(desire.priority),
        desire.standing
    )
}

impl Inquiry<'_> {
    /// The choices that selection functions made for `entry`'s agent, earlier in the same cycle.
    pub(super) fn rankings(entry: &Entry, wanted: impl Fn(Function) -> bool) -> Vec<Entry> {
        let subject = match entry.record() {
            Record::Selected(selection) => selection.intention,
            record if let Some(Cause::Step(site)) = super::cause_of(record) => site.intention,
            _ => return Vec::new(),
        };
        let earlier = entry.neighbours().filter(|other| other.spot < entry.spot);
        let is_wanted = |other: &Entry| matches!(other.record(), Record::Ranked { intention, ranking, .. } if *intention == subject && wanted(ranking.function));
        earlier.filter(is_wanted).collect()
    }

    pub(super) fn ranking_node(&self, entry: &Entry) -> Option<Node> {
        let Record::Ranked { ranking, .. } = entry.record() else { return None };
        ranking.entries.get(1)?;
        let options = ranking.entries.iter().enumerate().map(|(index, option)| {
            let node = Node::new(NodeKind::Choice, scored(option));
            if index == ranking.chosen { node.noting("chosen") } else { node }
        });
        let kind = if ranking.policy == "random" { NodeKind::Random } else { NodeKind::Choice };
        let node = Node::new(kind, function_name(ranking)).when(entry).with(options);
        Some(node.with(self.proof_nodes(entry, &ranking.evidence.proof)).opened())
    }

    /// What lies behind a record that deliberation made for a commitment.
    pub(super) fn commitment_nodes(&self, entry: &Entry, id: CommitmentId) -> Vec<Node> {
        let turns = self.history.search(Topic::commitment(entry.agent(), id), entry.spot);
        self.weighing(entry)
            .into_iter()
            .chain(turns.filter_map(|turn| self.turn_node(&turn)))
            .collect()
    }

    /// The desires as they were last weighed before a record, or in its cycle.
    fn weighing(&self, entry: &Entry) -> Option<Node> {
        let before = RecordId::end_of(entry.spot.moment);
        let weighed = self
            .history
            .search(Topic::desires(entry.agent()), before)
            .find(|it| matches!(it.record(), Record::Deliberated { .. }))?;
        let Record::Deliberated { desires } = weighed.record() else { return None };
        let lines = desires.iter().map(|desire| Node::new(NodeKind::Choice, desire_line(desire)));
        let node = Node::new(NodeKind::Choice, "it weighed its desires")
            .noting(format!("tick {}", weighed.tick()));
        (desires.len() > 1).then(|| node.when(&weighed).with(lines).opened())
    }

    /// The start or the end of a commitment, with what proved it due.
    fn turn_node(&self, entry: &Entry) -> Option<Node> {
        let (Record::Committed { desire, evidence, .. }
        | Record::Released { desire, evidence, .. }) = entry.record()
        else {
            return None;
        };
        let node = Node::new(NodeKind::Goal, format!("it {}", self.voice.deed(entry.record())))
            .about(&desire.goal);
        let node = node.noting(format!("tick {}", entry.tick())).when(entry);
        Some(
            node.with(self.proof_nodes(entry, &evidence.proof))
                .with(self.cause_nodes(entry))
                .opened(),
        )
    }

    /// The condition that began or ended a commitment, as a clause.
    pub(super) fn condition(&self, entry: &Entry) -> Option<String> {
        let agent = entry.agent();
        // The rule that makes a goal desired or impossible says less than its body.
        let grounds = |evidence: &Evidence| match &evidence.proof[..] {
            [only] if !only.children.is_empty() => self.grounds(agent, &only.children),
            proof => self.grounds(agent, proof),
        };
        Some(match entry.record() {
            Record::Committed { evidence, .. } => match &evidence.proof[..] {
                [desire] if let Some(said) = self.voice.says(agent, &desire.goal) => said,
                [Proof { ground: Ground::Belief { .. }, .. }] => "it simply desires that".into(),
                _ => grounds(evidence),
            },
            Record::Released {
                reason: Release::Achieved | Release::Impossible, evidence, ..
            } => grounds(evidence),
            Record::Released { reason: Release::Unwanted, desire, .. } => self
                .lost_desire(agent, &desire.goal, entry.spot)
                .map_or("the desire for it was gone".into(), |finding| finding.clause),
            Record::Released { .. } => "one of its plans dropped the goal".into(),
            _ => return None,
        })
    }

    /// Why a commitment began or ended.
    pub(super) fn commitment(&self, entry: &Entry) -> Explanation {
        let (name, deed) = (self.voice.name(entry.agent()), self.voice.deed(entry.record()));
        let mut nodes: Vec<Node> = self.turn_node(entry).into_iter().collect();
        match entry.record() {
            Record::Released { commitment, .. } => {
                nodes.extend(self.commitment_nodes(entry, *commitment))
            }
            _ => nodes.extend(self.weighing(entry)),
        }
        let condition = self.condition(entry).unwrap_or_default();
        Explanation::new(
            format!("At tick {} {name} {deed}, because {condition}.", entry.tick()),
            nodes,
        )
    }

    /// The latest start or end of a commitment to such a goal.
    pub(super) fn last_commitment(&self, agent: AgentId, goal: &Term) -> Option<Entry> {
        self.history.search(Topic::desires(agent), self.present()).find(|entry| {
            match entry.record() {
                Record::Committed { desire, .. } | Record::Released { desire, .. } => {
                    pattern::loosely(goal, &desire.goal).is_some()
                }
                _ => false,
            }
        })
    }

    /// Why a goal that is, was or could be desired is not being pursued.
    pub(super) fn unpursued(&self, agent: AgentId, goal: &Term) -> Option<Finding> {
        let desires = mind::agent(&self.now.world, agent)?.mind().desires();
        let last = self.last_commitment(agent, goal);
        let ended = last
            .as_ref()
            .filter(|entry| matches!(entry.record(), Record::Released { .. }))
            .map(|entry| {
                let (deed, condition) =
                    (self.voice.deed(entry.record()), self.condition(entry).unwrap_or_default());
                format!("at tick {} it {deed}, since {condition}", entry.tick())
            });
        let priority = |goal: &Term| {
            desires.iter().find(|it| it.goal == *goal).map_or("?".into(), |it| number(it.priority))
        };
        let mut finding = match desires
            .iter()
            .find(|desire| pattern::loosely(goal, &desire.goal).is_some())
        {
            Some(Desire { goal, priority: own, standing, .. }) => {
                let wanted = bare(goal);
                let clause = match standing {
                    Standing::Pursued => return None,
                    Standing::Preempted(rival) | Standing::Outranked(rival) => {
                        format!(
                            "!{wanted} conflicts with !{}, whose priority is {} against {}",
                            bare(rival),
                            priority(rival),
                            number(*own)
                        )
                    }
                    Standing::Blocked => {
                        format!("no plan for !{wanted} applies, or is left to try")
                    }
                    Standing::Achieved => {
                        ended.unwrap_or_else(|| format!("it believes that {wanted} already holds"))
                    }
                    Standing::Impossible => {
                        ended.unwrap_or_else(|| format!("it believes !{wanted} impossible"))
                    }
                };
                Finding::new(
                    clause,
                    desires.iter().map(|it| Node::new(NodeKind::Choice, desire_line(it))).collect(),
                )
            }
            None => match self.lost_desire(agent, goal, self.present()) {
                Some(finding) => Finding {
                    clause: format!("it does not desire !{}, as {}", bare(goal), finding.clause),
                    aside: ended.filter(|ended| !ended.contains(&finding.clause)),
                    ..finding
                },
                None => Finding::new(ended?, Vec::new()),
            },
        };
        finding.nodes.extend(last.as_ref().and_then(|entry| self.turn_node(entry)));
        Some(finding.near(Nearness::Inapplicable))
    }

    /// Why a goal was not desired at a spot; `None` if no rule could make it so, or one did.
    fn lost_desire(&self, agent: AgentId, goal: &Term, spot: RecordId) -> Option<Finding> {
        let rules = mind::clauses_named(&self.now.world, agent, &Term::atom("desire"));
        let mut heads = rules
            .iter()
            .filter(|rule| rule.as_form().is_some())
            .filter_map(|rule| rule.args().first());
        let head = heads.find(|head| {
            head.args().first().is_some_and(|it| it.predicate() == goal.predicate())
        })?;
        let priority = Term::Var(Var { index: goal.slot_count(), name: "_".into() });
        let wish =
            Term::structure("desire", [goal.clone(), priority].into_iter().take(head.args().len()));
        mind::explain(&self.minds_at(spot), agent, &wish)?.failed?;
        Some(self.lack(agent, &wish, spot))
    }
}
