//! Policy files. Terms are stored as the text that AgentSpeak reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CurvePoint, Policy, Training};
use crate::agentspeak::load::{parse_code, parse_term};
use crate::agentspeak::term::{Form, Term};
use crate::arena::stored::{StoredOverrides, StoredRewards};
use crate::files::{
    Diagnostic, Kind, Source, Stored, convert_both_ways, field_error, read_ron, to_ron, value_error,
};
use crate::learn::{Learned, StoredMethod, Values};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PolicyFile {
    version: u32,
    agent: String,
    #[serde(default)]
    games: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    explores: bool,
    /// By state, then by action.
    table: BTreeMap<String, BTreeMap<String, f64>>,
    /// How often each cell was chosen in training. One that never was is left out.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tries: BTreeMap<String, BTreeMap<String, u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    beliefs: Vec<String>,
    #[serde(default)]
    method: StoredMethod,
    #[serde(default)]
    rewards: StoredRewards,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    training: Option<StoredTraining>,
}

impl Stored for PolicyFile {
    const KIND: Kind = Kind::Policy;
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Training", deny_unknown_fields)]
struct StoredTraining {
    scenario: String,
    overrides: StoredOverrides,
    seed: u64,
    planned_games: u32,
    curve: Vec<StoredCurvePoint>,
}

impl From<StoredTraining> for Training {
    fn from(stored: StoredTraining) -> Self {
        let StoredTraining { scenario, overrides, seed, planned_games, curve } = stored;
        let curve = curve.into_iter().map(Into::into).collect();
        Self { scenario, overrides: overrides.into(), seed, planned_games, curve }
    }
}

impl From<Training> for StoredTraining {
    fn from(training: Training) -> Self {
        let Training { scenario, overrides, seed, planned_games, curve } = training;
        let curve = curve.into_iter().map(Into::into).collect();
        Self { scenario, overrides: overrides.into(), seed, planned_games, curve }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stretch", deny_unknown_fields)]
struct StoredCurvePoint {
    games: u32,
    wins: u32,
    reward: f64,
    epsilon: f64,
}

convert_both_ways!(struct StoredCurvePoint, CurvePoint { games, wins, reward, epsilon });

impl Policy {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let file: PolicyFile = read_ron(source)?;
        let unreadable = |text: &str, what: &str| {
            value_error(source, text, 0, format!("`{text}` is not {what}"))
        };
        let term = |text: &str, what: &str| {
            let term = parse_term(text).ok().filter(Term::is_ground);
            term.ok_or_else(|| {
                unreadable(text, what).hint("write an AgentSpeak term with no variables")
            })
        };
        let mut values = Values::new();
        for (state, row) in &file.table {
            for (action, &value) in row {
                if values
                    .insert((term(state, "a state")?, term(action, "an action")?), value)
                    .is_some()
                {
                    return Err(value_error(
                        source,
                        state,
                        0,
                        format!("`{action}` in `{state}` is given twice"),
                    ));
                }
            }
        }
        let mut tries = BTreeMap::new();
        for (state, row) in &file.tries {
            for (action, &count) in row {
                tries.insert((term(state, "a state")?, term(action, "an action")?), count);
            }
        }
        let belief = |text: &String| {
            let clause = if text.contains(":-") { parse_code(text) } else { parse_term(text) };
            let is_belief =
                |clause: &Term| clause.functor().is_some() || clause.as_form() == Some(Form::Rule);
            clause.ok().filter(is_belief).ok_or_else(|| unreadable(text, "a fact or a rule"))
        };
        let teaching = file.beliefs.iter().map(belief).collect::<Result<_, _>>()?;
        let curve = file.training.as_ref().map_or(&[][..], |training| &training.curve);
        let charted: u64 = curve.iter().map(|point| u64::from(point.games)).sum();
        if charted > file.games.into()
            || curve.iter().any(|point| point.wins > point.games || point.games == 0)
        {
            let error =
                field_error(source, "curve", "the `curve` does not add up to the games played");
            return Err(error.hint("replace it with `[]`"));
        }
        Ok(Self {
            agent: file.agent,
            games: file.games,
            explores: file.explores,
            method: file.method.into(),
            rewards: file.rewards.into(),
            training: file.training.map(Into::into),
            learned: Learned { values, tries, teaching },
            origin: Some(Arc::clone(source)),
        })
    }

    pub fn to_ron(&self) -> Result<String, Diagnostic> {
        let mut table = BTreeMap::<_, BTreeMap<_, _>>::new();
        for ((state, action), &value) in &self.learned.values {
            table.entry(state.to_string()).or_default().insert(action.to_string(), value);
        }
        let mut tries = BTreeMap::<_, BTreeMap<_, _>>::new();
        for ((state, action), &count) in &self.learned.tries {
            tries.entry(state.to_string()).or_default().insert(action.to_string(), count);
        }
        to_ron(&PolicyFile {
            version: PolicyFile::VERSION,
            agent: self.agent.clone(),
            games: self.games,
            explores: self.explores,
            table,
            tries,
            beliefs: self.learned.teaching.iter().map(|belief| format!("{belief:#}")).collect(),
            method: self.method.clone().into(),
            rewards: (&self.rewards).into(),
            training: self.training.clone().map(Into::into),
        })
    }
}
