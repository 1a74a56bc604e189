//! Finds places for the rooms that a file leaves unplaced, keeping corridors short and straight.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Door, Place};

const SWAPS_A_ROOM: usize = 1500;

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
    let mut places: Vec<Place> = wishes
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
    let mut tenants: Vec<Option<usize>> = (0..cells.len()).map(|i| loose.get(i).copied()).collect();
    let settle = |places: &mut [Place], tenant: Option<usize>, cell: usize| {
        if let Some(room) = tenant {
            (places[room].x, places[room].y) = cells[cell];
        }
    };
    let strain = |places: &[Place], tenant: Option<usize>| -> u32 {
        let Some(room) = tenant else { return 0 };
        neighbours[room].iter().map(|&other| corridor_cost(places[room], places[other])).sum()
    };
    for (cell, &tenant) in tenants.iter().enumerate() {
        settle(&mut places, tenant, cell);
    }

    // Threshold accepting: swaps that cost a little are allowed at first, and none at the end.
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let swaps = SWAPS_A_ROOM * loose.len();
    for swap in 0..swaps {
        let tolerance = (8 * (swaps - swap) / swaps) as u32;
        let (a, b) = (random.random_range(0..cells.len()), random.random_range(0..cells.len()));
        let before = strain(&places, tenants[a]) + strain(&places, tenants[b]);
        settle(&mut places, tenants[a], b);
        settle(&mut places, tenants[b], a);
        if strain(&places, tenants[a]) + strain(&places, tenants[b]) <= before + tolerance {
            tenants.swap(a, b);
        } else {
            settle(&mut places, tenants[a], a);
            settle(&mut places, tenants[b], b);
        }
    }
    places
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

/// Length, with a surcharge for a bend.
fn corridor_cost(a: Place, b: Place) -> u32 {
    let (across, down) = (u32::from(a.x.abs_diff(b.x)), u32::from(a.y.abs_diff(b.y)));
    across + down + u32::from(across > 0 && down > 0)
}
