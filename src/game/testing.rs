//! Staging a game by hand, for tests.

use std::sync::Arc;

use super::analysis::Knowledge;
use super::{Action, Game, Map, Question, Role, Rules, SeatId, VoyageRules};

/// A voyage on the Kestrel. `roles` has an `i` for each impostor; Red is the first seat.
pub(crate) fn staged(roles: &str) -> Game {
    let role = |letter| if letter == 'i' { Role::Impostor } else { Role::Crewmate };
    let rules =
        Rules::Voyage(VoyageRules { kill_cooldown: 0, button_cooldown: 0, ..Default::default() });
    Game::new(
        Arc::new(Map::built_in("kestrel")),
        rules,
        &roles.chars().map(role).collect::<Vec<_>>(),
        3,
    )
}

pub(crate) fn seat(name: &str) -> SeatId {
    name.parse().unwrap()
}

/// Plays one tick, in which these players act and the rest stand still.
pub(crate) fn tick(game: &mut Game, moves: &[(&str, Action)]) {
    let now = game.tick();
    while let Some(prompt) =
        game.prompt().filter(|p| p.question == Question::Turn && game.tick() == now)
    {
        let own = moves.iter().find(|(name, _)| seat(name) == prompt.seat);
        game.act(own.map_or(Action::Pass, |&(_, action)| action)).unwrap();
    }
}

pub(crate) fn go(room: &str) -> Action {
    Action::Go(Map::built_in("kestrel").find(room).unwrap())
}

pub(crate) fn knowledge(game: &Game, seat: SeatId) -> Knowledge {
    Knowledge::new(
        Arc::clone(game.map()),
        *game.rules(),
        game.observe(seat),
        game.legal_actions(seat),
    )
}
