//! The screens on which a case is chosen, solved and replayed.

mod draw;
mod keys;
mod map;
mod menu;
mod notes;
mod quiz;
mod screen;
mod state;
mod table;
mod talk;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(super) use self::keys::key_tables;
pub(crate) use self::menu::{CaseMenu, Opened, open_lesson};
pub(crate) use self::screen::CaseScreen;
