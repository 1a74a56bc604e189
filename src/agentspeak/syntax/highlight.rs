//! What each piece of a source text is, for colouring it.

use std::ops::Range;

use super::lexer::tokenize;
use super::token::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    Comment,
    Keyword,
    Label,
    Goal,
    InternalAction,
    Atom,
    Variable,
    Number,
    String,
    Sign,
}

/// The byte ranges of `text` that are not blank, in order. Any text will do, however broken.
pub(crate) fn highlight(text: &str) -> Vec<(Range<usize>, Highlight)> {
    let mut pieces = Vec::new();
    let mut previous = Kind::End;
    for token in tokenize(text).0 {
        let word = &text[token.span.range()];
        let highlight = match token.kind {
            Kind::End => break,
            Kind::Comment => Highlight::Comment,
            Kind::Variable => Highlight::Variable,
            Kind::Number => Highlight::Number,
            Kind::String => Highlight::String,
            Kind::At => Highlight::Label,
            Kind::Bang | Kind::DoubleBang => Highlight::Goal,
            Kind::Name => match previous {
                Kind::At => Highlight::Label,
                Kind::Bang | Kind::DoubleBang => Highlight::Goal,
                _ if super::ast::is_dotted(word) => Highlight::InternalAction,
                _ => Highlight::Atom,
            },
            kind if kind.is_keyword() => Highlight::Keyword,
            _ => Highlight::Sign,
        };
        pieces.push((token.span.range(), highlight));
        previous = token.kind;
    }
    pieces
}
