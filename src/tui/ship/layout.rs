//! Fits a map to a pane: how large the rooms can be, and where rooms, corridors and hull go.

use ratatui::layout::{Rect, Size};

use super::corridor::{Corridor, centre, lay_corridors};
use super::hull::Hull;
use crate::game::map::{Map, Place, RoomId};

const NARROWEST_ROOM: u16 = 11;
const WIDEST_ROOM: u16 = 28;
const LOWEST_ROOM: u16 = 3;
const TALLEST_ROOM: u16 = 9;

/// A ship in character cells, counted from the top left corner of its picture.
pub(super) struct ShipLayout {
    pub size: Size,
    pub rooms: Vec<Rect>,
    pub corridors: Vec<Corridor>,
    pub hull: Hull,
}

/// The measures of a picture along one of its axes.
#[derive(Clone, Copy)]
struct Scale {
    room: u16,
    gap: u16,
    before: u16,
    after: u16,
}

impl Scale {
    fn across(room: u16) -> Self {
        let spare = room - NARROWEST_ROOM;
        let gap = (2 + spare.div_ceil(4)).min(5);
        Self { room, gap, before: (2 + spare).min(9), after: (3 + spare).min(16) }
    }

    fn down(room: u16) -> Self {
        let margin = if room < 7 { 1 } else { 2 };
        Self { room, gap: if room < 8 { 1 } else { 2 }, before: margin, after: margin }
    }

    /// The first cell and the length of something that covers these units of the map's grid.
    fn span(self, start: u16, units: u16) -> (u16, u16) {
        let pitch = self.room + self.gap;
        (self.before + start * pitch / 2, units * pitch / 2 - self.gap)
    }

    fn length(self, units: u16) -> u16 {
        self.before + self.span(0, units).1 + self.after
    }
}

/// How many units of its grid a map covers, across and down.
fn extent(map: &Map) -> (u16, u16) {
    let places = map.room_ids().map(|id| map.room(id).place);
    places
        .fold((2, 2), |(x, y), place| (x.max(place.x + place.width), y.max(place.y + place.height)))
}

fn scales(map: &Map, pane: Size) -> (Scale, Scale) {
    let (columns, rows) = extent(map);
    let widest = (NARROWEST_ROOM..=WIDEST_ROOM)
        .rfind(|&room| Scale::across(room).length(columns) <= pane.width)
        .unwrap_or(NARROWEST_ROOM);
    // A cell is twice as tall as it is wide, and a room looks best lying along the ship.
    let tallest = (LOWEST_ROOM..=TALLEST_ROOM.min(widest / 2))
        .rfind(|&room| Scale::down(room).length(rows) <= pane.height)
        .unwrap_or(LOWEST_ROOM);
    (Scale::across(widest.min(tallest * 5 + 2)), Scale::down(tallest))
}

/// The size of the picture that a pane of this size gets. It is larger than the pane if it scrolls.
pub(crate) fn picture_size(map: &Map, pane: Size) -> Size {
    let ((across, down), (columns, rows)) = (scales(map, pane), extent(map));
    Size::new(across.length(columns), down.length(rows))
}

impl ShipLayout {
    pub(super) fn new(map: &Map, pane: Size) -> Self {
        let (across, down) = scales(map, pane);
        let size = picture_size(map, pane);
        let in_cells = |place: Place| {
            let (x, width) = across.span(place.x, place.width);
            let (y, height) = down.span(place.y, place.height);
            Rect::new(x, y, width, height)
        };
        let rooms: Vec<Rect> = map.room_ids().map(|id| in_cells(map.room(id).place)).collect();
        let corridors = lay_corridors(size, &rooms, map.doors());
        let hull = Hull::around(size, &rooms, &corridors);
        Self { size, rooms, corridors, hull }
    }

    pub(super) fn room(&self, id: RoomId) -> Rect {
        self.rooms[id.index()]
    }

    /// The part of the picture to show in a pane, as nearly centred on a room as it can be.
    pub(super) fn window(&self, pane: Size, focus: RoomId) -> Rect {
        let centre = centre(self.room(focus));
        let (width, height) = (pane.width.min(self.size.width), pane.height.min(self.size.height));
        let x = centre.x.saturating_sub(width / 2).min(self.size.width - width);
        let y = centre.y.saturating_sub(height / 2).min(self.size.height - height);
        Rect::new(x, y, width, height)
    }
}
