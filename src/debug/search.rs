//! Playing whole games to see whether a breakpoint fires in them.

use std::borrow::Cow;
use std::sync::Arc;

use super::Moment;
use super::breakpoint::Breakpoint;
use super::origin::{Origin, Subject};
use crate::agentspeak::trace::Trace;
use crate::arena::Overrides;
use crate::files::{Diagnostics, Library};
use crate::game::Tick;

/// A scenario and a breakpoint. It keeps no history.
pub(crate) struct Search {
    origin: Origin,
    breakpoint: Breakpoint,
}

impl Search {
    pub(crate) fn new(
        library: Library,
        scenario: &str,
        overrides: &Overrides,
        breakpoint: &str,
    ) -> Result<Self, Diagnostics> {
        let subject =
            Subject::Game { scenario: scenario.to_owned(), overrides: overrides.clone().into() };
        let origin = Origin::load(subject, library)?;
        let breakpoint = Breakpoint::parse(1, breakpoint, &origin.start(0)?.0)?;
        Ok(Self { origin, breakpoint })
    }

    /// The tick at which the breakpoint first fires in the game of this seed, and what set it off.
    pub(crate) fn first_hit(&self, seed: u64) -> Result<Option<(Tick, String)>, Diagnostics> {
        let (mut world, _) = self.origin.start(seed)?;
        while world.blocked().is_none() {
            let trace = if self.breakpoint.reads_minds() { Trace::on() } else { Trace::off() };
            let beat = Arc::new(world.step(None, trace)?);
            if let Some(catch) =
                self.breakpoint.catch(Moment::START, &beat, &world, || Cow::Borrowed(&world))
            {
                return Ok(Some((beat.tick, catch.hit.text)));
            }
        }
        Ok(None)
    }
}
