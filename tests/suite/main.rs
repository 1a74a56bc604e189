//! Tests of the real binary. They share one executable, which links once.

mod debugger;
mod language;
mod pictures;
mod play;
mod pty;

mod lab;
mod shell;
mod sim;
mod train;
mod watch;
