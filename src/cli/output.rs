//! Writing to the shell. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use color_eyre::Report;
use color_eyre::config::{HookBuilder, Theme};
use crossterm::style::{Color, Stylize};

use crate::files::{Diagnostic, Diagnostics, Styling};
use crate::lab::{Page, TextKind};

/// How a subcommand ends. An error is shown without a backtrace and exits with 1.
pub(super) type Outcome = color_eyre::Result<ExitCode>;

/// Writes a line of results. Pass the error up: a closed pipe then ends the command quietly.
pub(super) fn print(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{line}")
}

/// Writes one JSON value on one line.
pub(super) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    print(serde_json::to_string(value)?)
}

/// The columns that results are laid out in. A file or a pipe gets the same on every machine.
pub(super) fn width() -> usize {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    size.filter(|&(columns, _)| columns > 0).map_or(120, |(columns, _)| columns.into())
}

pub(super) fn print_page(page: &Page) -> io::Result<()> {
    const SERIES: [Color; 5] =
        [Color::Blue, Color::DarkYellow, Color::DarkCyan, Color::Magenta, Color::DarkGreen];
    if styling(&io::stdout()) == Styling::Plain {
        return print(page);
    }
    let paint = |(text, kind): &(String, TextKind)| match *kind {
        TextKind::Plain => text.clone(),
        TextKind::Heading => text.as_str().bold().to_string(),
        TextKind::Faint => text.as_str().dim().to_string(),
        TextKind::Series(index) => text.as_str().with(SERIES[index % SERIES.len()]).to_string(),
    };
    page.lines.iter().try_for_each(|line| print(line.iter().map(paint).collect::<String>()))
}

/// Writes a line to stderr.
pub(super) fn note(line: impl Display) {
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr().lock(), "{line}");
}

/// Shows errors and warnings on stderr.
pub(super) fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        note(format_args!("{}\n", diagnostic.render(styling(&io::stderr()))));
    }
}

/// Colour is for terminals whose user has not set `NO_COLOR`.
pub(super) fn styling(stream: &impl IsTerminal) -> Styling {
    let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if stream.is_terminal() && !declined { Styling::Coloured } else { Styling::Plain }
}

/// Only a panic, which is a bug of ours, gets a report with a location.
pub(super) fn install_panic_report() -> color_eyre::Result<()> {
    let theme = match styling(&io::stderr()) {
        Styling::Coloured => Theme::dark(),
        Styling::Plain => Theme::new(),
    };
    HookBuilder::default().theme(theme).panic_section("This is a bug in Motive.").install()
}

pub(super) fn report_failure(failure: Report) -> ExitCode {
    let mut causes = failure.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if let Some(diagnostics) = failure.downcast_ref::<Diagnostics>() {
        show(diagnostics);
    } else if let Some(diagnostic) = failure.downcast_ref::<Diagnostic>() {
        show(std::slice::from_ref(diagnostic));
    } else {
        let causes: Vec<_> = failure.chain().map(ToString::to_string).collect();
        show(&[Diagnostic::error(causes.join(": "))]);
    }
    ExitCode::FAILURE
}
