//! Histories, explanations, breakpoints and the console, for any [`Target`]. Draws nothing.
//!
//! Explanations are recorded, never invented: each comes from the interpreter's own trace, or from
//! a state as it was. Looking never changes a run.

mod arguments;
mod branches;
mod breakpoint;
mod breakpoint_list;
mod compare;
mod console;
mod history;
mod input_script;
mod mind;
mod names;
mod navigate;
mod origin;
mod pattern;
mod phrases;
mod place;
mod property;
mod property_watch;
mod question;
mod read_only;
mod report;
mod search;
mod seat_programs;
mod session;
mod target;
mod time;
mod transcript;
mod views;
mod watches;
mod what_if;
mod why;
mod wording;

pub(crate) use self::compare::compare;
pub(crate) use self::console::{Reply, complete, execute, unfold_fully};
pub(crate) use self::history::{History, Position};
pub(crate) use self::input_script::{InputScript, Scripted};
#[cfg(test)]
pub(crate) use self::mind::{explain, status};
pub(crate) use self::names::{Bare, Names, undefined_among};
pub(crate) use self::navigate::{
    back, forward, forward_unless_slow, goto_moment, goto_tick, reverse, run,
};
pub(crate) use self::origin::{Origin, new_history};
pub(crate) use self::phrases::{dated, listed};
pub(crate) use self::place::Place;
pub(crate) use self::property::{
    Arisen, Breach, CutOff, Pending, Property, Run, StepViews, Vacuity, check_run, last_steps,
};
#[cfg(test)]
pub(crate) use self::question::FollowUp;
pub(crate) use self::question::Question;
pub(crate) use self::read_only::{READ_ONLY, ReadOnlyRun};
pub(crate) use self::report::{Report, columns};
pub(crate) use self::search::Search;
pub(crate) use self::seat_programs::SeatPrograms;
pub(crate) use self::session::Session;
pub(crate) use self::target::{
    Audience, Blocked, Clock, Declarations, Edit, Event, EventCause, FactKind, FalseClaim,
    InjectedStep, Input, LogPoint, Objection, ObjectionKind, Outcome, Phrasing, Profile, SeatReply,
    Step, SystemTarget, Target, TargetState, WhyNotScope, no_minds, no_seat,
};
pub(crate) use self::time::{Moment, StepSize, Stop, Tick};
pub(crate) use self::transcript::transcript;
pub(crate) use self::views::{
    CycleView, LineStatus, LogLine, Mark, MarkKind, MessageLine, Stage, StageKind, Timeline,
    UsedPlan, acting, branch_views, changes, cursor, files_of, last_cycle, last_decision,
    latest_lines, messages, pinned, role_label, source_text, timeline, warnings, watch_views,
};
pub(crate) use self::watches::WatchView;
pub(crate) use self::what_if::apply;
pub(crate) use self::why::{Explanation, Node, NodeKind, ask, sparkline, unfold};
