//! Finds places for the rooms that a file leaves unplaced, keeping corridors short and straight.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Door, Place};

const SWAPS_A_ROOM: usize = 1000;
/// A small ship is laid out several times over, and the best attempt is kept.
const ROOMS_IN_ALL_ATTEMPTS: usize = 100;

/// A room as its file describes it.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    At(Place),
    Anywhere { width: u16, height: u16 },
}

/// A place for every room. The same wishes and doors always give the same places.
pub(super) fn arrange(wishes: &[Wish], doors: &[Door]) -> Vec<Place> {
    let loose: Vec<usize> =
        (0..wishes.len()).filter(|&room| matches!(wishes[room], Wish::Anywhere { .. })).collect();
    let places: Vec<Place> = wishes
        .iter()
        .map(|wish| match *wish {
            Wish::At(place) => place,
            Wish::Anywhere { width, height } => Place { x: 0, y: 0, width, height },
        })
        .collect();
    if loose.is_empty() {
        return places;
    }

    let cells = free_cells(wishes, &places, &loose);
    let mut neighbours = vec![Vec::new(); wishes.len()];
    for door in doors {
        neighbours[door.from.index()].push(door.to.index());
        neighbours[door.to.index()].push(door.from.index());
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let grid = Grid { cells, neighbours, loose };
    let attempts = (0..(ROOMS_IN_ALL_ATTEMPTS / wishes.len()).clamp(1, 8))
        .map(|_| grid.settle(places.clone(), &mut random));
    let total = |places: &Vec<Place>| {
        (0..places.len()).map(|room| grid.strain(places, Some(room))).sum::<u32>()
    };
    let mut best = attempts.min_by_key(total).unwrap_or(places);
    if grid.loose.len() == wishes.len() {
        point_forward(&mut best);
    }
    best
}

struct Grid {
    cells: Vec<(u16, u16)>,
    neighbours: Vec<Vec<usize>>,
    loose: Vec<usize>,
}

impl Grid {
    /// Swaps rooms between cells. Swaps that cost a little are allowed at first, and none at the end.
    fn settle(&self, mut places: Vec<Place>, random: &mut Xoshiro256PlusPlus) -> Vec<Place> {
        let cells = 0..self.cells.len();
        let mut tenants: Vec<Option<usize>> =
            cells.clone().map(|cell| self.loose.get(cell).copied()).collect();
        cells.clone().for_each(|cell| self.lodge(&mut places, tenants[cell], cell));
        let swaps = SWAPS_A_ROOM * self.loose.len();
        for swap in 0..swaps {
            let tolerance = (8 * (swaps - swap) / swaps) as u32;
            let (a, b) = (random.random_range(cells.clone()), random.random_range(cells.clone()));
            let strain = |places: &[Place]| {
                self.strain(places, tenants[a]) + self.strain(places, tenants[b])
            };
            let before = strain(&places);
            self.lodge(&mut places, tenants[a], b);
            self.lodge(&mut places, tenants[b], a);
            if strain(&places) <= before + tolerance {
                tenants.swap(a, b);
            } else {
                self.lodge(&mut places, tenants[a], a);
                self.lodge(&mut places, tenants[b], b);
            }
        }
        places
    }

    fn lodge(&self, places: &mut [Place], tenant: Option<usize>, cell: usize) {
        if let Some(room) = tenant {
            (places[room].x, places[room].y) = self.cells[cell];
        }
    }

    fn strain(&self, places: &[Place], tenant: Option<usize>) -> u32 {
        let Some(room) = tenant else { return 0 };
        self.neighbours[room].iter().map(|&other| corridor_cost(places[room], places[other])).sum()
    }
}

/// Mirrors the ship if that makes its narrower end the bow.
fn point_forward(places: &mut [Place]) {
    let last = places.iter().map(|place| place.x).max().unwrap_or(0);
    let rooms_at = |x| places.iter().filter(|place| place.x == x).count();
    if rooms_at(0) < rooms_at(last) {
        places.iter_mut().for_each(|place| place.x = last - place.x);
    }
}

/// The corners of a grid, longer than it is wide, with a cell for each loose room.
fn free_cells(wishes: &[Wish], places: &[Place], loose: &[usize]) -> Vec<(u16, u16)> {
    let width = loose.iter().map(|&room| places[room].width).max().unwrap_or(2);
    let height = loose.iter().map(|&room| places[room].height).max().unwrap_or(2);
    let rows = (wishes.len().isqrt() as u16).max(1);
    let taken = |cell: Place| wishes.iter().any(|w| matches!(w, Wish::At(p) if p.overlaps(cell)));
    let mut cells = Vec::new();
    let mut x = 0;
    while cells.len() < loose.len() {
        let column = (0..rows).map(|row| (x, row * height));
        cells.extend(column.filter(|&(x, y)| !taken(Place { x, y, width, height })));
        x += width;
    }
    cells
}

/// Grows faster than length, since one long corridor is worse than two middling ones.
fn corridor_cost(a: Place, b: Place) -> u32 {
    let (across, down) = (u32::from(a.x.abs_diff(b.x)), u32::from(a.y.abs_diff(b.y)));
    (across + down).pow(2) / 4 + u32::from(across > 0 && down > 0)
}
