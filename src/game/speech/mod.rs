//! Statements in words, plain or in a character's voice.

mod character;
mod claims;
mod grounds;
mod template;
mod voices;
mod wording;

pub(crate) use self::character::Character;
pub(crate) use self::claims::{claim_clause, listed, room_name};
pub(crate) use self::template::{PhraseKind, Template};
pub(super) use self::voices::Voices;
pub(crate) use self::wording::Wording;
