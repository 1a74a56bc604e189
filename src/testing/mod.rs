//! Unit tests of agents: finding the `@[test]` plans of a file, running each and judging it.
//!
//! A test's run is a debugger target, so the debugger repeats it step for step.

mod coverage;
mod file;
mod judge;
mod junit;
mod report;
mod run;

pub(crate) use self::coverage::{Coverage, CoverageReport};
pub(crate) use self::file::{Test, TestFile, files_under};
pub(crate) use self::judge::{MAX_CYCLES, judge};
pub(crate) use self::junit::junit;
pub(crate) use self::report::{FileReport, Status, TestReport, Totals, command};
