//! Finds places for the rooms that a file leaves unplaced, keeping corridors short and straight.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Door, Place};

const SWAPS_PER_ROOM: usize = 1000;
/// A small ship is laid out several times over, and the best attempt is kept.
const ROOMS_IN_ALL_ATTEMPTS: usize = 100;

/// A room as its file describes it.
#[derive(Clone, Copy)]
pub(super) enum Placement {
    At(Place),
    Anywhere { width: u16, height: u16 },
}

/// A place for every room. The same placements and doors always give the same places.
pub(super) fn arrange(placements: &[Placement], doors: &[Door]) -> Vec<Place> {
    let unplaced: Vec<usize> = (0..placements.len())
        .filter(|&room| matches!(placements[room], Placement::Anywhere { .. }))
        .collect();
    let places: Vec<Place> = placements
        .iter()
        .map(|placement| match *placement {
            Placement::At(place) => place,
            Placement::Anywhere { width, height } => Place { x: 0, y: 0, width, height },
        })
        .collect();
    if unplaced.is_empty() {
        return places;
    }

    let cells = free_cells(placements, &places, &unplaced);
    let mut neighbours = vec![Vec::new(); placements.len()];
    for door in doors {
        neighbours[door.from.index()].push(door.to.index());
        neighbours[door.to.index()].push(door.from.index());
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let grid = Grid { cells, neighbours, unplaced };
    let attempts = (0..(ROOMS_IN_ALL_ATTEMPTS / placements.len()).clamp(1, 8))
        .map(|_| grid.anneal(places.clone(), &mut random));
    let total = |places: &Vec<Place>| {
        (0..places.len()).map(|room| grid.cost(places, Some(room))).sum::<u32>()
    };
    let mut best = attempts.min_by_key(total).unwrap_or(places);
    if grid.unplaced.len() == placements.len() {
        point_forward(&mut best);
    }
    best
}

struct Grid {
    cells: Vec<(u16, u16)>,
    neighbours: Vec<Vec<usize>>,
    unplaced: Vec<usize>,
}

impl Grid {
    /// Swaps rooms between cells. Swaps that cost a little are allowed at first, and none at the end.
    fn anneal(&self, mut places: Vec<Place>, random: &mut Xoshiro256PlusPlus) -> Vec<Place> {
        let cells = 0..self.cells.len();
        let mut occupants: Vec<Option<usize>> =
            cells.clone().map(|cell| self.unplaced.get(cell).copied()).collect();
        cells.clone().for_each(|cell| self.put(&mut places, occupants[cell], cell));
        let swaps = SWAPS_PER_ROOM * self.unplaced.len();
        for swap in 0..swaps {
            let tolerance = (8 * (swaps - swap) / swaps) as u32;
            let (a, b) = (random.random_range(cells.clone()), random.random_range(cells.clone()));
            let cost = |places: &[Place]| {
                self.cost(places, occupants[a]) + self.cost(places, occupants[b])
            };
            let before = cost(&places);
            self.put(&mut places, occupants[a], b);
            self.put(&mut places, occupants[b], a);
            if cost(&places) <= before + tolerance {
                occupants.swap(a, b);
            } else {
                self.put(&mut places, occupants[a], a);
                self.put(&mut places, occupants[b], b);
            }
        }
        places
    }

    fn put(&self, places: &mut [Place], occupant: Option<usize>, cell: usize) {
        if let Some(room) = occupant {
            (places[room].x, places[room].y) = self.cells[cell];
        }
    }

    fn cost(&self, places: &[Place], occupant: Option<usize>) -> u32 {
        let Some(room) = occupant else { return 0 };
        self.neighbours[room].iter().map(|&other| corridor_cost(places[room], places[other])).sum()
    }
}

/// Mirrors the ship if that puts its narrower end on the right, where the bow is drawn.
fn point_forward(places: &mut [Place]) {
    let last = places.iter().map(|place| place.x).max().unwrap_or(0);
    let rooms_at = |x| places.iter().filter(|place| place.x == x).count();
    if rooms_at(0) < rooms_at(last) {
        places.iter_mut().for_each(|place| place.x = last - place.x);
    }
}

/// The corners of a grid, longer than it is wide, with a cell for each unplaced room.
fn free_cells(placements: &[Placement], places: &[Place], unplaced: &[usize]) -> Vec<(u16, u16)> {
    let width = unplaced.iter().map(|&room| places[room].width).max().unwrap_or(2);
    let height = unplaced.iter().map(|&room| places[room].height).max().unwrap_or(2);
    let rows = (placements.len().isqrt() as u16).max(1);
    let taken =
        |cell: Place| placements.iter().any(|w| matches!(w, Placement::At(p) if p.overlaps(cell)));
    let mut cells = Vec::new();
    let mut x = 0;
    while cells.len() < unplaced.len() {
        let column = (0..rows).map(|row| (x, row * height));
        cells.extend(column.filter(|&(x, y)| !taken(Place { x, y, width, height })));
        x += width;
    }
    cells
}

/// Grows faster than length, since one long corridor is worse than two of medium length.
fn corridor_cost(a: Place, b: Place) -> u32 {
    let (across, down) = (u32::from(a.x.abs_diff(b.x)), u32::from(a.y.abs_diff(b.y)));
    (across + down).pow(2) / 4 + u32::from(across > 0 && down > 0)
}
