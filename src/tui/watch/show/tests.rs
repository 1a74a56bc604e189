use std::time::Duration;

use proptest::prelude::*;

use crate::arena::{Overrides, Scenario, Simulation, inspect};
use crate::files::Library;
use crate::game::analysis::falsehood;
use crate::game::{Game, GameEvent};
use crate::launch;
use crate::tui::keys::Key;
use crate::tui::screen::{Screen, ScreenRequests};
use crate::tui::testing::{Driver, UserEvent, any_events, any_theme, seeded};
use crate::tui::watch::keys::SHOW_KEYS;
use crate::tui::watch::{Watch, key_tables};

fn small_ship() -> Overrides {
    Overrides {
        map: Some("skiff".into()),
        crew_size: Some(5),
        impostor_count: Some(1),
        ..Overrides::default()
    }
}

fn show(scenario: &str, overrides: &Overrides, seed: u64) -> Watch {
    Watch::new(launch::game(scenario, overrides, seed).unwrap()).running()
}

/// The same game with nobody watching.
fn unwatched(scenario: &str, overrides: &Overrides, seed: u64) -> Game {
    let mut simulation =
        Simulation::new(&Scenario::load(&mut Library::new(), scenario, overrides).unwrap(), seed);
    simulation.run_to_end();
    simulation.game().clone()
}

/// Every frame up to the end, with how long it stays.
fn frames(driver: &mut Driver) -> Vec<(String, Duration)> {
    let mut frames = Vec::new();
    while let Some(hold) = driver.app.pace() {
        frames.push((driver.text(), hold));
        driver.send_event(UserEvent::Wait);
    }
    frames
}

#[test]
fn every_kill_and_lie_gets_its_moment_and_quiet_ticks_are_hurried() {
    let game = unwatched("inquest", &Overrides::default(), 7);
    let mut driver = Driver::new(show("inquest", &Overrides::default(), 7), 80, 24);
    let frames = frames(&mut driver);
    driver.shows(game.ending().unwrap().sentence());
    let titled = |title: &'static str| frames.iter().filter(move |(text, _)| text.contains(title));

    let kills = game.log().iter().filter(|it| matches!(it.event, GameEvent::Killed { .. }));
    assert_eq!(kills.clone().count(), titled("╭  Kill ").count());
    for (kill, (text, _)) in kills.zip(titled("╭  Kill ")) {
        let (killer, victim) = (kill.event.actor().unwrap(), kill.event.subject().unwrap());
        assert!(
            text.contains(&format!("Kill  ◆{killer}"))
                && text.contains(&format!("killed {victim}")),
            "{text}"
        );
        assert!(text.contains("Because"), "{text}");
    }
    let lies =
        (0..game.log().len()).filter(|&line| falsehood(&game, line).is_some_and(|it| it.is_lie));
    assert_eq!(
        lies.count(),
        titled("╭  A lie ").filter(|(text, _)| text.contains("✗\u{a0}lie")).count()
    );
    assert!(titled("╭  A lie ").count() > 0 && titled("▲").count() > 0 && titled("▼").count() > 0);
    let quiet = titled("╭ Quiet").map(|frame| frame.1).max().unwrap();
    for title in ["╭  Stalk ", "╭  Kill ", "╭ Meeting"] {
        assert!(titled(title).map(|frame| frame.1).min().unwrap() > 2 * quiet, "{title}");
    }
}

#[test]
fn watching_changes_nothing() {
    let mut watch = show("inquest", &small_ship(), 1);
    while watch.pace().is_some() {
        watch.advance(&mut ScreenRequests::default());
    }
    let game = unwatched("inquest", &small_ship(), 1);
    assert!(game.meetings().next().is_some());
    assert_eq!(inspect::log(watch.session.target()).unwrap(), game.log());
}

#[test]
fn with_the_roles_hidden_nothing_gives_them_away() {
    for (scenario, seed) in [("inquest", 7), ("voyage", 3), ("classic", 5)] {
        let mut driver = Driver::new(show(scenario, &Overrides::default(), seed), 120, 40);
        let frames = frames(driver.press("h"));
        let secret = frames.iter().take_while(|(text, _)| !text.contains("an impostor."));
        for (text, _) in secret {
            let marks =
                ["◆", "○ crew", "✗", "Because", "unseen", "Stalk", "suspects whom", "[", "━†"];
            assert!(!marks.iter().any(|mark| text.contains(mark)), "{text}");
        }
        // Until something is announced, one tick looks and lasts like another.
        let mut quiet = frames[1..].iter().take_while(|(text, _)| text.contains("Roles hidden"));
        let body = |(text, hold): &(String, Duration)| {
            (text.lines().take(38).skip(1).collect::<String>(), *hold)
        };
        let first = body(quiet.next().unwrap());
        assert!(quiet.all(|frame| body(frame) == first));
        driver.shows("Have you made your guess?").press("w").shows("would give the roles away");
        driver.press("h").shows("The impostors:");
    }
}

#[test]
fn hiding_the_roles_in_the_middle_of_a_kill_hides_that_too() {
    let mut driver = Driver::new(show("inquest", &small_ship(), 1), 80, 24);
    while !driver.text().contains(" Kill ") {
        driver.send_event(UserEvent::Wait);
    }
    let text = driver.press("h").text();
    assert!(!["kill", "Kill", "†", "◆", "["].iter().any(|mark| text.contains(mark)), "{text}");
    driver.press("h").shows(" Kill ").press("w").shows("paused").shows(" killed ").shows("because");
    driver.press("S").shows("So far");
}

#[test]
fn any_key_of_the_debugger_stops_the_show_at_that_instant() {
    let mut watch = show("classic", &Overrides::default(), 5);
    (0..3).for_each(|_| watch.advance(&mut ScreenRequests::default()));

    let keys = key_tables().into_iter().take(3).flat_map(|group| group.keys).flat_map(|it| it.keys);
    // `S` starts the show again.
    let keys = keys.filter(|&key| SHOW_KEYS.action(key).is_none() && key != Key::Char('S'));
    for key in keys.chain([Key::Char('w'), Key::Esc]) {
        let mut copy = Watch::new(watch.session.clone()).running();
        copy.key(key, &mut ScreenRequests::default());
        assert!(copy.show.is_none() && copy.pace().is_none(), "{key}");
        assert_eq!(copy.session.target().clock(), watch.session.target().clock(), "{key}");
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn the_show_survives_any_size(theme in any_theme(), hides_roles in any::<bool>(), sizes in prop::collection::vec((60..140u16, 16..50u16), 60)) {
        let mut driver = Driver::themed(show("inquest", &small_ship(), 1), 60, 16, theme);
        driver.press(if hides_roles { "h" } else { "" });
        for (width, height) in sizes {
            driver.send_event(UserEvent::Resize(width, height)).send_event(UserEvent::Wait);
            prop_assert!(!theme.ascii || !driver.text().contains("??"));
        }
    }

    #[test]
    fn the_show_survives_random_keys(theme in any_theme(), events in any_events(60, "sRqp")) {
        Driver::themed(show("classic", &Overrides::default(), 5), 80, 24, theme).survives(events);
    }
}
