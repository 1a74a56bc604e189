//! Manners in a terminal, and games that are not lost.

use crate::pty::{CTRL_C, ENTER, Terminal};
use crate::signals::{send, wait_until};

const WATCH: &[&str] = &["watch", "classic", "--seed", "3", "--paused"];
const PLAY: &[&str] = &["play", "classic", "--as", "crewmate", "--seed", "7"];

fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn ctrl_z_goes_to_the_shell_and_fg_comes_back() {
    let environment = [("PS1", "ready> "), ("MOTIVE", env!("CARGO_BIN_EXE_motive"))];
    let mut terminal = Terminal::open_program("sh", &["-i"], 80, 24, &environment);
    terminal.wait_for("ready>").press(&format!("\"$MOTIVE\" {}\r", WATCH.join(" ")));
    terminal.wait_for("Beliefs").press("\x1a").wait_for("Stopped");
    assert!(!terminal.screen().alternate_screen());
    terminal.press("echo $((6 * 7))\r").wait_for("42").press("fg\r").wait_for("Beliefs");
    terminal.press(":").wait_for("Console").press(CTRL_C).wait_for("To open this again");
}

#[test]
fn a_stop_signal_gives_the_terminal_back_until_it_is_continued() {
    let mut terminal = Terminal::open(WATCH, 80, 24);
    terminal.wait_for("Beliefs").press("\x1a").wait_for("no shell to go to");
    send("TSTP", terminal.process_id());
    wait_until(|| terminal.wait_for("").is_restored());
    wait_until(|| {
        send("CONT", terminal.process_id());
        !terminal.wait_for("").is_restored()
    });
    terminal.wait_for("Beliefs").press(":").wait_for("Console");
}

#[test]
fn only_a_plain_latin_letter_is_a_command() {
    let mut terminal = Terminal::open(WATCH, 80, 24);
    terminal
        .wait_for("Beliefs")
        .press(&paste("break action kill if seen(q)"))
        .wait_for("pasted text was ignored");
    terminal.press("\x1bq").press("й").wait_for("Latin layout");
    terminal.press(":").press(&paste("echo one\r\nдва\r\n")).wait_for("› echo one два");
    terminal.press("\x1bb").press("x").wait_for("› echo one xдва");
}

#[test]
fn colour_codes_are_those_that_the_terminal_has() {
    let codes = |arguments: &[&str], term: &str, shown: &str| -> Vec<u32> {
        let mut terminal =
            Terminal::open_with(arguments, 80, 24, &[("TERM", term), ("COLORTERM", "")]);
        let written = String::from_utf8_lossy(&terminal.wait_for(shown).written).into_owned();
        let parameters = written.split("\x1b[").filter_map(|piece| Some(piece.split_once('m')?.0));
        let numbers = parameters
            .filter_map(|it| it.split(';').map(|n| n.parse().ok()).collect::<Option<Vec<_>>>());
        numbers.flatten().filter(|&code| code >= 30).collect()
    };
    assert!(codes(WATCH, "vte-256color", "Beliefs").contains(&38));
    let basic = codes(&[WATCH, &["--colours", "16"]].concat(), "xterm-256color", "Beliefs");
    assert!(basic.contains(&94) && !basic.contains(&38) && !basic.contains(&48));
    assert_eq!(codes(WATCH, "dumb", "Beliefs"), [0; 0]);
    assert_eq!(codes(&["run", "absent.asl"], "dumb", "cannot find"), [0; 0]);
    assert_ne!(codes(&["run", "absent.asl"], "xterm", "cannot find"), [0; 0]);
}

#[test]
fn a_game_survives_being_killed() {
    let mut first = Terminal::open(PLAY, 80, 24);
    first.wait_for("A CREWMATE").press(ENTER).press("l").wait_for("You looked");
    let saved = first.home().join("motive/recordings/classic-7.ron");
    wait_until(|| std::fs::read_to_string(&saved).is_ok_and(|text| text.contains("Act(")));
    send("KILL", first.process_id());

    let home = [("XDG_DATA_HOME", first.home().to_str().unwrap())];
    let mut second = Terminal::open_with(&["play", "--resume"], 80, 24, &home);
    second.wait_for("A CREWMATE").press(ENTER).wait_for("You looked");
}

#[test]
fn a_game_that_cannot_be_saved_is_offered_another_place() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = || {
        let mut terminal =
            Terminal::open_with(PLAY, 80, 24, &[("XDG_DATA_HOME", file.path().to_str().unwrap())]);
        terminal.wait_for("Not saved").press(ENTER);
        terminal
    };
    let mut saved = open();
    saved.press("q").wait_for("Save it as: game-7.ron").press(ENTER);
    assert_eq!(saved.wait_for("--resume game-7.ron").wait_for_exit(), 0);
    assert!(saved.home().join("game-7.ron").exists());

    let mut lost = open();
    lost.press(CTRL_C).wait_for("Save it as").press(CTRL_C);
    assert_eq!(lost.wait_for("was not saved").wait_for_exit(), 1);

    let mut closed = open();
    closed.hang_up().wait_for_exit();
    assert!(closed.home().join("game-7.ron").exists());
}
