//! The screen of a person who plays a seat. It is drawn from seat views, and holds no handle on
//! the game.

mod action_menu;
mod alibi_table;
mod argument_builder;
mod auto_action;
mod card;
mod compose;
mod conclusions;

mod dialog;
mod draft;
mod draw;
mod event_log;
mod games;
mod help_level;
mod hints;
mod invent;
mod keys;
mod menu;
mod notebook;
mod notes;
mod roster;
mod route_editor;
mod routine;
mod screen;
mod shared;
#[cfg(test)]
mod tests;
mod tones;
mod transcript;

pub(super) use self::games::{GAMES, Preset};
#[cfg(test)]
pub(super) use self::keys::key_tables;
pub(super) use self::screen::{Request, SeatScreen};
pub(crate) use self::shared::Plan;
pub(super) use self::shared::{SeatEvent, SharedSeat};
pub(super) use self::tones::{event_tone, outcome, role_tone};
pub(super) use self::transcript::{conclusion, opening};
