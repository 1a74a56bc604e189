//! The screens of a person who plays a seat. They hold no handle on the game: [`SeatScreen`] is
//! drawn from seat views, and [`Debrief`] from the summary of a game that is over.

mod action_menu;
mod alibi_table;
mod argument_builder;
mod auto_action;
mod card;
mod compose;
mod conclusions;
mod debrief;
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
mod screen;
#[cfg(test)]
mod tests;
mod tones;
mod transcript;

pub(super) use self::debrief::{Debrief, DebriefRequest};
pub(super) use self::games::{GAMES, Preset};
#[cfg(test)]
pub(super) use self::keys::key_tables;
pub(super) use self::screen::{Request, SeatScreen};
