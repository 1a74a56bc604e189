//! What a command answers, as text for a person and as JSON for a script.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::debug::report::Report;
use crate::debug::why::Explanation;

/// Each serialises as one JSON object.
#[derive(Clone, Debug)]
pub(crate) enum Reply {
    Explanation(Explanation),
    Report(Report),
}

impl Reply {
    /// The line that says so, if it is that of a move that ended at a breakpoint.
    pub(crate) fn breakpoint_line(&self) -> Option<&str> {
        let Self::Report(report) = self else { return None };
        report.text.lines().next().filter(|_| report.data["stop"] == "breakpoint")
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Explanation(explanation) => explanation.fmt(f),
            Self::Report(report) => f.write_str(&report.text),
        }
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Explanation(explanation) => explanation.serialize(serializer),
            Self::Report(report) => report.data.serialize(serializer),
        }
    }
}
