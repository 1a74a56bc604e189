//! Following a property along one run, as far as its first failure.

use super::evaluate::View;
use super::formula::Reads;
use super::judge::Pending;
use super::parse::Property;
use super::vacuity::Arisen;
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::target::{Input, Phrasing, StepRecord, TargetState};
use crate::debug::time::{Moment, Tick};
use crate::files::Diagnostic;

#[derive(Clone, Debug, Default)]
pub(crate) struct Monitor {
    /// The latest that it has been shown.
    pub moment: Moment,
    pub arisen: Arisen,
    pub breach: Option<Breach>,
    pending: Pending,
    /// Of the steps since the target was last settled.
    unseen: Vec<(AgentId, Record)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub moment: Moment,
    pub tick: Tick,
    pub text: String,
}

impl Monitor {
    pub fn start(property: &Property, target: &TargetState) -> Result<Self, Diagnostic> {
        let mut monitor = Self::default();
        monitor.judge(property, target, &StepRecord::default())?;
        Ok(monitor)
    }

    /// Takes in the next step, which led to `target`.
    pub fn observe(
        &mut self,
        property: &Property,
        target: &TargetState,
        step: &StepRecord,
    ) -> Result<(), Diagnostic> {
        self.moment = self.moment.next();
        if self.breach.is_some() {
            return Ok(());
        }
        let is_settled = target.is_settled();
        if property.reads() > Reads::Nothing && !(is_settled && self.unseen.is_empty()) {
            self.unseen.extend_from_slice(&step.records);
        }
        if is_settled { self.judge(property, target, step) } else { Ok(()) }
    }

    /// Whether something that must come has not come yet.
    pub fn is_waiting(&self, property: &Property) -> bool {
        self.breach.is_none() && property.has_goal() && !self.pending.is_empty()
    }

    fn judge(
        &mut self,
        property: &Property,
        target: &TargetState,
        step: &StepRecord,
    ) -> Result<(), Diagnostic> {
        let unseen = std::mem::take(&mut self.unseen);
        let mut view =
            View::new(&**target, if unseen.is_empty() { &step.records } else { &unseen });
        (view.events, view.choice) =
            (step.events.clone(), step.input.as_ref().and_then(Input::choice));
        let breach = property.judge(&mut self.pending, &mut self.arisen, &view, self.moment)?;
        self.breach = breach.map(|mut text| {
            if let Some(event) = step.events.clone().next() {
                text = format!("{text}: {}", target.describe_event(event, Phrasing::Line));
            }
            Breach { moment: self.moment, tick: target.tick(), text }
        });
        Ok(())
    }
}
