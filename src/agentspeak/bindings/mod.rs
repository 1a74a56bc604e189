//! The values of an intention's variables.
//!
//! Cells form a stack. A plan or rule in use owns a run of them from its `base`, so code is never
//! copied to be run. A term stored in a cell has base 0: its variables name cells directly.

mod build;
mod relate;
mod unify;

use std::cell::OnceCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use self::build::{Depth, Reader};
use super::term::{Symbol, Term, TermError, Var};

/// A cell is bound through a shared reference, so unification can read one while it binds another.
type Cell = OnceCell<Term>;

#[derive(Clone, Default)]
pub struct Bindings {
    cells: Vec<Cell>,
    /// The cells that were bound, in order.
    trail: Vec<u32>,
}

/// A point that backtracking can return to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    cells: u32,
    trail: u32,
}

impl Mark {
    /// The same point, but undoing to it keeps the cells below `base`.
    pub fn keeping_below(self, base: u32) -> Self {
        Self { cells: base, ..self }
    }
}

/// A term whose variable 0 is the cell `base`.
#[derive(Clone, Copy)]
pub struct Placed<'t> {
    pub term: &'t Term,
    pub base: u32,
}

impl Term {
    #[inline]
    pub(super) fn at(&self, base: u32) -> Placed<'_> {
        Placed { term: self, base }
    }
}

/// Gives the free variables from `floor` up new numbers, in order of appearance.
struct Renumbering {
    floor: u32,
    seen: IndexSet<u32, FxBuildHasher>,
}

impl Renumbering {
    fn from(floor: u32) -> Self {
        Self { floor, seen: IndexSet::default() }
    }

    fn apply(&mut self, var: Var) -> Var {
        if var.index < self.floor {
            return var;
        }
        Var { index: self.floor + self.seen.insert_full(var.index).0 as u32, ..var }
    }

    fn end(&self) -> u32 {
        self.floor + self.seen.len() as u32
    }
}

#[inline]
fn follow<'t>(cells: &'t [Cell], mut placed: Placed<'t>) -> Placed<'t> {
    while let Term::Var(var) = placed.term
        && let Some(value) = cells[(var.index + placed.base) as usize].get()
    {
        placed = value.at(0);
    }
    placed
}

