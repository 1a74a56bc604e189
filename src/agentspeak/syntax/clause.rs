//! Beliefs, rules, goals, plans and directives.

use super::ast::{Clause, Directive, Expr, Literal, Plan, Rule, Trigger, Word};
use super::parser::{Parse, Parser};
use super::token::Kind;
use super::{Problem, Span};
use crate::agentspeak::term::TriggerKind;

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Vec<Clause> {
        let mut clauses = self.clauses();
        while self.at_block_end() {
            let span = self.peek().span.to(self.token_at(self.position + 2).span);
            let hint = "remove it, or open a block with `{ begin … }`";
            self.report(Problem::error(span, "this `{ end }` closes nothing", hint));
            self.position += 3;
            clauses.extend(self.clauses());
        }
        clauses
    }

    fn at_block_end(&self) -> bool {
        self.at(Kind::OpenBrace) && self.word_ahead(1, "end") && self.ahead(2) == Kind::CloseBrace
    }

    fn clauses(&mut self) -> Vec<Clause> {
        let mut clauses = Vec::new();
        loop {
            self.skip_extra(Kind::FullStop);
            if self.at(Kind::End) || self.at_block_end() {
                return clauses;
            }
            let start = self.position;
            self.clause_indent = self.peek().indent.unwrap_or(self.clause_indent);
            match self.clause() {
                Ok(clause) => clauses.push(clause),
                Err(_) => self.skip_clause(start),
            }
        }
    }

    fn clause(&mut self) -> Parse<Clause> {
        match self.peek().kind {
            Kind::OpenBrace => self.directive().map(Clause::Directive),
            Kind::At | Kind::Plus | Kind::Minus | Kind::Caret => {
                Ok(Clause::Plan(Box::new(self.plan()?)))
            }
            Kind::Bang => {
                self.advance();
                let goal = self.literal()?;
                self.end_clause("goal")?;
                self.check_named(&goal, "an initial goal");
                Ok(Clause::Goal(goal))
            }
            Kind::Name | Kind::Variable | Kind::Tilde | Kind::DoubleColon => self.belief(),
            _ => Err(self.not_a_clause()),
        }
    }

    fn belief(&mut self) -> Parse<Clause> {
        let head = self.literal()?;
        let body = self.eat(Kind::Neck).then(|| self.expression()).transpose()?;
        self.end_clause(if body.is_some() { "rule" } else { "belief" })?;
        self.check_named(&head, "a belief");
        Ok(match body {
            Some(body) => Clause::Rule(Rule { head, body }),
            None => Clause::Belief(head),
        })
    }

    fn directive(&mut self) -> Parse<Directive> {
        let opens_block = self.word_ahead(1, "begin");
        let call = self.enclosed(Kind::CloseBrace, |parser| {
            parser.position += usize::from(opens_block);
            parser.literal()
        })?;
        if call.name.text == "register_function" {
            self.functions.extend(call.args.first().and_then(Expr::as_text).map(str::to_owned));
        }
        if !opens_block {
            return Ok(Directive { call, block: None });
        }
        let block = self.nested(|parser| Ok(parser.clauses()))?;
        if self.at_block_end() {
            self.position += 3;
        } else {
            let hint = "put `{ end }` after its last plan";
            self.fail(Problem::error(call.span, "this block is never closed", hint));
        }
        Ok(Directive { call, block: Some(block) })
    }

    fn plan(&mut self) -> Parse<Plan> {
        let start = self.peek().span;
        let label = self.label()?;
        let trigger = self.trigger()?;
        let mut plan = self.plan_after(start, label, trigger)?;
        self.end_clause("plan")?;
        plan.span = self.since(start);
        let before_subplan =
            matches!(self.ahead(1), Kind::At | Kind::Plus | Kind::Minus | Kind::Caret);
        if self.at(Kind::OpenBrace) && (before_subplan || self.ahead(1) == Kind::CloseBrace) {
            plan.subplans = self.enclosed(Kind::CloseBrace, Self::subplans)?;
        }
        Ok(plan)
    }

    fn subplans(&mut self) -> Parse<Vec<Plan>> {
        let mut plans = Vec::new();
        while !matches!(self.peek().kind, Kind::CloseBrace | Kind::End) {
            plans.push(self.plan()?);
        }
        Ok(plans)
    }

    pub(super) fn label(&mut self) -> Parse<Option<Literal>> {
        let span = self.peek().span;
        if !self.eat(Kind::At) {
            return Ok(None);
        }
        if !self.at(Kind::OpenBracket) {
            return self.literal().map(Some);
        }
        let name = Word { text: String::new(), is_variable: false, span };
        let annots = self.list()?;
        Ok(Some(Literal { namespace: None, negated: false, name, args: Vec::new(), annots, span }))
    }

    pub(super) fn trigger(&mut self) -> Parse<Trigger> {
        let start = self.peek().span;
        let (kind, length) = match (self.peek().kind, self.ahead(1)) {
            (Kind::Plus, Kind::Bang) => (TriggerKind::Achieve, 2),
            (Kind::Plus, Kind::Question) => (TriggerKind::Test, 2),
            (Kind::Plus, _) => (TriggerKind::BeliefAdded, 1),
            (Kind::Minus, Kind::Bang) => (TriggerKind::AchieveFailed, 2),
            (Kind::Minus, Kind::Question) => (TriggerKind::TestFailed, 2),
            (Kind::Minus, _) => (TriggerKind::BeliefRemoved, 1),
            (Kind::Caret, Kind::Bang | Kind::Question) => (TriggerKind::GoalState, 2),
            (Kind::Caret, _) => (TriggerKind::GoalState, 1),
            _ => {
                let hint = "a plan starts with its event, such as `+!goal` or `+belief`";
                return Err(self.unexpected("`+`, `-` or `^`", hint));
            }
        };
        self.position += length;
        let literal = self.literal()?;
        Ok(Trigger { kind, literal, span: self.since(start) })
    }

    /// Whether a context, a goal condition or a body comes next.
    pub(super) fn at_plan_part(&self) -> bool {
        matches!(self.peek().kind, Kind::Colon | Kind::GoalCondition | Kind::Arrow)
    }

    /// The rest of a plan whose label and trigger have been read.
    pub(super) fn plan_after(
        &mut self,
        start: Span,
        label: Option<Literal>,
        trigger: Trigger,
    ) -> Parse<Plan> {
        let context = self.condition(Kind::Colon)?;
        let goal_condition = self.condition(Kind::GoalCondition)?;
        let has_body = self.arrow()?;
        let body = if has_body { self.body() } else { Vec::new() };
        let span = self.since(start);
        Ok(Plan { label, trigger, context, goal_condition, body, subplans: Vec::new(), span })
    }

    fn condition(&mut self, sign: Kind) -> Parse<Option<Expr>> {
        self.eat(sign).then(|| self.expression()).transpose()
    }
}
