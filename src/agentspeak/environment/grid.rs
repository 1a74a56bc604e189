//! The picture that a world gives of itself, with `grid(Width, Height)` and `cell(X, Y, Thing)`.

use std::collections::BTreeMap;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::agentspeak::code::Instruction;
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Symbol, Term, Var};
use crate::agentspeak::trace::AgentId;
use crate::files::printable;

const GRID: &str = "grid";
const CELL: &str = "cell";
const WALL: &str = "wall";
const LONGEST_SIDE: u16 = 500;
const WIDEST_LABEL: usize = 8;

pub(crate) struct Grid {
    pub width: u16,
    pub height: u16,
    /// By column and row, from the top left. Agents come first in a cell.
    pub cells: BTreeMap<(u16, u16), Vec<Thing>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thing {
    pub label: String,
    pub agent: Option<AgentId>,
}

impl Thing {
    fn of(term: &Term, system: &System) -> Self {
        let label =
            term.as_str().map_or_else(|| format!("{term:#.40}"), |text| format!("{text:.40}"));
        let agent = term.as_atom().and_then(|name| system.platform().find(name));
        let agent = agent.filter(|&it| Some(it) != system.platform().world());
        Self { label: printable(&label).into_owned(), agent }
    }

    pub fn is_wall(&self) -> bool {
        self.label == WALL
    }

    /// Its label in at most `columns`. A number at the end is kept, to tell `robot1` from `robot2`.
    pub fn shortened(&self, columns: usize) -> String {
        if self.is_wall() {
            return "█".repeat(columns);
        }
        let stem = self.label.trim_end_matches(|last: char| last.is_ascii_digit());
        let number = Some(&self.label[stem.len()..]).filter(|it| it.len() < columns);
        let (stem, number) = number.map_or((self.label.as_str(), ""), |number| (stem, number));
        let mut used = number.len();
        let fits = |it: &char| {
            used += it.width().unwrap_or(0);
            used <= columns
        };
        stem.chars().take_while(fits).chain(number.chars()).collect()
    }
}

impl Grid {
    /// Whether the system has a world that believes in a grid, or has a plan that adds one.
    pub fn is_described(system: &System) -> bool {
        let Some(world) = system.platform().world() else { return false };
        let (mind, grid) = (system.agent(world).mind(), question(GRID, 2).key());
        let mut steps = mind.plans().iter().flat_map(|plan| &plan.steps);
        mind.beliefs().has(grid)
            || steps.any(|it| matches!(&it.instruction, Instruction::Believe(_, belief) if belief.key() == grid))
    }

    /// The grid as it is now. The error is a sentence on why there is none.
    pub fn of(system: &System) -> Result<Self, String> {
        let world = system.platform().world().ok_or("There is no world here.")?;
        let ask = |name, arity| {
            let answers = system.query(world, &question(name, arity));
            answers.map_err(|fault| format!("The world's `{name}` went wrong: {fault}."))
        };
        let sizes = ask(GRID, 2)?;
        let Some([(_, width), (_, height)]) = sizes.first().map(Vec::as_slice) else {
            return Err("The world does not believe grid(Width, Height).".into());
        };
        let side = |term| below(term, LONGEST_SIDE + 1).filter(|&side| side > 0);
        let (width, height) = side(width).zip(side(height)).ok_or_else(|| {
            format!("The sides of a grid are whole numbers from 1 to {LONGEST_SIDE}, not {width:#.40} and {height:#.40}.")
        })?;
        let mut cells = BTreeMap::<_, Vec<Thing>>::new();
        for answer in ask(CELL, 3)? {
            if let [(_, x), (_, y), (_, thing)] = &answer[..]
                && let Some(place) = below(x, width).zip(below(y, height))
            {
                let (things, thing) = (cells.entry(place).or_default(), Thing::of(thing, system));
                if !things.contains(&thing) {
                    things.push(thing);
                }
            }
        }
        cells.values_mut().for_each(|things| things.sort_by_key(|it| it.agent.is_none()));
        Ok(Self { width, height, cells })
    }

    pub fn at(&self, x: u16, y: u16) -> &[Thing] {
        self.cells.get(&(x, y)).map_or(&[], Vec::as_slice)
    }

    /// The columns that its longest label would like.
    pub fn label_width(&self) -> usize {
        let labels = self.cells.values().flatten().filter(|it| !it.is_wall());
        labels.map(|it| it.label.width()).max().unwrap_or(1).clamp(1, WIDEST_LABEL)
    }
}

fn question(name: &str, arity: u32) -> Term {
    Term::structure(name, (0..arity).map(|index| Term::Var(Var::new(index, Symbol::new("Value")))))
}

fn below(term: &Term, limit: u16) -> Option<u16> {
    let number = term.as_number().filter(|it| it.fract() == 0.0)?;
    (0.0..f64::from(limit)).contains(&number).then_some(number as u16)
}
