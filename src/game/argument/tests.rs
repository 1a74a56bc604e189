use crate::game::analysis::{
    Truth, arguments_from, death_window, falsehood, hearsay, placements, sound_arguments,
    turning_points, useful_statements,
};
use crate::game::testing::*;
use crate::game::*;

/// The meeting about the murder in the Lab. Nobody can die before tick 3.
fn meeting() -> Game {
    let rules = VoyageRules { first_kill: 3, rounds: 20, ..inquest_rules() };
    let mut game = murder_in_the_lab(rules);
    // So that talk does not dry up before the first line of a test.
    say(&mut game, "blue", Statement::AskRoute { who: seat("red"), since: 1 }).unwrap();
    game
}

fn route(rooms: &str) -> Statement {
    Statement::Route(Route::through(1, rooms.split(' ').map(room)).unwrap())
}

fn argue(who: &str, ground: Ground, premises: &[Premise]) -> Statement {
    Statement::Argue(Argument {
        who: seat(who),
        ground,
        premises: premises.iter().copied().collect(),
    })
}

fn seats(names: &str) -> SeatSet {
    names.split_whitespace().map(seat).collect()
}

fn last_line(game: &Game) -> &Line {
    game.meetings().last().unwrap().lines.last().unwrap()
}

fn check_said(game: &mut Game, name: &str, statement: Statement, words: &str, unless: &str) {
    assert_eq!(knowledge(game, seat(name)).preview(statement), words);
    say(game, name, statement).unwrap();
    assert_eq!(
        (last_line(game).words.as_str(), last_line(game).unless),
        (words, Some(seats(unless)))
    );
}

fn with(who: &str, place: &str, from: Tick, to: Tick) -> Premise {
    Premise::Note(Claim::With { who: seat(who), room: room(place), from, to })
}

#[test]
fn a_false_alibi_is_refuted_by_someone_who_was_there() {
    let mut game = meeting();
    say(&mut game, "red", route("charts charts charts charts charts helm")).unwrap();
    let lie = falsehood(&game, game.log().len() - 1).unwrap();
    assert_eq!(lie.truth, Truth::Elsewhere { who: seat("red"), room: room("garden"), tick: 1 });

    let alone =
        Claim::Company { room: room("charts"), from: 1, to: 4, others: SeatSet::EMPTY.into() };
    let picks = [Premise::Line(2), Premise::Note(alone)];
    let orange = knowledge(&game, seat("orange"));
    assert!(orange.notes().contains(&alone));
    let found = Statement::Argue(arguments_from(&orange, &picks)[0].argument);
    assert_eq!(found, argue("red", Ground::Contradiction, &picks));
    assert_eq!(useful_statements(&orange, &sound_arguments(&orange))[0].accused(), seats("red"));
    let words = "I accuse Red. Red claims Charts at tick 1, but I was in Charts at tick 1, alone.";
    check_said(&mut game, "orange", found, words, "orange");

    // The note is now Orange's claim, and Red may turn it round.
    let back = argue("orange", Ground::Contradiction, &[Premise::Line(2), Premise::Line(3)]);
    let words =
        "I accuse Orange. Orange claims Charts at tick 1, alone, but I was in Charts at tick 1.";
    check_said(&mut game, "red", back, words, "red");
    let bystander = argue("cyan", Ground::Contradiction, &[Premise::Line(2), Premise::Line(3)]);
    assert_eq!(say(&mut game, "orange", bystander), Err(Refusal::DoesNotFollow));
    assert_eq!(say(&mut game, "orange", found), Err(Refusal::Repeated));
}

#[test]
fn a_route_that_nobody_can_walk_is_a_proof() {
    let mut game = meeting();
    say(&mut game, "red", route("garden garden helm")).unwrap();
    let own = [Premise::Line(2); 2];
    assert_eq!(
        say(&mut game, "cyan", argue("red", Ground::Contradiction, &own)),
        Err(Refusal::DoesNotFollow)
    );
    let words = "I accuse Red. Red claims Garden at tick 2, and Helm at tick 3: nobody walks 3 doors that fast.";
    check_said(&mut game, "cyan", argue("red", Ground::TooFar, &own), words, "");
}

#[test]
fn everybody_knows_where_the_round_began() {
    let mut game = meeting();
    say(&mut game, "red", route("helm helm")).unwrap();
    let found = arguments_from(&knowledge(&game, seat("cyan")), &[Premise::Line(2)]);
    let proof = argue("red", Ground::TooFar, &[Premise::Line(0), Premise::Line(2)]);
    assert_eq!((Statement::Argue(found[0].argument), found[0].unless), (proof, SeatSet::EMPTY));
}

