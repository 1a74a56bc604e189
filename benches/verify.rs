//! States a second in `motive verify --exhaustive`: `cargo bench --bench verify`.
//! It runs the real binary, or the one in `MOTIVE`. A search has one thread.

use std::process::Command;
use std::time::{Duration, Instant};

const SEARCHES: [(&str, &str); 3] = [
    ("counters", "never believes(counter, count(8))"),
    ("dining", "never believes(a, eating) & believes(b, eating)"),
    ("auction", "never fails(Agent, Goal)"),
];
const TARGET: f64 = 50_000.0;

/// The processor time of the children that have ended, where Linux tells it in hundredths.
fn processor_time() -> Option<Duration> {
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    let fields = status.rsplit_once(") ")?.1.split(' ').skip(13).take(2);
    fields.map(|it| it.parse::<u64>().ok().map(|it| Duration::from_millis(10 * it))).sum()
}

fn main() -> std::io::Result<()> {
    let program = std::env::var("MOTIVE").unwrap_or(env!("CARGO_BIN_EXE_motive").into());
    for (name, property) in SEARCHES {
        let project = format!("{}/benches/verify/{name}.mas2j", env!("CARGO_MANIFEST_DIR"));
        let (started, before) = (Instant::now(), processor_time());
        let output = Command::new(&program)
            .args(["verify", &project, "--exhaustive", "--json", "-p", property])
            .output()?;
        let time = processor_time().zip(before).map_or(started.elapsed(), |(now, then)| now - then);
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let finding = &report["properties"][0];
        assert_ne!(finding["verdict"], "fails", "{name}");
        let count = |what: &str| finding["search"][what].as_f64().unwrap_or_default();
        let (states, transitions) = (count("states"), count("transitions"));
        println!(
            "{name:9} {states:7} states, {transitions:8} transitions, {time:6.2?}: \
             {:.0} states a second (the aim is {TARGET})",
            states / time.as_secs_f64()
        );
    }
    Ok(())
}
