//! The rewards file, and its table, which policies store too.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::arena::reward::{Rewarded, Rewards};
use crate::files::{Diagnostic, Kind, Library, Source, Stored, convert_both_ways, read_ron};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RewardsFile {
    #[serde(rename = "version")]
    _version: u32,
    pay: StoredRewards,
}

impl Stored for RewardsFile {
    const KIND: Kind = Kind::Rewards;
    const VERSION: u32 = 1;
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::arena) struct StoredRewards(BTreeMap<RewardKey, f64>);

/// Keys are written in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum RewardKey {
    Senseless,
    LoneKill,
    CrowdKill,
    LoneDeceit,
    CrowdDeceit,
    Repair,
    GoodVote,
    BadVote,
    Other,
    #[serde(rename = "WinningDeed")]
    Decisive,
    Win,
    Loss,
    Draw,
}

convert_both_ways!(enum RewardKey, Rewarded {
    Senseless, LoneKill, CrowdKill, LoneDeceit, CrowdDeceit, Repair, GoodVote, BadVote,
    Other, Decisive, Win, Loss, Draw,
});

impl From<StoredRewards> for Rewards {
    fn from(stored: StoredRewards) -> Self {
        Self(Arc::new(stored.0.into_iter().map(|(key, pay)| (key.into(), pay)).collect()))
    }
}

impl From<&Rewards> for StoredRewards {
    fn from(rewards: &Rewards) -> Self {
        Self(rewards.0.iter().map(|(&outcome, &pay)| (outcome.into(), pay)).collect())
    }
}

impl Rewards {
    pub fn load(library: &mut Library, reference: &str) -> Result<Self, Diagnostic> {
        Self::parse(&library.open(Kind::Rewards, reference)?)
    }

    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        Ok(read_ron::<RewardsFile>(source)?.pay.into())
    }
}
