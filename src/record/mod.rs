//! What carries over from one sitting to the next: the player's games, cases and dossiers.

mod contents;
mod file;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use self::contents::{
    CaseName, CaseProgress, Dossier, FIRST_CASES, FinishedCase, PlayedGame, PlayerRecord, Streak,
    Tally, UnfinishedCase,
};
pub(crate) use self::file::parse;
pub(crate) use self::store::{Loaded, load, update};
