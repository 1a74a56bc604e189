//! The past, as seen from one moment.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::ruled_out::ruled_out_plans;
use super::words::Words;
use crate::agentspeak::code::Plan;
use crate::agentspeak::trace::AgentId;
use crate::debug::history::{History, Position, RecordId};
use crate::debug::session::Session;
use crate::debug::wording::Wording;

/// The past, as seen from one moment.
pub(in crate::debug) struct Inquiry<'a> {
    pub history: &'a History,
    pub now: &'a Position,
    pub wording: Wording<'a>,
    /// Worked out once for each agent that is looked into.
    ruled_out: RefCell<BTreeMap<AgentId, Vec<Arc<Plan>>>>,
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

    /// Whether the run's settings keep a plan from ever running.
    pub(super) fn rules_out(&self, agent: AgentId, plan: &Arc<Plan>) -> bool {
        let mut known = self.ruled_out.borrow_mut();
        known
            .entry(agent)
            .or_insert_with(|| ruled_out_plans(self, agent))
            .iter()
            .any(|it| Arc::ptr_eq(it, plan))
    }

    pub fn present(&self) -> RecordId {
        RecordId::end_of(self.now.moment)
    }
}
