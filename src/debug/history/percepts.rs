//! The record of each percept that still holds, so that an old one is cited without re-execution.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entry::Entry;
use super::step_cache::size_of;
use crate::agentspeak::trace::{AgentId, BeliefId, Cause, Record};
use crate::debug::target::StepRecord;
use crate::debug::time::Moment;

/// The most that is kept, in the units of the step cache. A step counts once for each percept.
const CAPACITY: usize = 100_000;

/// For some beliefs, the latest record of their acquisition, and the size of its step.
#[derive(Clone, Default)]
pub(super) struct HeldPercepts {
    entries: FxHashMap<(AgentId, BeliefId), (Entry, usize)>,
    size: usize,
}

impl HeldPercepts {
    pub fn note(&mut self, moment: Moment, step: &Arc<StepRecord>) {
        let mut step_size = None;
        for entry in Entry::all(moment, Arc::clone(step)) {
            let (Record::BeliefAdded { belief, cause, .. }
            | Record::BeliefRemoved { belief, cause, .. }) = *entry.record()
            else {
                continue;
            };
            let key = (entry.agent(), belief);
            self.size -= self.entries.remove(&key).map_or(0, |(_, size)| size);
            if cause == Cause::Percept && matches!(entry.record(), Record::BeliefAdded { .. }) {
                let size = *step_size.get_or_insert_with(|| size_of(step));
                if self.size + size <= CAPACITY {
                    self.size += size;
                    self.entries.insert(key, (entry, size));
                }
            }
        }
    }

    pub fn get(&self, agent: AgentId, belief: BeliefId) -> Option<&Entry> {
        self.entries.get(&(agent, belief)).map(|(entry, _)| entry)
    }

    /// Forgets what came after `moment`.
    pub fn truncate(&mut self, moment: Moment) {
        self.entries.retain(|_, (entry, _)| entry.id.moment <= moment);
        self.size = self.entries.values().map(|(_, size)| size).sum();
    }
}
