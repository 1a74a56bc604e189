//! A steady rate, with room for a burst.

use std::time::{Duration, Instant};

pub(crate) struct RateLimit {
    /// What one unit costs.
    cost: Duration,
    burst: Duration,
    /// When all that was spent will have been paid for.
    paid_at: Option<Instant>,
}

impl RateLimit {
    pub(crate) fn new(per_second: u32, at_once: u32) -> Self {
        let cost = Duration::from_secs(1) / per_second;
        Self { cost, burst: cost * (at_once - 1), paid_at: None }
    }

    /// How long until more may be spent.
    pub(crate) fn delay(&self, now: Instant) -> Duration {
        let owed = self.paid_at.map_or(Duration::ZERO, |at| at.saturating_duration_since(now));
        owed.saturating_sub(self.burst)
    }

    pub(crate) fn spend(&mut self, units: u32, now: Instant) {
        self.paid_at = Some(self.paid_at.map_or(now, |at| at.max(now)) + self.cost * units);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_a_long_rest_earns_only_one_more() {
        let (mut limit, start) = (RateLimit::new(10, 3), Instant::now());
        for now in [start, start + Duration::from_secs(3600)] {
            for _ in 0..3 {
                assert_eq!(limit.delay(now), Duration::ZERO);
                limit.spend(1, now);
            }
            assert_eq!(limit.delay(now), Duration::from_millis(100));
        }
    }
}
