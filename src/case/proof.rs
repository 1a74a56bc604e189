//! The shortest proof: the fewest findings that leave one set of impostors.

use std::collections::{BTreeSet, VecDeque};

use super::finding::{Conclusion, Finding, all_findings};
use super::puzzle::Puzzle;
use crate::game::{SeatId, SeatSet};

/// The fewest findings to add to those `known`, the lies first, that rule out all but `impostors`.
pub(super) fn shortest(
    puzzle: &Puzzle,
    impostors: SeatSet,
    known: &[Finding],
) -> Option<Vec<Finding>> {
    // A rival is a set of impostors and which of them killed. Each is ruled out by one finding,
    // so a proof is a cover of the rivals.
    let sets = puzzle.theories().into_iter().filter(|&set| set != impostors);
    let rivals: Vec<(SeatSet, SeatId)> =
        sets.flat_map(|set| set.iter().map(move |killer| (set, killer))).collect();
    let reach = |finding: &Finding| {
        rivals.iter().fold(0_u64, |bits, &(set, killer)| {
            let applies = match finding.conclusion {
                Conclusion::Lie(_) => true,
                Conclusion::Alibi(cleared) => cleared.contains(killer),
            };
            bits << 1 | u64::from(applies && (finding.speakers & set).is_empty())
        })
    };
    let every_rival = (1 << rivals.len()) - 1;
    let start = known.iter().fold(0, |bits, it| bits | reach(it));

    let mut steps: Vec<(u64, Finding)> = Vec::new();
    for finding in all_findings(puzzle) {
        let bits = reach(&finding);
        if steps.iter().all(|step| bits & !step.0 != 0) {
            steps.push((bits, finding));
        }
    }
    let (mut seen, mut queue) = (BTreeSet::from([start]), VecDeque::from([(start, Vec::new())]));
    while let Some((done, mut taken)) = queue.pop_front() {
        if done == every_rival {
            taken.sort_unstable();
            return Some(taken.into_iter().map(|at: usize| steps[at].1.clone()).collect());
        }
        // Some step must rule out the first rival that is left, so only those need be tried.
        let next = 1 << done.trailing_ones();
        for (at, (bits, _)) in steps.iter().enumerate() {
            if bits & next != 0 && seen.insert(done | bits) {
                queue.push_back((done | bits, [&taken[..], &[at]].concat()));
            }
        }
    }
    None
}
