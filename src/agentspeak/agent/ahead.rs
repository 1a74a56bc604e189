//! Running many cycles at once, for an agent whose one intention only calls goals and tests facts.
//!
//! Nothing outside the intention can see such a cycle, so it needs no queue, no host and no clock. The
//! agent ends up exactly as it would one cycle at a time.

use std::sync::Arc;

use super::intention::{Frame, Goal, Purpose, Slot, Stack, State};
use super::step::is_for_same_goal;
use super::{Mind, Reasoner};
use crate::agentspeak::beliefs::{BeliefBase, Sourced};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::code::{Instruction, Plan, PlanLibrary, ShapeFilter};
use crate::agentspeak::solve::Attempt;
use crate::agentspeak::system::Memory;
use crate::agentspeak::term::{Symbol, TriggerKind};
use crate::agentspeak::trace::{Cause, EventId, Trace};

/// Where a run of calls ends.
enum Stop {
    /// Before a step that needs a cycle of the usual kind.
    Before,
    /// In a cycle whose step is done, and leads to this one.
    GoTo(u32),
    /// In a cycle whose step has made this goal.
    Posted(Goal),
}

/// What a run of calls works with.
struct Calls<'m> {
    plans: &'m PlanLibrary,
    beliefs: &'m BeliefBase,
    trace: &'m Trace,
    memory: &'m Memory,
    last_event: &'m mut EventId,
    /// The cycles that have ended, the most that may, and the fuel burnt.
    cycles: u64,
    most: u64,
    work: u64,
}

impl Reasoner<'_> {
    /// Runs at most `most` cycles, in which no mail may come. Returns how many, and their fuel.
    pub(in crate::agentspeak) fn run_ahead(mut self, most: u64) -> (u64, u64) {
        let mut cycles = 0;
        let is_undisturbed = !self.is_watched()
            && self.agent.mind.listeners.is_empty()
            && self.agent.mind.next_timer().is_none()
            && self.agent.mind.atomic.is_none()
            && self.agent.effects.goal_index.is_none()
            && !self.agent.is_over_memory
            && self.platform.mailbox(self.agent.id).is_empty();
        while is_undisturbed
            && cycles < most
            && self.platform.memory.allows(cycles, self.outcome.work)
            && let Some(slot) = self.agent.mind.lone_intention()
        {
            let Some(stop) = self.call_goals(slot, &mut cycles, most) else { break };
            match stop {
                Stop::Before => {
                    self.make_ready(slot);
                    break;
                }
                Stop::GoTo(index) => {
                    self.cause = self.intention(slot).site().map_or(Cause::Host, Cause::Step);
                    self.go_to(slot, index);
                }
                Stop::Posted(goal) => {
                    self.intention(slot).enter(State::Posted(goal));
                    self.agent.mind.events.push_back(slot);
                }
            }
            self.pay_for_terms(slot);
            cycles += 1;
        }
        #[cfg(test)]
        {
            self.agent.cycles += cycles;
        }
        (cycles, self.outcome.work)
    }

    /// Takes the intention out of its queue and runs it, unless its event needs the usual cycle.
    #[inline(always)]
    fn call_goals(&mut self, slot: Slot, cycles: &mut u64, most: u64) -> Option<Stop> {
        let Mind { plans, beliefs, intentions, events, ready, .. } = &mut self.agent.mind;
        let (trace, memory, work) = (&*self.trace, &self.platform.memory, self.outcome.work);
        let last_event = &mut self.agent.last_event;
        let mut calls =
            Calls { plans, beliefs, trace, memory, last_event, cycles: *cycles, most, work };
        let (state, mut stack) = intentions.lend(slot);
        if let State::Posted(goal) = state {
            let base = stack.bindings.top();
            let plan = calls.choose(&goal.literal, stack.bindings, calls.cycles)?;
            if let State::Posted(goal) = std::mem::replace(state, State::Running) {
                stack.push(Frame::new(goal, Arc::clone(plan), base));
            }
            events.pop_front();
        } else {
            *state = State::Running;
            ready.pop_front();
        }
        let stop = calls.run(stack);
        (*cycles, self.outcome.work) = (calls.cycles, calls.work);
        Some(stop)
    }
}

impl Mind {
    /// The intention that has a step to take or a goal to plan for, if nothing else is queued.
    #[inline(always)]
    fn lone_intention(&self) -> Option<Slot> {
        let slot = self.events.first().or(self.ready.first())?;
        let intention = &self.intentions[slot];
        let is_plain = matches!(intention.purpose, Purpose::Own)
            && !intention.bindings.owes_fuel()
            && intention.posted().is_none_or(|goal| goal.kind == TriggerKind::Achieve);
        (is_plain && self.events.len() + self.ready.len() == 1).then_some(slot)
    }
}

