//! One reason why something did not happen, and how near it came to happening.

use std::cmp::Reverse;
use std::sync::Arc;

use super::explanation::{Explanation, Node, NodeKind};
use super::reason::{Reason, Silence};
use super::words::Words;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::EventId;
use crate::debug::history::RecordId;
use crate::debug::pattern;

/// A reason, and the nodes that bear it out.
#[derive(Clone)]
pub(super) struct Finding {
    pub reason: Reason,
    /// What would have stopped it whatever the agent had done, to be told first.
    pub before: Option<Reason>,
    /// A second reason, worth a sentence of its own.
    pub aside: Option<Reason>,
    /// What would still stand in the way if this were put right.
    pub besides: Option<Reason>,
    pub nodes: Vec<Node>,
    pub miss: Miss,
    /// The belief whose absence it comes down to.
    pub lacks: Option<Term>,
    /// Whether `miss` allows for what else that belief would change.
    pub is_weighed: bool,
    /// A plan that was not chosen, and the goal or belief that it would have posted.
    pub would_post: Option<(Arc<Plan>, Term)>,
    /// The event at which things went another way.
    pub fork: Option<EventId>,
    /// The choice of a plan at which they did.
    pub occasion: Option<RecordId>,
    /// Whether that was for an earlier choice than the latest, and things may have changed since.
    pub is_stale: bool,
    /// Why the world would have refused it in any case.
    pub refusal: Option<Reason>,
    /// The finding further up that this one follows from.
    pub root: Option<Box<Finding>>,
}

/// How far something was from happening. The nearest miss is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Miss {
    /// How many things would have had to be otherwise.
    pub obstacles: u32,
    pub stage: Stage,
    /// How many conditions held before the first that did not.
    pub held: Reverse<u32>,
}

/// How far a plan got, furthest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Begun,
    Inapplicable,
    Outranked,
    /// It was stopped at an event further up.
    Above,
    Mismatched,
    /// Its event arose, but only for earlier choices.
    Past,
    NeverArose,
}

impl Miss {
    pub fn new(obstacles: u32, stage: Stage) -> Self {
        Self { obstacles, stage, held: Reverse(0) }
    }

    pub fn further(self, obstacles: u32, stage: Stage) -> Self {
        Self { obstacles: self.obstacles + obstacles, stage, ..self }
    }
}

impl Finding {
    pub fn new(reason: Reason, nodes: Vec<Node>) -> Self {
        let miss = Miss::new(1, Stage::Inapplicable);
        Self {
            reason,
            before: None,
            aside: None,
            besides: None,
            nodes,
            miss,
            lacks: None,
            is_weighed: false,
            would_post: None,
            fork: None,
            occasion: None,
            is_stale: false,
            refusal: None,
            root: None,
        }
    }

    /// A finding with nothing behind it.
    pub fn told(words: Words<'_>, reason: Reason) -> Self {
        let node = Node::new(NodeKind::Note, words.clause(&reason));
        Self::new(reason, vec![node])
    }

    pub fn near(self, obstacles: u32, stage: Stage) -> Self {
        Self { miss: Miss { obstacles, stage, ..self.miss }, ..self }
    }

    pub fn comes_down_to(&self, condition: &Term) -> bool {
        self.lacks.as_ref().is_some_and(|lacks| pattern::exactly(condition, lacks).is_some())
    }

    pub fn adding(self, aside: Option<Reason>) -> Self {
        Self { aside, ..self }
    }

    /// The same finding, as a part of a wider reason.
    pub fn within(self, wider: impl FnOnce(Box<Reason>) -> Reason) -> Self {
        Self { reason: wider(self.reason.into()), ..self }
    }

    /// The same finding, with its nodes under `node`.
    pub fn under(mut self, node: Node) -> Self {
        self.nodes = vec![node.with(self.nodes).opened()];
        self
    }

    pub fn explain(self, words: Words<'_>, headline: &str) -> Explanation {
        let aside: String = self
            .aside
            .iter()
            .chain(&self.besides)
            .chain(&self.refusal)
            .map(|it| words.sentence(it))
            .collect();
        let reason = words.clause(&self.reason);
        let summary = match &self.before {
            // Its plans were not the cause, and may last have run for another choice.
            Some(first) => {
                let is_lasting = self.reason.is_in_program()
                    || matches!(
                        self.reason,
                        Reason::Event(_, Silence::Never) | Reason::Learner(..)
                    );
                let plans = if is_lasting { words.sentence(&self.reason) } else { String::new() };
                format!("{headline}.{}{plans}", words.sentence(first))
            }
            None => format!("{headline} because {reason}.{aside}"),
        };
        Explanation::new(summary, self.nodes)
    }
}
