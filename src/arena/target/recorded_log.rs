//! A recorded game whose minds cannot be rebuilt, as a target: its log, one line a step.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::events;
use crate::agentspeak::system::{Output, System};
use crate::agentspeak::trace::{AgentId, Trace};
use crate::arena::adapter::ACTIONS;
use crate::debug::{Blocked, Declarations, Event, Input, Phrasing, Step, Target, no_minds};
use crate::files::Diagnostics;
use crate::game::{GameEvent, Logged, Map, SeatId, Tick};

/// What a recording keeps of its characters.
#[derive(Default)]
pub(crate) struct RecordedWords {
    pub names: BTreeMap<SeatId, String>,
    /// By line of the log, for each statement that was not made in the plainest words.
    pub words: BTreeMap<usize, String>,
}

#[derive(Clone)]
pub(crate) struct RecordedLog {
    map: Arc<Map>,
    log: Arc<[Logged]>,
    voices: Arc<RecordedWords>,
    seat_count: usize,
    shown: usize,
    ticks_ended: Tick,
}

impl RecordedLog {
    /// The log at its start, with the set-up shown. `None` if it does not begin as a game does.
    pub(crate) fn new(map: Arc<Map>, log: &[Logged], voices: RecordedWords) -> Option<Self> {
        let GameEvent::Launched { seats, .. } = log.first()?.event else { return None };
        let shown = log.iter().take_while(|line| line.tick == 0).count().max(1);
        Some(Self {
            map,
            log: log.into(),
            voices: Arc::new(voices),
            seat_count: seats.into(),
            shown,
            ticks_ended: 0,
        })
    }

    /// The same log, taken up where another target has shown this many lines.
    pub(crate) fn continuing(self, shown: usize, ticks_ended: Tick) -> Self {
        Self { shown: shown.min(self.log.len()), ticks_ended, ..self }
    }

    pub(super) fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub(super) fn voices(&self) -> &RecordedWords {
        &self.voices
    }

    pub(super) fn shown(&self) -> &[Logged] {
        &self.log[..self.shown]
    }
}

impl Target for RecordedLog {
    fn boxed_clone(&self) -> Box<dyn Target> {
        Box::new(self.clone())
    }

    fn minds(&self) -> Option<&System> {
        None
    }

    fn blocked(&self) -> Option<Blocked> {
        (self.shown == self.log.len()).then_some(Blocked::Over)
    }

    fn step(&mut self, _: &mut Trace) -> Step {
        self.shown += 1;
        let tick = self.ticks_ended.saturating_add(1);
        let tick_ended = self.log.get(self.shown).is_none_or(|next| next.tick > tick);
        if tick_ended {
            self.ticks_ended = tick;
        }
        Step { cycled: None, turn_ended: true, tick_ended }
    }

    fn apply(&mut self, _: &Input, _: &mut Trace) -> Result<Step, Diagnostics> {
        Err(no_minds().into())
    }

    fn take_output(&mut self) -> Vec<Output> {
        Vec::new()
    }

    fn agents(&self) -> Vec<AgentId> {
        SeatId::all(self.seat_count).map(events::agent_of).collect()
    }

    fn agent_name(&self, agent: AgentId) -> String {
        SeatId::all(agent.0 as usize + 1).last().map(|seat| seat.to_string()).unwrap_or_default()
    }

    fn declarations(&self) -> Declarations {
        events::declarations(&ACTIONS)
    }

    fn event_count(&self) -> usize {
        self.shown
    }

    fn event(&self, index: usize) -> Option<Event> {
        self.shown().get(index).map(events::event)
    }

    fn describe_event(&self, index: usize, phrasing: Phrasing) -> String {
        let words = self.voices.words.get(&index).map(String::as_str);
        events::describe(&self.map, &self.log[index], words, phrasing)
    }
}
