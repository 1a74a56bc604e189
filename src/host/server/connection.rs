//! The answer to each thing that a client asks. Whatever has no method here, such as forwarding
//! of any kind, russh refuses.

use std::collections::BTreeMap;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Session};
use russh::{Channel, ChannelId, Disconnect, Error, MethodKind, Pty};
use tokio::sync::{mpsc, oneshot};

use super::admission::{Admission, Place};
use crate::host::invitation::GuestList;
use crate::host::link::{TableSender, thread_named};
use crate::tui::RemoteTerminal;
use crate::tui::table::MemberId;

/// Those that decide a theme. They are never put in this process's environment.
const VARIABLES: [&str; 7] =
    ["TERM", "COLORTERM", "NO_COLOR", "COLORFGBG", "LANG", "LC_ALL", "LC_CTYPE"];
const LONGEST_VALUE: usize = 64;

const NEEDS_A_TERMINAL: &str =
    "Motive needs a terminal. Run ssh in one, with no command and no -T.\r\n";
const FAREWELL: &str = "You have left. The same command brings you back.";

/// What every connection shares.
#[derive(Clone)]
pub(super) struct Door {
    pub guests: GuestList,
    pub table: TableSender,
    pub admission: Admission,
}

/// What there is to send on a channel, and then the exit status.
pub(super) struct Frames {
    pub channel: ChannelId,
    pub frames: mpsc::Receiver<Vec<u8>>,
    pub status: u32,
}

pub(super) struct Connection {
    door: Door,
    peer: IpAddr,
    /// The screen's thread holds it too, so that it counts for as long as either lasts.
    place: Arc<Place>,
    member: Option<MemberId>,
    terminal: RemoteTerminal,
    has_terminal: bool,
    environment: BTreeMap<&'static str, String>,
    /// `None` once the screen is open.
    opened: Option<oneshot::Sender<Frames>>,
}

impl Connection {
    pub(super) fn new(
        door: Door,
        peer: IpAddr,
        place: Place,
        opened: oneshot::Sender<Frames>,
    ) -> Self {
        Self {
            door,
            peer,
            place: Arc::new(place),
            member: None,
            terminal: RemoteTerminal::default(),
            has_terminal: false,
            environment: BTreeMap::new(),
            opened: Some(opened),
        }
    }

    fn note_variable(&mut self, name: &str, value: &str) -> bool {
        let name = VARIABLES.into_iter().find(|&it| it == name && value.len() <= LONGEST_VALUE);
        name.map(|name| self.environment.insert(name, value.to_owned())).is_some()
    }

    fn open_screen(&mut self, member: MemberId, frames: mpsc::Sender<Vec<u8>>) -> io::Result<()> {
        let (table, terminal) = (self.door.table.clone(), self.terminal.clone());
        let (place, environment) = (Arc::clone(&self.place), std::mem::take(&mut self.environment));
        let show = move || {
            let _place = place;
            let screen = table.join(member, Box::new(|| Some(FAREWELL.to_owned())))?;
            let send = |frame| frames.blocking_send(frame).map_err(io::Error::other);
            terminal.run(screen, |name| environment.get(name).cloned(), send).ok()
        };
        thread_named("guest").spawn(show).map(drop)
    }
}

/// Offered no method at all, OpenSSH would try its own, and report too many attempts.
fn denied() -> Auth {
    let proceed_with_methods = Some([MethodKind::None][..].into());
    Auth::Reject { proceed_with_methods, partial_success: false }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.terminal.hang_up();
    }
}

impl Handler for Connection {
    type Error = Error;

    /// A wrong code keeps its place among the strangers while it waits, even if its client has gone.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        let Some(member) = self.door.guests.find(user) else {
            tokio::time::sleep(self.door.admission.delay_for_wrong_code(self.peer, Instant::now()))
                .await;
            return Ok(denied());
        };
        let Some(place) = self.door.admission.admit_guest(member) else {
            return Ok(denied());
        };
        (self.place, self.member) = (Arc::new(place), Some(member));
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.opened.is_some() {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.note_variable("TERM", term);
        self.terminal.resize(columns, rows);
        self.has_terminal = true;
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        match self.note_variable(name, value) {
            true => session.channel_success(channel),
            false => session.channel_failure(channel),
        }
    }

    /// The screen takes the place of a shell.
    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        let (Some(member), Some(opened)) = (self.member, self.opened.take()) else {
            return session.channel_failure(channel);
        };
        let (sender, frames) = mpsc::channel(1);
        match self.has_terminal {
            true => self.open_screen(member, sender)?,
            false => _ = sender.try_send(NEEDS_A_TERMINAL.into()),
        }
        _ = opened.send(Frames { channel, frames, status: u32::from(!self.has_terminal) });
        session.channel_success(channel)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.terminal.resize(columns, rows);
        Ok(())
    }

    async fn data(
        &mut self,
        _: ChannelId,
        bytes: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.terminal.type_in(bytes) {
            return Ok(());
        }
        self.terminal.hang_up();
        session.disconnect(Disconnect::ByApplication, "too much input", "en")
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.terminal.hang_up();
        Ok(())
    }
}
