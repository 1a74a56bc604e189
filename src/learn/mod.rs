//! Q-tables as a view of beliefs. The learning itself is in `agents/lib/`.

mod edits;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use edits::{ban, lesson, parse_ban, parse_lesson, set_value};
pub(crate) use table::{Cell, QTable};
