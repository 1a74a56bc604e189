//! The agents that are known to be idle, so that a large system's round robin can skip them.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::agentspeak::trace::AgentId;

#[derive(Clone, Default)]
pub(super) struct Sleepers {
    /// By agent; one past the end is awake. A sleeper has its next timer, or `Duration::MAX`.
    asleep_until: Vec<Option<Duration>>,
    /// Those within `asleep_until` that are awake.
    awake: BTreeSet<AgentId>,
    timers: BTreeSet<(Duration, AgentId)>,
}

impl Sleepers {
    pub fn put_to_sleep(&mut self, agent: AgentId, timer: Option<Duration>) {
        while self.asleep_until.len() <= agent.0 as usize {
            self.awake.insert(AgentId(self.asleep_until.len() as u32));
            self.asleep_until.push(None);
        }
        if self.awake.remove(&agent) {
            self.asleep_until[agent.0 as usize] = timer.or(Some(Duration::MAX));
            self.timers.extend(timer.map(|due| (due, agent)));
        }
    }

    #[inline(always)]
    pub fn wake(&mut self, agent: AgentId) {
        if let Some(until) = self.asleep_until.get_mut(agent.0 as usize).and_then(Option::take) {
            self.note_awake(agent, until);
        }
    }

    #[inline(never)]
    fn note_awake(&mut self, agent: AgentId, until: Duration) {
        self.timers.remove(&(until, agent));
        self.awake.insert(agent);
    }

    pub fn awake(&self, agents: usize) -> impl Iterator<Item = AgentId> {
        self.awake
            .iter()
            .copied()
            .chain((self.asleep_until.len() as u32..agents as u32).map(AgentId))
    }

    pub fn next_timer(&self) -> Option<Duration> {
        self.timers.first().map(|timer| timer.0)
    }

    /// The first agent from `turn` on that may have something to do.
    pub fn next_awake(&mut self, turn: usize, now: Duration) -> usize {
        while let Some(&(_, agent)) = self.timers.first().filter(|timer| timer.0 <= now) {
            self.wake(agent);
        }
        let known = self.awake.range(AgentId(turn as u32)..).next();
        known.map_or(self.asleep_until.len().max(turn), |agent| agent.0 as usize)
    }
}
