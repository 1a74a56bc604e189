//! Settings that give both sides a chance at each number of players.

use std::ops::RangeInclusive;

use super::Tick;

/// With fixed settings, one player more or less would all but decide a voyage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Balance {
    pub impostors: usize,
    pub kill_cooldown: Tick,
}

impl Balance {
    /// The numbers of players that the table covers.
    pub(crate) const PLAYERS: RangeInclusive<usize> = 4..=15;

    pub(crate) fn for_players(players: usize) -> Self {
        let (impostors, kill_cooldown) = match players {
            ..=4 => (1, 16),
            5 => (1, 10),
            6 => (2, 32),
            7 => (2, 24),
            8 => (2, 18),
            9 => (2, 16),
            10 => (2, 9),
            11 => (3, 25),
            12 => (3, 20),
            13 => (3, 18),
            14 => (3, 13),
            _ => (4, 21),
        };
        Self { impostors, kill_cooldown }
    }
}
