//! Searching a batch of games for those in which a breakpoint fires.

use std::fmt;
use std::num::NonZeroUsize;

use serde::Serialize;

use super::page::{grouped, interval};
use super::stats::Estimate;
use super::workers::{Progress, in_order};
use super::{Batch, Unit, blocks, command};
use crate::arena::game_seed;
use crate::debug::Search;
use crate::files::{Diagnostics, printable, shell_word};
use crate::game::Tick;
use crate::launch;

/// How many of the games that are found are listed.
const LISTED: usize = 5;

/// What `motive sim --find --json` prints.
#[derive(Debug, Serialize)]
pub(crate) struct Found {
    breakpoint: String,
    games: u64,
    /// The games in which it fired at least once.
    found: u64,
    rate: Estimate,
    examples: Vec<Example>,
    /// These open the first example: in the interface, and without it.
    watch: Option<String>,
    debug: Option<String>,
    /// Of the names in the breakpoint that nothing defines.
    notices: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Example {
    seed: u64,
    tick: Tick,
    text: String,
}

impl Batch<'_> {
    pub fn find(
        &self,
        breakpoint: &str,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
    ) -> Result<Found, Diagnostics> {
        let notices =
            launch::search(self.library.clone(), self.scenario, self.overrides, breakpoint)?
                .notices;
        let search_block = |loaded: &mut Option<Search>, block: std::ops::Range<u64>| {
            let search = match loaded {
                Some(search) => search,
                None => loaded.insert(launch::search(
                    self.library.clone(),
                    self.scenario,
                    self.overrides,
                    breakpoint,
                )?),
            };
            let mut hits = Vec::new();
            for seed in block.map(|index| game_seed(self.seed, index)) {
                hits.extend(search.first_hit(seed)?.map(|(tick, text)| Example {
                    seed,
                    tick,
                    text,
                }));
                progress.played()?;
            }
            Ok(hits)
        };
        let (mut found, mut examples) = (0, Vec::new());
        in_order(jobs, blocks(self.games), search_block, |hits| {
            found += hits.len() as u64;
            examples.extend(hits);
            examples.truncate(LISTED);
            Ok(())
        })?;
        let opening = |verb, flags: String| {
            let first: &Example = examples.first()?;
            Some(format!(
                "{} --seed {} {flags}",
                command(verb, self.scenario, self.overrides),
                first.seed
            ))
        };
        let commands = format!("-x {} -x continue", shell_word(&format!("break {breakpoint}")));
        Ok(Found {
            breakpoint: breakpoint.to_owned(),
            games: self.games,
            found,
            rate: Estimate::share(found, self.games),
            watch: opening("watch", commands.clone()),
            debug: opening("debug", format!("{commands} -x why")),
            examples,
            notices,
        })
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (found, games) = (grouped(self.found), grouped(self.games));
        let (rate, interval) =
            (Unit::Share.show(self.rate.value), interval(self.rate, Unit::Share));
        write!(
            f,
            "`{}` fires in {found} of {games} games: {rate}, 95% interval {interval}",
            printable(&self.breakpoint)
        )?;
        for notice in &self.notices {
            write!(f, "\nwarning: {}", printable(notice))?;
        }
        for Example { seed, tick, text } in &self.examples {
            write!(f, "\n  seed {seed}, tick {tick}: {}", printable(text))?;
        }
        if let (Some(watch), Some(debug)) = (&self.watch, &self.debug) {
            write!(
                f,
                "\nOpen the first with either of:\n  {}\n  {}",
                printable(watch),
                printable(debug)
            )?;
        }
        Ok(())
    }
}
