//! The records of recently visited steps. What is not here is made again by re-execution.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{Candidate, Proof, Record, Verdict};
use crate::debug::target::StepRecord;
use crate::debug::time::Moment;

const PAGE_LENGTH: u64 = 64;
/// The most steps, records and parts of proofs that are kept, together.
const CAPACITY: usize = 150_000;

/// Pages of consecutive steps. The page written longest ago goes first.
#[derive(Clone, Default)]
pub(super) struct StepCache {
    pages: IndexMap<u64, Vec<Arc<StepRecord>>, FxBuildHasher>,
    size: usize,
}

fn locate(moment: Moment) -> (u64, usize) {
    let step = moment.previous().0;
    (step / PAGE_LENGTH, (step % PAGE_LENGTH) as usize)
}

pub(super) fn size_of(step: &Arc<StepRecord>) -> usize {
    // A record keeps its terms alive after the agent has let them go.
    fn of_term(term: &Term) -> usize {
        1 + term.weight() as usize / 128
    }
    fn of_proof(proof: &[Proof]) -> usize {
        proof.iter().map(|condition| of_term(&condition.goal) + of_proof(&condition.children)).sum()
    }
    let of_candidate = |candidate: &Candidate| match &candidate.verdict {
        Verdict::Tested(evidence) => 1 + of_proof(&evidence.proof),
        _ => 1,
    };
    let records = step.records.iter().map(|(_, record)| match record {
        Record::Selected(selection) => {
            1 + selection.candidates.iter().map(of_candidate).sum::<usize>()
        }
        Record::Tried { evidence, .. } => 1 + of_proof(&evidence.proof),
        Record::Raised { trigger, .. } => of_term(&trigger.literal),
        Record::Step { formula: term, .. }
        | Record::BeliefAdded { literal: term, .. }
        | Record::Acted { term, .. } => of_term(term),
        Record::Sent { message, .. } => of_term(&message.content),
        _ => 1,
    });
    1 + records.sum::<usize>()
}

impl StepCache {
    /// The moment just before the page of `moment`.
    pub fn page_start(moment: Moment) -> Moment {
        Moment(locate(moment).0 * PAGE_LENGTH)
    }

    /// The last moment on the page of `moment`.
    pub fn page_end(moment: Moment) -> Moment {
        Moment((locate(moment).0 + 1) * PAGE_LENGTH)
    }

    pub fn get(&self, moment: Moment) -> Option<Arc<StepRecord>> {
        let (page, line) = locate(moment);
        self.pages.get(&page)?.get(line).cloned()
    }

    /// Keeps a step if it begins a page or continues one.
    pub fn write(&mut self, moment: Moment, step: &Arc<StepRecord>) {
        let (number, line) = locate(moment);
        while line == 0 && self.size > CAPACITY {
            self.forget_oldest();
        }
        if line != self.pages.get(&number).map_or(0, Vec::len) {
            return;
        }
        self.pages.entry(number).or_default().push(Arc::clone(step));
        self.size += size_of(step);
    }

    fn forget_oldest(&mut self) {
        let quarter = self.pages.len().div_ceil(4);
        let forgotten = self.pages.drain(..quarter).flat_map(|(_, page)| page);
        self.size -= forgotten.map(|step| size_of(&step)).sum::<usize>();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_its_latest_steps_and_no_more_than_fit() {
        let (mut step_cache, step) = (StepCache::default(), Arc::new(StepRecord::default()));
        let last = 3 * CAPACITY as u64;
        (1..=last).for_each(|at| step_cache.write(Moment(at), &step));
        assert!(step_cache.get(Moment(last)).is_some());
        assert!(step_cache.get(Moment(1)).is_none());
        assert!(Arc::strong_count(&step) <= CAPACITY + 2 * PAGE_LENGTH as usize);
    }
}
