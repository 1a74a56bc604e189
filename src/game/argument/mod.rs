//! Whether a conclusion follows from what has been said.
//!
//! Everything here is a pure function of the map and a meeting's public [`Record`](super::Record),
//! so it cannot tell whether a premise is true, and gives nothing away. It takes crewmates to tell
//! the truth and to keep out of the vents.

mod admit;
mod chance;
mod check;
mod clash;
mod facts;
#[cfg(test)]
mod oracle;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use self::admit::admit;
pub(crate) use self::chance::{is_out_of_reach, window};
pub(crate) use self::check::{Proof, Reason};
pub(crate) use self::clash::{Clash, clash, is_dark};
pub(crate) use self::facts::{Cited, Fact, Inquiry, is_implied};
pub(crate) use self::search::{Sound, search};
