//! What the record holds, and the figures that follow from it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use chrono::NaiveDate;

use crate::arena::Level;
use crate::game::{Character, Role};

/// The numbers of the cases that teach the game.
pub(crate) const FIRST_CASES: RangeInclusive<u8> = 1..=5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PlayerRecord {
    /// The oldest first, as are the cases.
    pub games: Vec<PlayedGame>,
    pub cases: Vec<FinishedCase>,
    /// The latest to be worked on is the last.
    pub unfinished_cases: Vec<UnfinishedCase>,
    /// Those of [`FIRST_CASES`] that are done.
    pub first_cases: BTreeSet<u8>,
    /// By the name of the character's program.
    pub dossiers: BTreeMap<String, Dossier>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayedGame {
    pub scenario: String,
    pub map: String,
    pub players: usize,
    pub seed: u64,
    pub role: Role,
    /// `None` in a game that has no levels.
    pub level: Option<Level>,
    /// `None` for a draw.
    pub winner: Option<Role>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FinishedCase {
    pub code: String,
    /// As it is shown: "easy".
    pub grade: String,
    pub solved: bool,
    pub hints: u32,
    pub dead_ends: u32,
    pub wrong_answers: u32,
    /// The date whose daily case it was.
    pub daily: Option<NaiveDate>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CaseName {
    Code(String),
    First(u8),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnfinishedCase {
    pub name: CaseName,
    pub daily: Option<NaiveDate>,
    pub seconds: u32,
    pub progress: CaseProgress,
}

/// What a player has done in a case. An answer is given by its place among the case's answers.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CaseProgress {
    pub asked: Vec<usize>,
    /// The answers of each pick that added to the notes, the oldest first.
    pub picks: Vec<Vec<usize>>,
    /// The answers of the latest hint.
    pub hinted: Vec<usize>,
    pub hints: u32,
    pub dead_ends: u32,
    pub wrong_answers: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Dossier {
    pub name: String,
    pub blurb: String,
    /// The games finished with it aboard, and how many of them it was an impostor in.
    pub games: u32,
    pub as_impostor: u32,
    /// `None` until it is uncovered.
    pub tell: Option<String>,
}

/// So many won or solved, of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub won: usize,
    pub of: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Streak {
    pub current: usize,
    pub best: usize,
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(results: I) -> Self {
        let add = |Self { won, of }, is_won| Self { won: won + usize::from(is_won), of: of + 1 };
        results.into_iter().fold(Self::default(), add)
    }
}

impl FromIterator<bool> for Streak {
    fn from_iter<I: IntoIterator<Item = bool>>(results: I) -> Self {
        results.into_iter().fold(Self::default(), Self::after)
    }
}

impl Streak {
    fn after(self, is_won: bool) -> Self {
        let current = if is_won { self.current + 1 } else { 0 };
        Self { current, best: self.best.max(current) }
    }
}

impl PlayedGame {
    pub(crate) fn is_won(&self) -> bool {
        self.winner == Some(self.role)
    }

    fn is_same_deal(&self, other: &Self) -> bool {
        *self == Self { winner: self.winner, ..other.clone() }
    }
}

impl PlayerRecord {
    /// Only the first finish of a deal counts, since after it the player knows the roles.
    pub(crate) fn note_game(&mut self, game: PlayedGame, cast: &[(&Character, Role)]) {
        if self.games.iter().any(|earlier| earlier.is_same_deal(&game)) {
            return;
        }
        self.games.push(game);
        for &(character, role) in cast {
            let dossier = self.dossier(character);
            dossier.games = dossier.games.saturating_add(1);
            dossier.as_impostor =
                dossier.as_impostor.saturating_add((role == Role::Impostor).into());
        }
    }

    /// Tells whether this is the code's first finish. Only that counts, since after it the player
    /// knows the answer.
    pub(crate) fn note_case(&mut self, case: FinishedCase) -> bool {
        if let Some(earlier) = self.cases.iter_mut().find(|earlier| earlier.code == case.code) {
            earlier.daily = earlier.daily.or(case.daily);
            return false;
        }
        self.cases.push(case);
        true
    }

    pub(crate) fn note_unfinished(&mut self, case: UnfinishedCase) {
        self.forget_unfinished(&case.name);
        self.unfinished_cases.push(case);
    }

    pub(crate) fn forget_unfinished(&mut self, name: &CaseName) {
        self.unfinished_cases.retain(|it| it.name != *name);
    }

    /// Tells whether the tell is new to the player.
    pub(crate) fn note_tell(&mut self, character: &Character) -> bool {
        let earlier = self.dossier(character).tell.replace(character.tell.clone());
        earlier.as_ref() != Some(&character.tell)
    }

    fn dossier(&mut self, character: &Character) -> &mut Dossier {
        let dossier = self.dossiers.entry(character.agent.clone()).or_default();
        dossier.name.clone_from(&character.name);
        dossier.blurb.clone_from(&character.blurb);
        dossier
    }

    /// The run of dates whose daily case was solved. Today's is not missed until the day is over.
    pub(crate) fn daily_streak(&self, today: NaiveDate) -> Streak {
        let dailies: BTreeMap<NaiveDate, bool> =
            self.cases.iter().filter_map(|case| Some((case.daily?, case.solved))).collect();
        let (mut streak, mut last) = (Streak::default(), NaiveDate::MIN);
        for (&date, &solved) in dailies.range(..=today) {
            if last.succ_opt() != Some(date) {
                streak.current = 0;
            }
            (streak, last) = (streak.after(solved), date);
        }
        if (today - last).num_days() > 1 { streak.after(false) } else { streak }
    }
}
