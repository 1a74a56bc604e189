//! The open floor, and what can be found out between meetings.

use crate::game::testing::*;
use crate::game::*;

fn notes(game: &Game, name: &str) -> Vec<String> {
    let narrator = Narrator::new(game.map(), None);
    game.observe(seat(name)).notes.iter().map(|&note| narrator.claim(note)).collect()
}

fn noted(game: &Game, name: &str, start: &str) -> Vec<String> {
    notes(game, name).into_iter().filter(|note| note.starts_with(start)).collect()
}

fn holder(game: &Game, role: SpecialRole) -> SeatId {
    game.seats().find(|&seat| game.special_role(seat) == Some(role)).unwrap()
}

/// Plays the talk out, and gives everyone who was asked, in order.
fn talk(game: &mut Game, mut speak: impl FnMut(&Game, SeatId) -> Action) -> Vec<SeatId> {
    let mut asked = Vec::new();
    while let Some(Prompt { seat, question: Question::Speak { .. } }) = game.prompt() {
        asked.push(seat);
        let action = speak(game, seat);
        game.act(if game.check(seat, action).is_ok() { action } else { Action::Pass }).unwrap();
    }
    asked
}

#[test]
fn notes_hold_one_room_for_each_tick_and_who_was_there() {
    let game = murder_in_the_lab(VoyageRules { medic: false, tracker: false, ..inquest_rules() });
    assert_eq!(
        notes(&game, "orange")
            .into_iter()
            .filter(|it| !it.contains("from Mess"))
            .collect::<Vec<_>>(),
        [
            "I was in Charts from tick 1 to 8",
            "I was with Red in Charts at tick 5",
            "I was alone in Charts from tick 1 to 4",
            "I was in Charts at tick 5 with only Red",
            "I was alone in Charts from tick 6 to 8",
            "I saw Red go from Lab to Charts at tick 5",
            "I saw Red go from Charts to Helm at tick 6",
        ]
    );
    assert_eq!(notes(&game, "green"), [""; 0]);
}

#[test]
fn a_meeting_ends_once_everyone_has_passed_since_the_last_line() {
    let mut game = murder_in_the_lab(inquest_rules());
    assert_eq!(talk(&mut game.clone(), |_, _| Action::Pass).len(), 5);
    game.act(Action::Say(Statement::Vouch(seat("cyan")))).unwrap();
    let asked = talk(&mut game, |_, _| Action::Pass);
    assert_eq!((asked.len(), asked[0], asked[4]), (5, seat("cyan"), seat("blue")));
    let passes = game.observe(seat("red")).history.into_iter();
    assert!(
        passes
            .filter(|it| matches!(it.event, GameEvent::Passed { .. }))
            .all(|it| it.event.actor() == Some(seat("red")))
    );
}

#[test]
fn the_accused_replies_at_once_and_keeps_its_turn() {
    let mut game = murder_in_the_lab(VoyageRules { rounds: 1, ..inquest_rules() });
    game.act(Action::Say(Statement::Accuse(seat("red")))).unwrap();
    assert_eq!(knowledge(&game, seat("red")).surroundings().unwrap().reply_to, Some(1));
    game.act(Action::Say(Statement::Vouch(seat("red")))).unwrap();
    assert_eq!(game.meetings().last().unwrap().lines[1].reply_to, Some(1));
    assert!(talk(&mut game, |_, _| Action::Pass).contains(&seat("red")));
}

#[test]
fn no_quarrel_or_filibuster_outlasts_the_limits() {
    let question = |game: &Game, me: SeatId| {
        let (who, said) = (
            if me == seat("red") { "blue" } else { "red" },
            game.meetings().last().unwrap().lines.len(),
        );
        Action::Say(Statement::Ask { who: seat(who), tick: said as Tick % 9 })
    };
    let lines = |max_lines| {
        let mut game = murder_in_the_lab(VoyageRules { rounds: 2, max_lines, ..inquest_rules() });
        talk(&mut game, question);
        assert_eq!(game.prompt().unwrap().question, Question::Vote);
        game.meetings().last().unwrap().lines.len()
    };
    // Two turns each for five, two replies by Red to each other player, and two by Blue to Red.
    assert!((12..=20).contains(&lines(0)), "{}", lines(0));
    assert_eq!(lines(2), 3, "the reply that is owed at the limit is heard");
}

#[test]
fn examining_gives_everyone_the_same_few_ticks_around_the_death() {
    let mut widths = Vec::new();
    for wait in 3..9 {
        let mut game = staged_under(inquest_rules(), "iccccc");
        (1..wait).for_each(|_| tick(&mut game, &[]));
        assert_eq!(game.check(game.prompt().unwrap().seat, Action::Examine), Err(Refusal::NoBody));
        tick(&mut game, &[("red", Action::Kill(seat("green")))]);
        (0..3).for_each(|_| tick(&mut game, &[]));
        tick(&mut game, &[("blue", Action::Examine), ("cyan", Action::Examine)]);
        let died = |name| {
            game.observe(seat(name)).notes.into_iter().find(|it| matches!(it, Claim::Died { .. }))
        };
        let (from, to) = died("blue").unwrap().ticks().unwrap();
        assert!(
            (from..=to).contains(&wait) && died("blue") == died("cyan") && died("red").is_none()
        );
        widths.push(to - from + 1);
    }
    assert_eq!(widths, [3; 6]);
}

