//! The cursor that every part of the grammar shares.

use super::lexer::tokenize;
use super::token::{Kind, Token};
use super::{Parsed, Problem, Span};

/// How deeply terms and blocks may nest, which bounds every recursion over a syntax tree.
pub(crate) const MAX_NESTING: usize = 128;

/// Past this many problems a text is surely not AgentSpeak, and more would help nobody.
const MAX_PROBLEMS: usize = 200;

/// A part could not be read; the reason has been recorded.
pub(crate) struct Failed;

pub(crate) type Parse<T> = Result<T, Failed>;

pub(crate) struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    pub(super) position: usize,
    pub(super) depth: usize,
    /// The token at which the parser last failed or resumed. A second error there is an echo.
    pub(super) troubled: Option<usize>,
    /// How far the clause being read is indented.
    pub(super) clause_indent: usize,
    /// The depth of the body formula being read, at which a line break may stand for `;`.
    pub(super) step_depth: Option<usize>,
    /// Names given to `register_function`, which are numbers although they look like beliefs.
    pub(super) functions: Vec<String>,
    problems: Vec<Problem>,
    failures: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut tokens, problems) = tokenize(text);
        tokens.retain(|token| token.kind != Kind::Comment);
        Self {
            text,
            tokens,
            position: 0,
            depth: 0,
            troubled: None,
            clause_indent: 0,
            step_depth: None,
            functions: Vec::new(),
            problems,
            failures: 0,
        }
    }

    pub fn finish<T>(mut self, tree: T) -> Parsed<T> {
        self.problems.sort_by_key(|problem| problem.span.start);
        if let Some(first_unshown) = self.problems.get(MAX_PROBLEMS).map(|problem| problem.span) {
            let unshown = self.problems.split_off(MAX_PROBLEMS);
            let title = "there are more problems from here on";
            let mut summary = Problem::warning(first_unshown, title, "fix those above first");
            summary.is_error = unshown.iter().any(|problem| problem.is_error);
            self.problems.push(summary);
        }
        Parsed { tree, problems: self.problems, size: self.tokens.len() }
    }

    /// Reads `part`, which must be the whole text but for a final full stop.
    pub(super) fn whole<T>(&mut self, part: fn(&mut Self) -> Parse<T>) -> Option<T> {
        let tree = part(self).ok()?;
        self.eat(Kind::FullStop);
        if !self.at(Kind::End) {
            self.unexpected("nothing more", "give one term, such as `at(home)`");
        }
        Some(tree)
    }

    pub(super) fn token_at(&self, position: usize) -> Token {
        self.tokens[position.min(self.tokens.len() - 1)]
    }

    pub(super) fn peek(&self) -> Token {
        self.token_at(self.position)
    }

    pub(super) fn previous(&self) -> Token {
        self.token_at(self.position.saturating_sub(1))
    }

    pub(super) fn ahead(&self, distance: usize) -> Kind {
        self.token_at(self.position + distance).kind
    }

    pub(super) fn text_of(&self, token: Token) -> &'a str {
        &self.text[token.span.range()]
    }

    pub(super) fn at(&self, kind: Kind) -> bool {
        self.peek().kind == kind
    }

    pub(super) fn word_ahead(&self, distance: usize, word: &str) -> bool {
        self.text_of(self.token_at(self.position + distance)) == word
    }

    pub(super) fn advance(&mut self) -> Token {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    /// From `start` to the last token read.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    pub(super) fn expect(&mut self, kind: Kind, hint: &str) -> Parse<Token> {
        if self.at(kind) {
            Ok(self.advance())
        } else {
            Err(self.unexpected(&format!("`{}`", kind.spelling()), hint))
        }
    }

    /// Records a problem that does not stop the parser.
    pub(super) fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// Records why the parser cannot go on from this token, unless that is already known.
    pub(super) fn fail(&mut self, problem: Problem) -> Failed {
        let lexer_knows = self.at(Kind::Invalid) || self.previous().kind == Kind::Invalid;
        if self.troubled.replace(self.position) != Some(self.position) && !lexer_knows {
            self.report(problem);
        }
        self.failures += 1;
        if self.failures > MAX_PROBLEMS {
            self.position = self.tokens.len() - 1;
            self.troubled = Some(self.position);
        }
        Failed
    }

    /// Goes one level deeper. The caller restores `depth`, as [`Self::nested`] does.
    pub(super) fn descend(&mut self) -> Parse<()> {
        self.depth += 1;
        if self.depth <= MAX_NESTING {
            return Ok(());
        }
        let title = format!("this is nested more than {MAX_NESTING} levels deep");
        let hint = "split it into several terms or plans";
        Err(self.fail(Problem::error(self.peek().span, title, hint)))
    }

    pub(super) fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let depth = self.depth;
        let result = self.descend().and_then(|()| part(self));
        self.depth = depth;
        result
    }

    /// One or more of `part`, with `separator` between them.
    pub(super) fn separated<T>(
        &mut self,
        separator: Kind,
        part: fn(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let mut parts = vec![part(self)?];
        while self.eat(separator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }
}
