//! The ship at the cursor's tick: as the answers have it, or as a whole night does.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::state::State;
use crate::game::{Fate, Role, Scene, ScenePlayer, SeatId, SeatSet, Seen};
use crate::tui::ship::Ship;
use crate::tui::theme::Theme;

pub(super) fn draw(state: &State, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let puzzle = state.puzzle();
    let is_dead = state.tick >= state.world().map_or(*puzzle.death.end(), |world| world.death);
    let mut scene = Scene::from_log(&puzzle.map, []);
    scene.players = puzzle.aboard().iter().map(|who| player(state, who)).collect();
    if is_dead {
        scene.players[puzzle.victim.index()].room = None;
        scene.rooms[puzzle.scene.index()].bodies = SeatSet::EMPTY.with(puzzle.victim);
    }
    let room = state.who().map_or(Some(puzzle.camera), |who| scene.players[who.index()].room);
    let ship = Ship::new(&puzzle.map, &scene).only_camera(puzzle.camera);
    room.into_iter().fold(ship, Ship::focus).draw(area, buffer, theme);
}

/// A suspect stands where it says that it was, or else where another says so.
fn player(state: &State, seat: SeatId) -> ScenePlayer {
    let puzzle = state.puzzle();
    let heard = puzzle
        .answer_ids()
        .filter(|&id| state.investigation.has_heard(id))
        .map(|id| puzzle.answer(id));
    let placings = heard.filter(|it| it.ticks.contains(&state.tick) && it.everyone.contains(seat));
    let (room, seen) = match (
        state.world(),
        placings.max_by_key(|it| (it.speaker == Some(seat), it.speaker.is_none())),
    ) {
        (Some(world), _) => (Some(world.room(seat, state.tick)), Seen::Now),
        (None, Some(answer)) if answer.speaker.is_none_or(|who| who == seat) => {
            (Some(answer.room), Seen::Now)
        }
        (None, answer) => (answer.map(|it| it.room), Seen::At(state.tick)),
    };
    let role = state.world().filter(|world| world.impostors.contains(seat)).map(|_| Role::Impostor);
    ScenePlayer { seat, role, fate: Fate::Alive, room, seen, working: false }
}
