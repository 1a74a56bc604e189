//! `motive sim`

use std::process::Stdio;

use crate::shell::Shell;

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let shell = Shell::new();
    let with = |flags| {
        shell.run(&format!("sim --games 40 --impostors methodical:3,rl_impostor:1 {flags}"))
    };
    assert_eq!(with("--jobs 1"), with("--jobs 3"));
    assert_ne!(with("--json --seed 2").replace("\"seed\":2", "\"seed\":1"), with("--json"));
}

#[test]
fn the_totals_add_up_and_follow_the_overrides() {
    let totals = Shell::new().json("sim classic --games 20 --skill 0 --impostors killer");
    let count = |key: &str| totals[key].as_u64().unwrap();
    assert_eq!(
        (count("games"), count("impostor_wins") + count("crew_wins") + count("draws")),
        (20, 20)
    );
    assert!(totals["mean_ticks"].as_f64().unwrap() > 1.0);
    assert!(totals["endings"].get("work_done").is_none());
}

#[test]
fn a_bot_that_loses_its_turns_is_flagged() {
    let shell = Shell::new();
    shell.write("idle.asl", "asleep.");
    let output = shell.command("sim --games 2 --impostors idle.asl").output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("idle lost"));
}

#[test]
fn what_the_bots_print_is_shown_on_request_in_the_order_of_the_games() {
    let shell = Shell::new();
    shell.write("loud.asl", "+turn <- move. +game_over(Result) <- .print(\"we \", Result).");
    let run = |flags| shell.run(&format!("sim --games 2 --crew loud.asl:1,crewmate {flags}"));
    let output = run("--print");
    let printed: Vec<_> = output.lines().filter(|line| line.contains("] we ")).collect();
    assert!(
        matches!(printed[..], [one, two] if one.starts_with("1 [") && two.starts_with("1000004 [")),
        "{output}"
    );
    assert!(!run("--seed 1").contains("] we "));
}

#[test]
fn mistakes_are_refused_by_name() {
    let shell = Shell::new();
    shell.refuses("sim clasic", "did you mean `classic`?");
    shell.refuses("sim --skill 52", "skill");
    assert_eq!(shell.command("sim --games 0").output().unwrap().status.code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let shell = Shell::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        shell.command("sim --games 1").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
