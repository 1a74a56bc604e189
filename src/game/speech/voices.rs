//! Choosing each speaker's words.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::character::Character;
use super::wording::Wording;
use crate::game::SeatId;

/// Sets the stream of wordings apart from that of the game with the same seed.
const STREAM: u64 = 0x776f_7264_696e_6773;

/// It has a generator of its own, so that no phrasing changes a game.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct Voices {
    /// By seat.
    pub cast: Vec<Option<Arc<Character>>>,
    rng: Xoshiro256PlusPlus,
    /// Each seat's latest phrasing of each kind, by its place among the character's.
    latest: Vec<(SeatId, usize)>,
}

impl Voices {
    pub fn new(seats: usize, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ STREAM);
        Self { cast: vec![None; seats], rng, latest: Vec::new() }
    }

    /// A character with several phrasings of a kind never uses one twice running.
    pub fn speak(&mut self, speaker: SeatId, wording: &Wording) -> String {
        let Some(character) = &self.cast[speaker.index()] else { return wording.plain() };
        let has_own = character.phrasings.iter().any(|it| it.kind == wording.kind);
        let kind = if has_own { wording.kind } else { wording.kind.broader() };
        let fits = |at: &usize| character.phrasings.get(*at).is_some_and(|it| it.kind == kind);
        let last = self.latest.iter().position(|(seat, at)| *seat == speaker && fits(at));
        let last = last.map(|entry| self.latest.swap_remove(entry).1);
        let others = (0..character.phrasings.len()).filter(|at| fits(at) && Some(*at) != last);
        let Some(chosen) = others.choose(&mut self.rng).or(last) else { return wording.plain() };
        self.latest.push((speaker, chosen));
        wording.phrased(&character.phrasings[chosen].text)
    }
}
