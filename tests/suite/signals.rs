//! What long commands do when they are asked to end.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::shell::Shell;

const ENDLESS: &str = "train rl_impostor --games 4000000000 --out p.ron";

pub fn send(signal: &str, process: u32) {
    let kill = format!("kill -{signal} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn start(command: &mut Command) -> Child {
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn training_is_saved_though_the_signal_comes_twice_and_then_ends_by_it() {
    let shell = Shell::new();
    let mut child = start(&mut shell.command(ENDLESS));
    wait_until(|| shell.path("p.ron").exists());
    send(&format!("TERM {}", child.id()), child.id());
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert!(shell.path("p.curve.csv").exists());
}

#[test]
fn a_hang_up_that_was_ignored_stays_ignored() {
    let shell = Shell::new();
    let script = format!("trap '' HUP; exec \"$0\" {ENDLESS}");
    let mut command = Command::new("sh");
    let mut child = start(
        command.args(["-c", &script, env!("CARGO_BIN_EXE_motive")]).current_dir(shell.path("")),
    );
    wait_until(|| shell.path("p.ron").exists());
    send("HUP", child.id());
    send("TERM", child.id());
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn an_interrupted_experiment_keeps_its_finished_studies_and_no_other_runs() {
    let shell = Shell::new();
    let experiment = |studies: &[(&str, u32)]| {
        let study = |(name, games): &(&str, u32)| {
            format!(r#"(name: "{name}", games: {games}, rows: [(impostors: "killer")]),"#)
        };
        let studies: String = studies.iter().map(study).collect();
        shell.write(
            "e.ron",
            &format!(r#"Experiment(version: 1, title: "t", studies: [{studies}])"#),
        );
    };
    experiment(&[("a", 1), ("b", 1), ("c", 1)]);
    shell.run("lab e.ron --out o");
    shell.write("o/notes.txt", "mine");

    experiment(&[("a", 3), ("b", 50_000_000)]);
    let mut child = start(&mut shell.command("lab e.ron --out o --jobs 1"));
    wait_until(|| {
        std::fs::read_to_string(shell.path("o/results.json"))
            .is_ok_and(|it| it.contains("\"games\": 3"))
    });
    send("TERM", child.id());
    assert_eq!(child.wait().unwrap().signal(), Some(15));

    let entries = std::fs::read_dir(shell.path("o")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["a.csv", "a.games.csv", "a.svg", "earlier", "notes.txt", "results.json"]);
    assert_eq!(shell.read("o/a.games.csv").lines().count(), 4);
    assert!(shell.path("o/earlier/c.csv").exists());
}
