//! The cost of a question late in a voyage, beside its cost early on: `cargo bench --bench why`.
//! It drives the real `motive debug` through a pipe, or the binary in `MOTIVE`.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Nobody can kill or finish the tasks, so the game goes on.
const GAME: &str = "voyage --set tick_limit=6000 --set tasks=100 --set task_ticks=100 \
    --set kill_cooldown=6000 --set sabotage_cooldown=6000";
const TICKS: [u32; 2] = [50, 5000];
const AGENTS: [&str; 9] =
    ["red", "blue", "green", "pink", "orange", "yellow", "white", "cyan", "violet"];
const TARGET: f64 = 5.0;

fn main() -> io::Result<()> {
    let program = std::env::var("MOTIVE").unwrap_or(env!("CARGO_BIN_EXE_motive").into());
    let mut debugger = Command::new(program)
        .arg("debug")
        .args(GAME.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut commands = debugger.stdin.take().expect("stdin is a pipe");
    let mut replies = BufReader::new(debugger.stdout.take().expect("stdout is a pipe")).lines();
    // A reply has any number of lines, so a second command marks its end.
    let mut time = |command: &str| {
        let started = Instant::now();
        writeln!(commands, "{command}\ndepth 0")?;
        while replies.next().expect("the debugger replies")? != "Depth 0" {}
        io::Result::Ok(started.elapsed())
    };
    let mut totals = [Duration::ZERO; 2];
    for (tick, total) in TICKS.into_iter().zip(&mut totals) {
        time(&format!("goto {tick}"))?;
        for agent in AGENTS {
            time(&format!("agent {agent}"))?;
            *total += time("why")?;
        }
        println!(
            "the first `why` about each player, at tick {tick:5}: {:.2?} on average",
            *total / AGENTS.len() as u32
        );
    }
    drop(commands);
    debugger.wait()?;
    let ratio = totals[1].div_duration_f64(totals[0]);
    println!("the late one costs {ratio:.1} times the early one");
    assert!(ratio <= TARGET, "a late question should cost at most {TARGET} times an early one");
    Ok(())
}