#[test]
fn nobody_sees_in_the_dark() {
    let mut game = staged_under(inquest_rules(), "iccccc");
    tick(&mut game, &[]);
    tick(&mut game, &[("red", Action::Sabotage(Sabotage::Lights))]);
    tick(&mut game, &[("red", Action::Kill(seat("green")))]);
    tick(&mut game, &[("red", Action::Report)]);
    let [lit, dark] = [(1, 1), (2, 4)].map(|(from, to)| Claim::With {
        who: seat("blue"),
        room: room("mess"),
        from,
        to,
    });
    assert!([lit, dark].iter().all(|note| knowledge(&game, seat("red")).notes().contains(note)));
    let blue = knowledge(&game, seat("blue"));
    assert!(blue.notes().iter().all(|it| it.named().is_empty()
        || it.ticks() == Some((1, 1))
        || matches!(it, Claim::Vitals { .. })));

    say(&mut game, "red", Statement::tell(lit)).unwrap();
    let charge = |line| argue("red", Ground::InTheDark, &[Premise::Line(line)]);
    assert_eq!(say(&mut game, "cyan", charge(1)), Err(Refusal::DoesNotFollow));
    say(&mut game, "cyan", Statement::Accuse(seat("red"))).unwrap();
    say(&mut game, "red", Statement::tell(dark)).unwrap();
    let words = "I accuse Red. Red claims to have seen Blue at tick 2, when the lights were out.";
    check_said(&mut game, "yellow", charge(3), words, "");
}

#[test]
fn alibis_from_others_narrow_down_who_had_the_chance() {
    let mut game = meeting();
    let together = argue("cyan", Ground::Together, &[with("cyan", "hold", 1, 8)]);
    let partly = argue("cyan", Ground::Together, &[with("cyan", "hold", 1, 7)]);
    assert_eq!(say(&mut game, "yellow", partly), Err(Refusal::DoesNotFollow));
    let words = "It was not Cyan. Cyan was at my side when Green died, between ticks 3 and 8: I was with Cyan in Hold from tick 1 to 8.";
    check_said(&mut game, "yellow", together, words, "yellow");

    // Line 2 puts Yellow in the Hold too, but only on its own word.
    let only = |names| argue("red", Ground::OnlyChance(seats(names).into()), &[Premise::Record]);
    assert_eq!(say(&mut game, "blue", only("red orange")), Err(Refusal::DoesNotFollow));
    say(&mut game, "blue", Statement::AskRoute { who: seat("cyan"), since: 3 }).unwrap();
    let Premise::Note(note) = with("yellow", "hold", 1, 8) else { unreachable!() };
    say(&mut game, "cyan", Statement::tell(note)).unwrap();
    let words = "I accuse Red. Only Red or Orange could have been in Lab when Green died, between ticks 3 and 8 (lines 2 and 4).";
    check_said(&mut game, "blue", only("red orange"), words, "blue yellow cyan orange");

    let blue = knowledge(&game, seat("blue"));
    assert!(
        placements(&blue).iter().any(|it| (it.who, it.source) == (seat("cyan"), Premise::Line(2)))
    );
    assert!(death_window(&blue).is_some_and(|(from, to)| (3..=4).contains(&from) && to >= 4));
}

#[test]
fn a_vent_can_bring_a_far_room_within_reach() {
    // The Thrusters are two doors from the Lab, but one vent.
    let note = [with("red", "thrusters", 4, 7)];
    let alibi = argue("red", Ground::OutOfReach, &note);
    for (vents, verdict) in [(true, Err(Refusal::DoesNotFollow)), (false, Ok(()))] {
        let mut game = murder_in_the_lab(VoyageRules { first_kill: 3, vents, ..inquest_rules() });
        assert_eq!(say(&mut game, "blue", alibi), verdict);
    }
}

#[test]
fn two_players_cannot_both_be_the_medic() {
    let mut game = meeting();
    say(&mut game, "red", Statement::tell(Claim::Vitals { victim: seat("green"), tick: 4 }))
        .unwrap();
    assert_eq!(
        falsehood(&game, game.log().len() - 1).unwrap().truth,
        Truth::Lacks(SpecialRole::Medic)
    );
    let note = Premise::Note(Claim::Role(SpecialRole::Medic));
    let words = "I accuse Red. Red claims to be the medic, but I am the medic.";
    check_said(
        &mut game,
        "cyan",
        argue("red", Ground::Contradiction, &[Premise::Line(2), note]),
        words,
        "cyan",
    );
}

