//! The parts of the screen that take it over while a statement is put together.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::argument_builder::ArgumentBuilder;
use super::keys::{ARGUMENT_KEYS, ROUTE_KEYS};
use super::menu::Choice;
use super::route_editor::RouteEditor;
use crate::game::analysis::Knowledge;
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::Mouse;
use crate::tui::theme::Theme;

pub(super) enum Dialog {
    Argument(Box<ArgumentBuilder>),
    Route(RouteEditor),
}

impl Dialog {
    pub(super) fn keys(&self) -> KeyGroup {
        match self {
            Self::Argument(_) => ARGUMENT_KEYS.describe(),
            Self::Route(_) => ROUTE_KEYS.describe(),
        }
    }

    pub(super) fn key(&mut self, key: Key, known: &Knowledge) -> Option<Choice> {
        match self {
            Self::Argument(builder) => builder.key(key, known),
            Self::Route(editor) => editor.key(key, known),
        }
    }

    pub(super) fn mouse(&mut self, mouse: Mouse, known: &Knowledge) -> Option<Choice> {
        match self {
            Self::Argument(builder) => return builder.mouse(mouse, known),
            Self::Route(editor) => editor.mouse(mouse, known),
        }
        None
    }

    pub(super) fn draw(
        &mut self,
        known: &Knowledge,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        match self {
            Self::Argument(builder) => builder.draw(known, area, buffer, theme),
            Self::Route(editor) => editor.draw(known, area, buffer, theme),
        }
    }
}
