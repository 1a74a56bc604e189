//! What the parser says about input that it did not expect. Common mistakes get messages of their own.

use super::Problem;
use super::ast::{Expr, ExprKind, Literal, Word};
use super::parser::{Failed, Parse, Parser};
use super::token::{Kind, Token};
use crate::agentspeak::term::StepKind;

/// Long enough to recognise a token by.
const SHOWN_CHARS: usize = 30;

fn lower_first(name: &str) -> String {
    let mut chars = name.trim_start_matches('_').chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}

impl Parser<'_> {
    fn found(&self) -> String {
        let token = self.peek();
        let text = self.text_of(token);
        match token.kind {
            Kind::End => "the end of the text".to_owned(),
            Kind::String => "a string".to_owned(),
            _ => format!("`{}`", text.chars().take(SHOWN_CHARS).collect::<String>()),
        }
    }

    /// Advice that follows from the offending token alone, wherever it stands.
    fn advice(&self) -> Option<String> {
        let (previous, token) = (self.previous(), self.peek());
        let text = self.text_of(token);
        let touching = previous.span.end == token.span.start && self.position > 0;
        let advice = match token.kind {
            Kind::Arrow if matches!(self.ahead(1), Kind::Number) => {
                "to compare with a negative number leave a space, as in `X < -1`"
            }
            Kind::Not if previous.kind == Kind::Not => "write `not (not p)`",
            Kind::Else | Kind::Elif if previous.kind == Kind::Semicolon => {
                return Some(format!("remove the `;` before `{text}`"));
            }
            Kind::Else | Kind::Elif => {
                return Some(format!("`{text}` must follow `if (…) {{ … }}`"));
            }
            Kind::Not => "put `not …` in parentheses",
            Kind::Div | Kind::Mod | Kind::If | Kind::For | Kind::While
                if matches!(previous.kind, Kind::OpenParen | Kind::Comma | Kind::OpenBracket)
                    || matches!(previous.kind, Kind::Unify | Kind::Bang | Kind::Plus) =>
            {
                return Some(format!("`{text}` is a keyword; choose another name"));
            }
            Kind::Bang if matches!(previous.kind, Kind::Colon | Kind::Ampersand | Kind::Bar) => {
                "`!` posts a goal, which a condition cannot do; the negation is `not`"
            }
            Kind::Bang if previous.kind == Kind::Comma => "as an argument a goal has no `!`",
            Kind::Greater if touching && previous.kind == Kind::Minus => {
                "the arrow of a plan is `<-`"
            }
            Kind::Question if matches!(previous.kind, Kind::Colon | Kind::Ampersand) => {
                "a condition tests beliefs without `?`"
            }
            Kind::Hash => "a comment starts with `//`",
            Kind::Name if text == "is" => "write `X = 1 + 2`: arithmetic needs no `is`",
            Kind::Name if text == "and" => "write `&`",
            Kind::Name if text == "or" => "write `|`",
            Kind::Name if touching && text.starts_with('.') => {
                "a dot that touches a letter starts an internal action; leave a space after a full stop"
            }
            Kind::Name | Kind::Variable if touching && previous.kind == Kind::Number => {
                "a name cannot start with a digit"
            }
            Kind::CloseParen | Kind::CloseBracket if previous.kind == Kind::Comma => {
                "remove the last `,`"
            }
            _ => return None,
        };
        Some(advice.to_owned())
    }

    fn expected(&self, wanted: &str, hint: &str) -> Problem {
        let span = if self.at(Kind::End) { self.previous().span.after() } else { self.peek().span };
        let title = format!("expected {wanted}, found {}", self.found());
        Problem::error(span, title, self.advice().unwrap_or_else(|| hint.to_owned()))
    }

    pub(super) fn unexpected(&mut self, wanted: &str, hint: &str) -> Failed {
        self.fail(self.expected(wanted, hint))
    }

    pub(super) fn unclosed(&mut self, opening: Token, closing: Kind) -> Failed {
        let (open, close) = (opening.kind.spelling(), closing.spelling());
        let another_term =
            matches!(self.peek().kind, Kind::Name | Kind::Variable | Kind::Number | Kind::String);
        let hint = if closing == Kind::CloseBrace && self.at(Kind::FullStop) {
            "a full stop ends the whole plan: inside braces, separate steps with `;`".to_owned()
        } else if another_term && self.peek().indent.is_none() {
            "separate terms with `,`".to_owned()
        } else {
            format!("add the missing `{close}`")
        };
        let mut problem = self.expected(&format!("`{close}`"), &hint);
        if self.peek().indent.is_some() && !self.at(Kind::FullStop) {
            problem.span = self.previous().span.after();
        }
        self.fail(problem.related(opening.span, format!("this `{open}` is still open")))
    }

    pub(super) fn not_a_clause(&mut self) -> Failed {
        let in_a_body = self.at_step() || self.at(Kind::CloseBrace);
        let hint = if in_a_body && self.previous().kind == Kind::FullStop {
            "the full stop before this ended the plan; if the plan goes on, make it a `;`"
        } else {
            "a program is made of `belief.`, `!goal.` and `+event : context <- body.`"
        };
        self.unexpected("a belief, a goal or a plan", hint)
    }

    /// Reads the full stop after a clause. If only that is missing, the clause is kept.
    pub(super) fn end_clause(&mut self, clause: &str) -> Parse<()> {
        if self.eat(Kind::FullStop) {
            return Ok(());
        }
        let hint = match (clause, self.peek().kind) {
            ("goal", Kind::Colon | Kind::Arrow) => "a plan for a goal starts with `+!`",
            ("belief", Kind::Colon | Kind::Arrow) => {
                "a plan starts with `+` or `+!`, and a rule is written `head :- formula.`"
            }
            ("rule", Kind::Comma) => "join conditions with `&`",
            ("rule", Kind::Semicolon) => "`|` means or; a rule has no steps, and ends with `.`",
            ("belief" | "goal", Kind::Semicolon) => {
                "outside a plan each clause ends with `.`; if this is a step of the plan above, \
                 that plan's full stop should be a `;`"
            }
            (_, Kind::CloseBrace | Kind::CloseParen | Kind::CloseBracket) => {
                "this closes nothing: remove it, or add the opening one"
            }
            _ if self.at(Kind::End) || self.peek().indent.is_some() => {
                self.missing_full_stop(clause);
                return Ok(());
            }
            _ => "every belief, rule, goal and plan ends with a full stop",
        };
        Err(self.unexpected(&format!("`.` to end the {clause}"), hint))
    }

    fn missing_full_stop(&mut self, clause: &str) {
        let last = self.previous();
        let title = format!("missing `.` at the end of the {clause}");
        self.fail(if last.kind == Kind::Semicolon {
            Problem::error(last.span, title, "the last step ends with a full stop, not `;`")
        } else {
            Problem::error(last.span.after(), title, "add a full stop")
        });
    }

    /// Reads the `<-` of a plan, and tells whether there is one.
    pub(super) fn arrow(&mut self) -> Parse<bool> {
        let token = self.peek();
        let ends_plan = matches!(token.kind, Kind::FullStop | Kind::CloseBrace | Kind::End);
        if ends_plan || token.kind != Kind::Arrow && self.at_new_clause() {
            return Ok(false);
        }
        let hint = match token.kind {
            Kind::Arrow
                if self.ahead(1) == Kind::Number && self.previous().kind == Kind::Variable =>
            {
                let hint = "to compare with a negative number leave a space, as in `X < -1`";
                return Err(self.fail(Problem::error(token.span, "this reads as `<-`", hint)));
            }
            Kind::Arrow => return Ok(self.eat(Kind::Arrow)),
            Kind::Neck => {
                let hint = "write `<-`: `:-` is for rules, and Jason would refuse it here";
                self.report(Problem::warning(token.span, "`:-` in a plan is read as `<-`", hint));
                return Ok(self.eat(Kind::Neck));
            }
            Kind::Comma => "join conditions with `&`",
            Kind::CloseParen | Kind::CloseBracket => "this closes nothing: remove it",
            _ if self.at_step() => "put `&` before another condition, or `<-` before the body",
            _ => "a plan is written `+event : context <- body.`",
        };
        Err(self.unexpected("`<-` or `.`", hint))
    }

    pub(super) fn else_if(&mut self) -> bool {
        let found = self.at(Kind::Else) && self.ahead(1) == Kind::If;
        if found {
            let span = self.advance().span.to(self.advance().span);
            let hint = "write `elif`: Jason would refuse `else if`";
            self.report(Problem::warning(span, "`else if` is read as `elif`", hint));
        }
        found
    }

    pub(super) fn stray_after_step(&mut self) -> Failed {
        let hint = match self.peek().kind {
            Kind::Comma | Kind::Ampersand => "steps are separated by `;`",
            Kind::Colon | Kind::Arrow => "if a new plan starts here, end the one before with `.`",
            _ => "put `;` between steps, and `.` after the last",
        };
        self.unexpected("`;` or `.`", hint)
    }

    pub(super) fn variable_with_arguments(&mut self, name: &Word) {
        let title = format!("`{}` is a variable, so it cannot have arguments", name.text);
        let hint = format!("a name starts with a lower-case letter: `{}`", lower_first(&name.text));
        self.report(Problem::error(name.span, title, hint));
    }

    pub(super) fn empty_arguments(&mut self, name: &Word) {
        let span = self.advance().span.to(self.advance().span);
        let hint = format!("with no arguments, write just `{}`", name.text);
        self.report(Problem::error(span, "empty parentheses", hint));
    }

    pub(super) fn check_named(&mut self, literal: &Literal, role: &str) {
        let name = &literal.name;
        if literal.is_variable() && literal.args.is_empty() {
            let title = format!("`{}` is a variable, so it cannot be {role}", name.text);
            let hint = format!("start it with a lower-case letter: `{}`", lower_first(&name.text));
            self.report(Problem::error(name.span, title, hint));
        } else if name.text.starts_with('.') {
            let title = format!("`{}` is outside any plan, so it never runs", name.text);
            let hint = "if it is a step of the plan above, that plan's full stop should be a `;`";
            self.report(Problem::warning(name.span, title, hint));
        }
    }

    /// Refuses what can never be a number. Names are judged once all functions are known.
    pub(super) fn check_operand(&mut self, operand: &Expr) {
        let (what, hint) = match operand.kind {
            ExprKind::Number(_) | ExprKind::Literal(_) => return,
            ExprKind::Negative(_) | ExprKind::Arithmetic(..) => return,
            ExprKind::String(_) => (
                "a string",
                "join texts with `.concat(A, B, Both)`, or print them as `.print(A, B)`",
            ),
            ExprKind::List(_) => ("a list", "join lists with `.concat(A, B, Both)`"),
            _ => ("a formula", "arithmetic takes numbers, variables and functions"),
        };
        self.report(Problem::error(operand.span, format!("{what} is not a number"), hint));
    }

    pub(super) fn check_formula(&mut self, prefix: StepKind, operand: &Expr) {
        use ExprKind::*;
        let (title, hint) = match (prefix, &operand.kind) {
            (StepKind::Do | StepKind::Test, Literal(_) | Relation(..)) => return,
            (StepKind::Test, And(_) | Or(_) | Not(_)) => return,
            (
                StepKind::Add | StepKind::AddLast | StepKind::Remove,
                Plan(_) | Trigger(_) | Rule(_),
            ) => return,
            (_, Literal(literal)) if !literal.is_internal_action() => return,
            (_, Literal(_)) => {
                ("an internal action is neither a goal nor a belief", "remove the sign")
            }
            (StepKind::Do, And(_) | Or(_) | Not(_)) => {
                let hint = "it is tested here, but Jason would take it for an action; \
                            write `?(…)`, or separate steps with `;`";
                return self.report(Problem::warning(
                    operand.span,
                    "a condition is not a step",
                    hint,
                ));
            }
            (StepKind::Do, _) => (
                "a value is not a step",
                "a step is an action, `!goal`, `?test`, `+belief` or `X = …`",
            ),
            _ => ("this is not a belief", "a belief is a literal, such as `count(3)`"),
        };
        self.report(Problem::error(operand.span, title, hint));
    }
}
