//! What follows from an observation, and whether a claim is true.
//!
//! All but the turning points, [`Hindsight`] and `falsehood` start from one seat's [`Knowledge`], and so give nothing away.

mod alibis;
mod arguments;
mod claims;
mod deciding;
mod evidence;
mod exposure;
mod honesty;
mod knowledge;
mod leads;
mod lessons;
mod suspicions;
mod testimony;
#[cfg(test)]
mod tests;
mod turning_points;
mod whereabouts;

pub(crate) use self::alibis::{hearsay, likely_time_of_death};
pub(crate) use self::arguments::{arguments_from, sound_arguments, with_time_of_death};
pub(crate) use self::claims::{Verdict, check_claim, is_ruled_out};
pub(crate) use self::deciding::{Highlight, Hindsight};
pub(crate) use self::evidence::{Evidence, is_noteworthy, strongest_evidence, unreported_impostor};
pub(crate) use self::exposure::{Exposure, exposure};
pub(crate) use self::honesty::{Truth, falsehood};
pub(crate) use self::knowledge::Knowledge;
pub(crate) use self::leads::{Lead, lead};
pub(crate) use self::suspicions::{Doubts, Suspicion, suspicion};
pub(crate) use self::testimony::useful_statements;
pub(crate) use self::turning_points::{TurningPoint, turning_points};
pub(crate) use self::whereabouts::{
    Placement, death_window, own_route_start, placements, route_start,
};
pub(crate) use super::argument::Sound;
