//! Mail between ticks: who may write to whom, and who is woken to read.

use super::{LoopPhase, MessagePolicy, Simulation, TICK};
use crate::agentspeak::system::Channels;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::debug::Step;

/// How often each agent may be woken by mail between two ticks.
const MESSAGING_ROUNDS: usize = 8;

impl Simulation {
    pub(super) fn deliver_mail(
        &mut self,
        visit: usize,
        is_clock_due: bool,
        trace: &mut Trace,
    ) -> Option<Step> {
        // Teachers come first, so that a learner has its lessons before it reasons.
        let (agents, seats) = (self.slots.len(), self.game.seats().len());
        let agent = |visit: usize| AgentId(((visit + seats) % agents) as u32);
        let has_work = |&visit: &usize| {
            let has_mail = !self.system.platform().mailbox(agent(visit)).is_empty();
            let Some(seat) = self.seat_of(agent(visit)) else {
                return has_mail || visit < agents && !is_clock_due;
            };
            let is_busy = self.adapter().has_radio()
                && self.slots[seat.index()].has_started
                && !self.system.is_idle(agent(visit));
            (has_mail || is_busy) && self.game.living().contains(seat) && self.is_bot(seat)
        };
        let visit = match self.agent_turn.has_begun() {
            true => Some(visit),
            false => (visit..agents * MESSAGING_ROUNDS).find(has_work),
        };
        let Some(visit) = visit else {
            self.phase = LoopPhase::Choice;
            if is_clock_due {
                self.system.advance_clock(TICK);
                self.phase = LoopPhase::Messaging { visit: 0, is_clock_due: false };
            }
            return None;
        };
        let step =
            self.runner(agent(visit), trace).catch_up().then(|| Step::cycle_of(agent(visit)));
        self.phase =
            LoopPhase::Messaging { visit: visit + usize::from(step.is_none()), is_clock_due };
        if step.is_none() {
            self.end_agent_turn(agent(visit), trace);
        }
        step
    }

    /// Teachers may write to learners and to each other. Seats may write to each other only by
    /// radio, while they live. The dead can still be written to, or a message that bounced would
    /// tell of an unseen death.
    pub(in crate::arena) fn connect(&mut self, reach: MessagePolicy) {
        let (is_open, has_radio) = (reach == MessagePolicy::Anyone, self.adapter().has_radio());
        let channels = |bits| if is_open { Channels::ALL } else { Channels(bits) };
        // Each seat has a channel of its own. The two after those are the radio's and the teachers'.
        let seats = self.game.seats().len();
        let channel = |index: usize| 1_u128.checked_shl(index as u32).unwrap_or(0);
        let (radio, mut taught) = (if has_radio { channel(seats) } else { 0 }, channel(seats + 1));
        for seat in self.game.seats() {
            let (agent, own) = (self.agent_of(seat), channel(seat.index()));
            let is_muted = has_radio && !is_open && !self.game.living().contains(seat);
            self.system.platform_mut().set_channels(agent, channels(own | radio));
            self.system.platform_mut().set_muted(agent, is_muted);
            if self.has_open_minds || self.scorekeeper.is_learner(seat) {
                taught |= own;
            }
        }
        for teacher in seats..self.slots.len() {
            self.system.platform_mut().set_channels(AgentId(teacher as u32), channels(taught));
        }
    }
}
