//! Bradley and Terry's model for two roles: a crew of strength c beats impostors of strength m
//! with chance c / (c + m). The ratio of the two baselines is the advantage of the side.
//!
//! Every pairing plays the same seeds, so its games are not independent of another pairing's. The
//! intervals therefore come from a jackknife, which fits again without each group of seeds in turn.

use super::plan::{BASELINE, BySide};
use crate::lab::stats::{Estimate, Z, student};

/// The groups that the seeds are dealt into.
pub(super) const GROUPS: usize = 25;
/// Elo's scale: 400 points are odds of ten to one.
const POINTS_PER_LOG: f64 = 400.0 / std::f64::consts::LN_10;
const MAX_ROUNDS: usize = 10_000;
const TOLERANCE: f64 = 1e-10;

/// Games that the crew won, that the impostors won, and that were drawn.
pub(super) type Outcomes = [u32; 3];

/// A side, and a place among its contenders.
pub(super) type Id = (usize, usize);

/// What one pairing gave, for each group of seeds.
pub(super) struct Record<'a> {
    pub contenders: BySide<usize>,
    pub groups: &'a [Outcomes],
}

pub(super) struct Ratings {
    /// Logarithms of strengths.
    fit: BySide<Vec<f64>>,
    /// The same without each group of seeds.
    refits: Vec<BySide<Vec<f64>>>,
    /// What each one's variance would be if all games were independent.
    variances: BySide<Vec<f64>>,
}

/// A contender's games against one opponent.
struct Score {
    opponent: usize,
    won: f64,
    lost: f64,
}

