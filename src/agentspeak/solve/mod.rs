//! Finds the first answer of a formula, by depth-first search over beliefs and rules.
//!
//! Choice points and continuations are data, and every instruction burns fuel, so a looping rule
//! ends in a message rather than a hang or a stack overflow.

mod actions;
mod clauses;
mod context;
mod gather;
mod proof;

use std::cell::OnceCell;

use typed_arena::Arena;

pub use self::context::{Answer, Context};
use self::gather::Gathered;
use self::proof::ProofRecorder;
use super::beliefs::{Candidates, Clause};
use super::bindings::Mark;
use super::code::{Gathering, Op, Query};
use super::fault::Fault;
use super::term::Term;
use super::trace::{Evidence, Ground};

const MAX_CHOICES: usize = 1_000_000;

/// Where the solver is: the rest of some code, and the rule calls to return through.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    ops: &'a [Op],
    next: u32,
    base: u32,
    /// One more than an index into `Solver::callers`; 0 in the query itself.
    caller: u32,
}

impl Cursor<'_> {
    fn at(self, next: u32) -> Self {
        Self { next, ..self }
    }
}

/// What the solver knew when it made a choice.
#[derive(Clone, Copy)]
struct SavePoint {
    bindings: Mark,
    callers: u32,
    recorded: proof::Mark,
}

struct Choice<'a> {
    save_point: SavePoint,
    /// Where to go on if the alternative works.
    then: Cursor<'a>,
    alternative: Alternative<'a>,
}

