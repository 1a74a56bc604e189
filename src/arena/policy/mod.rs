//! What a learner has learned, and how it learns. To the learner all of it is initial beliefs.

mod file;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Overrides, Rewards};
use crate::agentspeak::code::Program;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::{Location, Symbol, Term};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, table_keys, value_error};
use crate::learn::{Learned, Method, declared_cells, fill_large_table};

#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    /// The agent that it was trained for: a built-in name or a path.
    pub agent: String,
    /// Games of training so far.
    pub games: u32,
    /// A trained learner plays greedily. In training, and untrained, it explores.
    pub explores: bool,
    pub method: Method,
    pub rewards: Rewards,
    pub training: Option<Training>,
    pub learned: Learned,
    /// The file that it was read from, for saying where a belief was written.
    pub origin: Option<Arc<Source>>,
}

/// All that is needed to carry a training on as if it had never stopped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Training {
    pub scenario: String,
    pub overrides: Overrides,
    pub seed: u64,
    pub planned_games: u32,
    pub curve: Vec<CurvePoint>,
}

/// Some games in a row: one point of a learning curve.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CurvePoint {
    pub games: u32,
    /// By the learner's side.
    pub wins: u32,
    /// The sum, over the games, of what a learner earned on average.
    pub reward: f64,
    /// After the last of the games.
    pub epsilon: f64,
}

impl CurvePoint {
    /// Adds these games to the last point of a curve, or as a new one once that has `length`.
    pub fn join(self, curve: &mut Vec<Self>, length: u32) {
        match curve.last_mut().filter(|last| last.games < length) {
            Some(last) => {
                *last = Self {
                    games: last.games + self.games,
                    wins: last.wins + self.wins,
                    reward: last.reward + self.reward,
                    epsilon: self.epsilon,
                }
            }
            None => curve.push(self),
        }
    }
}

impl Policy {
    /// The name that stands for no policy at all.
    pub const UNTRAINED: &str = "untrained";

    /// The policy that `reference` names, checked against the agent. With no reference a built-in
    /// agent has the built-in policy of its own name, and any other is untrained.
    pub fn for_learner(
        library: &mut Library,
        agent: &Source,
        program: &Program,
        reference: Option<&str>,
        from: Option<&Source>,
    ) -> Result<Self, Diagnostics> {
        let is_shipped =
            agent.is_built_in() && Kind::Policy.built_in_names().contains(&agent.stem());
        let source = match (reference.or(is_shipped.then(|| agent.stem())), from) {
            (None | Some(Self::UNTRAINED), _) => {
                let rewards = Rewards::load(library, Rewards::DEFAULT)?;
                let mut learned = Learned::default();
                fill_large_table(&mut learned, program, declared_cells(program)?.len())?;
                return Ok(Self {
                    learned,
                    agent: agent.stem().into(),
                    explores: true,
                    rewards,
                    ..Self::default()
                });
            }
            (Some(reference), Some(from)) => library.open_from(Kind::Policy, reference, from)?,
            (Some(reference), None) => library.open(Kind::Policy, reference)?,
        };
        let policy = Self::parse(&source)?;
        policy.check_fit(agent, program)?;
        Ok(policy)
    }

    /// The program with this policy among its initial beliefs.
    pub fn apply_to(&self, program: &Program) -> Result<Program, Diagnostics> {
        let settings = self.method.settings(self.explores, self.games);
        let (values, tries) = (self.row_locations("table"), self.row_locations("tries"));
        Ok(self.learned.apply_to(program, settings, &values, &tries)?)
    }

    /// Refuses a table with a cell that the agent lacks, or without one that it has.
    pub fn check_fit(&self, agent: &Source, program: &Program) -> Result<(), Diagnostic> {
        let name = agent.stem();
        let Some(mismatch) = self.learned.mismatch(name, program) else { return Ok(()) };
        let title = format!("the policy does not fit {name}: {}", mismatch.problem);
        let error = match &self.origin {
            Some(source) => value_error(source, &mismatch.term.to_string(), 0, title),
            None => Diagnostic::error(title),
        };
        let sizes = format!(
            "it was made for {} and has {} cells; {name} has {}",
            self.agent,
            self.learned.values.len(),
            mismatch.declared_cells
        );
        Err(error.note(sizes).hint(mismatch.hint))
    }

    /// Where each state is written in one field of the file.
    fn row_locations(&self, field: &str) -> BTreeMap<Term, Location> {
        let Some(source) = &self.origin else { return BTreeMap::new() };
        let file = Symbol::new(source.name());
        let row = |(state, line): (String, usize)| {
            Some((parse_term(&state).ok()?, Location { file, line: line.try_into().ok()? }))
        };
        table_keys(source, field).into_iter().filter_map(row).collect()
    }
}
