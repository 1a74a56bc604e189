//! An experiment as its file gives it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::files::{Kind, Stored};
use crate::game::Tick;
use crate::learn::{Method, StoredMethod};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExperimentFile {
    #[serde(rename = "version")]
    _version: u32,
    pub title: String,
    #[serde(default)]
    pub about: String,
    pub seed: Option<u64>,
    pub studies: Vec<StudyFile>,
}

impl Stored for ExperimentFile {
    const KIND: Kind = Kind::Experiment;
    const VERSION: u32 = 1;
}

#[derive(Deserialize)]
#[serde(rename = "StudyFile", deny_unknown_fields)]
pub(super) struct StudyFile {
    /// It names the study's files.
    pub name: String,
    pub title: Option<String>,
    /// For each row, at each value of the sweep.
    pub games: u64,
    /// What the rows have in common.
    #[serde(default)]
    pub all: Setup,
    #[serde(default)]
    pub rows: Vec<Setup>,
    pub sweep: Option<Sweep>,
    /// The first is charted and compared.
    #[serde(default)]
    pub measures: Vec<String>,
    pub timeline: Option<Timeline>,
    /// Asks at what value of the sweep the first measure reaches this level.
    pub crossing: Option<f64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Sweep", deny_unknown_fields)]
pub(super) struct Sweep {
    pub vary: String,
    pub values: Vec<Scalar>,
}

/// One measure, taken at the end of each of the first ticks.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Timeline", deny_unknown_fields)]
pub(super) struct Timeline {
    pub measure: String,
    pub ticks: Tick,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Setup", default, deny_unknown_fields)]
pub(super) struct Setup {
    pub name: Option<String>,
    /// The row that this one is compared with, if not the first.
    pub against: Option<String>,
    pub scenario: Option<String>,
    pub crew: Option<String>,
    pub impostors: Option<String>,
    pub map: Option<String>,
    pub teachers: Option<Vec<String>>,
    /// Rules of the game, by name.
    pub set: BTreeMap<String, Scalar>,
    pub train: Option<TrainingSetup>,
    /// In place of a game: `.asl` files, or one `.mas2j`.
    pub system: Option<Vec<String>>,
    /// The world of a system.
    pub environment: Option<String>,
    /// Initial beliefs for every agent of a system and its world, in place of any with the same name
    /// and arity.
    pub beliefs: Vec<String>,
    /// Settings such as `commitment(blind)`, for every agent of a system.
    pub deliberation: Vec<String>,
}

/// Training before the games that are measured.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Lessons", default, deny_unknown_fields)]
pub(super) struct TrainingSetup {
    pub agent: Option<String>,
    pub games: Option<u32>,
    /// Trainings from different seeds, among which the measured games are shared out.
    pub runs: Option<u32>,
    pub rewards: Option<String>,
    #[serde(deserialize_with = "stored_method")]
    pub method: Option<Method>,
    /// States and actions to count while it trains.
    pub forbidden: Option<Vec<(String, String)>>,
    /// The best action of some states. The runs that learn all of them are counted.
    pub expect: Option<BTreeMap<String, String>>,
}

fn stored_method<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Method>, D::Error> {
    Ok(Option::<StoredMethod>::deserialize(from)?.map(Into::into))
}

impl Setup {
    /// This row, with whatever it leaves out taken from `all`.
    pub fn over(self, all: &Self) -> Self {
        let all = all.clone();
        Self {
            name: self.name.or(all.name),
            against: self.against.or(all.against),
            scenario: self.scenario.or(all.scenario),
            crew: self.crew.or(all.crew),
            impostors: self.impostors.or(all.impostors),
            map: self.map.or(all.map),
            teachers: self.teachers.or(all.teachers),
            set: all.set.into_iter().chain(self.set).collect(),
            train: match (self.train, all.train) {
                (Some(own), Some(all)) => Some(own.over(all)),
                (own, all) => own.or(all),
            },
            system: self.system.or(all.system),
            environment: self.environment.or(all.environment),
            beliefs: all.beliefs.into_iter().chain(self.beliefs).collect(),
            deliberation: all.deliberation.into_iter().chain(self.deliberation).collect(),
        }
    }

    /// This row at one value of a sweep.
    pub fn with(mut self, name: &str, value: &Scalar) -> Result<Self, String> {
        let text = value.to_string();
        match name {
            _ if self.system.is_some() => self.beliefs.push(format!("{name}({text})")),
            "scenario" => self.scenario = Some(text),
            "crew" => self.crew = Some(text),
            "impostors" => self.impostors = Some(text),
            "map" => self.map = Some(text),
            _ if let Some(train) = &mut self.train
                && train.vary(name, &text)? => {}
            _ => drop(self.set.insert(name.into(), value.clone())),
        }
        Ok(self)
    }
}

impl TrainingSetup {
    fn over(self, all: Self) -> Self {
        Self {
            agent: self.agent.or(all.agent),
            games: self.games.or(all.games),
            runs: self.runs.or(all.runs),
            rewards: self.rewards.or(all.rewards),
            method: match (self.method, all.method) {
                (Some(own), Some(all)) => Some(own.or(all)),
                (own, all) => own.or(all),
            },
            forbidden: self.forbidden.or(all.forbidden),
            expect: self.expect.or(all.expect),
        }
    }

    /// Gives whether `name` is a setting of training.
    fn vary(&mut self, name: &str, text: &str) -> Result<bool, String> {
        let method = self.method.get_or_insert_default();
        match name {
            "algorithm" => method.algorithm = Some(text.parse()?),
            "epsilon" => method.epsilon = Some(text.parse()?),
            "learn_rate" => method.learn_rate = Some(text.parse()?),
            "discount" => method.discount = Some(text.parse()?),
            "trace_decay" => method.trace_decay = Some(text.parse()?),
            "rewards" => self.rewards = Some(text.into()),
            "training_games" => {
                self.games =
                    Some(text.parse().map_err(|_| format!("`{text}` is not a number of games"))?)
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Scalar {
    Number(f64),
    Text(String),
}

impl Scalar {
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match ron::Value::deserialize(from)? {
            // RON keeps a number as an f32 only if nothing is lost by it.
            ron::Value::Number(number) => Ok(Self::Number(number.into_f64())),
            ron::Value::String(text) => Ok(Self::Text(text)),
            ron::Value::Bool(truth) => Ok(Self::Text(truth.to_string())),
            _ => Err(de::Error::custom("expected a number, `true`, `false` or text in quotes")),
        }
    }
}
