//! A line of a source file.

use std::fmt;

use serde::Serialize;

use crate::agentspeak::term::Location;
use crate::files::printable;

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Place {
    /// The full name of the source.
    pub file: String,
    pub line: u32,
}

impl Place {
    pub(crate) fn of(at: Location) -> Option<Self> {
        (at != Location::NOWHERE).then(|| Self { file: at.file.as_str().to_owned(), line: at.line })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.rsplit('/').next().unwrap_or_default();
        write!(f, "{}:{}", printable(name), self.line)
    }
}
