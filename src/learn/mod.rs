//! Q-tables as a view of beliefs, and training. The learning itself is in `agents/lib/`.

mod edits;
mod export;
mod pool;
mod table;
#[cfg(test)]
mod tests;
mod trainer;

pub(crate) use edits::{ban, lesson, parse_ban, parse_lesson, set_value};
pub(crate) use export::{curve_csv, policy_csv, unused_policy_path};
pub(crate) use table::{Cell, QTable};
pub(crate) use trainer::{Course, Episode, Trainer};
