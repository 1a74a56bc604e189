//! A game for friends, who join over SSH.
//!
//! One thread has the table, with the only copy of the game. One has the network. Each guest has
//! one more, which draws the views that the table posts to it, so a slow guest holds up nobody.

mod address;
mod countdown;
mod game;
mod host_key;
mod invitation;
mod link;
mod open;
mod saved;
mod server;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::address::{Interface, Listen};
pub(crate) use self::open::{Host, Options};
pub(crate) use self::saved::check_table;
