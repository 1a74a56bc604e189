//! How a screen and a table on another thread reach each other.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::settings::Field;
use super::view::{MemberId, Part, TableView};
use crate::tui::screen::Waker;
use crate::tui::seat::Plan;

/// All that a member can ask of a table.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    Choose(Plan),
    Withdraw,
    /// To go on with a game. With no seat, to take one.
    Ready,
    /// To start a game, or no longer to. It is not `Ready`, which may arrive as a game ends.
    Start,
    Agree(bool),
    /// A key was pressed, so somebody is there.
    Touch,
    /// The debrief has been opened, or closed.
    Reading(bool),
    Chat(String),
    Rename(String),
    Change(Field, isize),
    Invite(Part),
    Revoke(MemberId),
    /// Let the bots play the game to its end.
    Finish,
}

pub(crate) trait Link {
    fn mailbox(&self) -> &Mailbox;

    fn send(&self, request: Request);

    /// What to print once the screen has closed.
    fn leave(&mut self) -> Option<String>;
}

/// It holds only the latest view, so a table never waits for a screen, or stores up views for one.
#[derive(Default)]
pub(crate) struct Mailbox(Mutex<Slot>);

#[derive(Default)]
struct Slot {
    view: Option<TableView>,
    waker: Option<Waker>,
}

impl Mailbox {
    pub(crate) fn post(&self, view: TableView) {
        let mut slot = self.slot();
        if slot.view.replace(view).is_none() {
            slot.waker.iter().for_each(|wake| wake());
        }
    }

    pub(crate) fn take(&self) -> Option<TableView> {
        self.slot().view.take()
    }

    pub(super) fn set_waker(&self, waker: Waker) {
        let mut slot = self.slot();
        slot.view.iter().for_each(|_| waker());
        slot.waker = Some(waker);
    }

    fn slot(&self) -> MutexGuard<'_, Slot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
