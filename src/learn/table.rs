//! A learner's beliefs, laid out as the table that they are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::names::{
    ADVICE, CELL, EPSILON, EXPLORED, EXT_ST_ACT, FORBIDDEN, LEARN_RATE, MY_ACT, Name, OWN_ST_ACT,
    ST, ST_ACT, ST_TRAINED, ST_TRIES, TEACHER_TRUST,
};
use crate::agentspeak::code::Program;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::system::System;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::files::{Diagnostic, did_you_mean};

/// Enough reasoning cycles for a learner to fill its table and go over its lessons.
const START_UP_CYCLES: usize = 20_000;

/// A snapshot of a learner. It changes nothing and decides nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct QTable {
    /// The columns.
    pub actions: Vec<Term>,
    pub rows: Vec<Row>,
    /// The latest choice of this episode.
    pub choice: Option<Choice>,
    pub teachers: Vec<Teacher>,
    pub epsilon: Option<f64>,
    pub learn_rate: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub state: Term,
    /// One for each column; `None` where the action does not belong to this state.
    pub cells: Vec<Option<Cell>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub value: f64,
    /// The learner's own estimate, while `value` is a teacher's.
    pub own: Option<f64>,
    /// Every lesson on this cell, followed or not.
    pub lessons: Vec<Lesson>,
    pub forbidden: bool,
    pub tries: Tries,
}

/// How often an action has been chosen in a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tries {
    /// `None` unless a policy gave the table, and has counts.
    pub in_training: Option<u64>,
    pub in_this_run: u64,
    /// No plan of the agent's keeps a count.
    pub are_uncounted: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub teacher: Term,
    pub value: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Teacher {
    pub name: Term,
    /// From 0 to 1.
    pub trust: f64,
    pub is_followed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub row: usize,
    /// `None` if every action was forbidden.
    pub column: Option<usize>,
    pub explored: bool,
}

impl Tries {
    pub fn are_none(self) -> bool {
        !self.are_uncounted && self.in_training.unwrap_or(0) == 0 && self.in_this_run == 0
    }
}

impl Cell {
    /// Whether a teacher's value stands in the cell.
    pub fn is_taught(&self) -> bool {
        self.own.is_some()
    }
}

impl Row {
    /// The columns that a greedy learner would draw from: more than one on a tie.
    pub fn best(&self) -> Vec<usize> {
        let permitted = || {
            let cells = self.cells.iter().enumerate();
            cells.filter_map(|(at, cell)| Some((at, cell.as_ref().filter(|c| !c.forbidden)?.value)))
        };
        let best = permitted().map(|(_, value)| value).reduce(f64::max);
        permitted().filter(|&(_, value)| Some(value) == best).map(|(column, _)| column).collect()
    }
}

impl QTable {
    /// `None` for an agent that holds no `st_act` belief.
    pub fn of(system: &System, agent: AgentId) -> Option<Self> {
        let beliefs = system.agent(agent).mind().beliefs();
        ST_ACT.facts(beliefs).next()?;
        let ask = |formula: &str| -> Vec<Vec<Term>> {
            let answers =
                parse_term(formula).ok().and_then(|formula| system.query(agent, &formula).ok());
            let values =
                |answer: Vec<(_, Term)>| answer.into_iter().map(|(_, value)| value).collect();
            answers.into_iter().flatten().map(values).collect()
        };
        let number = |name: Name<1>| name.facts(beliefs).next()?[0].as_number();

        // Beliefs move as they are rewritten, so the order is that of `cell`, or else of terms.
        let mut values: Vec<_> = ST_ACT.facts(beliefs).map(|cell| &cell[..]).collect();
        values.sort_by_key(|cell| (cell[0].args().len(), &cell[..2]));
        let declared = ask(&format!("{CELL}(S, A)"));
        let cells = || declared.iter().map(Vec::as_slice).chain(values.iter().copied());
        let (states, actions) =
            (in_order(cells().map(|cell| &cell[0])), in_order(cells().map(|cell| &cell[1])));

        let mut cells: BTreeMap<_, _> = (values.iter())
            .filter_map(|cell| {
                Some((cell[..2].to_vec(), Cell { value: cell[2].as_number()?, ..Cell::default() }))
            })
            .collect();
        let mut mark =
            |key: &[Term], change: &dyn Fn(&mut Cell)| cells.get_mut(&key[..2]).map(change);
        for own in OWN_ST_ACT.facts(beliefs) {
            mark(own, &|cell| cell.own = own[2].as_number());
        }
        let count = |fact: &[Term; 3]| fact[2].as_number().unwrap_or(0.0) as u64;
        if ST_TRAINED.facts(beliefs).next().is_some() {
            for cell in &values {
                mark(cell, &|cell| cell.tries.in_training = Some(0));
            }
        }
        let mut steps = system.agent(agent).mind().plans().iter().flat_map(|plan| &plan.steps);
        let counts_tries =
            |step: &Term| step.args().iter().any(|it| it.name() == Some(ST_TRIES.symbol()));
        if !steps.any(|step| counts_tries(&step.formula))
            && ST_TRIES.facts(beliefs).next().is_none()
        {
            for cell in &values {
                mark(cell, &|cell| cell.tries.are_uncounted = true);
            }
        }
        for trained in ST_TRAINED.facts(beliefs) {
            mark(trained, &|cell| cell.tries.in_training = Some(count(trained)));
        }
        for tried in ST_TRIES.facts(beliefs) {
            mark(tried, &|cell| cell.tries.in_this_run = count(tried));
        }
        for ban in ask(&format!("{ST_ACT}(S, A, _) & {FORBIDDEN}(S, A)")) {
            mark(&ban, &|cell| cell.forbidden = true);
        }
        let mut teachers = BTreeSet::new();
        for lesson in ask(&format!("{EXT_ST_ACT}(S, A, V)[source(T)]")) {
            if let [_, _, value, teacher] = &lesson[..]
                && let Some(value) = value.as_number()
            {
                let taught = mark(&lesson, &|cell| {
                    cell.lessons.push(Lesson { teacher: teacher.clone(), value })
                });
                teachers.extend(taught.map(|()| teacher.clone()));
            }
        }
        let teacher = |name: Term| {
            let trust = TEACHER_TRUST.facts(beliefs).find(|trust| trust[0] == name);
            let trust = trust.and_then(|trust| trust[1].as_number()).unwrap_or(1.0);
            Teacher { trust, is_followed: follows(system, agent, &name), name }
        };
        let row = |state: Term| {
            let cell = |action: &Term| cells.remove(&[state.clone(), action.clone()][..]);
            Row { cells: actions.iter().map(cell).collect(), state }
        };
        let mut table = Self {
            rows: states.into_iter().map(row).collect(),
            actions,
            choice: None,
            teachers: teachers.into_iter().map(teacher).collect(),
            epsilon: number(EPSILON),
            learn_rate: number(LEARN_RATE),
        };
        table.choice = ST.facts(beliefs).next().zip(MY_ACT.facts(beliefs).next()).and_then(
            |(state, action)| {
                let explored = !ask(&format!("{MY_ACT}(A)[{EXPLORED}]")).is_empty();
                Some(Choice {
                    row: table.row(&state[0])?,
                    column: table.column(&action[0]),
                    explored,
                })
            },
        );
        Some(table)
    }

