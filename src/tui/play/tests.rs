use proptest::prelude::*;

use super::*;
use crate::arena::{GameRunner, Level, Overrides, Seating};
use crate::game::testing::seat;
use crate::game::{GameEvent, Role, Rules};
use crate::launch;
use crate::tui::testing::{Driver, any_events, any_theme, seeded};

fn start(scenario: &str, role: Role, seed: u64) -> Play {
    let (scenario, overrides, role) = (scenario.to_owned(), Overrides::default(), Some(role));
    Play::start(Seating { scenario, overrides, role, level: Level::Normal, players: None }, seed)
        .unwrap()
}

/// Presses the first of `keys` that is on offer, until the debrief opens.
fn play_out(driver: &mut Driver, keys: &[(&str, &str)]) {
    for _ in 0..2000 {
        let screen = driver.settle().text();
        if screen.contains("Turning points") {
            return;
        }
        let offered = keys.iter().find(|(words, _)| screen.contains(words));
        driver.press(offered.map_or(" ", |(_, key)| key));
    }
    panic!("the game did not end:\n{}", driver.text());
}

#[test]
fn classic_is_played_to_its_end_in_each_role_and_then_a_mind_is_opened() {
    let keys = [
        ("enter go on", "\n"),
        ("r report", "r"),
        ("A machine is broken", "r"),
        ("One crewmate, alone", "k"),
        ("A kill here will be seen", "d"),
        ("Look round", "l"),
        ("Move on", "m"),
    ];
    for role in [Role::Crewmate, Role::Impostor] {
        let mut driver = Driver::new(start("classic", role, 5), 80, 24);
        insta::assert_snapshot!(format!("classic_as_{role:?}"), driver.press("\nl").text());
        play_out(&mut driver, &keys);
        driver
            .shows("Impostors")
            .shows("methodical")
            .press("\t\t\n")
            .shows("rewound")
            .shows("because");
    }
    let games = crate::record::load().record.games;
    assert_eq!(
        games.iter().map(|it| (it.role, it.level)).collect::<Vec<_>>(),
        [(Role::Crewmate, None), (Role::Impostor, None)]
    );
}

#[test]
fn a_game_knows_the_level_that_it_was_set_up_at() {
    for (scenario, role, level) in [
        ("inquest", Role::Crewmate, Level::Easy),
        ("inquest", Role::Impostor, Level::Hard),
        ("voyage", Role::Crewmate, Level::Hard),
        ("voyage", Role::Impostor, Level::Normal),
    ] {
        let (scenario, overrides) = (scenario.to_owned(), Overrides::default());
        let seating = Seating { scenario, overrides, role: Some(role), level, players: Some(6) };
        assert_eq!(Play::start(seating, 1).unwrap().session.simulation().level(role), Some(level));
    }
}

#[test]
fn playing_on_from_the_debrief_keeps_the_first_game_and_its_result() {
    let mut driver = Driver::new(start("classic", Role::Crewmate, 5), 80, 24);
    play_out(&mut driver, &[("enter go on", "\n")]);
    let record = crate::record::load().record;
    driver.shows("That left").press("\t").shows("keeps no chances").press("\t\t");
    driver.shows("b goes back to your last turn alive").press("b").shows("look round").press("l");
    play_out(&mut driver, &[("enter go on", "\n"), ("Look round", "l"), ("Move on", "m")]);
    driver.press("q");
    assert_eq!((launch::recordings().len(), crate::record::load().record), (2, record));
}

#[test]
fn the_start_screen_continues_a_game_until_it_is_finished() {
    let mut driver = Driver::new(crate::tui::Start::new(), 80, 24);
    assert!(!driver.text().contains("Continue"));
    Driver::new(start("classic", Role::Crewmate, 5), 80, 24).press("\nlq");
    driver = Driver::new(crate::tui::Start::new(), 80, 24);
    driver.shows("Continue").shows("Carry on with classic").press("\n").settle().shows("tick 2");
    play_out(&mut driver, &[("enter go on", "\n")]);
    assert!(!driver.press("q").shows("Your record").text().contains("Continue"));
    assert_eq!(crate::record::load().record.games.len(), 1);
}

#[test]
fn an_action_that_is_not_legal_says_why_and_costs_nothing() {
    let mut driver = Driver::new(start("classic", Role::Crewmate, 5), 80, 24);
    driver.press("\nr").shows("Look first").shows("tick 1");
}

#[test]
fn the_set_up_screen_decides_the_role_the_ship_the_players_and_the_bots() {
    let mut driver = Driver::new(Setup::new(), 80, 24);
    driver.press("ljljhjllljl").shows("skiff").shows("with 2 impostors").shows("hard");
    driver.press("\n").shows("AN IMPOSTOR").shows("9 aboard").press("\n").shows("Mailroom");

    let (role, level, overrides) = (Some(Role::Impostor), Level::Hard, Overrides::default());
    let seating =
        Seating { scenario: "voyage".to_owned(), overrides, role, level, players: Some(7) };
    let play = Play::start(seating, 1).unwrap();
    let simulation = play.session.simulation();
    let bot = |seat| simulation.spec(simulation.agent_of(seat)).name.as_str();
    let bots: Vec<&str> = simulation.game().seats().map(bot).collect();
    assert_eq!(bots.iter().filter(|&&bot| bot == "detective").count(), 5);
    assert_eq!(bots.iter().filter(|&&bot| bot == "brute").count(), 2);
    assert!(matches!(simulation.game().rules(), Rules::Voyage(rules) if rules.kill_cooldown == 24));
}

#[test]
fn a_seat_is_taken_from_a_bot_and_handed_back() {
    let session = launch::game("classic", &Overrides::default(), 5).unwrap();
    let mut driver = Driver::new(Play::take_over(session, seat("red")), 80, 24);
    driver.shows("look round").press("h").shows("Beliefs").press(" ").settle().shows("win");
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_keys_at_any_size_break_the_seat(
        scenario in prop::sample::select(vec!["classic", "voyage", "inquest"]),
        role in prop::sample::select(vec![Role::Crewmate, Role::Impostor]),
        theme in any_theme(),
        // Here or in the inspector, these keys would write files or draw a new seed.
        events in any_events(160, "sRqp"),
    ) {
        let mut driver = Driver::themed(start(scenario, role, 1), 80, 24, theme);
        for send_event in events {
            driver.send_event(send_event);
        }
        prop_assert!(driver.app.is_running());
    }
}

#[test]
fn a_kill_can_be_asked_about_after_rewinding_to_it() {
    let mut play = start("inquest", Role::Crewmate, 5);
    let seat = play.session.simulation().draw_seat(Some(Role::Crewmate));
    play.session.hand_back(seat);
    let first_kill = |play: &Play| {
        let mut log = play.session.simulation().game().log().iter();
        log.position(|it| matches!(it.event, GameEvent::Killed { .. }))
    };
    while first_kill(&play).is_none() {
        play.session.run_turn();
    }
    let line = first_kill(&play).unwrap();
    play.session.rewind_to(line);
    let answer = crate::debug::ask(&play.session.0, &crate::debug::Question::Event(line));
    assert!(answer.summary.contains("killed"), "{}", answer.summary);
}
