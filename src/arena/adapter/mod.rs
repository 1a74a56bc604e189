//! One adapter for each game: its percepts, its actions, its learner protocol and the limits on its
//! scenarios. The rest of the arena goes through [`adapter`], and never asks which game it runs.

mod classic;
mod interface;
mod voyage;

use std::sync::LazyLock;

pub(crate) use self::interface::Adapter;
use self::interface::Signature;
pub(super) use self::interface::{Choices, FieldError, within};
use super::percepts;
use crate::game::{ClassicRules, Rules, VoyageRules};

#[inline]
pub(crate) fn adapter(rules: &Rules) -> &dyn Adapter {
    match rules {
        Rules::Classic(rules) => rules,
        Rules::Voyage(rules) => rules,
    }
}

fn every_game() -> [Rules; 2] {
    [Rules::Classic(ClassicRules::default()), Rules::Voyage(VoyageRules::default())]
}

/// Every percept and signal of any game.
pub(crate) static PERCEPTS: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let own = every_game().map(|rules| adapter(&rules).percepts());
    [percepts::SHARED, &own.concat()].concat()
});

/// Every action of any game.
pub(crate) static ACTIONS: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let all = every_game().map(|rules| adapter(&rules).actions()).concat();
    all.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()
});

pub(crate) fn has_action(rules: &Rules, name: &str) -> bool {
    adapter(rules).actions().iter().any(|&(action, _)| action == name)
}

/// The percepts and actions of any game whose first argument is one of a few atoms.
pub(crate) fn choices() -> Vec<Choices> {
    let shared =
        [("role", vec!["crewmate", "impostor"]), ("game_over", vec!["won", "lost", "drawn"])];
    every_game().iter().flat_map(|rules| adapter(rules).choices()).chain(shared).collect()
}
