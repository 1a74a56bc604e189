//! A target with the time that it has run, and the record of one step.

use std::any::Any;
use std::borrow::BorrowMut;
use std::ops::{Deref, Range};

use super::event::Event;
use super::input::Input;
use super::interface::Target;
use crate::agentspeak::system::{Output, System};
use crate::agentspeak::trace::{AgentId, Record, Trace};
use crate::debug::time::Tick;
use crate::files::Diagnostics;

/// About what a belief takes.
const BYTES_PER_PART: u64 = 320;

/// The whole state at one moment. The target can be read through it, but moved only by it.
#[derive(Clone)]
pub(crate) struct TargetState {
    target: Box<dyn Target>,
    clock: Clock,
}

/// A time that keeps its meaning when a changed program takes more or fewer steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clock {
    /// The ticks that have ended.
    pub ticks: Tick,
    /// The steps since.
    pub steps: u64,
}

impl Clock {
    pub fn tick(self) -> Tick {
        self.ticks.saturating_add((self.steps > 0).into())
    }
}

/// A step that does not follow from the state.
#[derive(Clone)]
pub(crate) enum InjectedStep {
    Input(Input),
    /// The run goes on as another target, as when a recording's minds cannot be rebuilt.
    Replace(Box<dyn Target>),
}

/// What one step did.
#[derive(Default)]
pub(crate) struct StepRecord {
    pub tick: Tick,
    /// The agent that reasoned.
    pub actor: Option<AgentId>,
    pub ends_turn: bool,
    pub ends_tick: bool,
    pub input: Option<Input>,
    pub records: Vec<(AgentId, Record)>,
    /// The indices of the events that it added to the target's log.
    pub events: Range<usize>,
    pub output: Vec<Output>,
}

impl Deref for TargetState {
    type Target = dyn Target;

    fn deref(&self) -> &Self::Target {
        &*self.target
    }
}

impl TargetState {
    pub fn new(target: Box<dyn Target>) -> Self {
        Self { target, clock: Clock::default() }
    }

    /// The target as its own type, for the views that only its owner can make.
    pub fn downcast<T: Target>(&self) -> Option<&T> {
        (&*self.target as &dyn Any).downcast_ref()
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// The tick of the latest step; 0 at the start.
    pub fn tick(&self) -> Tick {
        self.clock.tick()
    }

    /// The events with these indices that have happened.
    pub fn events(&self, indices: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, Event)> {
        indices.filter_map(|index| Some((index, self.event(index)?)))
    }

    /// Its beliefs, frames, messages and events: roughly, what a copy costs.
    pub fn parts(&self) -> usize {
        let bytes = self.minds().map_or(0, System::memory_bound);
        (bytes / BYTES_PER_PART) as usize + self.event_count() / 2
    }

    /// Takes the injected step, or else the target's own next. A refused input changes nothing.
    pub fn advance(
        &mut self,
        injected: Option<&InjectedStep>,
        mut trace: impl BorrowMut<Trace>,
    ) -> Result<StepRecord, Diagnostics> {
        let (logged, trace) = (self.event_count(), trace.borrow_mut());
        let step = match injected {
            None => self.target.step(trace),
            Some(InjectedStep::Input(input)) => self.target.apply(input, trace)?,
            Some(InjectedStep::Replace(target)) => {
                self.target = target.clone();
                Default::default()
            }
        };
        self.clock.steps += 1;
        let tick = self.tick();
        if step.tick_ended {
            let skipped = self.next_tick().map_or(0, |next| next.saturating_sub(1));
            self.clock = Clock { ticks: tick.max(skipped), steps: 0 };
        }
        Ok(StepRecord {
            tick,
            actor: step.cycled,
            ends_turn: step.turn_ended || step.tick_ended,
            ends_tick: step.tick_ended,
            input: match injected {
                Some(InjectedStep::Input(input)) => Some(input.clone()),
                _ => None,
            },
            records: trace.take(),
            events: logged..self.event_count(),
            output: self.target.take_output(),
        })
    }
}
