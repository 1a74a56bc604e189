//! Reading a map file, with each mistake placed in its text.

use std::sync::Arc;

use super::Map;
use super::file::MapFile;
use super::validate::{MapError, validate};
use crate::files::{
    Diagnostic, Diagnostics, Source, composed, field_error, printable, read_ron, value_error_in,
};

impl Map {
    /// Reads a map file, or tells all that is wrong with it.
    pub(crate) fn parse(source: &Arc<Source>) -> Result<Self, Diagnostics> {
        // Room names become atoms, which have one spelling.
        let source = &Source::new(source.name(), composed(source.text()));
        let file: MapFile = read_ron(source)?;
        let name = printable(file.name.as_deref().unwrap_or(source.stem())).into_owned();
        validate(&file, name).map_err(|mistakes| {
            mistakes.into_iter().map(|mistake| locate(mistake, source)).collect()
        })
    }

    #[cfg(test)]
    pub(crate) fn built_in(name: &str) -> Self {
        use crate::files::{Kind, Library};
        Self::parse(&Library::new().open(Kind::Map, name).unwrap()).unwrap()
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
