//! Remembers the answer to a `not`, `.findall`, `.setof` or `.count` until a belief that it read changes.
//!
//! A remembered answer burns the fuel that finding it did, so nothing can tell that it was
//! remembered. A snapshot starts with an empty memo, and a proof that is recorded uses none.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Solver;
use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::term::{Key, KeySet, Symbol, Term, Var};

/// A cheaper search is done sooner than it is looked up.
const MIN_FUEL: u64 = 40;
/// In parts of terms. A full memo is emptied before the next proof.
const MAX_WEIGHT: u32 = 20_000;
const ENTRY_WEIGHT: u32 = 8;
/// Deeper than this, a search might meet a limit that its remembered answer would not.
const MAX_DEPTH: usize = 1_000;
/// A formula that has missed this often is passed over for as many calls again.
const PATIENCE: i32 = 32;
const CREDIT_FOR_A_HIT: i32 = 4;

#[derive(Default)]
pub struct Memo(Option<Box<Formulas>>);

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Default)]
struct Formulas {
    /// By the address of the formula, which stays its own while it is held here.
    places: FxHashMap<usize, usize>,
    all: Vec<Formula>,
    weight: u32,
}

struct Formula {
    _written: Term,
    variables: Box<[Var]>,
    /// What any of its answers read.
    reads: KeySet,
    answers: FxHashMap<Inputs, Remembered>,
    weight: u32,
    credit: i32,
}

type Inputs = SmallVec<[Input; 6]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Input {
    Free,
    Atom(Symbol),
    Number(u64),
}

struct Remembered {
    answer: Term,
    fuel: u64,
}

/// A search whose answer is to be remembered.
pub(super) struct Watched {
    place: usize,
    inputs: Inputs,
    /// How many choices there were before its own.
    choices: usize,
    /// What the search around it had read and done by then.
    outer: (KeySet, bool),
}

impl Memo {
    /// Called before each proof.
    #[inline(always)]
    pub fn catch_up(&mut self, beliefs: &mut BeliefBase) {
        if self.0.is_some() {
            self.forget(beliefs.take_changes());
        }
    }

    #[inline(never)]
    fn forget(&mut self, changed: KeySet) {
        self.0.take_if(|formulas| formulas.weight > MAX_WEIGHT);
        let Some(formulas) = self.0.as_mut().filter(|_| changed != KeySet::default()) else {
            return;
        };
        for formula in formulas.all.iter_mut().filter(|it| it.reads.meets(changed)) {
            formula.answers.clear();
            formula.reads = KeySet::default();
            formulas.weight -= std::mem::take(&mut formula.weight);
        }
    }

    /// `inputs` are the parts of the formula that its answer depends on.
    fn enrol(&mut self, written: &Term, inputs: &[Term]) {
        let formulas = self.0.get_or_insert_default();
        let Term::Node(node) = written else { return };
        if formulas.weight > MAX_WEIGHT || formulas.places.contains_key(&node.address()) {
            return;
        }
        let mut variables = Vec::new();
        inputs.iter().for_each(|part| part.for_each_variable(&mut |var| variables.push(var)));
        variables.sort_by_key(|var| var.index());
        variables.dedup_by_key(|var| var.index());
        formulas.places.insert(node.address(), formulas.all.len());
        formulas.weight += ENTRY_WEIGHT + written.size();
        formulas.all.push(Formula {
            _written: written.clone(),
            variables: variables.into(),
            reads: KeySet::default(),
            answers: FxHashMap::default(),
            weight: 0,
            credit: PATIENCE,
        });
    }
}

impl Formula {
    /// `None` if a variable stands for anything but a constant, or for another variable.
    fn inputs(&self, base: u32, bindings: &Bindings) -> Option<Inputs> {
        let mut inputs = Inputs::new();
        for &var in &self.variables {
            let written = Term::Var(var);
            inputs.push(match bindings.follow(written.at(base)).term {
                Term::Atom(name) => Input::Atom(*name),
                Term::Number(number) => Input::Number(number.get().to_bits()),
                value if std::ptr::eq(value, &written) => Input::Free,
                _ => return None,
            });
        }
        Some(inputs)
    }
}

impl<'a, 'c: 'a> Solver<'a, 'c> {
    #[inline(always)]
    pub(super) fn note_read(&mut self, predicate: Key) {
        if !self.watched.is_empty() {
            self.context.reads.insert(predicate);
        }
    }

    /// The answer to a search that is about to start, paid for, if it is known.
    #[inline(always)]
    pub(super) fn recall(&mut self, formula: &Term, base: u32) -> Option<Term> {
        self.context.effects.memo.0.as_ref().and(self.recorder.is_none().then_some(()))?;
        self.look_up_answer(formula, base)
    }

    #[inline(never)]
    fn look_up_answer(&mut self, written: &Term, base: u32) -> Option<Term> {
        let (context, Term::Node(node)) = (&mut self.context, written) else { return None };
        let formulas = context.effects.memo.0.as_mut()?;
        let place = *formulas.places.get(&node.address())?;
        let formula = &mut formulas.all[place];
        formula.credit =
            if formula.credit > -PATIENCE { formula.credit - 1 } else { CREDIT_FOR_A_HIT };
        if formula.credit < 0 || self.choices.len() + self.callers.len() > MAX_DEPTH {
            return None;
        }
        let inputs = formula.inputs(base, &context.bindings)?;
        if let Some(known) = formula.answers.get(&inputs) {
            context.fuel.burn_before_census(known.fuel)?;
            context.reads.include(formula.reads);
            formula.credit = (formula.credit + CREDIT_FOR_A_HIT).min(4 * PATIENCE);
            return Some(known.answer.clone());
        }
        let outer = (std::mem::take(&mut context.reads), std::mem::take(&mut context.is_impure));
        self.watched.push(Watched { place, inputs, choices: self.choices.len(), outer });
        None
    }

    /// Called when a search has ended, and its choice has gone. It began with `fuel` left.
    #[inline(always)]
    pub(super) fn remember(&mut self, formula: &Term, inputs: &[Term], fuel: u64, answer: &Term) {
        let fuel = fuel - self.context.fuel.left();
        if let Some(watched) = self.watched.pop_if(|it| it.choices == self.choices.len()) {
            self.store_answer(watched, fuel, answer);
        } else if fuel >= MIN_FUEL && self.recorder.is_none() {
            self.context.effects.memo.enrol(formula, inputs);
        }
    }

    #[inline(never)]
    fn store_answer(&mut self, watched: Watched, fuel: u64, answer: &Term) {
        let context = &mut self.context;
        let weight = ENTRY_WEIGHT + answer.weight();
        if let Some(formulas) = &mut context.effects.memo.0
            && !context.is_impure
            && !context.bindings.owes_fuel()
            && answer.is_settled()
            && weight < MAX_WEIGHT / 16
            && formulas.weight <= MAX_WEIGHT
        {
            let formula = &mut formulas.all[watched.place];
            formula.reads.include(context.reads);
            formula.answers.insert(watched.inputs, Remembered { answer: answer.clone(), fuel });
            (formula.weight, formulas.weight) = (formula.weight + weight, formulas.weight + weight);
        }
        context.reads.include(watched.outer.0);
        context.is_impure |= watched.outer.1;
    }
}
