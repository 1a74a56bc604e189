//! The one way a diagnostic is shown, in the shell and in the interface.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::is_unprintable;
use super::{Diagnostic, Diagnostics, Label, Severity, printable, printable_lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Styling {
    Plain,
    /// With ANSI colours.
    Coloured,
}

impl Diagnostic {
    /// The title, the source lines with their marks, the notes and the hint. No final line end.
    pub fn render(&self, styling: Styling) -> String {
        let level = match self.severity {
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let by_source = self.labels.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source));
        let report = Group::with_title(level.primary_title(printable_lines(&self.title)))
            .elements(by_source.enumerate().map(|(index, labels)| snippet(labels, index == 0)))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(printable_lines(note))))
            .elements(self.hint.iter().map(|hint| Level::HELP.message(printable_lines(hint))));
        let renderer = match styling {
            Styling::Plain => Renderer::plain(),
            Styling::Coloured => Renderer::styled(),
        };
        renderer.render(&[report]).trim_end().to_owned()
    }
}

impl Diagnostics {
    pub fn render(&self, styling: Styling) -> String {
        let each: Vec<_> = self.iter().map(|diagnostic| diagnostic.render(styling)).collect();
        each.join("\n\n")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Styling::Plain))
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Styling::Plain))
    }
}

impl std::error::Error for Diagnostics {}

/// Only the marked lines are handed over, so that many errors in a long file stay cheap.
fn snippet(labels: &[Label], starts_with_primary: bool) -> Snippet<'_, Annotation<'_>> {
    let source = &labels[0].source;
    let text = source.text();
    // The renderer panics on a span inside a character or past the end.
    let clamp = |label: &Label| {
        let start = text.floor_char_boundary(label.span.start).min(text.trim_end().len());
        start..text.ceil_char_boundary(label.span.end.clamp(start, text.trim_end().len()))
    };
    let lines =
        labels.iter().map(clamp).flat_map(|s| [s.start, s.end]).map(|at| source.line_of(at));
    let (first, last) = (lines.clone().min().unwrap_or(1), lines.max().unwrap_or(1));
    let shown = source.line_span(first).start..source.line_span(last).end;

    let annotations = labels.iter().enumerate().map(|(index, label)| {
        let is_primary = starts_with_primary && index == 0;
        let kind = if is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        let span = clamp(label);
        let message = (!label.message.is_empty()).then(|| printable(&label.message).into_owned());
        kind.span(span.start - shown.start..span.end - shown.start).label(message)
    });
    Snippet::source(mask_controls(&text[shown.clone()]))
        .path(printable(source.name()))
        .line_start(first)
        .annotations(annotations)
}

/// Keeps every byte where it was, so that spans still fit.
fn mask_controls(text: &str) -> String {
    let mask = |c: char| match c.len_utf8() {
        _ if !is_unprintable(c) || matches!(c, '\n' | '\t') => c,
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(mask).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::files::Source;

    #[test]
    fn a_report_names_the_place_and_shows_the_line() {
        let source = Source::new("bot.asl", "a.\n+!go <- mvoe.\n");
        let report =
            Diagnostic::error("no such action").label(&source, 11..15, "here").hint("try `move`");
        let text = report.to_string();
        for part in
            ["error: no such action", "bot.asl:2:9", "+!go <- mvoe.", "^^^^ here", "try `move`"]
        {
            assert!(text.contains(part), "{part} is missing from\n{text}");
        }
    }

    proptest! {
        #[test]
        fn any_span_of_any_text_renders_safely(
            text in "[a é漢\n\t\u{1b}\u{9b}\u{202e}]{0,12}", start in 0..40usize, end in 0..40usize,
        ) {
            let source = Source::new(&text, &text);
            let report = Diagnostic::error(&text).label(&source, start..end, &text).hint(&text);
            let shown = report.to_string();
            prop_assert_eq!(printable_lines(&shown), shown.as_str());
        }
    }
}
