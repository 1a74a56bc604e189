//! The cost of a seek in a 1,000-tick, 15-player game, beside that of running the game:
//! `cargo bench --bench seek`. It drives the real `motive debug` through a pipe.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TICKS: u32 = 1000;
/// Nobody can repair or kill, so the game is played out to its tick limit.
const GAME: [&str; 7] =
    ["classic", "--skill", "0", "--crew", "crewmate:11", "--impostors", "benches/pacifist.asl:4"];
/// Each time is the least of this many tries, which leaves out what else the machine is doing.
const TRIES: usize = 5;
const TARGET: f64 = 20.0;

fn motive(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_motive"));
    command.arg(subcommand).args(GAME).args(["--seed", "1", "--json"]);
    command
}

fn least(mut work: impl FnMut() -> io::Result<Duration>) -> io::Result<Duration> {
    (0..TRIES).try_fold(Duration::MAX, |least, _| Ok(least.min(work()?)))
}

fn main() -> io::Result<()> {
    let bare = least(|| {
        let started = Instant::now();
        assert!(motive("sim").args(["--games", "1"]).output()?.status.success());
        Ok(started.elapsed())
    })?;

    let mut debugger = motive("debug").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut commands = debugger.stdin.take().expect("stdin is a pipe");
    let mut replies = BufReader::new(debugger.stdout.take().expect("stdout is a pipe"));
    let mut go_to = |tick: u32| {
        let (started, mut reply) = (Instant::now(), String::new());
        writeln!(commands, "goto {tick}")?;
        replies.read_line(&mut reply)?;
        let elapsed = started.elapsed();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&reply)?["tick"], tick);
        io::Result::Ok(elapsed)
    };
    go_to(0)?;
    let first_run = go_to(TICKS)?;
    let seeks = (0..=TICKS).map(|tick| least(|| go_to(TICKS - tick).and_then(|_| go_to(tick))));
    let mut seeks = seeks.collect::<io::Result<Vec<_>>>()?;
    drop(commands);
    debugger.wait()?;

    seeks.sort();
    let (median, slowest) = (seeks[seeks.len() / 2], seeks[seeks.len() - 1]);
    println!("the game in the debugger  {first_run:>10.2?}");
    println!("the game with no debugger {bare:>10.2?}");
    println!("the median seek           {median:>10.2?}");
    println!("the slowest seek          {slowest:>10.2?}");
    let ratio = |run: Duration| run.div_duration_f64(slowest);
    println!(
        "the slowest seek costs 1/{:.0} of the first, and 1/{:.0} of the second",
        ratio(first_run),
        ratio(bare)
    );
    assert!(ratio(first_run) >= TARGET, "a seek should cost at most 1/{TARGET} of the game");
    Ok(())
}
