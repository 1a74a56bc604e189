//! Tests of the real binary. They share one executable, which links once.

mod cases;
mod debugger;
mod files;
mod formats;
#[cfg(all(unix, feature = "host"))]
mod host;
mod inquest;
mod install;
mod language;
mod layers;
mod library;
mod marking;
mod pictures;
mod play;
mod pty;

mod lab;
#[cfg(unix)]
mod seats;
mod shell;
#[cfg(unix)]
mod signals;
mod sim;
#[cfg(unix)]
mod terminal;
mod testing;
mod tournament;
mod train;
mod verify;
mod watch;
mod worlds;
