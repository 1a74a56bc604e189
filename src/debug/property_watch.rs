//! A property as a breakpoint: where it first fails in a history.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use super::history::{History, Position};
use super::property::{Breach, Monitor, Property, Suspect};
use super::time::Moment;
use crate::files::Diagnostic;

#[derive(Clone)]
pub(super) struct PropertyWatch {
    pub property: Property,
    followed: RefCell<Option<Followed>>,
}

/// A history keeps no points within its steps, so a watch runs it again.
#[derive(Clone)]
struct Followed {
    /// That [of the history](History::identity).
    identity: Arc<()>,
    at: Position,
    monitor: Monitor,
}

impl fmt::Debug for PropertyWatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.property, f)
    }
}

impl PropertyWatch {
    pub fn new(property: Property) -> Self {
        Self { property, followed: RefCell::default() }
    }

    /// Its first failure, if that is at `moment` or before. A property that cannot be checked fails
    /// with the reason.
    pub fn breach(&self, history: &History, moment: Moment) -> Option<Breach> {
        let mut followed = self.followed.borrow_mut();
        followed.take_if(|it| !Arc::ptr_eq(&it.identity, history.identity()));
        let Followed { at, monitor, .. } = followed.get_or_insert_with(|| {
            let at = history.position(Moment::START);
            let monitor = Monitor::start(&self.property, &at.target).unwrap_or_else(|error| {
                let mut monitor = Monitor::default();
                monitor.breach = Some(unchecked(&at, error));
                monitor
            });
            Followed { identity: Arc::clone(history.identity()), at, monitor }
        });
        while monitor.breach.is_none() && at.moment < moment {
            let mut trace = Property::trace_for(std::slice::from_ref(&self.property));
            let Ok(step) = history.step(at, &mut trace) else { break };
            let points = trace.take_points();
            if let Err(error) = monitor.observe(&self.property, &at.target, (&step, &points)) {
                monitor.breach = Some(unchecked(at, error));
            }
        }
        monitor.breach.clone().filter(|breach| breach.moment <= moment)
    }
}

fn unchecked(at: &Position, error: Diagnostic) -> Breach {
    let (moment, tick) = (at.moment, at.target.tick());
    Breach { moment, tick, text: error.title, suspect: Suspect::default() }
}
