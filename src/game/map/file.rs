//! The stored form of a ship. It needs only rooms and doors.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::files::{Kind, Stored};

type Pair = (String, String);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MapFile {
    /// `read_ron` has checked it.
    #[serde(rename = "version")]
    _version: IgnoredAny,
    pub name: Option<String>,
    pub rooms: Vec<RoomFile>,
    pub doors: Vec<Pair>,
    pub one_way_doors: Vec<Pair>,
    pub vents: Vec<Pair>,
    pub meeting_room: Option<String>,
    pub reactor: Option<String>,
    pub lights: Option<String>,
    pub door_log: Option<String>,
    pub monitors: Option<String>,
    pub cameras: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename = "RoomFile", deny_unknown_fields)]
pub(super) struct RoomFile {
    pub name: String,
    pub at: Option<(u16, u16)>,
    pub size: Option<(u16, u16)>,
    #[serde(default)]
    pub tasks: Vec<String>,
    #[serde(default)]
    pub visible_tasks: Vec<String>,
}

impl Stored for MapFile {
    const KIND: Kind = Kind::Map;
    const VERSION: u32 = 1;
}
