//! The past, as seen from one moment.

use super::words::Words;
use crate::agentspeak::trace::AgentId;
use crate::debug::history::{History, Position, RecordId};
use crate::debug::session::Session;
use crate::debug::wording::Wording;

/// The past, as seen from one moment.
pub(in crate::debug) struct Inquiry<'a> {
    pub history: &'a History,
    pub now: &'a Position,
    pub wording: Wording<'a>,
}

impl<'a> Inquiry<'a> {
    pub fn new(history: &'a History, now: &'a Position) -> Self {
        Self { history, now, wording: Wording(&now.target) }
    }

    pub fn of(session: &'a Session) -> Self {
        Self::new(session.history(), &session.at)
    }

    pub(super) fn words(&self, agent: AgentId) -> Words<'a> {
        Words { wording: self.wording, agent }
    }

    pub fn present(&self) -> RecordId {
        RecordId::end_of(self.now.moment)
    }
}
