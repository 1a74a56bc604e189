use proptest::prelude::*;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::Watch;
use crate::arena::Overrides;
use crate::tui::keys::Key;
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::testing::{Driver, UserEvent, any_events, any_theme, seeded};
use crate::tui::theme::{Depth, Theme};
use crate::{debug, launch};

/// Keys that write files, draw a seed from the system, or leave.
const SPARED: &str = "sRqp";

fn game(impostors: &str) -> Watch {
    game_from(7, impostors)
}

fn game_from(seed: u64, impostors: &str) -> Watch {
    let overrides = Overrides { impostors: Some(impostors.into()), ..Overrides::default() };
    Watch::new(launch::game("classic", &overrides, seed).unwrap())
}

fn system(case: &str, agents: &[&str]) -> Watch {
    let file =
        |agent| format!("{}/tests/conformance/{case}/{agent}.asl", env!("CARGO_MANIFEST_DIR"));
    Watch::new(launch::system(&agents.iter().map(file).collect::<Vec<_>>(), 1).unwrap())
}

/// A game stopped on its first kill, with the killer selected.
fn at_first_kill(impostors: &str, width: u16, height: u16) -> Driver {
    let mut driver = Driver::new(game(impostors), width, height);
    driver.press(":break action kill\n\x1bc").settle().shows("Breakpoint 1").press("\x1b");
    driver
}

#[test]
fn a_kill_at_each_size() {
    insta::assert_snapshot!("kill_80x24", at_first_kill("methodical", 80, 24).text());
    insta::assert_snapshot!("why_160x48", at_first_kill("methodical", 160, 48).press("w").text());
}

#[test]
fn a_learner_shows_beliefs_intentions_and_its_row_together() {
    let mut driver = at_first_kill("rl_impostor", 120, 36);
    driver.shows("Beliefs").shows("Intention").shows("Q row").shows("greedy in found1");
    driver.press("0").shows(", kill) = ").press("w").shows("pinned");
}

#[test]
fn going_back_and_forward_shows_the_same_mind() {
    let mut driver = Driver::new(game("methodical"), 120, 36);
    let at_tick_3 = driver.press("tttT").press("t").text();
    assert_eq!(driver.press("TT").shows("rewound").press("tt").text(), at_tick_3);
}

#[test]
fn enter_on_a_cause_goes_to_its_line_and_keeps_the_answer() {
    let mut driver = at_first_kill("methodical", 160, 48);
    driver.press("w/!hunt\n\n").shows(" impostor.asl ╮").shows("pinned").shows("rewound");
}

#[test]
fn a_breakpoint_set_in_the_source_is_listed_and_removed() {
    let mut driver = at_first_kill("methodical", 120, 36);
    driver.press("2b7").shows("● methodical.asl:").press("xx").shows("No breakpoint");
}

#[test]
fn the_console_completes_remembers_and_reports_mistakes() {
    let mut driver = Driver::new(game("methodical"), 120, 36);
    driver.press(":inten\t").shows("› intentions").press("\n");
    driver.press("beleifs\n").shows("beliefs");
    driver.send_event(UserEvent::Press(Key::Up)).shows("Red › beleifs");
}

#[test]
fn teaching_from_the_table_opens_a_branch() {
    let mut driver = at_first_kill("rl_impostor", 160, 48);
    driver.press("0e").shows("› teach ").press("-5\n").shows("user teaches -5");
    driver.press("x").shows("shielded").press("7").shows("original");
}

#[test]
fn the_mouse_selects_players_and_panes() {
    let mut driver = Driver::new(game("methodical"), 120, 36);
    driver.press("ttt").click("Green").click("Trust").shows("in truth").shows("│  Green  ");
    driver.click("Green").shows("last action").press("\x1b");
    driver.click("console").shows("Green ›");
}

#[test]
fn a_second_click_asks_about_the_same_row_though_its_pane_has_grown() {
    let mut driver = at_first_kill("methodical", 80, 24);
    let row = driver.text().lines().position(|line| line.contains(", unseen")).unwrap();
    let click = Mouse { gesture: Gesture::Click, at: Position::new(12, row as u16) };
    driver
        .send_event(UserEvent::Point(click))
        .send_event(UserEvent::Point(click))
        .shows("pinned")
        .shows("@lone_kill");
}

#[test]
fn a_plain_system_shows_agents_and_messages_in_place_of_the_ship() {
    let mut driver = Driver::new(system("msg-ask-one", &["main", "clerk"]), 120, 36);
    driver.press("c").settle().press("5").shows("1 Agents").shows("main → clerk askOne");
    driver.press("p").shows("no game to play");
}

#[test]
fn a_dispute_reads_as_a_conversation_and_each_line_can_be_questioned() {
    let mut driver = Driver::new(game_from(5, "killer"), 120, 36);
    driver.press(":break event expulsion\n\x1bc").settle().shows("Breakpoint 1");
    driver.press("4z").shows("for killing!”").shows("╰ ").press("/Out with\nw").shows("because");
}

#[test]
fn the_map_is_shown_as_the_selected_player_believes_it() {
    let mut driver = at_first_kill("methodical", 120, 36);
    let truth = driver.text();
    assert_ne!(driver.press("m").shows(" believes ").text(), truth);
    assert_eq!(driver.press("m").text(), truth);
}