#[test]
fn the_door_log_forgets_and_misses_vents_ghosts_and_the_dark() {
    let mut game = staged_under(VoyageRules { door_log: 6, ..inquest_rules() }, "iccccc");
    tick(&mut game, &[("red", go("garden")), ("blue", go("charts")), ("green", go("garden"))]);
    tick(
        &mut game,
        &[("red", Action::Kill(seat("green"))), ("cyan", go("garden")), ("orange", go("hold"))],
    );
    tick(
        &mut game,
        &[("red", Action::Vent(room("fuses"))), ("green", go("lab")), ("orange", go("fuses"))],
    );
    tick(&mut game, &[("red", Action::Sabotage(Sabotage::Lights))]);
    let read = Action::ReadLog(room("garden"));
    assert_eq!(game.clone().play("blue", read), Err(Refusal::LightsOut));
    assert_eq!(game.clone().play("yellow", read), Err(Refusal::NoConsole));
    tick(&mut game, &[("red", Action::Fix), ("orange", Action::Fix), ("yellow", go("garden"))]);
    tick(&mut game, &[("red", Action::Fix)]);
    tick(&mut game, &[("blue", read)]);
    assert_eq!(
        noted(&game, "blue", "The door log"),
        ["The door log has Cyan going from Mess to Garden at tick 2"]
    );
}

#[test]
fn cameras_show_their_rooms_only_while_they_are_watched() {
    let mut game = staged_under(inquest_rules(), "iccccc");
    tick(&mut game, &[("blue", go("charts")), ("red", go("hold")), ("green", go("hold"))]);
    tick(&mut game, &[("blue", go("helm"))]);
    tick(&mut game, &[("blue", Action::Watch)]);
    tick(&mut game, &[("blue", Action::Watch), ("red", Action::Kill(seat("green")))]);
    tick(&mut game, &[]);
    assert_eq!(
        noted(&game, "blue", "The camera"),
        [
            "The camera showed Thrusters empty from tick 3 to 4",
            "The camera showed only Red and Green in Hold at tick 3",
            "The camera showed only Red in Hold at tick 4",
            "The camera showed Green dead in Hold at tick 4",
        ]
    );
    assert_eq!(
        knowledge(&game, seat("blue")).scene.players[seat("green").index()].fate,
        Fate::Killed
    );
}

#[test]
fn the_medic_and_the_tracker_are_told_at_the_meeting() {
    let mut game = staged_under(inquest_rules(), "iccccc");
    let [medic, tracker] = SpecialRole::ALL.map(|role| holder(&game, role));
    let victim =
        (game.living() - game.impostors()).without(medic).without(tracker).first().unwrap();
    let [medic, tracker] = [medic, tracker].map(SeatId::atom);
    let track = Action::Track(seat("red"));
    assert_eq!(game.clone().play(&medic, track), Err(Refusal::NoTag));
    tick(&mut game, &[(&tracker, track)]);
    assert_eq!(game.clone().play(&tracker, track), Err(Refusal::NoTag));
    tick(&mut game, &[("red", Action::Kill(victim))]);
    tick(&mut game, &[("red", go("hold"))]);
    tick(&mut game, &[("red", Action::Vent(room("reactor")))]);
    assert_eq!(noted(&game, &tracker, "My tracker"), [""; 0]);
    tick(&mut game, &[(&medic, Action::Report)]);
    assert_eq!(
        noted(&game, &medic, "As the medic"),
        [format!("As the medic, I know that {victim} died at tick 2")]
    );
    assert_eq!(
        noted(&game, &tracker, "My tracker had Red in "),
        ["Mess from tick 1 to 2", "Hold at tick 3", "Reactor from tick 4 to 5"]
            .map(|it| format!("My tracker had Red in {it}"))
    );
    assert!(!game.told("red").concat().contains("tracker"));
}

#[test]
fn a_follower_moves_right_after_its_leader_until_they_part() {
    let mut game = staged_under(inquest_rules(), "iccccc");
    let escort = |game: &Game| knowledge(game, seat("cyan")).surroundings().unwrap().escort;
    game.play("blue", Action::Invite(seat("cyan"))).unwrap();
    assert_eq!(
        game.prompt(),
        Some(Prompt { seat: seat("cyan"), question: Question::Invited { by: seat("blue") } })
    );
    let mut unanswered = game.clone();
    unanswered.stall(Stall::Unanswered(Question::Invited { by: seat("blue") }));
    assert_eq!(unanswered.told("blue").last().unwrap(), "Cyan would not follow you");
    game.act(Action::Accept).unwrap();
    for place in ["hold", "fuses", "reactor"] {
        game.play("blue", go(place)).unwrap();
        assert_eq!(
            (game.prompt().unwrap().seat, escort(&game).unwrap().room),
            (seat("cyan"), room(place))
        );
        game.act(go(place)).unwrap();
    }
    let mut dark = game.clone();
    dark.play("red", Action::Sabotage(Sabotage::Lights)).unwrap();
    assert_eq!(escort(&dark), None);
    game.play("blue", go("thrusters")).unwrap();
    tick(&mut game, &[]);
    assert_eq!(escort(&game), None);
}

#[test]
fn an_unseen_deed_changes_nothing_that_another_seat_is_given() {
    let observations =
        [Action::Pass, Action::Examine, Action::Watch, Action::Vent(room("airlock"))].map(|deed| {
            let mut game = staged_under(VoyageRules { examine: 1, ..inquest_rules() }, "iccccc");
            for place in ["charts", "helm"] {
                tick(&mut game, &[("red", go(place)), ("green", go(place))]);
            }
            tick(&mut game, &[("red", Action::Kill(seat("green")))]);
            tick(&mut game, &[("red", deed)]);
            tick(&mut game, &[("blue", Action::Button)]);
            game.act(Action::Say(Statement::Accuse(seat("red")))).unwrap();
            game.observe(seat("cyan"))
        });
    assert!(!observations[0].notes.is_empty() && observations[0].meetings[0].lines.len() == 1);
    assert!(observations.iter().all(|observation| *observation == observations[0]));
}
