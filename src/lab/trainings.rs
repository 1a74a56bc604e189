//! How the trainings of one row differ: each one's result, and intervals across them.

use serde::Serialize;

use super::Unit;
use super::experiment::Column;
use super::stats::{Estimate, Sample};
use crate::arena::policy::CurvePoint;

/// A row's figures with the training, and not the game, as the unit.
#[derive(Debug, Serialize)]
pub(crate) struct AcrossTrainings {
    /// For each measure, the mean of the trainings. A row that does not train has that of its games.
    pub estimates: Vec<Option<Estimate>>,
    /// From the row of `against`.
    pub differences: Vec<Option<Estimate>>,
    pub trainings: Vec<TrainingResult>,
    pub curve: Vec<MeanPoint>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TrainingResult {
    /// From 1.
    pub run: u32,
    pub seed: u64,
    /// The measured games that it played.
    pub games: u64,
    pub estimates: Vec<Option<Estimate>>,
}

/// A point of the mean learning curve.
#[derive(Debug, Serialize)]
pub(crate) struct MeanPoint {
    /// Training games up to here.
    pub games: u64,
    pub wins: Estimate,
    pub reward: Estimate,
}

/// The trainings of one row, as they finish.
#[derive(Clone, Default)]
pub(super) struct TrainingLog {
    results: Vec<TrainingResult>,
    curve: Vec<PointSamples>,
}

#[derive(Clone, Default)]
struct PointSamples {
    games: u64,
    wins: Sample,
    /// The games won and played at this point, in all the trainings.
    pooled: (u64, u64),
    reward: Sample,
}

impl TrainingLog {
    pub fn add(&mut self, result: TrainingResult, curve: &[CurvePoint]) {
        self.results.push(result);
        self.curve.resize_with(self.curve.len().max(curve.len()), PointSamples::default);
        let mut games = 0;
        for (samples, point) in self.curve.iter_mut().zip(curve).filter(|(_, it)| it.games > 0) {
            games += u64::from(point.games);
            samples.games = games;
            samples.wins.add(f64::from(point.wins) / f64::from(point.games));
            samples.pooled.0 += u64::from(point.wins.min(point.games));
            samples.pooled.1 += u64::from(point.games);
            samples.reward.add(point.reward / f64::from(point.games));
        }
    }

    pub fn count(&self) -> usize {
        self.results.len()
    }

    /// Each training plays games of its own, so their spread holds that of the games too.
    /// `pooled` has the estimates from all their games together.
    pub fn means(&self, columns: &[Column], pooled: &[Option<Estimate>]) -> Vec<Option<Estimate>> {
        let of_column = |(at, column): (usize, &Column)| {
            let mut sample = Sample::default();
            let values = self.results.iter().filter_map(|training| training.estimates[at]);
            values.for_each(|estimate| sample.add(estimate.value));
            mean(&sample, pooled[at].filter(|_| column.unit == Unit::Share))
        };
        columns.iter().enumerate().map(of_column).collect()
    }

    pub fn with(
        &self,
        estimates: Vec<Option<Estimate>>,
        differences: Vec<Option<Estimate>>,
    ) -> AcrossTrainings {
        let point = |it: &PointSamples| {
            let pooled = (it.pooled.1 > 0).then(|| Estimate::share(it.pooled.0, it.pooled.1));
            let (wins, reward) = (mean(&it.wins, pooled)?, mean(&it.reward, None)?);
            Some(MeanPoint { games: it.games, wins, reward })
        };
        let curve = self.curve.iter().filter_map(point).collect();
        AcrossTrainings { estimates, differences, trainings: self.results.clone(), curve }
    }
}

/// A few trainings can agree by chance, so the interval of a share is at least as wide on each side
/// as that of their `pooled` games.
fn mean(sample: &Sample, pooled: Option<Estimate>) -> Option<Estimate> {
    let mean = sample.mean().filter(|mean| mean.value.is_finite() && !mean.high.is_infinite())?;
    let Some(games) = pooled.filter(|_| mean.has_interval()) else { return Some(mean) };
    let (below, above) = (games.value - games.low, games.high - games.value);
    let (low, high) = (mean.low.min(mean.value - below), mean.high.max(mean.value + above));
    Some(Estimate { low: low.max(0.0), high: high.min(1.0), ..mean })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trainings_that_agree_are_no_surer_than_their_games() {
        let across = |shares: &[f64], games: Estimate| {
            let mut sample = Sample::default();
            shares.iter().for_each(|&share| sample.add(share));
            mean(&sample, Some(games)).unwrap()
        };
        let none = Estimate::share(0, 6);
        assert_eq!(across(&[0.0; 3], none), none);
        assert!(!across(&[0.0], none).has_interval());
        let spread = across(&[0.4, 0.5, 0.6], Estimate::share(1500, 3000));
        assert!(spread.low < 0.26 && spread.high > 0.74, "{spread:?}");
    }
}
