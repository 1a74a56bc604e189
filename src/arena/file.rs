//! The scenario file, and the limits on what it may ask for.

use std::sync::Arc;

use serde::Deserialize;

use crate::files::{Diagnostic, Kind, Source, Stored, field_error, read_ron};
use crate::game::{ClassicRules, MAX_SEATS, Rules, Tick, VoyageRules};

const MAX_TICKS: Tick = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    pub about: String,
    pub map: String,
    classic: Option<ClassicRules>,
    voyage: Option<VoyageRules>,
    pub crew: Vec<Entry>,
    pub impostors: Vec<Entry>,
    #[serde(default)]
    pub teachers: Vec<String>,
}

impl Stored for ScenarioFile {
    const KIND: Kind = Kind::Scenario;
    const VERSION: u32 = 1;
}

/// Some seats that run the same program.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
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
        let file: Self = read_ron(source)?;
        let rules = match (file.classic, file.voyage) {
            (Some(rules), None) => Rules::Classic(rules),
            (None, Some(rules)) => Rules::Voyage(rules),
            _ => {
                return Err(field_error(source, "voyage", "a scenario plays exactly one game")
                    .hint(
                        "give either `classic: ()` or `voyage: ()`, with any rules in the brackets",
                    ));
            }
        };
        check_rules(&rules).map_err(|(field, title)| field_error(source, field, title))?;
        Ok((file, rules))
    }
}

/// The field at fault, and what is wrong with it.
type Objection = (&'static str, String);

fn within<T: PartialOrd + std::fmt::Display>(
    field: &'static str,
    value: T,
    least: T,
    most: T,
) -> Result<(), Objection> {
    if least <= value && value <= most {
        return Ok(());
    }
    Err((field, format!("`{field}` must be from {least} to {most}, not {value}")))
}

pub(super) fn check_rules(rules: &Rules) -> Result<(), Objection> {
    within("tick_limit", rules.tick_limit(), 1, MAX_TICKS)?;
    match rules {
        Rules::Classic(rules) => {
            within("skill", rules.skill, 0.0, 1.0)?;
            within("machines", rules.machines, 1, 10_000)
        }
        Rules::Voyage(rules) => {
            within("tasks", rules.tasks, 1, 100)?;
            within("task_ticks", rules.task_ticks, 1, 100)?;
            within("fix_ticks", rules.fix_ticks, 1, 100)?;
            within("rounds", rules.rounds, 0, 20)?;
            within("kill_cooldown", rules.kill_cooldown, 0, MAX_TICKS)?;
            within("sabotage_cooldown", rules.sabotage_cooldown, 0, MAX_TICKS)?;
            within("button_cooldown", rules.button_cooldown, 0, MAX_TICKS)?;
            within("reactor_countdown", rules.reactor_countdown, 1, MAX_TICKS)
        }
    }
}

pub(super) fn check_sides(rules: &Rules, crew: usize, impostors: usize) -> Result<(), Objection> {
    let players = crew.saturating_add(impostors);
    let is_voyage = matches!(rules, Rules::Voyage(_));
    Err(if crew == 0 {
        ("crew", "a game needs at least one crewmate".into())
    } else if impostors == 0 {
        ("impostors", "a game needs at least one impostor".into())
    } else if is_voyage && !(4..=15).contains(&players) {
        ("crew", format!("a voyage is for 4 to 15 players, not {players}"))
    } else if is_voyage && impostors > 4 {
        ("impostors", format!("a voyage has 1 to 4 impostors, not {impostors}"))
    } else if is_voyage && impostors >= crew {
        (
            "impostors",
            format!("{impostors} impostors against a crew of {crew} win before a voyage starts"),
        )
    } else if players > MAX_SEATS {
        ("crew", format!("a game seats at most {MAX_SEATS} players, not {players}"))
    } else {
        return Ok(());
    })
}
