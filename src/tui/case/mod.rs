//! The screens on which a case is chosen, solved and replayed.

mod draw;
mod keys;
mod map;
mod menu;
mod notes;
mod origin;
mod quiz;
mod screen;
mod solving;
mod state;
mod table;
mod talk;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(super) use self::keys::key_tables;
pub(super) use self::menu::reopen;
pub(crate) use self::menu::{CaseMenu, Opened, open_lesson};
pub(super) use self::origin::Origin;
pub(crate) use self::screen::CaseScreen;
