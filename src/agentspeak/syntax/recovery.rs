//! Guessing where steps and clauses begin when the punctuation does not say, so that one mistake
//! gives one message and the rest of the file is still read.

use super::Problem;
use super::ast::{Expr, ExprKind, is_dotted};
use super::parser::{Parse, Parser};
use super::token::Kind;

/// How many tokens a guess may rest on, which keeps recovery from taking quadratic time.
const LOOKAHEAD: usize = 200;

/// What the text from the cursor on looks like.
#[derive(PartialEq)]
enum Upcoming {
    Step,
    Clause,
    /// Such as `!go.` at the margin, which may be a last step or an initial goal.
    Either,
}

impl Parser<'_> {
    /// Whether signs that only a plan can start with stand `distance` tokens ahead.
    pub(super) fn at_plan_sign(&self, distance: usize) -> bool {
        matches!(
            (self.ahead(distance), self.ahead(distance + 1)),
            (Kind::At | Kind::Caret, _) | (Kind::Plus | Kind::Minus, Kind::Bang | Kind::Question)
        )
    }

    /// Whether `+b`, `-b` or the like stands `distance` tokens ahead, and cannot be arithmetic.
    pub(super) fn belief_change_ahead(&self, distance: usize) -> bool {
        let is_belief = |distance| {
            let token = self.token_at(self.position + distance);
            let name = self.text_of(token);
            let is_function = is_dotted(name) || self.functions.iter().any(|known| known == name);
            token.kind == Kind::Tilde || token.kind == Kind::Name && !is_function
        };
        matches!(self.ahead(distance), Kind::Plus | Kind::Minus)
            && match self.ahead(distance + 1) {
                Kind::Less | Kind::Greater => true,
                Kind::Plus | Kind::Minus => is_belief(distance + 2),
                _ => is_belief(distance + 1),
            }
    }

    /// Whether the `+` or `-` at the start of a line begins something new, or goes on with a sum.
    pub(super) fn sign_starts_step(&self, left: &Expr) -> bool {
        if self.peek().indent.is_none() || !matches!(self.peek().kind, Kind::Plus | Kind::Minus) {
            return false;
        }
        let may_be_number = match &left.kind {
            ExprKind::Literal(literal) => {
                let name = literal.name.text.as_str();
                literal.is_variable()
                    || matches!(name, ".length" | ".count")
                    || is_dotted(name) && !name.starts_with('.')
                    || self.functions.iter().any(|known| known == name)
            }
            ExprKind::Number(_) | ExprKind::Negative(_) | ExprKind::Arithmetic(..) => true,
            _ => false,
        };
        let outermost = self.depth == 0 || self.step_depth == Some(self.depth);
        self.at_plan_sign(0) || outermost && (!may_be_number || self.belief_change_ahead(0))
    }

    fn upcoming(&self) -> Upcoming {
        let Some(indent) = self.peek().indent else { return Upcoming::Step };
        let is_directive = self.at(Kind::OpenBrace) && self.ahead(1) == Kind::Name;
        if self.at_plan_sign(0) || is_directive && indent <= self.clause_indent {
            return Upcoming::Clause;
        }
        let may_be_clause = match self.peek().kind {
            Kind::Plus | Kind::Minus | Kind::Bang | Kind::Tilde => true,
            Kind::Name => !is_dotted(self.text_of(self.peek())),
            _ => false,
        };
        if !may_be_clause {
            return Upcoming::Step;
        }
        let mut depth = 0_usize;
        for position in (self.position + 1..).take(LOOKAHEAD) {
            let token = self.token_at(position);
            match token.kind {
                Kind::Arrow if depth == 0 && self.at(Kind::Name) => break,
                Kind::Colon | Kind::Arrow | Kind::Neck if depth == 0 => return Upcoming::Clause,
                Kind::Ampersand | Kind::Bar if depth == 0 => break,
                Kind::FullStop if indent <= self.clause_indent => return Upcoming::Either,
                Kind::FullStop | Kind::Semicolon | Kind::End => break,
                _ if depth == 0 && token.indent.is_some() => break,
                Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace => depth += 1,
                Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace if depth == 0 => break,
                Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace => depth -= 1,
                _ => {}
            }
        }
        Upcoming::Step
    }

    /// Whether a line begins here with something that can only be a new clause.
    pub(super) fn at_new_clause(&self) -> bool {
        self.upcoming() == Upcoming::Clause
    }

    pub(super) fn at_end_of_body(&self) -> bool {
        let closed = matches!(
            self.peek().kind,
            Kind::FullStop | Kind::CloseBrace | Kind::CloseParen | Kind::End
        );
        // The first thing in the braces of a term may well be the head of a plan or a rule.
        let opens = self.position == 0 || self.previous().kind == Kind::OpenBrace;
        closed || !opens && self.at_new_clause()
    }

    /// Decides what a step with no `;` after it means, and tells whether the body goes on.
    pub(super) fn missing_semicolon(&mut self) -> Parse<bool> {
        let is_head = self.depth > 0 && (self.at_plan_part() || self.at(Kind::Neck));
        if is_head || self.at_end_of_body() {
            return Ok(false);
        }
        let gap = self.previous().span.after();
        let next = self.peek();
        if next.indent.is_none() || !self.at_step() {
            return Err(self.stray_after_step());
        }
        if self.depth == 0 && self.upcoming() == Upcoming::Either {
            let hint = "add `.` if the plan ends here, or `;` if the next line belongs to it";
            self.fail(Problem::error(gap, "missing `.` or `;`", hint));
            return Ok(false);
        }
        let hint = "add `;`: the next line is read as the next step, but Jason would refuse it";
        self.report(Problem::warning(gap, "missing `;` between two steps", hint));
        Ok(true)
    }

    pub(super) fn at_step(&self) -> bool {
        use Kind::*;
        matches!(self.peek().kind, Name | Variable | Bang | DoubleBang | Question | Plus | Minus)
            || matches!(self.peek().kind, If | For | While | Tilde)
    }

    /// Skips the broken step that began at token `start`, and tells whether the body goes on.
    pub(super) fn skip_step(&mut self, start: usize) -> bool {
        let failed_at = self.position;
        let mut braces =
            (start..failed_at).fold(0_usize, |open, position| match self.token_at(position).kind {
                Kind::OpenBrace => open + 1,
                Kind::CloseBrace => open.saturating_sub(1),
                _ => open,
            });
        let more = loop {
            let after_spoilt_line = self.position > failed_at
                && self.previous().kind == Kind::Invalid
                && self.peek().indent.is_some();
            match self.peek().kind {
                Kind::End | Kind::FullStop => break false,
                _ if self.position > start && self.at_new_clause() => break false,
                _ if after_spoilt_line && braces == 0 && self.at_step() => break true,
                Kind::CloseBrace if braces == 0 => break false,
                Kind::CloseBrace => braces -= 1,
                Kind::OpenBrace => braces += 1,
                Kind::Semicolon if braces == 0 => {
                    self.advance();
                    break true;
                }
                _ => {}
            }
            self.advance();
        };
        if !more || self.at_new_clause() {
            self.troubled = Some(self.position);
        }
        more
    }

    /// Skips the broken clause that began at token `start`, still looking for errors in its body.
    pub(super) fn skip_clause(&mut self, start: usize) {
        loop {
            let at_margin = self.peek().indent.is_some_and(|indent| indent <= self.clause_indent);
            let begins_clause = self.at_new_clause()
                || self.upcoming() == Upcoming::Either
                || at_margin && self.previous().kind == Kind::Invalid;
            if self.at(Kind::End) || self.position > start && begins_clause {
                return;
            }
            match self.advance().kind {
                Kind::FullStop => return,
                Kind::Arrow if !self.at(Kind::Number) => drop(self.body()),
                _ => {}
            }
        }
    }

    pub(super) fn skip_extra(&mut self, sign: Kind) {
        let start = self.peek().span;
        if self.at(sign) {
            while self.eat(sign) {}
            let title = format!("this `{}` is not needed", sign.spelling());
            let hint = "remove it: it is ignored here, but Jason would refuse it";
            self.report(Problem::warning(self.since(start), title, hint));
        }
    }
}
