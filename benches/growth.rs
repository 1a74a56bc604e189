//! What ten times the size costs, for each program in benches/growth: `cargo bench --bench growth`.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

const SIZES: [u32; 3] = [1, 10_000, 100_000];
/// Each time is the least of this many tries, which leaves out what else the machine is doing.
const TRIES: usize = 5;
/// The agent that the others create.
const HELPER: &str = "other.asl";

fn time(program: &Path, size: u32) -> io::Result<Duration> {
    let folder = tempfile::tempdir()?;
    fs::copy(program.with_file_name(HELPER), folder.path().join(HELPER))?;
    fs::write(
        folder.path().join("main.asl"),
        format!("!run({size}).\n{}", fs::read_to_string(program)?),
    )?;
    let mut run = Command::new(env!("CARGO_BIN_EXE_motive"));
    run.args(["run", "main.asl"]).current_dir(&folder);
    (0..TRIES).try_fold(Duration::MAX, |least, _| {
        let (started, output) = (Instant::now(), run.output()?);
        assert_eq!(output.stdout, b"[main] finished\n", "{}", program.display());
        Ok(least.min(started.elapsed()))
    })
}

fn main() -> io::Result<()> {
    let mut programs =
        fs::read_dir("benches/growth")?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    programs.retain(|path| !path.ends_with(HELPER));
    programs.sort();
    println!("| Program | 10,000 | 100,000 | Ratio |\n|---|---|---|---|");
    for program in programs {
        let [start_up, small, large] = SIZES.map(|size| time(&program, size));
        let start_up = start_up?;
        let [small, large] =
            [small?, large?].map(|it| it.saturating_sub(start_up).as_secs_f64() * 1e3);
        let name = program.file_stem().unwrap_or_default().display();
        println!("| `{name}` | {small:.0} ms | {large:.0} ms | {:.0} |", large / small);
    }
    Ok(())
}
