//! A statement that is being composed.

use crate::game::{SeatId, Tick};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StatementKind {
    Accuse,
    Vouch,
    WasIn,
    Saw,
    SawKill,
    SawVent,
    Ask,
    AskRoute,
}

impl StatementKind {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Accuse => "accuse…",
            Self::Vouch => "vouch…",
            Self::WasIn => "I was in…",
            Self::Saw => "I saw…",
            Self::SawKill => "I saw a kill…",
            Self::SawVent => "I saw a vent…",
            Self::Ask => "Where were you…",
            Self::AskRoute => "ask a route…",
        }
    }
}

/// A statement with some parts still to choose.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub kind: StatementKind,
    pub who: Option<SeatId>,
    pub tick: Option<Tick>,
}

impl Draft {
    pub(super) fn new(kind: StatementKind) -> Self {
        Self { kind, who: None, tick: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NoteKind {
    With,
    Alone,
    Camera,
    Died,
    Vitals,
    Tracked,
}

/// A claim that is being made up.
#[derive(Clone, Copy)]
pub(super) struct NoteDraft {
    pub kind: NoteKind,
    pub who: Option<SeatId>,
    pub tick: Option<Tick>,
    /// Whether it goes into an argument. If not, it is said.
    pub is_premise: bool,
}
