//! The rules of each game, by the names that scenarios, recordings and `--set` give them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files::{Diagnostic, convert_both_ways, did_you_mean};
use crate::game::{ClassicRules, Rules, VoyageRules};

#[derive(Serialize, Deserialize)]
#[serde(rename = "ClassicRules", default, deny_unknown_fields)]
pub(in crate::arena) struct StoredClassicRules {
    skill: f64,
    machines: u16,
    tick_limit: u32,
}

convert_both_ways!(struct StoredClassicRules, ClassicRules {
    skill, machines, tick_limit,
});

impl Default for StoredClassicRules {
    fn default() -> Self {
        ClassicRules::default().into()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "VoyageRules", default, deny_unknown_fields)]
pub(in crate::arena) struct StoredVoyageRules {
    tasks: u8,
    task_ticks: u8,
    visible_tasks: bool,
    ghosts: bool,
    kill_cooldown: u32,
    vents: bool,
    lights: bool,
    reactor: bool,
    sabotage_cooldown: u32,
    reactor_countdown: u32,
    fix_ticks: u8,
    buttons: u8,
    button_cooldown: u32,
    rounds: u8,
    reveal_roles: bool,
    radio: bool,
    tick_limit: u32,
    testimony: bool,
    grounds: bool,
    open_floor: bool,
    max_lines: u16,
    first_kill: u32,
    door_log: u32,
    cameras: bool,
    examine: u32,
    escort: u32,
    medic: bool,
    tracker: bool,
    crew_skill: u8,
    impostor_skill: u8,
    hints: u8,
}

convert_both_ways!(struct StoredVoyageRules, VoyageRules {
    tasks, task_ticks, visible_tasks, ghosts, kill_cooldown, vents, lights, reactor,
    sabotage_cooldown, reactor_countdown, fix_ticks, buttons, button_cooldown, rounds, reveal_roles,
    radio, tick_limit, testimony, grounds, open_floor, max_lines, first_kill, door_log, cameras,
    examine, escort, medic, tracker, crew_skill, impostor_skill, hints,
});

impl Default for StoredVoyageRules {
    fn default() -> Self {
        VoyageRules::default().into()
    }
}

pub(in crate::arena) fn rule_fields(rules: Rules) -> Map<String, Value> {
    let value = match rules {
        Rules::Classic(rules) => serde_json::to_value(StoredClassicRules::from(rules)),
        Rules::Voyage(rules) => serde_json::to_value(StoredVoyageRules::from(rules)),
    };
    value.and_then(serde_json::from_value).expect("stored rules are a struct of plain values")
}

/// Rules of the same game as `like`.
fn from_fields(like: Rules, fields: Map<String, Value>) -> serde_json::Result<Rules> {
    Ok(match like {
        Rules::Classic(_) => Rules::Classic(StoredClassicRules::deserialize(fields)?.into()),
        Rules::Voyage(_) => Rules::Voyage(StoredVoyageRules::deserialize(fields)?.into()),
    })
}

/// Every rule, as `name=value`.
pub(crate) fn rule_settings(rules: Rules) -> Vec<String> {
    rule_fields(rules).iter().map(|(name, value)| format!("{name}={value}")).collect()
}

/// The rules with one of them changed by a `name=value`.
pub(in crate::arena) fn set_rule(rules: Rules, setting: &str) -> Result<Rules, Diagnostic> {
    let (name, text) = setting.split_once('=').ok_or_else(|| {
        Diagnostic::error(format!("`{setting}` gives no value"))
            .hint("write a rule as name=value, such as tick_limit=200")
    })?;
    let (name, text) = (name.trim(), text.trim());
    let mut fields = rule_fields(rules);
    let Some(field) = fields.get_mut(name) else {
        return Err(Diagnostic::error(format!("the {} game has no rule `{name}`", rules.name()))
            .hint(did_you_mean(name, fields.keys().map(String::as_str))));
    };
    let wanted = match field {
        Value::Bool(_) => "true or false",
        _ if field.is_f64() => "a finite number",
        _ => "a whole number in range",
    };
    let number = || text.parse::<f64>().map_or(Value::Null, Value::from);
    *field = text.parse().unwrap_or_else(|_| number());
    from_fields(rules, fields)
        .map_err(|_| Diagnostic::error(format!("`{name}` must be {wanted}, not {text}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_rule_is_set_by_its_name() {
        let voyage = Rules::Voyage(VoyageRules::default());
        assert_eq!(
            set_rule(voyage, "radio = true"),
            Ok(Rules::Voyage(VoyageRules { radio: true, ..Default::default() }))
        );
        assert!(set_rule(voyage, "raido=true").unwrap_err().to_string().contains("`radio`?"));
        assert!(set_rule(voyage, "tasks=300").unwrap_err().title.contains("whole number in range"));
        let classic = Rules::Classic(ClassicRules::default());
        assert!(set_rule(classic, "skill=NaN").unwrap_err().title.contains("finite number"));
        assert!(set_rule(classic, "skill=.5").is_ok());
    }
}
