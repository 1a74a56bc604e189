//! Turns frames into bytes. ratatui's `Terminal` would ask this machine's terminal for its size.

use std::io::{self, Write};
use std::mem;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use crate::tui::app::App;
use crate::tui::colour_codes::ColourCodes;
use crate::tui::theme::Depth;

/// The alternate screen, no cursor, marked pastes, and clicks but no movements of the mouse.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?1000h\x1b[?1006h";
const LEAVE: &str = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?25h\x1b[?1049l";
const CLEAR: &str = "\x1b[2J";
/// A terminal that knows these shows a frame only when all of it has come.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

pub(super) struct Display<F> {
    send: F,
    depth: Depth,
    shown: Buffer,
    next: Buffer,
    must_clear: bool,
}

impl<F: FnMut(Vec<u8>) -> io::Result<()>> Display<F> {
    pub(super) fn enter(size: Size, depth: Depth, mut send: F) -> io::Result<Self> {
        // The theme has settled whether there is colour, and this machine's NO_COLOR has no say.
        crossterm::style::force_color_output(true);
        send(ENTER.into())?;
        let (shown, next) = Default::default();
        let mut display = Self { send, depth, shown, next, must_clear: true };
        display.resize(size);
        Ok(display)
    }

    pub(super) fn resize(&mut self, size: Size) {
        let area = Rect::from((Position::ORIGIN, size));
        (self.shown, self.next) = (Buffer::empty(area), Buffer::empty(area));
        self.must_clear = true;
    }

    pub(super) fn repaint(&mut self) {
        self.shown.reset();
        self.must_clear = true;
    }

    /// A frame that changes nothing sends nothing, so its timing tells nothing.
    pub(super) fn draw(&mut self, app: &mut App) -> io::Result<()> {
        self.next.reset();
        app.draw(&mut self.next);
        let changes = self.shown.diff(&self.next);
        if changes.is_empty() && !self.must_clear {
            return Ok(());
        }
        let mut bytes = Vec::from(BEGIN_FRAME);
        if mem::take(&mut self.must_clear) {
            bytes.extend(CLEAR.as_bytes());
        }
        let mut backend = CrosstermBackend::new(ColourCodes::new(&mut bytes, self.depth));
        backend.draw(changes.into_iter())?;
        Write::flush(&mut backend)?;
        bytes.extend(END_FRAME.as_bytes());
        mem::swap(&mut self.shown, &mut self.next);
        (self.send)(bytes)
    }

    pub(super) fn leave(mut self, messages: &[String]) -> io::Result<()> {
        let lines: String = messages.iter().map(|message| format!("{message}\r\n")).collect();
        (self.send)(format!("{LEAVE}{lines}").into())
    }
}
