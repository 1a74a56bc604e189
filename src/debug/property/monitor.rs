//! Following a property along one run, as far as its first failure.

use super::judge::{Breach, Pending};
use super::parse::Property;
use super::step_views::StepViews;
use super::vacuity::Arisen;
use crate::agentspeak::points::{Act, Points};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::target::{Input, StepRecord, TargetState};
use crate::debug::time::Moment;
use crate::files::Diagnostic;

#[derive(Clone, Debug, Default)]
pub(crate) struct Monitor {
    /// The latest that it has been shown.
    pub moment: Moment,
    pub arisen: Arisen,
    pub breach: Option<Breach>,
    pending: Pending,
    /// Of the steps since the target was last settled.
    acts: Vec<(AgentId, Act)>,
    records: Vec<(AgentId, Record)>,
}

impl Monitor {
    pub fn start(property: &Property, target: &TargetState) -> Result<Self, Diagnostic> {
        let mut it = Self::default();
        let start = StepViews::still(&**target);
        it.breach = property.judge(&mut it.pending, &mut it.arisen, &start, it.moment)?;
        Ok(it)
    }

    /// Takes in the next step, which led to `target` under a trace [for](Property::trace_for) it.
    pub fn observe(
        &mut self,
        property: &Property,
        target: &TargetState,
        (step, points): (&StepRecord, &Points),
    ) -> Result<(), Diagnostic> {
        self.moment = self.moment.next();
        if self.breach.is_some() {
            return Ok(());
        }
        let is_settled = target.is_settled();
        if property.reads_failures() && !(is_settled && self.records.is_empty()) {
            self.records.extend_from_slice(&step.records);
        }
        self.acts.extend_from_slice(&points.later_acts);
        let choice = step.input.as_ref().and_then(Input::choice);
        self.acts.extend(choice.map(|(agent, action)| (agent, Act::Action(action))));
        let step_views = StepViews {
            target: &**target,
            points: &points.within,
            acts: &self.acts,
            records: if self.records.is_empty() { &step.records } else { &self.records },
            events: step.events.clone(),
            tick: step.tick,
        };
        self.breach =
            property.judge(&mut self.pending, &mut self.arisen, &step_views, self.moment)?;
        if is_settled {
            self.acts.clear();
            self.records.clear();
        }
        Ok(())
    }

    /// Whether something that must come has not come yet.
    pub fn is_waiting(&self, property: &Property) -> bool {
        self.breach.is_none() && property.has_goal() && !self.pending.is_empty()
    }
}
