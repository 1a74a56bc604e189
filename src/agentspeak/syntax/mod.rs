//! From text to a syntax tree. Broken input gives a partial tree and a list of problems, never a
//! panic. Nothing here reads a file or knows what a program means.

pub(crate) mod ast;
mod body;
mod clause;
mod expression;
mod highlight;
mod jcm;
mod lexer;
mod mistakes;
mod parser;
mod problem;
pub(crate) mod project;
mod recovery;
#[cfg(test)]
mod tests;
mod token;
pub(crate) mod walk;

pub(crate) use highlight::{Highlight, highlight};
pub(crate) use lexer::MAX_TOKENS;
use parser::Parser;
pub(crate) use problem::{Problem, Span};

/// What could be read, and what was wrong with the rest.
pub(crate) struct Parsed<T> {
    pub tree: T,
    pub problems: Vec<Problem>,
    /// How many tokens the text had.
    pub size: usize,
}

/// Parses a whole `.asl` file.
pub(crate) fn parse_file(text: &str) -> Parsed<Vec<ast::Clause>> {
    let mut parser = Parser::new(text);
    let clauses = parser.file();
    parser.finish(clauses)
}

/// Parses text that holds one term or formula and nothing else.
pub(crate) fn parse_expression(text: &str) -> Parsed<Option<ast::Expr>> {
    let mut parser = Parser::new(text);
    let expression = parser.whole(Parser::expression);
    parser.finish(expression)
}

/// Parses what may stand between braces: a plan, a trigger, a rule or a plan body.
pub(crate) fn parse_code(text: &str) -> Parsed<Option<ast::Expr>> {
    let mut parser = Parser::new(text);
    let code = parser.whole(Parser::code);
    parser.finish(code)
}
