//! The record's file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::contents::{Dossier, FinishedCase, PlayedGame, PlayerRecord};
use crate::arena::Level;
use crate::files::{
    AsText, Diagnostic, Kind, Source, Stored, convert_both_ways, is_newer, read_ron, to_ron,
};
use crate::game::Role;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordFile {
    version: u32,
    games: Vec<StoredGame>,
    cases: Vec<StoredCase>,
    first_cases: BTreeSet<u8>,
    dossiers: BTreeMap<String, StoredDossier>,
}

impl Stored for RecordFile {
    const KIND: Kind = Kind::PlayerRecord;
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Game")]
struct StoredGame {
    scenario: String,
    map: String,
    players: usize,
    seed: u64,
    role: StoredRole,
    level: Option<StoredLevel>,
    winner: Option<StoredRole>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Case")]
struct StoredCase {
    code: String,
    grade: String,
    solved: bool,
    hints: u32,
    wrong_answers: u32,
    daily: Option<AsText<NaiveDate>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Dossier")]
struct StoredDossier {
    name: String,
    blurb: String,
    games: u32,
    as_impostor: u32,
    tell: Option<String>,
}

#[derive(Serialize, Deserialize)]
enum StoredRole {
    Crewmate,
    Impostor,
}

#[derive(Serialize, Deserialize)]
enum StoredLevel {
    Easy,
    Normal,
    Hard,
}

convert_both_ways!(struct StoredDossier, Dossier { name, blurb, games, as_impostor, tell });
convert_both_ways!(enum StoredRole, Role { Crewmate, Impostor });
convert_both_ways!(enum StoredLevel, Level { Easy, Normal, Hard });

pub(crate) fn parse(source: &Arc<Source>) -> Result<PlayerRecord, Diagnostic> {
    let RecordFile { version: _, games, cases, first_cases, dossiers } = read_ron(source)?;
    let game = |StoredGame { scenario, map, players, seed, role, level, winner }| {
        let (role, level, winner) = (role.into(), level.map(Into::into), winner.map(Into::into));
        PlayedGame { scenario, map, players, seed, role, level, winner }
    };
    let case = |StoredCase { code, grade, solved, hints, wrong_answers, daily }| FinishedCase {
        code,
        grade,
        solved,
        hints,
        wrong_answers,
        daily: daily.map(|it| it.0),
    };
    Ok(PlayerRecord {
        games: games.into_iter().map(game).collect(),
        cases: cases.into_iter().map(case).collect(),
        first_cases,
        dossiers: dossiers.into_iter().map(|(agent, it)| (agent, it.into())).collect(),
    })
}

pub(super) fn is_from_a_newer_release(source: &Source) -> bool {
    is_newer::<RecordFile>(source)
}

pub(super) fn text(record: PlayerRecord) -> Result<String, Diagnostic> {
    let PlayerRecord { games, cases, first_cases, dossiers } = record;
    let game = |PlayedGame { scenario, map, players, seed, role, level, winner }| {
        let (role, level, winner) = (role.into(), level.map(Into::into), winner.map(Into::into));
        StoredGame { scenario, map, players, seed, role, level, winner }
    };
    let case = |FinishedCase { code, grade, solved, hints, wrong_answers, daily }| StoredCase {
        code,
        grade,
        solved,
        hints,
        wrong_answers,
        daily: daily.map(AsText),
    };
    to_ron(&RecordFile {
        version: RecordFile::VERSION,
        games: games.into_iter().map(game).collect(),
        cases: cases.into_iter().map(case).collect(),
        first_cases,
        dossiers: dossiers.into_iter().map(|(agent, it)| (agent, it.into())).collect(),
    })
}
