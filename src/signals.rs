//! Saving work when the process is asked to end. As with other Unix tools, a signal that was
//! ignored at the start stays ignored, and the process still ends by the signal that it got.

use std::ffi::c_int;
use std::io;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

/// `timeout` sends its signal twice. A second Ctrl-C later than this is a person who will not wait.
const IMPATIENT_AFTER: Duration = Duration::from_secs(1);

static FIRST: OnceLock<(c_int, Instant)> = OnceLock::new();

/// Whether the process has been asked to end.
pub(crate) fn received() -> bool {
    FIRST.get().is_some()
}

/// Ends the process by the signal that it got, if any, so that a shell's loop stops too.
pub(crate) fn end_if_received() {
    if let Some(&(signal, _)) = FIRST.get() {
        let _ = emulate_default_handler(signal);
    }
}

fn note(signal: c_int) {
    let (_, since) = FIRST.get_or_init(|| (signal, Instant::now()));
    if signal == SIGINT && since.elapsed() > IMPATIENT_AFTER {
        let _ = emulate_default_handler(signal);
    }
}

/// From now on a request to end sets [`received`] and calls `wake`, on another thread.
#[cfg(unix)]
pub(crate) fn defer_termination(wake: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    listen(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM], move |signal| {
        note(signal);
        wake();
    })
}

#[cfg(not(unix))]
pub(crate) fn defer_termination(wake: impl Fn() + Send + 'static) -> io::Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    let pressed = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, Arc::clone(&pressed))?;
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(Duration::from_millis(50));
            if pressed.swap(false, Ordering::Relaxed) {
                note(SIGINT);
                wake();
            }
        }
    });
    Ok(())
}

/// Calls `handle` on another thread for each of these signals that is not ignored.
#[cfg(unix)]
pub(crate) fn listen(signals: &[c_int], handle: impl Fn(c_int) + Send + 'static) -> io::Result<()> {
    let ignored = ignored();
    let wanted = signals.iter().filter(|&&signal| ignored >> (signal - 1) & 1 == 0);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::spawn(move || signals.forever().for_each(handle));
    Ok(())
}

/// A bit for each ignored signal. Only Linux tells this to safe code. Elsewhere, output that goes
/// to no terminal is taken as a sign of `nohup`, and SIGHUP is left as it was.
#[cfg(unix)]
fn ignored() -> u64 {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let hang_up = u64::from(!io::stdout().is_terminal()) << (signal_hook::consts::SIGHUP - 1);
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(hang_up)
}
