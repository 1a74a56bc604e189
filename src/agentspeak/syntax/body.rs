//! Plan bodies, and code in braces.

use super::Problem;
use super::ast::{Expr, ExprKind, Guarded, Rule, Statement, Step, Trigger};
use super::parser::{Parse, Parser};
use super::token::Kind;
use crate::agentspeak::term::{Join, StepKind, TriggerKind};

impl Parser<'_> {
    /// Reads steps up to whatever ends them. A broken step is reported and left out.
    pub(super) fn body(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        loop {
            self.skip_extra(Kind::Semicolon);
            if self.at_end_of_body() {
                return steps;
            }
            let start = self.position;
            let more = self.step().and_then(|step| {
                let is_block = matches!(
                    step.kind,
                    Statement::If(..) | Statement::For(_) | Statement::While(_)
                );
                steps.push(step);
                if self.eat(Kind::Semicolon) || is_block {
                    return Ok(true);
                }
                self.missing_semicolon()
            });
            if !more.unwrap_or_else(|_| self.skip_step(start)) {
                return steps;
            }
        }
    }

    fn step(&mut self) -> Parse<Step> {
        let start = self.peek().span;
        let kind = if self.eat(Kind::If) {
            self.conditional()?
        } else if self.eat(Kind::For) {
            Statement::For(self.guarded("for (.member(X, List)) { … }")?)
        } else if self.eat(Kind::While) {
            Statement::While(self.guarded("while (condition) { … }")?)
        } else {
            return self.fork(Kind::ForkAny, Join::First, |parser| {
                parser.fork(Kind::ForkAll, Join::All, Self::formula)
            });
        };
        Ok(Step { kind, span: self.since(start) })
    }

    fn fork(
        &mut self,
        sign: Kind,
        join: Join,
        branch: fn(&mut Self) -> Parse<Step>,
    ) -> Parse<Step> {
        let mut branches = self.separated(sign, branch)?;
        if branches.len() == 1 {
            return Ok(branches.swap_remove(0));
        }
        Ok(Step { span: self.since(branches[0].span), kind: Statement::Fork(join, branches) })
    }

    fn conditional(&mut self) -> Parse<Statement> {
        let mut branches = vec![self.guarded("if (condition) { … }")?];
        while self.eat(Kind::Elif) || self.else_if() {
            branches.push(self.guarded("elif (condition) { … }")?);
        }
        let otherwise = self.eat(Kind::Else).then(|| self.block("else { … }")).transpose()?;
        Ok(Statement::If(branches, otherwise))
    }

    fn guarded(&mut self, example: &str) -> Parse<Guarded> {
        if !self.at(Kind::OpenParen) {
            return Err(self.unexpected("`(`", &format!("write `{example}`")));
        }
        let condition = self.enclosed(Kind::CloseParen, Self::expression)?;
        Ok(Guarded { condition, body: self.block(example)? })
    }

    fn block(&mut self, example: &str) -> Parse<Vec<Step>> {
        if !self.at(Kind::OpenBrace) {
            return Err(self.unexpected("`{`", &format!("write `{example}`")));
        }
        self.enclosed(Kind::CloseBrace, |parser| Ok(parser.body()))
    }

    fn formula(&mut self) -> Parse<Step> {
        let start = self.peek().span;
        let kind = if self.at_group() {
            Statement::Group(self.enclosed(Kind::CloseParen, |parser| Ok(parser.body()))?)
        } else {
            let prefix = self.prefix();
            let outer = self.step_depth.replace(self.depth);
            let operand = self.operand(prefix);
            self.step_depth = outer;
            match (prefix, operand?) {
                (StepKind::Do, Expr { kind: ExprKind::Body(steps), .. }) => Statement::Group(steps),
                (_, operand) => {
                    self.check_formula(prefix, &operand);
                    Statement::Simple(prefix, operand)
                }
            }
        };
        Ok(Step { kind, span: self.since(start) })
    }

    fn prefix(&mut self) -> StepKind {
        let (prefix, length) = match (self.peek().kind, self.ahead(1)) {
            (Kind::Bang, _) => (StepKind::Achieve, 1),
            (Kind::DoubleBang, _) => (StepKind::Spawn, 1),
            (Kind::Question, _) => (StepKind::Test, 1),
            (Kind::Plus, Kind::Plus) => (StepKind::AddApart, 2),
            (Kind::Plus, Kind::Less) => (StepKind::Add, 2),
            (Kind::Plus, Kind::Greater) => (StepKind::AddLast, 2),
            (Kind::Plus, _) => (StepKind::Add, 1),
            (Kind::Minus, Kind::Plus) => (StepKind::Replace, 2),
            (Kind::Minus, Kind::Minus) => (StepKind::RemoveApart, 2),
            (Kind::Minus, _) => (StepKind::Remove, 1),
            _ => (StepKind::Do, 0),
        };
        self.position += length;
        prefix
    }

    fn operand(&mut self, prefix: StepKind) -> Parse<Expr> {
        match prefix {
            StepKind::Do | StepKind::Test => self.expression(),
            StepKind::Achieve | StepKind::Spawn => self.literal().map(Expr::from),
            _ => self.primary(),
        }
    }

    /// Whether the parenthesis that comes next holds steps, as in `(!a; !b)`, or a formula.
    fn at_group(&self) -> bool {
        if !self.at(Kind::OpenParen) {
            return false;
        }
        let (mut parens, mut braces) = (0_usize, 0_usize);
        for distance in 0.. {
            match self.ahead(distance) {
                Kind::End | Kind::FullStop => break,
                Kind::OpenBrace => braces += 1,
                Kind::CloseBrace => braces = braces.saturating_sub(1),
                _ if braces > 0 => {}
                Kind::OpenParen => parens += 1,
                Kind::CloseParen if parens == 1 => break,
                Kind::CloseParen => parens -= 1,
                Kind::Semicolon | Kind::ForkAll | Kind::ForkAny => return true,
                Kind::Bang | Kind::DoubleBang | Kind::Question => return true,
                Kind::If | Kind::For | Kind::While => return true,
                _ if distance == parens && self.belief_change_ahead(distance) => return true,
                _ => {}
            }
        }
        false
    }

    /// What stands between braces in a term: a plan, a trigger, a rule or a body.
    pub(super) fn code(&mut self) -> Parse<Expr> {
        let start = self.peek().span;
        if self.at_plan_sign(0) {
            let label = self.label()?;
            let trigger = self.trigger()?;
            if label.is_none() && !self.at_plan_part() {
                return Ok(self.node(start, ExprKind::Trigger(Box::new(trigger))));
            }
            let plan = self.plan_after(start, label, trigger)?;
            return Ok(self.node(start, ExprKind::Plan(Box::new(plan))));
        }
        // `+b` and `p(X)` read as steps until a `:`, `<-` or `:-` shows that they are heads.
        let steps = self.nested(|parser| Ok(parser.body()))?;
        let kind = if self.at_plan_part() || self.at(Kind::Neck) {
            self.headed(&steps)?
        } else {
            ExprKind::Body(steps)
        };
        Ok(self.node(start, kind))
    }

    fn headed(&mut self, steps: &[Step]) -> Parse<ExprKind> {
        if let &[Step { kind: Statement::Simple(prefix, ref head), span }] = steps
            && let Some(literal) = head.as_literal().cloned()
        {
            if prefix == StepKind::Do && self.eat(Kind::Neck) {
                let rule = Rule { head: literal, body: self.expression()? };
                return Ok(ExprKind::Rule(Box::new(rule)));
            }
            if matches!(prefix, StepKind::Add | StepKind::Remove) {
                let kind = match prefix {
                    StepKind::Add => TriggerKind::BeliefAdded,
                    _ => TriggerKind::BeliefRemoved,
                };
                let trigger = Trigger { kind, literal, span };
                return Ok(ExprKind::Plan(Box::new(self.plan_after(span, None, trigger)?)));
            }
        }
        let title = format!("`{}` cannot follow a plan body", self.text_of(self.peek()));
        let hint = "a plan is `{ +event : context <- body }`, and a rule `{ head :- formula }`";
        Err(self.fail(Problem::error(self.peek().span, title, hint)))
    }
}
