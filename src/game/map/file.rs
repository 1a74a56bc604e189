//! The stored form of a ship. It needs only rooms and doors.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Map;
use super::validate::{MapError, validate};
use crate::files::{
    Diagnostic, Diagnostics, Kind, Source, Stored, field_error, printable, read_ron, value_error_in,
};

type Pair = (String, String);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MapFile {
    /// `read_ron` has checked it.
    #[serde(rename = "version")]
    _version: IgnoredAny,
    name: Option<String>,
    pub rooms: Vec<RoomFile>,
    pub doors: Vec<Pair>,
    pub one_way_doors: Vec<Pair>,
    pub vents: Vec<Pair>,
    pub meeting_room: Option<String>,
    pub reactor: Option<String>,
    pub lights: Option<String>,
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

impl Map {
    /// Reads a map file, or tells all that is wrong with it.
    pub(crate) fn parse(source: &Arc<Source>) -> Result<Self, Diagnostics> {
        let file: MapFile = read_ron(source)?;
        let name = printable(file.name.as_deref().unwrap_or(source.stem())).into_owned();
        validate(&file, name).map_err(|mistakes| {
            mistakes.into_iter().map(|mistake| locate(mistake, source)).collect()
        })
    }

    #[cfg(test)]
    pub(crate) fn built_in(name: &str) -> Self {
        Self::parse(&crate::files::Library::new().open(Kind::Map, name).unwrap()).unwrap()
    }
}

fn locate(mistake: MapError, source: &Arc<Source>) -> Diagnostic {
    let error = match mistake.string {
        Some((string, earlier)) => {
            value_error_in(source, mistake.field, &string, earlier, mistake.title)
        }
        None => field_error(source, mistake.field, mistake.title),
    };
    error.hint(mistake.hint)
}
