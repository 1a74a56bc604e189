//! Fifteen guests play round after round on loopback while a spectator's connection stalls:
//! `cargo bench --bench host`. It drives the real `motive host`, or the binary in `MOTIVE`, and
//! reads its memory from Linux's /proc. `ROUNDS` changes the number of rounds.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../src/host/tests/client.rs"]
mod client;

use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use self::client::{Client, PATIENCE};

const GUESTS: usize = 15;
/// Twenty times the usual pace.
const TABLE: &str = "host inquest --no-seat --listen 127.0.0.1:0 --players 15 --map leviathan \
    --guests 15 --spectators 1 --tick 0.1 --speech 1.25 --vote 1.5 --idle 1";
const SIZES: [(u16, u16); 3] = [(80, 24), (120, 36), (200, 50)];
const THINKING_TIME: Duration = Duration::from_millis(150);
/// Words of the menu, and the key that a guest presses when it sees them.
const MOVES: [(&str, &str); 8] = [
    ("r report it", "r"),
    ("f fix the", "f"),
    ("k kill in", "w"),
    ("k kill", "k\r"),
    ("w task", "w"),
    ("w fake a task", "w"),
    ("z listen", "1\r"),
    ("x skip", "x\r"),
];
const LONGEST_ROUND: Duration = Duration::from_secs(120);
const TARGET: Duration = Duration::from_millis(50);

struct TimedKey {
    time: Duration,
    /// A meeting's screen is the most work to make.
    is_at_meeting: bool,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}

fn main() -> io::Result<()> {
    let program = std::env::var("MOTIVE").unwrap_or(env!("CARGO_BIN_EXE_motive").into());
    let rounds: usize = std::env::var("ROUNDS").map_or(20, |it| it.parse().expect("a number"));
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(program);
    command.args(TABLE.split_whitespace()).env("XDG_DATA_HOME", folder.path());
    let mut server = Server(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let lines = BufReader::new(server.0.stdout.take().expect("stdout is a pipe")).lines();
    let lines: Vec<_> = lines.skip(1).take(GUESTS + 1).collect::<Result<_, _>>()?;

    let guests = lines[..GUESTS].iter().zip(SIZES.into_iter().cycle());
    let guests: Vec<_> = guests.map(|(line, size)| join(line, 1 << 20, size).read()).collect();
    guests.iter().for_each(|guest| _ = wait_for(guest, "15 of 16", true));
    let (mut times, mut memory, mut at_meetings) = (Vec::new(), Vec::new(), 0);
    for round in 1..=rounds {
        // The server drops it after a while, so each round has a new one.
        let (_stalled, started) = (join(&lines[GUESTS], 1024, SIZES[2]), Instant::now());
        let (mut least, mut most) = (f64::MAX, 0.0_f64);
        let keys: Vec<_> = thread::scope(|scope| {
            let threads: Vec<_> = guests.iter().map(|guest| scope.spawn(|| play(guest))).collect();
            while !threads.iter().all(|it| it.is_finished()) {
                let now = resident_mib(server.0.id()).expect("the server runs");
                (least, most) = (least.min(now), most.max(now));
                thread::sleep(THINKING_TIME);
            }
            threads.into_iter().flat_map(|it| it.join().expect("the guest finishes")).collect()
        });
        at_meetings += keys.iter().filter(|key| key.is_at_meeting).count();
        times.extend(keys.iter().map(|key| key.time));
        memory.push(least);
        println!("round {round:2}: {:5.1?}, from {least:.0} to {most:.0} MiB", started.elapsed());
    }

    times.sort();
    let percentile = |rank: usize| times[(times.len() - 1) * rank / 100];
    let [median, high, most] = [50, 99, 100].map(percentile);
    println!(
        "{} keys, {at_meetings} of them at meetings: median {median:.1?}, 99th percentile {high:.1?}, most {most:.1?}",
        times.len()
    );
    println!("the target is {TARGET:?} at the 99th percentile");
    let mean = |part: &[f64]| part.iter().sum::<f64>() / part.len() as f64;
    let (early, late) = memory.split_at(rounds / 2);
    println!(
        "least memory in a round: {:.1} MiB in the first half, {:.1} MiB in the second",
        mean(early),
        mean(late)
    );
    Ok(())
}

/// `line` is `NAME ssh -p PORT CODE@ADDRESS`.
fn join(line: &str, window: u32, size: (u16, u16)) -> Client {
    let words: Vec<_> = line.split([' ', '@']).collect();
    let [.., port, code, address] = words[..] else { panic!("no invitation: {line}") };
    let address: SocketAddr = format!("{address}:{port}").parse().expect("it is an address");
    let client = Client::connect(address, code, window, size);
    client.open_screen("xterm-256color", (size.0.into(), size.1.into()))
}

fn wait_for(guest: &Client, words: &str, is_shown: bool) -> Duration {
    let started = Instant::now();
    let has_come = guest.wait(PATIENCE, |seen| seen.text().contains(words) == is_shown);
    assert!(has_come, "{words:?} is not as expected in:\n{}", guest.seen().text());
    started.elapsed()
}

/// From the lobby through a game and its debrief back to the lobby. It times the keys that open and
/// close the help, since no frame but their own can pass for the answer.
fn play(guest: &Client) -> Vec<TimedKey> {
    let (mut times, started) = (Vec::new(), Instant::now());
    guest.press("\r");
    wait_for(guest, "Who has come", false);
    loop {
        let is_at_meeting = guest.seen().text().contains("╭ Meeting");
        for is_open in [true, false] {
            thread::sleep(THINKING_TIME);
            let pressed = Instant::now();
            guest.press("?");
            wait_for(guest, "╭ Help", is_open);
            times.push(TimedKey { time: pressed.elapsed(), is_at_meeting });
        }
        let text = guest.seen().text();
        guest.seen().bytes.clear();
        assert!(started.elapsed() < LONGEST_ROUND, "the round does not end:\n{text}");
        // An Enter that was meant for the last turn may have opened the debrief already.
        if text.contains("◆ Impostors:") {
            guest.press("q");
            wait_for(guest, "Who has come", true);
            return times;
        } else if text.contains("The game is over") {
            guest.press("\r");
        } else if let Some((_, keys)) = MOVES.iter().find(|(words, _)| text.contains(words)) {
            guest.press(keys);
        }
    }
}

fn resident_mib(process: u32) -> io::Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    let kib = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
    Ok(kib.expect("Linux gives the resident size") / 1024.0)
}
