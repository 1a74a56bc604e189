//! Answers to "why?", built from what was recorded and from the states as they were.

mod cells;
mod deeds;
mod deliberation;
mod explanation;
mod failure;
mod finding;
mod frames;
mod guards;
mod idle;
mod lack;
mod logged;
mod lost_mail;
mod not;
mod obstacles;
mod origins;
mod reasons;
mod setbacks;

use std::collections::{BTreeSet, VecDeque};

pub(super) use self::cells::remarks;
pub(super) use self::deeds::call_in;
pub(super) use self::deliberation::desire_line;
pub(crate) use self::explanation::{Explanation, Node, NodeKind, Place, sparkline};
pub(super) use self::origins::cause_of;
use super::Moment;
use super::history::{History, Position, RecordId};
use super::voice::Voice;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, EventId, IntentionId};

/// The most nodes that are unfolded unasked, and the deepest.
const MOST_UNFOLDED: usize = 2_000;
const DEEPEST_UNFOLDED: usize = 48;
const ORIGINS_UNFOLDED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    LastAction(AgentId),
    /// By its index in the game's log.
    GameEvent(usize),
    Belief(AgentId, Term),
    Goal(AgentId, Term),
    Intention(AgentId, IntentionId),
    Cell {
        agent: AgentId,
        state: Term,
        action: Term,
    },
    /// An action, goal, belief or message: whichever the term turns out to be.
    Term(AgentId, Term),
    Not(AgentId, Term),
    Idle(AgentId),
    LastFailure(AgentId),
    Follow(Lead),
}

/// Something in the past that can be asked about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lead(Thread);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thread {
    /// What brought a record about.
    Cause(RecordId),
    /// The plan that handled an event.
    Frame(AgentId, EventId),
    /// Why a line of the game's log came about.
    Line(usize),
    /// Why a formula was false.
    Lack(AgentId, Term, RecordId),
    /// How a Q cell, as a state and an action, came by its value.
    Cell(AgentId, Term, Term, Moment),
}

impl From<Thread> for Lead {
    fn from(thread: Thread) -> Self {
        Self(thread)
    }
}

impl Question {
    pub(super) fn about(spot: RecordId) -> Self {
        Self::Follow(Thread::Cause(spot).into())
    }
}

/// The past, as seen from one moment.
pub(super) struct Inquiry<'a> {
    history: &'a History,
    now: &'a Position,
    voice: Voice<'a>,
}

impl<'a> Inquiry<'a> {
    pub fn new(history: &'a History, now: &'a Position) -> Self {
        Self { history, now, voice: Voice(&now.world) }
    }

    fn present(&self) -> RecordId {
        RecordId::end_of(self.now.moment)
    }

    pub fn answer(&self, question: &Question) -> Explanation {
        if self.now.world.minds().is_none() {
            return Explanation::plain("The minds of this recording are unavailable at this tick.");
        }
        match question {
            Question::LastAction(agent) => self.last_action(*agent),
            Question::GameEvent(index) => self.game_event(*index),
            Question::Belief(agent, literal) => self.belief(*agent, literal),
            Question::Goal(agent, goal) => self.goal(*agent, goal),
            Question::Intention(agent, intention) => self.intention(*agent, *intention),
            Question::Cell { agent, state, action } => {
                self.cell(*agent, state, action, self.now.moment)
            }
            Question::Term(agent, term) => self.term(*agent, term),
            Question::Not(agent, term) => self.why_not(*agent, term),
            Question::Idle(agent) => self.idle(*agent),
            Question::LastFailure(agent) => self.last_failure(*agent),
            Question::Follow(Lead(Thread::Cause(spot)))
                if let Some(entry) = self.history.entry(*spot) =>
            {
                self.record(&entry)
            }
            Question::Follow(lead) => {
                Explanation::new("This is what lies behind it.", self.behind(lead))
            }
        }
    }

    fn behind(&self, Lead(thread): &Lead) -> Vec<Node> {
        match thread {
            Thread::Cause(spot) => {
                self.history.entry(*spot).map(|entry| self.cause_nodes(&entry)).unwrap_or_default()
            }
            Thread::Frame(agent, id) => {
                let frame = self.frame(*agent, *id, RecordId::end_of(self.history.frontier()));
                frame.iter().map(|frame| self.plan_node(frame).opened()).collect()
            }
            Thread::Line(index) => {
                let Explanation { summary, nodes } = self.game_event(*index);
                std::iter::once(Node::new(NodeKind::Note, summary)).chain(nodes).collect()
            }
            Thread::Lack(agent, formula, spot) => self.lack(*agent, formula, *spot).nodes,
            Thread::Cell(agent, state, action, moment) => {
                self.cell(*agent, state, action, *moment).nodes
            }
        }
    }

    /// Works out the children of a node that has a lead.
    pub fn unfold(&self, node: &mut Node) {
        if let Some(lead) = node.more.take() {
            node.children.extend(self.behind(&lead));
        }
    }

    /// Unfolds every node in view that is fewer than `leads` leads from the top, nearest first; with
    /// no limit, it opens every node too.
    /// What has been unfolded once is not unfolded again.
    pub fn unfold_all(&self, nodes: &mut [Node], leads: usize) {
        let mut seen = BTreeSet::new();
        let opens_all = leads == usize::MAX;
        let is_wanted = |kind| match kind {
            NodeKind::Note => false,
            NodeKind::Absent | NodeKind::PassedOver => opens_all,
            _ => true,
        };
        let mut waiting: VecDeque<_> = nodes.iter_mut().map(|node| (node, leads, 0)).collect();
        while let Some((node, mut leads, depth)) = waiting.pop_front() {
            let has_room = leads > 0 && seen.len() < MOST_UNFOLDED && depth < DEEPEST_UNFOLDED;
            match node.more.clone().filter(|_| has_room && is_wanted(node.kind)) {
                Some(lead) if seen.insert(lead.clone()) => {
                    self.unfold(node);
                    leads -= 1;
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
                waiting.extend(node.children.iter_mut().map(|child| (child, leads, depth + 1)));
            }
        }
    }

    /// Unfolds each belief, event and message in view as far as the plans that brought it about,
    /// for a reader who cannot unfold them with a key.
    pub fn unfold_origins(&self, nodes: &mut [Node]) {
        let mut seen = BTreeSet::new();
        let identity = |node: &Node| (node.moment, node.text.clone());
        let shown: BTreeSet<_> = nodes.iter().map(identity).collect();
        let mut waiting: VecDeque<_> = nodes.iter_mut().collect();
        while let Some(node) = waiting.pop_front() {
            let is_origin =
                matches!(node.kind, NodeKind::Belief | NodeKind::Event | NodeKind::Message);
            if is_origin
                && seen.len() < ORIGINS_UNFOLDED
                && node.more.clone().is_some_and(|lead| seen.insert(lead))
            {
                self.unfold(node);
                node.children.retain(|child| !shown.contains(&identity(child)));
                let plans = node.children.iter_mut().filter(|child| child.kind == NodeKind::Plan);
                plans.enumerate().for_each(|(depth, plan)| {
                    plan.open = node.kind == NodeKind::Message && depth == 0
                });
                node.open = true;
            }
            if node.open {
                waiting.extend(&mut node.children);
            }
        }
    }
}
