//! Estimates with 95% intervals.

use serde::Serialize;

/// The normal quantile that leaves 2.5% above it.
pub(super) const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub value: f64,
    /// Both bounds are NaN, which JSON shows as `null`, if there is no interval.
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A share, with Wilson's score interval. `trials` is not 0.
    pub fn share(successes: u64, trials: u64) -> Self {
        let n = trials as f64;
        let value = successes as f64 / n;
        let shrink = 1.0 + Z * Z / n;
        let centre = (value + Z * Z / (2.0 * n)) / shrink;
        let half = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / shrink;
        let low = if successes == 0 { 0.0 } else { centre - half };
        Self { value, low, high: if successes == trials { 1.0 } else { centre + half } }
    }

    /// The difference of two independent estimates. For shares this is Newcombe's interval.
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - libm::hypot(self.value - self.low, other.high - other.value),
            high: value + libm::hypot(self.high - self.value, other.value - other.low),
        }
    }

    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    pub fn has_interval(self) -> bool {
        !self.low.is_nan()
    }

    /// For drawing: a missing interval becomes a point.
    pub fn drawable(self) -> Self {
        Self { low: self.low.min(self.value), high: self.high.max(self.value), ..self }
    }

    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// A running mean and spread, by Welford's method.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sample {
    pub count: u64,
    pub sum: f64,
    squared_deviations: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        let before = if self.count == 0 { value } else { self.sum / self.count as f64 };
        self.count += 1;
        self.sum += value;
        self.squared_deviations += (value - before) * (value - self.sum / self.count as f64);
    }

    /// With Student's interval. One value alone has no spread to judge by.
    pub fn mean(&self) -> Option<Estimate> {
        let n = (self.count > 0).then_some(self.count as f64)?;
        let value = self.sum / n;
        let half = match self.count {
            1 => f64::NAN,
            count => student(count - 1) * (self.squared_deviations.max(0.0) / (n - 1.0) / n).sqrt(),
        };
        Some(Estimate::around(value, half))
    }

    /// For values that are all 0 or 1.
    pub fn share(&self) -> Option<Estimate> {
        (self.count > 0).then(|| Estimate::share(self.sum as u64, self.count))
    }
}

/// Student's 97.5% quantile: from a table while Fisher's expansion is too rough.
pub(super) fn student(freedom: u64) -> f64 {
    const FIRST: [f64; 15] = [
        12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004,
        2.262_157, 2.228_139, 2.200_985, 2.178_813, 2.160_369, 2.144_787, 2.131_450,
    ];
    FIRST.get(freedom as usize - 1).copied().unwrap_or_else(|| {
        // Abramowitz and Stegun, 26.7.5.
        let s = Z * Z;
        let terms = [
            (s + 1.0) / 4.0,
            ((5.0 * s + 16.0) * s + 3.0) / 96.0,
            (((3.0 * s + 19.0) * s + 17.0) * s - 15.0) / 384.0,
            ((((79.0 * s + 776.0) * s + 1482.0) * s - 1920.0) * s - 945.0) / 92_160.0,
        ];
        Z * (1.0 + terms.iter().rfold(0.0, |rest, term| (term + rest) / freedom as f64))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(estimate: Estimate) -> String {
        format!("{:.4} {:.4}", estimate.low, estimate.high)
    }

    /// The worked examples of Newcombe's two papers in Statistics in Medicine 17 (1998).
    #[test]
    fn shares_and_their_differences_match_published_intervals() {
        assert_eq!(bounds(Estimate::share(81, 263)), "0.2553 0.3662");
        assert_eq!(bounds(Estimate::share(0, 20)), "0.0000 0.1611");
        assert_eq!(bounds(Estimate::share(56, 70).minus(Estimate::share(48, 80))), "0.0524 0.3339");
    }

    #[test]
    fn a_mean_has_students_interval() {
        let mut sample = Sample::default();
        assert_eq!(sample.mean(), None);
        sample.add(1.0);
        assert!(!sample.mean().unwrap().excludes_zero());
        [2.0, 3.0, 4.0, 5.0].into_iter().for_each(|value| sample.add(value));
        // 3 ± 2.776 × √(2.5 / 5)
        assert_eq!(bounds(sample.mean().unwrap()), "1.0368 4.9632");
        let published = [
            (1, "12.7062"),
            (8, "2.3060"),
            (9, "2.2622"),
            (10, "2.2281"),
            (16, "2.1199"),
            (20, "2.0860"),
            (120, "1.9799"),
        ];
        for (freedom, quantile) in published {
            assert_eq!(format!("{:.4}", student(freedom)), quantile);
        }
    }
}
