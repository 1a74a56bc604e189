//! The built-in bots at an inquest.

use super::*;
use crate::game::{Fate, Line, PhraseKind, Question, Statement};

/// Both seats walk to the Helm, wait there until tick 8, and come back to call a meeting.
const PAIR: &str = "
    follows_arguments.
    +turn : tick(T) & .member(at(T, Room), [at(1, charts), at(2, helm), at(9, charts), at(10, mess)])
        <- go(Room).
    +turn : tick(11) & role(impostor) <- button.
    +turn <- wait.
    +speak(_, _) : role(impostor) & not line(_, _, _) & opening(Words) <- say(Words).
    +speak(_, _) : role(crewmate) & line(1, Who, _) & not answered & answer(Who, Words)
        <- +answered; say(Words).
    +speak(_, _) <- wait.
    +ballot <- vote(skip).";

/// The role of whoever five detectives eject in each of three games, and the lines of the meetings.
fn hearing(script: &str) -> (Vec<Option<Role>>, Vec<Line>) {
    let set =
        ["tick_limit=11", "medic=false", "tracker=false", "escort=0"].map(String::from).into();
    let (crew, impostors) = (Some("mine.asl:1,detective:5".into()), Some("mine.asl:1".into()));
    let overrides = Overrides { crew, impostors, set, ..Default::default() };
    let scenario = scenario("inquest", overrides, &format!("{script} {PAIR}"));
    let (mut ejected, mut lines) = (Vec::new(), Vec::new());
    // In these no detective goes to the Helm.
    for ended in [2, 3, 7].map(|seed| finished(&scenario, seed)) {
        let game = ended.game();
        ejected.push(game.log().iter().find_map(|line| match line.event {
            GameEvent::Expelled { role, .. } => role,
            _ => None,
        }));
        lines.extend(game.meetings().flat_map(|record| record.lines.clone()));
    }
    (ejected, lines)
}

#[test]
fn an_argument_from_any_seat_moves_the_detectives_and_a_bare_accusation_does_not() {
    let lie = "opening(company(helm, 5, 5, [])).";
    let argued = "answer(Who, accuse(Who, contradiction(1, with(Who, helm, 2, 8)))).";
    assert_eq!(hearing(&format!("{lie} {argued}")).0, [Some(Role::Impostor); 3]);
    assert_eq!(hearing(&format!("{lie} answer(Who, accuse(Who)).")).0, [None; 3]);
}

#[test]
fn a_silent_crewmate_is_not_ejected_on_a_bare_word() {
    let script = "opening(accuse(Who)) :- note_at(Who, helm, 2, 8, with(_, _, _, _)).";
    let (ejected, lines) = hearing(script);
    assert!(
        lines.len() == 3 && lines.iter().all(|it| matches!(it.statement, Statement::Accuse(_)))
    );
    assert_eq!(ejected, [None; 3]);
}

#[test]
fn detectives_challenge_a_claim_that_their_notes_refute() {
    let (ejected, lines) = hearing("opening(stay(mess, 1, 11)).");
    assert_eq!(ejected, [Some(Role::Impostor); 3]);
    assert!(lines.iter().filter(|line| line.unless.is_some()).count() >= 3);
}

#[test]
fn the_cast_uses_its_replies_and_no_impostor_both_accuses_and_backs_a_player() {
    let scenario = scenario("inquest", Overrides::default(), "");
    assert!(scenario.warnings.is_empty(), "{}", scenario.warnings);
    let mut replies = 0;
    for seed in 0..8 {
        let mut ended = finished(&scenario, seed);
        assert_eq!(stalls(&ended), []);
        assert!(ended.take_output().is_empty());
        let game = ended.game();
        for lines in game.meetings().map(|record| &record.lines) {
            for seat in game.seats() {
                let is_to_seat =
                    |it: &&Line| it.speaker != seat && it.statement.addressees().contains(seat);
                if let Some(first) = lines.iter().find(is_to_seat) {
                    assert!(lines.iter().any(|it| it.reply_to == Some(first.number)), "{first:?}");
                    replies += 1;
                }
            }
            for line in lines.iter().filter(|it| game.role(it.speaker) == Role::Impostor) {
                let backed = match line.statement {
                    Statement::Vouch(who) => who,
                    Statement::Argue(argument) if argument.is_defence() => argument.who,
                    _ => continue,
                };
                let mut own = lines.iter().filter(|it| it.speaker == line.speaker);
                assert!(own.all(|it| !it.statement.accused().contains(backed)), "{line:?}");
            }
        }
    }
    assert!(replies > 20, "only {replies} replies");
}

#[test]
fn each_of_twelve_characters_has_a_tell_and_words_of_its_own_for_everything() {
    let scenario = scenario("inquest", Overrides::default(), "");
    let members = &scenario.players[0].members;
    let trained = members.iter().filter(|it| it.policy.as_ref().is_some_and(|it| it.games > 0));
    assert_eq!((members.len(), trained.count()), (12, 3));
    let mut phrasings = Vec::new();
    for character in members.iter().map(|member| member.character.as_ref().unwrap()) {
        assert!(!character.tell.is_empty(), "{}", character.name);
        for &kind in PhraseKind::ALL {
            let has_words = character.phrasings.iter().any(|it| it.kind == kind);
            assert!(has_words, "{} has no words for {}", character.name, kind.name);
        }
        for phrasing in &character.phrasings {
            assert!(!phrasings.contains(&phrasing), "{phrasing:?} is used twice");
            phrasings.push(phrasing);
        }
    }
}

#[test]
fn a_person_is_no_impostors_first_victim() {
    let overrides = Overrides { set: vec!["tick_limit=11".into()], ..Default::default() };
    let scenario = scenario("inquest", overrides, "");
    // The seat stands still.
    let deaths = |is_announced: bool| {
        let dies = |&seed: &u64| {
            let (mut simulation, trace) = (Simulation::new(&scenario, seed), &mut Trace::off());
            let (seat, percepts) =
                (simulation.draw_seat(Some(Role::Crewmate)), simulation.initial_percepts.clone());
            simulation.apply(&Input::TakeSeat(simulation.agent_of(seat)), trace).unwrap();
            if !is_announced {
                simulation.initial_percepts = percepts;
            }
            while simulation.game().meetings().next().is_none() {
                match simulation.status() {
                    Status::Running => drop(simulation.step(trace)),
                    Status::Human(prompt) => {
                        let action = if prompt.question == Question::Turn {
                            Action::Pass
                        } else {
                            Action::Decline
                        };
                        simulation.apply(&simulation.choice(seat, action), trace).unwrap();
                    }
                    Status::Program(_) | Status::Over(_) => break,
                }
            }
            simulation.game().fate(seat) == Fate::Killed
        };
        (1..=12).filter(dies).count()
    };
    assert!(deaths(true) == 0 && deaths(false) > 0);
}
