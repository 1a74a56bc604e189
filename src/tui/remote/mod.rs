//! A terminal at the far end of a connection, and the event loop that shows a screen on it.

mod display;
mod input;
mod rate;

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use ratatui::layout::Size;

use self::display::Display;
use self::input::{Decoder, UserInput};
pub(crate) use self::rate::RateLimit;
use super::app::App;
use super::interrupt::{GRACE, Interrupter};
use super::keys::Key;
use super::screen::Screen;
use super::theme::Appearance;

/// A larger window is drawn in only this far.
const LARGEST: Size = Size::new(300, 100);
/// For a terminal that does not know its size.
const USUAL: Size = Size::new(80, 24);
/// Keys, clicks, resizes and frames of an animation. More are made to wait.
const EVENTS_A_SECOND: u32 = 100;
const EVENTS_AT_ONCE: u32 = 300;
const MOST_WAITING_BYTES: usize = 64 << 10;
/// What a piece of input costs beside its bytes.
const PIECE_BYTES: usize = 32;

/// The connection puts in what the terminal sends, and [`run`](Self::run) takes it out.
#[derive(Clone, Default)]
pub(crate) struct RemoteTerminal(Arc<Queue>);

#[derive(Default)]
struct Queue {
    inbox: Mutex<Inbox>,
    arrived: Condvar,
    interrupter: Interrupter,
}

#[derive(Default)]
struct Inbox {
    typed: VecDeque<Vec<u8>>,
    typed_bytes: usize,
    size: Option<Size>,
    is_woken: bool,
    is_gone: bool,
}

enum Event {
    Typed(Vec<u8>),
    Resized(Size),
    Woken,
    Gone,
}

impl Inbox {
    fn has_event(&self) -> bool {
        self.is_gone || self.is_woken || self.size.is_some() || !self.typed.is_empty()
    }

    fn take(&mut self) -> Option<Event> {
        if self.is_gone {
            return Some(Event::Gone);
        } else if mem::take(&mut self.is_woken) {
            return Some(Event::Woken);
        } else if let Some(size) = self.size.take() {
            return Some(Event::Resized(size));
        }
        let bytes = self.typed.pop_front()?;
        self.typed_bytes -= bytes.len() + PIECE_BYTES;
        Some(Event::Typed(bytes))
    }
}

impl RemoteTerminal {
    /// False if too much is waiting already, and then the bytes are dropped.
    #[must_use]
    pub(crate) fn type_in(&self, bytes: &[u8]) -> bool {
        self.0.interrupter.interrupt(GRACE);
        self.change(|inbox| {
            let total = inbox.typed_bytes + bytes.len() + PIECE_BYTES;
            if total <= MOST_WAITING_BYTES {
                inbox.typed.push_back(bytes.to_vec());
                inbox.typed_bytes = total;
            }
            total <= MOST_WAITING_BYTES
        })
    }

    pub(crate) fn resize(&self, columns: u32, rows: u32) {
        let fit = |given: u32, usual: u16, most: u16| match given {
            0 => usual,
            _ => given.min(most.into()) as u16,
        };
        let width = fit(columns, USUAL.width, LARGEST.width);
        let height = fit(rows, USUAL.height, LARGEST.height);
        self.change(|inbox| inbox.size = Some(Size { width, height }));
    }

    pub(crate) fn hang_up(&self) {
        self.change(|inbox| inbox.is_gone = true);
        self.0.interrupter.interrupt(Duration::ZERO);
    }

    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.0.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Inbox) -> T) -> T {
        let result = change(&mut self.inbox());
        self.0.arrived.notify_one();
        result
    }

    fn next_event(&self, patience: Duration) -> Option<Event> {
        let waited =
            self.0.arrived.wait_timeout_while(self.inbox(), patience, |it| !it.has_event());
        waited.unwrap_or_else(PoisonError::into_inner).0.take()
    }

    /// Shows `screen` until it closes or the terminal has gone. `environment` is the far end's.
    /// While `send` blocks, nothing more is drawn.
    pub(crate) fn run(
        &self,
        screen: impl Screen + 'static,
        environment: impl Fn(&str) -> Option<String>,
        send: impl FnMut(Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        let theme = Appearance::default().theme_in(environment);
        let mut app = App::new(Box::new(screen), theme);
        let waking = self.clone();
        app.set_waker(Arc::new(move || waking.change(|inbox| inbox.is_woken = true)));
        let size = self.inbox().size.take().unwrap_or(USUAL);
        let mut display = Display::enter(size, theme.depth, send)?;
        let mut decoder = Decoder::default();
        let mut rate = RateLimit::new(EVENTS_A_SECOND, EVENTS_AT_ONCE);
        let mut advanced = Instant::now();
        while app.is_running() {
            display.draw(&mut app)?;
            let patience = app.pace().map(|pace| pace.saturating_sub(advanced.elapsed()));
            match self.next_event(patience.unwrap_or(Duration::MAX)) {
                Some(Event::Gone) => return Ok(()),
                Some(Event::Woken) => app.receive(),
                Some(Event::Resized(size)) => {
                    self.take_turn(&mut rate);
                    display.resize(size);
                }
                Some(Event::Typed(bytes)) => {
                    for input in decoder.decode(&bytes, Instant::now()) {
                        if !self.take_turn(&mut rate) {
                            break;
                        }
                        self.0.interrupter.during(app.stop_flag(), || match input {
                            UserInput::Key(Key::Ctrl('l')) => display.repaint(),
                            UserInput::Key(key) => app.key(key),
                            UserInput::Mouse(mouse) => app.mouse(mouse),
                            UserInput::Paste(text) => app.paste(&text),
                        });
                    }
                }
                None => {
                    self.take_turn(&mut rate);
                    advanced = Instant::now();
                    self.0.interrupter.during(app.stop_flag(), || app.advance());
                }
            }
            if patience.is_none() {
                advanced = Instant::now();
            }
        }
        display.leave(app.exit_messages())
    }

    /// Waits until the limit allows another event. False if the terminal has gone.
    fn take_turn(&self, rate: &mut RateLimit) -> bool {
        thread::sleep(rate.delay(Instant::now()));
        rate.spend(1, Instant::now());
        !self.inbox().is_gone
    }
}
