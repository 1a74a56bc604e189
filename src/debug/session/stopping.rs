//! A session's breakpoints and watches.

use serde::Serialize;

use super::Session;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Named};
use crate::debug::breakpoint::{Breakpoint, BreakpointId};
use crate::debug::why::Place;
use crate::debug::{mind, voice};
use crate::files::{Diagnostic, Diagnostics, printable};

/// How many answers a watch shows.
const WATCHED_ANSWERS: usize = 8;

#[derive(Clone)]
pub(super) struct Watch {
    id: u32,
    agent: AgentId,
    query: Term,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct WatchView {
    pub id: u32,
    #[serde(skip)]
    pub agent: AgentId,
    pub expression: String,
    pub value: String,
}

/// Each answer as its bindings; "yes" for one that has none, and "no" for no answer.
pub(in crate::debug) fn told(answers: &[Named]) -> Vec<String> {
    let told = |named: &Named| if named.is_empty() { "yes".into() } else { voice::bindings(named) };
    let mut lines: Vec<String> = answers.iter().map(told).collect();
    lines.dedup();
    if lines.is_empty() { vec!["no".into()] } else { lines }
}

/// Removes the item with this number, or every item.
fn remove<T>(
    items: &mut Vec<T>,
    wanted: Option<u32>,
    id: fn(&T) -> u32,
    noun: &str,
) -> Result<(), Diagnostic> {
    if let Some(wanted) = wanted.filter(|wanted| items.iter().all(|item| id(item) != *wanted)) {
        return Err(Diagnostic::error(format!("there is no {noun} {wanted}")));
    }
    items.retain(|item| wanted.is_some_and(|wanted| id(item) != wanted));
    Ok(())
}

impl Session {
    pub(crate) fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    fn next_breakpoint(&self) -> BreakpointId {
        self.breakpoints.last().map_or(1, |last| last.id + 1)
    }

    pub(in crate::debug) fn add_breakpoint(
        &mut self,
        text: &str,
    ) -> Result<BreakpointId, Diagnostics> {
        let id = self.next_breakpoint();
        self.breakpoints.push(Breakpoint::parse(id, text, self.world())?);
        Ok(id)
    }

    pub(in crate::debug) fn delete_breakpoint(
        &mut self,
        id: Option<BreakpointId>,
    ) -> Result<(), Diagnostic> {
        remove(&mut self.breakpoints, id, |breakpoint| breakpoint.id, "breakpoint")
    }

    pub(crate) fn toggle_breakpoint(&mut self, place: &Place) {
        if self.breakpoints.iter().any(|breakpoint| breakpoint.place() == Some(place)) {
            self.breakpoints.retain(|breakpoint| breakpoint.place() != Some(place));
        } else {
            self.breakpoints.push(Breakpoint::at_line(self.next_breakpoint(), place));
        }
    }

    pub(in crate::debug) fn add_watch(&mut self, query: Term) {
        let id = self.watches.last().map_or(1, |last| last.id + 1);
        self.watches.push(Watch { id, agent: self.selected, query });
    }

    pub(in crate::debug) fn delete_watch(&mut self, id: Option<u32>) -> Result<(), Diagnostic> {
        remove(&mut self.watches, id, |watch| watch.id, "watch")
    }

    pub(crate) fn watches(&self) -> Vec<WatchView> {
        let view = |&Watch { id, agent, ref query }| {
            let value =
                match mind::answers(self.world(), agent, query).map(|answers| told(&answers)) {
                    Ok(lines) if lines.len() > WATCHED_ANSWERS => {
                        format!(
                            "{}; and {} more",
                            lines[..WATCHED_ANSWERS].join("; "),
                            lines.len() - WATCHED_ANSWERS
                        )
                    }
                    Ok(lines) => lines.join("; "),
                    Err(error) => error.title,
                };
            let clean = |text: &str| printable(text).into_owned();
            WatchView { id, agent, expression: clean(&voice::written(query)), value: clean(&value) }
        };
        self.watches.iter().map(view).collect()
    }
}
