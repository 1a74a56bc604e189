//! A rough reading of RON as tokens, for what `ron` does not report: where a field or a value
//! stands, numbers that are not finite, and keys given twice.

use std::collections::BTreeSet;

use super::Span;

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// Words, numbers, strings and single marks, without comments.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..].trim_start();
            let start = text.len() - rest.len();
            at = start + token_length(rest)?;
            if !rest.starts_with("//") && !rest.starts_with("/*") {
                return Some(Token { text: &text[start..at], span: start..at });
            }
        }
    })
}

fn token_length(rest: &str) -> Option<usize> {
    let first = rest.chars().next()?;
    let through = |skip: usize, end: &str| rest[skip..].find(end).map(|at| skip + at + end.len());
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '+' | '-');
    let after_hashes = rest.strip_prefix('r').map(|raw| raw.trim_start_matches('#'));
    let length = if rest.starts_with("//") {
        through(2, "\n")
    } else if rest.starts_with("/*") {
        through(2, "*/")
    } else if let Some(quoted) = after_hashes.filter(|after| after.starts_with('"')) {
        let opening = rest.len() - quoted.len();
        through(opening + 1, &format!("\"{}", &rest[1..opening]))
    } else if matches!(first, '"' | '\'') {
        let mut escaped = false;
        let closes = |c: char| {
            let closes = c == first && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        };
        rest[1..].find(closes).map(|at| at + 2)
    } else if in_word(first) {
        rest.find(|c| !in_word(c))
    } else {
        Some(first.len_utf8())
    };
    Some(length.unwrap_or(rest.len()))
}

/// Each `key: value`, as the key and the first token of the value.
pub(super) fn fields(text: &str) -> impl Iterator<Item = (Token<'_>, Token<'_>)> {
    let mut recent: [Option<Token<'_>>; 2] = [None, None];
    tokens(text).filter_map(move |token| {
        let [key, mark] = std::mem::take(&mut recent);
        let is_field = mark.as_ref().is_some_and(|mark| mark.text == ":");
        recent = [mark, Some(token.clone())];
        Some((key.filter(|_| is_field)?, token))
    })
}

/// The name of the last field that starts before a byte.
pub(super) fn field_before(text: &str, offset: usize) -> Option<&str> {
    let earlier = fields(text).take_while(|(_, value)| value.span.start <= offset);
    earlier.last().map(|(key, _)| key.text.trim_matches('"'))
}

pub(super) fn first_non_finite(text: &str) -> Option<Token<'_>> {
    tokens(text).find(|token| {
        let number = token.text.trim_end_matches("f32").trim_end_matches("f64");
        let word = number.trim_start_matches(['+', '-']);
        let is_number =
            matches!(word, "NaN" | "inf") || word.starts_with(|c: char| !c.is_alphabetic());
        is_number && number.parse::<f64>().is_ok_and(|number| !number.is_finite())
    })
}

/// The second use of a key in one `{ … }`.
pub(super) fn first_repeated_key(text: &str) -> Option<Token<'_>> {
    let mut open: Vec<Option<BTreeSet<&str>>> = Vec::new();
    let mut previous: Option<Token<'_>> = None;
    for token in tokens(text) {
        match (token.text, open.last_mut(), &previous) {
            ("{", ..) => open.push(Some(BTreeSet::new())),
            ("(" | "[", ..) => open.push(None),
            (")" | "]" | "}", ..) => drop(open.pop()),
            (":", Some(Some(keys)), Some(key)) if key.text != ")" && !keys.contains(key.text) => {
                keys.insert(key.text);
            }
            (":", Some(Some(_)), Some(key)) if key.text != ")" => return previous,
            _ => {}
        }
        previous = Some(token);
    }
    None
}
