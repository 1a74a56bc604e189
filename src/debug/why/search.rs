//! A search for what kept something from happening.
//!
//! It is recursive: a plan did not apply because a belief was missing, which another plan did not
//! add. Its steps are in `unreached`, `rejected_plans` and `lost_messages`.

use std::collections::BTreeSet;

use super::inquiry::Inquiry;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::AgentId;
use crate::debug::history::RecordId;
use crate::debug::time::Moment;

/// A search in one mind for what kept a step from running before some spot.
pub(super) struct WhyNotSearch<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub agent: AgentId,
    pub before: RecordId,
    /// What happened before this has no bearing on the agent's latest choice.
    pub since: RecordId,
    pub visited: BTreeSet<(AgentId, TriggerKind, Term)>,
}

impl<'a> WhyNotSearch<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, agent: AgentId, before: RecordId) -> Self {
        Self {
            inquiry,
            agent,
            before,
            since: RecordId { moment: Moment::START, index: 0 },
            visited: BTreeSet::new(),
        }
    }

    pub fn since(self, since: RecordId) -> Self {
        Self { since, ..self }
    }
}
