//! The real terminal: taking it over, the event loop, and giving it back however we leave.

use std::io::{self, IsTerminal, Write};
use std::mem::{self, ManuallyDrop};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, MouseButton, MouseEvent, MouseEventKind};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;

use super::app::App;
use super::colour_codes::ColourCodes;
use super::interrupt::{GRACE, Interrupter};
use super::keys::Key;
use super::screen::{Gesture, Mouse, Screen};
use super::theme::{Appearance, Depth};
use crate::signals;

/// The most play that a crash can lose.
const SAVE_EVERY: Duration = Duration::from_secs(1);

type Terminal = ratatui::Terminal<CrosstermBackend<ColourCodes<io::Stdout>>>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TerminalError {
    #[error(
        "this command needs a terminal, and its input or output is not one\n\
         To play games without one use `motive sim`; to inspect them, `motive debug`."
    )]
    Missing,
    #[error("the terminal failed: {0}")]
    Failed(#[from] io::Error),
    #[error("your work was not saved: {0}")]
    Unsaved(String),
}

enum Input {
    Event(Event),
    /// Another thread has something for the screen.
    Wake,
    /// The terminal has gone, or the process was asked to end.
    End,
    #[cfg(unix)]
    Suspend(job_control::Stop),
    /// The process runs again after a stop, in which the shell has had the terminal.
    #[cfg(unix)]
    Resumed,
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
            Input::Wake => None,
            Input::End => Some(Key::Ctrl('c')),
            #[cfg(unix)]
            Input::Suspend(_) => Some(Key::Ctrl('c')),
            #[cfg(unix)]
            Input::Resumed => None,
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

pub(crate) fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Shows `screen` until the user leaves it.
pub(crate) fn run(
    screen: impl Screen + 'static,
    appearance: impl Into<Appearance>,
) -> Result<(), TerminalError> {
    if !has_terminal() {
        return Err(TerminalError::Missing);
    }
    let appearance = appearance.into();
    let theme = appearance.theme();
    let modes = Modes { depth: theme.depth, has_mouse: !appearance.no_mouse };
    let mut app = App::new(Box::new(screen), theme);
    let (sender, inputs) = mpsc::channel();
    let events = EventSender { sender, interrupter: Interrupter::default() };
    let (ending, waking) = (events.clone(), events.clone());
    app.set_waker(Arc::new(move || waking.send(Input::Wake)));
    signals::defer_termination(move || ending.send(Input::End))?;
    #[cfg(unix)]
    job_control::forward(events.clone())?;

    let outer_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        outer_hook(info);
    }));
    let session = AssertUnwindSafe(|| {
        let terminal = enter(modes)?;
        forward_events(events.clone());
        event_loop(&mut app, terminal, modes, &inputs, &events.interrupter)
    });
    // Even a bug of ours leaves the screens their chance to save.
    let outcome = panic::catch_unwind(session);
    app.abandon();
    if outcome.is_ok() {
        restore();
    }
    for message in app.exit_messages() {
        let _ = writeln!(io::stdout(), "{message}");
    }
    let outcome = outcome.unwrap_or_else(|panic| panic::resume_unwind(panic));
    match app.loss() {
        Some(cause) => Err(TerminalError::Unsaved(cause.to_owned())),
        None => Ok(outcome?),
    }
}

#[derive(Clone, Copy)]
struct Modes {
    depth: Depth,
    has_mouse: bool,
}

/// It is never dropped: that reports failure with `eprintln!`, which panics once the terminal has gone.
fn enter(modes: Modes) -> io::Result<ManuallyDrop<Terminal>> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All)
    )?;
    // The old Windows console cannot mark a paste.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    if modes.has_mouse {
        execute!(io::stdout(), event::EnableMouseCapture)?;
    }
    // The theme has already settled whether there is colour, and a flag outranks NO_COLOR.
    crossterm::style::force_color_output(true);
    Terminal::new(CrosstermBackend::new(ColourCodes::new(io::stdout(), modes.depth)))
        .map(ManuallyDrop::new)
}

