//! Records a proof while the solver finds it.

use crate::agentspeak::beliefs::Clause;
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::code::{Op, Query};
use crate::agentspeak::trace::{Evidence, Ground, Proof};

/// A proof is for people, so only so much of a long one is kept.
const MAX_DEPTH: u32 = 40;
const MAX_NOTES: usize = 2_000;
const MAX_GATHERED: usize = 64;

pub(super) struct ProofRecorder<'a> {
    query: &'a Query,
    base: u32,
    open: Vec<OpenCondition<'a>>,
    depth: u32,
    /// How many top-level conjuncts have been reached, and the evidence on reaching the last.
    reached: usize,
    furthest: Evidence,
    /// For each search for all answers: where its notes start, and the proofs of its answers.
    gatherings: Vec<(usize, Vec<Proof>)>,
}

/// A condition that holds so far. Its variables are read when the proof is complete.
struct OpenCondition<'a> {
    depth: u32,
    /// `None` for a variable that stands for a formula, which only groups its children.
    condition: Option<(Placed<'a>, Ground)>,
    children: Vec<Proof>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    open: u32,
    depth: u32,
}

impl<'a> ProofRecorder<'a> {
    pub(super) fn new(query: &'a Query, base: u32) -> Self {
        let (open, gatherings, furthest) = Default::default();
        Self { query, base, open, depth: 0, reached: 0, furthest, gatherings }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { open: self.open.len() as u32, depth: self.depth }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        self.open.truncate(mark.open as usize);
        self.depth = mark.depth;
    }

    /// Called before each instruction, to see how far the query itself gets.
    pub(super) fn arrive(&mut self, caller: u32, ops: &[Op], next: u32, bindings: &Bindings) {
        if caller != 0 || !std::ptr::eq(ops, &*self.query.ops) {
            return;
        }
        if let Some((_, conjunct)) =
            self.query.conjuncts.get(self.reached).filter(|it| it.0 == next)
        {
            self.reached += 1;
            let failed = Some(bindings.shown(conjunct.at(self.base)));
            self.furthest = Evidence { proof: tree(&self.open, bindings), failed };
        }
    }

    fn push(&mut self, condition: Option<(Placed<'a>, Ground)>, children: Vec<Proof>) {
        if self.depth == 0 || (self.depth <= MAX_DEPTH && self.open.len() < MAX_NOTES) {
            self.open.push(OpenCondition { depth: self.depth, condition, children });
        }
    }

    pub(super) fn note(&mut self, goal: Placed<'a>, ground: Ground) {
        self.push(Some((goal, ground)), Vec::new());
    }

    pub(super) fn use_clause(&mut self, goal: Placed<'a>, clause: &Clause) {
        let belief = clause.id;
        match &clause.rule {
            None => self
                .note(goal, Ground::Belief { belief, literal: clause.head.full(), at: clause.at }),
            Some(rule) => {
                self.note(goal, Ground::Rule { rule: rule.term.clone() });
                self.depth += 1;
            }
        }
    }

    pub(super) fn enter_transparently(&mut self) {
        self.push(None, Vec::new());
        self.depth += 1;
    }

    pub(super) fn leave(&mut self) {
        self.depth -= 1;
    }

    pub(super) fn start_gathering(&mut self) {
        self.gatherings.push((self.open.len(), Vec::new()));
    }

    pub(super) fn gather(&mut self, bindings: &Bindings) {
        if let Some((start, proofs)) =
            self.gatherings.last_mut().filter(|it| it.1.len() < MAX_GATHERED)
        {
            proofs.extend(tree(&self.open[*start..], bindings));
        }
    }

    pub(super) fn finish_gathering(&mut self, call: Placed<'a>) {
        let (_, proofs) = self.gatherings.pop().unwrap_or_default();
        self.push(Some((call, Ground::Gathered)), proofs);
    }

    pub(super) fn conclude(self, holds: bool, bindings: &Bindings) -> Evidence {
        if holds {
            Evidence { proof: tree(&self.open, bindings), failed: None }
        } else {
            self.furthest
        }
    }
}

/// Nests notes by their depth.
fn tree(mut open: &[OpenCondition<'_>], bindings: &Bindings) -> Vec<Proof> {
    let mut proofs = Vec::new();
    while let Some((note, rest)) = open.split_first() {
        let (inner, after) =
            rest.split_at(rest.iter().take_while(|it| it.depth > note.depth).count());
        let mut children = note.children.clone();
        children.extend(tree(inner, bindings));
        match &note.condition {
            Some((goal, ground)) => {
                proofs.push(Proof {
                    goal: bindings.shown(*goal),
                    ground: ground.clone(),
                    children,
                });
            }
            None => proofs.extend(children),
        }
        open = after;
    }
    proofs
}
