//! Queries whose answers are shown at every stop.

use serde::Serialize;

use super::mind;
use super::phrases::{answer_lines, written};
use super::target::TargetState;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::AgentId;
use crate::files::{Diagnostic, printable};

/// How many answers a watch shows.
const WATCHED_ANSWERS: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Watches(Vec<Watch>);

#[derive(Clone)]
struct Watch {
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

impl Watches {
    pub fn add(&mut self, agent: AgentId, query: Term) {
        let id = self.0.last().map_or(1, |last| last.id + 1);
        self.0.push(Watch { id, agent, query });
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn delete(&mut self, id: u32) -> Result<(), Diagnostic> {
        let index = self.0.iter().position(|watch| watch.id == id);
        self.0.remove(index.ok_or_else(|| Diagnostic::error(format!("there is no watch {id}")))?);
        Ok(())
    }

    pub fn views(&self, target: &TargetState) -> Vec<WatchView> {
        let view = |&Watch { id, agent, ref query }| {
            let value = match mind::answers(target, agent, query).map(|it| answer_lines(&it)) {
                Ok(lines) if lines.len() > WATCHED_ANSWERS => {
                    let (shown, more) = lines.split_at(WATCHED_ANSWERS);
                    format!("{}; and {} more", shown.join("; "), more.len())
                }
                Ok(lines) => lines.join("; "),
                Err(error) => error.title,
            };
            let clean = |text: &str| printable(text).into_owned();
            WatchView { id, agent, expression: clean(&written(query)), value: clean(&value) }
        };
        self.0.iter().map(view).collect()
    }
}
