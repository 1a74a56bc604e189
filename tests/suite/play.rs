//! `motive play` in a pseudo-terminal.

use crate::pty::{CTRL_C, ENTER, Terminal};

#[test]
fn a_game_is_played_to_its_debrief_and_the_inspector_opens() {
    let mut terminal =
        Terminal::open(&["play", "classic", "--as", "impostor", "--seed", "5"], 80, 24);
    terminal.wait_for("AN IMPOSTOR");
    // Space closes a card and lets a choice go. Unlike Enter, it does nothing in the debrief.
    while !terminal.wait_for("tick").text().contains("Turning points") {
        terminal.press("        ");
    }
    terminal.press("\t\t").wait_for("Who was who").press("i").wait_for("Beliefs").press(CTRL_C);
    assert_eq!(terminal.wait_for_exit(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn a_game_whose_terminal_closes_is_saved_and_resumes_where_it_was() {
    let mut first = Terminal::open(&["play", "classic", "--as", "crewmate", "--seed", "7"], 80, 24);
    let before = first.wait_for("A CREWMATE").press(ENTER).press("l").wait_for("You looked").text();
    first.hang_up().wait_for_exit();

    let home = first.home().to_str().unwrap();
    let environment = ["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home));
    let mut second = Terminal::open_with(&["play", "--resume"], 80, 24, &environment);
    let after = second.wait_for("A CREWMATE").press(ENTER).wait_for("Reactor").text();
    assert_eq!(after.replace(' ', ""), before.replace(' ', ""));
}

#[test]
fn with_nothing_saved_there_is_nothing_to_resume() {
    let mut terminal = Terminal::open(&["play", "--resume"], 80, 24);
    assert_eq!(terminal.wait_for("no unfinished game").wait_for_exit(), 1);
}
