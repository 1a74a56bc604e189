//! The points of one step at which a property is judged, in order: those within a reasoning cycle,
//! one after each event, and the state that the step leaves.

use std::ops::Range;

use super::evaluate::View;
use super::formula::{Formula, Kind, Question};
use crate::agentspeak::points::{Act, Point, Points};
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::target::{LogPoint, Target};
use crate::debug::time::Tick;
use crate::files::Diagnostic;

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

/// The points at which a formula can be true, if that is not all.
#[derive(Clone, Copy)]
enum Occasion {
    Act,
    /// With its kind, if that is named.
    Event(Option<Symbol>),
    Failure,
}

impl Occasion {
    fn of(formula: &Formula) -> Option<Self> {
        let kind = |index: usize| formula.term.args().get(index).and_then(Term::as_atom);
        match formula.kind {
            Kind::About(Question::Does | Question::Sends, _) => Some(Self::Act),
            Kind::About(Question::Fails, _) => Some(Self::Failure),
            Kind::Fact("event") => Some(Self::Event(kind(0))),
            Kind::Fact("witnesses") => Some(Self::Event(kind(1))),
            Kind::Fact("says" | "lies") => Some(Self::Event(Some("statement".into()))),
            _ => None,
        }
    }

    fn may_coincide(self, other: Self) -> bool {
        match (self, other) {
            (Self::Event(Some(one)), Self::Event(Some(other))) => one == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

/// Refuses formulas that are to be true at one point, if two of their parts never can be.
pub(super) fn check_together(formulas: &[&Formula]) -> Result<(), Diagnostic> {
    let mut earlier: Vec<(&Formula, Occasion)> = Vec::new();
    for part in formulas.iter().flat_map(|it| it.conjuncts()) {
        match (&part.kind, Occasion::of(part)) {
            (Kind::Not(inner), _) => check_together(&[inner])?,
            (Kind::Or(choices), _) => choices.iter().try_for_each(|it| check_together(&[it]))?,
            (_, Some(occasion)) => {
                if let Some((other, _)) = earlier.iter().find(|it| !it.1.may_coincide(occasion)) {
                    let (one, other) = (&other.term, &part.term);
                    return Err(Diagnostic::error(format!(
                        "`{one:#}` and `{other:#}` are never true at the same point"
                    ))
                    .note("an act, each event and a failure come one after another")
                    .hint("join them with `leads to`"));
                }
                earlier.push((part, occasion));
            }
            _ => {}
        }
    }
    Ok(())
}
