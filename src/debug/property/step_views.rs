//! The points of one step at which a property is judged, in order: those within a reasoning cycle,
//! one after each event, and the state that the step leaves.

use std::ops::Range;

use super::evaluate::View;
use crate::agentspeak::points::{Act, Point, Points};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::target::{LogPoint, Target};
use crate::debug::time::Tick;

pub(crate) struct StepViews<'a> {
    /// As the step leaves it.
    pub(super) target: &'a dyn Target,
    pub(super) points: &'a [Point],
    /// Those that belong to none of the points: of a world, a person or an outside program.
    pub(super) acts: &'a [(AgentId, Act)],
    pub(super) records: &'a [(AgentId, Record)],
    pub(super) events: Range<usize>,
    pub(super) tick: Tick,
}

impl<'a> StepViews<'a> {
    /// A state that no step led to.
    pub fn still(target: &'a dyn Target) -> Self {
        let events = target.event_count()..target.event_count();
        Self { target, points: &[], acts: &[], records: &[], events, tick: 0 }
    }

    /// A step of a plain system.
    pub fn of_points(
        target: &'a dyn Target,
        points: &'a Points,
        records: &'a [(AgentId, Record)],
    ) -> Self {
        Self { points: &points.within, acts: &points.later_acts, records, ..Self::still(target) }
    }

    pub(super) fn views(&self) -> impl Iterator<Item = View<'a>> {
        let log = LogPoint { logged: self.events.start, event: None, tick: self.tick };
        let first = View { target: self.target, points: &[], acts: &[], records: &[], log };
        let within = (0..self.points.len()).map(move |index| View {
            points: &self.points[index..],
            acts: &self.points[index].acts,
            ..first
        });
        let other_acts = (!self.acts.is_empty()).then_some(View { acts: self.acts, ..first });
        // An action's intention goes on only after its events.
        let points = &self.points[self.points.len().saturating_sub(1)..];
        let events = self.events.clone().map(move |index| {
            let log = LogPoint { logged: index + 1, event: Some(index), tick: self.tick_of(index) };
            View { points, log, ..first }
        });
        let settled = other_acts.into_iter().chain(events).chain([self.last()]);
        within.chain(self.target.is_settled().then_some(settled).into_iter().flatten())
    }

    pub(super) fn last(&self) -> View<'a> {
        let tick = self.events.clone().next_back().map_or(self.tick, |index| self.tick_of(index));
        let log = LogPoint { logged: self.events.end, event: None, tick };
        View { target: self.target, points: &[], acts: &[], records: self.records, log }
    }

    fn tick_of(&self, event: usize) -> Tick {
        self.target.event(event).map_or(self.tick, |event| event.tick)
    }
}
