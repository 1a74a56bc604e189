//! Plants one-line slips in the bots and the test programs, and counts how often the debugger
//! points at them: `cargo bench --bench slips`. It drives the real binary, or the one in `MOTIVE`.
//! With `--verbose` it lists each slip that is missed, and a word keeps it to files with that word.

mod planting;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use planting::{KINDS, Slip, slips};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use serde_json::Value;

const READ_LINES: usize = 24;
/// The most slips that count from one bot's file, and from one test program's.
const PER_BOT: usize = 8;
const PER_PROGRAM: usize = 2;
const LEAST_SLIPS: usize = 200;
const WHY_TARGET: f64 = 0.85;
const DIFF_TARGET: f64 = 0.98;

const CLASSIC: &str =
    "classic --crew agents/crewmate.asl --impostors agents/methodical.asl:2,agents/standard.asl:2";
const VOYAGE: &str = "voyage --map skiff --crew agents/detective.asl:5 --impostors agents/schemer.asl:1 --set tick_limit=40";
const BOTS: [(&str, &[&str]); 2] = [
    (CLASSIC, &["crewmate", "methodical", "standard", "lib/impostor", "lib/trust"]),
    (
        VOYAGE,
        &[
            "schemer",
            "lib/voyage/chores",
            "lib/voyage/deduce",
            "lib/voyage/investigate",
            "lib/voyage/lie",
            "lib/voyage/notebook",
            "lib/voyage/prowl",
            "lib/voyage/ship",
            "lib/voyage/testify",
        ],
    ),
];

/// A file to plant slips in, and the arguments that run it.
struct Subject {
    file: String,
    target: Vec<String>,
    most: usize,
}

#[derive(Clone, Copy, Default)]
struct Score {
    slips: usize,
    why: usize,
    diff: usize,
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { fs::copy(from, to).map(drop) }
    })
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn subjects() -> io::Result<Vec<Subject>> {
    let mut subjects = Vec::new();
    for (target, files) in BOTS {
        let target: Vec<String> = target.split(' ').map(str::to_owned).collect();
        subjects.extend(files.iter().map(|name| Subject {
            file: format!("agents/{name}.asl"),
            target: target.clone(),
            most: PER_BOT,
        }));
    }
    for folder in sorted("programs".as_ref())?.iter().filter(|it| it.is_dir()) {
        let files = sorted(folder)?.into_iter().map(|it| it.display().to_string());
        let mut target: Vec<String> = files.filter(|it| it.ends_with(".asl")).collect();
        target.sort_by_key(|file| !file.ends_with("/main.asl"));
        subjects.extend(target.iter().map(|file| Subject {
            file: file.clone(),
            target: target.clone(),
            most: PER_PROGRAM,
        }));
    }
    Ok(subjects)
}

