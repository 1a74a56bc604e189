//! The terminal interface.
//!
//! Only `terminal` touches the terminal. Everything else turns keys into state and state into a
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
mod save_prompt;
mod screen;
mod seat;
mod ship;
mod start;
mod terminal;
#[cfg(test)]
mod testing;
mod theme;
mod training;
mod watch;
mod widgets;

pub(crate) use case::{CaseMenu, CaseScreen, Opened, open_lesson};
pub(crate) use play::Play;
pub(crate) use start::Start;
pub(crate) use terminal::run;
pub(crate) use theme::{Appearance, Depth};
pub(crate) use training::Training;
pub(crate) use watch::Watch;
