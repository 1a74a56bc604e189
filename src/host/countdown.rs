//! A deadline that is shown in whole seconds.

use std::time::{Duration, Instant};

/// What it shows changes only when it is due, so that no other event shows in its timing.
#[derive(Clone, Copy)]
pub(super) struct Countdown {
    ends: Instant,
    seconds_left: u64,
}

impl Countdown {
    pub(super) fn new(now: Instant, length: Duration) -> Self {
        let mut countdown = Self { ends: now + length, seconds_left: 0 };
        countdown.update(now);
        countdown
    }

    pub(super) fn seconds_left(self) -> u64 {
        self.seconds_left
    }

    pub(super) fn due(self) -> Instant {
        self.ends - Duration::from_secs(self.seconds_left.saturating_sub(1))
    }

    /// Tells whether the time is up.
    pub(super) fn update(&mut self, now: Instant) -> bool {
        let left = self.ends.saturating_duration_since(now);
        self.seconds_left = left.as_secs() + u64::from(left.subsec_nanos() > 0);
        left.is_zero()
    }
}
