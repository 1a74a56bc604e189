//! The interface of the real binary, in a pseudo-terminal.

use assert_cmd::cargo::cargo_bin_cmd;

use crate::pty::{CTRL_C, DOWN, ENTER, Terminal};

const PAUSED: &[&str] = &["watch", "classic", "--seed", "7", "--paused"];

fn paused(columns: u16, rows: u16) -> Terminal {
    let mut terminal = Terminal::open(PAUSED, columns, rows);
    terminal.wait_for("paused");
    terminal
}

#[test]
fn a_game_is_watched_to_its_end_and_the_terminal_given_back() {
    let mut terminal = paused(80, 24);
    assert!(!terminal.is_restored());
    terminal.press("++++++ ").wait_for(" win").press("w").wait_for("last action");
    assert_eq!(terminal.press("q").wait_for_exit(), 0);
    assert!(terminal.is_restored());
    assert!(terminal.text().contains("motive watch classic --seed 7"), "{}", terminal.text());
}

#[test]
fn ctrl_c_quits_from_under_the_help() {
    let mut terminal = paused(80, 24);
    assert_eq!(terminal.press("?").wait_for("Help").press(CTRL_C).wait_for_exit(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn the_game_outlives_a_tiny_window() {
    let mut terminal = paused(120, 36);
    terminal.press("tt").wait_for("tick 2").resize(20, 6).wait_for("Motive needs");
    terminal.resize(100, 30).wait_for("tick 2").click("Trust").wait_for("in truth");
}

#[cfg(unix)]
#[test]
fn a_hang_up_ends_the_process() {
    let mut terminal = paused(80, 24);
    assert_ne!(terminal.hang_up().wait_for_exit(), 0);
    assert!(terminal.wait_for("To open this again").is_restored());
}

#[cfg(target_os = "linux")]
#[test]
fn a_paused_game_never_wakes() {
    let terminal = paused(80, 24);
    let wakings = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", terminal.process_id())).unwrap();
        let status =
            |thread: std::fs::DirEntry| std::fs::read_to_string(thread.path().join("status"));
        let text: String = threads.map(|thread| status(thread.unwrap()).unwrap()).collect();
        text.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>()
    };
    // On a busy machine the threads may still be on their way to sleep at the first try.
    let slept = (0..10).any(|_| {
        let before = wakings();
        std::thread::sleep(std::time::Duration::from_millis(600));
        wakings() == before
    });
    assert!(slept);
}

#[test]
fn a_key_interrupts_an_endless_command() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("spin.asl");
    std::fs::write(&file, "!spin. +!spin <- .count(.range(_, 1, 500), _); !spin.").unwrap();
    let mut terminal = Terminal::open(&["run", "--debug", file.to_str().unwrap()], 80, 24);
    terminal.wait_for("paused").press(":continue").wait_for("› continue").press(ENTER);
    std::thread::sleep(std::time::Duration::from_secs(2));
    terminal.press("x").wait_for("Interrupted");
}

#[test]
fn no_color_and_ascii_are_honoured() {
    let mut terminal = Terminal::open_with(PAUSED, 80, 24, &[("NO_COLOR", "1"), ("LANG", "C")]);
    terminal.wait_for("paused").press("ttt").wait_for("tick 3");
    assert!(terminal.text().is_ascii(), "{}", terminal.text());
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let cells: Vec<_> =
        cells.filter_map(|(row, column)| terminal.screen().cell(row, column)).collect();
    assert!(cells.iter().all(|cell| cell.fgcolor() == vt100::Color::Default));
    assert!(cells.iter().any(|cell| cell.inverse()), "the selection must still show");
}

#[test]
fn the_start_screen_leads_to_a_game_and_back() {
    let mut terminal = Terminal::open(&[], 80, 24);
    terminal.wait_for("Open a recording").press(DOWN).press(ENTER).wait_for("classic");
    terminal
        .press(ENTER)
        .wait_for("All aboard")
        .press("s")
        .wait_for("Saved as")
        .wait_for("Beliefs");
    assert_eq!(terminal.press("q").wait_for("choose").press("q").wait_for_exit(), 0);
    assert!(terminal.home().read_dir().unwrap().next().is_some(), "the recording is in the home");
}

#[test]
fn without_a_terminal_the_way_to_sim_is_shown() {
    for arguments in [&[][..], &["watch"]] {
        let output = cargo_bin_cmd!("motive").args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("motive sim"));
    }
}
