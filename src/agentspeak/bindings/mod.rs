//! The values of an intention's variables.
//!
//! Cells form a stack. A plan or rule in use owns a run of them from its `base`, so code is never
//! copied to be run. A term stored in a cell has base 0: its variables name cells directly.

mod build;
mod quick;
mod relate;
mod unify;

use std::cell::OnceCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use self::build::{Depth, Reader};
use super::key::{KeyWriter, Keyed};
use super::term::{Census, Form, Node, Symbol, Term, TermError, Var};

/// A cell is bound through a shared reference, so unification can read one while it binds another.
type Cell = OnceCell<Term>;

/// Walking fewer parts than this is covered by the fuel of the instruction that does it.
const FREE_PARTS: u32 = 64;
const PARTS_PER_FUEL: u32 = 32;
/// Building a part takes as long as walking this many.
const BUILDING_COST: u32 = 16;

#[derive(Default)]
pub struct Bindings {
    /// Those from `top` up are free, and ready for the next call.
    cells: Vec<Cell>,
    top: u32,
    /// The cells that were bound, in order.
    trail: Vec<u32>,
    /// The fuel that is owed for work on large terms.
    owed: std::cell::Cell<u32>,
}

impl Clone for Bindings {
    fn clone(&self) -> Self {
        let cells = self.cells[..self.top as usize].to_vec();
        Self { cells, top: self.top, trail: self.trail.clone(), owed: self.owed.clone() }
    }
}

/// A point that backtracking can return to.
#[derive(Clone, Copy, Debug, Default, Hash)]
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
        if var.index() < self.floor {
            return var;
        }
        Var::new(self.floor + self.seen.insert_full(var.index()).0 as u32, var.name())
    }

    fn end(&self) -> u32 {
        self.floor + self.seen.len() as u32
    }
}

#[inline(always)]
fn follow<'t>(cells: &'t [Cell], mut placed: Placed<'t>) -> Placed<'t> {
    while let Term::Var(var) = placed.term
        && let Some(value) = cells[(var.index() + placed.base) as usize].get()
    {
        placed = value.at(0);
    }
    placed
}

/// Most values own nothing, and need no call to drop them.
#[inline(always)]
fn clear(cell: &mut Cell) {
    if matches!(cell.get(), Some(Term::Node(_) | Term::String(_))) {
        cell.take().into_iter().for_each(Term::recycle);
    } else {
        std::mem::forget(cell.take());
    }
}

impl Bindings {
    /// The number of cells, which is the base of the next ones.
    #[inline]
    pub fn top(&self) -> u32 {
        self.top
    }

    /// Adds free cells and returns their base.
    #[inline(always)]
    pub fn allocate(&mut self, count: u32) -> u32 {
        let base = self.top;
        self.top += count;
        if self.top as usize > self.cells.len() {
            self.grow();
        }
        base
    }

    #[cold]
    fn grow(&mut self) {
        self.cells.resize_with(self.top as usize + 4, Cell::new);
    }

    #[inline(always)]
    fn free_from(&mut self, base: u32) {
        if base < self.top {
            for cell in &mut self.cells[base as usize..self.top as usize] {
                clear(cell);
            }
            self.top = base;
        }
    }

    /// Charges fuel for having walked or built this many parts of terms.
    #[inline(always)]
    pub fn charge(&self, parts: u32) {
        if parts >= FREE_PARTS {
            self.owed.set(self.owed.get().saturating_add(parts / PARTS_PER_FUEL));
        }
    }

    #[inline(always)]
    pub fn owes_fuel(&self) -> bool {
        self.owed.get() > 0
    }

    #[inline(always)]
    pub fn take_owed_fuel(&mut self) -> u64 {
        self.owed.take().into()
    }

    pub fn count_memory(&self, census: &mut Census) {
        census.add_bytes(u64::from(self.top) * size_of::<Cell>() as u64);
        self.cells[..self.top as usize]
            .iter()
            .filter_map(Cell::get)
            .for_each(|it| census.add_term(it));
    }

    pub fn fresh_variable(&mut self) -> Term {
        Term::Var(Var::new(self.allocate(1), Symbol::ANONYMOUS))
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark { cells: self.top(), trail: self.trail.len() as u32 }
    }

    /// Forgets everything that happened after `mark`.
    #[inline(always)]
    pub fn undo(&mut self, mark: Mark) {
        self.free_from(mark.cells);
        while self.trail.len() > mark.trail as usize
            && let Some(index) = self.trail.pop()
        {
            clear(&mut self.cells[index as usize]);
        }
    }

    /// Frees the cells made after `mark`, but keeps what the older ones have learnt from them.
    #[inline(always)]
    pub fn commit(&mut self, mark: Mark) -> Result<(), TermError> {
        if mark.cells == self.top() {
            return Ok(());
        }
        self.commit_keeping(mark, &mut std::mem::ManuallyDrop::new(Term::Nil)).map(|_| ())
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
        self.free_from(mark.cells);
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
        self.free_from(mark.cells);
        self.allocate(moved.end() - mark.cells);
        for (index, value) in rewritten {
            self.cells[index as usize] = Cell::from(value);
        }
        Ok(Mark { cells: shared_end, trail: length as u32 })
    }

    /// The value of a variable, one level deep; any other term as it is.
    #[inline(always)]
    pub fn follow<'t>(&'t self, placed: Placed<'t>) -> Placed<'t> {
        follow(&self.cells, placed)
    }

