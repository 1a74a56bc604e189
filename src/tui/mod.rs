//! The terminal interface.
//!
//! Only `terminal` touches this terminal, and `remote` a guest's. Everything else turns keys into state and state into a
//! buffer, so that any screen can be driven by a test.

mod app;
mod case;
mod colour_codes;
mod debrief;
mod experiment;

mod help;
mod interrupt;
mod keys;
#[cfg(test)]
mod manual;
mod play;
mod record_page;
mod recording;
#[cfg(feature = "host")]
mod remote;
mod save_prompt;
mod screen;
mod seat;
mod ship;
mod start;
pub(crate) mod table;
mod terminal;
#[cfg(test)]
mod testing;
mod theme;
mod training;
mod watch;
mod widgets;

pub(crate) use case::{CaseMenu, CaseScreen, Opened, open_lesson};
pub(crate) use play::{GameSession, Play};
#[cfg(feature = "host")]
pub(crate) use remote::{RateLimit, RemoteTerminal};
pub(crate) use seat::Plan;
pub(crate) use start::{Reach, Start};
pub(crate) use terminal::{has_terminal, run};
pub(crate) use theme::{Appearance, Depth};
pub(crate) use training::Training;
pub(crate) use watch::Watch;
