//! The seat screen's adapter for each game: its keys, menu items and hints. The rest of the screen
//! goes through [`game_ui`], and never asks which game it shows.

mod classic;
mod interface;
mod voyage;

use self::interface::GameUi;
pub(crate) use self::interface::Preset;
use crate::game::Rules;

/// In the order in which the set-up screen offers them.
pub(crate) const GAMES: [Preset; 3] = [voyage::INQUEST, voyage::VOYAGE, classic::PRESET];

pub(super) fn game_ui(rules: &Rules) -> &dyn GameUi {
    match rules {
        Rules::Classic(rules) => rules,
        Rules::Voyage(rules) => rules,
    }
}
