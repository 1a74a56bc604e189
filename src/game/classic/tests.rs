use crate::game::tests::{game, seat};
use crate::game::*;

/// Everyone stands in the first room but those who are `away`.
fn staged(roles: &str, away: &[&str], skill: f64, seed: u64) -> Game {
    let rules = ClassicRules { skill, tick_limit: 40, ..Default::default() };
    let mut game = game("classic", Rules::Classic(rules), roles, seed);
    for player in game.seats() {
        let room = game.map().room_at(usize::from(away.contains(&player.atom().as_str())));
        game.world.place(player, room.unwrap());
    }
    game
}

/// Red kills Blue before Green's eyes, with the advantage going to `first`.
fn witnessed_kill(first: &str) -> Game {
    let kill = |seed| {
        let mut game = staged("icccci", &["yellow", "cyan", "orange"], 0.5, seed);
        game.play("red", Action::Look).unwrap();
        game.play("red", Action::Kill(seat("blue"))).unwrap();
        game
    };
    (0..20).map(kill).find(|game| game.prompt().unwrap().seat == seat(first)).unwrap()
}

fn answer(game: &mut Game, answers: &[Answer]) {
    answers.iter().for_each(|&answer| game.act(Action::Answer(answer)).unwrap());
}

#[test]
fn a_repair_needs_a_look_and_is_seen_only_when_it_works() {
    for (skill, done) in [(1.0, 1), (0.0, 0)] {
        let mut game = staged("cci", &[], skill, 0);
        assert_eq!(game.play("red", Action::Repair), Err(Refusal::NoMachineFound));
        game.play("red", Action::Look).unwrap();
        assert_eq!(game.play("red", Action::Look), Err(Refusal::AlreadyLooked));
        game.play("red", Action::Repair).unwrap();
        assert_eq!(game.progress(), Progress { done, total: 5 });
        let saw = |name| game.told(name).iter().any(|line| line.starts_with("Red worked"));
        assert_eq!((saw("blue"), saw("green")), (done == 1, false));
    }
}

#[test]
fn a_killer_loses_its_next_turn_even_if_the_victim_has_left() {
    let mut game = staged("icc", &["green"], 0.5, 0);
    game.play("red", Action::Look).unwrap();
    assert_eq!(game.check(seat("red"), Action::Kill(seat("green"))).ok(), None);
    game.world.place(seat("blue"), game.room(seat("green")));
    game.play("red", Action::KillAny).unwrap();
    game.play("red", Action::Move).unwrap();
    let actions = game.log().iter().filter(|line| line.event.actor() == Some(seat("red")));
    let actions: Vec<_> = actions.map(|line| (line.tick, line.event.kind())).collect();
    assert_eq!(actions, [(0, "start"), (1, "look"), (2, "miss"), (4, "move")]);
}

#[test]
fn one_crewmates_agreement_expels_and_an_impostors_does_not_count() {
    use Answer::*;
    for (answers, fate) in
        [([Agree, Abstain, Abstain], Fate::Expelled), ([Abstain, Abstain, Agree], Fate::Alive)]
    {
        let mut game = witnessed_kill("green");
        game.act(Action::Report).unwrap();
        answer(&mut game, &answers);
        assert_eq!(game.fate(seat("red")), fate);
        assert_eq!(game.prompt().unwrap().question, Question::Turn);
    }
}

#[test]
fn an_objector_reports_the_accuser_and_there_is_no_third_round() {
    use Answer::*;
    let mut game = witnessed_kill("red");
    game.act(Action::Report).unwrap();
    answer(&mut game, &[Agree, Object, Abstain]);
    assert_eq!(game.fate(seat("green")), Fate::Expelled);
    let counter = Question::Dispute { accuser: seat("cyan"), accused: seat("red") };
    assert_eq!(game.prompt(), Some(Prompt { seat: seat("yellow"), question: counter }));
    answer(&mut game, &[Object, Abstain]);
    assert_eq!(game.fate(seat("red")), Fate::Alive);
    assert_eq!(game.prompt().unwrap().question, Question::Turn);
}

#[test]
fn letting_the_advantage_go_ends_the_matter() {
    let mut game = witnessed_kill("green");
    assert_eq!(game.act(Action::Move), Err(Refusal::NoAnswer));
    assert_eq!(game.prompt().unwrap().question, Question::Turn);
    assert!(game.told("green").iter().any(|line| line.starts_with("Red killed Blue in")));
    assert!(!game.told("yellow").concat().contains("killed"));
}

#[test]
fn a_game_in_which_nothing_happens_is_drawn_at_the_limit() {
    let mut game = staged("ci", &[], 0.5, 0);
    while game.act(Action::Pass).is_ok() {}
    assert_eq!((game.ending(), game.tick()), (Some(Ending::TickLimit), 40));
}
