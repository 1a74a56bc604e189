//! A learning curve that can be drawn from the first games on.

use crate::arena::policy::CurvePoint;

const FIRST_GAMES_PER_POINT: u32 = 5;
const MOST_POINTS: usize = 32;

/// A policy's own curve has one point for a fiftieth of the training, which is slow to watch.
/// This one starts with a few games a point, and joins points in pairs whenever it is full.
pub(super) struct LiveCurve {
    points: Vec<CurvePoint>,
    games_per_point: u32,
}

impl LiveCurve {
    pub fn following(earlier: &[CurvePoint]) -> Self {
        let games_per_point = earlier.first().map_or(FIRST_GAMES_PER_POINT, |first| first.games);
        Self { points: earlier.to_vec(), games_per_point }
    }

    pub fn add(&mut self, game: CurvePoint) {
        game.join(&mut self.points, self.games_per_point);
        if self.points.len() > MOST_POINTS {
            self.games_per_point = self.games_per_point.saturating_mul(2);
            for point in std::mem::take(&mut self.points) {
                point.join(&mut self.points, self.games_per_point);
            }
        }
    }

    pub fn points(&self) -> &[CurvePoint] {
        &self.points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_points_early_and_loses_no_game_as_it_thins() {
        let mut curve = LiveCurve::following(&[]);
        for game in 1..=1000 {
            curve.add(CurvePoint { games: 1, wins: game % 2, reward: 1.0, epsilon: 0.0 });
            let points = curve.points();
            assert!(points.len() <= MOST_POINTS && (game < 20 || points.len() >= 4));
            assert_eq!(points.iter().map(|point| point.games).sum::<u32>(), game);
        }
        assert_eq!(curve.points().iter().map(|point| point.wins).sum::<u32>(), 500);
    }
}
