//! Testing a step against a breakpoint.

use std::borrow::Cow;
use std::sync::Arc;

use super::{BreakOn, Breakpoint, aliases, head_lines};
use crate::agentspeak::term::{Location, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Named, Record};
use crate::debug::history::{Entry, History, RecordId};
use crate::debug::mind::{self, Direction};
use crate::debug::pattern::{self, call_in};
use crate::debug::phrases::is_internal;
use crate::debug::place::Place;
use crate::debug::question::Question;
use crate::debug::target::{Input, Phrasing, StepRecord, TargetState};
use crate::debug::time::{Hit, Moment};
use crate::debug::wording::Wording;

/// A step that set a breakpoint off.
#[derive(Clone)]
pub(in crate::debug) struct Firing {
    pub hit: Hit,
    pub question: Question,
    pub is_action: bool,
}

impl Breakpoint {
    /// As [`Self::firing`], for a step of a history, on all of which a property depends.
    pub(in crate::debug) fn firing_in<'w>(
        &self,
        history: &History,
        moment: Moment,
        step: &Arc<StepRecord>,
        later: &TargetState,
        then: impl Fn() -> Cow<'w, TargetState>,
    ) -> Option<Firing> {
        let Some(watch) = self.watch() else { return self.firing(moment, step, later, then) };
        let breach = watch.breach(history, moment)?;
        (breach.moment == moment).then(|| {
            let (agent, question) = breach.suspect.question(moment, step, &then());
            let text = crate::files::printable(&breach.text).into_owned();
            Firing {
                hit: Hit { breakpoint: self.id, agent: Some(agent), text },
                question,
                is_action: true,
            }
        })
    }

    /// Tests the step that led to `moment`. `later` is the state then or after, and `then` gives
    /// the state then, which only a condition needs.
    pub(in crate::debug) fn firing<'w>(
        &self,
        moment: Moment,
        step: &Arc<StepRecord>,
        later: &TargetState,
        then: impl Fn() -> Cow<'w, TargetState>,
    ) -> Option<Firing> {
        let wording = Wording(later);
        let applies = |agent: Option<AgentId>, named: Named, index: usize| {
            let is_by = |by| agent.is_some_and(|agent| aliases(later, agent).contains(by));
            self.by.as_ref().is_none_or(is_by)
                && self.condition.as_ref().is_none_or(|condition| {
                    let target =
                        mind::with_changes(then(), &step.records[index..], Direction::Undo);
                    holds(&target, agent.unwrap_or_default(), condition, &named, step)
                })
        };
        let hit = |agent, text| Hit { breakpoint: self.id, agent, text };
        let at_event = |agent, index| {
            let hit = hit(agent, later.describe_event(index, Phrasing::Line));
            Firing { hit, question: Question::Event(index), is_action: true }
        };
        if let BreakOn::Action(wanted) = &self.on
            && let Some((agent, action)) = step.input.as_ref().and_then(Input::choice)
        {
            let named = pattern::loosely(wanted, &action)?;
            let index = step.events.clone().next()?;
            return applies(Some(agent), named, step.records.len())
                .then(|| at_event(Some(agent), index));
        }
        if let BreakOn::Event(kind) = self.on {
            let mut events = later.events(step.events.clone()).filter(|(_, it)| it.kind == kind);
            return events.find_map(|(index, event)| {
                let agent = event.actor.or(event.subject);
                applies(agent, Vec::new(), step.records.len()).then(|| at_event(agent, index))
            });
        }
        let index = step.records.iter().enumerate().position(|(index, (agent, record))| {
            self.on.matches(record).is_some_and(|named| applies(Some(*agent), named, index + 1))
        })?;
        let entry = Entry { id: RecordId { moment, index }, step: Arc::clone(step) };
        let text = match (entry.record(), later.events(step.events.clone()).next()) {
            (Record::Acted { .. }, Some((index, _))) => later.describe_event(index, Phrasing::Line),
            (record, _) => wording.clause(entry.agent(), record),
        };
        Some(Firing {
            hit: hit(Some(entry.agent()), crate::files::printable(&text).into_owned()),
            question: Question::about(entry.id),
            is_action: matches!(self.on, BreakOn::Action(_) | BreakOn::Message(_)),
        })
    }
}

/// A condition sees the variables of the breakpoint's own term, and those of the running plan.
fn holds(
    target: &TargetState,
    agent: AgentId,
    condition: &Term,
    named: &Named,
    step: &StepRecord,
) -> bool {
    let mut named = named.clone();
    let own = step.records.iter().filter(|(whose, _)| *whose == agent).map(|(_, record)| record);
    for record in own.rev() {
        match record {
            Record::Step { site, plan, formula, .. } => {
                let frames = mind::intentions(target, agent).into_iter().flat_map(|it| it.frames);
                named.extend(
                    frames.filter(|frame| frame.event == site.frame).flat_map(|it| it.bindings),
                );
                // The plan may have ended with this step, which still shows what it was given.
                let as_written = plan.steps.iter().filter(|step| step.at == site.at);
                named.extend(
                    as_written.filter_map(|step| pattern::across(&step.formula, formula)).flatten(),
                );
            }
            Record::Tried { bindings, .. } => named.extend(bindings.iter().cloned()),
            Record::Selected(selection) => named.extend(selection.bindings.iter().cloned()),
            _ => {}
        }
    }
    let formula = pattern::substitute(condition, &named);
    mind::explain(target, agent, &formula).is_some_and(|evidence| evidence.failed.is_none())
}

impl BreakOn {
    fn matches(&self, record: &Record) -> Option<Named> {
        let when = |holds: bool| holds.then(Vec::new);
        let is_at =
            |place: &Place, at: Location| at.line == place.line && at.file.as_str() == place.file;
        match (self, record) {
            (Self::Line(place), Record::Step { site, .. }) => when(is_at(place, site.at)),
            (Self::Line(_) | Self::Label(_) | Self::Annotation, Record::Selected(selection)) => {
                let plan = &selection.candidates[selection.chosen?].plan;
                when(match self {
                    Self::Line(place) => {
                        head_lines(plan).contains(&place.line)
                            && plan.at.file.as_str() == place.file
                    }
                    Self::Label(label) => plan.name() == Some(*label),
                    _ => plan.annotation("breakpoint".into()).is_some(),
                })
            }
            (Self::Action(wanted), Record::Acted { term, .. }) => pattern::loosely(wanted, term),
            (Self::Action(wanted), Record::Step { formula, .. }) if is_internal(wanted) => {
                pattern::loosely(wanted, call_in(formula)?)
            }
            (Self::Added(wanted), Record::BeliefAdded { literal, .. })
            | (Self::Removed(wanted), Record::BeliefRemoved { literal, .. }) => {
                pattern::loosely(wanted, literal)
            }
            // A signal adds no belief, but to a plan it is the same event.
            (Self::Added(wanted), Record::Raised { trigger, .. })
                if trigger.kind == TriggerKind::BeliefAdded =>
            {
                pattern::loosely(wanted, &trigger.literal)
            }
            (Self::Goal(wanted), Record::Selected(selection))
                if selection.trigger.kind == TriggerKind::Achieve =>
            {
                pattern::loosely(wanted, &selection.trigger.literal)
            }
            (Self::Failure(wanted), Record::Failed { search, .. }) => {
                search.iter().find_map(|asked| pattern::loosely(wanted, &asked.trigger.literal))
            }
            (Self::Message(wanted), Record::Sent { message, .. }) => {
                pattern::loosely(wanted, &message.content)
                    .or_else(|| when(wanted.as_atom() == Some(message.performative)))
            }
            _ => None,
        }
    }
}
