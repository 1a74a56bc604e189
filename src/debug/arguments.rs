//! Splitting a command line into words and terms.

use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::{Form, Location, StepKind, Term};
use crate::files::Diagnostics;

/// The first word of `line` and what follows it. Spaces inside brackets or quotes do not end a word.
pub(super) fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let mut depth = 0_usize;
    let mut quote = None;
    let mut escaped = false;
    for (at, character) in line.char_indices() {
        match (quote, character) {
            (Some(_), _) if escaped => escaped = false,
            (Some(_), '\\') => escaped = true,
            (Some(opening), _) if character == opening => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) if depth == 0 && character.is_whitespace() => {
                return (&line[..at], line[at..].trim_start());
            }
            (None, _) => {}
        }
    }
    (line, "")
}

/// Every word of `line`.
pub(super) fn words(line: &str) -> Vec<&str> {
    let mut rest = line;
    std::iter::from_fn(|| {
        let (word, after) = first_word(rest);
        rest = after;
        (!word.is_empty()).then_some(word)
    })
    .collect()
}

/// `line` before and after the first word that is `keyword`.
pub(super) fn split_at_keyword<'a>(line: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let line = line.trim();
    let mut rest = line;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word == keyword {
            return (line[..line.len() - rest.len()].trim_end(), Some(after));
        }
        rest = after;
    }
    (line, None)
}

/// A term or a formula, or with its sign a goal or a change of belief: `!g`, `+b`.
pub(super) fn term(text: &str) -> Result<Term, Diagnostics> {
    let text = text.trim().trim_end_matches('.');
    let step =
        |kind, literal| Ok(Term::form(Form::Step(kind), Location::NOWHERE, [parse_term(literal)?]));
    match text.split_at_checked(1).unwrap_or_default() {
        _ if text.starts_with("+!") => step(StepKind::Achieve, &text[2..]),
        ("!", goal) => step(StepKind::Achieve, goal),
        ("+", belief) => step(StepKind::Add, belief),
        ("-", belief) if belief.starts_with(char::is_alphabetic) => step(StepKind::Remove, belief),
        _ => parse_term(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_with_spaces_is_one_word() {
        assert_eq!(
            words(r#" s(a, [1, 2]) say("a ) \" b")  3 "#),
            ["s(a, [1, 2])", r#"say("a ) \" b")"#, "3"]
        );
    }

    #[test]
    fn a_keyword_inside_a_term_does_not_split() {
        assert_eq!(
            split_at_keyword("action f(a, if ) if x & y", "if"),
            ("action f(a, if )", Some("x & y"))
        );
        assert_eq!(split_at_keyword("action iffy", "if"), ("action iffy", None));
    }
}
