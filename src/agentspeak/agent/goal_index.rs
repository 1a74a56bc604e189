//! Finds the intentions that may have a goal, without looking at them all.
//!
//! The index is built when an agent with many intentions first looks for a goal, and given up when
//! keeping it would cost more than building it again.

use std::collections::BTreeMap;

use super::intention::{Goal, Intention, Slot};
use super::literal_index::LiteralIndex;
use super::{Mind, QueryEffects};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::EventId;

/// Up to this many intentions, a scan beats an index.
const SCAN_LIMIT: usize = 32;

#[derive(Clone, Default)]
pub(super) struct GoalIndex {
    index: LiteralIndex<(Slot, EventId)>,
    /// What is in the index. A goal that has ended stays until a search comes across it.
    literals: BTreeMap<(Slot, EventId), Term>,
    posts_left: usize,
}

fn goals_of(intention: &Intention) -> impl Iterator<Item = &Goal> {
    let frames = intention.frames().iter().rev().filter(|frame| !frame.is_inline);
    intention.posted().into_iter().chain(frames.map(|frame| &frame.goal))
}

impl GoalIndex {
    fn of(mind: &Mind) -> Self {
        let mut index = Self::default();
        for (slot, intention) in mind.intentions.live() {
            goals_of(intention).for_each(|goal| index.insert(slot, goal));
        }
        Self { posts_left: 4 * (index.literals.len() + mind.intentions.all().len()), ..index }
    }

    fn insert(&mut self, slot: Slot, goal: &Goal) {
        self.index.insert(goal.literal.literal(), (slot, goal.id));
        self.literals.insert((slot, goal.id), goal.literal.literal().clone());
    }
}

impl QueryEffects {
    /// Called when a goal is posted, and again when it gets a plan.
    pub(super) fn note_goal(&mut self, slot: Slot, goal: &Goal) {
        self.goal_index.take_if(|index| index.posts_left == 0);
        if let Some(index) = &mut self.goal_index {
            index.posts_left -= 1;
            index.insert(slot, goal);
        }
    }

    /// The intentions that may have a goal like `pattern`, oldest first.
    pub(in crate::agentspeak) fn intentions_like(
        &mut self,
        mind: &Mind,
        pattern: &Term,
    ) -> Vec<Slot> {
        if mind.intentions.all().len() <= SCAN_LIMIT || pattern.functor().is_none() {
            return mind.intentions.live().into_iter().map(|(slot, _)| slot).collect();
        }
        let index = self.goal_index.get_or_insert_with(|| Box::new(GoalIndex::of(mind)));
        let mut slots = Vec::new();
        for entry @ (slot, id) in index.index.candidates(pattern).collect::<Vec<_>>() {
            let intention = &mind.intentions[slot];

            let is_gone = goals_of(intention).take_while(|it| it.id >= id).all(|it| it.id != id);
            if !is_gone {
                slots.push(slot);
            } else if let Some(literal) = index.literals.remove(&entry) {
                index.index.remove(&literal, entry);
            }
        }
        slots.sort_by_key(|&slot| mind.intentions[slot].id);
        slots.dedup();
        slots
    }
}
