//! `motive completions` and `motive man`, both made from the definition of the command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::files::Diagnostic;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(motive completions bash)
  motive completions fish > ~/.config/fish/completions/motive.fish")]
pub(super) struct CompletionsArgs {
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  motive man | man -l -
  motive man --out ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Write a page for each command into this folder instead
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn completions(args: CompletionsArgs, mut command: clap::Command) -> Outcome {
    // The generator panics if it cannot write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "motive", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn man(args: ManArgs, command: clap::Command) -> Outcome {
    match args.out {
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .map_err(|cause| {
                Diagnostic::error(format!("cannot write to `{}`: {cause}", folder.display()))
            })?,
        None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
    }
    Ok(ExitCode::SUCCESS)
}
