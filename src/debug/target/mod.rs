//! What the debugger runs: the [`Target`] interface, and the target that a plain system is.

mod dialogue;
mod edit;
mod event;
mod grid_report;
mod input;
mod interface;
mod state;
mod system;

pub(crate) use self::edit::Edit;
pub(crate) use self::event::{Event, EventCause, EventKind, FalseClaim, Outcome, Phrasing};
pub(crate) use self::input::{Input, SeatReply};
pub(crate) use self::interface::{
    Audience, Blocked, Declarations, FactKind, LogPoint, Objection, ObjectionKind, Profile, Step,
    Target, WhyNotScope, no_minds, no_seat,
};
pub(super) use self::state::StepRecord;
pub(crate) use self::state::{Clock, InjectedStep, TargetState};
pub(crate) use self::system::SystemTarget;
