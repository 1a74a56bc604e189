//! The screens of a game that several people share, for its host and its guests alike.
//!
//! They are drawn from a [`TableView`], which holds only what its one member may know, and they
//! can only send a [`Request`]. The table at the other end of the [`Link`] decides what comes of it.

mod aftermath;
mod chat;
mod invitations;
mod keys;
mod link;
mod lobby;
mod playing;
mod screen;
mod settings;
mod spectator;
mod status;
mod view;

pub(crate) use self::chat::{LONGEST_CHAT, LONGEST_NAME};
#[cfg(test)]
pub(super) use self::keys::key_tables;
pub(crate) use self::link::{Link, Mailbox, Request};
pub(crate) use self::screen::TableScreen;
#[cfg(test)]
pub(crate) use self::settings::Field;
pub(crate) use self::settings::{Settings, Timers};
pub(crate) use self::view::{
    ChatLine, Clock, Finished, Hearers, Invitations, Lobby, MemberId, MemberView, Note, Part,
    Round, Seated, Shared, Stage, Step, TableView, person,
};
