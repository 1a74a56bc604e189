//! The shard file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::experiment::Changes;
use super::shard::{Shard, Share};
use super::work_unit::{Played, Trained};
use crate::files::{AsText, Diagnostic, Kind, Source, Stored, convert_both_ways, read_ron, to_ron};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ShardFile {
    version: u32,
    share: AsText<Share>,
    experiment: String,
    changes: StoredChanges,
    fingerprint: u64,
    pieces: Vec<StoredPiece>,
}

impl Stored for ShardFile {
    const KIND: Kind = Kind::Shard;
    const VERSION: u32 = 1;
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Changes", default, deny_unknown_fields)]
struct StoredChanges {
    seed: Option<u64>,
    games: Option<u64>,
    runs: Option<u32>,
    studies: Vec<String>,
}

convert_both_ways!(struct StoredChanges, Changes { seed, games, runs, studies });

#[derive(Serialize, Deserialize)]
#[serde(rename = "Played", deny_unknown_fields)]
struct StoredPiece {
    opens_with: Option<String>,
    training: Option<StoredTraining>,
    games: Vec<Vec<Option<f64>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Trained", deny_unknown_fields)]
struct StoredTraining {
    forbidden_actions: Option<u64>,
    as_expected: Option<bool>,
    policy: String,
}

convert_both_ways!(struct StoredTraining, Trained { forbidden_actions, as_expected, policy });

impl Shard {
    pub(super) fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let file: ShardFile = read_ron(source)?;
        let played = |StoredPiece { opens_with, training, games }| Played {
            opens_with,
            training: training.map(Into::into),
            games,
        };
        Ok(Self {
            share: file.share.0,
            experiment: file.experiment,
            changes: file.changes.into(),
            fingerprint: file.fingerprint,
            pieces: file.pieces.into_iter().map(played).collect(),
        })
    }

    pub fn into_ron(self) -> Result<String, Diagnostic> {
        let stored = |Played { opens_with, training, games }| StoredPiece {
            opens_with,
            training: training.map(Into::into),
            games,
        };
        to_ron(&ShardFile {
            version: ShardFile::VERSION,
            share: AsText(self.share),
            experiment: self.experiment,
            changes: self.changes.into(),
            fingerprint: self.fingerprint,
            pieces: self.pieces.into_iter().map(stored).collect(),
        })
    }
}
