//! Routes a corridor for each door: short, with few bends, around the rooms, and across other
//! corridors rather than along them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use rustc_hash::FxHashMap;

use crate::game::map::Door;
use crate::tui::theme::{Theme, Tone};

const STEP: u32 = 2;
const BEND: u32 = 12;
const CROSSING: u32 = 8;
const SHARING: u32 = 40;
/// After so many steps of search, the remaining corridors take the first route that is found.
const SEARCH_BUDGET: usize = 150_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Heading {
    North,
    East,
    South,
    West,
}

impl Heading {
    const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(super) fn reversed(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// This heading's member of a set of headings.
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    fn step(self, from: Position) -> Option<Position> {
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize];
        Some(Position::new(from.x.checked_add_signed(dx)?, from.y.checked_add_signed(dy)?))
    }
}

/// A cell, and the heading with which a corridor enters it.
pub(super) type Segment = (Position, Heading);

pub(super) struct Corridor {
    pub door: Door,
    /// From the doorway in one room's wall to the doorway in the other's, both included.
    pub segments: Vec<Segment>,
}

impl Corridor {
    /// The cells between the doorways, each with the set of headings on which it is open.
    pub(super) fn passages(&self) -> impl Iterator<Item = (Position, u8)> {
        let pairs = self.segments[1..].windows(2);
        pairs.map(|pair| (pair[0].0, pair[0].1.reversed().bit() | pair[1].1.bit()))
    }
}

pub(super) fn draw(corridors: &[Corridor], picture: &mut Buffer, theme: &Theme) {
    /// By the set of headings on which the cell is open.
    const PASSAGES: [&str; 16] =
        [" ", "║", "═", "╚", "║", "║", "╔", "╠", "═", "╝", "═", "╩", "╗", "╣", "╦", "╬"];
    const DOORWAYS: [&str; 4] = ["╨", "╞", "╥", "╡"];
    const ARROWS: [&str; 4] = ["▲", "▶", "▼", "◀"];
    let mut open: FxHashMap<Position, u8> = FxHashMap::default();
    for (cell, headings) in corridors.iter().flat_map(Corridor::passages) {
        let all = open.entry(cell).or_default();
        *all |= headings;
        picture[cell].set_symbol(PASSAGES[usize::from(*all)]).set_style(theme.style(Tone::Muted));
    }
    for Corridor { door, segments } in corridors {
        let [(start, out), between @ .., (end, arriving)] = &segments[..] else { continue };
        picture[*start].set_symbol(DOORWAYS[*out as usize]);
        picture[*end].set_symbol(DOORWAYS[arriving.reversed() as usize]);
        let straights: Vec<&[Segment]> =
            segments[1..].windows(2).filter(|two| two[0].1 == two[1].1).collect();
        let middle = straights.get(straights.len() / 2).map(|two| &two[0]).or(between.first());
        if let Some(&(cell, heading)) = middle.filter(|_| door.one_way) {
            picture[cell].set_symbol(ARROWS[heading as usize]);
        }
    }
}

struct Grid {
    size: Size,
    walled: Vec<bool>,
    /// For each cell, the headings on which the corridors laid so far leave it.
    open: Vec<u8>,
    searched: usize,
}

pub(super) fn lay_corridors(size: Size, rooms: &[Rect], doors: &[Door]) -> Vec<Corridor> {
    let cells = usize::from(size.width) * usize::from(size.height);
    let mut grid = Grid { size, walled: vec![false; cells], open: vec![0; cells], searched: 0 };
    for cell in rooms.iter().flat_map(|room| room.positions()) {
        let index = grid.index(cell);
        grid.walled[index] = true;
    }
    let ends = |door: Door| (rooms[door.from.index()], rooms[door.to.index()]);
    // Neighbours go first, so that a long way round never takes their straight line.
    let mut doors = doors.to_vec();
    doors.sort_by_key(|&door| distance(centre(ends(door).0), ends(door).1));
    let lay = |door| {
        let (from, to) = ends(door);
        let corridor = Corridor { door, segments: grid.route(from, to)? };
        for (cell, open) in corridor.passages() {
            let index = grid.index(cell);
            grid.open[index] |= open;
        }
        Some(corridor)
    };
    doors.into_iter().filter_map(lay).collect()
}

