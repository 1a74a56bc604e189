//! A property as a breakpoint: where it first fails in a history.

use std::cell::RefCell;
use std::sync::Arc;

use super::history::{History, RecordId};
use super::property::{Breach, Monitor, Property};
use super::question::Question;
use super::target::{StepRecord, TargetState};
use super::time::Moment;
use crate::agentspeak::trace::{AgentId, Record, Trace};
use crate::files::Diagnostic;

#[derive(Clone, Debug)]
pub(super) struct PropertyWatch {
    pub property: Property,
    /// The [identity](History::identity) of the history that it last followed, and how that went.
    followed: RefCell<Option<(Arc<()>, Monitor)>>,
}

impl PropertyWatch {
    pub fn new(property: Property) -> Self {
        Self { property, followed: RefCell::default() }
    }

    /// Whether it knows how a history goes as far as this.
    pub fn has_followed(&self, history: &History, moment: Moment) -> bool {
        self.followed.borrow().as_ref().is_some_and(|(identity, monitor)| {
            Arc::ptr_eq(identity, history.identity())
                && (monitor.breach.is_some() || monitor.moment >= moment)
        })
    }

    /// Its first failure, if that is at `moment` or before. `latest` is the step that led there and
    /// the state then, if they are at hand. A property that cannot be checked fails with the reason.
    pub fn breach(
        &self,
        history: &History,
        moment: Moment,
        latest: Option<(&StepRecord, &TargetState)>,
    ) -> Option<Breach> {
        let mut followed = self.followed.borrow_mut();
        followed.take_if(|(identity, _)| !Arc::ptr_eq(identity, history.identity()));
        let (_, monitor) = followed.get_or_insert_with(|| {
            let start = history.position(Moment::START).target;
            let monitor = Monitor::start(&self.property, &start).unwrap_or_else(|error| {
                let mut monitor = Monitor::default();
                note_error(&mut monitor, &start, error);
                monitor
            });
            (Arc::clone(history.identity()), monitor)
        });
        let observe = |monitor: &mut Monitor, step: &StepRecord, target: &TargetState| {
            if let Err(error) = monitor.observe(&self.property, target, step) {
                note_error(monitor, target, error);
            }
        };
        match latest {
            _ if monitor.breach.is_some() || monitor.moment >= moment => {}
            Some((step, target)) if monitor.moment.next() == moment => {
                observe(monitor, step, target)
            }
            _ => {
                let mut at = history.position(monitor.moment);
                while monitor.breach.is_none()
                    && at.moment < moment
                    && let Ok(step) = history.step(&mut at, Trace::on())
                {
                    observe(monitor, &step, &at.target);
                }
            }
        }
        monitor.breach.clone().filter(|breach| breach.moment <= moment)
    }
}

fn note_error(monitor: &mut Monitor, target: &TargetState, error: Diagnostic) {
    monitor.breach =
        Some(Breach { moment: monitor.moment, tick: target.tick(), text: error.title });
}

/// The agent to look at after a step in which a property failed, and what to ask.
pub(super) fn suspect(
    moment: Moment,
    step: &StepRecord,
    target: &TargetState,
) -> (AgentId, Question) {
    if let Some((index, event)) = target.events(step.events.clone()).next() {
        return (event.actor.or(step.actor).unwrap_or_default(), Question::Event(index));
    }
    let telling: [fn(&Record) -> bool; 4] = [
        |it| matches!(it, Record::Failed { .. }),
        |it| matches!(it, Record::Acted { .. } | Record::Sent { .. }),
        |it| matches!(it, Record::BeliefAdded { .. }),
        |it| matches!(it, Record::BeliefRemoved { .. } | Record::Step { .. }),
    ];
    let index = telling.iter().find_map(|is| step.records.iter().rposition(|it| is(&it.1)));
    if let Some(index) = index {
        return (step.records[index].0, Question::about(RecordId { moment, index }));
    }
    let is_stuck = |&agent: &AgentId| !super::mind::intentions(target, agent).is_empty();
    let agent = step.actor.or(target.agents().into_iter().find(is_stuck)).unwrap_or_default();
    (agent, Question::Idle(agent))
}
