//! Runs numbered pieces of work on several threads, and hands on their results in order, so that
//! no result depends on how many threads there were.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc;
use std::thread;

use crate::files::{Diagnostic, Diagnostics};
use crate::signals;

/// As much as a main thread has, since the same interpreter runs on both.
const STACK_BYTES: usize = 8 << 20;

/// Shared with whoever shows progress and offers to stop.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    games: AtomicU64,
    stopped: AtomicBool,
}

impl Progress {
    pub fn games(&self) -> u64 {
        self.games.load(Relaxed)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Counts a game, and fails once a stop has been asked for.
    pub(crate) fn played(&self) -> Result<(), Diagnostics> {
        self.games.fetch_add(1, Relaxed);
        if self.stopped.load(Relaxed) || signals::received() {
            Err(Diagnostic::error("stopped").into())
        } else {
            Ok(())
        }
    }
}

/// Calls `work` on each piece and `take` on each result. Every thread has a `State` of its own,
/// since threads that share compiled programs slow each other down over reference counts.
pub(crate) fn in_order<WorkUnit: Send, State: Default, Done: Send>(
    jobs: Option<NonZeroUsize>,
    pieces: impl Iterator<Item = WorkUnit> + Send,
    work: impl Fn(&mut State, WorkUnit) -> Result<Done, Diagnostics> + Sync,
    mut take: impl FnMut(Done) -> Result<(), Diagnostics>,
) -> Result<(), Diagnostics> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    // Far more threads than cores would only cost memory.
    let jobs = jobs.map_or(cores, usize::from).min(4 * cores);
    let pieces = std::sync::Mutex::new(pieces.enumerate());
    let next_piece = || pieces.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(jobs);
        for _ in 0..jobs {
            let (sender, work, next_piece) = (sender.clone(), &work, &next_piece);
            let worker = move || {
                let mut state = State::default();
                while let Some((index, piece)) = next_piece()
                    && sender.send((index, work(&mut state, piece))).is_ok()
                {}
            };
            let started =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
            started.map_err(|cause| {
                Diagnostic::error(format!("cannot start a thread: {cause}"))
                    .hint("try fewer --jobs")
            })?;
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut due = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(result?)?;
                due += 1;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_arrive_in_order_up_to_the_first_failure() {
        let mut taken = Vec::new();
        let work = |(): &mut (), piece: u64| {
            thread::sleep(std::time::Duration::from_micros(piece % 3 * 200));
            if piece < 40 { Ok(piece) } else { Err(Diagnostic::error(piece.to_string()).into()) }
        };
        let take = |piece| {
            taken.push(piece);
            Ok(())
        };
        let failure = in_order(NonZeroUsize::new(4), 0.., work, take).unwrap_err();
        assert_eq!(failure[0].title, "40");
        assert!(taken.into_iter().eq(0..40));
    }
}
