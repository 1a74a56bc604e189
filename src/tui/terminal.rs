//! The real terminal: taking it over, the event loop, and giving it back however we leave.

use std::io::{self, IsTerminal, Write};
use std::mem::{self, ManuallyDrop};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, MouseButton, MouseEvent, MouseEventKind};
use crossterm::{cursor, execute, terminal};
use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;

use super::app::App;
use super::interrupt::{GRACE, Interrupter};
use super::keys::Key;
use super::screen::{Gesture, Mouse, Screen};
use super::theme::Appearance;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TerminalError {
    #[error(
        "this command needs a terminal, and its input or output is not one\n\
         To play games without one use `motive sim`; to inspect them, `motive debug`."
    )]
    Missing,
    #[error("the terminal failed: {0}")]
    Failed(#[from] io::Error),
}

enum Input {
    Event(Event),
    /// The terminal has gone, or the process was asked to end.
    End,
}

/// How the listening threads reach the event loop, whether it is waiting or at work.
#[derive(Clone)]
struct EventSender {
    sender: Sender<Input>,
    interrupter: Interrupter,
}

impl EventSender {
    fn send(&self, input: Input) {
        let key = match &input {
            Input::Event(event) => event.as_key_press_event().and_then(Key::from_event),
            Input::End => Some(Key::Ctrl('c')),
        };
        // A failure means that the loop has ended, and the process is about to.
        let _ = self.sender.send(input);
        match key {
            Some(Key::Ctrl('c')) => self.interrupter.interrupt(Duration::ZERO),
            Some(_) => self.interrupter.interrupt(GRACE),
            None => {}
        }
    }
}

/// Shows `screen` until the user leaves it.
pub(crate) fn run(
    screen: impl Screen + 'static,
    appearance: impl Into<Appearance>,
) -> Result<(), TerminalError> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(TerminalError::Missing);
    }
    let appearance = appearance.into();
    let mut app = App::new(Box::new(screen), appearance.theme());
    let (sender, inputs) = mpsc::channel();
    let events = EventSender { sender, interrupter: Interrupter::default() };
    forward_signals(events.clone())?;

    let outer_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        outer_hook(info);
    }));
    let session = AssertUnwindSafe(|| {
        // Its drop reports failure with `eprintln!`, which panics once the terminal has gone.
        let mut terminal = ManuallyDrop::new(enter(&appearance)?);
        forward_events(events.clone());
        event_loop(&mut app, &mut terminal, &inputs, &events.interrupter)
    });
    // Even a bug of ours leaves the screens their chance to save.
    let outcome = panic::catch_unwind(session);
    app.quit();
    if outcome.is_ok() {
        restore();
    }
    for message in app.exit_messages() {
        let _ = writeln!(io::stdout(), "{message}");
    }
    Ok(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))?)
}

fn enter(appearance: &Appearance) -> io::Result<DefaultTerminal> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen)?;
    if !appearance.no_mouse {
        execute!(io::stdout(), event::EnableMouseCapture)?;
    }
    // The theme has already settled whether there is colour, and a flag outranks NO_COLOR.
    crossterm::style::force_color_output(true);
    ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))
}

/// Failures are ignored: they mean that no terminal is left to restore.
fn restore() {
    let _ = execute!(io::stdout(), event::DisableMouseCapture);
    let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

fn event_loop(
    app: &mut App,
    terminal: &mut DefaultTerminal,
    inputs: &Receiver<Input>,
    interrupter: &Interrupter,
) -> io::Result<()> {
    let mut advanced = Instant::now();
    let mut changed = true;
    while app.is_running() {
        if mem::take(&mut changed) {
            terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        }
        let pace = app.pace();
        let input = match pace {
            Some(pace) => inputs.recv_timeout(pace.saturating_sub(advanced.elapsed())),
            None => inputs.recv().map_err(RecvTimeoutError::from),
        };
        // Each key gets its own frame, so that the next acts on what the user would have seen.
        match input {
            Ok(Input::Event(event)) => {
                changed = interrupter.during(app.stop_flag(), || dispatch(app, &event))
            }
            Ok(Input::End) | Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if pace.is_none() {
            advanced = Instant::now();
        } else if !changed && app.pace().is_some_and(|pace| advanced.elapsed() >= pace) {
            advanced = Instant::now();
            interrupter.during(app.stop_flag(), || app.advance());
            changed = true;
        }
    }
    Ok(())
}

/// Tells whether the event calls for a new frame.
fn dispatch(app: &mut App, event: &Event) -> bool {
    if let Some(key) = event.as_key_press_event().and_then(Key::from_event) {
        app.key(key);
    } else if let Some(mouse) = event.as_mouse_event().and_then(gesture) {
        app.mouse(mouse);
    } else {
        return event.is_resize();
    }
    true
}

fn gesture(event: MouseEvent) -> Option<Mouse> {
    let gesture = match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
        MouseEventKind::ScrollUp => Gesture::ScrollUp,
        MouseEventKind::ScrollDown => Gesture::ScrollDown,
        _ => return None,
    };
    Some(Mouse { gesture, at: Position::new(event.column, event.row) })
}

/// The thread is never joined: on a closed terminal, crossterm's read may not return.
fn forward_events(events: EventSender) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            events.send(Input::Event(event));
        }
        events.send(Input::End);
    });
}

#[cfg(unix)]
fn forward_signals(events: EventSender) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for _ in signals.forever() {
            events.send(Input::End);
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn forward_signals(_: EventSender) -> io::Result<()> {
    Ok(())
}
