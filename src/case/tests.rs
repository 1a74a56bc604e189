//! `tests/suite/cases` checks whole cases against a solver of its own.

use std::sync::Arc;

use super::code::VERSION;
use super::finding::{all_findings, deduce};
use super::puzzle::Answer;
use super::world::{Assumptions, fitting};
use super::*;
use crate::files::{Kind, Library};
use crate::game::{Map, SeatId, SeatSet, Tick};

/// One for each grade, ship and number of impostors.
const CODES: &[&str] = &[
    "1E-9-C09CB5",
    "1E-5-A8C4C5",
    "1E-4-D9B859",
    "1M-0-A56931",
    "1M-1-10F5A5",
    "1M-3-610711",
    "1M-4-429053",
    "1H-0-C47BEA",
    "1H-1-35CEF8",
];

#[test]
fn a_code_gives_the_case_that_it_always_gave() {
    let now = |text: &&str| {
        let code: Code = text.parse().unwrap();
        Case::generate(code.grade, code.seed).unwrap().code.to_string()
    };
    let now: Vec<_> = CODES.iter().map(now).collect();
    assert!(
        now == CODES,
        "Cases have changed. If version {VERSION} was released, raise VERSION in src/case/code.rs and \
         run this again. Then set CODES to {now:?}"
    );
}

#[test]
fn a_code_that_would_give_another_case_is_refused() {
    let code = Case::generate(Grade::Easy, 1).unwrap().code;
    let refusal = |code| Case::open(code).err().unwrap().to_string();
    assert_eq!(Case::open(code.to_string().to_lowercase().parse().unwrap()).unwrap().code, code);
    assert!(refusal(Code { seed: 2, ..code }).contains("cannot make the case"));
    assert!(refusal(Code { version: VERSION + 1, ..code }).contains("of the generator"));
    for text in
        ["", "42", "1E-1", "1X-1-ABCDEF", "E-1-ABCDEF", "1E-1-ABCDE", "1E--1-ABCDEF", "1é-1-ABCDEF"]
    {
        assert!(text.parse::<Code>().is_err(), "{text}");
    }
}

fn seats(initials: &str) -> SeatSet {
    SeatId::all(5).filter(|it| initials.contains(&it.to_string()[..1])).collect()
}

/// Cyan died in Lab at tick 3 or 4 on this ship. An answer is a speaker, a room, ticks and company.
///
/// ```text
/// Core - Mess - Lab
///  |      |      |
/// Dock - Gym  - Farm
/// ```
fn puzzle(impostors: usize, answers: &[(&str, &str, Tick, Tick, &str)]) -> Puzzle {
    let source = Library::new().open(Kind::Map, "assets/cases/ships/wren.ron").unwrap();
    let map = Arc::new(Map::parse(&source).unwrap());
    let answer = |&(speaker, room, from, to, others): &(&str, &str, Tick, Tick, &str)| Answer {
        speaker: seats(speaker).first(),
        room: map.find(room).unwrap(),
        ticks: from..=to,
        everyone: seats(speaker) | seats(others),
    };
    Puzzle {
        answers: answers.iter().map(answer).collect(),
        ticks: 1..=6,
        victim: seats("C").first().unwrap(),
        scene: map.find("lab").unwrap(),
        death: 3..=4,
        camera: map.find("gym").unwrap(),
        suspects: seats("RBGY"),
        impostors,
        map,
    }
}

#[track_caller]
fn follows(impostors: usize, answers: &[(&str, &str, Tick, Tick, &str)], expected: &str) {
    let puzzle = puzzle(impostors, answers);
    let picked: Vec<_> = puzzle.answer_ids().collect();
    let words: Vec<_> = deduce(&puzzle, &picked).iter().map(|it| it.explanation(&puzzle)).collect();
    let words = if words.is_empty() { puzzle.dead_end(&picked) } else { words.join(" ") };
    assert!(words.contains(expected), "{words}");
}

#[test]
fn each_kind_of_lie_is_caught_and_explained() {
    follows(
        1,
        &[("R", "gym", 2, 3, ""), ("", "gym", 3, 5, "")],
        "Red claims Gym at tick 3, but the camera did not see Red there. So Red is the impostor.",
    );
    follows(
        2,
        &[("R", "gym", 2, 2, "B"), ("B", "core", 2, 2, "")],
        "Red puts Blue in Gym at tick 2, but Blue claims Core at tick 2. So Red or Blue is an impostor.",
    );
    follows(
        1,
        &[("R", "farm", 3, 3, ""), ("R", "core", 1, 1, "")],
        "Nobody walks 3 doors in 2 ticks. So Red is",
    );
    follows(
        1,
        &[("R", "gym", 4, 4, "C")],
        "That cannot be, since Cyan was killed in Lab at tick 3 or 4.",
    );
    follows(1, &[("R", "lab", 5, 5, "")], "Red claims Lab at tick 5, alone. That cannot be");
    follows(1, &[("R", "farm", 4, 4, ""), ("R", "core", 1, 1, "")], "Both can be true");
}

#[test]
fn an_alibi_must_hold_for_every_tick_at_which_the_victim_can_have_died() {
    follows(
        1,
        &[("R", "mess", 3, 4, "B")],
        "keeps Blue out of Lab for the killing. So Blue is innocent.",
    );
    follows(
        2,
        &[("R", "gym", 3, 3, "B")],
        "too many doors from Lab for the killing. So Blue did not kill, unless Red is an impostor.",
    );
    follows(
        1,
        &[("R", "mess", 3, 3, "B")],
        "It does not keep Blue out of Lab at tick 4. A step rests only on",
    );
    follows(
        1,
        &[("R", "mess", 4, 4, "B"), ("G", "farm", 3, 3, "C")],
        "leaves only tick 4 for the killing, and keeps Blue out",
    );
    follows(1, &[("R", "dock", 1, 6, "")], "Nobody's own word clears them");
}

