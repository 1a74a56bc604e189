//! Saved states at even intervals, thinned so that their number stays bounded.

use crate::debug::time::Moment;

/// Once there are this many, every second one goes. A seek therefore re-executes at most
/// `2 / CAPACITY` of a long run.
const CAPACITY: usize = 128;
/// Of a state so large that `CAPACITY` copies would have more parts than this, fewer are kept.
const MOST_PARTS: usize = 4_000_000;
const LEAST_CAPACITY: usize = 4;
const FIRST_SPACING: u64 = 64;

/// What is known of the stretch between two checkpoints; it outlives the thinning of either.
pub(super) trait Summary: Default {
    /// Takes in the summary of the stretch that follows.
    fn absorb(&mut self, later: Self);
}

/// State `i` is that of moment `i * spacing`, and its summary covers the moments up to the next.
#[derive(Clone)]
pub(super) struct Checkpoints<State, S> {
    spacing: u64,
    saved: Vec<(State, S)>,
}

impl<State: Clone, S: Summary> Checkpoints<State, S> {
    pub(super) fn new(start: State) -> Self {
        Self { spacing: FIRST_SPACING, saved: vec![(start, S::default())] }
    }

    /// Saves `state` if `moment` is the next one due. `parts` measures it.
    pub(super) fn offer(&mut self, moment: Moment, state: &State, parts: impl Fn(&State) -> usize) {
        if moment.0 != self.spacing * self.saved.len() as u64 {
            return;
        }
        self.saved.push((state.clone(), S::default()));
        let capacity = (MOST_PARTS / parts(state).max(1)).clamp(LEAST_CAPACITY, CAPACITY);
        while self.saved.len() > capacity {
            self.thin();
        }
    }

    fn thin(&mut self) {
        let mut old = std::mem::take(&mut self.saved).into_iter();
        while let Some((state, mut summary)) = old.next() {
            if let Some((_, later)) = old.next() {
                summary.absorb(later);
            }
            self.saved.push((state, summary));
        }
        self.spacing *= 2;
    }

    fn index_at(&self, moment: Moment) -> usize {
        usize::try_from(moment.0 / self.spacing).unwrap_or(usize::MAX).min(self.saved.len() - 1)
    }

    /// The latest checkpoint that is not after `moment`.
    pub(super) fn at_or_before(&self, moment: Moment) -> (Moment, &State) {
        let index = self.index_at(moment);
        (Moment(index as u64 * self.spacing), &self.saved[index].0)
    }

    /// The latest checkpoint whose state is still `early`, which must hold up to some moment only.
    pub(super) fn last_where(&self, early: impl Fn(&State) -> bool) -> Moment {
        let count = self.saved.partition_point(|(state, _)| early(state));
        Moment(count.saturating_sub(1) as u64 * self.spacing)
    }

    /// The summary that covers the step which led to `moment`, and the checkpoint it starts from.
    pub(super) fn summary(&self, moment: Moment) -> (Moment, &S) {
        let index = self.index_at(moment.previous());
        (Moment(index as u64 * self.spacing), &self.saved[index].1)
    }

    pub(super) fn summary_mut(&mut self, moment: Moment) -> &mut S {
        let index = self.index_at(moment.previous());
        &mut self.saved[index].1
    }

    /// Forgets the states after `moment`. The last summary may now claim more than happened.
    pub(super) fn truncate(&mut self, moment: Moment) {
        self.saved.truncate(self.index_at(moment) + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Steps(u64);

    impl Summary for Steps {
        fn absorb(&mut self, later: Self) {
            self.0 += later.0;
        }
    }

    #[test]
    fn few_copies_are_kept_of_a_large_state() {
        let mut checkpoints = Checkpoints::<u64, Steps>::new(0);
        (1..=10_000).for_each(|step| checkpoints.offer(Moment(step), &step, |_| MOST_PARTS / 10));
        assert!((5..=10).contains(&checkpoints.saved.len()));
    }

    #[test]
    fn thinning_bounds_the_number_kept_and_the_distance_to_the_nearest() {
        const LENGTH: u64 = 300_000;
        let mut checkpoints = Checkpoints::<u64, Steps>::new(0);
        for step in 1..=LENGTH {
            checkpoints.summary_mut(Moment(step)).0 += 1;
            checkpoints.offer(Moment(step), &step, |_| 1);
            assert!(checkpoints.saved.len() <= CAPACITY);
        }
        for wanted in (0..=LENGTH).step_by(997) {
            let (moment, &state) = checkpoints.at_or_before(Moment(wanted));
            assert_eq!(moment.0, state);
            assert!(wanted - state <= LENGTH / 64);
        }
        assert_eq!(checkpoints.saved.iter().map(|(_, steps)| steps.0).sum::<u64>(), LENGTH);
    }
}