impl Bindings {
    /// The number of cells, which is the base of the next ones.
    #[inline]
    pub fn top(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Adds free cells and returns their base.
    #[inline]
    pub fn allocate(&mut self, count: u32) -> u32 {
        let base = self.top();
        self.cells.extend((0..count).map(|_| Cell::new()));
        base
    }

    pub fn fresh_variable(&mut self) -> Term {
        Term::Var(Var { index: self.allocate(1), name: Symbol::ANONYMOUS })
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { cells: self.top(), trail: self.trail.len() as u32 }
    }

    /// Forgets everything that happened after `mark`.
    #[inline(always)]
    pub fn undo(&mut self, mark: Mark) {
        self.cells.truncate(mark.cells as usize);
        for &index in &self.trail[mark.trail as usize..] {
            if let Some(cell) = self.cells.get_mut(index as usize) {
                cell.take();
            }
        }
        self.trail.truncate(mark.trail as usize);
    }

    /// Frees the cells made after `mark`, but keeps what the older ones have learnt from them.
    #[inline(always)]
    pub fn commit(&mut self, mark: Mark) -> Result<(), TermError> {
        if mark.cells == self.top() {
            return Ok(());
        }
        self.commit_keeping(mark, &mut Term::Nil).map(|_| ())
    }

    /// Commits, and carries the resolved term `kept` over. Returns the mark below the cells that
    /// only `kept` needs: this is what lets a goal recurse for ever in constant memory.
    #[inline(always)]
    pub fn commit_keeping(&mut self, mark: Mark, kept: &mut Term) -> Result<Mark, TermError> {
        let mut length = mark.trail as usize;
        let mut needs_moving = kept.slot_count() > mark.cells;
        for position in mark.trail as usize..self.trail.len() {
            let index = self.trail[position];
            if index < mark.cells {
                needs_moving |=
                    self.cells[index as usize].get().is_some_and(|it| it.slot_count() > mark.cells);
                self.trail.swap(length, position);
                length += 1;
            }
        }
        if needs_moving {
            return self.move_down(mark, length, kept);
        }
        self.trail.truncate(length);
        self.cells.truncate(mark.cells as usize);
        Ok(self.mark())
    }

    /// Commits when something that stays refers to cells that go: their values are filled in, and
    /// those that are still free move down. The trail has the cells that stay up to `length`.
    #[inline(never)]
    fn move_down(&mut self, mark: Mark, length: usize, kept: &mut Term) -> Result<Mark, TermError> {
        let mut moved = Renumbering::from(mark.cells);
        let mut rewritten = SmallVec::<[(u32, Term); 4]>::new();
        for &index in &self.trail[mark.trail as usize..length] {
            if let Some(value) =
                self.cells[index as usize].get().filter(|it| it.slot_count() > mark.cells)
            {
                rewritten.push((index, self.renumbered(value.at(0), &mut moved)?));
            }
        }
        let shared_end = moved.end();
        *kept = self.renumbered(kept.at(0), &mut moved)?;

        self.trail.truncate(length);
        self.cells.truncate(mark.cells as usize);
        self.allocate(moved.end() - mark.cells);
        for (index, value) in rewritten {
            self.cells[index as usize] = Cell::from(value);
        }
        Ok(Mark { cells: shared_end, trail: length as u32 })
    }

    /// The value of a variable, one level deep; any other term as it is.
    #[inline]
    pub fn follow<'t>(&'t self, placed: Placed<'t>) -> Placed<'t> {
        follow(&self.cells, placed)
    }

    /// The term with every binding filled in and its arithmetic done.
    #[inline(always)]
    pub fn resolve(&self, placed: Placed<'_>) -> Result<Term, TermError> {
        Reader::new(&self.cells).build(placed, Depth::Deep, &mut |var| var)
    }

    /// Resolves a term for a person to read, leaving whatever cannot be evaluated as it is.
    pub fn shown(&self, placed: Placed<'_>) -> Term {
        self.resolve(placed)
            .or_else(|_| Reader::new(&self.cells).build(placed, Depth::Verbatim, &mut |var| var))
            .unwrap_or_else(|_| placed.term.clone())
    }

    /// Resolves a term so that it can leave these bindings: its variables are numbered from 0.
    #[inline]
    pub fn detach(&self, placed: Placed<'_>) -> Result<Term, TermError> {
        if placed.term.is_settled() {
            return Ok(placed.term.clone());
        }
        self.renumbered(placed, &mut Renumbering::from(0))
    }

    /// Gives the variables of a detached term new cells.
    #[inline]
    pub fn import(&mut self, detached: Term) -> Result<Term, TermError> {
        if detached.is_ground() {
            return Ok(detached);
        }
        let base = self.allocate(detached.slot_count());
        Reader::new(&self.cells).build(detached.at(base), Depth::Verbatim, &mut |var| var)
    }

    fn renumbered(&self, placed: Placed<'_>, to: &mut Renumbering) -> Result<Term, TermError> {
        Reader::new(&self.cells).build(placed, Depth::Deep, &mut |var| to.apply(var))
    }
}

impl Term {
    /// A resolved term with its variables numbered from 0.
    pub fn detached(&self) -> Self {
        if self.is_ground() {
            return self.clone();
        }
        let mut numbering = Renumbering::from(0);
        Reader::new(&[])
            .rename(self, &mut |var| numbering.apply(var))
            .unwrap_or_else(|_| Self::atom("'…'"))
    }

    /// A detached term with its arithmetic done.
    pub fn evaluated(&self) -> Result<Self, TermError> {
        let mut bindings = Bindings::default();
        bindings.allocate(self.slot_count());
        bindings.detach(self.at(0))
    }

    /// Whether two detached terms unify, the annotations of `self` being among those of `other`.
    pub fn matches(&self, other: &Self) -> bool {
        let mut bindings = Bindings::default();
        let base = bindings.allocate(self.slot_count());
        let other_base = bindings.allocate(other.slot_count());
        bindings.unify(self.at(base), other.at(other_base)) == Ok(true)
    }
}
