//! Finds the first answer of a formula, by depth-first search over beliefs and rules.
//!
//! Choice points and continuations are data, and every instruction burns fuel, so a looping rule
//! ends in a message rather than a hang or a stack overflow.

mod context;
mod witness;

use std::cell::OnceCell;

use typed_arena::Arena;

pub use self::context::{Answer, Context};
use self::witness::Witness;
use super::beliefs::{Candidates, Clause};
use super::bindings::Mark;
use super::code::{Gathering, Op, Query};
use super::fault::{ErrorKind, Fault};
use super::stdlib::InternalAction;
use super::term::{Form, MAX_TERM_SIZE, Term, TermError};
use super::trace::{Evidence, Ground};

const MAX_CELLS: u32 = 8_000_000;
const MAX_CHOICES: usize = 1_000_000;
const MAX_INDIRECT_CALLS: usize = 500_000;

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
struct Moment {
    bindings: Mark,
    callers: u32,
    witnessed: witness::Mark,
}

struct Choice<'a> {
    moment: Moment,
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

/// The answers of a `.findall`, `.setof` or `.count` so far.
#[derive(Default)]
struct Harvest {
    count: u64,
    kept: Vec<Term>,
    size: u32,
}

struct Solver<'a, 'c> {
    context: &'a mut Context<'c>,
    /// Code for the formulas that variables stood for.
    indirect: &'a OnceCell<Arena<Query>>,
    choices: Vec<Choice<'a>>,
    callers: Vec<Cursor<'a>>,
    harvests: Vec<Harvest>,
    witness: Option<Box<Witness<'a>>>,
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
    let witness = context.trace.is_on().then(|| Box::new(Witness::new(query, base)));
    let (choices, callers, harvests) = (Vec::new(), Vec::new(), Vec::new());
    let mut solver = Solver { context, indirect: &indirect, choices, callers, harvests, witness };
    let mut outcome = solver.run(Cursor { ops: &query.ops, next: 0, base, caller: 0 });
    if let Some(witness) = solver.witness.take() {
        *evidence =
            Some(Box::new(witness.conclude(matches!(outcome, Ok(true)), solver.context.bindings)));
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
            self.context.burn(1)?;
            if let Some(witness) = &mut self.witness {
                witness.arrive(cursor.caller, cursor.ops, cursor.next, self.context.bindings);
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
                self.harvests.push(Harvest::default());
                if let Some(witness) = &mut self.witness {
                    witness.start_gathering();
                }
                Ok(Some(cursor))
            }
            Op::Keep(template) => self.keep(template.as_ref(), base),
            Op::Fail | Op::Done => Ok(None),
        }
    }

    #[inline]
    fn now(&self) -> Moment {
        Moment {
            bindings: self.context.bindings.mark(),
            callers: self.callers.len() as u32,
            witnessed: self.witness.as_ref().map(|witness| witness.mark()).unwrap_or_default(),
        }
    }

    #[inline]
    fn choose(
        &mut self,
        moment: Moment,
        then: Cursor<'a>,
        alternative: Alternative<'a>,
    ) -> Result<(), Fault> {
        if self.choices.len() >= MAX_CHOICES {
            return Err(self.context.runaway("alternatives"));
        }
        self.choices.push(Choice { moment, then, alternative });
        Ok(())
    }

    #[inline]
    fn retry(&mut self, Choice { moment, then, alternative }: Choice<'a>) -> Next<'a> {
        self.context.bindings.undo(moment.bindings);
        self.callers.truncate(moment.callers as usize);
        if let Some(witness) = &mut self.witness {
            witness.undo(moment.witnessed);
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
        if let Some(witness) = &mut self.witness {
            witness.note(goal.at(then.base), ground);
        }
        then
    }

    #[cold]
    fn fault_in(&self, fault: impl Into<Fault>, formula: &Term, base: u32) -> Fault {
        fault.into().within(&self.context.bindings.shown(formula.at(base)))
    }

    #[inline(always)]
    fn try_clauses(
        &mut self,
        goal: &'a Term,
        mut rest: Candidates<'a>,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let moment = self.now();
        while let Some((_, clause)) = rest.next() {
            self.context.burn(1)?;
            let base = self.context.bindings.allocate(clause.slots);
            let head = clause.head.literal().at(base);
            let unified = (self.context.bindings.unify_arguments(goal.at(then.base), head, base))
                .map_err(|error| self.fault_in(error, goal, then.base))?;
            if !unified {
                self.context.bindings.undo(moment.bindings);
                continue;
            }
            if !rest.is_exhausted() {
                self.choose(moment, then, Alternative::Clauses { goal, rest })?;
            }
            return if goal.is_annotated() {
                self.match_annotations(goal, clause, base, then)
            } else {
                self.enter(goal, clause, base, then)
            };
        }
        Ok(None)
    }

    /// A query gets an answer for each way that its annotations match those of a belief.
    #[inline(never)]
    fn match_annotations(
        &mut self,
        goal: &'a Term,
        clause: &'a Clause,
        base: u32,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let bindings = &mut *self.context.bindings;
        let wanted = bindings.resolve(goal.annotations().at(then.base))?;
        if wanted.is_ground()
            || !clause.head.literal().is_annotated()
            || !matches!(wanted.list_end(), Term::Nil)
        {
            let matched = clause.head.is_matched_by(base, goal.at(then.base), base, bindings)?;
            return if matched { self.enter(goal, clause, base, then) } else { Ok(None) };
        }
        let offered = bindings.resolve(clause.head.annotations().at(base))?;
        let mut selections = vec![Term::Nil];
        for annotation in wanted.items().collect::<Vec<_>>().into_iter().rev() {
            let fits =
                |it: &&Term| annotation.predicate().is_none_or(|key| it.predicate() == Some(key));
            let options = offered.items().filter(fits);
            let count = options.clone().count() * selections.len();
            if count > MAX_CHOICES {
                return Err(self.context.runaway("alternatives"));
            }
            self.context.burn(count as u64)?;
            let extend = |first: &Term| -> Vec<Term> {
                selections.iter().map(|rest| Term::cons(first.clone(), rest.clone())).collect()
            };
            selections = options.flat_map(extend).collect();
        }
        let rest = Box::new(selections.into_iter());
        self.try_answers(
            Box::new(Answers { pattern: wanted, rest, clause: Some((clause, base)), goal }),
            then,
        )
    }

    /// Goes on after a clause's head has matched: into its body if it is a rule.
    #[inline(always)]
    fn enter(
        &mut self,
        goal: &'a Term,
        clause: &'a Clause,
        base: u32,
        then: Cursor<'a>,
    ) -> Next<'a> {
        if let Some(witness) = &mut self.witness {
            witness.use_clause(goal.at(then.base), clause);
        }
        match &clause.rule {
            Some(rule) => self.call(&rule.body, base, then).map(Some),
            None => Ok(Some(then)),
        }
    }

    #[inline(always)]
    fn call(&mut self, body: &'a Query, base: u32, then: Cursor<'a>) -> Result<Cursor<'a>, Fault> {
        if base > MAX_CELLS || self.callers.len() >= MAX_CHOICES {
            return Err(self.context.runaway("rule calls"));
        }
        self.callers.push(then);
        Ok(Cursor { ops: &body.ops, next: 0, base, caller: self.callers.len() as u32 })
    }

    #[inline]
    fn leave(&mut self, cursor: Cursor<'a>) -> Cursor<'a> {
        if let Some(witness) = &mut self.witness {
            witness.leave();
        }
        let caller = self.callers[cursor.caller as usize - 1];
        // No choice can come back into this call, so its record can go.
        if self.choices.last().is_none_or(|choice| choice.moment.callers < cursor.caller) {
            self.callers.truncate(cursor.caller as usize - 1);
        }
        caller
    }

    #[inline(never)]
    fn call_indirectly(&mut self, formula: &'a Term, then: Cursor<'a>) -> Next<'a> {
        let formula = self.context.bindings.resolve(formula.at(then.base))?;
        let is_open =
            matches!(formula, Term::Var(_)) || formula.as_form().is_some_and(Form::reduces);
        let formula = if is_open { self.context.any_belief(&formula) } else { formula };
        let arena = self.indirect.get_or_init(Arena::new);
        if arena.len() >= MAX_INDIRECT_CALLS {
            return Err(self.context.runaway("calls through variables"));
        }
        self.context.burn(10)?;
        let top = self.context.bindings.top();
        let (query, slots) = Query::compile(&formula, top);
        self.context.bindings.allocate(slots - top);
        if let Some(witness) = &mut self.witness {
            witness.enter_transparently();
        }
        self.call(arena.alloc(query), 0, then).map(Some)
    }

    #[inline(never)]
    fn act(
        &mut self,
        action: Option<&'static InternalAction>,
        call: &'a Term,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let Some(action) = action else {
            let name = call.name().map_or("", |name| name.as_str());
            let message = format!("there is no internal action {name}");
            return Err(Fault::new(ErrorKind::InternalAction, message));
        };
        let answer = match self.context.ask(action, call.at(then.base)) {
            Ok(answer) => answer,
            Err(fault) => return self.excuse(self.fault_in(fault, call, then.base)),
        };
        match answer {
            Answer::No => Ok(None),
            Answer::Yes => Ok(Some(self.proved(call, self.context.ground(), then))),
            Answer::Each { pattern, candidates } => self.try_answers(
                Box::new(Answers { pattern, rest: candidates, clause: None, goal: call }),
                then,
            ),
        }
    }

    /// Bad arguments make only their own conjunct false, unless nothing else could give an answer.
    #[cold]
    fn excuse(&mut self, fault: Fault) -> Next<'a> {
        if fault.kind() != ErrorKind::InternalAction || self.choices.is_empty() {
            return Err(fault);
        }
        self.context.warn(format!("{fault}, so it counts as false"))?;
        Ok(None)
    }

    fn try_answers(&mut self, mut answers: Box<Answers<'a>>, then: Cursor<'a>) -> Next<'a> {
        let moment = self.now();
        while let Some(candidate) = answers.rest.next() {
            self.context.burn(1)?;
            if self.context.bindings.try_unify(answers.pattern.at(0), candidate.at(0))? {
                let (goal, clause) = (answers.goal, answers.clause);
                self.choose(moment, then, Alternative::Answers(answers))?;
                return match clause {
                    Some((clause, base)) => self.enter(goal, clause, base, then),
                    None => Ok(Some(self.proved(goal, self.context.ground(), then))),
                };
            }
        }
        Ok(None)
    }

    fn keep(&mut self, template: Option<&Term>, base: u32) -> Next<'a> {
        let detach = |template: &Term| {
            let kept = self.context.bindings.detach(template.at(base));
            kept.map_err(|error| self.fault_in(error, template, base))
        };
        let kept = template.map(detach).transpose()?;
        if let Some(harvest) = self.harvests.last_mut() {
            harvest.count += 1;
            harvest.size += kept.as_ref().map_or(0, |kept| kept.size() + 2);
            harvest.kept.extend(kept);
            if harvest.size > MAX_TERM_SIZE {
                return Err(TermError::TooLarge.into());
            }
        }
        if let Some(witness) = &mut self.witness {
            witness.gather(self.context.bindings);
        }
        Ok(None)
    }

    #[inline(never)]
    fn finish_gathering(&mut self, kind: Gathering, call: &'a Term, then: Cursor<'a>) -> Next<'a> {
        let Harvest { count, mut kept, .. } = self.harvests.pop().unwrap_or_default();
        let bindings = &mut *self.context.bindings;
        let result = if kind == Gathering::Count {
            Term::Number(count as f64)
        } else {
            if kind == Gathering::Sorted {
                kept.sort();
                kept.dedup();
            }
            for item in &mut kept {
                *item = bindings.import(std::mem::take(item))?;
            }
            Term::list(kept).within_limits()?
        };
        let target = call.args().last().unwrap_or(call);
        let unified = bindings.unify(target.at(then.base), result.at(0))?;
        if let Some(witness) = &mut self.witness {
            witness.finish_gathering(call.at(then.base));
        }
        Ok(unified.then_some(then))
    }
}