#[test]
fn a_malformed_statement_is_refused_with_its_cause() {
    let (game, hold, red) = (murder_in_the_lab(inquest_rules()), room("hold"), seat("red"));
    let tell = Statement::tell;
    for (statement, refusal) in [
        (tell(Claim::Stay { room: hold, from: 0, to: 2 }), Refusal::NotThisRound),
        (tell(Claim::Stay { room: hold, from: 3, to: 2 }), Refusal::NotThisRound),
        (
            tell(Claim::Tracked { who: red, room: hold, from: 1, to: Tick::MAX }),
            Refusal::NotThisRound,
        ),
        (tell(Claim::Stay { room: RoomId::unchecked(99), from: 1, to: 2 }), Refusal::NoSuchPlace),
        (
            tell(Claim::SawGo { who: red, from: hold, to: room("helm"), tick: 2 }),
            Refusal::NoSuchPlace,
        ),
        (
            tell(Claim::SawBody { victim: seat("green"), room: room("mess"), tick: 2 }),
            Refusal::NoSuchPlace,
        ),
        (tell(Claim::Vitals { victim: red, tick: 2 }), Refusal::NotAVictim),
        (tell(Claim::With { who: seat("blue"), room: hold, from: 1, to: 2 }), Refusal::Oneself),
        (tell(Claim::With { who: seat("khaki"), room: hold, from: 1, to: 2 }), Refusal::Unheard),
        (Statement::AskRoute { who: seat("green"), since: 1 }, Refusal::NotAtMeeting),
        (argue("red", Ground::InTheDark, &[Premise::Line(1)]), Refusal::NoSuchLine),
        (argue("blue", Ground::InTheDark, &[Premise::Line(0)]), Refusal::Oneself),
        (argue("red", Ground::Contradiction, &[]), Refusal::DoesNotFollow),
    ] {
        assert_eq!(game.check(seat("blue"), Action::Say(statement)), Err(refusal), "{statement:?}");
    }
    let plain = murder_in_the_lab(VoyageRules { kill_cooldown: 0, ..Default::default() });
    assert_eq!(plain.check(seat("blue"), Action::Say(route("mess"))), Err(Refusal::SwitchedOff));
    assert_eq!(sound_arguments(&knowledge(&plain, seat("blue"))), []);
}

#[test]
fn a_lie_about_oneself_does_not_clear_one_but_a_witness_does() {
    let plain = VoyageRules { kill_cooldown: 3, ..Default::default() };
    for rules in [plain, VoyageRules { first_kill: 3, ..inquest_rules() }] {
        let mut game = murder_in_the_lab(rules);
        say(&mut game, "blue", Statement::Accuse(seat("red"))).unwrap();
        say(&mut game, "red", Statement::WasIn { room: room("fuses"), tick: 4 }).unwrap();
        let yellow = knowledge(&game, seat("yellow"));
        let had_the_chance = |name| hearsay(&yellow, seat(name)).had_the_chance;
        assert_eq!(["red", "cyan", "green"].map(had_the_chance), [true, false, false]);
    }
}

#[test]
fn line_0_alone_asks_who_had_the_chance_and_the_argument_that_carries_a_vote_is_a_turning_point() {
    let mut game = meeting();
    let found = arguments_from(&knowledge(&game, seat("yellow")), &[Premise::Line(0)]);
    let against_red = found.iter().find(|it| it.argument.who == seat("red")).unwrap().argument;
    assert_eq!(against_red.ground, Ground::OnlyChance(seats("red blue orange").into()));
    say(&mut game, "yellow", Statement::Argue(against_red)).unwrap();
    let line = game.log().len() - 1;
    for (choice, is_turning_point) in [("red", true), ("orange", false)] {
        let mut game = game.clone();
        while let Some(prompt) = game.prompt().filter(|it| it.question != Question::Turn) {
            let is_vote = prompt.question == Question::Vote;
            game.act(if is_vote { Action::Vote(Some(seat(choice))) } else { Action::Pass })
                .unwrap();
        }
        assert_eq!(
            turning_points(&game, Some(seat("cyan"))).iter().any(|it| it.line == line),
            is_turning_point
        );
    }
}
