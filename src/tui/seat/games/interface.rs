//! What the screens need to know about a game.

use crate::game::analysis::Knowledge;
use crate::game::{Question, Role, SeatId};
use crate::tui::keys::Keymap;
use crate::tui::seat::keys::Command;
use crate::tui::seat::menu::Item;

/// A game as the set-up screen offers it.
pub(crate) struct Preset {
    pub scenario: &'static str,
    pub about: &'static str,
    /// Each with the number of players that suits it. With none, only the role can be chosen.
    pub ships: &'static [(&'static str, usize)],
    /// An index into `ships`.
    pub default_ship: usize,
    /// What easy, normal and hard mean.
    pub levels: [&'static str; 3],
}

/// Implemented by each game's rules. The defaults suit a game that lacks the feature.
pub(in crate::tui::seat) trait GameUi {
    fn keymap(&self, question: Question) -> &'static Keymap<Command>;

    /// The menu item for one of the keymap's commands, if it applies just now.
    fn item(&self, known: &Knowledge, question: Question, command: Command) -> Option<Item>;

    /// Adds the items whose keys change with the situation, such as doors and ballots.
    fn add_listed_items(
        &self,
        _known: &Knowledge,
        _question: Question,
        items: Vec<Item>,
    ) -> Vec<Item> {
        items
    }

    /// How this role wins, in a few short lines.
    fn briefing(&self, role: Role) -> &'static [&'static str];

    /// What the ship's marks mean, and anything else that is this seat's alone to know.
    fn legend(&self, known: &Knowledge) -> Vec<String>;

    /// Advice for a living player who is being asked.
    fn hint(&self, known: &Knowledge, question: Question) -> String;

    fn hint_after_killing(&self, known: &Knowledge, victim: SeatId) -> String;

    /// If so, the event log mentions a run of work only once.
    fn work_takes_several_turns(&self) -> bool {
        false
    }

    /// Whether dead crewmates can finish their tasks.
    fn ghosts_work(&self) -> bool {
        false
    }
}