#[test]
fn desires_are_listed_with_why_they_wait() {
    let file = format!("{}/assets/examples/desires.asl", env!("CARGO_MANIFEST_DIR"));
    let mut driver = Driver::new(Watch::new(launch::system(&[file], 1).unwrap()), 160, 48);
    driver.press("tttt").shows("Committed to").shows("▶ !painted(hull) pursued");
    driver.shows("○ !painted(deck) conflicts with !painted(hull)");
    driver.press("8/!painted(deck)\nw").shows("pinned").shows("painted(hull)");
}

#[test]
fn a_saved_file_is_reloaded_unless_it_has_errors() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("greeter.asl");
    let write = |text: &str| std::fs::write(&file, text).unwrap();
    write("!go. +!go <- .print(hello).");
    let session = launch::system(&[file.to_str().unwrap().into()], 1).unwrap();
    let mut driver = Driver::new(Watch::new(session), 120, 36);
    driver.press("c").settle().shows("[greeter] hello");
    write("!go. +!go <- .print(goodbye");
    driver.press("f").shows("L reloads").press("L").shows("error").shows("[greeter] hello");
    write("!go. +!go <- .print(goodbye, for_now).");
    driver.press("\x1bL").shows("[greeter] goodbyefor_now");
}

#[test]
fn any_key_stops_a_race_and_a_jump_leaves_the_timeline_in_view() {
    let mut driver = Driver::new(game("methodical"), 80, 24);
    driver.press("cx").shows("paused  tick 0").press("G4\n").shows(" 4/4");
}

#[test]
fn a_cut_off_recording_says_so_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let mut session = game("methodical").session;
    debug::run(&mut session);
    session.save(&path).unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, &text[..text.len() - 500]).unwrap();
    Driver::new(Watch::new(launch::replay(&path).unwrap()), 80, 24).shows("cut off");
}

#[test]
fn plain_terminals_get_no_colour_and_only_ascii() {
    let theme = Theme { depth: Depth::None, light: false, ascii: true };
    let mut driver = Driver::themed(game("rl_impostor"), 160, 48, theme);
    driver.press(":break action kill\n\x1bc").settle();
    for key in "\x1b234567890w".chars() {
        let text = driver.press(&key.to_string()).text();
        assert!(text.is_ascii() && !text.contains("??"), "{text}");
        let plain = |colour| colour == Color::Reset;
        assert!(driver.buffer.content.iter().all(|cell| plain(cell.fg) && plain(cell.bg)));
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_game_survives_random_keys(theme in any_theme(), events in any_events(80, SPARED)) {
        Driver::themed(game("rl_impostor:2,methodical:2"), 80, 24, theme).survives(events);
    }

    #[test]
    fn a_system_survives_random_keys(theme in any_theme(), events in any_events(80, SPARED)) {
        Driver::themed(system("mas-create-and-kill", &["main"]), 80, 24, theme).survives(events);
    }
}

#[test]
fn a_cycle_is_stepped_stage_by_stage_in_the_selected_mind() {
    let mut driver = Driver::new(system("msg-ask-one", &["main", "clerk"]), 80, 24);
    driver.press(">").shows("moment 1").shows("reads one message");
    assert!(!driver.text().contains("S_O"));
    driver
        .press(">>>>>")
        .shows("S_O: the first applicable plan")
        .press("<")
        .shows("follows from the beliefs");
    let mut driver = Driver::new(game("methodical"), 120, 36);
    driver.press("\t....").shows("│  Blue  ");
}

#[test]
fn a_detectives_mind_is_readable_in_a_small_window() {
    let session = launch::game("voyage", &Overrides::default(), 5).unwrap();
    let mut driver = Driver::new(Watch::new(session), 80, 24);
    driver.press(":break action vote by red\n\x1bc").settle().press("\x1b");
    driver.shows("+ballot @skip").shows("did vote(skip)").shows("◆ chance(green,");
    driver.press("M").shows("▸ heard/2").press("8/heard/2\n\n").shows("▾ heard/2");
}

fn warehouse() -> Watch {
    Watch::new(launch::system(&["warehouse".into()], 1).unwrap())
}

#[test]
fn a_worlds_grid_takes_the_place_of_the_ship() {
    let mut driver = Driver::new(warehouse(), 120, 36);
    driver.shows("1 Grid").shows("11 by 7").shows("dock").shows("█████");
    let start = driver.text();
    assert_ne!(driver.press("t").shows("box").text(), start);
    driver.press("3").shows("▶ bot1");
}

#[test]
fn a_grid_too_large_for_its_pane_follows_the_selected_agent() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    write(
        "w.asl",
        r#"grid(500, 500). cell(0, 0, "<<"). cell(499, 499, ann). cell(498, 499, ">>")."#,
    );
    write("ann.asl", "");
    let project = write("p.mas2j", "MAS p { environment: w.asl agents: ann; }");
    let mut driver = Driver::new(Watch::new(launch::system(&[project], 0).unwrap()), 80, 24);
    assert!(!driver.shows(">>an").text().contains("<<"));
}
