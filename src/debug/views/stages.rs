//! The stages of a reasoning cycle, as they are shown.

use serde::Serialize;

use crate::agentspeak::term::Location;
use crate::debug::history::Entry;
use crate::debug::place::Place;
use crate::debug::question::Question;
use crate::debug::time::{Moment, Tick};
use crate::files::printable;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CycleView {
    #[serde(rename = "cycle_moment")]
    pub moment: Moment,
    #[serde(rename = "cycle_tick")]
    pub tick: Tick,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Stage {
    pub kind: StageKind,
    pub lines: Vec<StageLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StageKind {
    Input,
    Beliefs,
    Event,
    Relevant,
    Applicable,
    Chosen,
    Intention,
    Step,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct StageLine {
    pub status: LineStatus,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    #[serde(skip)]
    pub question: Option<Question>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LineStatus {
    Selected,
    /// It passed this stage's test.
    Passed,
    Failed,
    Plain,
}

impl LineStatus {
    pub(crate) fn mark(self) -> char {
        match self {
            Self::Selected => '▶',
            Self::Passed => '✓',
            Self::Failed => '✗',
            Self::Plain => '·',
        }
    }
}

impl StageKind {
    pub(crate) const COUNT: usize = 8;

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Input => "Taken in",
            Self::Beliefs => "Beliefs",
            Self::Event => "Events",
            Self::Relevant => "Relevant",
            Self::Applicable => "Applicable",
            Self::Chosen => "Chosen",
            Self::Intention => "Intentions",
            Self::Step => "Executed",
        }
    }

    /// What AgentSpeak(L) does at this stage.
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Input => "The agent perceives its environment, and reads one message.",
            Self::Beliefs => "Each belief that is added or removed raises an event.",
            Self::Event => "The event selection function, S_E, takes one event from the queue.",
            Self::Relevant => "A plan is relevant if its trigger unifies with the event.",
            Self::Applicable => {
                "A relevant plan is applicable if its context follows from the beliefs."
            }
            Self::Chosen => {
                "The option selection function, S_O, picks one. It goes on top of the event's intention."
            }
            Self::Intention => {
                "The intention selection function, S_I, picks one intention that can run."
            }
            Self::Step => "One step of the plan on top of that intention is executed.",
        }
    }
}

pub(super) fn line(status: LineStatus, text: impl AsRef<str>) -> StageLine {
    StageLine { status, text: printable(text.as_ref()).into_owned(), place: None, question: None }
}

pub(super) fn plain(text: impl AsRef<str>) -> StageLine {
    line(LineStatus::Plain, text)
}

impl StageLine {
    pub(super) fn at(self, at: Location) -> Self {
        Self { place: Place::of(at), ..self }
    }

    pub(super) fn about(self, entry: &Entry) -> Self {
        Self { question: Some(Question::about(entry.id)), ..self }
    }
}
