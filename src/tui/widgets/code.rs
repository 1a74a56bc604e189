//! AgentSpeak in colour.

use ratatui::text::{Line, Span};

use crate::agentspeak::syntax::{self, Highlight};
use crate::agentspeak::term::Term;
use crate::files::printable;
use crate::tui::theme::{Theme, Tone};

const TAB: &str = "    ";
/// No pane has room for more of one term, and colouring a huge list would be slow.
const LONGEST_TERM: usize = 400;

/// A source text, line by line.
pub(crate) fn source(text: &str, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = vec![Line::default()];
    let mut add = |piece: &str, tone: Tone| {
        for (index, part) in piece.split('\n').enumerate() {
            if index > 0 {
                lines.push(Line::default());
            }
            if let Some(line) = lines.last_mut().filter(|_| !part.is_empty()) {
                line.push_span(theme.span(printable(&part.replace('\t', TAB)).into_owned(), tone));
            }
        }
    };
    let mut done = 0;
    for (range, highlight) in syntax::highlight(text) {
        add(&text[done..range.start], Tone::Plain);
        done = range.end;
        add(&text[range], tone(highlight));
    }
    add(&text[done..], Tone::Plain);
    lines.pop_if(|line| line.spans.is_empty());
    lines
}

/// A fragment of code, on one line.
pub(crate) fn highlight(code: &str, theme: &Theme) -> Vec<Span<'static>> {
    let mut code = printable(code).into_owned();
    if code.len() > LONGEST_TERM {
        code.truncate(code.floor_char_boundary(LONGEST_TERM));
        code.push('…');
    }
    source(&code, theme).pop().map(|line| line.spans).unwrap_or_default()
}

/// A term as a person would write it.
pub(crate) fn term(term: &Term, theme: &Theme) -> Vec<Span<'static>> {
    highlight(&format!("{term:#.LONGEST_TERM$}"), theme)
}

fn tone(highlight: Highlight) -> Tone {
    match highlight {
        Highlight::Comment => Tone::Comment,
        Highlight::Keyword => Tone::Strong,
        Highlight::Label => Tone::Taught,
        Highlight::Goal => Tone::Goal,
        Highlight::InternalAction => Tone::InternalAction,
        Highlight::Atom => Tone::Plain,
        Highlight::Variable => Tone::Variable,
        Highlight::Number | Highlight::String => Tone::Constant,
        Highlight::Sign => Tone::Muted,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_comment_keeps_its_colour_across_lines() {
        let theme = Theme::default();
        let lines = source("a. /* one\n\ttwo\x1b */ !b.\n", &theme);
        assert_eq!(lines.len(), 2);
        assert_eq!(lines[1].spans[0], theme.span("    two\\u{1b} */", Tone::Comment));
    }

    proptest! {
        #![proptest_config(crate::tui::testing::seeded(200))]
        #[test]
        fn no_text_is_lost(code in r#"[a-zA-Z0-9éÉ機_ /*"\\.@!?<:()-]{0,40}"#) {
            prop_assert_eq!(Line::from(highlight(&code, &Theme::default())).to_string(), code);
        }
    }
}
