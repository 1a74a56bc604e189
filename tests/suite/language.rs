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
    assert_eq!(run_all("tests/conformance"), 91);
}
