//! Actions, and values of percepts, that the environment does not have.

use super::Vocabulary;
use super::inventory::{Inventory, MAX_WARNINGS, Signature};
use crate::agentspeak::stdlib;
use crate::agentspeak::syntax::walk::Role;
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::{Diagnostic, did_you_mean, suggest};

pub(super) fn lint(
    inventory: &Inventory<'_>,
    vocabulary: Vocabulary<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    if vocabulary.is_open {
        return;
    }
    let acts = |role| role == Role::Step(StepKind::Do);
    let (offered, used) = (Signature::all(vocabulary.actions), inventory.signatures(acts));
    let goals = inventory.signatures(|role| role == Role::Trigger(TriggerKind::Achieve));
    // A program for some other environment may share a name or two with the game.
    let awaited = inventory.signatures(|role| role == Role::Trigger(TriggerKind::BeliefAdded));
    let perceived = awaited.intersection(&Signature::all(vocabulary.beliefs)).count();
    let plays_the_game = (used.intersection(&offered).count() + perceived) * 2 >= used.len();
    let unknown =
        inventory.uses(acts).filter(|it| it.is_plain() && !offered.contains(&it.signature()));
    for action in unknown.take(MAX_WARNINGS) {
        let wanted = action.signature();
        let name = wanted.name;
        let mut title = format!("`{wanted}` is not an action of the game");
        let hint = if let Some(near) = wanted.misspelling(&offered) {
            format!("did you mean `{near}`?")
        } else if let Some(other) = wanted.with_other_arity(&offered).filter(|_| plays_the_game) {
            format!("the game's `{name}` takes {}", other.arguments())
        } else if stdlib::find(format!(".{name}").as_str().into()).is_some() {
            title = format!("`{name}` is sent to the environment as an action");
            format!("did you mean the internal action `.{name}`?")
        } else if !plays_the_game {
            continue;
        } else if goals.contains(&wanted) {
            format!("did you mean the goal `!{name}`?")
        } else {
            did_you_mean(name, vocabulary.actions.iter().map(|(name, _)| name))
        };
        warnings.push(action.warning(title, hint));
    }
}

/// Such as `state(taskdetected)`. An atom that is like none of the game's may be the program's own.
pub(super) fn misspelt_choices(
    inventory: &Inventory<'_>,
    vocabulary: Vocabulary<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let own = inventory.signatures(|role| matches!(role, Role::Fact | Role::RuleHead));
    let uses = inventory
        .uses(|role| role != Role::Data)
        .filter(|it| !vocabulary.is_open && !own.contains(&it.signature()));
    warnings.extend(uses.filter_map(|it| {
        let (name, choices) =
            vocabulary.choices.iter().find(|(name, _)| *name == it.literal.name.text)?;
        let atom =
            it.literal.args.first()?.as_literal().filter(|arg| arg.is_atom())?.name.text.as_str();
        let near = suggest(atom, choices).filter(|&&near| near != atom)?;
        Some(it.warning(
            format!("the game has no `{name}({atom})`"),
            format!("did you mean `{near}`?"),
        ))
    }));
}
