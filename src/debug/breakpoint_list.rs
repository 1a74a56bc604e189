//! The breakpoints that are set.

use super::breakpoint::Breakpoint;
use super::place::Place;
use super::target::TargetState;
use super::time::BreakpointId;
use crate::files::{Diagnostic, Diagnostics};

#[derive(Clone, Default)]
pub(crate) struct Breakpoints(Vec<Breakpoint>);

impl Breakpoints {
    /// Those that the programs themselves ask for.
    pub(super) fn annotated(target: &TargetState) -> Self {
        Self(Breakpoint::for_annotations(1, target).into_iter().collect())
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Breakpoint> {
        self.0.iter()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn next_id(&self) -> BreakpointId {
        self.0.last().map_or(1, |last| last.id + 1)
    }

    pub(super) fn add(
        &mut self,
        text: &str,
        target: &TargetState,
    ) -> Result<&Breakpoint, Diagnostics> {
        self.0.push(Breakpoint::parse(self.next_id(), text, target)?);
        Ok(&self.0[self.0.len() - 1])
    }

    pub(super) fn delete(&mut self, id: BreakpointId) -> Result<(), Diagnostic> {
        let missing = || Diagnostic::error(format!("there is no breakpoint {id}"));
        self.0.remove(self.0.iter().position(|it| it.id == id).ok_or_else(missing)?);
        Ok(())
    }

    pub(crate) fn toggle(&mut self, place: &Place) {
        if self.0.iter().any(|breakpoint| breakpoint.place() == Some(place)) {
            self.0.retain(|breakpoint| breakpoint.place() != Some(place));
        } else {
            self.0.push(Breakpoint::at_line(self.next_id(), place));
        }
    }
}
