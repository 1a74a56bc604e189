//! Colouring AgentSpeak. It goes by the look of each token and never refuses anything, since it
//! is given broken files and fragments of terms as well as programs.

use ratatui::text::{Line, Span};

use crate::tui::theme::{Theme, Tone};

const KEYWORDS: &[&str] =
    &["not", "if", "elif", "else", "for", "while", "div", "mod", "true", "false", "include"];
const TAB_WIDTH: usize = 4;

/// Colours the lines of one file, in order.
#[derive(Default)]
pub(crate) struct Highlighter {
    in_comment: bool,
}

/// Colours a term or a step.
pub(crate) fn highlight(code: &str, theme: &Theme) -> Vec<Span<'static>> {
    Highlighter::default().line(code, theme).spans
}

impl Highlighter {
    pub(crate) fn line(&mut self, line: &str, theme: &Theme) -> Line<'static> {
        let line = line.replace('\t', &" ".repeat(TAB_WIDTH));
        let mut spans = Vec::new();
        let mut rest = line.as_str();
        while let Some((length, tone)) = self.token(rest) {
            let (token, after) = rest.split_at(length);
            spans.push(theme.span(token.to_owned(), tone));
            rest = after;
        }
        spans.into()
    }

    /// The length in bytes and the meaning of the token that opens `text`.
    fn token(&mut self, text: &str) -> Option<(usize, Tone)> {
        let first = text.chars().next()?;
        let after = &text[first.len_utf8()..];
        if self.in_comment || text.starts_with("/*") {
            let end = text.find("*/");
            self.in_comment = end.is_none();
            return Some((end.map_or(text.len(), |at| at + 2), Tone::Comment));
        }
        let name_follows = after.starts_with(|next: char| next.is_alphabetic());
        Some(match first {
            '/' if after.starts_with('/') => (text.len(), Tone::Comment),
            '"' => (1 + string_length(after), Tone::Constant),
            '@' if name_follows => (1 + word_length(after), Tone::Taught),
            '.' if name_follows => (1 + word_length(after), Tone::InternalAction),
            '!' | '?' => (1 + word_length(after), Tone::Goal),
            '<' | ':' if after.starts_with('-') => (2, Tone::Strong),
            '0'..='9' => (number_length(text), Tone::Constant),
            _ if first == '_' || first.is_uppercase() => {
                (first.len_utf8() + word_length(after), Tone::Variable)
            }
            _ if first.is_alphabetic() => {
                let word = &text[..word_length(text)];
                (word.len(), if KEYWORDS.contains(&word) { Tone::Strong } else { Tone::Plain })
            }
            '(' | ')' | '[' | ']' | ',' | ';' | '.' | '{' | '}' => (1, Tone::Muted),
            _ => (first.len_utf8(), Tone::Plain),
        })
    }
}

fn word_length(text: &str) -> usize {
    text.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let whole = word_length(text);
    match text[whole..].strip_prefix('.') {
        Some(rest) if rest.starts_with(|next: char| next.is_ascii_digit()) => {
            whole + 1 + word_length(rest)
        }
        _ => whole,
    }
}

/// The length of a string's contents and closing quote.
fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let end = text.find(|next| {
        let closes = next == '"' && !escaped;
        escaped = next == '\\' && !escaped;
        closes
    });
    end.map_or(text.len(), |at| at + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn in_tone(lines: &[&str], tone: Tone) -> Vec<String> {
        let (theme, mut highlighter) = (Theme::default(), Highlighter::default());
        let spans = lines.iter().flat_map(|line| highlighter.line(line, &theme).spans);
        spans.filter(|span| span.style == theme.style(tone)).map(|span| span.to_string()).collect()
    }

    #[test]
    fn tokens_get_their_meanings() {
        let plan = [r#"+!go(Room) : odds(0.5) <- .print("a \" // b"); /* X"#, "Y */ !rest. // Z"];
        assert_eq!(in_tone(&plan, Tone::Goal), ["!go", "!rest"]);
        assert_eq!(in_tone(&plan, Tone::Variable), ["Room"]);
        assert_eq!(in_tone(&plan, Tone::Constant), ["0.5", r#""a \" // b""#]);
        assert_eq!(in_tone(&plan, Tone::Comment), ["/* X", "Y */", "// Z"]);
    }

    proptest! {
        #![proptest_config(crate::tui::testing::seeded(200))]
        #[test]
        fn no_text_is_lost(code in r#"[a-zA-Z0-9éÉ機_ /*"\\.@!?<:()-]{0,40}"#) {
            prop_assert_eq!(Line::from(highlight(&code, &Theme::default())).to_string(), code);
        }
    }
}
