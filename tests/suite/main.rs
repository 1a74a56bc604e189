//! Tests of the real binary. They share one executable, which links once.

mod debugger;
mod formats;
mod install;
mod language;
mod layers;
mod library;
mod pictures;
mod play;
mod pty;

mod lab;
mod shell;
mod sim;
mod train;
mod watch;
