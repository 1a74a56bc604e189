//! The key of a mind.

use std::sync::Arc;

use super::goals::Found;
use super::intention::{Frame, Goal, Intention, Purpose, State};
use super::{ActionRequest, Agent, Mind, QueryEffects};
use crate::agentspeak::key::{KeyWriter, Keyed, sees_message_ids};

impl Keyed for Agent {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self {
            id: _,
            name: _,
            program,
            mind,
            effects: QueryEffects { random: _, postponed, goal_index: _, memo: _ },
            percepts,
            #[cfg(test)]
                cycles: _,
            last_event: _,
            last_action: _,
            is_over_memory,
        } = self;
        key.start_mind();
        mind.intentions.number_for(key);
        key.program(program);
        key.shows_ids |= program.options.selects_options;
        let own_plans = (!Arc::ptr_eq(&mind.plans, &program.plans)).then_some(&*mind.plans);
        key.shows_ids |= own_plans.is_some_and(|plans| sees_message_ids(program, plans));
        key.each(own_plans);
        mind.write_key(key);
        key.list(postponed, |key, (_, call)| call.write_key(key));
        key.each(percepts);
        key.plain(is_over_memory);
    }
}

impl Keyed for Mind {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self {
            beliefs,
            plans: _,
            intentions,
            events,
            ready,
            listeners,
            scopes,
            is_stirred,
            is_asleep,
            hears_of_sleep,
            recovering,
            timers,
            atomic,
            script,
            deliberator,
        } = self;
        beliefs.write_key(key);
        let mut tickets = Vec::new();
        key.list(0..key.mind.intentions.len(), |key, index| {
            let intention = &intentions[key.mind.intentions[index].1];
            self.write_intention(intention, key);
            if let State::Waiting(wait) = &intention.state {
                tickets.extend(wait.ticket());
            }
        });
        key.list(events.iter().copied(), KeyWriter::slot);
        key.list(ready.iter().copied(), KeyWriter::slot);
        key.list(*atomic, KeyWriter::slot);
        key.list(*script, KeyWriter::intention);
        key.list(scopes, |key, scopes| {
            // A reaction remembers the slot of an intention that may have gone.
            intentions.write_slots(key);
            scopes.write_key(key, &mut tickets);
        });
        listeners.write_key(key, &tickets);
        timers.write_key(key);
        key.each(deliberator.as_deref());
        let recovering = key.mind.events.get_index_of(recovering);
        key.plain((is_stirred, is_asleep, hears_of_sleep, recovering));
    }
}

impl Mind {
    fn write_intention(&self, intention: &Intention, key: &mut KeyWriter) {
        let Intention { state, purpose, bindings, failure, .. } = intention;
        intention.write_settings(key);
        key.plain((std::mem::discriminant(state), std::mem::discriminant(purpose)));
        match state {
            // The goal of a queued message only repeats the message, with its id.
            State::Posted(_) if matches!(purpose, Purpose::Receive(_)) && !key.keeps_ids => {}
            State::Posted(goal) => goal.write_key(key),
            State::Acting(_, action) => action.write_key(key),
            State::Waiting(wait) => wait.write_key(key, &self.listeners),
            State::Forked { join, branches } => {
                key.plain(join);
                key.list(branches.iter().copied(), KeyWriter::slot);
            }
            State::Vacant | State::Ready | State::Running => {}
        }
        match purpose {
            Purpose::Own => {}
            Purpose::Branch { parent } => key.slot(*parent),
            Purpose::Pursuit(commitment) => {
                let mut all = self.deliberator.iter().flat_map(|it| &it.commitments);
                key.plain(commitment.map(|id| all.position(|it| it.id == id)));
            }
            Purpose::Reaction(owner) => key.plain(owner),
            Purpose::Receive(message) => message.write_key(key),
            Purpose::Answer(message, goal) => {
                message.write_key(key);
                goal.write_key(key);
            }
            Purpose::Action(taken) => {
                key.plain(taken.agent);
                taken.request.action.write_key(key);
            }
        }
        key.list(intention.frames(), |key, frame| {
            let Frame { goal, plan, base, step, in_loop, is_inline } = frame;
            goal.write_key(key);
            key.plan(plan);
            key.plain((base, step, is_inline));
            key.list(in_loop, |key, innermost| innermost.write_key(key, &self.beliefs));
        });
        bindings.write_key(key);
        key.each(failure.as_deref());
    }

    /// As the world, the actions that it is carrying out, oldest first.
    pub(in crate::agentspeak) fn taken_actions(
        &self,
    ) -> impl Iterator<Item = (crate::agentspeak::trace::AgentId, &ActionRequest)> {
        self.intentions.live().into_iter().filter_map(|(_, it)| match &it.purpose {
            Purpose::Action(taken) => Some((taken.agent, &taken.request)),
            _ => None,
        })
    }

    /// Which intention waits for the end of an action, counting from the oldest.
    pub(in crate::agentspeak) fn waiter_of(&self, request: &ActionRequest) -> Option<usize> {
        let waits =
            matches!(self.intentions[request.slot].state, State::Acting(id, _) if id == request.id);
        waits.then(|| self.age_of(request.slot))
    }

    /// How many intentions are older than the one in a slot.
    pub(in crate::agentspeak) fn age_of(&self, slot: super::Slot) -> usize {
        let is_older = |it: &&Intention| {
            !matches!(it.state, State::Vacant) && it.id < self.intentions[slot].id
        };
        self.intentions.all().iter().filter(is_older).count()
    }
}

impl Keyed for Goal {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { id, kind, literal, floor, priority } = self;
        key.event(*id);
        key.plain((kind, floor, priority.to_bits()));
        literal.write_key(key);
    }
}

impl Keyed for Found {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { slot: _, intention, goal } = *self;
        key.intention(intention);
        key.event(goal);
    }
}
