//! Terms and formulas.

use super::ast::{Expr, ExprKind, List, Literal, Word};
use super::lexer::string_value;
use super::parser::{Parse, Parser};
use super::token::Kind;
use super::{Problem, Span};
use crate::agentspeak::term::{Operator, Relation};

fn relation(kind: Kind) -> Option<Relation> {
    Some(match kind {
        Kind::Less => Relation::Less,
        Kind::LessEqual => Relation::LessOrEqual,
        Kind::Greater => Relation::Greater,
        Kind::GreaterEqual => Relation::GreaterOrEqual,
        Kind::Equal => Relation::Equal,
        Kind::NotEqual => Relation::NotEqual,
        Kind::Unify => Relation::Unify,
        Kind::Univ => Relation::Univ,
        _ => return None,
    })
}

/// An operator, how tightly it holds what is on its left, and how tightly what is on its right.
fn arithmetic(kind: Kind) -> Option<(Operator, u8, u8)> {
    Some(match kind {
        Kind::Plus => (Operator::Add, 1, 2),
        Kind::Minus => (Operator::Subtract, 1, 2),
        Kind::Star => (Operator::Multiply, 2, 3),
        Kind::Slash => (Operator::Divide, 2, 3),
        Kind::Div => (Operator::Div, 2, 3),
        Kind::Mod => (Operator::Mod, 2, 3),
        Kind::DoubleStar => (Operator::Power, 3, 3),
        _ => return None,
    })
}

