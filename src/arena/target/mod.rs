//! A game as the debugger's target, and the views of it that only the game's side can make.

mod events;
mod facts;
pub(crate) mod inspect;
mod opinions;
mod recorded_log;
mod reports;
mod simulation;

pub(super) use self::events::declarations;
pub(crate) use self::opinions::{Attitude, Opinion, Suspicion, TrustRow};
pub(crate) use self::recorded_log::{RecordedLog, RecordedWords};