enum Alternative<'a> {
    Branch,
    Clauses {
        goal: &'a Term,
        rest: Candidates<'a>,
    },
    Answers(Box<Answers<'a>>),
    /// Failure has come back out of a `not`, which therefore holds.
    Absent(&'a Term),
    /// Failure has come back out of a search for all answers.
    Gathered {
        kind: Gathering,
        call: &'a Term,
    },
}

/// Terms to unify with a pattern, in turn.
struct Answers<'a> {
    pattern: Term,
    rest: Box<dyn Iterator<Item = Term>>,
    /// The clause whose annotations these are, if they do not come from an internal action.
    clause: Option<(&'a Clause, u32)>,
    goal: &'a Term,
}

struct Solver<'a, 'c> {
    context: &'a mut Context<'c>,
    /// Code for the formulas that variables stood for.
    indirect: &'a OnceCell<Arena<Query>>,
    choices: Vec<Choice<'a>>,
    callers: Vec<Cursor<'a>>,
    gatherings: Vec<Gathered>,
    recorder: Option<Box<ProofRecorder<'a>>>,
}

/// Where to go on, or `None` to backtrack.
type Next<'a> = Result<Option<Cursor<'a>>, Fault>;

/// Binds the variables of `query`, which start at `base`, to its first answer. Without one, the
/// bindings stay as they were. `evidence` is filled in if the trace is on.
pub fn solve(
    context: &mut Context<'_>,
    query: &Query,
    base: u32,
    evidence: &mut Option<Box<Evidence>>,
) -> Result<bool, Fault> {
    let start = context.bindings.mark();
    let indirect = OnceCell::new();
    let recorder = context.trace.is_on().then(|| Box::new(ProofRecorder::new(query, base)));
    let (choices, callers, gatherings) = (Vec::new(), Vec::new(), Vec::new());
    let mut solver =
        Solver { context, indirect: &indirect, choices, callers, gatherings, recorder };
    let mut outcome = solver.run(Cursor { ops: &query.ops, next: 0, base, caller: 0 });
    if let Some(recorder) = solver.recorder.take() {
        *evidence =
            Some(Box::new(recorder.conclude(matches!(outcome, Ok(true)), solver.context.bindings)));
    }
    if let Ok(true) = outcome {
        outcome = solver.context.bindings.commit(start).map(|()| true).map_err(Fault::from);
    }
    if !matches!(outcome, Ok(true)) {
        solver.context.bindings.undo(start);
    }
    outcome
}

impl<'a, 'c: 'a> Solver<'a, 'c> {
    fn run(&mut self, mut cursor: Cursor<'a>) -> Result<bool, Fault> {
        loop {
            self.context.spend_fuel(1)?;
            if let Some(recorder) = &mut self.recorder {
                recorder.arrive(cursor.caller, cursor.ops, cursor.next, self.context.bindings);
            }
            let op = &cursor.ops[cursor.next as usize];
            cursor.next += 1;
            let mut next = match op {
                Op::Done if cursor.caller == 0 => return Ok(true),
                Op::Done => Some(self.leave(cursor)),
                _ => self.execute(op, cursor)?,
            };
            cursor = loop {
                if let Some(cursor) = next {
                    break cursor;
                }
                let Some(choice) = self.choices.pop() else { return Ok(false) };
                next = self.retry(choice)?;
            };
        }
    }

    #[inline(always)]
    fn execute(&mut self, op: &'a Op, cursor: Cursor<'a>) -> Next<'a> {
        let base = cursor.base;
        match op {
            Op::Call(goal) => {
                let beliefs = self.context.mind.beliefs();
                match beliefs.candidates(goal.at(base), self.context.bindings) {
                    Some(candidates) => self.try_clauses(goal, candidates, cursor),
                    None => Ok(None),
                }
            }
            Op::Relate(relation, formula) => {
                let holds = (self.context.bindings.relate(*relation, formula.at(base)))
                    .map_err(|error| self.fault_in(error, formula, base))?;
                Ok(holds.then(|| self.proved(formula, Ground::Computed, cursor)))
            }
            Op::Act(action, call) => self.act(*action, call, cursor),
            Op::CallVariable(formula) => self.call_indirectly(formula, cursor),
            Op::Either { other } => {
                self.choose(self.now(), cursor.at(*other), Alternative::Branch)?;
                Ok(Some(cursor))
            }
            Op::Jump(target) => Ok(Some(cursor.at(*target))),
            Op::Not { formula, end } => {
                self.choose(self.now(), cursor.at(*end), Alternative::Absent(formula))?;
                Ok(Some(cursor))
            }
            Op::Refute => {
                while self
                    .choices
                    .pop()
                    .is_some_and(|it| !matches!(it.alternative, Alternative::Absent(_)))
                {
                }
                Ok(None)
            }
            Op::Gather { kind, call, end } => {
                self.choose(
                    self.now(),
                    cursor.at(*end),
                    Alternative::Gathered { kind: *kind, call },
                )?;
                self.gatherings.push(Gathered::default());
                if let Some(recorder) = &mut self.recorder {
                    recorder.start_gathering();
                }
                Ok(Some(cursor))
            }
            Op::Keep(template) => self.keep(template.as_ref(), base),
            Op::Fail | Op::Done => Ok(None),
        }
    }

    #[inline]
    fn now(&self) -> SavePoint {
        SavePoint {
            bindings: self.context.bindings.mark(),
            callers: self.callers.len() as u32,
            recorded: self.recorder.as_ref().map(|recorder| recorder.mark()).unwrap_or_default(),
        }
    }

    #[inline(always)]
    fn choose(
        &mut self,
        save_point: SavePoint,
        then: Cursor<'a>,
        alternative: Alternative<'a>,
    ) -> Result<(), Fault> {
        if self.choices.len() >= MAX_CHOICES {
            return Err(self.context.runaway("alternatives"));
        }
        self.choices.push(Choice { save_point, then, alternative });
        Ok(())
    }

    #[inline(always)]
    fn retry(&mut self, Choice { save_point, then, alternative }: Choice<'a>) -> Next<'a> {
        self.context.bindings.undo(save_point.bindings);
        self.callers.truncate(save_point.callers as usize);
        if let Some(recorder) = &mut self.recorder {
            recorder.undo(save_point.recorded);
        }
        match alternative {
            Alternative::Branch => Ok(Some(then)),
            Alternative::Clauses { goal, rest } => self.try_clauses(goal, rest, then),
            Alternative::Answers(answers) => self.try_answers(answers, then),
            Alternative::Absent(formula) => Ok(Some(self.proved(formula, Ground::Absence, then))),
            Alternative::Gathered { kind, call } => self.finish_gathering(kind, call, then),
        }
    }

    #[inline]
    fn proved(&mut self, goal: &'a Term, ground: Ground, then: Cursor<'a>) -> Cursor<'a> {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(goal.at(then.base), ground);
        }
        then
    }

    #[cold]
    fn fault_in(&self, fault: impl Into<Fault>, formula: &Term, base: u32) -> Fault {
        fault.into().within(&self.context.bindings.shown(formula.at(base)))
    }
}
