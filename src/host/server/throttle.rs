//! A socket that is read no faster than a person could need, whatever the packets hold.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Sleep, sleep};

use crate::tui::RateLimit;

const BYTES_A_SECOND: u32 = 32 << 10;
const BYTES_AT_ONCE: u32 = 128 << 10;
/// So that a flood does not wake the server for every few bytes.
const SHORTEST_PAUSE: Duration = Duration::from_millis(20);

pub(super) struct Throttled<R> {
    reader: R,
    rate: RateLimit,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Throttled<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, rate: RateLimit::new(BYTES_A_SECOND, BYTES_AT_ONCE), pause: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Throttled<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        let now = Instant::now();
        self.rate.spend((buffer.filled().len() - before) as u32, now);
        let delay = self.rate.delay(now);
        self.pause = (!delay.is_zero()).then(|| Box::pin(sleep(delay.max(SHORTEST_PAUSE))));
        Poll::Ready(Ok(()))
    }
}
