//! What a mind holds, for the limit on memory.

use super::intention::State;
use super::{Agent, Mind};
use crate::agentspeak::term::Census;

/// About what each takes, with its overheads and without its terms.
const CLAUSE_BYTES: u64 = 128;
const PLAN_BYTES: u64 = 512;
const INTENTION_BYTES: u64 = 512;
const FRAME_BYTES: u64 = 128;
const PREDICATE_BYTES: u64 = 128;

impl Agent {
    pub(in crate::agentspeak) fn count_memory(&self, census: &mut Census) {
        self.count_with_room(census, 1);
    }

    /// The lists of clauses and of frames have room for so many times what they hold.
    fn count_with_room(&self, census: &mut Census, room: u64) {
        let Mind { beliefs, plans, intentions, timers, .. } = &self.mind;
        for (address, clauses) in beliefs.tables() {
            if census.is_new(address) {
                for clause in clauses {
                    census.add_bytes(room * CLAUSE_BYTES);
                    census.add_term(
                        clause.rule.as_ref().map_or(clause.head.literal(), |it| &it.term),
                    );
                    let many = clause.head.many_annotations();
                    many.iter().flat_map(|it| it.iter()).for_each(|it| census.add_term(it));
                }
            }
        }
        if census.is_new(std::sync::Arc::as_ptr(plans) as usize) {
            for plan in plans.iter() {
                census.add_bytes(PLAN_BYTES);
                census.add_term(&plan.term);
            }
        }
        for intention in intentions.all() {
            census
                .add_bytes(INTENTION_BYTES + room * FRAME_BYTES * intention.frames().len() as u64);
            intention.bindings.count_memory(census);
            let goals =
                intention.frames().iter().map(|frame| &frame.goal).chain(intention.posted());
            goals.for_each(|goal| census.add_term(goal.literal.literal()));
            let loops = intention.frames().iter().filter_map(|frame| frame.in_loop.as_ref());
            loops.for_each(|innermost| innermost.count_memory(census));
            if let State::Acting(_, action) = &intention.state {
                census.add_term(action);
            }
        }
        timers.count_memory(census);
    }

    /// With what is too small to matter in one system, but not in the many states of a search.
    pub(crate) fn count_all_memory(&self, census: &mut Census) {
        // A copy of a list is full, so the next push doubles it.
        self.count_with_room(census, 2);
        let predicates = self.mind.beliefs.predicates().count() as u64;
        let own = size_of::<Self>() + size_of_val(&self.percepts[..]);
        census.add_bytes(own as u64 + PREDICATE_BYTES * predicates);
    }

    /// What it takes even if it believes and intends nothing.
    pub(crate) fn fixed_bytes(&self) -> usize {
        size_of::<Self>() + INTENTION_BYTES as usize * self.mind.intentions.all().len()
    }

    /// Frees all that it holds, once it has been stopped.
    pub(in crate::agentspeak) fn clear_mind(&mut self) {
        self.mind = Mind { intentions: self.mind.intentions.emptied(), ..Mind::default() };
        (self.effects.goal_index, self.effects.memo) = Default::default();
    }
}
