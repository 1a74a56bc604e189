//! What a command answers, as text for a person and as JSON for a script.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::debug::Explanation;
use crate::files::{printable, printable_lines};

/// Each serialises as one JSON object.
#[derive(Clone, Debug)]
pub(crate) enum Reply {
    Explanation(Explanation),
    Report(Report),
}

#[derive(Clone, Debug)]
pub(crate) struct Report {
    text: String,
    data: Value,
}

impl Report {
    pub(super) fn new(text: impl AsRef<str>, data: Value) -> Self {
        Self { text: printable_lines(text.as_ref()).into_owned(), data }
    }

    /// One line an item, or `if_none`.
    pub(super) fn list(
        lines: impl IntoIterator<Item = String>,
        if_none: &str,
        data: Value,
    ) -> Self {
        let lines: Vec<_> = lines.into_iter().map(|line| printable(&line).into_owned()).collect();
        Self::new(if lines.is_empty() { if_none.to_owned() } else { lines.join("\n") }, data)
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
