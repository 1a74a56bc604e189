//! The pieces that every screen is built from.

pub(crate) mod code;
pub(crate) mod editor;
pub(crate) mod footer;
pub(crate) mod heat;
pub(crate) mod list;
pub(crate) mod page;
pub(crate) mod pane;
pub(crate) mod table;
pub(crate) mod text;
