//! The console: a line of text in, a reply out, for the interface and for scripts alike.

mod asking;
mod call;
mod command;
mod complete;
mod cycle;
mod editing;
mod execute;
mod listing;
mod moving;
mod read_only;
mod reply;
mod trace_file;

pub(crate) use self::complete::complete;
pub(crate) use self::execute::{execute, unfold_fully};
pub(crate) use self::reply::Reply;
