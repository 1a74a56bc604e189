//! Saved states at even intervals, thinned so that their number stays bounded.

use crate::debug::time::Moment;

/// Once there are this many, every second one goes. A seek therefore re-executes at most
/// `2 / CAPACITY` of a long run.
const CAPACITY: usize = 128;
/// Of a state so large that `CAPACITY` copies would have more parts than this, fewer are kept.
const MOST_PARTS: usize = 4_000_000;
const LEAST_CAPACITY: usize = 4;
const FIRST_SPACING: u64 = 64;

/// State `i` is that of moment `i * spacing`.
#[derive(Clone)]
pub(super) struct Checkpoints<State> {
    spacing: u64,
    saved: Vec<State>,
}

impl<State: Clone> Checkpoints<State> {
    pub(super) fn new(start: State) -> Self {
        Self { spacing: FIRST_SPACING, saved: vec![start] }
    }

    /// Saves `state` if `moment` is the next one due. `parts` measures it.
    pub(super) fn offer(&mut self, moment: Moment, state: &State, parts: impl Fn(&State) -> usize) {
        if moment.0 != self.spacing * self.saved.len() as u64 {
            return;
        }
        self.saved.push(state.clone());
        let capacity = (MOST_PARTS / parts(state).max(1)).clamp(LEAST_CAPACITY, CAPACITY);
        while self.saved.len() > capacity {
            self.thin();
        }
    }

    fn thin(&mut self) {
        self.saved = std::mem::take(&mut self.saved).into_iter().step_by(2).collect();
        self.spacing *= 2;
    }

    /// Whether copies of the state are small enough, and checkpoints far enough apart, for some
    /// more copies between them to pay.
    pub(super) fn has_room_between(&self, steps: u64) -> bool {
        self.spacing > steps && self.saved.len() >= CAPACITY / 2
    }

    fn index_at(&self, moment: Moment) -> usize {
        usize::try_from(moment.0 / self.spacing).unwrap_or(usize::MAX).min(self.saved.len() - 1)
    }

    /// The latest checkpoint that is not after `moment`.
    pub(super) fn at_or_before(&self, moment: Moment) -> (Moment, &State) {
        let index = self.index_at(moment);
        (Moment(index as u64 * self.spacing), &self.saved[index])
    }

    /// The latest checkpoint whose state is still `early`, which must hold up to some moment only.
    pub(super) fn last_where(&self, early: impl Fn(&State) -> bool) -> Moment {
        let count = self.saved.partition_point(early);
        Moment(count.saturating_sub(1) as u64 * self.spacing)
    }

    /// Forgets the states after `moment`.
    pub(super) fn truncate(&mut self, moment: Moment) {
        self.saved.truncate(self.index_at(moment) + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_copies_are_kept_of_a_large_state() {
        let mut checkpoints = Checkpoints::<u64>::new(0);
        (1..=10_000).for_each(|step| checkpoints.offer(Moment(step), &step, |_| MOST_PARTS / 10));
        assert!((5..=10).contains(&checkpoints.saved.len()));
    }

    #[test]
    fn thinning_bounds_the_number_kept_and_the_distance_to_the_nearest() {
        const LENGTH: u64 = 300_000;
        let mut checkpoints = Checkpoints::<u64>::new(0);
        for step in 1..=LENGTH {
            checkpoints.offer(Moment(step), &step, |_| 1);
            assert!(checkpoints.saved.len() <= CAPACITY);
        }
        for wanted in (0..=LENGTH).step_by(997) {
            let (moment, &state) = checkpoints.at_or_before(Moment(wanted));
            assert_eq!(moment.0, state);
            assert!(wanted - state <= LENGTH / 64);
        }
    }
}
