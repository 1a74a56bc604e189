//! Passing a verdict on properties: over many runs, or over every run of a small plain system.

mod exhaustive;
mod finding;
mod frontier;
mod graph;
#[cfg(test)]
mod oracle;
mod problem;
mod sample;
mod search;
#[cfg(test)]
mod tests;
mod transition;

pub(crate) use self::exhaustive::prove;
pub(crate) use self::finding::{Finding, Verdict};
pub(crate) use self::problem::Problem;
pub(crate) use self::sample::{Sampling, sample};
pub(crate) use self::search::Bounds;
