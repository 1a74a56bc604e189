//! Goals that no plan can achieve, and plans for goals that never arise.

use super::Vocabulary;
use super::beliefs::Outside;
use super::inventory::{Inventory, MAX_WARNINGS, Signature, Use};
use crate::agentspeak::syntax::ast::{Expr, ExprKind};
use crate::agentspeak::syntax::walk::Role;
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::Diagnostic;

pub(super) fn lint(inventory: &Inventory<'_>, warnings: &mut Vec<Diagnostic>) {
    let achieves = |role| role == Role::Trigger(TriggerKind::Achieve);
    if inventory.has_variable(achieves) {
        return;
    }
    let plans = inventory.signatures(achieves);
    let belief_plans = inventory.signatures(|role| role == Role::Trigger(TriggerKind::BeliefAdded));
    let learns_plans = inventory.mentions(&[".add_plan", ".include", "askHow"]);
    let posted =
        inventory.uses(|role| matches!(role, Role::Step(StepKind::Achieve | StepKind::Spawn)));
    let scheduled: Vec<_> =
        inventory.uses(|role| role != Role::Data).filter_map(scheduled_goal).collect();
    let unplanned = posted
        .chain(&scheduled)
        .filter(|goal| goal.literal.name.text != "kqml_received")
        .filter(|goal| goal.is_plain() && !plans.contains(&goal.signature()));
    for goal in unplanned.take(MAX_WARNINGS) {
        let wanted = goal.signature();
        let name = wanted.name;
        let mut title = format!("there is no plan for the goal `{wanted}`");
        let hint = if let Some(other) = wanted.with_other_arity(&plans) {
            title = format!(
                "`!{name}` has {} here, but its plans take {}",
                wanted.arguments(),
                other.arguments()
            );
            format!(
                "the arity is part of a goal's name: there is a plan for `{other}`, but no plan for `{wanted}`"
            )
        } else if let Some(near) = wanted.misspelling(&plans) {
            format!("did you mean `!{near}`?")
        } else if belief_plans.contains(&wanted) {
            format!(
                "the plan `+{name}` reacts to a belief; one for the goal starts with `+!{name}`"
            )
        } else if learns_plans {
            continue;
        } else {
            format!("add a plan that starts with `+!{name}`")
        };
        warnings.push(goal.warning(title, hint));
    }
}

/// The `g` of `.at(When, { +!g })`.
fn scheduled_goal<'a>(call: &Use<'a>) -> Option<Use<'a>> {
    match (call.literal.name.text.as_str(), &call.literal.args[..]) {
        (".at", [_, Expr { kind: ExprKind::Trigger(event), .. }])
            if event.kind == TriggerKind::Achieve =>
        {
            Some(Use { literal: &event.literal, ..*call })
        }
        _ => None,
    }
}

/// `+!turn` where `+turn` was meant.
pub(super) fn percepts_as_goals(
    inventory: &Inventory<'_>,
    outside: &Outside<'_>,
    vocabulary: Vocabulary<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let achieves = |role| role == Role::Trigger(TriggerKind::Achieve);
    let (percepts, otherwise_used) =
        (Signature::all(vocabulary.beliefs), inventory.signatures(|role| !achieves(role)));
    for plan in inventory.uses(achieves) {
        let goal = plan.signature();
        if percepts.contains(&goal)
            && !otherwise_used.contains(&goal)
            && !outside.sent.contains(&goal)
            && !vocabulary.is_open
        {
            let name = goal.name;
            let hint =
                format!("`{name}` is a percept of the game, so its plan starts with `+{name}`");
            warnings.push(plan.warning(format!("nothing posts the goal `!{name}`"), hint));
        }
    }
}

/// `start.` where `!start.` was meant.
pub(super) fn goals_as_beliefs(
    inventory: &Inventory<'_>,
    outside: &Outside<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let plans = inventory.signatures(|role| role == Role::Trigger(TriggerKind::Achieve));
    let otherwise_used = inventory.signatures(|role| {
        !matches!(
            role,
            Role::Fact | Role::Trigger(TriggerKind::Achieve | TriggerKind::AchieveFailed)
        )
    });
    let suspects = inventory.uses(|role| role == Role::Fact).filter(|fact| {
        let goal = fact.signature();
        plans.contains(&goal) && !otherwise_used.contains(&goal) && !outside.sent.contains(&goal)
    });
    for fact in suspects.take(MAX_WARNINGS) {
        let name = fact.signature().name;
        let title = format!("`{name}` is a belief here, and nothing posts the goal `!{name}`");
        warnings.push(fact.warning(title, "an initial goal starts with `!`"));
    }
}
