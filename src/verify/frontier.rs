//! The states that wait to be expanded. They share the minds that they have in common, since
//! copying minds is most of the work of a search, and most of its memory.

use std::collections::VecDeque;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::agentspeak::agent::Agent;
use crate::agentspeak::key::MindParts;
use crate::agentspeak::system::Movers;
use crate::agentspeak::term::Census;
use crate::agentspeak::trace::AgentId;
use crate::debug::{SystemTarget, Target};

/// About the most that a state takes for each byte that was written for its key.
const BYTES_PER_KEY_BYTE: usize = 16;
/// The same for each agent, apart from its mind.
const BYTES_PER_AGENT: usize = 256;

pub(super) struct Stored {
    /// With its agents taken out.
    rest: SystemTarget,
    agents: SmallVec<[Rc<Agent>; 8]>,
    pub key_parts: MindParts,
}

impl Stored {
    pub fn is_over(&self) -> bool {
        self.rest.blocked().is_some()
    }

    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }
}

/// Copies of stored agents, to run. One that stays the same serves again.
#[derive(Default)]
pub(super) struct Copies {
    agents: Vec<Agent>,
    /// What each is still a copy of.
    originals: Vec<Option<Rc<Agent>>>,
}

impl Copies {
    /// The target must come back by [`Self::discard`] or [`Frontier::push`].
    pub fn load(&mut self, state: &Stored) -> SystemTarget {
        self.agents.truncate(state.agents.len());
        self.originals.resize(state.agents.len(), None);
        for (index, (agent, original)) in state.agents.iter().zip(&mut self.originals).enumerate() {
            if original.as_ref().is_some_and(|it| Rc::ptr_eq(it, agent)) {
                continue;
            }
            *original = Some(Rc::clone(agent));
            match self.agents.get_mut(index) {
                Some(copy) => copy.clone_from(agent),
                None => self.agents.push(Agent::clone(agent)),
            }
        }
        let mut target = state.rest.clone();
        target.system_mut().swap_agents(&mut self.agents);
        target
    }

    /// Takes back the agents of a target, of which the `touched` have changed.
    pub fn discard(&mut self, target: &mut SystemTarget, touched: Movers) {
        target.system_mut().swap_agents(&mut self.agents);
        self.originals.resize(self.agents.len(), None);
        for (id, original) in (0..).map(AgentId).zip(&mut self.originals) {
            original.take_if(|_| touched.includes(Movers::of(id)));
        }
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    states: VecDeque<Stored>,
    /// What it held when it was last measured, and about the most that it has taken in since.
    bytes: usize,
}

impl Frontier {
    /// `key_bytes` were written for the parts of its key that may be new.
    pub fn push(
        &mut self,
        mut target: SystemTarget,
        (copies, touched): (&mut Copies, Movers),
        key_parts: MindParts,
        key_bytes: usize,
    ) {
        copies.discard(&mut target, touched);
        self.bytes += size_of::<Stored>()
            + BYTES_PER_AGENT * copies.agents.len()
            + BYTES_PER_KEY_BYTE * key_bytes;
        let share = |(copy, original): (&mut Agent, &Option<Rc<Agent>>)| {
            original.clone().unwrap_or_else(|| {
                self.bytes += copy.fixed_bytes();
                Rc::new(copy.take())
            })
        };
        let agents = copies.agents.iter_mut().zip(&copies.originals).map(share).collect();
        self.states.push_back(Stored { rest: target, agents, key_parts });
    }

    pub fn pop(&mut self) -> Option<Stored> {
        self.states.pop_front()
    }

    /// Whether it holds more than so many bytes. Measuring is slow, so it may be late by `slack`.
    pub fn exceeds(&mut self, room: usize, slack: usize) -> bool {
        if self.bytes <= room + slack {
            return false;
        }
        let census = &mut Census::exact();
        census.add_bytes((self.states.capacity() * size_of::<Stored>()) as u64);
        for state in &self.states {
            state.rest.minds().into_iter().for_each(|it| it.platform().count_memory(census));
            census.add_bytes(24 * state.agents.len() as u64);
            for agent in &state.agents {
                if Rc::strong_count(agent) == 1 || census.is_new(Rc::as_ptr(agent).addr()) {
                    agent.count_all_memory(census);
                }
            }
        }
        self.bytes = census.bytes() as usize;
        self.bytes > room
    }
}
