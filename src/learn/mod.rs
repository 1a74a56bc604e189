//! Q-tables as a view of beliefs. The learning itself is in `agents/lib/`.
//!
//! Nothing here knows a game, a scenario or a reward table.

mod edits;
mod learned;
mod method;
pub(crate) mod names;
mod pool;
mod stored;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use edits::{ban, lesson, parse_ban, parse_lesson, set_value};
pub(crate) use learned::{CellKey, Learned, Values, declared_cells};
pub(crate) use method::{Algorithm, Fraction, Method, Schedule};
pub(crate) use pool::{fill_large_table, pool, rounded};
pub(crate) use stored::StoredMethod;
pub(crate) use table::{Cell, QTable, Tries};
