//! The SSH server. A connection that gives an invitation's code gets a screen, and nothing else.

mod admission;
mod connection;
mod listener;
mod throttle;

#[cfg(test)]
pub(super) use self::admission::{MOST_FOR_AN_INVITATION, MOST_STRANGERS_FROM_AN_ADDRESS};
pub(super) use self::listener::Server;
