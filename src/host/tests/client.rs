//! An SSH client in this process, seen through a terminal emulator. The benchmark uses it too.

use std::net::SocketAddr;
use std::num::NonZeroU16;
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard};
use std::time::Duration;

use russh::client::{self, Config, Handle, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

static RUNTIME: LazyLock<tokio::runtime::Handle> = LazyLock::new(|| {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let handle = runtime.handle().clone();
    std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
    handle
});

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    RUNTIME.block_on(future)
}

pub struct TrustsAnyKey;

impl client::Handler for TrustsAnyKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// `None` if the server refuses the code. It may send `window` bytes that are not yet read.
pub fn log_in(address: SocketAddr, code: &str, window: u32) -> Option<Handle<TrustsAnyKey>> {
    let mut config = Config::default();
    (config.nodelay, config.window_size) = (true, window);
    block_on(async {
        let mut ssh = client::connect(Arc::new(config), address, TrustsAnyKey).await.ok()?;
        ssh.authenticate_none(code).await.ok()?.success().then_some(ssh)
    })
}

pub struct Seen {
    /// Whatever has come since it was last taken.
    pub bytes: Vec<u8>,
    pub emulator: vt100::Parser,
    /// Whether each request was granted.
    pub replies: Vec<bool>,
    pub exit_status: Option<u32>,
    pub is_closed: bool,
}

impl Seen {
    pub fn text(&self) -> String {
        self.emulator.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub fn is_between_frames(&self) -> bool {
        self.bytes.ends_with(END_OF_FRAME)
    }
}

pub struct Client {
    pub ssh: Handle<TrustsAnyKey>,
    pub channel: ChannelWriteHalf<Msg>,
    unread: Option<ChannelReadHalf>,
    seen: Arc<(Mutex<Seen>, Condvar)>,
}

impl Client {
    /// It has a channel, and has asked for nothing on it. Until [`read`](Self::read) it is stalled.
    pub fn connect(
        address: SocketAddr,
        code: &str,
        window: u32,
        (columns, rows): (u16, u16),
    ) -> Self {
        let ssh = log_in(address, code, window).expect("the code is right");
        let (unread, channel) = block_on(ssh.channel_open_session()).unwrap().split();
        let [rows, columns] = [rows, columns].map(|it| NonZeroU16::new(it).unwrap());
        let emulator = vt100::Parser::new(rows, columns, 0);
        let seen =
            Seen { bytes: vec![], emulator, replies: vec![], exit_status: None, is_closed: false };
        Self { ssh, channel, unread: Some(unread), seen: Arc::new((seen.into(), Condvar::new())) }
    }

    pub fn open_screen(self, term: &str, (columns, rows): (u32, u32)) -> Self {
        block_on(self.channel.request_pty(false, term, columns, rows, 0, 0, &[])).unwrap();
        block_on(self.channel.request_shell(false)).unwrap();
        self
    }

    pub fn read(mut self) -> Self {
        let (mut unread, shared) = (self.unread.take().unwrap(), Arc::clone(&self.seen));
        RUNTIME.spawn(async move {
            while let Some(message) = unread.wait().await {
                let mut seen = shared.0.lock().unwrap();
                match message {
                    ChannelMsg::Data { data } => {
                        seen.emulator.process(&data);
                        seen.bytes.extend(data);
                    }
                    ChannelMsg::Success => seen.replies.push(true),
                    ChannelMsg::Failure => seen.replies.push(false),
                    ChannelMsg::ExitStatus { exit_status } => seen.exit_status = Some(exit_status),
                    _ => {}
                }
                shared.1.notify_all();
            }
            shared.0.lock().unwrap().is_closed = true;
            shared.1.notify_all();
        });
        self
    }

    /// False if the connection has closed.
    pub fn press(&self, keys: &str) -> bool {
        block_on(self.channel.data_bytes(keys.to_owned())).is_ok()
    }

    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.0.lock().unwrap()
    }

    /// Tells whether it came true in time.
    pub fn wait(&self, limit: Duration, is_true: impl Fn(&Seen) -> bool) -> bool {
        let waited = self.seen.1.wait_timeout_while(self.seen(), limit, |seen| !is_true(seen));
        !waited.unwrap().1.timed_out()
    }
}
