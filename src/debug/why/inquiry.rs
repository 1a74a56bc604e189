//! The past, as seen from one moment.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::words::Words;
use crate::agentspeak::code::Plan;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::debug::history::{History, Position, RecordId};
use crate::debug::session::Session;
use crate::debug::target::StepRecord;
use crate::debug::wording::Wording;

/// The past, as seen from one moment.
pub(in crate::debug) struct Inquiry<'a> {
    pub history: &'a History,
    pub now: &'a Position,
    pub wording: Wording<'a>,
    /// The plans that can never run, worked out once for each agent that is looked into.
    pub(super) ruled_out: RefCell<BTreeMap<AgentId, Vec<Arc<Plan>>>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(history: &'a History, now: &'a Position) -> Self {
        Self { history, now, wording: Wording(&now.target), ruled_out: RefCell::default() }
    }

    pub fn of(session: &'a Session) -> Self {
        Self::new(session.history(), &session.at)
    }

    pub(super) fn words(&self, agent: AgentId) -> Words<'a> {
        Words { wording: self.wording, agent }
    }

    /// The steps that are yet to come, as a copy of the run takes them.
    pub(super) fn steps_ahead(&self) -> impl Iterator<Item = StepRecord> {
        let mut copy = self.now.clone();
        std::iter::from_fn(move || self.history.step(&mut copy, Trace::on()).ok())
    }

    pub fn present(&self) -> RecordId {
        RecordId::end_of(self.now.moment)
    }
}
