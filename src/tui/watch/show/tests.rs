use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;

use super::viewpoint::Viewpoints;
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
        titled("├  A lie ").filter(|(text, _)| text.contains("✗\u{a0}lie")).count()
    );
    assert!(titled("├  A lie ").count() > 0 && titled("▲").count() > 0 && titled("▼").count() > 0);
    for (text, _) in titled("├ Meeting") {
        assert!(text.contains("Who was where ") && text.contains("Suspected, %"), "{text}");
        assert!(!text.contains("was an impostor") && !text.contains("was a crewmate"), "{text}");
    }
    let quiet = titled("╭ Quiet").map(|frame| frame.1).max().unwrap();
    for title in ["╭  Stalk ", "╭  Kill ", "├  A lie "] {
        assert!(titled(title).map(|frame| frame.1).min().unwrap() > 2 * quiet, "{title}");
    }
}

#[test]
fn an_opening_card_that_waits_goes_only_at_a_key() {
    let session = launch::game("inquest", &small_ship(), 1).unwrap();
    let mut driver = Driver::new(Watch::new(session).running_at_a_key(), 80, 24);
    assert_eq!(driver.shows("Press Enter to begin").shows("‖ paused").app.pace(), None);
    assert_eq!(driver.press("h").shows("You follow").app.pace(), None);
    assert!(driver.press("\n").shows("▶").app.pace().is_some());
    assert_eq!(driver.press("r").shows("Press Enter to begin").app.pace(), None);
}

#[test]
fn a_tell_is_announced_when_a_mind_opens_on_a_question() {
    let mut session = launch::game("inquest", &Overrides::default(), 7).unwrap();
    crate::debug::run(&mut session);
    let log = inspect::log(session.target()).unwrap();
    let kill = log.iter().position(|it| matches!(it.event, GameEvent::Killed { .. })).unwrap();
    let watch = Watch::explaining(session, &crate::debug::Question::Event(kill));
    Driver::new(watch, 80, 24).shows("New in your dossier on");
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
fn with_the_roles_hidden_only_what_the_crewmate_sees_is_shown() {
    let (mut unseen_kills, mut own_deaths) = (0, 0);
    for (scenario, seed) in [("inquest", 7), ("voyage", 3), ("classic", 5)] {
        let game = unwatched(scenario, &Overrides::default(), seed);
        let viewpoints = Viewpoints::new(&game, seed).unwrap();
        let mut driver = Driver::new(show(scenario, &Overrides::default(), seed), 160, 40);
        driver.press("hw").shows("would give the roles away").press(" ");
        let frames = frames(&mut driver);
        assert!(frames[0].0.contains("g takes your guess") && !frames[0].0.contains("w stops"));
        for (text, _) in frames.iter().take_while(|(text, _)| !text.contains("an impostor.")) {
            let marks = [
                "◆",
                "○ crew",
                "✗\u{a0}lie",
                "✗ false",
                "unseen",
                "Stalk",
                "━†",
                "pretend",
                "✗ you",
            ];
            assert!(!marks.iter().any(|mark| text.contains(mark)), "{text}");
        }
        for (line, logged) in game.log().iter().enumerate() {
            let followed = viewpoints.at(line);
            assert!(!game.impostors().contains(followed));
            let GameEvent::Killed { killer, victim, .. } = logged.event else { continue };
            let is_told = |words: String| frames.iter().any(|(text, _)| text.contains(&words));
            let is_witnessed = logged.witnesses.without(victim).contains(followed);
            assert_eq!(is_told(format!("{killer} killed {victim} in")), is_witnessed);
            assert_eq!(is_told(format!("{victim} was killed in")), victim == followed);
            unseen_kills += usize::from(!logged.witnesses.contains(followed));
            own_deaths += usize::from(victim == followed);
        }
        // A tick's length depends on nothing that is not on the screen.
        let alone = frames
            .iter()
            .filter(|(text, _)| text.contains("is alone in") && !text.contains("Dead on"));
        assert!(alone.map(|frame| frame.1).collect::<BTreeSet<_>>().len() <= 1);
        driver.press("\n").shows("The impostors:");
    }
    assert!(unseen_kills > 0 && own_deaths > 0);
}

#[test]
fn a_guess_can_be_changed_and_is_marked_at_the_end() {
    let game = unwatched("inquest", &small_ship(), 1);
    let followed = Viewpoints::new(&game, 1).unwrap().at(0);
    let listed: Vec<_> = game.seats().filter(|&seat| seat != followed).collect();
    let [right, wrong] = [true, false]
        .map(|it| listed.iter().position(|&seat| game.impostors().contains(seat) == it).unwrap());
    let name = |row: usize| format!("g{}\n", "j".repeat(row));
    let play = |keys: &str| {
        let mut driver = Driver::new(show("inquest", &small_ship(), 1), 80, 24);
        assert_eq!(driver.press("hg").shows("Your guess").shows("‖ paused").app.pace(), None);
        driver.press("\x1b").press(keys).shows("⚑");
        frames(&mut driver);
        driver.press("\n").text()
    };
    let text = play(&(name(wrong) + &name(right)));
    assert!(text.contains(&format!("You found 1 of 1: {} at tick", listed[right])), "{text}");
    assert!(!text.contains("wrong about") && !text.contains("had seen"), "{text}");
    let text = play(&(name(right) + &name(wrong)));
    assert!(text.contains(&format!("0 of 1. You were wrong about {}.", listed[wrong])), "{text}");
    let text = play(&format!(" \nhh {}", name(right)));
    assert!(text.contains("you had seen the roles"), "{text}");
}

#[test]
fn hiding_the_roles_in_the_middle_of_a_kill_hides_that_too() {
    let mut driver = Driver::new(show("inquest", &small_ship(), 1), 80, 24);
    while !driver.text().contains(" Kill ") {
        driver.send_event(UserEvent::Wait);
    }
    let text = driver.press("h").text();
    assert!(!["unseen", "Because", "◆"].iter().any(|mark| text.contains(mark)), "{text}");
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
