//! What a learner has learned, and how it learns. To the learner all of it is initial beliefs.

mod file;
mod method;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::method::Setting;
pub(crate) use self::method::{Algorithm, Fraction, Method, Schedule};
use super::{Overrides, Rewards};
use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Functor, Location, Predicate, Symbol, Term};
use crate::agentspeak::trace::Trace;
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, did_you_mean, value_error};

/// A state and an action.
pub(crate) type CellKey = (Term, Term);

/// A number for each cell.
pub(crate) type Values = BTreeMap<CellKey, f64>;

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
    pub values: Values,
    /// Lessons, bans, trust in teachers and the learner's own estimates of taught cells.
    pub memories: Vec<Term>,
    /// The file that it was read from, for saying where a belief was written.
    pub origin: Option<Arc<Source>>,
}

/// All that is needed to carry a training on as if it had never stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Training {
    pub scenario: String,
    pub overrides: Overrides,
    pub seed: u64,
    pub planned_games: u32,
    pub curve: Vec<Stretch>,
}

/// Some games in a row: one point of a learning curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stretch {
    pub games: u32,
    /// By the learner's side.
    pub wins: u32,
    /// The sum, over the games, of what a learner earned on average.
    pub reward: f64,
    /// At the end of the stretch.
    pub epsilon: f64,
}

impl Stretch {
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
                return Ok(Self {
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
    pub fn enrol(&self, program: &Program) -> Result<Program, Diagnostics> {
        let mut settings = self.method.settings(self.explores);
        if self.games > 0 {
            settings.push(Setting::new("episodes", Some(Term::number(self.games))));
        }
        if !self.values.is_empty() {
            settings.push(Setting { name: "st_act", arity: 3, belief: None });
        }
        let replaced = settings.iter().map(|setting| predicate(setting.name, setting.arity));
        let bare = replaced.fold(program.clone(), Program::without);

        let rows = self.row_locations();
        let place = |state: &Term| rows.get(state).copied().unwrap_or(Location::NOWHERE);
        let top =
            rows.values().next().map_or(Location::NOWHERE, |row| Location { line: 1, ..*row });
        let cells = self.cell_beliefs().map(|belief| {
            let at = place(&belief.args()[0]);
            Item::Belief(belief, at)
        });
        let others =
            settings.into_iter().filter_map(|setting| setting.belief).chain(self.memories.clone());
        bare.with(cells.chain(others.map(|belief| Item::Belief(belief, top)))).map_err(|cause| {
            Diagnostic::error(format!("cannot use the policy: {}", cause.message)).into()
        })
    }

    /// The table as `st_act` beliefs.
    pub fn cell_beliefs(&self) -> impl Iterator<Item = Term> {
        self.values.iter().map(|((state, action), &value)| {
            Term::structure("st_act", [state.clone(), action.clone(), Term::number(value)])
        })
    }

    /// Refuses a table with a cell that the agent lacks, or without one that it has.
    pub fn check_fit(&self, agent: &Source, program: &Program) -> Result<(), Diagnostic> {
        let wanted = declared_cells(program);
        if wanted.is_empty() || self.values.is_empty() {
            return Ok(());
        }
        let (name, states) = (agent.stem(), wanted.iter().map(|(state, _)| state.to_string()));
        let (problem, word, hint) = if let Some((state, action)) =
            self.values.keys().find(|cell| !wanted.contains(cell))
        {
            let actions: Vec<_> =
                wanted.iter().filter(|(s, _)| s == state).map(|(_, a)| a.to_string()).collect();
            if actions.is_empty() {
                let hint = did_you_mean(&state.to_string(), states.collect::<BTreeSet<_>>());
                (format!("{name} has no state `{state}`"), state, hint)
            } else {
                let hint = did_you_mean(&action.to_string(), actions);
                (format!("{name} has no action `{action}` in `{state}`"), action, hint)
            }
        } else if let Some((state, action)) =
            wanted.iter().find(|cell| !self.values.contains_key(cell))
        {
            let hint = format!("add that cell, or train a new policy with `motive train {name}`");
            (format!("it has no value for `{action}` in `{state}`"), state, hint)
        } else {
            return Ok(());
        };
        let title = format!("the policy does not fit {name}: {problem}");
        let error = match &self.origin {
            Some(source) => value_error(source, &word.to_string(), 0, title),
            None => Diagnostic::error(title),
        };
        let sizes = format!(
            "it was made for {} and has {} cells; {name} has {}",
            self.agent,
            self.values.len(),
            wanted.len()
        );
        Err(error.note(sizes).hint(hint))
    }

    /// A written policy has one state a line.
    fn row_locations(&self) -> BTreeMap<Term, Location> {
        let Some(source) = &self.origin else { return BTreeMap::new() };
        let file = Symbol::new(source.name());
        let row = |(line, text): (u32, &str)| {
            let (state, _) = text.trim_start().strip_prefix('"')?.split_once("\": {")?;
            Some((parse_term(state).ok()?, Location { file, line }))
        };
        (1..).zip(source.text().lines()).filter_map(row).collect()
    }
}

pub(crate) fn predicate(name: &str, arity: u32) -> Predicate {
    Predicate { functor: Functor::plain(name.into()), arity }
}

/// The facts `name(State, Action, Number)`.
pub(crate) fn values_of(beliefs: &BeliefBase, name: &str) -> Values {
    let cell =
        |fact: &Term| Some((cell_key(fact), fact.args()[2].as_number().filter(|v| v.is_finite())?));
    beliefs.facts(name.into(), 3).filter_map(cell).collect()
}

fn cell_key(fact: &Term) -> CellKey {
    (fact.args()[0].clone(), fact.args()[1].clone())
}

/// What `cell(S, A)` gives, and any cell that the program starts with.
fn declared_cells(program: &Program) -> BTreeSet<CellKey> {
    let mut cells: BTreeSet<_> = values_of(program.beliefs(), "st_act").into_keys().collect();
    let mut system = System::new(0);
    let agent = system.add_agent(Symbol::new("learner"), program.clone().into(), &mut Trace::off());
    let question = agent.ok().zip(parse_term("cell(S, A)").ok());
    let answers = question.and_then(|(agent, cell)| system.query(agent, &cell).ok());
    cells.extend(
        answers.into_iter().flatten().map(|named| (named[0].1.clone(), named[1].1.clone())),
    );
    cells
}
