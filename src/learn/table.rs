//! A learner's beliefs, laid out as the table that they are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::agentspeak::code::Program;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::system::System;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::files::{Diagnostic, did_you_mean};

/// Enough reasoning cycles for a learner to fill its table and go over its lessons.
const START_UP_CYCLES: usize = 20_000;

/// The trust below which a teacher is not followed, as in `agents/lib/learning/teaching.asl`.
const TRUST_TO_FOLLOW: f64 = 0.5;

/// A picture of a learner at one moment. It changes nothing and decides nothing.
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub row: usize,
    /// `None` if every action was forbidden.
    pub column: Option<usize>,
    pub explored: bool,
}

impl Cell {
    /// Whether a teacher's value stands in the cell.
    pub fn is_taught(&self) -> bool {
        self.own.is_some()
    }
}

impl Teacher {
    pub fn is_followed(&self) -> bool {
        self.trust >= TRUST_TO_FOLLOW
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
        let facts = |name: &str, arity| {
            system.agent(agent).mind().beliefs().facts(name.into(), arity).map(Term::args)
        };
        facts("st_act", 3).next()?;
        let ask = |formula: &str| -> Vec<Vec<Term>> {
            let answers =
                parse_term(formula).ok().and_then(|formula| system.query(agent, &formula).ok());
            let values =
                |answer: Vec<(_, Term)>| answer.into_iter().map(|(_, value)| value).collect();
            answers.into_iter().flatten().map(values).collect()
        };
        let number = |name| facts(name, 1).next()?[0].as_number();

        // Beliefs move as they are rewritten, so the order is that of `cell`, or else of terms.
        let mut values: Vec<_> = facts("st_act", 3).collect();
        values.sort_by_key(|cell| (cell[0].args().len(), &cell[..2]));
        let declared = ask("cell(S, A)");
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
        for own in facts("own_st_act", 3) {
            mark(own, &|cell| cell.own = own[2].as_number());
        }
        for ban in ask("st_act(S, A, _) & forbidden(S, A)") {
            mark(&ban, &|cell| cell.forbidden = true);
        }
        let mut teachers = BTreeSet::new();
        for lesson in ask("ext_st_act(S, A, V)[source(T)]") {
            if let [_, _, Term::Number(value), teacher] = &lesson[..] {
                let taught = mark(&lesson, &|cell| {
                    cell.lessons.push(Lesson { teacher: teacher.clone(), value: *value })
                });
                teachers.extend(taught.map(|()| teacher.clone()));
            }
        }
        let teacher = |name: Term| {
            let trust = facts("teacher_trust", 2).find(|trust| trust[0] == name);
            Teacher { trust: trust.and_then(|trust| trust[1].as_number()).unwrap_or(1.0), name }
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
            epsilon: number("epsilon"),
            learn_rate: number("learn_rate"),
        };
        table.choice =
            facts("st", 1).next().zip(facts("my_act", 1).next()).and_then(|(state, action)| {
                let explored = !ask("my_act(A)[explored]").is_empty();
                Some(Choice {
                    row: table.row(&state[0])?,
                    column: table.column(&action[0]),
                    explored,
                })
            });
        Some(table)
    }

    /// The table that a program has once it has started up, alone and with no game.
    pub fn at_start(program: Program) -> Self {
        let (mut system, mut trace) = (System::new(0), Trace::off());
        let Ok(agent) = system.add_agent("learner".into(), Arc::new(program), &mut trace) else {
            return Self::default();
        };
        for _ in 0..START_UP_CYCLES {
            if system.is_idle(agent) {
                break;
            }
            system.cycle(agent, &mut trace);
        }
        Self::of(&system, agent).unwrap_or_default()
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

/// Each term once, where it first appears.
fn in_order<'a>(terms: impl Iterator<Item = &'a Term>) -> Vec<Term> {
    let mut seen = BTreeSet::new();
    terms.filter(|&term| seen.insert(term)).cloned().collect()
}
