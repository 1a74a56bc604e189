//! Reading and writing what users edit, and telling them what is wrong with it.

mod convert;
mod diagnostic;
mod foreign;
mod kind;
mod library;
mod render;
mod ron_walk;
mod save;
mod search;
mod source;
mod stored;
mod text;

pub(crate) use convert::{AsText, convert_both_ways};
pub use diagnostic::{Diagnostic, Diagnostics, Label, Severity};
pub use kind::Kind;
pub(crate) use kind::{built_in_files, example_file, example_names, has_extension};
pub use library::Library;
pub use render::Styling;
pub(crate) use save::{save, save_or_rescue, save_private, unused_path};
pub(crate) use search::files_under;
pub use source::{Position, Source, Span};
pub(crate) use stored::{
    Stored, field_error, is_newer, read_ron, stored_kind, table_keys, to_ron, value_error,
    value_error_in,
};
pub(crate) use text::{
    composed, counted, csv_text, decode, did_you_mean, grouped, printable, printable_lines,
    shell_path, shell_word, suggest,
};
