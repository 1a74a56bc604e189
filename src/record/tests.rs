use std::fs;

use chrono::NaiveDate;

use super::store::update_in;
use super::*;
use crate::arena::Level;
use crate::files::Source;
use crate::game::{Character, Role};

const SAMPLE: &str = include_str!("../../tests/formats/record-1.ron");

fn day(day: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(2027, 1, 1).unwrap() + chrono::Days::new(day.into())
}

fn case(code: impl ToString, solved: bool, daily: Option<NaiveDate>) -> FinishedCase {
    let (code, grade) = (code.to_string(), "easy".to_owned());
    FinishedCase { code, grade, solved, hints: 0, dead_ends: 0, wrong_answers: 0, daily }
}

#[test]
fn the_frozen_sample_is_read_whole() {
    let record = parse(&Source::new("record.ron", SAMPLE)).unwrap();
    assert_eq!(
        record.games.iter().map(PlayedGame::is_won).collect::<Tally>(),
        Tally { won: 2, of: 4 }
    );
    assert_eq!((record.games[1].level, record.games[3].level), (Some(Level::Hard), None));
    assert_eq!((record.cases[1].daily, record.cases[1].hints), (Some(day(0)), 2));
    assert_eq!(record.unfinished_cases[1].progress.picks, [vec![3, 11], vec![7]]);
    assert_eq!(Vec::from_iter(record.first_cases.clone()), [1, 2]);
    assert!(record.dossiers["mara"].tell.is_some() && record.dossiers["pip"].tell.is_none());
    assert_eq!(file::text(record).unwrap(), SAMPLE.replace("\r\n", "\n"));
}

#[test]
fn only_the_first_finish_counts() {
    let mut record = parse(&Source::new("record.ron", SAMPLE)).unwrap();
    let before = record.clone();
    let mara = Character { agent: "mara".into(), ..Character::default() };
    let lost = record.games[1].clone();
    record.note_game(
        PlayedGame { winner: Some(lost.role), ..lost.clone() },
        &[(&mara, Role::Impostor)],
    );
    assert!(!record.note_case(case(&before.cases[2].code, true, None)));
    assert_eq!(record, before);
    record.note_game(PlayedGame { seed: 1, ..lost }, &[(&mara, Role::Impostor)]);
    assert_eq!((record.games.len(), record.dossiers["mara"].as_impostor), (5, 2));
}

#[test]
fn a_daily_streak_lasts_until_a_day_is_missed_or_failed() {
    let mut record = PlayerRecord::default();
    assert_eq!(record.daily_streak(day(0)), Streak::default());
    for (date, solved) in
        [(5, true), (0, true), (1, true), (2, true), (4, true), (9, true), (10, false)]
    {
        record.note_case(case(date, solved, Some(day(date))));
    }
    let current = [5, 6, 7, 9, 10].map(|today| record.daily_streak(day(today)).current);
    assert_eq!((current, record.daily_streak(day(20)).best), ([2, 2, 0, 1, 0], 3));
}

#[test]
fn instances_that_save_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for instance in 0..4 {
            let folder = folder.path();
            scope.spawn(move || {
                for number in 0..5 {
                    let note = |it: &mut PlayerRecord| {
                        _ = it.note_case(case(instance * 5 + number, true, None))
                    };
                    assert_eq!(update_in(folder, note).warning, None);
                }
            });
        }
    });
    assert_eq!(update_in(folder.path(), |_| {}).record.cases.len(), 20);
}

#[test]
fn each_damaged_record_is_set_aside_and_the_player_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let damaged: [(&[u8], _); 3] = [
        (&SAMPLE.as_bytes()[..200], "record-damaged.ron"),
        (b"", "2-record-damaged.ron"),
        (b"\0\xff\xfe\0", "3-record-damaged.ron"),
    ];
    for (bytes, aside) in damaged {
        fs::write(folder.path().join("record.ron"), bytes).unwrap();
        let loaded = update_in(folder.path(), |it| _ = it.note_case(case(1, true, None)));
        assert!(loaded.warning.unwrap().contains(aside));
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), bytes);
        assert_eq!(update_in(folder.path(), |_| {}).record.cases.len(), 1);
    }
}

#[test]
fn a_newer_record_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("record.ron"), "PlayerRecord(version: 2, medals: [])");
    fs::write(&path, text).unwrap();
    let loaded = update_in(folder.path(), |it| _ = it.note_case(case(1, true, None)));
    assert!(loaded.warning.unwrap().contains("newer Motive"));
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}
