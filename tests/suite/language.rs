//! `motive run` and `motive check`, on folders of programs and on files made for the test.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn motive(folder: &Path, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_motive")).current_dir(folder).args(args).output().unwrap()
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Runs each folder in `suite` as one system, and compares what it prints with `expected.txt`.
/// Returns how many there were.
fn run_all(suite: &str) -> usize {
    let cases = sorted_entries(Path::new(suite));
    let failures = cases.iter().filter_map(|case| {
        let files = sorted_entries(case);
        let with_extension = |wanted: &str| -> Vec<&str> {
            let matching =
                files.iter().filter(|file| file.extension().is_some_and(|it| it == wanted));
            matching.filter_map(|file| file.file_name()?.to_str()).collect()
        };
        let project = Some(with_extension("mas2j")).filter(|project| !project.is_empty());
        let files = project.unwrap_or_else(|| with_extension("asl"));
        let output = motive(case, &[&["run", "--max-cycles", "5000000"], &files[..]].concat());
        let expected = fs::read_to_string(case.join("expected.txt")).unwrap().replace("\r\n", "\n");
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (stdout != expected || !output.status.success()).then(|| {
            format!("{}\n--- expected\n{expected}--- printed\n{stdout}{stderr}", case.display())
        })
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    cases.len()
}

#[test]
fn programs_print_what_they_print_in_jason() {
    assert_eq!(run_all("tests/conformance"), 134);
}

#[test]
fn the_library_patterns_and_projects_work() {
    assert!(run_all("tests/programs") > 0);
}

/// Runs `motive` among these files, and gives its exit code, stdout and stderr.
fn among(files: &[(&str, &str)], args: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let output = motive(folder.path(), args);
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn check_shows_every_error_with_its_line_and_a_hint() {
    let program =
        "at(home)\n!go.\n+!go : at(P), P \\= work\n   <- .print(\"at , P);\n      Move(P).\n";
    let (code, stdout, stderr) = among(&[("bot.asl", program)], &["check", "bot.asl"]);
    assert_eq!((code, stdout.as_str()), (1, "1 file checked: 5 errors, 0 warnings\n"));
    insta::assert_snapshot!(stderr);
}

#[test]
fn warnings_do_not_fail_a_check_and_syntax_alone_follows_no_includes() {
    let files =
        [("a.asl", "!strat. +!start <- kil(red)."), ("b.asl", "{ include(\"absent.asl\") } !x.")];
    let (code, stdout, stderr) = among(&files, &["check", "a.asl"]);
    assert_eq!((code, stdout.as_str()), (0, "1 file checked: 0 errors, 2 warnings\n"));
    assert!(stderr.contains("did you mean `!start`?") && stderr.contains("did you mean `kill`?"));
    assert_eq!(among(&files, &["check", "b.asl"]).0, 1);
    let (code, _, stderr) = among(&files, &["check", "--syntax", "a.asl", "b.asl"]);
    assert_eq!((code, stderr.as_str()), (0, ""));
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let within =
        |path: PathBuf| if path.is_dir() { files_under(&path, extension) } else { vec![path] };
    let all = sorted_entries(folder).into_iter().flat_map(within);
    all.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

#[test]
fn the_shipped_files_have_no_warnings() {
    let folders = [("agents", "asl"), ("maps", "ron"), ("assets", "ron")];
    let files =
        folders.iter().flat_map(|(folder, extension)| files_under(Path::new(folder), extension));
    // The starter scenario names files that exist only once `motive init` has written them.
    for file in files.filter(|file| !file.starts_with("assets/starter")) {
        let output = motive(Path::new("."), &["check", file.to_str().unwrap()]);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{}", file.display());
    }
}

#[test]
fn a_failure_names_its_line_its_unbound_variable_and_its_goals() {
    let program = "!shop.\n+!shop <- !pay(3).\n+!pay(N) <-\n    Change = Cash - N; Change > 0; .nth(Change, [a], _).\n";
    let (code, _, stderr) = among(&[("ann.asl", program)], &["run", "ann.asl"]);
    assert_eq!(code, 0);
    for part in ["ann.asl:4", "Cash", "+!pay(3)", "+!shop at ann.asl:2"] {
        assert!(stderr.contains(part), "{part} in {stderr}");
    }
}

#[test]
fn what_needs_java_gets_one_message_and_actions_succeed() {
    let files = [
        ("p.mas2j", "MAS p { environment: my.Env(3) agents: a agentClass my.Agent #2; }"),
        ("a.asl", "!go. +!go <- open(door); .print(through)."),
    ];
    let (code, stdout, stderr) = among(&files, &["run", "p.mas2j"]);
    assert_eq!((code, stdout.as_str()), (0, "[a1] through\n[a2] through\n"));
    assert_eq!(stderr.matches("warning:").count(), 1);
    assert!(stderr.contains("`my.Env`, `my.Agent`") && stderr.contains("[a1] does open(door)"));
}

#[test]
fn a_mistake_in_a_project_is_placed() {
    let files = [("p.mas2j", "MAS p {\n agents: bbo; bob #x;\n agnets: c;\n}"), ("bob.asl", "")];
    let (code, _, stderr) = among(&files, &["run", "p.mas2j"]);
    assert_eq!(code, 1);
    for part in ["p.mas2j:2:10", "`bob.asl`?", "`x` is not a number of agents", "`agents`?"] {
        assert!(stderr.contains(part), "{part} in {stderr}");
    }
}

#[test]
fn the_seed_decides_a_run_and_the_cycle_limit_ends_it() {
    let files = [("a.asl", "!go. +!go <- .print(math.random); !go.")];
    let run = |seed| among(&files, &["run", "a.asl", "--max-cycles", "6", "--seed", seed]);
    let (code, stdout, stderr) = run("1");
    assert_eq!((code, stdout.lines().count()), (0, 3));
    assert!(stderr.contains("stopped after 6 cycles"));
    assert!(run("1").1 == stdout && run("2").1 != stdout);
}

#[test]
fn time_is_virtual_unless_real_time_is_asked_for() {
    let files = [
        ("a.asl", "!go. +!go <- .wait(3600000); .time(H, _, _); .print(H)."),
        ("b.asl", "!go. +!go <- .wait(150); .stopMAS(0, 3)."),
    ];
    assert_eq!(among(&files, &["run", "a.asl"]).1, "[a] 1\n");
    let started = std::time::Instant::now();
    assert_eq!(among(&files, &["run", "b.asl", "--real-time"]).0, 3);
    assert!(started.elapsed().as_millis() >= 150);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let files = [(
        "a.asl",
        "!go. +!go <- .print(\"\\033[2J\"); act(\"\\033\"); .fail(error_msg(\"\u{1b}\")).",
    )];
    let (_, stdout, stderr) = among(&files, &["run", "a.asl"]);
    assert_eq!(stdout, "[a] \\u{1b}[2J\n");
    assert!(!stderr.contains('\u{1b}'));
}

#[test]
fn warnings_from_one_line_do_not_flood_the_terminal() {
    let files = [("a.asl", "!go. +!go <- for (.range(_, 1, 50)) { !!nowhere }.")];
    let (_, _, stderr) = among(&files, &["run", "a.asl"]);
    assert_eq!(stderr.matches("warning:").count(), 10);
    assert!(stderr.contains("50 warnings in all"), "{stderr}");
}

#[test]
fn a_failure_plan_that_does_not_apply_is_named_in_the_goal_stack() {
    let program = "!shop.\n+!shop <- !buy(cake).\n+!buy(X) : cheap(X).\n-!shop[error(other)].";
    let (_, _, stderr) = among(&[("a.asl", program)], &["run", "a.asl"]);
    assert!(stderr.contains("+!buy(cake)\n"), "{stderr}");
    assert!(stderr.contains("+!shop at a.asl:2 (no plan for its failure applied)"), "{stderr}");
}
