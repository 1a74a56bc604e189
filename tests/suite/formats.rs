//! Files as releases wrote them, in `tests/formats/`. They are never regenerated.

use std::fs;
use std::path::Path;

use crate::pty::{ENTER, Terminal};
use crate::shell::Shell;

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");

/// A shell whose folder has a copy of each of these files.
fn shell_with(files: &[&str]) -> Shell {
    let shell = Shell::new();
    for file in files {
        shell.write(file, &fs::read_to_string(Path::new(FORMATS).join(file)).unwrap());
    }
    shell
}

/// The lines of a recording that say what happened and what was put in.
fn entries(recording: &str) -> Vec<&str> {
    let lines = recording.lines().skip_while(|line| line.trim() != "entries: [").skip(1);
    lines.take_while(|line| line.trim() != "],").collect()
}

/// Checks that a recording verifies, and that saving it again keeps every entry as it was.
fn check_recording(name: &str, last_tick: u32) {
    let file = format!("recording-1-{name}.ron");
    let shell = shell_with(&[&file]);
    let verdict = shell.run(&format!("replay {file} --verify"));
    assert!(verdict.ends_with(&format!("agrees with the recording, to tick {last_tick}\n")));

    let saved = shell.command(&format!("debug {file} -x")).arg("save again.ron").output().unwrap();
    assert!(saved.status.success(), "{saved:?}");
    let (original, again) = (shell.read(&file), shell.read("again.ron"));
    assert!(!entries(&original).is_empty());
    assert_eq!(entries(&again), entries(&original));
}

#[test]
fn a_voyage_of_bots_verifies() {
    check_recording("voyage-bots", 31);
}

#[test]
fn games_that_rest_on_the_first_releases_open_minds_verify() {
    check_recording("teacher-to-all", 12);
    check_recording("asks-percepts", 70);
}

#[test]
fn a_test_of_a_bot_verifies() {
    check_recording("test", 8);
}

#[test]
fn a_system_with_a_schedule_verifies() {
    check_recording("schedule", 8);
}

#[test]
fn a_shared_game_verifies() {
    check_recording("shared", 8);
}

#[test]
fn a_system_in_a_world_verifies() {
    check_recording("world", 8);
}

#[test]
fn a_system_whose_environment_was_a_process_verifies_without_it() {
    check_recording("process", 5);
}

#[test]
fn an_experiment_gives_its_rows_a_world() {
    let results = shell_with(&["experiment-1-world.ron"]).run("lab experiment-1-world.ron");
    assert!(results.contains("bargainer"), "{results}");
}

#[test]
fn a_voyage_with_the_radio_on_verifies() {
    check_recording("voyage-radio", 39);
}

#[test]
fn a_voyage_with_every_kind_of_edit_verifies() {
    check_recording("voyage-edits", 31);
}

#[test]
fn an_unfinished_voyage_with_a_human_verifies() {
    check_recording("voyage-unfinished", 11);
}

#[test]
fn a_classic_game_with_a_borrowed_seat_verifies() {
    check_recording("classic-human", 6);
}

#[test]
fn a_game_with_every_kind_of_outside_reply_verifies() {
    check_recording("outside", 16);
}

#[test]
fn a_policy_trained_against_an_outside_seat_plays_and_asks_for_it_to_resume() {
    let shell = shell_with(&["policy-1-outside.ron"]);
    assert_eq!(
        shell.json("sim --games 1 --impostors rl_impostor@policy-1-outside.ron")["games"],
        1
    );
    shell.refuses("train --resume policy-1-outside.ron --games 21", "--seat mine=COMMAND");
}

#[test]
fn an_inquest_among_characters_verifies() {
    check_recording("inquest", 6);
}

#[test]
fn a_recording_shows_its_characters_words_when_its_bots_no_longer_load() {
    let shell = shell_with(&["recording-1-inquest.ron"]);
    shell.write(
        "old.ron",
        &shell.read("recording-1-inquest.ron").replace("follows_arguments.", "(("),
    );
    let output =
        shell.command("debug old.ron -x").args(["goto end", "-x", "log 999"]).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        text.contains("The minds are unavailable") && text.contains("said: Mark it well: "),
        "{text}"
    );
}

#[test]
fn a_scenario_with_a_balance_table_plays_on_a_ship_with_consoles() {
    let shell = shell_with(&["scenario-1-inquest.ron", "map-1-consoles.ron"]);
    assert_eq!(shell.json("sim scenario-1-inquest.ron --games 1 --players 4")["games"], 1);
}

#[test]
fn a_plain_system_with_edits_verifies() {
    check_recording("system", 59);
}