fn joined(mut parts: Vec<Expr>, join: fn(Vec<Expr>) -> ExprKind) -> Expr {
    match parts.as_slice() {
        [first, .., last] => Expr { span: first.span.to(last.span), kind: join(parts) },
        _ => parts.swap_remove(0),
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parse<Expr> {
        Ok(joined(self.separated(Kind::Bar, Self::conjunction)?, ExprKind::Or))
    }

    fn conjunction(&mut self) -> Parse<Expr> {
        Ok(joined(self.separated(Kind::Ampersand, Self::negation)?, ExprKind::And))
    }

    fn negation(&mut self) -> Parse<Expr> {
        let start = self.peek().span;
        let negated = self.eat(Kind::Not);
        let formula = self.comparison()?;
        Ok(if negated { self.node(start, ExprKind::Not(Box::new(formula))) } else { formula })
    }

    fn comparison(&mut self) -> Parse<Expr> {
        let left = self.arithmetic(0)?;
        let Some(operator) = relation(self.peek().kind) else { return Ok(left) };
        self.advance();
        let right = self.arithmetic(0)?;
        if relation(self.peek().kind).is_some() {
            let hint = "join two comparisons with `&`, as in `1 < X & X < 9`";
            let problem = Problem::error(self.peek().span, "comparisons do not chain", hint);
            return Err(self.fail(problem));
        }
        Ok(self.node(left.span, ExprKind::Relation(operator, Box::new([left, right]))))
    }

    fn arithmetic(&mut self, tightness: u8) -> Parse<Expr> {
        let left = self.signed()?;
        let (depth, step_depth) = (self.depth, self.step_depth);
        let result = self.operators(left, tightness);
        (self.depth, self.step_depth) = (depth, step_depth);
        result
    }

    /// Each operator deepens the tree, so each counts against the limit on nesting.
    fn operators(&mut self, mut left: Expr, tightness: u8) -> Parse<Expr> {
        while let Some((operator, on_left, on_right)) = arithmetic(self.peek().kind) {
            if on_left < tightness || self.sign_starts_step(&left) {
                break;
            }
            self.advance();
            if self.step_depth == Some(self.depth) {
                self.step_depth = Some(self.depth + 1);
            }
            self.descend()?;
            let right = self.arithmetic(on_right)?;
            self.check_operand(&left);
            self.check_operand(&right);
            left = self.node(left.span, ExprKind::Arithmetic(operator, Box::new([left, right])));
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parse<Expr> {
        if !matches!(self.peek().kind, Kind::Plus | Kind::Minus) {
            return self.primary();
        }
        let sign = self.advance();
        let operand = self.nested(Self::primary)?;
        self.check_operand(&operand);
        let kind = match operand.kind {
            kind if sign.kind == Kind::Plus => kind,
            ExprKind::Number(number) => ExprKind::Number(-number),
            _ => ExprKind::Negative(Box::new(operand)),
        };
        Ok(self.node(sign.span, kind))
    }

    pub(super) fn primary(&mut self) -> Parse<Expr> {
        let token = self.peek();
        let kind = match token.kind {
            Kind::Number => {
                self.advance();
                ExprKind::Number(self.text_of(token).parse().unwrap_or(f64::NAN))
            }
            Kind::String => {
                self.advance();
                ExprKind::String(string_value(self.text_of(token)))
            }
            Kind::OpenBracket => ExprKind::List(self.list()?),
            Kind::OpenParen => self.enclosed(Kind::CloseParen, Self::expression)?.kind,
            Kind::OpenBrace => self.enclosed(Kind::CloseBrace, Self::code)?.kind,
            Kind::Name | Kind::Variable | Kind::Tilde | Kind::DoubleColon => {
                return self.literal().map(Expr::from);
            }
            _ => return Err(self.unexpected("a term", "a name, variable, number, string or list")),
        };
        Ok(self.node(token.span, kind))
    }

    pub(super) fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// Reads the opening bracket that comes next, then `part`, then the `closing` bracket.
    pub(super) fn enclosed<T>(
        &mut self,
        closing: Kind,
        part: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<T> {
        let opening = self.advance();
        let inside = self.nested(part)?;
        if self.eat(closing) { Ok(inside) } else { Err(self.unclosed(opening, closing)) }
    }

    pub(super) fn list(&mut self) -> Parse<List> {
        self.enclosed(Kind::CloseBracket, |parser| {
            let mut list = List::default();
            if !matches!(parser.peek().kind, Kind::CloseBracket | Kind::Bar) {
                list.items = parser.separated(Kind::Comma, |parser| parser.arithmetic(0))?;
            }
            if parser.eat(Kind::Bar) {
                parser.list_tail(&mut list)?;
            }
            if relation(parser.peek().kind).is_some() || parser.at(Kind::Ampersand) {
                let title = "a formula inside a list needs parentheses";
                let hint = "write `[(1 < 2)]`, not `[1 < 2]`";
                return Err(parser.fail(Problem::error(parser.peek().span, title, hint)));
            }
            Ok(list)
        })
    }

    fn list_tail(&mut self, list: &mut List) -> Parse<()> {
        match self.peek().kind {
            Kind::Variable => list.tail = Some(Box::new(self.primary()?)),
            Kind::OpenBracket => {
                let rest = self.list()?;
                list.items.extend(rest.items);
                list.tail = rest.tail;
            }
            _ => {
                let hint = "what follows `|` is the rest of the list, as in `[First|Rest]`";
                return Err(self.unexpected("a variable or a list", hint));
            }
        }
        Ok(())
    }

    pub(super) fn literal(&mut self) -> Parse<Literal> {
        let start = self.peek().span;
        let namespace = self.namespace()?;
        let negated = self.eat(Kind::Tilde);
        let mut name = self.word()?;
        // `.print` is short for the name of its Java class.
        if let Some(short) = name.text.strip_prefix("jason.stdlib.") {
            name.text = format!(".{short}");
        }
        let args = self.arguments(&name)?;
        let annots = if self.at(Kind::OpenBracket) { self.list()? } else { List::default() };
        Ok(Literal { namespace, negated, name, args, annots, span: self.since(start) })
    }

    fn namespace(&mut self) -> Parse<Option<Word>> {
        let span = self.peek().span;
        if self.eat(Kind::DoubleColon) {
            return Ok(Some(Word { text: "this_ns".to_owned(), is_variable: false, span }));
        }
        if self.ahead(1) != Kind::DoubleColon {
            return Ok(None);
        }
        let namespace = self.word()?;
        self.advance();
        Ok(Some(namespace))
    }

    pub(super) fn word(&mut self) -> Parse<Word> {
        if !matches!(self.peek().kind, Kind::Name | Kind::Variable) {
            return Err(self.unexpected("a name", "a name starts with a lower-case letter"));
        }
        let token = self.advance();
        let text = crate::files::composed(self.text_of(token));
        Ok(Word { text, is_variable: token.kind == Kind::Variable, span: token.span })
    }

    fn arguments(&mut self, name: &Word) -> Parse<Vec<Expr>> {
        if !self.at(Kind::OpenParen) {
            return Ok(Vec::new());
        }
        if name.is_variable {
            self.variable_with_arguments(name);
        }
        if self.ahead(1) == Kind::CloseParen {
            self.empty_arguments(name);
            return Ok(Vec::new());
        }
        self.enclosed(Kind::CloseParen, |parser| parser.separated(Kind::Comma, Self::expression))
    }
}