    /// The term with every binding filled in and its arithmetic done.
    #[inline(always)]
    pub fn resolve(&self, placed: Placed<'_>) -> Result<Term, TermError> {
        let Placed { term, base } = self.follow(placed);
        match term {
            Term::Node(node) if !term.is_settled() => match quick::build(&self.cells, node, base) {
                Some(built) => Ok(built),
                None => self.resolve_slowly(node, placed, base),
            },
            Term::Var(var) => Ok(Term::Var(var.shifted(base))),
            _ => Ok(term.clone()),
        }
    }

    #[inline(never)]
    fn resolve_slowly(&self, node: &Node, whole: Placed<'_>, base: u32) -> Result<Term, TermError> {
        quick::build_literal(&self.cells, node, base)
            .map_or_else(|| self.build(whole, Depth::Deep, None), Ok)
    }

    #[inline(never)]
    fn build(
        &self,
        placed: Placed<'_>,
        depth: Depth,
        renumbering: Option<&mut Renumbering>,
    ) -> Result<Term, TermError> {
        let mut reader = Reader::new(&self.cells).renumbering(renumbering);
        let built = reader.build(placed, depth);
        if reader.walked() >= FREE_PARTS {
            self.charge(reader.walked() * BUILDING_COST);
        }
        built
    }

    /// Resolves a term for a person to read, leaving whatever cannot be evaluated as it is. It
    /// burns no fuel, so that watching a run does not change it.
    pub fn shown(&self, placed: Placed<'_>) -> Term {
        let build = |depth| Reader::new(&self.cells).build(placed, depth);
        build(Depth::Deep)
            .or_else(|_| build(Depth::Verbatim))
            .unwrap_or_else(|_| placed.term.clone())
    }

    /// As [`Self::shown`], but a variable that is still open keeps the name that it has here, and
    /// does not take that of a caller's variable with which it is shared.
    pub fn shown_as_written(&self, placed: Placed<'_>) -> Term {
        fn renamed(shown: &Term, written: &Term) -> Term {
            match (shown, written) {
                (Term::Var(open), Term::Var(own)) => Term::Var(Var::new(open.index(), own.name())),
                (Term::Node(node), Term::Node(own))
                    if !shown.is_ground()
                        && !shown.is_list()
                        && node.args().len() == own.args().len() =>
                {
                    let args = node.args().iter().zip(own.args()).map(|(it, own)| renamed(it, own));
                    Term::rebuilt(node, args.collect(), node.annotations().clone())
                }
                _ => shown.clone(),
            }
        }
        renamed(&self.shown(placed), placed.term)
    }

    /// Resolves a term so that it can leave these bindings: its variables are numbered from 0.
    #[inline]
    pub fn detach(&self, placed: Placed<'_>) -> Result<Term, TermError> {
        // Nearly every term that leaves is ground, and needs no new numbers.
        let resolved = self.resolve(placed)?;
        if resolved.is_ground() {
            Ok(resolved)
        } else {
            self.renumbered(placed, &mut Renumbering::from(0))
        }
    }

    /// Gives the variables of a detached term new cells.
    #[inline]
    pub fn import(&mut self, detached: Term) -> Result<Term, TermError> {
        if detached.is_ground() {
            return Ok(detached);
        }
        let base = self.allocate(detached.slot_count());
        self.build(detached.at(base), Depth::Verbatim, None)
    }

    fn renumbered(&self, placed: Placed<'_>, to: &mut Renumbering) -> Result<Term, TermError> {
        self.build(placed, Depth::Deep, Some(to))
    }
}

impl Term {
    /// A resolved term with its variables numbered from 0.
    #[inline(always)]
    pub fn detached(&self) -> Self {
        if self.is_ground() { self.clone() } else { self.renumbered() }
    }

    fn renumbered(&self) -> Self {
        let mut numbering = Renumbering::from(0);
        Reader::new(&[])
            .renumbering(Some(&mut numbering))
            .build(self.at(0), Depth::Unbound)
            .unwrap_or_else(|_| Self::atom("'…'"))
    }

    /// A detached term with its arithmetic done.
    pub fn evaluated(&self) -> Result<Self, TermError> {
        if self.is_settled() {
            return Ok(self.clone());
        }
        let mut bindings = Bindings::default();
        bindings.allocate(self.slot_count());
        bindings.detach(self.at(0))
    }

    /// Whether a comparison holds. `None` unless it is one, is ground, and needs no solver.
    pub fn compares_true(&self) -> Option<bool> {
        // Only the solver knows which structures are calls of functions, such as `.length(L)`.
        let is_plain = self.is_ground() && self.args().iter().all(|it| it.args().is_empty());
        let Some(Form::Relation(relation)) = self.as_form().filter(|_| is_plain) else {
            return None;
        };
        Bindings::default().relate(relation, self.at(0)).ok()
    }

    /// Whether two detached terms unify, the annotations of `self` being among those of `other`.
    pub fn matches(&self, other: &Self) -> bool {
        let mut bindings = Bindings::default();
        let base = bindings.allocate(self.slot_count());
        let other_base = bindings.allocate(other.slot_count());
        bindings.unify(self.at(base), other.at(other_base)) == Ok(true)
    }
}

impl Keyed for Bindings {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { cells, top, trail, owed: _ } = self;
        key.list(&cells[..*top as usize], |key, cell| key.each(cell.get()));
        key.list(trail, KeyWriter::plain);
    }
}
