//! The way from a member's screen to the table's thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use crate::tui::table::{Link, Mailbox, MemberId, Request, TableScreen, TableView};

/// A screen that finds this many messages waiting waits too.
const MOST_WAITING: usize = 1024;

/// A mailbox stands for the one screen that reads it.
pub(super) enum Message {
    /// The first view goes back at once, unless the invitation no longer holds.
    Join(MemberId, Arc<Mailbox>, SyncSender<TableView>),
    Request(Arc<Mailbox>, Request),
    Leave(Arc<Mailbox>),
    Stop,
}

#[derive(Clone)]
pub(super) struct TableSender(SyncSender<Message>);

type Farewell = Box<dyn FnOnce() -> Option<String>>;

pub(super) fn channel() -> (TableSender, Receiver<Message>) {
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
    (TableSender(sender), receiver)
}

/// For a thread that runs bots. They recurse as deep as a term, so it gets a main thread's stack.
pub(super) fn thread_named(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.to_owned()).stack_size(8 << 20)
}

impl TableSender {
    /// A table that has gone has told every screen so.
    pub(super) fn send(&self, message: Message) {
        _ = self.0.send(message);
    }

    /// `farewell` is called when the screen is left, and says what to print.
    pub(super) fn join(&self, member: MemberId, farewell: Farewell) -> Option<TableScreen> {
        let (mailbox, (reply, first_view)) = (Arc::default(), mpsc::sync_channel(1));
        self.send(Message::Join(member, Arc::clone(&mailbox), reply));
        let link = MemberLink { table: self.clone(), mailbox, farewell: Some(farewell) };
        Some(TableScreen::new(Box::new(link), first_view.recv().ok()?))
    }
}

struct MemberLink {
    table: TableSender,
    mailbox: Arc<Mailbox>,
    farewell: Option<Farewell>,
}

impl Link for MemberLink {
    fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }

    fn send(&self, request: Request) {
        self.table.send(Message::Request(Arc::clone(&self.mailbox), request));
    }

    fn leave(&mut self) -> Option<String> {
        self.farewell.take()?()
    }
}

impl Drop for MemberLink {
    fn drop(&mut self) {
        self.table.send(Message::Leave(Arc::clone(&self.mailbox)));
    }
}