/// Failures are ignored: they mean that no terminal is left to restore.
fn restore() {
    let _ = execute!(io::stdout(), event::DisableMouseCapture);
    let _ = execute!(io::stdout(), event::DisableBracketedPaste);
    let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

fn event_loop(
    app: &mut App,
    mut terminal: ManuallyDrop<Terminal>,
    mut modes: Modes,
    inputs: &Receiver<Input>,
    interrupter: &Interrupter,
) -> io::Result<()> {
    let mut advanced = Instant::now();
    let mut changed = true;
    let mut save_due = None;
    let mut saved: Option<Instant> = None;
    let may_have_mouse = modes.has_mouse;
    while app.is_running() {
        let has_mouse = may_have_mouse && app.wants_mouse();
        match (mem::replace(&mut modes.has_mouse, has_mouse), has_mouse) {
            (false, true) => execute!(io::stdout(), event::EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), event::DisableMouseCapture)?,
            _ => {}
        }
        if mem::take(&mut changed) {
            terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
            save_due = Some(saved.map_or_else(Instant::now, |saved| saved + SAVE_EVERY));
        }
        if save_due.take_if(|due| *due <= Instant::now()).is_some() {
            if app.save_progress() {
                terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
            }
            saved = Some(Instant::now());
        }
        let pace = app.pace();
        let input = match pace.map(|pace| advanced + pace).into_iter().chain(save_due).min() {
            Some(due) => inputs.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inputs.recv().map_err(RecvTimeoutError::from),
        };
        // Each key gets its own frame, so that the next acts on what the user would have seen.
        match input {
            Ok(Input::Event(event)) => {
                changed = interrupter.during(app.stop_flag(), || dispatch(app, &event))
            }
            Ok(Input::Wake) => {
                app.receive();
                changed = true;
            }
            #[cfg(unix)]
            Ok(Input::Suspend(stop)) => {
                app.save_progress();
                restore();
                job_control::stop(stop)?;
                (terminal, changed) = (enter(modes)?, true);
            }
            #[cfg(unix)]
            Ok(Input::Resumed) => {
                // Otherwise crossterm takes raw mode to be on still.
                terminal::disable_raw_mode()?;
                (terminal, changed) = (enter(modes)?, true);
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
    } else if let Event::Paste(text) = event {
        app.paste(text);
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
            #[cfg(unix)]
            if job_control::is_suspend_key(&event) {
                events.send(Input::Suspend(job_control::Stop::Job));
                continue;
            }
            events.send(Input::Event(event));
        }
        events.send(Input::End);
    });
}

#[cfg(unix)]
mod job_control {
    use std::io;

    use crossterm::event::Event;
    use rustix::process::{self, Signal};
    use signal_hook::consts::{SIGCONT, SIGTSTP};

    use super::{EventSender, Input};
    use crate::signals;
    use crate::tui::app::{GLOBAL_KEYS, Global};
    use crate::tui::keys::Key;

    /// What stops. The key stops the whole job, as the terminal would if it were not in raw mode.
    #[derive(Clone, Copy)]
    pub(super) enum Stop {
        Process,
        Job,
    }

    pub(super) fn forward(events: EventSender) -> io::Result<()> {
        signals::listen(&[SIGTSTP, SIGCONT], move |signal| {
            events.send(if signal == SIGTSTP {
                Input::Suspend(Stop::Process)
            } else {
                Input::Resumed
            });
        })
    }

    /// A job that leads its session was started by no shell, so nobody could resume it.
    pub(super) fn is_suspend_key(event: &Event) -> bool {
        let key = event.as_key_press_event().and_then(Key::from_event);
        key.and_then(|key| GLOBAL_KEYS.action(key)) == Some(Global::Suspend)
            && process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }

    /// Returns when the process is resumed.
    pub(super) fn stop(stop: Stop) -> io::Result<()> {
        Ok(match stop {
            Stop::Process => process::kill_process(process::getpid(), Signal::STOP),
            Stop::Job => process::kill_current_process_group(Signal::STOP),
        }?)
    }
}
