//! `motive debug`, `motive replay` and `motive sim --find`, and the pages that describe them.

use std::path::Path;

use serde_json::Value;

use crate::shell::Shell;

/// What a command prints. Its words are split as a shell splits them at single quotes.
fn run(shell: &Shell, line: &str) -> String {
    run_to_exit_code(shell, line, 0)
}

fn run_to_exit_code(shell: &Shell, line: &str, code: i32) -> String {
    let pieces = line.split('\'').enumerate();
    let mut words = pieces.flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    let output = shell.command(words.next().unwrap()).args(words).output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(code),
        "{line}\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Whether `printed` is `shown`, in which a line `…` stands for any lines.
fn agrees(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["…", rest @ ..] => (0..=printed.len()).any(|skipped| agrees(rest, &printed[skipped..])),
        [first, rest @ ..] => printed.first() == Some(first) && agrees(rest, &printed[1..]),
    }
}

fn check_page(page: &str) {
    let (shell, page) = (Shell::new(), page.replace("\r\n", "\n").replace("\\\n", ""));
    let blocks = page.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ motive ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let lines: Vec<_> = example.lines().collect();
        let has_failure = lines[0].starts_with("verify") && example.contains("\n  fails");
        let printed = run_to_exit_code(&shell, lines[0], has_failure.into());
        assert!(
            agrees(&lines[1..], &printed.lines().collect::<Vec<_>>()),
            "motive {}\n{printed}",
            lines[0]
        );
    }
}

#[test]
fn the_tutorial_shows_what_its_commands_print() {
    check_page(include_str!("../../docs/tutorial.md"));
}

#[test]
fn the_page_on_worlds_shows_what_its_commands_print() {
    check_page(include_str!("../../docs/worlds.md"));
}

#[test]
fn the_page_on_verifying_shows_what_its_commands_print() {
    check_page(include_str!("../../docs/verifying.md"));
}

#[test]
fn the_reference_shows_what_its_commands_print_and_lists_them_all() {
    let page = include_str!("../../docs/debugger.md");
    check_page(page);
    let help = Shell::new().json("debug classic -x help");
    for command in help["commands"].as_array().unwrap() {
        let name = command["usage"].as_str().unwrap().split(' ').next().unwrap();
        assert!(page.contains(&format!("`{name}")), "{name} is not described");
    }
}

#[test]
fn json_has_one_object_a_command_and_the_trace_follows_the_run() {
    let shell = Shell::new();
    let commands = "-x 'trace audit.jsonl' -x 'break action kill' -x continue -x why";
    let replies = json_lines(&run(&shell, &format!("debug classic --seed 3 --json {commands}")));
    let [_, _, stop, why] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!((&stop["stop"], &why["command"]), (&"breakpoint".into(), &"why".into()));
    assert!(
        why["summary"]
            .as_str()
            .unwrap()
            .starts_with(&format!("{} killed", stop["agent"].as_str().unwrap()))
    );
    assert_eq!(why["nodes"].as_array().unwrap().last().unwrap()["kind"], "initial");

    let audit = json_lines(&shell.read("audit.jsonl"));
    let last_action = audit.iter().rfind(|line| line["kind"] == "action").unwrap();
    assert_eq!((&last_action["moment"], &last_action["agent"]), (&stop["moment"], &stop["agent"]));
}

#[test]
fn find_prints_a_command_that_stops_in_the_game_that_it_found() {
    let shell = Shell::new();
    let find = "sim classic --games 30 --json --find 'event expulsion'";
    let text = run(&shell, find);
    assert_eq!(text, run(&shell, &format!("{find} --jobs 1")));
    let found = &json_lines(&text)[0];
    assert!((1..30).contains(&found["found"].as_u64().unwrap()));
    let opened = run(&shell, found["debug"].as_str().unwrap().trim_start_matches("motive "));
    assert!(
        opened
            .contains(&format!("Breakpoint 1: {}", found["examples"][0]["text"].as_str().unwrap()))
    );
}

#[test]
fn verify_fails_on_a_recording_that_was_changed_or_cut() {
    let shell = Shell::new();
    shell.run("sim classic --seed 3 --record game.ron");
    assert!(shell.run("replay game.ron --verify").contains("agrees"));
    let text = shell.read("game.ron");
    shell.write("other.ron", &text.replace("seed: 3", "seed: 4"));
    shell.refuses("replay other.ron --verify", "minds are unavailable from tick 0");
    shell.write("cut.ron", &text[..text.len() - 500]);
    shell.refuses("replay cut.ron --verify", "cut off or damaged");
    shell.write("newer.ron", &text.replacen("version: 1", "version: 99", 1));
    shell.refuses("replay newer.ron --verify", "newer Motive");
}

#[test]
fn the_kept_recording_still_plays_to_its_end() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/recording-1.ron");
    let output =
        Shell::new().command("debug").arg(sample).args(["-x", "goto end"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(" win"), "{output:?}");
}

#[test]
fn a_mistaken_command_or_target_exits_with_1() {
    let shell = Shell::new();
    shell.refuses("debug classic -x wyh", "did you mean `why`");
    shell.refuses("debug clasic -x why", "did you mean `classic`");
    shell.write("a.asl", "!g.");
    shell.refuses("debug a.asl --skill 0.5 -x why", "is not a scenario");
}

#[test]
fn check_knows_the_games_statements_and_choices() {
    let shell = Shell::new();
    shell.write(
        "bot.asl",
        "+turn <- wait.
        +speak(1, _) : aboard(W) <- say(saw_vent(W)).
        +speak(2, _) : aboard(W) <- say(acuse(W)).
        +said(_, accuses(W)) <- .print(W).
        +said(_, accuse(W)) <- ?votes(W, N); -+votes(W, N + 1).
        +ballot : ghost <- vote(whit).
        +ballot <- vote(skip).",
    );
    let report = shell.json("check bot.asl");
    let found = report["diagnostics"].as_array().unwrap().iter();
    let found: Vec<_> =
        found.map(|it| format!("{} {}", it["line"], it["message"].as_str().unwrap())).collect();
    let wanted = [
        "2 `saw_vent(W)` is not a statement",
        "3 `speak` goes unanswered whenever none of its plans applies",
        "3 `acuse(W)` is not a statement",
        "4 `accuses(W)` is not a statement",
        "5 this test always fails: `votes/2` is added only after it",
        "6 `whit` is not a player or `skip`",
    ];
    assert_eq!(found, wanted);
}

#[test]
fn diff_finds_the_edit_that_changes_a_game() {
    let shell = Shell::new();
    let bot = "+turn : state(standing) <- look.\n+turn <- move.\n+dispute(_, _) <- abstain.\n";
    shell.write("old.asl", bot);
    shell.write("new.asl", &bot.replace("move", "repair").replace("abstain", "dontVote"));
    let report = shell.json("diff old.asl new.asl classic --crew old.asl");
    assert_eq!(report["first"]["new"]["term"], "repair");
    assert_eq!(
        report["responsible"][0]["new_place"],
        serde_json::json!({ "file": "new.asl", "line": 2 })
    );
}

#[test]
fn a_false_assertion_is_reported_with_its_line() {
    let shell = Shell::new();
    let include = "{ include(\"$jasonJar/test/jason/inc/tester_agent.asl\") }";
    shell.write(
        "t.asl",
        &format!(
            "{include}\n@[atomic,test]\n+!test_twice <- !assert_true(1 < 2); !assert_equals(4, 6)."
        ),
    );
    let output = shell.command("run t.asl").output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "[t] an assertion failed: expected 4, but got 6\n"
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("+!test_twice at t.asl:3"));
}
