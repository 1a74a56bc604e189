//! A progress bar on stderr. It hides itself where that is no terminal.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::debug::Session;
use crate::files::Diagnostics;
use crate::lab::Progress;
use crate::launch::{self, Verification};

/// Counts the states of a search.
pub(super) fn states() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} states. Ctrl-C stops.");
    let style = style.unwrap_or(ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear)
}

pub(super) fn bar(games: u64) -> ProgressBar {
    bar_of(games, "games")
}

fn bar_of(total: u64, things: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left {msg}";
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(total)
        .with_prefix(things)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// Opens a recording, and shows how far its re-execution has got.
pub(super) fn replay(path: &Path) -> Result<(Session, Verification), Diagnostics> {
    let template = "{spinner} Running the recording again: tick {human_pos}. Ctrl-C stops.";
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_spinner());
    let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    launch::verify(path, |tick| {
        bar.set_position(tick.into());
        true
    })
}

/// Shows the bar for as long as `work` runs.
pub(super) fn watch<T>(games: u64, work: impl FnOnce(&Progress) -> T) -> T {
    watch_counting(games, "games", work)
}

/// The same, for `things` that need not be games.
pub(super) fn watch_counting<T>(
    total: u64,
    things: &'static str,
    work: impl FnOnce(&Progress) -> T,
) -> T {
    let (progress, bar) = (&Progress::default(), bar_of(total, things));
    if bar.is_hidden() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(RecvTimeoutError::Timeout)
            {
                bar.set_position(progress.games());
            }
        });
        work(progress)
    })
}
