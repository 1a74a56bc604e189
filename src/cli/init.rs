//! `motive init`: copies built-in files out, to be edited.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Outcome, output};
use crate::files::{Diagnostic, built_in_files, printable, shell_path};

const SCENARIO: &str = "my_game.ron";
const TESTS: &str = "my_tests.asl";

/// Each built-in file of the starter set, and the name of its copy.
const STARTERS: [(&str, &str); 3] = [
    ("agents/rookie.asl", "my_crewmate.asl"),
    ("agents/brute.asl", "my_impostor.asl"),
    ("maps/kestrel.ron", "my_ship.ron"),
];

/// Copy out two bots, a file of tests, a map and a scenario to edit; no file is overwritten
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  motive init my_bots
  motive init everything --all")]
pub(super) struct Args {
    /// The folder to copy into, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also copy every built-in agent, map, scenario, policy, experiment and example
    #[arg(long)]
    all: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let built_in = built_in_files();
    let starters = STARTERS.iter().filter_map(|(original, copy)| {
        let (_, contents) = built_in.iter().find(|(path, _)| path == Path::new(original))?;
        Some((PathBuf::from(copy), *contents))
    });
    let scenario =
        (PathBuf::from(SCENARIO), &include_bytes!("../../assets/starter/my_game.ron")[..]);
    let tests = (PathBuf::from(TESTS), &include_bytes!("../../assets/starter/my_tests.asl")[..]);
    let others = built_in.iter().filter(|_| args.all).cloned();

    let mut report = Vec::new();
    for (name, contents) in starters.chain([scenario, tests]).chain(others) {
        let path = args.folder.join(name);
        let is_new = create(&path, contents).map_err(|cause| {
            Diagnostic::error(format!("cannot write `{}`: {cause}", path.display()))
        })?;
        let verb = if is_new { "wrote" } else { "kept " };
        report.push(format!("{verb} {}", printable(&path.to_string_lossy())));
    }
    let scenario = args.folder.join(SCENARIO).to_string_lossy().into_owned();
    output::print(format_args!(
        "{}\n\nTry: motive watch {}\n     motive test {}",
        report.join("\n"),
        shell_path(&scenario),
        shell_path(args.folder.join(TESTS))
    ))?;
    Ok(ExitCode::SUCCESS)
}

/// Returns false, and writes nothing, if the file exists.
fn create(path: &Path, contents: &[u8]) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        file => file?,
    };
    // Half a file would be kept by the next try.
    file.write_all(contents).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(true)
}
