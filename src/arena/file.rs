//! The scenario file, and the limits on what it may ask for.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::adapter::{FieldError, adapter, within};
use super::stored::{StoredClassicRules, StoredVoyageRules, set_rule};
use crate::files::{Diagnostic, Kind, Source, Stored, field_error, read_ron, value_error};
use crate::game::{MAX_SEATS, MAX_TICKS, Rules};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    pub about: String,
    pub map: String,
    classic: Option<StoredClassicRules>,
    voyage: Option<StoredVoyageRules>,
    pub crew: Vec<Entry>,
    pub impostors: Vec<Entry>,
    #[serde(default)]
    pub teachers: Vec<String>,
    #[serde(default)]
    pub balance: Vec<BalanceRow>,
}

/// The settings that keep a game of one size fair.
#[derive(Deserialize)]
#[serde(rename = "Balance", deny_unknown_fields)]
pub(super) struct BalanceRow {
    players: usize,
    pub impostors: usize,
    /// With none, it is for any ship.
    map: Option<String>,
    #[serde(default)]
    set: Vec<String>,
}

impl BalanceRow {
    pub fn change(&self, rules: Rules) -> Result<Rules, Diagnostic> {
        self.set.iter().try_fold(rules, |rules, setting| set_rule(rules, setting))
    }
}

impl Stored for ScenarioFile {
    const KIND: Kind = Kind::Scenario;
    const VERSION: u32 = 1;
}

/// Some seats that run the same program.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Entry", deny_unknown_fields)]
pub(super) struct Entry {
    pub agent: String,
    #[serde(default = "one")]
    pub count: usize,
    pub policy: Option<String>,
    /// Initial beliefs, beside the program's own.
    #[serde(default)]
    pub beliefs: Vec<String>,
    /// Settings of the `deliberation` directive, which prevail over the program's own.
    #[serde(default)]
    pub deliberation: Vec<String>,
}

fn one() -> usize {
    1
}

impl Entry {
    pub fn of(agent: &str) -> Self {
        let (beliefs, deliberation) = Default::default();
        Self { agent: agent.into(), count: 1, policy: None, beliefs, deliberation }
    }
}

impl ScenarioFile {
    pub fn parse(source: &Arc<Source>) -> Result<(Self, Rules), Diagnostic> {
        let mut file: Self = read_ron(source)?;
        let rules = match (file.classic.take(), file.voyage.take()) {
            (Some(rules), None) => Rules::Classic(rules.into()),
            (None, Some(rules)) => Rules::Voyage(rules.into()),
            _ => {
                return Err(field_error(source, "voyage", "a scenario plays exactly one game")
                    .hint(
                        "give either `classic: ()` or `voyage: ()`, with any rules in the brackets",
                    ));
            }
        };
        check_rules(&rules).map_err(|(field, title)| field_error(source, field, title))?;
        for setting in file.balance.iter().flat_map(|row| &row.set) {
            set_rule(rules, setting).map_err(|error| Diagnostic {
                hint: error.hint,
                ..value_error(source, setting, 0, error.title)
            })?;
        }
        Ok((file, rules))
    }

    /// The rows for this many players on the ship that `map` names, by a name or by a path.
    pub fn balance_for(&self, players: usize, map: &str) -> impl Iterator<Item = &BalanceRow> {
        let is_ship =
            move |name: &String| Path::new(name).file_stem() == Path::new(map).file_stem();
        self.balance
            .iter()
            .filter(move |row| row.players == players && row.map.as_ref().is_none_or(is_ship))
    }
}

pub(super) fn check_rules(rules: &Rules) -> Result<(), FieldError> {
    within("tick_limit", rules.tick_limit(), 1..=MAX_TICKS)?;
    adapter(rules).check_rules()
}

pub(super) fn check_sides(rules: &Rules, crew: usize, impostors: usize) -> Result<(), FieldError> {
    if crew == 0 {
        return Err(("crew", "a game needs at least one crewmate".into()));
    } else if impostors == 0 {
        return Err(("impostors", "a game needs at least one impostor".into()));
    }
    adapter(rules).check_sides(crew, impostors)?;
    match crew.saturating_add(impostors) {
        ..=MAX_SEATS => Ok(()),
        players => {
            Err(("crew", format!("a game seats at most {MAX_SEATS} players, not {players}")))
        }
    }
}
