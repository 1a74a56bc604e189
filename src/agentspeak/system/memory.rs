//! The limit on the memory of one system, so that a runaway program fails instead of the process.
//!
//! The other limits each bound one thing, and a program can multiply them. This bounds the product.
//! Making terms burns fuel, so the system is measured each time that it has burnt enough to have
//! come near the limit. Both the measure and its timing depend on the system alone.

use super::{Movers, Output, OutputKind, System};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::term::{Census, Location};
use crate::agentspeak::trace::AgentId;

const MAX_MIB: u64 = 768;
/// About the most that a unit of fuel buys, and that it buys when spent on large terms.
const BYTES_PER_FUEL: u64 = 100;
const BYTES_PER_FUEL_IN_BULK: u64 = 1_600;
const BYTES_PER_CYCLE: u64 = 400;

#[derive(Clone, Debug)]
pub struct Memory {
    pub limit: u64,
    /// How many more bytes may be allocated before the next census.
    allowance: i64,
}

impl Default for Memory {
    fn default() -> Self {
        Self::with_limit(MAX_MIB << 20)
    }
}

impl Memory {
    pub fn with_limit(limit: u64) -> Self {
        Self { limit, allowance: limit as i64 / 2 }
    }

    #[cold]
    pub fn refusal() -> Fault {
        Fault::new(ErrorKind::LimitReached, format!("the agents hold more than {MAX_MIB} MiB"))
    }

    #[inline]
    pub fn note_large_terms(&mut self, fuel: u64) {
        self.allowance -= (fuel * BYTES_PER_FUEL_IN_BULK) as i64;
    }

    /// Returns whether a census is due.
    #[inline(always)]
    pub(super) fn note_cycles(&mut self, cycles: u64, fuel: u64) -> bool {
        self.allowance -= most_bytes(cycles, fuel);
        self.allowance < 0
    }

    /// Whether so many cycles, with so much fuel, would bring no census.
    #[inline(always)]
    pub fn allows(&self, cycles: u64, fuel: u64) -> bool {
        self.allowance >= most_bytes(cycles, fuel)
    }
}

#[inline(always)]
fn most_bytes(cycles: u64, fuel: u64) -> i64 {
    (fuel * BYTES_PER_FUEL + cycles * BYTES_PER_CYCLE) as i64
}

impl System {
    /// At least what its agents hold, in bytes, and close to it if that is much.
    pub fn memory_bound(&self) -> u64 {
        Census::take(16 << 20, |census| _ = self.count_memory(census))
    }
    /// Past the limit, the agent that holds the most has a step fail. Past twice the limit, it has
    /// ignored such failures, and is stopped.
    #[cold]
    pub(super) fn enforce_memory_limit(&mut self) {
        let (limit, mut held) = (self.platform.memory.limit, Vec::new());
        let total = Census::take(limit / 2, |census| held = self.count_memory(census));
        let room = (limit.saturating_sub(total) / 2).max(limit / 8);
        self.platform.memory.allowance = room as i64;
        let living = (0..).map(AgentId).zip(held).filter(|&(id, _)| self.platform.is_alive(id));
        let Some((largest, _)) = living.max_by_key(|it| it.1).filter(|_| total > limit) else {
            return;
        };
        self.touched = Movers::ALL;
        self.agents[largest.0 as usize].is_over_memory = true;
        if total > 2 * limit {
            let text = format!("{}, so the one that holds the most was stopped", Memory::refusal());
            let kind = OutputKind::Warning { text, at: Location::NOWHERE, stack: Vec::new() };
            self.platform.withdraw_messages_from(largest);
            self.platform.emit(Output { agent: largest, kind });
            self.platform.kill(largest);
            self.agents[largest.0 as usize].clear_mind();
        }
    }

    /// By agent. A message counts against its sender.
    fn count_memory(&self, census: &mut Census) -> Vec<u64> {
        let mut held = vec![0; self.agents.len()];
        let mut charge = |agent: AgentId, count: &dyn Fn(&mut Census)| {
            let before = census.bytes();
            count(census);
            held[agent.0 as usize] += census.bytes() - before;
        };
        for (id, agent) in self.agents() {
            charge(id, &|census| agent.count_memory(census));
            for message in self.platform.mailbox(id) {
                let sender = self.platform.find(message.from).unwrap_or(id);
                charge(sender, &|census| census.add_bytes(size_of_val(message) as u64));
                charge(sender, &|census| census.add_term(&message.content));
            }
        }
        held
    }
}
