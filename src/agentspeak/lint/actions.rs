//! Actions that the world does not have.

use super::World;
use super::inventory::{Inventory, MAX_WARNINGS, Signature};
use crate::agentspeak::stdlib;
use crate::agentspeak::syntax::walk::Role;
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::Diagnostic;

pub(super) fn lint(inventory: &Inventory<'_>, world: World<'_>, warnings: &mut Vec<Diagnostic>) {
    if world.is_open {
        return;
    }
    let acts = |role| role == Role::Step(StepKind::Do);
    let (offered, used) = (Signature::all(world.actions), inventory.signatures(acts));
    let goals = inventory.signatures(|role| role == Role::Trigger(TriggerKind::Achieve));
    // A program for some other environment may share a name or two with the game.
    let awaited = inventory.signatures(|role| role == Role::Trigger(TriggerKind::BeliefAdded));
    let perceived = awaited.intersection(&Signature::all(world.beliefs)).count();
    let plays_the_game = (used.intersection(&offered).count() + perceived) * 2 >= used.len();
    let unknown =
        inventory.uses(acts).filter(|it| it.is_plain() && !offered.contains(&it.signature()));
    for action in unknown.take(MAX_WARNINGS) {
        let wanted = action.signature();
        let name = wanted.name;
        let mut title = format!("`{wanted}` is not an action of the game");
        let hint = if let Some(near) = wanted.misspelling(&offered) {
            format!("did you mean `{near}`?")
        } else if let Some(other) = wanted.namesake(&offered).filter(|_| plays_the_game) {
            format!("the game's `{name}` takes {}", other.arguments())
        } else if stdlib::find(format!(".{name}").as_str().into()).is_some() {
            title = format!("`{name}` is sent to the environment as an action");
            format!("did you mean the internal action `.{name}`?")
        } else if !plays_the_game {
            continue;
        } else if goals.contains(&wanted) {
            format!("did you mean the goal `!{name}`?")
        } else {
            crate::files::did_you_mean(name, world.actions.iter().map(|(name, _)| name))
        };
        warnings.push(action.warning(title, hint));
    }
}
