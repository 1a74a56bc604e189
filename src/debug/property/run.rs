//! Checking properties on a whole run, with no history kept.

use std::collections::VecDeque;
use std::time::Duration;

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
        trace: &mut Trace,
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

/// Why a run was not followed to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CutOff {
    Depth,
    Fuel,
}

/// A monitor for each property. The run is cut off once so many choices are lost for lack of fuel.
pub(crate) fn check_run(
    run: Run<'_>,
    properties: &[Property],
    most_exhaustions: usize,
) -> Result<(Vec<Monitor>, Option<CutOff>), Diagnostics> {
    let mut target = run.start()?;
    let monitors = properties.iter().map(|property| Monitor::start(property, &target));
    let mut monitors = monitors.collect::<Result<Vec<_>, _>>()?;
    let mut exhaustions = 0;
    // An outside program is owed the end of its game.
    let may_stop_early =
        target.agents().iter().all(|&it| target.profile(it).is_none_or(|it| !it.is_outside));
    for _ in 0..run.last.0 {
        if may_stop_early && monitors.iter().all(|monitor| monitor.breach.is_some()) {
            return Ok((monitors, None));
        } else if may_stop_early && exhaustions >= most_exhaustions && target.ending().is_none() {
            return Ok((monitors, Some(CutOff::Fuel)));
        }
        let trace = &mut Property::trace_for(properties);
        let Some(step) = run.step(&mut target, trace)? else { break };
        let points = trace.take_points();
        exhaustions += step.events.clone().filter(|&it| target.is_out_of_fuel(it)).count();
        for (monitor, property) in monitors.iter_mut().zip(properties) {
            monitor.observe(property, &target, (&step, &points))?;
        }
    }
    Ok((monitors, (target.blocked() != Some(Blocked::Over)).then_some(CutOff::Depth)))
}

/// The last `count` steps of plans before the run is cut off, in words.
pub(crate) fn last_steps(run: Run<'_>, count: usize) -> Result<Vec<(Moment, String)>, Diagnostics> {
    let (mut target, mut lines) = (run.start()?, VecDeque::new());
    for moment in (1..=run.last.0).map(Moment) {
        let Some(step) = run.step(&mut target, &mut Trace::on())? else { break };
        for (agent, record) in &step.records {
            let Record::Step { site, .. } = record else { continue };
            let place = Place::of(site.at).map(|place| format!(" at {place}")).unwrap_or_default();
            lines.push_back((moment, Wording(&target).clause(*agent, record) + &place));
        }
        lines.drain(..lines.len().saturating_sub(count));
    }
    Ok(lines.into())
}
