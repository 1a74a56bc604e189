//! Changes to a scenario, as policies and recordings store them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::arena::{OutsideSeats, Overrides};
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignored: Vec<String>,
    /// Only their names, because no file may start a process.
    #[serde(
        skip_serializing_if = "OutsideSeats::is_empty",
        serialize_with = "names",
        deserialize_with = "named"
    )]
    outside: OutsideSeats,
}

convert_both_ways!(struct StoredOverrides, Overrides {
    crew, impostors, skill, machines, map, teachers, crew_size, impostor_count, set, ignored, outside,
});

fn names<S: Serializer>(seats: &OutsideSeats, to: S) -> Result<S::Ok, S::Error> {
    Vec::from(seats.clone()).serialize(to)
}

fn named<'de, D: Deserializer<'de>>(from: D) -> Result<OutsideSeats, D::Error> {
    Vec::deserialize(from).map(OutsideSeats::from)
}
