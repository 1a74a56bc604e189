//! Writing to a program that may not be reading.

use std::io::{ErrorKind, Write};
use std::process::ChildStdin;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

/// How soon a full pipe is tried again.
const RETRY_AFTER: Duration = Duration::from_millis(1);

/// What the pipe will not take at once is left to a thread. The pipe closes when this has been
/// dropped and that thread has finished.
pub(super) struct Input {
    pipe: Arc<ChildStdin>,
    never_blocks: bool,
    queue: Sender<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

impl Input {
    pub(super) fn new(pipe: ChildStdin) -> Self {
        #[cfg(unix)]
        let never_blocks = rustix::io::ioctl_fionbio(&pipe, true).is_ok();
        #[cfg(not(unix))]
        let never_blocks = false;
        let (queue, queued) = mpsc::channel::<Vec<u8>>();
        let input =
            Self { pipe: Arc::new(pipe), never_blocks, queue, queued_bytes: Arc::default() };
        let (pipe, queued_bytes) = (Arc::clone(&input.pipe), Arc::clone(&input.queued_bytes));
        thread::spawn(move || {
            for bytes in queued {
                write_patiently(&pipe, &bytes);
                queued_bytes.fetch_sub(bytes.len(), SeqCst);
            }
        });
        input
    }

    /// Gives the number of bytes that were queued ahead of these.
    pub(super) fn send(&self, mut bytes: Vec<u8>) -> usize {
        let ahead = self.queued_bytes.load(SeqCst);
        if self.never_blocks && ahead == 0 {
            let written = (&*self.pipe).write(&bytes).unwrap_or(0);
            bytes.drain(..written);
        }
        if !bytes.is_empty() {
            self.queued_bytes.fetch_add(bytes.len(), SeqCst);
            let _ = self.queue.send(bytes);
        }
        ahead
    }
}

/// Gives up if the program has ended, which its output will show.
fn write_patiently(mut pipe: &ChildStdin, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        match pipe.write(bytes) {
            Ok(written) => bytes = &bytes[written..],
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                thread::sleep(RETRY_AFTER);
            }
            Err(_) => return,
        }
    }
}