    /// The table that a program has once it has started up, alone and with no game.
    pub fn at_start(program: Program) -> Self {
        Self::after(START_UP_CYCLES, program)
    }

    /// The table in a program's initial beliefs, before any plan has run.
    pub fn initial(program: Program) -> Self {
        Self::after(0, program)
    }

    fn after(cycles: usize, program: Program) -> Self {
        run_alone(program, cycles)
            .and_then(|(system, agent)| Self::of(&system, agent))
            .unwrap_or_default()
    }

    pub fn row(&self, state: &Term) -> Option<usize> {
        self.rows.iter().position(|row| row.state == *state)
    }

    pub fn column(&self, action: &Term) -> Option<usize> {
        self.actions.iter().position(|known| known == action)
    }

    pub fn cell(&self, row: usize, column: usize) -> Option<&Cell> {
        self.rows.get(row)?.cells.get(column)?.as_ref()
    }

    /// The row and column of a cell that a user has named.
    pub fn locate(&self, state: &Term, action: &Term) -> Result<(usize, usize), Diagnostic> {
        let row = self.row(state).ok_or_else(|| {
            Diagnostic::error(format!("the learner has no state `{state}`")).hint(did_you_mean(
                &state.to_string(),
                self.rows.iter().map(|row| row.state.to_string()),
            ))
        })?;
        let own =
            self.actions.iter().enumerate().filter(|&(column, _)| self.cell(row, column).is_some());
        let column = own.clone().find(|(_, known)| *known == action).ok_or_else(|| {
            Diagnostic::error(format!("the learner has no action `{action}` in `{state}`"))
                .hint(did_you_mean(&action.to_string(), own.map(|(_, known)| known.to_string())))
        })?;
        Ok((row, column.0))
    }
}

/// A learner with no game, once it is idle or has run so many cycles.
pub(super) fn run_alone(program: Program, cycles: usize) -> Option<(System, AgentId)> {
    let (mut system, mut trace) = (System::new(0), Trace::off());
    let agent = system.add_agent("learner".into(), Arc::new(program), &mut trace).ok()?;
    for _ in 0..cycles {
        if system.is_idle(agent) {
            break;
        }
        system.cycle(agent, &mut trace);
    }
    Some((system, agent))
}

/// Whether the agent's own `advice` rule would take a lesson from this teacher. A more trusted
/// teacher may override every real lesson, so a copy of the agent gets one on an unused cell.
fn follows(system: &System, agent: AgentId, teacher: &Term) -> bool {
    if system.agent(agent).mind().beliefs().of(ADVICE.predicate()).next().is_none() {
        return true;
    }
    let (unused, value) = (|| Term::atom("unused cell"), || Term::number(0));
    let source = Term::structure("source", [teacher.clone()]);
    let lesson = EXT_ST_ACT.term([unused(), unused(), value()]).annotated([source]);
    let mut copy = system.clone();
    copy.reasoner(agent, &mut Trace::off()).believe(lesson);
    let advice = ADVICE.term([unused(), unused(), value(), teacher.clone()]);
    copy.query(agent, &advice).is_ok_and(|answers| !answers.is_empty())
}

/// Each term once, where it first appears.
fn in_order<'a>(terms: impl Iterator<Item = &'a Term>) -> Vec<Term> {
    let mut seen = BTreeSet::new();
    terms.filter(|&term| seen.insert(term)).cloned().collect()
}
