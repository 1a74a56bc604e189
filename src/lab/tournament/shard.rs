//! Part of a tournament's games, kept so that the parts from several machines can be merged.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::plan::{BASELINE, Contender, MAX_GAMES, Plan, Played};
use super::standings::Standings;
use super::tally::Tally;
use crate::files::{AsText, Diagnostic, Kind, Source, Stored, read_ron};
use crate::lab::shard::{Share, read_all};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShardFile {
    pub version: u32,
    pub share: AsText<Share>,
    /// Of this program's version, the flags and every file that was read.
    pub fingerprint: u64,
    /// So that a merge needs nothing but the shards.
    pub plan: Plan,
    pub pieces: Vec<Played>,
}

impl Stored for ShardFile {
    const KIND: Kind = Kind::TournamentShard;
    const VERSION: u32 = 1;
}

fn damaged(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is damaged: its games do not fit its tournament"))
}

fn parse(source: &Arc<Source>) -> Result<ShardFile, Diagnostic> {
    let shard: ShardFile = read_ron(source)?;
    let Plan { games, entrants, divisions, .. } = &shard.plan;
    let is_in_place = |(at, it): (usize, &Contender)| match it.entrant {
        Some(entrant) => at != BASELINE && entrant < entrants.len(),
        None => at == BASELINE,
    };
    let is_whole = |side: &Vec<Contender>| {
        (1..=entrants.len() + 1).contains(&side.len()) && side.iter().enumerate().all(is_in_place)
    };
    match (1..=MAX_GAMES).contains(games) && divisions.iter().flat_map(|it| &it.sides).all(is_whole)
    {
        true => Ok(shard),
        false => Err(damaged(source.name())),
    }
}

pub(crate) fn check_shard(source: &Arc<Source>) -> Result<(), Diagnostic> {
    parse(source).map(drop)
}

/// The same standings as one whole run would have given.
pub(crate) fn merge(sources: &[Arc<Source>]) -> Result<Standings, Diagnostic> {
    let identify = |shard: &ShardFile| (shard.share.0, shard.fingerprint);
    let shards = read_all(sources, parse, identify, "motive tournament DIR")?;
    let (plan, of) = (shards[0].0.plan.clone(), shards.len());
    let mut queues: Vec<_> =
        shards.into_iter().map(|(shard, name)| (shard.pieces.into_iter(), name)).collect();
    let mut tally = Tally::new(&plan);
    for (index, piece) in plan.pieces().enumerate() {
        let (queue, name) = &mut queues[index % of];
        let played = queue.next().filter(|played| tally.fits(&piece, played));
        tally.add(piece, played.ok_or_else(|| damaged(name))?);
    }
    Ok(Standings::new(&tally))
}
