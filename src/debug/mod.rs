//! Histories, explanations, breakpoints and the console. Draws nothing.
//!
//! Explanations are recorded, never invented: each comes from the interpreter's own trace, or from
//! a state as it was. Looking never changes a run.

mod breakpoint;
mod console;
mod history;
mod mind;
mod origin;
mod pattern;
mod plain;
mod recording;
mod script;
mod search;
mod session;
#[cfg(test)]
mod tests;
mod time;
mod views;
mod voice;
mod why;
mod world;

pub(crate) use self::console::Reply;
pub(crate) use self::recording::recordings;
pub(crate) use self::search::Search;
pub(crate) use self::session::{Session, WatchView};
pub(crate) use self::time::{Hit, Moment, Stop, Stride};
pub(crate) use self::views::{
    Attitude, LogLine, Mark, MarkKind, MessageLine, Opinion, Timeline, TrustRow,
};
pub(crate) use self::why::{Explanation, Node, NodeKind, Place, Question, sparkline};