#[test]
fn an_unfinished_voyage_resumes_and_is_played_on() {
    let file = "recording-1-voyage-unfinished.ron";
    let shell = shell_with(&[file]);
    let path = shell.path(file);
    let mut terminal = Terminal::open(&["play", "--resume", path.to_str().unwrap()], 100, 30);
    terminal.wait_for("YOU ARE RED, A CREWMATE").press(ENTER).wait_for("10 You went to Bunks");
    terminal.press("1").wait_for("11 You went to Galley").press("q");
    assert_eq!(terminal.wait_for_exit(), 0);

    let screen = terminal.screen().contents();
    let (_, saved) = screen.split_once("motive play --resume ").unwrap();
    shell.write("later.ron", &fs::read_to_string(saved.trim().trim_matches('\'')).unwrap());
    assert!(shell.run("replay later.ron --verify").contains("agrees with the recording"));
    let (earlier, later) = (shell.read(file), shell.read("later.ron"));
    let (earlier, later) = (entries(&earlier), entries(&later));
    let added = later.strip_prefix(&earlier[..]).unwrap();
    assert_eq!(added[0].trim(), "Input((ticks: 10, steps: 32), Act(Go(2))),");
}

/// Plays a policy in its built-in learner, trains it further, and gives its table as shown.
fn check_policy(learner: &str, side: &str) -> String {
    let file = format!("policy-1-{learner}.ron");
    let shell = shell_with(&[&file]);
    let table = shell.run(&format!("policy {file}"));
    assert!(table.starts_with(&format!("{learner}, after 30 games")), "{table}");

    let game = "sim voyage --map skiff --crew-size 4 --impostor-count 1 --games 1";
    let totals = shell.json(&format!("{game} --{side} {learner}@{file}"));
    assert_eq!((&totals["games"], &totals["stalls"]), (&1.into(), &serde_json::json!({})));

    shell.run(&format!("train --resume {file} --games 31"));
    assert!(shell.run(&format!("policy {file}")).contains("after 31 games"));
    table
}

#[test]
fn a_voyage_impostors_policy_plays_and_resumes() {
    let table = check_policy("rl_schemer", "impostors");
    assert!(table.contains("Trust in user is 0.29, and it is no longer followed."), "{table}");
}

#[test]
fn a_voyage_crewmates_policy_plays_and_resumes() {
    check_policy("rl_detective", "crew");
}

#[test]
fn the_starter_files_pass_the_check_and_play() {
    let files = ["my_crewmate.asl", "my_impostor.asl", "my_ship.ron", "my_game.ron"]
        .map(|file| format!("init-1/{file}"));
    let shell = shell_with(&files.each_ref().map(String::as_str));
    let report = shell.run(&format!("check {}", files.join(" ")));
    assert_eq!(report, "4 files checked: 0 errors, 0 warnings\n");
    let totals = shell.json("sim init-1/my_game.ron --games 1");
    assert_eq!((&totals["games"], &totals["stalls"]), (&1.into(), &serde_json::json!({})));
}

#[test]
fn a_policy_keeps_how_often_each_cell_was_tried() {
    let shell = shell_with(&["policy-1-tries.ron"]);
    let tries = || {
        let text = shell.read("policy-1-tries.ron");
        let (_, rest) = text.split_once("tries: {").unwrap();
        let counts = rest.split_once("method:").unwrap().0.split(": ");
        counts.filter_map(|it| it.split([',', '}']).next()?.parse::<u64>().ok()).sum::<u64>()
    };
    let before = tries();
    shell.run("train --resume policy-1-tries.ron --games 4 --out policy-1-tries.ron");
    assert!(0 < before && before < tries());
}

/// RON lets a file write a struct's name before its bracket.
#[test]
fn structs_may_have_the_names_that_the_first_release_took() {
    let files = [
        (
            "scenario-1.ron",
            &[("voyage: (", "voyage: VoyageRules("), ("[(agent", "[Entry(agent")][..],
        ),
        ("experiment-1.ron", &[("train: (", "train: Lessons("), ("method: (", "method: Method(")]),
        (
            "policy-1.ron",
            &[
                ("training: (", "training: Training("),
                ("overrides: (", "overrides: Overrides("),
                ("(games:", "Stretch(games:"),
            ],
        ),
    ];
    for (file, replacements) in files {
        let shell = shell_with(&[file]);
        for (bare, named) in replacements {
            assert!(shell.read(file).contains(bare), "{file} has no {bare}");
            shell.write(file, &shell.read(file).replace(bare, named));
        }
        shell.run(&format!("check {file}"));
    }
}