impl<'m> Calls<'m> {
    /// The plan for a goal, in the cycle after `cycles` others. `None`, with nothing changed, if
    /// choosing it takes the usual cycle.
    #[inline(always)]
    fn choose(
        &mut self,
        goal: &Sourced,
        bindings: &mut Bindings,
        cycles: u64,
    ) -> Option<&'m Arc<Plan>> {
        let (mark, mut work) = (bindings.mark(), self.work);
        let mut filter = ShapeFilter::of(goal.literal().args());
        for entry in self.plans.relevant(TriggerKind::Achieve, goal.literal()) {
            if !filter.admits(entry) {
                continue;
            }
            let plan = &entry.plan;
            let base = bindings.allocate(plan.slots);
            let mut holds =
                Some(goal.is_matched_by(0, plan.trigger.at(base), base, bindings) == Ok(true));
            if let (Some(true), Some(context)) = (holds, &plan.context) {
                let attempt = Attempt::new(self.beliefs, bindings, (context, base), self.trace);
                (holds, work) = (attempt.holds, work + u64::from(attempt.fuel));
            }
            if holds == Some(true)
                && !plan.is_atomic
                && !bindings.owes_fuel()
                && self.memory.allows(cycles, work)
            {
                self.work = work;
                return Some(plan);
            }
            bindings.undo(mark);
            if holds != Some(false) {
                break;
            }
        }
        bindings.take_owed_fuel();
        None
    }

    /// Runs steps, from the middle of a cycle.
    #[inline(never)]
    fn run(&mut self, mut stack: Stack<'_>) -> Stop {
        loop {
            let has_room = stack.has_room();
            let Some((frame, bindings)) = stack.top() else { return Stop::Before };
            let step = frame.current();
            let written = match &step.instruction {
                _ if step.prepare.is_some() => return Stop::Before,
                Instruction::Achieve(goal) if has_room => goal,
                _ => return self.run_other(frame, bindings),
            };
            let mut literal = match bindings.resolve(written.at(frame.base)) {
                Ok(literal) if literal.key().is_literal() && !literal.is_annotated() => literal,
                _ => return give_up(bindings),
            };
            let is_recursion = step.is_last && is_for_same_goal(frame, &literal);
            let floor = match is_recursion {
                true => bindings.commit_keeping(frame.goal.floor, &mut literal),
                false => Ok(bindings.mark()),
            };
            let Ok(floor) = floor else { return give_up(bindings) };
            self.last_event.0 += 1;
            let (literal, base) = (Sourced::implying(Symbol::SELF, literal), bindings.top());
            let may_go_on = self.cycles + 1 < self.most && !bindings.owes_fuel();
            let plan =
                if may_go_on { self.choose(&literal, bindings, self.cycles + 1) } else { None };
            let goal = Goal {
                id: *self.last_event,
                kind: TriggerKind::Achieve,
                literal,
                floor,
                priority: 0.0,
            };
            match plan {
                Some(plan) if is_recursion => frame.restart(goal, plan, base),
                Some(plan) => stack.push(Frame::new(goal, Arc::clone(plan), base)),
                None => {
                    if is_recursion {
                        stack.pop();
                    }
                    return Stop::Posted(goal);
                }
            }
            self.cycles += 1;
        }
    }

    #[inline(never)]
    fn run_other(&mut self, frame: &Frame, bindings: &mut Bindings) -> Stop {
        let (query, otherwise) = match &frame.current().instruction {
            Instruction::Jump(_) | Instruction::Repeat | Instruction::Return => {
                return Stop::GoTo(frame.step);
            }
            Instruction::Check(query) | Instruction::Test { query, .. } => (query, None),
            Instruction::If { condition, otherwise } => (condition, Some(*otherwise)),
            _ => return Stop::Before,
        };
        let mark = bindings.mark();
        let attempt = Attempt::new(self.beliefs, bindings, (query, frame.base), self.trace);
        let next =
            attempt.holds.and_then(|holds| if holds { Some(frame.step + 1) } else { otherwise });
        let Some(next) = next else {
            bindings.undo(mark);
            return give_up(bindings);
        };
        self.work += u64::from(attempt.fuel);
        Stop::GoTo(next)
    }
}

/// The usual cycle does the step again, and pays for it then.
fn give_up(bindings: &mut Bindings) -> Stop {
    bindings.take_owed_fuel();
    Stop::Before
}
