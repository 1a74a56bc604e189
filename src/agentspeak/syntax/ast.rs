//! A program as it was written, with the place of every part.

use super::Span;
use crate::agentspeak::term::{Join, Operator, Relation, StepKind, TriggerKind};

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    Belief(Literal),
    Rule(Rule),
    Goal(Literal),
    Plan(Box<Plan>),
    Directive(Directive),
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub head: Literal,
    pub body: Expr,
}

/// `{ call }`, or `{ begin call } block { end }`.
#[derive(Clone, Debug)]
pub(crate) struct Directive {
    pub call: Literal,
    pub block: Option<Vec<Clause>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// In `@[atomic]` the label has an empty name.
    pub label: Option<Literal>,
    pub trigger: Trigger,
    pub context: Option<Expr>,
    /// What follows `<:`.
    pub goal_condition: Option<Expr>,
    pub body: Vec<Step>,
    /// The plans in braces after the full stop.
    pub subplans: Vec<Plan>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub kind: TriggerKind,
    pub literal: Literal,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub kind: Statement,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Simple(StepKind, Expr),
    /// `if` and each `elif`, then the `else`.
    If(Vec<Guarded>, Option<Vec<Step>>),
    For(Guarded),
    While(Guarded),
    Fork(Join, Vec<Step>),
    /// Steps in parentheses or braces.
    Group(Vec<Step>),
}

/// `(condition) { body }`
#[derive(Clone, Debug)]
pub(crate) struct Guarded {
    pub condition: Expr,
    pub body: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Number(f64),
    String(String),
    /// An atom, a structure or a variable.
    Literal(Box<Literal>),
    List(List),
    Negative(Box<Expr>),
    Arithmetic(Operator, Box<[Expr; 2]>),
    Relation(Relation, Box<[Expr; 2]>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Body(Vec<Step>),
    Trigger(Box<Trigger>),
    Plan(Box<Plan>),
    Rule(Box<Rule>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub items: Vec<Expr>,
    /// The variable after `|`.
    pub tail: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Literal {
    /// What stands before `::`. With nothing there, it is `this_ns`.
    pub namespace: Option<Word>,
    pub negated: bool,
    pub name: Word,
    pub args: Vec<Expr>,
    pub annots: List,
    pub span: Span,
}

/// A name or a variable.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub text: String,
    pub is_variable: bool,
    pub span: Span,
}

/// Whether `name` is that of an internal action or a library function.
pub(crate) fn is_dotted(name: &str) -> bool {
    name.contains('.') && !name.starts_with('\'')
}

impl Expr {
    pub fn as_literal(&self) -> Option<&Literal> {
        match &self.kind {
            ExprKind::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    /// The literal of `{ +!g }`, `{ +b }` or `{ -b }`.
    pub fn as_event(&self) -> Option<&Literal> {
        match &self.kind {
            ExprKind::Trigger(trigger) => Some(&trigger.literal),
            ExprKind::Body(steps) => match &steps[..] {
                [
                    Step {
                        kind: Statement::Simple(StepKind::Add | StepKind::Remove, event), ..
                    },
                ] => event.as_literal(),
                _ => None,
            },
            _ => None,
        }
    }

    /// The text of a string or of a bare name, which directives accept alike.
    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::String(text) => Some(text),
            ExprKind::Literal(literal) if literal.is_atom() => Some(&literal.name.text),
            _ => None,
        }
    }
}

impl From<Literal> for Expr {
    fn from(literal: Literal) -> Self {
        Self { span: literal.span, kind: ExprKind::Literal(Box::new(literal)) }
    }
}

impl List {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.tail.is_none()
    }
}

impl Literal {
    pub fn is_variable(&self) -> bool {
        self.name.is_variable
    }

    pub fn is_atom(&self) -> bool {
        !self.is_variable() && !self.negated && self.args.is_empty() && self.annots.is_empty()
    }

    pub fn is_internal_action(&self) -> bool {
        is_dotted(&self.name.text)
    }
}

impl Word {
    /// `_` and `_Name` are a new variable each time. `_12` is how Jason prints one, so it is kept.
    pub fn is_anonymous(&self) -> bool {
        self.text
            .strip_prefix('_')
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    }
}
