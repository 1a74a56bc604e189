//! A progress bar on stderr. It hides itself where that is no terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::lab::Progress;

pub(super) fn bar(games: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} games, {eta} left {msg}";
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(games).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows the bar for as long as `work` runs.
pub(super) fn watch<T>(games: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, bar) = (&Progress::default(), bar(games));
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