impl Grid {
    fn index(&self, cell: Position) -> usize {
        usize::from(cell.y) * usize::from(self.size.width) + usize::from(cell.x)
    }

    /// A* search, from any doorway of one room to any of the other.
    fn route(&mut self, from: Rect, to: Rect) -> Option<Vec<Segment>> {
        let bounds = Rect::from((Position::ORIGIN, self.size));
        let mut came_from: FxHashMap<Segment, Option<Segment>> = FxHashMap::default();
        let mut frontier = BinaryHeap::new();
        let heuristic_weight = if self.searched < SEARCH_BUDGET { STEP } else { 2 * SHARING };
        let entry = |cost: u32, segment: Segment, previous: Option<Segment>| {
            Reverse((cost + heuristic_weight * distance(segment.0, to), cost, segment, previous))
        };
        for cell in from.positions() {
            for heading in Heading::ALL {
                if let Some(cost) = doorway_cost(from, cell, heading) {
                    frontier.push(entry(cost, (cell, heading), None));
                }
            }
        }
        while let Some(Reverse((_, cost, segment, previous))) = frontier.pop() {
            if came_from.contains_key(&segment) {
                continue;
            }
            came_from.insert(segment, previous);
            self.searched += 1;
            let (cell, heading) = segment;
            if to.contains(cell) {
                let mut segments: Vec<Segment> =
                    std::iter::successors(Some(segment), |segment| came_from[segment]).collect();
                segments.reverse();
                return Some(segments);
            }
            for turn in Heading::ALL {
                let Some(next) = turn.step(cell).filter(|&next| bounds.contains(next)) else {
                    continue;
                };
                if turn == heading.reversed() || (previous.is_none() && turn != heading) {
                    continue;
                }
                let entry_cost = if to.contains(next) {
                    doorway_cost(to, next, turn.reversed())
                } else {
                    self.entry_cost(next, turn)
                };
                if let Some(entry_cost) = entry_cost {
                    let bend = if turn == heading { 0 } else { BEND };
                    frontier.push(entry(
                        cost + STEP + bend + entry_cost,
                        (next, turn),
                        Some(segment),
                    ));
                }
            }
        }
        None
    }

    fn entry_cost(&self, cell: Position, heading: Heading) -> Option<u32> {
        let index = self.index(cell);
        let along = heading.bit() | heading.reversed().bit();
        let outside = cell.y == 0 || cell.y + 1 == self.size.height || cell.x < 2;
        match self.open[index] {
            _ if self.walled[index] => None,
            0 if outside => Some(CROSSING),
            0 => Some(0),
            open if open & along == 0 => Some(CROSSING),
            _ => Some(SHARING),
        }
    }
}

/// What it costs to leave a room at this cell: least in the middle of a wall, and `None` at a corner.
fn doorway_cost(room: Rect, cell: Position, heading: Heading) -> Option<u32> {
    let behind = heading.reversed().step(cell)?;
    let inside = room.inner(Margin::new(1, 1));
    let middle = centre(room);
    (inside.contains(behind) && !inside.contains(cell)).then(|| {
        u32::from(match heading {
            Heading::North | Heading::South => cell.x.abs_diff(middle.x) * 3 / 2,
            Heading::East | Heading::West => cell.y.abs_diff(middle.y) * 3,
        })
    })
}

pub(super) fn centre(room: Rect) -> Position {
    Position::new(room.x + room.width / 2, room.y + (room.height - 1) / 2)
}

fn distance(cell: Position, room: Rect) -> u32 {
    let x = cell.x.abs_diff(cell.x.clamp(room.left(), room.right() - 1));
    let y = cell.y.abs_diff(cell.y.clamp(room.top(), room.bottom() - 1));
    u32::from(x + y)
}
