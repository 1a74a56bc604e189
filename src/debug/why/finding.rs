//! One reason why something did not happen.

use super::explanation::{Explanation, Node, NodeKind};
use crate::debug::phrases;

/// A reason, and the nodes that bear it out.
#[derive(Default)]
pub(super) struct Finding {
    pub clause: String,
    /// A second clause, worth a sentence of its own.
    pub aside: Option<String>,
    pub nodes: Vec<Node>,
    /// Nothing at all was found to bear on it.
    pub is_blank: bool,
    /// Of several findings, that which got nearest to happening is told.
    pub nearness: Nearness,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nearness {
    #[default]
    NeverArose,
    /// It was stopped at an event further up.
    Above,
    Mismatched,
    Outranked,
    Inapplicable,
    Begun,
}

impl Finding {
    pub fn new(clause: String, nodes: Vec<Node>) -> Self {
        Self { clause, nodes, ..Self::default() }
    }

    /// A finding with nothing behind it.
    pub fn told(clause: String) -> Self {
        Self::new(clause.clone(), vec![Node::new(NodeKind::Note, clause)])
    }

    /// The first clause that is added is the one that is told.
    pub fn add(&mut self, clause: String, node: Node) {
        if self.clause.is_empty() {
            self.clause = clause;
        }
        self.nodes.push(node);
    }

    pub fn explain(self, headline: &str) -> Explanation {
        let aside =
            self.aside.map_or(String::new(), |aside| format!(" {}.", phrases::capitalised(&aside)));
        Explanation::new(format!("{headline} because {}.{aside}", self.clause), self.nodes)
    }

    /// For a step of the wanted name whose arguments are not the wanted ones.
    pub fn otherwise(self) -> Self {
        Self {
            clause: format!(
                "its plans only have that action with other arguments, and {}",
                self.clause
            ),
            ..self
        }
    }

    pub fn near(self, nearness: Nearness) -> Self {
        Self { nearness, ..self }
    }

    pub fn merge(findings: Vec<Self>) -> Option<Self> {
        let best = findings.iter().rev().max_by_key(|finding| finding.nearness)?;
        let (clause, aside, nearness) = (best.clause.clone(), best.aside.clone(), best.nearness);
        Some(Self {
            clause,
            aside,
            nearness,
            is_blank: false,
            nodes: findings.into_iter().flat_map(|it| it.nodes).collect(),
        })
    }
}
