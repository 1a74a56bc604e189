//! Properties: what must hold of a whole run, in terms of the agents' minds and the target's facts.

mod built_names;
mod evaluate;
mod formula;
mod gathering;
mod judge;
mod kinds;
mod monitor;
mod occasions;
mod parse;
mod run;
mod spelling;
mod step_views;
mod suspect;
mod vacuity;
mod variables;

pub(crate) use self::judge::{Breach, Pending};
pub(crate) use self::monitor::Monitor;
pub(crate) use self::parse::Property;
pub(crate) use self::run::{CutOff, Run, check_run, last_steps};
pub(crate) use self::step_views::StepViews;
pub(crate) use self::suspect::Suspect;
pub(crate) use self::vacuity::{Arisen, Vacuity};
