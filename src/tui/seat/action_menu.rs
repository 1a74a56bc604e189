//! The menu of answers to the game's question.

use super::games::game_ui;
use super::keys::Command;
use super::menu::Menu;
use crate::game::analysis::Knowledge;
use crate::tui::keys::{KeyGroup, Offer};

pub(super) fn keys(known: &Knowledge) -> Option<KeyGroup> {
    let (game, question) = (game_ui(&known.rules), known.now().question?);
    Some(game.keymap(question).describe_with(|command| match game.item(known, question, command) {
        Some(item) if item.is_refused() => Offer::Disabled,
        None if command != Command::Listed => Offer::Absent,
        _ => Offer::HelpOnly,
    }))
}

pub(super) fn menu(known: &Knowledge) -> Menu {
    let Some(question) = known.now().question else { return Menu::default() };
    let game = game_ui(&known.rules);
    let keymap = game.keymap(question);
    let bound = keymap.describe().keys.into_iter().filter_map(|binding| {
        let item = game.item(known, question, keymap.action(*binding.keys.first()?)?)?;
        Some(item.keyed(binding.keys.iter().copied()))
    });
    let title = reply_title(known).unwrap_or_else(|| known.narrator().question(question));
    Menu::new(title, game.add_listed_items(known, question, bound.collect()))
}

fn reply_title(known: &Knowledge) -> Option<String> {
    let line = known.record()?.line(known.surroundings()?.reply_to?)?;
    let verb = if line.statement.accused().contains(known.me()) { "accuses" } else { "asks" };
    Some(format!("{} {verb} you. Your reply?", line.speaker))
}
