//! Another program, started from a command line, that reads and writes one JSON object a line.
//! Nothing here blocks past a deadline or grows past a limit, whatever the program does.

mod command_line;
mod group;
mod input;
mod program;

pub(crate) use self::command_line::CommandLine;
pub(crate) use self::program::{Failure, Program, Stderr};
