//! A world's grid, for the console.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::agentspeak::environment::Grid;
use crate::debug::report::Report;

pub(super) fn grid_report(grid: Result<Grid, String>) -> Report {
    let grid = match grid {
        Ok(grid) => grid,
        Err(why) => return Report::new(&why, json!({ "grid": Value::Null, "problem": why })),
    };
    let columns = grid.label_width();
    let cell = |x, y| {
        let label = grid.at(x, y).first().map_or("·".into(), |thing| thing.shortened(columns));
        format!("{label}{}", " ".repeat(columns.saturating_sub(label.width())))
    };
    let row =
        |y| (0..grid.width).map(|x| cell(x, y)).collect::<Vec<_>>().join(" ").trim_end().to_owned();
    let labels = |x, y| grid.at(x, y).iter().map(|thing| thing.label.as_str()).collect::<Vec<_>>();
    let shared = grid.cells.iter().filter(|(_, things)| things.len() > 1);
    let shared = shared.map(|(&(x, y), _)| format!("At {x},{y}: {}", labels(x, y).join(", ")));
    let cells: Vec<_> = grid
        .cells
        .keys()
        .map(|&(x, y)| json!({ "x": x, "y": y, "things": labels(x, y) }))
        .collect();
    let data = json!({ "grid": { "width": grid.width, "height": grid.height, "cells": cells } });
    Report::list((0..grid.height).map(row).chain(shared), "", data)
}
