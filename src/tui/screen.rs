//! What a screen is, and what it may ask of the application around it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::keys::{Key, KeyGroup};
use super::theme::{Theme, Tone};
use crate::debug::Session;
use crate::files::Diagnostics;
use crate::game::SeatId;

/// One full-window view. The application adds the footer, the help and Ctrl-C.
pub(crate) trait Screen {
    /// Draws into `area`, which is at least [`super::app::MINIMUM`] less the footer's row.
    /// It takes `&mut self` only to remember scroll offsets and where things are, for the mouse.
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme);

    /// The keys that work just now, the most useful first.
    fn keys(&self) -> Vec<KeyGroup>;

    fn key(&mut self, key: Key, requests: &mut ScreenRequests);

    fn mouse(&mut self, _mouse: Mouse, _shell: &mut ScreenRequests) {}

    /// Called when the screen opens, and whenever one that was opened on top of it closes.
    fn appear(&mut self, _shell: &mut ScreenRequests) {}

    /// A few sentences that open the help.
    fn about(&self) -> &'static str {
        ""
    }

    /// Whether text is being typed, so that `?` is a character like any other.
    fn is_typing(&self) -> bool {
        false
    }

    /// How long after one call of [`Screen::advance`] the next is due. `None` uses no CPU.
    fn pace(&self) -> Option<Duration> {
        None
    }

    /// Does the next piece of whatever is running, which must be short so that keys are heard.
    fn advance(&mut self, _shell: &mut ScreenRequests) {}

    /// Gives the screen a way for another thread to have [`Screen::receive`] called.
    fn set_waker(&mut self, _waker: Waker) {}

    /// Takes in what another thread has sent.
    fn receive(&mut self, _shell: &mut ScreenRequests) {}

    /// Whether its user has a shell on this machine to go to.
    fn has_shell(&self) -> bool {
        true
    }

    /// If not, the terminal has the mouse, so that text can be selected.
    fn wants_mouse(&self) -> bool {
        true
    }

    /// A flag that makes slow work return early. A key sets it, from another thread.
    fn stop_flag(&self) -> Option<Arc<AtomicBool>> {
        None
    }

    /// What carries on with this one's game, after [`ScreenRequests::hand_over`].
    fn successor(self: Box<Self>) -> Option<Successor> {
        None
    }

    /// Saves what a crash would lose. It is called at most once a second, while anything changes.
    fn save_progress(&mut self) -> Result<(), Diagnostics> {
        Ok(())
    }

    /// The last chance to save, on every way out, a closed terminal included. After a failure it
    /// may be called again, with a file to use `instead`. Its message is printed once the terminal
    /// is restored.
    fn leave(&mut self, _instead: Option<&Path>) -> Result<Option<String>, Unsaved> {
        Ok(None)
    }
}

pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Work that could not be saved.
pub(crate) struct Unsaved {
    pub(crate) errors: Diagnostics,
    /// A name to offer for it in another folder.
    pub(crate) file_name: PathBuf,
}

pub(crate) enum Successor {
    Screen(Box<dyn Screen>),
    /// The play screen, in this seat. The application opens it, so that the screen that asks for
    /// it need not import it.
    TakeSeat(Box<Session>, SeatId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mouse {
    pub(crate) gesture: Gesture,
    pub(crate) at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Click,
    ScrollUp,
    ScrollDown,
}

/// Collects what a screen asks for while it handles one event.
#[derive(Default)]
pub(crate) struct ScreenRequests {
    pub(super) transition: Option<Transition>,
    pub(super) notice: Option<Notice>,
    pub(super) dismisses_notice: bool,
}

pub(super) enum Transition {
    Open(Box<dyn Screen>),
    HandOver,
    Close,
}

/// A line that takes the footer's place until the next key.
pub(super) struct Notice {
    pub(super) text: String,
    pub(super) tone: Tone,
}

impl ScreenRequests {
    /// Opens `screen` on top of this one.
    pub(crate) fn open(&mut self, screen: impl Screen + 'static) {
        self.transition = Some(Transition::Open(Box::new(screen)));
    }

    /// Replaces this screen with its [`Screen::successor`].
    pub(crate) fn hand_over(&mut self) {
        self.transition = Some(Transition::HandOver);
    }

    /// Returns to the screen beneath, or ends the program if there is none.
    pub(crate) fn close(&mut self) {
        self.transition = Some(Transition::Close);
    }

    pub(crate) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), tone: Tone::Accent });
    }

    /// Takes an earlier notice down, though no key was pressed.
    pub(crate) fn dismiss_notice(&mut self) {
        self.dismisses_notice = true;
    }

    /// Says why something could not be done.
    pub(crate) fn refuse(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), tone: Tone::Warning });
    }
}
