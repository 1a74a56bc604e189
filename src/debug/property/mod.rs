//! Properties: what must hold of a whole run, in terms of the agents' minds and the target's facts.

mod evaluate;
mod formula;
mod judge;
mod monitor;
mod parse;
mod run;
mod spelling;
mod vacuity;

pub(crate) use self::evaluate::View;
pub(crate) use self::formula::Reads;
pub(crate) use self::judge::Pending;
pub(crate) use self::monitor::{Breach, Monitor};
pub(crate) use self::parse::Property;
pub(crate) use self::run::{Run, check_run, last_steps};
pub(crate) use self::vacuity::{Arisen, Vacuity};
