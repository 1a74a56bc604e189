//! Seats that other programs play, by the protocol in `docs/seats.md`.
//!
//! A simulation only waits for such a seat. Each reply enters it as an input, so a recording
//! replays with no program attached.

mod connection;
mod exchange;
pub(crate) mod messages;
mod play;
mod seats;

pub(crate) use self::connection::read_reply;
pub(crate) use self::exchange::ReplyCounts;
pub(super) use self::exchange::{Exchange, Loss};
pub(crate) use self::seats::{OutsideSeats, SeatCommand};