fn samples() -> impl Iterator<Item = Case> {
    Grade::ALL.into_iter().flat_map(|grade| [0, 1].map(|seed| Case::generate(grade, seed).unwrap()))
}

#[test]
fn no_finding_rules_out_the_truth_and_no_fewer_findings_are_a_proof() {
    for Case { night: Night { puzzle, truth, .. }, proof, code } in samples() {
        let findings = all_findings(&puzzle);
        assert!(!Finding::rules_out(&findings, truth.impostors), "{code}");
        let is_proof = |steps: &[Finding]| {
            puzzle
                .theories()
                .into_iter()
                .all(|set| set == truth.impostors || Finding::rules_out(steps, set))
        };
        assert!(is_proof(&proof) && code.grade.steps().contains(&proof.len()), "{code}");

        let mut distinct: Vec<&Finding> = Vec::new();
        for finding in &findings {
            if !distinct.iter().any(|it| it.covers(finding, &puzzle)) {
                distinct.push(finding);
            }
        }
        let mut shorter = vec![(0, Vec::new())];
        for _ in 1..proof.len() {
            let longer = shorter.iter().flat_map(|(from, steps): &(usize, Vec<Finding>)| {
                (*from..distinct.len())
                    .map(|at| (at + 1, [&steps[..], &[distinct[at].clone()]].concat()))
            });
            shorter = longer.collect();
        }
        assert!(!shorter.iter().any(|(_, steps)| is_proof(steps)), "{code}");
    }
}

#[test]
fn an_accusation_fails_in_a_lawful_night_until_the_hints_have_made_a_proof() {
    for case in samples() {
        let Night { puzzle, truth, .. } = case.night.clone();
        let mut investigation = Investigation::new(case.night);
        let mut cited = Vec::new();
        while let Some((step, false)) = investigation.hint() {
            if fitting(&puzzle, &cited).count() > 1 {
                let world = investigation.accuse(truth.impostors).unwrap();
                assert!(
                    world.impostors != truth.impostors && world.impostors.contains(world.killer)
                );
                let present = world.everyone_in(puzzle.scene, world.death);
                assert!(present.contains(world.killer) && (present - world.impostors).is_empty());
                assert!(
                    puzzle.death.contains(&world.death)
                        && world.room(puzzle.victim, world.death) == puzzle.scene
                );
                assert!(
                    world
                        .routes
                        .iter()
                        .flat_map(|it| it.windows(2))
                        .all(|it| puzzle.map.distance(it[0], it[1]) <= 1)
                );
                for answer in cited.iter().map(|&id| puzzle.answer(id)) {
                    assert!(
                        world.is_true(answer)
                            || answer.speaker.is_some_and(|it| world.impostors.contains(it))
                    );
                }
            }
            assert!(matches!(investigation.deduce(&step.answers), Deduction::New(_)));
            cited.extend(investigation.notes().flat_map(|it| it.answers.clone()));
        }
        assert!(
            investigation.hints as usize <= case.proof.len() && investigation.wrong_answers > 0
        );
        for wrong in puzzle.theories().into_iter().filter(|&set| set != truth.impostors) {
            assert!(investigation.accuse(wrong).is_some() && investigation.outcome.is_none());
        }
        assert_eq!(investigation.accuse(truth.impostors), None);
        assert_eq!(investigation.outcome, Some(Outcome::Solved));
    }
}

#[test]
fn each_first_case_needs_the_idea_that_it_teaches() {
    let nights = LESSONS[..4].iter().map(|lesson| match lesson.open().unwrap() {
        Exercise::Solve(night) => *night,
        Exercise::Quiz(_) => panic!("{} is a quiz", lesson.title),
    });
    let [camera, word, doors, time] = nights.collect::<Vec<_>>().try_into().ok().unwrap();
    let steps = |night: &Night| {
        let proof = night.shortest_proof().unwrap();
        proof.iter().map(|it| it.headline(&night.puzzle)).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(
        [&camera, &word, &doors, &time].map(steps),
        [
            "Yellow lies",
            "Blue or Cyan lies; Cyan cleared",
            "Red or Green lies; Green cleared",
            "Green or Yellow lies; Yellow cleared"
        ]
    );
    let lies = |night: &Night| {
        all_findings(&night.puzzle).into_iter().filter(Finding::is_lie).collect::<Vec<_>>()
    };
    assert!(lies(&camera)[0].explanation(&camera.puzzle).contains("the camera did not see"));
    assert_eq!(lies(&word).len(), 1);
    let is_proved_without = |night: &Night, is_idea: fn(&Finding, &Puzzle) -> bool| {
        let mut rest = all_findings(&night.puzzle);
        rest.retain(|it| !is_idea(it, &night.puzzle));
        let rivals = night.puzzle.theories().into_iter().filter(|&it| it != night.truth.impostors);
        rivals.into_iter().all(|it| Finding::rules_out(&rest, it))
    };
    let narrows = |it: &Finding, puzzle: &Puzzle| {
        !it.is_lie()
            && !Assumptions::trusting(puzzle, &it.answers).deaths().eq(puzzle.death.clone())
    };
    assert!(is_proved_without(&word, Finding::is_indirect));
    assert!(is_proved_without(&doors, narrows) && !is_proved_without(&doors, Finding::is_indirect));
    assert!(!is_proved_without(&time, narrows));

    assert!(LESSONS.iter().map(|it| it.number).eq(crate::record::FIRST_CASES));
}
