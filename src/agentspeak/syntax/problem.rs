//! A mistake in a text, before it is tied to a file.

use std::ops::Range;
use std::sync::Arc;

use crate::files::{Diagnostic, Source};

/// A range of bytes in a source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end.max(self.start))
    }

    /// The empty span just after this one, where something is missing.
    pub fn after(self) -> Self {
        Self::new(self.end, self.end)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub is_error: bool,
    pub title: String,
    pub span: Span,
    /// A second place in the same text that explains the first.
    pub related: Option<(Span, String)>,
    pub hint: String,
}

impl Problem {
    pub fn error(span: Span, title: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { is_error: true, title: title.into(), span, related: None, hint: hint.into() }
    }

    pub fn warning(span: Span, title: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(span, title, hint) }
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related = Some((span, label.into()));
        self
    }

    pub fn in_source(self, source: &Arc<Source>) -> Diagnostic {
        let new = if self.is_error { Diagnostic::error } else { Diagnostic::warning };
        let diagnostic = new(self.title).at(source, self.span.range()).hint(self.hint);
        match self.related {
            Some((span, label)) => diagnostic.label(source, span.range(), label),
            None => diagnostic,
        }
    }
}
