//! Visits every literal of a clause, in the order it was written, with the part that it plays.

use super::ast::{Clause, Expr, ExprKind, Guarded, List, Literal, Plan, Rule, Statement, Step};
use crate::agentspeak::term::{StepKind, TriggerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Fact,
    RuleHead,
    /// The event of a plan.
    Trigger(TriggerKind),
    /// Part of a condition.
    Query,
    /// A whole body formula, or an initial goal.
    Step(StepKind),
    /// An argument, an operand or an annotation.
    Data,
}

/// Which argument of an internal action is a formula to prove.
pub(crate) fn query_argument(call: &Literal) -> Option<usize> {
    match (call.name.text.as_str(), call.args.len()) {
        (".findall" | ".setof" | ".min" | ".max", 3) | (".eval", 2) => Some(1),
        (".count" | ".wait" | ".belief", 1..) => Some(0),
        _ => None,
    }
}

pub(crate) fn walk<'a>(clause: &'a Clause, visit: &mut dyn FnMut(&'a Literal, Role)) {
    let mut walker = Walker(visit);
    match clause {
        Clause::Belief(fact) => walker.literal(fact, Role::Fact),
        Clause::Rule(rule) => walker.rule(rule),
        Clause::Goal(goal) => walker.literal(goal, Role::Step(StepKind::Achieve)),
        Clause::Plan(plan) => walker.plan(plan),
        Clause::Directive(_) => {}
    }
}

pub(crate) fn walk_expression<'a>(expr: &'a Expr, visit: &mut dyn FnMut(&'a Literal, Role)) {
    Walker(visit).expression(expr, Role::Data);
}

struct Walker<'a, 'v>(&'v mut dyn FnMut(&'a Literal, Role));

impl<'a> Walker<'a, '_> {
    fn literal(&mut self, literal: &'a Literal, role: Role) {
        self.0(literal, role);
        let query = query_argument(literal);
        for (index, arg) in literal.args.iter().enumerate() {
            self.expression(arg, if query == Some(index) { Role::Query } else { Role::Data });
        }
        self.list(&literal.annots);
    }

    fn list(&mut self, list: &'a List) {
        self.all(list.items.iter().chain(list.tail.as_deref()), Role::Data);
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>, role: Role) {
        exprs.into_iter().for_each(|expr| self.expression(expr, role));
    }

    fn expression(&mut self, expr: &'a Expr, role: Role) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::String(_) => {}
            ExprKind::Literal(literal) => self.literal(literal, role),
            ExprKind::List(list) => self.list(list),
            ExprKind::Negative(operand) => self.expression(operand, Role::Data),
            ExprKind::Arithmetic(_, sides) | ExprKind::Relation(_, sides) => {
                self.all(sides.iter(), Role::Data);
            }
            ExprKind::Not(formula) => self.expression(formula, role),
            ExprKind::And(parts) | ExprKind::Or(parts) => self.all(parts, role),
            // `.wait({ +b })` names an event; it does not add the belief.
            ExprKind::Body(_) | ExprKind::Trigger(_) if let Some(event) = expr.as_event() => {
                self.literal(event, Role::Data);
            }
            ExprKind::Trigger(_) => {}
            ExprKind::Body(steps) => self.steps(steps),
            ExprKind::Plan(plan) => self.plan(plan),
            ExprKind::Rule(rule) => self.rule(rule),
        }
    }

    fn rule(&mut self, rule: &'a Rule) {
        self.literal(&rule.head, Role::RuleHead);
        self.expression(&rule.body, Role::Query);
    }

    fn plan(&mut self, plan: &'a Plan) {
        if let Some(label) = &plan.label {
            self.literal(label, Role::Data);
        }
        self.literal(&plan.trigger.literal, Role::Trigger(plan.trigger.kind));
        self.all(plan.context.iter().chain(&plan.goal_condition), Role::Query);
        self.steps(&plan.body);
        plan.subplans.iter().for_each(|subplan| self.plan(subplan));
    }

    fn guarded(&mut self, guarded: &'a Guarded) {
        self.expression(&guarded.condition, Role::Query);
        self.steps(&guarded.body);
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            match &step.kind {
                Statement::Simple(StepKind::Test, formula) => self.expression(formula, Role::Query),
                Statement::Simple(
                    StepKind::Do,
                    formula @ Expr {
                        kind: ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_),
                        ..
                    },
                ) => self.expression(formula, Role::Query),
                Statement::Simple(kind, content) => self.expression(content, Role::Step(*kind)),
                Statement::If(branches, otherwise) => {
                    branches.iter().for_each(|branch| self.guarded(branch));
                    self.steps(otherwise.as_deref().unwrap_or_default());
                }
                Statement::For(guarded) | Statement::While(guarded) => self.guarded(guarded),
                Statement::Fork(_, steps) | Statement::Group(steps) => self.steps(steps),
            }
        }
    }
}
