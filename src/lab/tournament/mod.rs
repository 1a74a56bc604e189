//! Ranking the bots in a folder.
//!
//! An entrant fills a whole side, so it has no partner to let it down. Every crew meets every team
//! of impostors on the same seeds, and games against a faulty entrant count for nobody else.

mod entering;
mod entrants;
mod export;
mod plan;
mod ratings;
mod referee;
mod report;
mod shard;
mod standings;
mod tally;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use self::plan::{MAX_GAMES, ROLES};
use self::plan::{Pairing, Piece, Plan, Played};
use self::referee::{Player, Referee};
use self::shard::ShardFile;
pub(crate) use self::shard::{check_shard, merge};
use self::standings::Standings;
use self::tally::Tally;
use super::shard::Share;
use super::workers::{Progress, in_order};
use crate::agentspeak::term::Symbol;
use crate::arena::{AgentSpec, Overrides, Scenario, game_seed};
use crate::files::{AsText, Diagnostic, Diagnostics, Library, Stored, to_ron};
use crate::game::{Role, Rules};
use crate::submission::Bot;

pub(crate) struct Settings {
    /// For each pairing. Not 0.
    pub games: u64,
    pub seed: u64,
    /// With none, each bot plays the built-in scenario that it was written for.
    pub scenario: Option<String>,
    pub role: Option<Role>,
    pub baseline_only: bool,
    /// Its line-ups are the baseline, and its outside seats are entrants.
    pub overrides: Overrides,
}

pub(crate) struct Tournament {
    plan: Plan,
    settings: Settings,
    /// It has loaded each scenario once, and holds nothing of any submission.
    library: Library,
    /// By division: what opens its scenario, and its rules.
    scenarios: Vec<(String, Rules)>,
    /// The names of the outside seats, which are the first entrants.
    seats: Vec<String>,
    /// By entrant.
    bots: Vec<Option<Bot>>,
}

/// What one thread has compiled.
#[derive(Default)]
struct Loaded {
    /// By division.
    scenarios: BTreeMap<usize, Scenario>,
    /// By entrant and side.
    players: BTreeMap<(usize, usize), Arc<AgentSpec>>,
}

impl Tournament {
    pub fn games(&self, share: Share) -> u64 {
        share.pick(self.plan.pieces()).map(|piece| piece.games.end - piece.games.start).sum()
    }

    pub fn run(
        &self,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
    ) -> Result<Standings, Diagnostics> {
        let mut tally = Tally::new(&self.plan);
        self.play(Share::WHOLE, jobs, progress, |piece, played| tally.add(piece, played))?;
        Ok(Standings::new(&tally))
    }

    /// The text of a shard file.
    pub fn run_shard(
        &self,
        share: Share,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
    ) -> Result<String, Diagnostics> {
        let mut pieces = Vec::new();
        self.play(share, jobs, progress, |_, played| pieces.push(played))?;
        let (fingerprint, plan) = (self.fingerprint(), self.plan.clone());
        Ok(to_ron(&ShardFile {
            version: ShardFile::VERSION,
            share: AsText(share),
            fingerprint,
            plan,
            pieces,
        })?)
    }

    fn play(
        &self,
        share: Share,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
        mut take: impl FnMut(Piece, Played),
    ) -> Result<(), Diagnostics> {
        // By entrant: the first piece against the baseline in which it is known to be withdrawn.
        let withdrawn_in: Vec<_> = self.bots.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let work = |loaded: &mut Loaded, (index, piece): (usize, Piece)| {
            let entrants = [0, 1].map(|side| self.plan.contender(piece.pairing, side).entrant);
            if entrants.iter().flatten().any(|&it| withdrawn_in[it].load(Relaxed) < index) {
                return Ok((piece, Played::default()));
            }
            let played = self.play_piece(loaded, &piece, progress)?;
            let withdrawn = played.withdrawn_sides().filter_map(|side| entrants[side]);
            for entrant in withdrawn.filter(|_| piece.pairing.has_baseline()) {
                withdrawn_in[entrant].fetch_min(index, Relaxed);
            }
            Ok((piece, played))
        };
        in_order(jobs, share.pick(self.plan.pieces().enumerate()), work, |(piece, played)| {
            take(piece, played);
            Ok(())
        })
    }

    fn play_piece(
        &self,
        loaded: &mut Loaded,
        piece: &Piece,
        progress: &Progress,
    ) -> Result<Played, Diagnostics> {
        let scenario = self.seat(loaded, piece.pairing)?;
        let players = [0, 1].map(|side| match self.plan.contender(piece.pairing, side).entrant {
            None => Player::Baseline,
            Some(entrant) => {
                self.seats.get(entrant).map_or(Player::Bot, |name| Player::Outside(name))
            }
        });
        let mut referee = Referee::new(&scenario, &self.settings.overrides.outside, players);
        for index in piece.games.clone() {
            referee.play(game_seed(self.plan.seed, index))?;
            progress.played()?;
            if referee.played.withdrawn_sides().next().is_some() {
                break;
            }
        }
        if !Symbol::has_room() {
            let error =
                Diagnostic::error("the entrants have filled the table of names between them");
            return Err(error
                .hint("play it in parts, with --shard: each has a table of its own")
                .into());
        }
        Ok(referee.played)
    }

    /// The pairing's scenario, with each entrant in every seat of its side.
    fn seat(&self, loaded: &mut Loaded, pairing: Pairing) -> Result<Scenario, Diagnostics> {
        let (overrides, division) = (&self.settings.overrides, pairing.division);
        let mut scenario = match loaded.scenarios.entry(division) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => {
                let name = &self.scenarios[division].0;
                place.insert(Scenario::load(&mut self.library.clone(), name, overrides)?).clone()
            }
        };
        for (side, role) in ROLES.into_iter().enumerate() {
            let Some(entrant) = self.plan.contender(pairing, side).entrant else { continue };
            let player = match (loaded.players.entry((entrant, side)), &self.bots[entrant]) {
                (Entry::Occupied(known), _) => known.into_mut(),
                (Entry::Vacant(place), Some(bot)) => place.insert(bot.load(role)?.0),
                (Entry::Vacant(place), None) => {
                    let (library, name) = (&mut Library::of_submission([]), &self.seats[entrant]);
                    place.insert(AgentSpec::load(library, &overrides.outside, name, None, role)?.0)
                }
            };
            let seats = scenario.players.iter_mut().filter(|seat| seat.role == Some(role));
            seats.for_each(|seat| *seat = Arc::clone(player));
        }
        Ok(scenario)
    }
}
