//! Recordings: what one holds, and its file.

mod contents;
mod file;
mod mirror;
mod v1;

pub(super) use self::contents::{Entry, Recording, SeatInput};
pub(super) use self::file::{read, text};
