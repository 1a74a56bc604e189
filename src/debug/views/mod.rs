//! What the panes and the console list, all as of the session's present instant.

mod log;
mod mail;
mod mind;
mod ship;
mod warnings;

pub(crate) use self::log::{LogLine, Mark, MarkKind, Timeline};
pub(crate) use self::mail::MessageLine;
pub(crate) use self::ship::{Attitude, Opinion, TrustRow};
