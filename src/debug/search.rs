//! Running to the end, to see whether a breakpoint fires.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use super::breakpoint::Breakpoint;
use super::origin::Origin;
use super::property::{Run, check_run};
use super::seat_programs::{Detached, SeatPrograms};
use super::target::{Blocked, InjectedStep, TargetState};
use super::time::{Moment, Tick};
use crate::agentspeak::trace::Trace;
use crate::files::Diagnostics;

/// A breakpoint to look for in the runs of one origin. It keeps no history.
pub(crate) struct Search {
    origin: Box<dyn Origin + Send>,
    breakpoint: Breakpoint,
    /// Of the names in the breakpoint that nothing defines.
    pub notices: Vec<String>,
    pub programs: Arc<dyn SeatPrograms>,
}

impl Search {
    pub(crate) fn new(
        origin: Box<dyn Origin + Send>,
        breakpoint: &str,
    ) -> Result<Self, Diagnostics> {
        let start = TargetState::new(origin.start(0, &mut Trace::off())?);
        let breakpoint = Breakpoint::parse(1, breakpoint, &start)?;
        Ok(Self {
            notices: breakpoint.notices(&start),
            breakpoint,
            origin,
            programs: Arc::new(Detached),
        })
    }

    /// The tick at which the breakpoint first fires in the run of this seed, and what set it off.
    pub(crate) fn first_hit(&self, seed: u64) -> Result<Option<(Tick, String)>, Diagnostics> {
        if let Some(watch) = self.breakpoint.watch() {
            let (origin, programs) = (&*self.origin, &*self.programs);
            let run = Run { origin, seed, programs, last: Moment(u64::MAX) };
            let (mut monitors, _) =
                check_run(run, std::slice::from_ref(&watch.property), usize::MAX)?;
            return Ok(monitors.pop().and_then(|it| it.breach).map(|it| (it.tick, it.text)));
        }
        let mut target = TargetState::new(self.origin.start(seed, &mut Trace::off())?);
        loop {
            let reply = match target.blocked() {
                None => None,
                Some(Blocked::Program(_)) => self.programs.ask(&target, Duration::MAX)?,
                Some(_) => break,
            };
            let trace = if self.breakpoint.reads_minds() { Trace::on() } else { Trace::off() };
            let step = Arc::new(target.advance(reply.map(InjectedStep::Input).as_ref(), trace)?);
            if let Some(firing) =
                self.breakpoint.firing(Moment::START, &step, &target, || Cow::Borrowed(&target))
            {
                return Ok(Some((step.tick, firing.hit.text)));
            }
        }
        self.programs.finish(&target);
        Ok(None)
    }
}
