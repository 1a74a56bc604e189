//! Lets a key stop work that holds up the event loop, such as `continue` on an endless program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Work younger than this is left alone, so that keys typed ahead do not cut short each other.
pub(super) const GRACE: Duration = Duration::from_millis(400);

struct Work {
    started: Instant,
    stop: Arc<AtomicBool>,
}

/// Shared between the event loop and the threads that listen for keys and signals.
#[derive(Clone, Default)]
pub(super) struct Interrupter(Arc<Mutex<Option<Work>>>);

impl Interrupter {
    /// Does `work`, which ends early once `stop` is set.
    pub(super) fn during<T>(&self, stop: Option<Arc<AtomicBool>>, work: impl FnOnce() -> T) -> T {
        *self.work() = stop.map(|stop| Work { started: Instant::now(), stop });
        let result = work();
        if let Some(work) = self.work().take() {
            work.stop.store(false, Ordering::Relaxed);
        }
        result
    }

    /// Stops the work under way, if it has lasted at least `age`.
    pub(super) fn interrupt(&self, age: Duration) {
        if let Some(work) = self.work().as_ref().filter(|work| work.started.elapsed() >= age) {
            work.stop.store(true, Ordering::Relaxed);
        }
    }

    fn work(&self) -> MutexGuard<'_, Option<Work>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
