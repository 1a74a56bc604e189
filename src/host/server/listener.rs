//! The thread that accepts connections, and carries each one's frames until it ends.

use std::io;
use std::net::{self, IpAddr};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::{Config, Handle, start_stream};
use russh::{MethodKind, SshId};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::admission::{Admission, Place};
use super::connection::{Connection, Door, Frames};
use super::throttle::Throttled;
use crate::host::invitation::GuestList;
use crate::host::link::TableSender;

/// To open a screen. A guest may first be comparing the fingerprint.
const LOGIN_TIME: Duration = Duration::from_secs(120);
/// A guest that takes no frame for this long is dropped.
const STALL_TIME: Duration = Duration::from_secs(30);
const KEEPALIVE: Duration = Duration::from_secs(30);
/// For last words to arrive.
const CLOSING_TIME: Duration = Duration::from_secs(1);
/// After a failure to accept, which may be a lack of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Dropping it closes the port and every connection.
pub(in crate::host) struct Server {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub(in crate::host) fn start(
        listener: net::TcpListener,
        key: PrivateKey,
        guests: GuestList,
        table: TableSender,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let door = Door { guests, table, admission: Admission::default() };
        let (stop, stopped) = oneshot::channel();
        let serve =
            move || runtime.block_on(accept(listener, Arc::new(config(key)), door, stopped));
        let thread = thread::Builder::new().name("network".to_owned()).spawn(serve)?;
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-motive".into());
    config.keys = vec![key];
    config.methods = [MethodKind::None][..].into();
    config.max_auth_attempts = 1;
    config.max_channels = 1;
    config.window_size = 32 << 10;
    config.event_buffer_size = 2;
    config.keepalive_interval = Some(KEEPALIVE);
    config.inactivity_timeout = Some(LOGIN_TIME);
    config
}

async fn accept(
    listener: TcpListener,
    config: Arc<Config>,
    door: Door,
    mut stopped: oneshot::Receiver<()>,
) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            _ = &mut stopped => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => {
                    if let Some(place) = door.admission.admit_stranger(peer.ip()) {
                        connections.spawn(serve(socket, peer.ip(), place, Arc::clone(&config), door.clone()));
                    }
                }
                Err(_) => sleep(ACCEPT_PAUSE).await,
            },
        }
    }
    drop(listener);
    _ = timeout(CLOSING_TIME, connections.join_all()).await;
}

/// However a connection fails, all that there is to do is to drop it.
async fn serve(
    socket: TcpStream,
    peer: IpAddr,
    place: Place,
    config: Arc<Config>,
    door: Door,
) -> Option<()> {
    let deadline = Instant::now() + LOGIN_TIME;
    socket.set_nodelay(true).ok()?;
    let (reader, writer) = socket.into_split();
    let stream = tokio::io::join(Throttled::new(reader), writer);
    let (opened, frames) = oneshot::channel();
    let connection = Connection::new(door, peer, place, opened);
    let started = timeout_at(deadline, start_stream(config, stream, connection)).await;
    let (handle, session) = started.ok()?.ok()?;
    tokio::select! {
        _ = session => None,
        _ = async { send_frames(&handle, timeout_at(deadline, frames).await.ok()?.ok()?).await } => None,
    }
}

async fn send_frames(
    handle: &Handle,
    Frames { channel, mut frames, status }: Frames,
) -> Option<()> {
    while let Some(frame) = frames.recv().await {
        timeout(STALL_TIME, handle.data(channel, frame)).await.ok()?.ok()?;
    }
    let close = async {
        handle.exit_status_request(channel, status).await?;
        handle.eof(channel).await?;
        handle.close(channel).await?;
        std::future::pending::<Result<(), ()>>().await
    };
    timeout(CLOSING_TIME, close).await.ok()?.ok()
}
