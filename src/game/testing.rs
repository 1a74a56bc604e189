//! Staging a game by hand, for tests.

use std::sync::Arc;

use super::analysis::Knowledge;
use super::{
    Action, Game, Map, Question, Refusal, Role, RoomId, Rules, SeatId, Statement, VoyageRules,
};

/// A voyage on the Kestrel. `roles` has an `i` for each impostor; Red is the first seat.
pub(crate) fn staged(roles: &str) -> Game {
    staged_under(VoyageRules { kill_cooldown: 0, button_cooldown: 0, ..Default::default() }, roles)
}

pub(crate) fn staged_under(rules: VoyageRules, roles: &str) -> Game {
    let role = |letter| if letter == 'i' { Role::Impostor } else { Role::Crewmate };
    Game::new(
        Arc::new(Map::built_in("kestrel")),
        Rules::Voyage(rules),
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
    Action::Go(self::room(room))
}

pub(crate) fn knowledge(game: &Game, seat: SeatId) -> Knowledge {
    Knowledge::new(
        Arc::clone(game.map()),
        *game.rules(),
        game.observe(seat),
        game.legal_actions(seat),
    )
}

/// Every rule of Inquest, with no cooldowns.
pub(crate) fn inquest_rules() -> VoyageRules {
    VoyageRules {
        kill_cooldown: 0,
        sabotage_cooldown: 0,
        button_cooldown: 0,
        rounds: 4,
        testimony: true,
        grounds: true,
        open_floor: true,
        door_log: 8,
        cameras: true,
        examine: 3,
        escort: 8,
        medic: true,
        tracker: true,
        ..Default::default()
    }
}

pub(crate) fn room(atom: &str) -> RoomId {
    Map::built_in("kestrel").find(atom).unwrap()
}

/// Lets everyone else pass until this player is asked to speak, and speaks.
pub(crate) fn say(game: &mut Game, name: &str, statement: Statement) -> Result<(), Refusal> {
    while game.prompt().unwrap().seat != seat(name) {
        game.act(Action::Pass).unwrap();
    }
    game.check(seat(name), Action::Say(statement))?;
    game.act(Action::Say(statement))
}

/// Red kills Green in the Lab at tick 4 and walks to the Helm, and Blue finds the body at tick 8.
/// Yellow and Cyan spend ticks 1 to 8 in the Hold, and Orange in Charts.
pub(crate) fn murder_in_the_lab(rules: VoyageRules) -> Game {
    let mut game = staged_under(rules, "iccccc");
    let out = [
        ("red", "garden"),
        ("green", "garden"),
        ("yellow", "hold"),
        ("cyan", "hold"),
        ("orange", "charts"),
    ];
    tick(&mut game, &out.map(|(name, room)| (name, go(room))));
    tick(&mut game, &[("red", go("lab")), ("green", go("lab"))]);
    tick(&mut game, &[]);
    tick(&mut game, &[("red", Action::Kill(seat("green")))]);
    tick(&mut game, &[("red", go("charts"))]);
    tick(&mut game, &[("red", go("helm")), ("blue", go("garden"))]);
    tick(&mut game, &[("blue", go("lab"))]);
    tick(&mut game, &[("blue", Action::Report)]);
    game
}
