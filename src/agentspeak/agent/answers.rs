//! The answers of a `for`, one at a time, each against the beliefs as they are by then.
//!
//! The solver borrows the mind, and so cannot be kept from one turn of a loop to the next. This
//! search owns its state. It follows conjunctions, disjunctions and rules itself, and leaves
//! whatever else it meets to the solver.

use std::sync::Arc;

use super::Reasoner;
use super::step::Here;
use crate::agentspeak::beliefs::{BeliefBase, Clause, Walk};
use crate::agentspeak::bindings::Mark;
use crate::agentspeak::code::{Generator, Part, Query, Search};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::solve::{annotation_selections, any_belief, is_open};
use crate::agentspeak::term::Term;

const MAX_OPEN: usize = 1_000_000;
const MAX_VARIABLES: u32 = 8_000_000;

#[derive(Clone)]
pub(super) struct Answers {
    choices: Vec<Choice>,
    /// Where to go on after each rule that has been entered.
    callers: Vec<Cursor>,
}

#[derive(Clone)]
struct Cursor {
    code: Arc<Generator>,
    next: u32,
    base: u32,
    /// One more than an index into `Answers::callers`; 0 in the loop's own formula.
    caller: u32,
}

#[derive(Clone)]
struct Choice {
    mark: Mark,
    callers: usize,
    then: Cursor,
    options: Options,
}

/// What is left to try. The terms are resolved.
#[derive(Clone)]
enum Options {
    Branch,
    Clauses {
        goal: Term,
        walk: Box<Walk>,
    },
    Members {
        pattern: Term,
        rest: Term,
    },
    /// The list is detached.
    Found {
        variables: Term,
        rest: Term,
    },
    Numbers {
        variable: Term,
        next: i64,
        last: i64,
        step: i64,
    },
}

/// Where to go on, or `None` to backtrack.
type Next = Result<Option<Cursor>, Fault>;

impl Answers {
    pub fn new(generator: &Arc<Generator>, base: u32, mark: Mark) -> Self {
        let then = Cursor { code: Arc::clone(generator), next: 0, base, caller: 0 };
        let start = Choice { mark, callers: 0, then, options: Options::Branch };
        Self { choices: vec![start], callers: Vec::new() }
    }

