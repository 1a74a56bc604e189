//! A real server on loopback, with a table whose clock the test turns.

mod client;
mod playing;
mod refusals;
mod rig;
mod secrecy;
