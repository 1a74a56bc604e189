//! Other programs that make the choices of some agents.

use std::time::Duration;

use super::target::{Input, TargetState};
use crate::files::Diagnostic;

pub(crate) trait SeatPrograms: Send + Sync {
    /// The reply that a target waits for. `None` if `patience` runs out first: it may be asked again.
    fn ask(&self, target: &TargetState, patience: Duration) -> Result<Option<Input>, Diagnostic>;

    /// Tells them how a run ended, unless they have been told.
    fn finish(&self, target: &TargetState);
}

/// Those of a run that has none, such as a recording.
pub(super) struct Detached;

impl SeatPrograms for Detached {
    fn ask(&self, _: &TargetState, _: Duration) -> Result<Option<Input>, Diagnostic> {
        Err(Diagnostic::error("an outside seat has to choose, and no program is attached"))
    }

    fn finish(&self, _: &TargetState) {}
}