    /// The lists that it has yet to go through.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.choices.iter().filter_map(|choice| match &choice.options {
            Options::Members { rest, .. } | Options::Found { rest, .. } => Some(rest),
            _ => None,
        })
    }

    /// Binds the variables of the formula to its next answer, if it has one.
    pub fn next(&mut self, agent: &mut Reasoner<'_>, here: Here<'_>) -> Result<bool, Fault> {
        let (fuel, start) = (agent.platform.limits.query_fuel, agent.outcome.work);
        let mut cursor: Option<Cursor> = None;
        loop {
            agent.spend_fuel(1);
            if agent.outcome.work - start > fuel
                || self.choices.len().max(self.callers.len()) > MAX_OPEN
                || agent.bindings(here.slot).top() > MAX_VARIABLES
            {
                return Err(out_of_reach());
            }
            cursor = match cursor {
                Some(at) if matches!(at.code.parts[at.next as usize], Part::Done) => {
                    let Some(caller) = at.caller.checked_sub(1) else { return Ok(true) };
                    Some(self.callers[caller as usize].clone())
                }
                Some(at) => self.execute(agent, here, at)?,
                None if self.choices.is_empty() => return Ok(false),
                None => self.retry(agent, here)?,
            };
        }
    }

    fn execute(&mut self, agent: &mut Reasoner<'_>, here: Here<'_>, at: Cursor) -> Next {
        let (code, base) = (Arc::clone(&at.code), at.base);
        let part = &code.parts[at.next as usize];
        let then = Cursor { next: at.next + 1, ..at };
        let bindings = agent.bindings(here.slot);
        let options = match part {
            Part::Test(query) => return Ok(holds(agent, here, query, base)?.then_some(then)),
            Part::Jump(next) => return Ok(Some(Cursor { next: *next, ..then })),
            Part::Either { other } => {
                self.choose(
                    bindings.mark(),
                    Cursor { next: *other, ..then.clone() },
                    Options::Branch,
                );
                return Ok(Some(then));
            }
            Part::Clauses(goal) => {
                let goal = bindings.resolve(goal.at(base))?;
                let mind = &agent.agent.mind;
                let walk = Walk::start(&mind.beliefs, &goal, &mind.intentions[here.slot].bindings);
                let Some(walk) = walk else { return Ok(None) };
                agent.spend_fuel(walk.candidates_left() / 8);
                Options::Clauses { goal, walk: Box::new(walk) }
            }
            Part::Member(search)
                if let [pattern, list] = search.formula.args()
                    && let rest = bindings.resolve(list.at(base))?
                    && rest.is_list() =>
            {
                Options::Members { pattern: bindings.resolve(pattern.at(base))?, rest }
            }
            Part::Range(search)
                if let Some(numbers) = numbers(&bindings.resolve(search.formula.at(base))?) =>
            {
                numbers
            }
            Part::Variable(formula) => {
                let mut formula = bindings.resolve(formula.at(base))?;
                let mind = &mut agent.agent.mind;
                let bindings = &mut mind.intentions[here.slot].bindings;
                if is_open(&formula) {
                    formula = any_belief(&formula, &mind.beliefs, bindings);
                }
                let top = bindings.top();
                let code = Generator::compile(std::slice::from_ref(&formula), top);
                bindings.allocate(code.slots - top);
                agent.spend_fuel(10 + formula.size() as usize);
                return Ok(Some(self.call(code, 0, then)));
            }
            Part::Member(search) | Part::Range(search) | Part::All(search) => {
                find_all(agent, here, search, base)?
            }
            Part::Done => return Ok(None),
        };
        self.choose(agent.bindings(here.slot).mark(), then, options);
        Ok(None)
    }

    fn choose(&mut self, mark: Mark, then: Cursor, options: Options) {
        self.choices.push(Choice { mark, callers: self.callers.len(), then, options });
    }

    fn call(&mut self, code: Arc<Generator>, base: u32, then: Cursor) -> Cursor {
        self.callers.push(then);
        Cursor { code, next: 0, base, caller: self.callers.len() as u32 }
    }

    /// Tries the next option of the latest choice.
    fn retry(&mut self, agent: &mut Reasoner<'_>, here: Here<'_>) -> Next {
        let Some(Choice { mark, callers, then, options }) = self.choices.last_mut() else {
            return Ok(None);
        };
        let mind = &mut agent.agent.mind;
        let bindings = &mut mind.intentions[here.slot].bindings;
        bindings.undo(*mark);
        self.callers.truncate(*callers);
        let take_first = |list: &mut Term| {
            let (first, rest) =
                list.as_cons().map(|(first, rest)| (first.clone(), rest.clone()))?;
            *list = rest;
            Some(first)
        };
        let (pattern, value) = match options {
            Options::Branch => return Ok(self.choices.pop().map(|choice| choice.then)),
            Options::Members { pattern, rest } => (pattern, take_first(rest)),
            Options::Found { variables, rest } => {
                (variables, take_first(rest).map(|it| bindings.import(it.detached())).transpose()?)
            }
            Options::Numbers { variable, next, last, step } => {
                let value = (next.cmp(&last) != (*step).cmp(&0)).then_some(*next as f64);
                *next = next.saturating_add(*step);
                (variable, value.map(Term::number))
            }
            Options::Clauses { goal, walk } => {
                let (clause, goal, then) = (walk.next(&mind.beliefs), goal.clone(), then.clone());
                if walk.is_over() {
                    self.choices.pop();
                }
                return clause.map_or(Ok(None), |it| self.enter(agent, here, &goal, &it, then));
            }
        };
        let Some(value) = value else {
            self.choices.pop();
            return Ok(None);
        };
        Ok(bindings.unify(pattern.at(0), value.at(0))?.then(|| then.clone()))
    }

    /// Matches a goal with a clause, and goes on into its body if it is a rule.
    fn enter(
        &mut self,
        agent: &mut Reasoner<'_>,
        here: Here<'_>,
        goal: &Term,
        clause: &Clause,
        then: Cursor,
    ) -> Next {
        let body = clause.rule.as_deref().map(Generator::of_rule);
        let bindings = agent.bindings(here.slot);
        let base = bindings.allocate(body.map_or(0, |body| body.slots).max(clause.slots));
        // Annotations with variables in them have an answer for each way that they match.
        let mut open = None;
        if !goal.annotations().is_ground() {
            if !bindings.unify_arguments(goal.at(0), clause.head.literal().at(base), base)? {
                return Ok(None);
            }
            let wanted = bindings.resolve(goal.annotations().at(0))?;
            open = Some(wanted).filter(|it| !it.is_ground() && matches!(it.list_end(), Term::Nil));
        }
        if open.is_none() && !clause.head.is_matched_by(base, goal.at(0), base, bindings)? {
            return Ok(None);
        }
        if let Some(rule) = clause.rule.as_ref().filter(|_| agent.trace.notes_rules()) {
            agent.trace.note_rule(rule);
        }
        let then = match body {
            Some(body) => self.call(Arc::clone(body), base, then),
            None => then,
        };
        let Some(wanted) = open else { return Ok(Some(then)) };
        let bindings = agent.bindings(here.slot);
        let offered = bindings.resolve(clause.head.annotations().at(base))?;
        let mark = bindings.mark();
        let options = match wanted.as_cons() {
            Some((only, Term::Nil)) => Options::Members { pattern: only.clone(), rest: offered },
            _ => {
                let selections = annotation_selections(&wanted, &offered, |count| {
                    if count > MAX_OPEN {
                        return Err(out_of_reach());
                    }
                    agent.spend_fuel(count);
                    Ok(())
                })?;
                Options::Members { pattern: wanted, rest: Term::list(selections) }
            }
        };
        self.choose(mark, then, options);
        Ok(None)
    }
}

