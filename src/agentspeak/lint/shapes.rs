//! Arguments of actions and percepts that the environment could never take or give.

use super::Vocabulary;
use super::inventory::{Inventory, Use};
use crate::agentspeak::syntax::ast::{Expr, ExprKind, Literal};
use crate::agentspeak::syntax::walk::Role;
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::{Diagnostic, counted, did_you_mean};

/// What an argument can be.
#[derive(Clone)]
pub(crate) enum Shape {
    Number,
    /// Any atom, such as a room of a map that is not known yet.
    Name(&'static str),
    /// What it is called, and each form that it can take.
    OneOf(&'static str, Vec<Form>),
    /// What it is called, and the shape of each item.
    List(&'static str, Box<Shape>),
    NumberOr(Box<Shape>),
}

/// A name, and the shapes of its arguments.
pub(crate) type Form = (String, Vec<Shape>);

pub(super) fn lint(
    inventory: &Inventory<'_>,
    vocabulary: Vocabulary<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let own = inventory.signatures(|role| matches!(role, Role::Fact | Role::RuleHead));
    let meets_game = |role| {
        matches!(
            role,
            Role::Query | Role::Step(StepKind::Do) | Role::Trigger(TriggerKind::BeliefAdded)
        )
    };
    // A program for some other environment may share a name or two with the game.
    let plays = inventory
        .uses(meets_game)
        .any(|it| vocabulary.prompts.iter().any(|prompt| prompt.name == it.signature().name));
    let uses = inventory.uses(meets_game).filter(|it| !own.contains(&it.signature()));
    for used in uses.filter(|_| plays && !vocabulary.is_open) {
        if let Some((_, shapes)) = find(vocabulary.forms, used.literal) {
            warnings.extend(misfit(used, used.literal, shapes));
        }
    }
}

fn find<'f>(forms: &'f [Form], literal: &Literal) -> Option<&'f Form> {
    forms
        .iter()
        .find(|(name, shapes)| *name == literal.name.text && shapes.len() == literal.args.len())
}

fn misfit(used: &Use<'_>, literal: &Literal, shapes: &[Shape]) -> Option<Diagnostic> {
    literal.args.iter().zip(shapes).find_map(|(arg, shape)| misfit_of(used, literal, arg, shape))
}

fn misfit_of(used: &Use<'_>, parent: &Literal, arg: &Expr, shape: &Shape) -> Option<Diagnostic> {
    let text = &used.source.text()[arg.span.range()];
    let noun = match shape {
        Shape::NumberOr(_) if matches!(arg.kind, ExprKind::Number(_)) => return None,
        Shape::NumberOr(other) => return misfit_of(used, parent, arg, other),
        Shape::Number => "a number",
        Shape::Name(noun) | Shape::OneOf(noun, _) | Shape::List(noun, _) => noun,
    };
    let warning = |hint: String| {
        Some(
            Diagnostic::warning(format!("`{text}` is not {noun}"))
                .at(used.source, arg.span.range())
                .hint(hint),
        )
    };
    let wrong_kind = || warning(format!("`{}` takes {noun} here", parent.name.text));
    let literal = match &arg.kind {
        ExprKind::Literal(literal) if literal.is_variable() || literal.is_internal_action() => {
            return None;
        }
        ExprKind::Literal(literal) => literal,
        ExprKind::Number(_) if !matches!(shape, Shape::Number) => return wrong_kind(),
        ExprKind::List(list) if let Shape::List(_, item) = shape => {
            return list.items.iter().find_map(|it| misfit_of(used, parent, it, item));
        }
        ExprKind::String(_) | ExprKind::List(_) => return wrong_kind(),
        _ => return None,
    };
    match shape {
        // A structure may be a function.
        Shape::Number if literal.is_atom() => wrong_kind(),
        Shape::Name(_) if !literal.args.is_empty() => wrong_kind(),
        Shape::List(..) => wrong_kind(),
        Shape::Number | Shape::Name(_) | Shape::NumberOr(_) => None,
        Shape::OneOf(_, forms) => {
            match (find(forms, literal), forms.iter().find(|it| it.0 == literal.name.text)) {
                (Some((_, shapes)), _) => misfit(used, literal, shapes),
                (None, Some((name, shapes))) => {
                    warning(format!("`{name}` takes {}", counted(shapes.len(), "argument")))
                }
                (None, None) => {
                    warning(did_you_mean(&literal.name.text, forms.iter().map(|it| &it.0)))
                }
            }
        }
    }
}
