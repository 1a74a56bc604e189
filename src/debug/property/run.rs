//! Checking properties on a whole run, with no history kept.

use std::collections::VecDeque;
use std::time::Duration;

use super::formula::Reads;
use super::monitor::Monitor;
use super::parse::Property;
use crate::agentspeak::trace::{Record, Trace};
use crate::debug::origin::Origin;
use crate::debug::place::Place;
use crate::debug::seat_programs::SeatPrograms;
use crate::debug::target::{Blocked, InjectedStep, StepRecord, TargetState};
use crate::debug::time::Moment;
use crate::debug::wording::Wording;
use crate::files::{Diagnostic, Diagnostics};

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub origin: &'a dyn Origin,
    pub seed: u64,
    pub programs: &'a dyn SeatPrograms,
    /// It is cut off there.
    pub last: Moment,
}

impl Run<'_> {
    fn start(&self) -> Result<TargetState, Diagnostics> {
        self.origin.start(self.seed, &mut Trace::off()).map(TargetState::new)
    }

    /// `None` at the end.
    fn step(
        &self,
        target: &mut TargetState,
        trace: Trace,
    ) -> Result<Option<StepRecord>, Diagnostics> {
        let reply = match target.blocked() {
            None => None,
            Some(Blocked::Environment) => {
                target.ask_environment().map(|()| None).map_err(Diagnostic::error)?
            }
            Some(Blocked::Program(_)) => self.programs.ask(target, Duration::MAX)?,
            Some(Blocked::Over | Blocked::Human(_)) => {
                self.programs.finish(target);
                return Ok(None);
            }
        };
        target.advance(reply.map(InjectedStep::Input).as_ref(), trace).map(Some)
    }
}

/// A monitor for each property, and whether the run was cut off.
pub(crate) fn check_run(
    run: Run<'_>,
    properties: &[Property],
) -> Result<(Vec<Monitor>, bool), Diagnostics> {
    let mut target = run.start()?;
    let monitors = properties.iter().map(|property| Monitor::start(property, &target));
    let mut monitors = monitors.collect::<Result<Vec<_>, _>>()?;
    let is_traced = properties.iter().any(|property| property.reads() > Reads::Nothing);
    // An outside program is owed the end of its game.
    let may_stop_early =
        target.agents().iter().all(|&it| target.profile(it).is_none_or(|it| !it.is_outside));
    for _ in 0..run.last.0 {
        if may_stop_early && monitors.iter().all(|monitor| monitor.breach.is_some()) {
            return Ok((monitors, false));
        }
        let trace = if is_traced { Trace::on() } else { Trace::off() };
        let Some(step) = run.step(&mut target, trace)? else { break };
        for (monitor, property) in monitors.iter_mut().zip(properties) {
            monitor.observe(property, &target, &step)?;
        }
    }
    Ok((monitors, target.blocked() != Some(Blocked::Over)))
}

/// The last `count` steps of plans before the run is cut off, in words.
pub(crate) fn last_steps(run: Run<'_>, count: usize) -> Result<Vec<(Moment, String)>, Diagnostics> {
    let (mut target, mut lines) = (run.start()?, VecDeque::new());
    for moment in (1..=run.last.0).map(Moment) {
        let Some(step) = run.step(&mut target, Trace::on())? else { break };
        for (agent, record) in &step.records {
            let Record::Step { site, .. } = record else { continue };
            let place = Place::of(site.at).map(|place| format!(" at {place}")).unwrap_or_default();
            lines.push_back((moment, Wording(&target).clause(*agent, record) + &place));
        }
        lines.drain(..lines.len().saturating_sub(count));
    }
    Ok(lines.into())
}
