//! What the panes and the console list, all as of the session's present instant.

mod agents;
mod cycle;
mod decision;
mod log;
mod mail;
mod mind;
mod stages;
mod stops;
mod warnings;

pub(crate) use self::agents::{acting, files_of, role_label, source_text};
pub(crate) use self::cycle::last_cycle;
pub(crate) use self::decision::{UsedPlan, last_decision, pinned};
pub(crate) use self::log::{LogLine, Mark, MarkKind, Timeline, latest_lines, timeline};
pub(crate) use self::mail::{MessageLine, messages};
pub(crate) use self::mind::{changes, cursor};
pub(crate) use self::stages::{CycleView, LineStatus, Stage, StageKind};
pub(crate) use self::stops::{branch_views, watch_views};
pub(crate) use self::warnings::warnings;
