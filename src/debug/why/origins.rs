//! From a proof to the beliefs in it, and from a belief or an event to where it came from.

use super::{Inquiry, Node, NodeKind, Thread};
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Location, Term};
use crate::agentspeak::trace::{
    AgentId, BeliefId, Cause, Ground, MessageId, Proof, Record, Release,
};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::voice::{self, bare, written};
use crate::game::GameEvent;

/// A rule deeper in a proof than this is shown folded.
const OPEN_RULES: usize = 2;
/// Gathered answers are shown unfolded if each has a sentence, and they are no more than this.
const OPEN_ANSWERS: usize = 8;
/// A proof deeper than this is cut off.
const DEEPEST_PROOF: usize = 40;

/// What brought a record about, if it says.
pub(in crate::debug) fn cause_of(record: &Record) -> Option<Cause> {
    match record {
        Record::Raised { cause, .. }
        | Record::BeliefAdded { cause, .. }
        | Record::BeliefRemoved { cause, .. }
        | Record::PlanAdded { cause, .. }
        | Record::PlanRemoved { cause, .. }
        | Record::Sent { cause, .. }
        | Record::Paused { cause, .. }
        | Record::Resumed { cause, .. }
        | Record::Dropped { cause, .. } => Some(*cause),
        Record::Step { site, .. } | Record::Tried { site, .. } | Record::Acted { site, .. } => {
            Some(Cause::Step(*site))
        }
        Record::Released { reason: Release::Dropped(cause), .. } => Some(*cause),
        Record::Received { message } => Some(Cause::Message(message.id)),
        _ => None,
    }
}

