//! Saving, replaying, and files that are not as they were saved.

use super::{assert_says, classic, system};
use crate::arena::{Status, inspect};
use crate::debug::{Input, Session, Stop};
use crate::files::Diagnostics;
use crate::launch::verify::Verification;
use crate::{debug, launch};

fn text_of(session: &Session) -> String {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    session.save(&file).unwrap();
    std::fs::read_to_string(file).unwrap()
}

fn open(text: &str) -> Result<(Session, Verification), Diagnostics> {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, text).unwrap();
    launch::verify(&file, |_| true)
}

fn finished_game() -> Session {
    let mut session = classic("crewmate", "methodical", 4);
    debug::run(&mut session);
    session
}

fn log_of(session: &mut Session) -> Vec<String> {
    session.resume();
    debug::latest_lines(session, usize::MAX).into_iter().map(|line| line.text).collect()
}

#[test]
fn a_game_with_a_human_and_an_edit_resumes_where_it_was_left() {
    let mut session = classic("crewmate", "methodical", 4);
    let seat = inspect::simulation(&session).unwrap().draw_seat(None);
    debug::apply(&mut session, Input::TakeSeat(inspect::agent_of(seat))).unwrap();
    for _ in 0..2 {
        assert_eq!(debug::run(&mut session), Stop::Human);
        session.say("believe lucky");
        let action =
            *inspect::simulation(&session).unwrap().game().legal_actions(seat).last().unwrap();
        let input = inspect::simulation(&session).unwrap().choice(seat, action);
        debug::apply(&mut session, input).unwrap();
    }
    debug::run(&mut session);
    assert!(matches!(inspect::simulation(&session).unwrap().status(), Status::Human(_)));
    let (mut again, verdict) = open(&text_of(&session)).unwrap();
    again.resume();
    assert!(verdict.agrees());
    assert_eq!(again.snapshot(), session.snapshot());
}

#[test]
fn the_rules_in_force_are_kept_and_outlast_a_change_of_default() {
    let text = text_of(&finished_game());
    let changed = text.replace("skill: 0.52", "skill: 0.9");
    assert_ne!(text, changed);
    assert!(open(&changed).unwrap().1.agrees());
}

#[test]
fn a_plain_system_is_checked_against_what_it_printed() {
    let mut session = system(&[("ann", "!g. +!g <- .print(hello).")]);
    debug::run(&mut session);
    let text = text_of(&session);
    assert!(open(&text).unwrap().1.agrees());
    assert_eq!(
        open(&text.replace("print(hello)", "print(bye)")).unwrap().1.diverges_at_tick,
        Some(1)
    );
}

#[test]
fn a_recording_that_diverges_still_plays_in_full() {
    let mut session = finished_game();
    let text = text_of(&session);
    assert!(text.contains("<- kill(Victim)"));
    let (mut again, verdict) = open(&text.replace("<- kill(Victim)", "<- deceive")).unwrap();
    let tick = verdict.diverges_at_tick.unwrap();
    assert_says(&again.notices[0], &format!("unavailable from tick {tick}"));
    assert_eq!(log_of(&mut again), log_of(&mut session));
    assert_eq!((again.tick(), inspect::scene(&again)), (session.tick(), inspect::scene(&session)));
    assert_says(&again.say("why"), "unavailable");
    debug::goto_tick(&mut again, tick - 1);
    assert!(again.minds().is_some());
}

#[test]
fn a_recording_whose_sources_no_longer_load_plays_from_its_log() {
    let mut session = finished_game();
    let (mut again, _) = open(&text_of(&session).replace("<- kill(Victim)", "<- kill(")).unwrap();
    assert_says(&again.notices[0], "no longer load");
    assert_eq!(log_of(&mut again), log_of(&mut session));
}

#[test]
fn a_file_cut_anywhere_is_refused_or_plays_as_far_as_it_is_whole() {
    let mut session = finished_game();
    let (text, log) = (text_of(&session), log_of(&mut session));
    let mut played = 0;
    for length in
        (0..text.len() - 3).step_by(text.len() / 23).filter(|&at| text.is_char_boundary(at))
    {
        if let Ok((mut again, verdict)) = open(&text[..length]) {
            assert!(verdict.damaged_after_line.is_some() && verdict.diverges_at_tick.is_none());
            assert_says(&again.notices[0], "cut off or damaged");
            assert!(log.starts_with(&log_of(&mut again)));
            played += 1;
        }
    }
    assert!(played > 3);
}

/// Replaces a few words of the entries, or of anything, with others from the file or extreme ones.
fn mutated(text: &str, rng: &mut impl rand::RngExt) -> String {
    const EXTREMES: [&str; 10] =
        ["0", "1", "7", "255", "4294967295", "18446744073709551615", "-1", "", "khaki8", "é"];
    let mut words: Vec<&str> = text
        .split_inclusive(|c: char| !c.is_alphanumeric())
        .flat_map(|piece| {
            let (word, mark) =
                piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            [word, mark]
        })
        .filter(|word| !word.is_empty())
        .collect();
    let entries = words.iter().rposition(|word| *word == "entries").unwrap();
    for _ in 0..rng.random_range(1..4) {
        let from = if rng.random_bool(0.8) { entries } else { 0 };
        let at = rng.random_range(from..words.len());
        // A word like the old one keeps the file readable, and so gets further.
        let shape = |word: &str| {
            word.chars().next().map(|c| (c.is_numeric(), c.is_uppercase(), c.is_lowercase()))
        };
        let alike = (0..50)
            .map(|_| words[rng.random_range(from..words.len())])
            .find(|other| shape(other) == shape(words[at]));
        words[at] = alike
            .filter(|_| rng.random_bool(0.6))
            .unwrap_or(EXTREMES[rng.random_range(0..EXTREMES.len())]);
    }
    words.concat()
}

/// `MOTIVE_FUZZ_CASES` makes it run for longer.
#[test]
fn a_damaged_recording_is_refused_or_can_be_looked_through() {
    use rand::SeedableRng;
    let mut voyage = super::small_voyage(2);
    voyage.say("goto 1; force go(galley); force say(accuse(red)); believe lucky; goto 6");
    let mut classic = classic("crewmate:3", "killer:2", 2);
    classic.say("goto 1; force kill(blue); send red tell hello; goto end");
    let texts = [text_of(&classic), text_of(&voyage)];
    let cases = std::env::var("MOTIVE_FUZZ_CASES").map_or(20, |cases| cases.parse().unwrap());
    let mut opened = 0;
    for case in 0..cases {
        let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(case);
        let text = mutated(&texts[usize::from(case % 4 == 3)], &mut rng);
        let look = || {
            let Ok((mut session, _)) = open(&text) else { return 0 };
            for command in [
                "goto 2",
                "why",
                "tick 9",
                "log 999",
                "why",
                "agent",
                "map",
                "trust",
                "warnings",
                "back tick",
            ] {
                drop((
                    debug::execute(&mut session, command),
                    inspect::scene(&session),
                    debug::timeline(&session),
                ));
            }
            1
        };
        opened += std::panic::catch_unwind(look).unwrap_or_else(|_| panic!("case {case} panicked"));
    }
    assert!(opened > cases / 4);
}
