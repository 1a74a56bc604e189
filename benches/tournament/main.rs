//! Whether a tournament puts thirty bots of known strengths in order, and how long it takes:
//! `cargo bench --bench tournament`.

mod class;

use std::process::Command;
use std::time::Instant;

fn main() {
    let root = tempfile::tempdir().expect("there is a folder for temporary files");
    let folder = root.path().join("class");
    class::write_sound(&folder);
    class::write_broken(&folder);
    // Each run has seeds of its own.
    for seed in ["1", "2", "3"] {
        let start = Instant::now();
        let mut tournament = Command::new(env!("CARGO_BIN_EXE_motive"));
        tournament.arg("tournament").arg(&folder).args(["--json", "--seed", seed]);
        let output = tournament.output().expect("motive runs");
        let standings = serde_json::from_slice(&output.stdout).expect("it prints JSON");
        let class::Calls { right, too_close, wrong } = class::calls(&standings);
        println!(
            "seed {seed}: {right} pairs right, {too_close} too close to call, {wrong} wrong, in {:.1?}",
            start.elapsed()
        );
    }
}