impl Inquiry<'_> {
    /// The nodes of a proof that was made in `entry`.
    pub(super) fn proof_nodes<'p>(
        &self,
        entry: &Entry,
        proof: impl IntoIterator<Item = &'p Proof>,
    ) -> Vec<Node> {
        self.proof_at(entry.agent(), entry.spot, proof)
    }

    pub(super) fn proof_at<'p>(
        &self,
        agent: AgentId,
        spot: RecordId,
        proof: impl IntoIterator<Item = &'p Proof>,
    ) -> Vec<Node> {
        proof.into_iter().map(|proof| self.proof_node(agent, spot, proof, 0)).collect()
    }

    fn proof_node(&self, agent: AgentId, spot: RecordId, proof: &Proof, depth: usize) -> Node {
        let goal = &proof.goal;
        let node = match &proof.ground {
            Ground::Belief { belief, literal, at } => {
                return self.belief_node(agent, spot, (*belief, literal, *at));
            }
            Ground::Rule { rule } => {
                let node = Node::new(NodeKind::Rule, self.voice.gloss(agent, goal));
                Node { open: depth < OPEN_RULES, ..node.noting("by a rule").at(rule.location()) }
            }
            Ground::Absence => {
                let node = Node::new(NodeKind::Absent, written(goal));
                match goal.args() {
                    [absent] if goal.functor().is_none() => {
                        let lead = Thread::Lack(agent, absent.clone(), spot);
                        return node.about(absent).held_by(agent, spot).leading_to(lead.into());
                    }
                    _ => node,
                }
            }
            Ground::Chance => Node::new(NodeKind::Random, bare(goal)).noting("a random draw"),
            Ground::Gathered if let [_, formula, _] = goal.args() => {
                let is_told = |child: &Proof| self.voice.says(agent, &child.goal).is_some();
                let open =
                    proof.children.len() <= OPEN_ANSWERS && proof.children.iter().all(is_told);
                Node {
                    open,
                    ..Node::new(NodeKind::Test, format!("every answer of {}", written(formula)))
                }
            }
            Ground::Computed | Ground::Gathered => Node::new(NodeKind::Test, bare(goal)),
        };
        let children = proof.children.iter().filter(|_| depth < DEEPEST_PROOF);
        node.about(goal)
            .held_by(agent, spot)
            .with(children.map(|child| self.proof_node(agent, spot, child, depth + 1)))
    }

    /// The record of the latest time that a belief was acquired.
    pub(super) fn acquisition(
        &self,
        agent: AgentId,
        belief: BeliefId,
        before: RecordId,
    ) -> Option<Entry> {
        let mut about = self.history.search(Topic::belief(agent, belief), before);
        about.find(|entry| matches!(entry.record(), Record::BeliefAdded { .. }))
    }

    fn belief_node(
        &self,
        agent: AgentId,
        spot: RecordId,
        (belief, literal, at): (BeliefId, &Term, Location),
    ) -> Node {
        let text = self.voice.gloss(agent, literal);
        let acquired = (at == Location::NOWHERE).then(|| self.acquisition(agent, belief, spot));
        match acquired.flatten() {
            Some(entry) => self.sourced(NodeKind::Belief, text, &entry),
            None => Node::new(NodeKind::Initial, text).noting("from the start").at(at),
        }
        .about(literal)
    }

    /// The event at the bottom of a stack.
    pub(super) fn event_node(&self, raised: &Entry) -> Node {
        let Record::Raised { trigger, cause, .. } = raised.record() else {
            return self.record_node(raised);
        };
        let text = match cause {
            Cause::Goal(_) => format!("what became of that goal raised {}", voice::event(trigger)),
            _ => format!("it all began with {}", voice::event(trigger)),
        };
        self.sourced(NodeKind::Event, text, raised)
    }

    /// A node that notes where its record came from. If that is a ground, it takes that kind;
    /// otherwise it leads on.
    pub(super) fn sourced(&self, kind: NodeKind, text: String, entry: &Entry) -> Node {
        let tick = entry.tick();
        let node = |kind, note: String| Node::new(kind, &text).when(entry).noting(note);
        let leading = |note| node(kind, note).leading_to(Thread::Cause(entry.spot).into());
        match cause_of(entry.record()) {
            Some(Cause::Initial(at)) => node(NodeKind::Initial, "from the start".into()).at(at),
            Some(Cause::Percept) => Node {
                more: self.statement_heard(entry).map(|line| Thread::Line(line).into()),
                ..node(NodeKind::Percept, format!("perceived, tick {tick}"))
            },
            Some(Cause::Host) if entry.beat.is_input => {
                node(NodeKind::Human, format!("your edit, tick {tick}"))
            }
            Some(Cause::Host) => node(NodeKind::Percept, format!("from the game, tick {tick}")),
            Some(Cause::Step(site)) => leading(format!("tick {tick}")).at(site.at),
            Some(Cause::Message(id)) => {
                let sender =
                    self.letter(id, entry.spot).map(|(_, message)| self.voice.word(message.from));
                leading(format!("from {}, tick {tick}", sender.as_deref().unwrap_or("a message")))
            }
            Some(Cause::Commitment(_)) => leading(format!("by deliberation, tick {tick}")),
            Some(Cause::Goal(_)) | None => leading(format!("tick {tick}")),
        }
    }

    /// The line of the game's log that a percept `said(Who, Statement)` tells of.
    fn statement_heard(&self, entry: &Entry) -> Option<usize> {
        let Record::Raised { trigger, .. } = entry.record() else { return None };
        let ([who, words], "said") = (trigger.literal.args(), trigger.literal.name()?.as_str())
        else {
            return None;
        };
        let vocabulary = self.now.world.simulation()?.vocabulary();
        let said = GameEvent::Said {
            seat: vocabulary.seat(who)?,
            statement: vocabulary.statement(words)?,
        };
        self.now
            .world
            .log()
            .get(..entry.beat.events.start)?
            .iter()
            .rposition(|line| line.event == said)
    }

    /// A message, and the record of its sending. Failing that, the record of its arrival.
    pub(super) fn letter(&self, id: MessageId, before: RecordId) -> Option<(Entry, Message)> {
        let mut arrival = None;
        for entry in self.history.search(Topic::message(id), before) {
            match entry.record().clone() {
                Record::Sent { message, .. } => return Some((entry, message)),
                Record::Received { message } => arrival = Some((entry, message)),
                _ => {}
            }
        }
        arrival
    }

    /// What lies behind a record.
    pub(super) fn cause_nodes(&self, entry: &Entry) -> Vec<Node> {
        let agent = entry.agent();
        match cause_of(entry.record()) {
            Some(Cause::Step(site)) => self.chain_nodes(&self.chain(agent, site, entry.spot)),
            Some(Cause::Message(id)) => match self.letter(id, entry.spot) {
                Some((sent, _)) if matches!(sent.record(), Record::Sent { .. }) => {
                    vec![self.record_node(&sent)]
                }
                _ => vec![Node::new(NodeKind::Human, "a message from outside the system")],
            },
            Some(Cause::Commitment(id)) => self.commitment_nodes(entry, id),
            Some(Cause::Goal(goal)) => self.goal_news(entry, goal),
            _ => Vec::new(),
        }
    }

    /// A record in a few words, with its source.
    pub(super) fn record_node(&self, entry: &Entry) -> Node {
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
        let text =
            format!("{} {}", self.voice.name(entry.agent()), self.voice.deed(entry.record()));
        Node { term: term.cloned(), ..self.sourced(kind, text, entry) }
    }

    /// A conjunct that failed in `entry`, which unfolds into the reason.
    pub(super) fn failed_node(
        &self,
        kind: NodeKind,
        text: String,
        entry: &Entry,
        conjunct: &Term,
    ) -> Node {
        let node = Node::new(kind, text).about(conjunct).when(entry);
        if super::lack::has_reasons(conjunct) {
            node.leading_to(Thread::Lack(entry.agent(), conjunct.clone(), entry.spot).into())
        } else {
            node
        }
    }

    /// How a belief reads in a sentence: the author's words, or else the term.
    pub(super) fn held(&self, agent: AgentId, literal: &Term) -> String {
        self.voice.says(agent, literal).unwrap_or_else(|| format!("it believed {}", bare(literal)))
    }
}
