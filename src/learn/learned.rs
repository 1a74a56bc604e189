//! The beliefs that a learner keeps from one game to the next.

use std::collections::{BTreeMap, BTreeSet};

use super::method::Setting;
use super::names::{CELL, Name, ST_ACT, ST_TRAINED, ST_TRIES, TABLE_FILLED};
use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Location, Term};
use crate::agentspeak::trace::Trace;
use crate::files::{Diagnostic, did_you_mean};

/// The most cells that a learner may declare.
const MAX_CELLS: usize = 250_000;

/// A larger table is filled before the game, since the fuel of a turn may not be enough.
pub(super) const LARGE_TABLE: usize = 2_000;

/// A state and an action.
pub(crate) type CellKey = (Term, Term);

/// A number for each cell.
pub(crate) type Values = BTreeMap<CellKey, f64>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Learned {
    pub values: Values,
    /// How often each cell was chosen in training. Empty if that was not counted.
    pub tries: BTreeMap<CellKey, u64>,
    /// Lessons, bans, trust in teachers and the learner's own estimates of taught cells.
    pub teaching: Vec<Term>,
}

/// The first way in which a table differs from the one that a program declares.
pub(crate) struct Mismatch {
    pub problem: String,
    /// The state or action to point at.
    pub term: Term,
    pub hint: String,
    pub declared_cells: usize,
}

impl Learned {
    /// The table, and then the rest.
    pub fn beliefs(&self) -> impl Iterator<Item = Term> {
        self.cell_beliefs().chain(self.teaching.iter().cloned())
    }

    /// Adds the choices that these learners made in one game.
    pub fn count_tries(&mut self, learners: &[&BeliefBase]) {
        for (cell, tries) in learners.iter().flat_map(|beliefs| values_of(beliefs, ST_TRIES)) {
            let total = self.tries.entry(cell).or_default();
            *total = total.saturating_add(tries as u64);
        }
    }

    fn cell_beliefs(&self) -> impl Iterator<Item = Term> {
        self.values.iter().map(|((state, action), &value)| {
            ST_ACT.term([state.clone(), action.clone(), Term::number(value)])
        })
    }

    /// The program with these beliefs and settings in place of its own. `rows` says where each
    /// state's values were written, and `tried_rows` its counts, for `why` to cite.
    pub fn apply_to(
        &self,
        program: &Program,
        settings: Vec<Setting>,
        rows: &BTreeMap<Term, Location>,
        tried_rows: &BTreeMap<Term, Location>,
    ) -> Result<Program, Diagnostic> {
        let table = (!self.values.is_empty()).then(|| ST_ACT.predicate());
        let replaced = settings.iter().map(|setting| setting.predicate).chain(table);
        let bare = replaced.fold(program.clone(), Program::without);

        let top =
            rows.values().next().map_or(Location::NOWHERE, |row| Location { line: 1, ..*row });
        let cells = self.cell_beliefs().map(|belief| {
            let at = rows.get(&belief.args()[0]).copied().unwrap_or(Location::NOWHERE);
            Item::Belief(belief, at)
        });
        // Only an explanation reads the counts, so a game of training goes without them.
        let tries = self.tries.iter().filter_map(|((state, action), &tries)| {
            let belief =
                || ST_TRAINED.term([state.clone(), action.clone(), Term::number(tries as f64)]);
            tried_rows.get(state).map(|at| Item::Belief(belief(), *at))
        });
        let settings = settings.into_iter().filter_map(|setting| setting.belief);
        let filled = (self.values.len() > LARGE_TABLE).then(|| TABLE_FILLED.term([]));
        let others = settings.chain(self.teaching.clone()).chain(filled);
        bare.with(cells.chain(tries).chain(others.map(|belief| Item::Belief(belief, top))))
            .map_err(|cause| Diagnostic::error(format!("cannot use the policy: {}", cause.message)))
    }

    /// Adds a lesson or a ban, in place of any other from that teacher on that cell.
    pub fn teach(&mut self, belief: Term) {
        let is_same = |held: &Term| {
            (held.name(), held.args().get(..2), held.annotations())
                == (belief.name(), belief.args().get(..2), belief.annotations())
        };
        self.teaching.retain(|held| !is_same(held));
        self.teaching.push(belief);
    }

    /// Finds a cell that the agent `name` lacks, or one of its cells that has no value here.
    pub fn mismatch(&self, name: &str, program: &Program) -> Option<Mismatch> {
        let declared = declared_cells(program).ok()?;
        if declared.is_empty() || self.values.is_empty() {
            return None;
        }
        let unknown = self.values.keys().find(|cell| !declared.contains(cell));
        let (problem, term, hint) = if let Some((state, action)) = unknown {
            let actions: Vec<_> =
                declared.iter().filter(|(s, _)| s == state).map(|(_, a)| a.to_string()).collect();
            if actions.is_empty() {
                let states: BTreeSet<_> = declared.iter().map(|(s, _)| s.to_string()).collect();
                let hint = did_you_mean(&state.to_string(), states);
                (format!("{name} has no state `{state}`"), state, hint)
            } else {
                let hint = did_you_mean(&action.to_string(), actions);
                (format!("{name} has no action `{action}` in `{state}`"), action, hint)
            }
        } else {
            let (state, action) = declared.iter().find(|cell| !self.values.contains_key(cell))?;
            let hint = format!("add that cell, or train a new policy with `motive train {name}`");
            (format!("it has no value for `{action}` in `{state}`"), state, hint)
        };
        Some(Mismatch { problem, term: term.clone(), hint, declared_cells: declared.len() })
    }
}

/// The facts `name(State, Action, Number)`.
pub(super) fn values_of(beliefs: &BeliefBase, name: Name<3>) -> Values {
    let cell = |[state, action, value]: &[Term; 3]| {
        Some(((state.clone(), action.clone()), value.as_number().filter(|v| v.is_finite())?))
    };
    name.facts(beliefs).filter_map(cell).collect()
}

/// What `cell(S, A)` gives, and any cell that the program starts with.
pub(crate) fn declared_cells(program: &Program) -> Result<BTreeSet<CellKey>, Diagnostic> {
    let mut cells: BTreeSet<_> = values_of(program.beliefs(), ST_ACT).into_keys().collect();
    let mut system = System::new(0);
    let agent = system.add_agent("learner".into(), program.clone().into(), &mut Trace::off());
    let question = agent.ok().zip(parse_term(&format!("{CELL}(S, A)")).ok());
    let too_large = |title: String| {
        Diagnostic::error(title).hint(format!("a table has at most {MAX_CELLS} cells"))
    };
    let answers = question.map(|(agent, cell)| system.query(agent, &cell)).transpose();
    let answers =
        answers.map_err(|fault| too_large(format!("cannot list the learner's cells: {fault}")))?;
    cells.extend(
        answers.into_iter().flatten().map(|named| (named[0].1.clone(), named[1].1.clone())),
    );
    match cells.len() {
        0..=MAX_CELLS => Ok(cells),
        count => Err(too_large(format!("the learner's table is too large: it has {count} cells"))),
    }
}
