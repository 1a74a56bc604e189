//! The record's file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::contents::{
    CaseName, CaseProgress, Dossier, FinishedCase, PlayedGame, PlayerRecord, UnfinishedCase,
};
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
    unfinished_cases: Vec<StoredUnfinished>,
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
    dead_ends: u32,
    wrong_answers: u32,
    daily: Option<AsText<NaiveDate>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "UnfinishedCase")]
struct StoredUnfinished {
    name: StoredName,
    daily: Option<AsText<NaiveDate>>,
    seconds: u32,
    progress: StoredProgress,
}

#[derive(Serialize, Deserialize)]
enum StoredName {
    Code(String),
    First(u8),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Progress")]
struct StoredProgress {
    asked: Vec<usize>,
    picks: Vec<Vec<usize>>,
    hinted: Vec<usize>,
    hints: u32,
    dead_ends: u32,
    wrong_answers: u32,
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
convert_both_ways!(struct StoredProgress, CaseProgress { asked, picks, hinted, hints, dead_ends, wrong_answers });
convert_both_ways!(enum StoredRole, Role { Crewmate, Impostor });
convert_both_ways!(enum StoredLevel, Level { Easy, Normal, Hard });

pub(crate) fn parse(source: &Arc<Source>) -> Result<PlayerRecord, Diagnostic> {
    let RecordFile { version: _, games, cases, unfinished_cases, first_cases, dossiers } =
        read_ron(source)?;
    let game = |StoredGame { scenario, map, players, seed, role, level, winner }| {
        let (role, level, winner) = (role.into(), level.map(Into::into), winner.map(Into::into));
        PlayedGame { scenario, map, players, seed, role, level, winner }
    };
    let case =
        |StoredCase { code, grade, solved, hints, dead_ends, wrong_answers, daily }| FinishedCase {
            code,
            grade,
            solved,
            hints,
            dead_ends,
            wrong_answers,
            daily: daily.map(|it| it.0),
        };
    let unfinished = |StoredUnfinished { name, daily, seconds, progress }| {
        let name = match name {
            StoredName::Code(code) => CaseName::Code(code),
            StoredName::First(number) => CaseName::First(number),
        };
        UnfinishedCase { name, daily: daily.map(|it| it.0), seconds, progress: progress.into() }
    };
    Ok(PlayerRecord {
        games: games.into_iter().map(game).collect(),
        cases: cases.into_iter().map(case).collect(),
        unfinished_cases: unfinished_cases.into_iter().map(unfinished).collect(),
        first_cases,
        dossiers: dossiers.into_iter().map(|(agent, it)| (agent, it.into())).collect(),
    })
}

pub(super) fn is_from_a_newer_release(source: &Source) -> bool {
    is_newer::<RecordFile>(source)
}

pub(super) fn text(record: PlayerRecord) -> Result<String, Diagnostic> {
    let PlayerRecord { games, cases, unfinished_cases, first_cases, dossiers } = record;
    let game = |PlayedGame { scenario, map, players, seed, role, level, winner }| {
        let (role, level, winner) = (role.into(), level.map(Into::into), winner.map(Into::into));
        StoredGame { scenario, map, players, seed, role, level, winner }
    };
    let case =
        |FinishedCase { code, grade, solved, hints, dead_ends, wrong_answers, daily }| StoredCase {
            code,
            grade,
            solved,
            hints,
            dead_ends,
            wrong_answers,
            daily: daily.map(AsText),
        };
    let unfinished = |UnfinishedCase { name, daily, seconds, progress }| {
        let name = match name {
            CaseName::Code(code) => StoredName::Code(code),
            CaseName::First(number) => StoredName::First(number),
        };
        StoredUnfinished { name, daily: daily.map(AsText), seconds, progress: progress.into() }
    };
    to_ron(&RecordFile {
        version: RecordFile::VERSION,
        games: games.into_iter().map(game).collect(),
        cases: cases.into_iter().map(case).collect(),
        unfinished_cases: unfinished_cases.into_iter().map(unfinished).collect(),
        first_cases,
        dossiers: dossiers.into_iter().map(|(agent, it)| (agent, it.into())).collect(),
    })
}
