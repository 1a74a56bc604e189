//! Makes 1,000 cases, times each, and solves each by brute force: `cargo bench --bench cases`.
//! It drives the real `motive case`, or the binary in `MOTIVE`.

#[path = "../tests/suite/cases/brute_force.rs"]
mod brute_force;

use std::collections::BTreeMap;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

const CASES: u64 = 1000;
const TARGET: Duration = Duration::from_secs(1);

fn main() -> io::Result<()> {
    let program = std::env::var("MOTIVE").unwrap_or(env!("CARGO_BIN_EXE_motive").into());
    let mut times: BTreeMap<String, Vec<Duration>> = BTreeMap::new();
    for seed in 0..CASES {
        let started = Instant::now();
        let output = Command::new(&program)
            .args(["case", "--json", "--seed", &seed.to_string()])
            .output()?;
        let time = started.elapsed();
        let case: Value = serde_json::from_slice(&output.stdout)?;
        brute_force::check(&case);
        let steps = case["solution"]["proof"].as_array().map_or(0, Vec::len);
        let kind = format!("{steps} steps, {} impostors", case["impostor_count"]);
        [kind, "all".into()].into_iter().for_each(|kind| times.entry(kind).or_default().push(time));
    }
    println!("each of {CASES} cases has exactly one solution");
    for (kind, times) in &mut times {
        times.sort();
        let (count, median, slowest) =
            (times.len(), times[times.len() / 2], times[times.len() - 1]);
        println!("{kind:>20}: {count:4} cases, median {median:.0?}, slowest {slowest:.0?}");
    }
    assert!(
        times["all"][CASES as usize / 2] < TARGET,
        "the median case should take under {TARGET:?} to make"
    );
    Ok(())
}
