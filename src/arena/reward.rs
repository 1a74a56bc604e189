//! What a learner is paid for.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Something that can be rewarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rewarded {
    /// An action that the game refuses, or letting the advantage go.
    Senseless,
    LoneKill,
    CrowdKill,
    LoneDeceit,
    CrowdDeceit,
    /// A repair that works, or a finished task.
    Repair,
    /// A vote that expels an impostor.
    GoodVote,
    /// A vote that expels a crewmate.
    BadVote,
    /// Any other action.
    Other,
    /// Paid in place of a positive reward whose action wins the game.
    Decisive,
    Win,
    Loss,
    Draw,
}

/// What each outcome pays; nothing if it is not listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rewards(pub(super) Arc<BTreeMap<Rewarded, f64>>);

impl Rewards {
    /// The table of a learner that nobody has given another.
    pub const DEFAULT: &str = "paper";

    pub fn pay(&self, outcome: Rewarded, wins_the_game: bool) -> f64 {
        let usual = self.0.get(&outcome).copied().unwrap_or(0.0);
        match self.0.get(&Rewarded::Decisive) {
            Some(&instead) if wins_the_game && usual > 0.0 => instead,
            _ => usual,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Library;

    #[test]
    fn only_a_rewarded_action_earns_the_winning_bonus() {
        let paper = Rewards::load(&mut Library::new(), "paper").unwrap();
        assert_eq!(paper.pay(Rewarded::LoneKill, false), 10.0);
        assert_eq!(paper.pay(Rewarded::LoneKill, true), 100.0);
        assert_eq!(paper.pay(Rewarded::CrowdKill, true), 0.0);
    }
}
