//! Unit tests of agents: finding the `@[test]` plans of a file, running each and judging it.
//!
//! A test's run is a debugger target, so the debugger repeats it step for step.

mod agent;
mod conventions;
mod coverage;
mod file;
mod judge;
mod junit;
mod lint;
mod report;
mod run;

pub(crate) use self::agent::TestedAgent;
pub(crate) use self::coverage::{Coverage, CoverageReport};
pub(crate) use self::file::{Setup, Test, TestFile};
pub(crate) use self::judge::{FailureCause, MAX_CYCLES, judge};
pub(crate) use self::junit::junit;
pub(crate) use self::report::{FileReport, Status, TestReport, Totals, command};