impl Ratings {
    /// Only games against an opponent that `counts` say anything of a contender, so the others have
    /// no effect on anyone's rating. The baselines count, and everyone has met them.
    pub fn new(records: &[Record<'_>], counts: &BySide<Vec<bool>>) -> Self {
        let scores = scores(records, counts, None);
        let strengths = fit(&scores, counts);
        let variance = |(side, at): Id| {
            let information = scores[side][at].iter().map(|it| {
                let (own, other) = (strengths[side][at], strengths[1 - side][it.opponent]);
                (it.won + it.lost) * own * other / ((own + other) * (own + other))
            });
            1.0 / information.sum::<f64>()
        };
        let variances =
            [0, 1].map(|side| (0..counts[side].len()).map(|at| variance((side, at))).collect());
        let logs = |strengths: BySide<Vec<f64>>| {
            strengths.map(|side| side.into_iter().map(libm::log).collect())
        };
        let groups = records.first().map_or(0, |it| it.groups.len());
        let refit = |group| logs(fit(&self::scores(records, counts, Some(group)), counts));
        Self {
            refits: (0..groups).filter(|_| groups > 1).map(refit).collect(),
            variances,
            fit: logs(strengths),
        }
    }

    /// In points above the baseline of its role.
    pub fn rating(&self, (side, at): Id) -> Estimate {
        self.difference((side, at), (side, BASELINE))
    }

    /// In points. A bot that won or lost every game has no spread for the jackknife to see, so the
    /// interval is never narrower than independent games would make it.
    pub fn difference(&self, one: Id, other: Id) -> Estimate {
        let gap = |fit: &BySide<Vec<f64>>| fit[one.0][one.1] - fit[other.0][other.1];
        let mut margin =
            Z * (self.variances[one.0][one.1] + self.variances[other.0][other.1]).sqrt();
        if let groups @ 2.. = self.refits.len() {
            let n = groups as f64;
            let mean = self.refits.iter().map(gap).sum::<f64>() / n;
            let squares: f64 =
                self.refits.iter().map(|it| (gap(it) - mean) * (gap(it) - mean)).sum();
            margin = margin.max(student(groups as u64 - 1) * (squares * (n - 1.0) / n).sqrt());
        }
        Estimate::around(POINTS_PER_LOG * gap(&self.fit), POINTS_PER_LOG * margin)
    }
}

/// A draw is half a win. Each contender is also given about one drawn game, spread over its
/// opponents, which keeps the rating of a perfect score finite.
fn scores(
    records: &[Record<'_>],
    counts: &BySide<Vec<bool>>,
    left_out: Option<usize>,
) -> BySide<Vec<Vec<Score>>> {
    let [crews, impostors] = counts.each_ref().map(|side| side.iter().filter(|&&it| it).count());
    let extra = 0.5 / crews.min(impostors) as f64;
    let mut scores: BySide<Vec<Vec<Score>>> =
        counts.each_ref().map(|side| side.iter().map(|_| Vec::new()).collect());
    for Record { contenders, groups } in records {
        let kept = groups.iter().enumerate().filter(|(group, _)| Some(*group) != left_out);
        let total =
            |outcome: usize| kept.clone().map(|(_, it)| f64::from(it[outcome])).sum::<f64>();
        let points = [0, 1].map(|side| total(side) + total(2) / 2.0 + extra);
        for side in (0..2).filter(|&side| counts[1 - side][contenders[1 - side]]) {
            let score =
                Score { opponent: contenders[1 - side], won: points[side], lost: points[1 - side] };
            scores[side][contenders[side]].push(score);
        }
    }
    scores
}

/// By Newman's iteration (JMLR 24, 2023). Those that count are fitted together, and then each of
/// the others against them.
fn fit(scores: &BySide<Vec<Vec<Score>>>, counts: &BySide<Vec<bool>>) -> BySide<Vec<f64>> {
    let mut strengths = counts.each_ref().map(|side| vec![1.0; side.len()]);
    let all = (0..2).flat_map(|side| (0..counts[side].len()).map(move |at| (side, at)));
    let (together, apart): (Vec<Id>, Vec<Id>) = all
        .filter(|&(side, at)| !scores[side][at].is_empty())
        .partition(|&(side, at)| counts[side][at]);
    for group in std::iter::once(&together[..]).chain(apart.chunks(1)) {
        for _ in 0..MAX_ROUNDS {
            let mut largest_change = 0.0_f64;
            for &(side, at) in group {
                let (own, mut gained, mut lost) = (strengths[side][at], 0.0, 0.0);
                for score in &scores[side][at] {
                    let other = strengths[1 - side][score.opponent];
                    gained += score.won * other / (own + other);
                    lost += score.lost / (own + other);
                }
                strengths[side][at] = gained / lost;
                largest_change = largest_change.max((gained / lost / own - 1.0).abs());
            }
            if largest_change < TOLERANCE {
                break;
            }
        }
    }
    strengths
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Logarithms of strengths. The crew has an advantage of 0.4.
    const TRUTH: BySide<[f64; 4]> = [[0.4, -0.6, 0.5, 1.4], [0.0, -1.0, 0.3, 0.8]];

    /// Each contender's luck depends on the seed alone, so one game tells much of its others.
    fn tournament(rng: &mut Xoshiro256PlusPlus) -> Ratings {
        let mut groups = vec![[[0; 3]; GROUPS]; 16];
        for game in 0..100 {
            let luck: [f64; 4] = std::array::from_fn(|_| rng.random());
            for (pairing, groups) in groups.iter_mut().enumerate() {
                let chance = 1.0 / (1.0 + libm::exp(TRUTH[1][pairing % 4] - TRUTH[0][pairing / 4]));
                groups[game % GROUPS][usize::from(luck[pairing / 4] >= chance)] += 1;
            }
        }
        let records = groups
            .iter()
            .enumerate()
            .map(|(at, groups)| Record { contenders: [at / 4, at % 4], groups });
        Ratings::new(&records.collect::<Vec<_>>(), &[vec![true; 4], vec![true; 4]])
    }

    #[test]
    fn intervals_cover_the_truth_although_seeds_are_shared() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut covered, mut covered_if_independent) = (0, 0);
        for _ in 0..100 {
            let mut ratings = tournament(rng);
            let count = |ratings: &Ratings| {
                let covers = |&at: &usize| {
                    let (rating, truth) = (ratings.rating((0, at)), TRUTH[0][at] - TRUTH[0][0]);
                    (rating.low..rating.high).contains(&(POINTS_PER_LOG * truth))
                };
                (1..4).filter(covers).count()
            };
            covered += count(&ratings);
            ratings.refits.clear();
            covered_if_independent += count(&ratings);
        }
        assert!((272..=297).contains(&covered), "{covered} of 300");
        assert!(covered_if_independent < 240, "{covered_if_independent} of 300");
    }

    #[test]
    fn a_perfect_score_has_a_finite_rating_and_an_interval() {
        let records = [
            Record { contenders: [0, 0], groups: &[[7, 3, 0], [8, 2, 0]] },
            Record { contenders: [1, 0], groups: &[[10, 0, 0], [10, 0, 0]] },
        ];
        let ratings = Ratings::new(&records, &[vec![true, false], vec![true]]);
        let points = |odds: f64| (400.0 * libm::log10(odds)).round();
        assert_eq!(ratings.difference((0, 0), (1, 0)).value.round(), points(15.5 / 5.5));
        let rating = ratings.rating((0, 1));
        assert_eq!(rating.value.round(), points((20.5 / 0.5) / (15.5 / 5.5)));
        assert!(rating.high - rating.low > 400.0 && rating.high.is_finite());
    }
}