fn out_of_reach() -> Fault {
    Fault::new(ErrorKind::OutOfFuel, "the next answer is out of reach (a rule may loop)")
}

/// Bad arguments make only their own part false.
fn holds(
    agent: &mut Reasoner<'_>,
    here: Here<'_>,
    query: &Query,
    base: u32,
) -> Result<bool, Fault> {
    let outcome = agent.prove(here.slot, query, base, here.site);
    agent.evidence = None;
    outcome.or_else(|fault| {
        if fault.kind() != ErrorKind::InternalAction {
            return Err(fault);
        }
        agent.warn(here.site.at, format!("{fault}, so it counts as false"));
        agent.spend_fuel(100);
        Ok(false)
    })
}

fn find_all(
    agent: &mut Reasoner<'_>,
    here: Here<'_>,
    search: &Search,
    base: u32,
) -> Result<Options, Fault> {
    let mark = agent.bindings(here.slot).mark();
    holds(agent, here, &search.query, base)?;
    let bindings = agent.bindings(here.slot);
    let rest = bindings.detach(search.answers.at(base))?;
    bindings.undo(mark);
    Ok(Options::Found { variables: bindings.resolve(search.variables.at(base))?, rest })
}

/// The values of a resolved `.range`, if it is one that counts.
fn numbers(call: &Term) -> Option<Options> {
    let [variable @ Term::Var(_), first, last, step @ ..] = call.args() else { return None };
    let whole = |term: &Term| term.as_number().map(|number| number as i64);
    let step = step.first().map_or(Some(1), whole).filter(|&step| step != 0)?;
    Some(Options::Numbers {
        variable: variable.clone(),
        next: whole(first)?,
        last: whole(last)?,
        step,
    })
}

impl Answers {
    pub fn write_key(&self, key: &mut KeyWriter, beliefs: &BeliefBase) {
        let Self { choices, callers } = self;
        key.each(callers);
        key.list(choices, |key, Choice { mark, callers, then, options }| {
            key.plain((mark, callers, std::mem::discriminant(options)));
            then.write_key(key);
            match options {
                Options::Branch => {}
                Options::Clauses { goal, walk } => {
                    goal.write_key(key);
                    walk.write_key(key, beliefs);
                }
                Options::Members { pattern, rest }
                | Options::Found { variables: pattern, rest } => key.each([pattern, rest]),
                Options::Numbers { variable, next, last, step } => {
                    variable.write_key(key);
                    key.plain((next, last, step));
                }
            }
        });
    }
}

impl Keyed for Cursor {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { code, next, base, caller } = self;
        key.by_address(code);
        key.plain((next, base, caller));
    }
}