fn motive(first: &[&str], subject: &Subject, last: &[&str]) -> io::Result<String> {
    let program = env::var("MOTIVE").unwrap_or(env!("CARGO_BIN_EXE_motive").into());
    let output = Command::new(program).args(first).args(&subject.target).args(last).output()?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Compares the slip with the original. Two other lines get a comment, for `diff` to rule out.
fn compare(subject: &Subject, slip: &Slip) -> io::Result<Value> {
    let mut lines = slip.lines.clone();
    let others =
        (0..lines.len()).filter(|it| !slip.clause.contains(it) && slip.lines[*it].ends_with('.'));
    let others: Vec<usize> = others.collect();
    others.first().into_iter().chain(others.last()).for_each(|it| lines[*it] += " // edited");
    fs::write("slip.asl", lines.join("\n") + "\n")?;
    Ok(serde_json::from_str(&motive(&["diff", &subject.file, "slip.asl"], subject, &["--json"])?)
        .unwrap_or_default())
}

/// The first lines of `why`, and of `why not` the original's action, where the two first differ.
fn answers(subject: &Subject, slip: &Slip, difference: &Value) -> io::Result<String> {
    let (old, new) = (&difference["old"], &difference["new"]);
    let mut commands =
        vec![new["moment"].as_u64().map_or("goto end".into(), |it| format!("goto @{it}"))];
    let agent = |side: &Value| format!("agent {}", side["agent"].as_str().unwrap_or_default());
    commands.extend([agent(if new.is_null() { old } else { new }), "why".into()]);
    commands.extend(
        old["term"].as_str().into_iter().flat_map(|term| [agent(old), format!("why not {term}")]),
    );
    let arguments: Vec<&str> = commands.iter().flat_map(|command| ["-x", command]).collect();

    let original = fs::read_to_string(&subject.file)?;
    fs::write(&subject.file, slip.lines.join("\n") + "\n")?;
    let replies = motive(&["debug"], subject, &arguments);
    fs::write(&subject.file, original)?;
    let replies = replies?;
    let answers = replies.split("\n> ").filter(|reply| reply.starts_with("why"));
    Ok(answers
        .flat_map(|answer| answer.lines().take(1 + READ_LINES))
        .collect::<Vec<_>>()
        .join("\n"))
}

fn main() -> io::Result<()> {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir()?);
    copy(&root.join("agents"), &scratch.path().join("agents"))?;
    copy(&root.join("tests/conformance"), &scratch.path().join("programs"))?;
    env::set_current_dir(scratch.path())?;
    let is_verbose = env::args().any(|it| it == "--verbose");
    let mut scores: BTreeMap<&str, Score> = BTreeMap::new();
    let filter = env::args().skip(1).find(|it| !it.starts_with("--")).unwrap_or_default();
    for subject in subjects()?.into_iter().filter(|it| it.file.contains(&filter)) {
        let mut slips = slips(&fs::read_to_string(&subject.file)?);
        slips.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        let mut counted = 0;
        // A slip that changes no action in this run, or does not load, is not counted.
        for slip in slips.iter().take(3 * subject.most) {
            let comparison = compare(&subject, slip)?;
            if comparison["first_action"].is_null() {
                continue;
            }
            let name = subject.file.rsplit('/').next().unwrap_or_default();
            let answers = answers(&subject, slip, &comparison["first_action"])?;
            let is_cited =
                slip.clause.clone().any(|line| answers.contains(&format!("{name}:{})", line + 1)));
            let edits = comparison["responsible"].as_array().cloned().unwrap_or_default();
            let is_inside = |edit: &Value| {
                let mut cited = ["old", "new"].into_iter().flat_map(|side| {
                    let first =
                        edit[format!("{side}_place")]["line"].as_u64().unwrap_or(1) as usize - 1;
                    (first..).zip(edit[format!("{side}_lines")].as_array().into_iter().flatten())
                });
                cited.all(|(line, text)| text == "" || slip.clause.contains(&line))
            };
            let is_found = !edits.is_empty() && edits.iter().all(is_inside);
            if is_verbose && !(is_cited && is_found) {
                let clause = slip.lines[slip.clause.clone()].join("\n");
                println!(
                    "{} in {}:{}, why {is_cited}, diff {is_found}\n{clause}\n{answers}\n",
                    slip.kind,
                    subject.file,
                    slip.clause.start + 1
                );
            }
            for kind in [slip.kind, "all"] {
                let score = scores.entry(kind).or_default();
                *score = Score {
                    slips: score.slips + 1,
                    why: score.why + usize::from(is_cited),
                    diff: score.diff + usize::from(is_found),
                };
            }
            counted += 1;
            if counted == subject.most {
                break;
            }
        }
    }
    println!("{:20} slips   why  diff", "");
    for kind in KINDS.into_iter().chain(["all"]) {
        let Score { slips, why, diff } = scores.get(kind).copied().unwrap_or_default();
        println!("{kind:20} {slips:5} {why:5} {diff:5}");
    }
    let Score { slips, why, diff } = scores["all"];
    assert!(slips >= LEAST_SLIPS, "too few slips changed an action");
    assert!(why as f64 >= WHY_TARGET * slips as f64, "`why` should cite {WHY_TARGET} of the slips");
    assert!(
        diff as f64 >= DIFF_TARGET * slips as f64,
        "`diff` should cite {DIFF_TARGET} of the slips"
    );
    Ok(())
}
