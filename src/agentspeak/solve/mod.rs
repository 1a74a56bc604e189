//! Finds the first answer of a formula, by depth-first search over beliefs and rules.
//!
//! Choice points and continuations are data, and every instruction burns fuel, so a looping rule
//! ends in a message rather than a hang or a stack overflow.

mod actions;
mod buffers;
mod clauses;
mod context;
mod direct;
mod gather;
mod member;
mod memo;
mod open;
mod proof;

use std::cell::OnceCell;

use typed_arena::Arena;

pub(super) use self::context::Fuel;
pub use self::context::{Answer, Context};
pub use self::direct::Attempt;
use self::direct::negated_call;
use self::gather::Gatherings;
pub use self::memo::Memo;
use self::memo::Watched;
pub(super) use self::open::{annotation_selections, any_belief, is_open};
use self::proof::ProofRecorder;
use super::beliefs::{Candidates, Clause, Lookup};
use super::bindings::{Bindings, Mark, Placed};
use super::code::{Gathering, Op, Query};
use super::fault::Fault;
use super::term::{Relation, Term, TermError};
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
    /// How many rule calls are open, those that need no return included.
    depth: u32,
}

impl Cursor<'_> {
    fn at(self, next: u32) -> Self {
        Self { next, ..self }
    }

    /// Returns false if there is nowhere to go.
    #[inline(always)]
    fn go_to(&mut self, next: Option<Self>) -> bool {
        next.map(|next| *self = next).is_some()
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

#[repr(u8)]
enum Alternative<'a> {
    Branch,
    Clauses {
        goal: &'a Term,
        next: &'a Clause,
        rest: Candidates<'a>,
    },
    Answers(Box<Answers<'a>>),
    /// The rest of the list of a `.member`.
    Members {
        call: &'a Term,
        rest: Term,
    },
    /// Failure has come back out of a `not`, which therefore holds. `fuel` is what was left when it began.
    Absent {
        formula: &'a Term,
        fuel: u64,
    },
    /// Failure has come back out of a search for all answers.
    Gathered {
        kind: Gathering,
        call: &'a Term,
        fuel: u64,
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
    context: Context<'c>,
    /// Code for the formulas that variables stood for.
    indirect: &'a OnceCell<Arena<Query>>,
    choices: Vec<Choice<'a>>,
    callers: Vec<Cursor<'a>>,
    gatherings: Gatherings,
    watched: Vec<Watched>,
    recorder: Option<Box<ProofRecorder<'a>>>,
}

/// Where to go on, or `None` to backtrack.
type Next<'a> = Result<Option<Cursor<'a>>, Fault>;

/// What is left when a proof ends.
pub(super) struct Solved {
    pub holds: Result<bool, Fault>,
    pub bindings: Bindings,
    pub fuel_left: u64,
}

/// Goes on with an attempt, and binds the variables of `query`, which start at `base`, to its first
/// answer. Without one, the bindings are as they were before. `evidence` is filled in if the trace is on.
#[inline(always)]
pub(super) fn solve(
    context: Context<'_>,
    (query, base): (&Query, u32),
    Attempt { start, next, .. }: Attempt,
    evidence: &mut Option<Box<Evidence>>,
) -> Solved {
    let indirect = OnceCell::new();
    let recorder = context.trace.is_on().then(|| Box::new(ProofRecorder::new(query, base)));
    let (choices, callers, gatherings, watched) = Default::default();
    let mut solver =
        Solver { context, indirect: &indirect, choices, callers, gatherings, watched, recorder };
    let mut holds = solver.run(Cursor { ops: &query.ops, next, base, caller: 0, depth: 0 });
    buffers::keep(&buffers::CHOICES, solver.choices);
    buffers::keep(&buffers::CALLERS, solver.callers);
    buffers::keep(&buffers::ANSWERS, solver.gatherings.kept);
    let Context { mut bindings, fuel, .. } = solver.context;
    if let Some(recorder) = solver.recorder {
        *evidence = Some(Box::new(recorder.conclude(matches!(holds, Ok(true)), &bindings)));
    }
    if let Ok(true) = holds {
        holds = bindings.commit(start).map(|()| true).map_err(Fault::from);
    }
    if !matches!(holds, Ok(true)) {
        bindings.undo(start);
    }
    Solved { holds, bindings, fuel_left: fuel.left() }
}

impl<'a, 'c: 'a> Solver<'a, 'c> {
    #[inline(never)]
    fn run(&mut self, mut cursor: Cursor<'a>) -> Result<bool, Fault> {
        loop {
            self.context.pay_for_step()?;
            if let Some(recorder) = &mut self.recorder {
                recorder.arrive(cursor.caller, cursor.ops, cursor.next, &self.context.bindings);
            }
            let op = &cursor.ops[cursor.next as usize];
            cursor.next += 1;
            if !match op {
                Op::Done if cursor.caller == 0 => return Ok(true),
                _ => self.execute(op, &mut cursor)?,
            } {
                loop {
                    if self.choices.is_empty() {
                        return Ok(false);
                    }
                    if self.retry(&mut cursor)? {
                        break;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn execute(&mut self, op: &'a Op, cursor: &mut Cursor<'a>) -> Result<bool, Fault> {
        let base = cursor.base;
        match op {
            Op::Call(goal) => {
                self.note_read(goal.key());
                return match self
                    .context
                    .mind
                    .beliefs()
                    .look_up(goal.at(base), &self.context.bindings)
                {
                    Lookup::None => Ok(false),
                    Lookup::One(clause) => self.try_last_clause(goal, clause, cursor),
                    Lookup::Several(candidates) => self.try_clauses(goal, candidates, cursor),
                };
            }
            Op::Relate(relation, formula) => {
                if !(self.context.bindings.relate(*relation, formula.at(base)))
                    .or_else(|error| self.settle_relation(error, *relation, formula, base))?
                {
                    return Ok(false);
                }
                self.note(formula.at(base), Ground::Computed);
            }
            Op::Done => self.leave(cursor),
            Op::Member(action, call) => {
                return self.member(*action, call, *cursor).map(|next| cursor.go_to(next));
            }
            Op::Act(action, call) => {
                return self.act(*action, call, *cursor).map(|next| cursor.go_to(next));
            }
            Op::CallVariable(formula) => {
                return self.call_indirectly(formula, *cursor).map(|next| cursor.go_to(next));
            }
            Op::Either { other } => {
                self.choose(self.now(), cursor.at(*other), Alternative::Branch)?
            }
            Op::Jump(target) => cursor.next = *target,
            Op::Not { formula, end } => match negated_call(cursor.ops, cursor.next, *end) {
                // Most that is negated is a belief of which there is nothing like it.
                Some(goal)
                    if self
                        .context
                        .mind
                        .beliefs()
                        .rules_out(goal.at(base), &self.context.bindings) =>
                {
                    self.note_read(goal.key());
                    self.note(formula.at(base), Ground::Absence);
                    cursor.next = *end;
                }
                _ if let Some(holds) = self.recall(formula, base) => {
                    cursor.next = *end;
                    return Ok(holds == Term::TRUE);
                }
                _ => {
                    let absent = Alternative::Absent { formula, fuel: self.context.fuel.left() };
                    self.choose(self.now(), cursor.at(*end), absent)?;
                }
            },
            Op::Refute => {
                self.refute();
                return Ok(false);
            }
            Op::Gather { kind, call, end } => {
                return self.gather(*kind, call, cursor, *end);
            }
            Op::Keep(template) => return self.keep(template.as_ref(), base).map(|()| false),
            Op::Fail => return Ok(false),
        }
        Ok(true)
    }

    /// Drops the choices of the innermost `not`, whose formula has turned out to hold.
    #[inline(never)]
    fn refute(&mut self) {
        while let Some(choice) = self.choices.pop() {
            if let Alternative::Absent { formula, fuel } = choice.alternative {
                return self.remember(formula, formula.args(), fuel, &Term::FALSE);
            }
        }
    }

    /// Two sets are equal if they have the same members, and a tie with NaN holds with a warning. Any
    /// other error is passed on.
    #[cold]
    fn settle_relation(
        &mut self,
        error: TermError,
        relation: Relation,
        formula: &Term,
        base: u32,
    ) -> Result<bool, Fault> {
        if error == TermError::TiesWithNan {
            let fault = self.fault_in(error, formula, base);
            return self.context.warn(format!("{fault}, so it counts as true")).map(|()| true);
        }
        let (TermError::ComparesCollections, [left, right]) = (error, formula.args()) else {
            return Err(self.fault_in(error, formula, base));
        };
        let [left, right] =
            [left, right].map(|side| self.context.bindings.follow(side.at(base)).term);
        let (are_alike, fuel) = self.context.platform.stores.are_alike(left, right);
        self.context.is_impure = true;
        self.context.spend_fuel(fuel as u64)?;
        Ok(are_alike != (relation == Relation::NotEqual))
    }

    #[inline(always)]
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
        if self.choices.len() == self.choices.capacity() {
            self.make_room_for_choices()?;
        }
        self.choices.push(Choice { save_point, then, alternative });
        Ok(())
    }

    #[inline(never)]
    fn make_room_for_choices(&mut self) -> Result<(), Fault> {
        let count = self.choices.len();
        if count >= MAX_CHOICES {
            return Err(self.context.runaway("alternatives"));
        }
        match count {
            0 => self.choices = buffers::CHOICES.take(),
            _ => self.choices.reserve_exact((3 * count).min(MAX_CHOICES - count)),
        }
        Ok(())
    }

    /// Goes back to the latest choice, and tries its next alternative.
    #[inline(always)]
    fn retry(&mut self, cursor: &mut Cursor<'a>) -> Result<bool, Fault> {
        let Some(Choice { save_point, then, alternative }) = self.choices.last_mut() else {
            return Ok(false);
        };
        self.context.bindings.undo(save_point.bindings);
        self.callers.truncate(save_point.callers as usize);
        if let Some(recorder) = &mut self.recorder {
            recorder.undo(save_point.recorded);
        }
        *cursor = *then;
        let Alternative::Clauses { goal, next, rest } = alternative else {
            return self.retry_other(*cursor).map(|next| cursor.go_to(next));
        };
        let (goal, clause) = (*goal, *next);
        match rest.next_clause() {
            Some(later) => *next = later,
            None => std::mem::forget(self.choices.pop()),
        }
        self.try_last_clause(goal, clause, cursor)
    }

    #[inline(always)]
    fn retry_other(&mut self, then: Cursor<'a>) -> Next<'a> {
        match self.choices.pop().map(|choice| choice.alternative) {
            Some(Alternative::Branch) => Ok(Some(then)),
            Some(Alternative::Absent { formula, fuel }) => {
                self.remember(formula, formula.args(), fuel, &Term::TRUE);
                Ok(Some(self.proved(formula, Ground::Absence, then)))
            }
            Some(Alternative::Answers(answers)) => self.try_answers(answers, then),
            Some(Alternative::Members { call, rest }) => self.try_members(call, &rest, then),
            Some(Alternative::Gathered { kind, call, fuel }) => {
                self.finish_gathering(kind, call, fuel, then)
            }
            Some(Alternative::Clauses { .. }) | None => Ok(None),
        }
    }

    #[inline(always)]
    fn note(&mut self, goal: Placed<'a>, ground: Ground) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(goal, ground);
        }
    }

    #[inline(always)]
    fn proved(&mut self, goal: &'a Term, ground: Ground, then: Cursor<'a>) -> Cursor<'a> {
        self.note(goal.at(then.base), ground);
        then
    }

    #[cold]
    fn fault_in(&self, fault: impl Into<Fault>, formula: &Term, base: u32) -> Fault {
        fault.into().within(&self.context.bindings.shown(formula.at(base)))
    }
}
