//! Choices that a bot may leave unanswered.

use super::inventory::{Inventory, Use};
use super::{Vocabulary, is_fragment};
use crate::agentspeak::load::Reading;
use crate::agentspeak::syntax::ast::{Clause, Expr, ExprKind, Plan};
use crate::agentspeak::syntax::walk::Role;
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::{Diagnostic, Source};

/// A percept with which the environment asks for a choice.
#[derive(Clone, Copy)]
pub(crate) struct Prompt {
    pub name: &'static str,
    pub arity: usize,
    /// An action that always answers it.
    pub answer: &'static str,
    /// It is sent only to a bot that has not acted by itself.
    pub is_optional: bool,
}

pub(super) fn lint(
    program: &Reading,
    inventory: &Inventory<'_>,
    vocabulary: Vocabulary<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let facts = inventory.signatures(|role| role == Role::Fact);
    // A bot that is driven by its goals may answer with no plan for the percept.
    let has_goals = program.written.iter().any(|it| matches!(it.clause, Clause::Goal(_)))
        || inventory.mentions(&["desire"]);
    let acts = inventory.signatures(|role| role == Role::Step(StepKind::Do));
    for &Prompt { name, arity, answer, is_optional } in
        vocabulary.prompts.iter().filter(|_| !vocabulary.is_open)
    {
        let plans = program.written.iter().filter_map(|written| match &written.clause {
            Clause::Plan(plan)
                if plan.trigger.kind == TriggerKind::BeliefAdded
                    && (
                        plan.trigger.literal.name.text.as_str(),
                        plan.trigger.literal.args.len(),
                    ) == (name, arity) =>
            {
                Some((&written.source, &**plan))
            }
            _ => None,
        });
        let plans: Vec<_> = plans.collect();
        let is_open = |plan: &Plan| {
            plan.trigger
                .literal
                .args
                .iter()
                .all(|arg| arg.as_literal().is_some_and(|it| it.is_variable()))
        };
        let contexts = || {
            plans
                .iter()
                .filter(|it| is_open(it.1))
                .map(|(source, plan)| (source, plan.context.as_ref()))
        };
        let text = |source: &Source, expr: &Expr| source.text()[expr.span.range()].to_owned();
        let is_covered = contexts().any(|(source, context)| match context.map(|it| &it.kind) {
            _ if is_fragment(source) => true,
            None => true,
            Some(ExprKind::Literal(only)) => {
                only.name.text == "true" || facts.iter().any(|it| it.name == only.name.text)
            }
            Some(ExprKind::Not(denied)) => contexts().any(|(other, context)| {
                context.is_some_and(|it| text(other, it) == text(source, denied))
            }),
            _ => false,
        });
        let is_own = acts.iter().any(|act| vocabulary.actions.contains(&(act.name, act.arity)));
        let Some((source, last)) =
            plans.last().filter(|_| is_own && !is_covered && !(has_goals && is_optional))
        else {
            continue;
        };
        let trigger = match arity {
            0 => name.to_owned(),
            _ => format!("{name}({})", vec!["_"; arity].join(", ")),
        };
        let used = Use {
            source,
            literal: &last.trigger.literal,
            role: Role::Trigger(TriggerKind::BeliefAdded),
        };
        warnings.push(used.warning(
            format!("`{name}` goes unanswered whenever none of its plans applies"),
            format!("end with a plan that always does, such as `+{trigger} <- {answer}.`"),
        ));
    }
}
