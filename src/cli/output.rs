//! Writing to the shell. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use color_eyre::Report;
use color_eyre::config::{HookBuilder, Theme};

use crate::files::{Diagnostic, Diagnostics, Styling};
use crate::lab::{Page, TextKind};
use crate::tui::Depth;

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
    // Blue, yellow, cyan, magenta and green, in the codes that every colour terminal has.
    const SERIES: [u8; 5] = [94, 33, 36, 95, 32];
    if styling(&io::stdout()) == Styling::Plain {
        return print(page);
    }
    let paint = |(text, kind): &(String, TextKind)| {
        let code = match *kind {
            TextKind::Plain => return text.clone(),
            TextKind::Heading => 1,
            TextKind::Faint => 2,
            TextKind::Series(index) => SERIES[index % SERIES.len()],
        };
        format!("\x1b[{code}m{text}\x1b[0m")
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

pub(super) fn styling(stream: &impl IsTerminal) -> Styling {
    let has_colour = Depth::detect(|name| std::env::var(name).ok()) != Depth::None;
    if stream.is_terminal() && has_colour { Styling::Coloured } else { Styling::Plain }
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
