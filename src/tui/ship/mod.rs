//! Draws a [`Scene`] as a ship. It shows what the scene holds and nothing else, so it keeps
//! whatever secrets the scene keeps.

mod corridor;
mod hull;
mod layout;
mod occupants;
mod room;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect, Size};

use self::layout::ShipLayout;
pub(crate) use self::layout::picture_size;
pub(crate) use self::occupants::line_up;
use super::theme::{Theme, Tone};
use crate::game::{Map, RoomId, Rules, Scene, SeatId};

pub(crate) struct Ship<'a> {
    map: &'a Map,
    scene: &'a Scene,
    selected: Option<SeatId>,
    focus: Option<RoomId>,
    keys: &'a [(RoomId, char)],

    rules: Option<Rules>,
    only_camera: Option<RoomId>,
}

/// Where things were drawn, for the mouse.
#[derive(Default)]
pub(crate) struct HitAreas {
    rooms: Vec<(Rect, RoomId)>,
    players: Vec<(Rect, SeatId)>,
    /// The part of the screen that the picture covered, and the cell of it at that corner.
    view: (Rect, Position),
}

impl HitAreas {
    pub(crate) fn room_at(&self, at: Position) -> Option<RoomId> {
        self.find(&self.rooms, at)
    }

    pub(crate) fn player_at(&self, at: Position) -> Option<SeatId> {
        self.find(&self.players, at)
    }

    fn find<T: Copy>(&self, hit_areas: &[(Rect, T)], at: Position) -> Option<T> {
        let (area, corner) = Some(self.view).filter(|(area, _)| area.contains(at))?;
        let cell = Position::new(at.x - area.x + corner.x, at.y - area.y + corner.y);
        hit_areas.iter().find(|(hit_area, _)| hit_area.contains(cell)).map(|&(_, found)| found)
    }
}

impl<'a> Ship<'a> {
    pub(crate) fn new(map: &'a Map, scene: &'a Scene) -> Self {
        Self { map, scene, selected: None, focus: None, keys: &[], rules: None, only_camera: None }
    }

    /// Marks a player and its room, and keeps them in view when the ship is larger than the pane.
    pub(crate) fn selected(self, seat: Option<SeatId>) -> Self {
        let room = seat.and_then(|seat| self.scene.players.get(seat.index())?.room);
        Self { selected: seat, focus: room, ..self }
    }

    /// Marks this room and keeps it in view, in place of the selected player's.
    pub(crate) fn focus(self, room: RoomId) -> Self {
        Self { focus: Some(room), ..self }
    }

    /// Marks the consoles and cameras that the rules turn on.
    pub(crate) fn with_rules(self, rules: impl Into<Option<Rules>>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Marks a camera in this room, and nothing else in any room.
    pub(crate) fn only_camera(self, room: RoomId) -> Self {
        Self { only_camera: Some(room), ..self }
    }

    /// Shows on each of these rooms the key that leads to it.
    pub(crate) fn keys(self, keys: &'a [(RoomId, char)]) -> Self {
        Self { keys, ..self }
    }

    pub(crate) fn draw(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> HitAreas {
        let area = area.intersection(buffer.area);
        if area.is_empty() {
            return HitAreas::default();
        }
        let layout = cached_layout(self.map, area.as_size());
        let mut picture = Buffer::empty(Rect::from((Position::ORIGIN, layout.size)));
        layout.hull.draw(&mut picture, theme);
        let mut hit_areas = HitAreas::default();
        for id in self.map.room_ids() {
            self.draw_walls(id, layout.room(id), &mut picture, theme);
            hit_areas.rooms.push((layout.room(id), id));
        }
        corridor::draw(&layout.corridors, &mut picture, theme);
        for id in self.map.room_ids() {
            hit_areas.players.extend(self.draw_contents(id, layout.room(id), &mut picture, theme));
        }

        let window = layout.window(area.as_size(), self.focus.unwrap_or(self.map.meeting_room()));
        let view =
            area.centered(Constraint::Length(window.width), Constraint::Length(window.height));
        draw_stars(area, buffer, theme);
        for (from, to) in window.positions().zip(view.positions()) {
            if layout.hull.hides(from) || picture[from].symbol() != " " {
                buffer[to] = picture[from].clone();
            }
        }
        mark_hidden_sides(window, layout.size, view, buffer, theme);
        HitAreas { view: (view, window.as_position()), ..hit_areas }
    }
}

/// Routing corridors is the slow part of drawing, and seldom changes from one frame to the next.
fn cached_layout(map: &Map, pane: Size) -> Rc<ShipLayout> {
    thread_local!(static LAST: RefCell<Option<(Map, Size, Rc<ShipLayout>)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        last.take_if(|(old_map, old_pane, _)| *old_pane != pane || old_map != map);
        Rc::clone(
            &last.get_or_insert_with(|| (map.clone(), pane, Rc::new(ShipLayout::new(map, pane)))).2,
        )
    })
}

pub(super) fn draw_stars(area: Rect, buffer: &mut Buffer, theme: &Theme) {
    for cell in area.positions() {
        let mixed = (u32::from(cell.x) * 73 + u32::from(cell.y) * 4099).wrapping_mul(0x9e37_79b1);
        let star = match (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24 {
            0 => "✦",
            1..=5 => "·",
            _ => continue,
        };
        buffer[cell].set_symbol(star).set_style(theme.style(Tone::Border));
    }
}

fn mark_hidden_sides(window: Rect, picture: Size, view: Rect, buffer: &mut Buffer, theme: &Theme) {
    let middle = corridor::centre(view);
    let sides = [
        (window.x > 0, "◂", (view.x, middle.y)),
        (window.right() < picture.width, "▸", (view.right() - 1, middle.y)),
        (window.y > 0, "▴", (middle.x, view.y)),
        (window.bottom() < picture.height, "▾", (middle.x, view.bottom() - 1)),
    ];
    for (_, arrow, cell) in sides.into_iter().filter(|side| side.0) {
        buffer[cell].reset();
        buffer[cell].set_symbol(arrow).set_style(theme.badge("", Tone::Accent).style);
    }
}
