//! Changes to a scenario, as policies and recordings store them.

use serde::{Deserialize, Serialize};

use crate::arena::Overrides;
use crate::files::convert_both_ways;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Overrides", default, deny_unknown_fields)]
pub(crate) struct StoredOverrides {
    #[serde(skip_serializing_if = "Option::is_none")]
    crew: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    impostors: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skill: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    machines: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    teachers: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crew_size: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    impostor_count: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    set: Vec<String>,
}

convert_both_ways!(struct StoredOverrides, Overrides {
    crew, impostors, skill, machines, map, teachers, crew_size, impostor_count, set,
});
