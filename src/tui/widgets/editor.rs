//! One line of text being typed.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};
use tui_input::{Input, InputRequest};

use super::text;
use crate::tui::keys::Key;

/// The most characters in a line.
pub(crate) const LONGEST_LINE: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Editor {
    input: Input,
}

impl Editor {
    pub(crate) fn with(text: impl Into<String>) -> Self {
        Self { input: Input::new(text.into()) }
    }

    pub(crate) fn text(&self) -> &str {
        self.input.value()
    }

    /// Applies `key` if it is one that edits, as in a shell.
    pub(crate) fn key(&mut self, key: Key) {
        self.input.handle(match key {
            Key::Char(_) if self.text().chars().nth(LONGEST_LINE - 1).is_some() => return,
            Key::Char(character) if !character.is_control() => InputRequest::InsertChar(character),
            Key::Backspace | Key::Ctrl('h') => InputRequest::DeletePrevChar,
            Key::Delete | Key::Ctrl('d') => InputRequest::DeleteNextChar,
            Key::Left | Key::Ctrl('b') => InputRequest::GoToPrevChar,
            Key::Right | Key::Ctrl('f') => InputRequest::GoToNextChar,
            Key::Alt('b') => InputRequest::GoToPrevWord,
            Key::Alt('f') => InputRequest::GoToNextWord,
            Key::Alt('d') => InputRequest::DeleteNextWord,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            Key::Ctrl('k') => InputRequest::DeleteTillEnd,
            _ => return,
        });
    }

    /// Draws `prompt`, the text and a cursor on the first row of `area`.
    pub(crate) fn draw<'a>(&self, prompt: impl Into<Line<'a>>, area: Rect, buffer: &mut Buffer) {
        let prompt = prompt.into();
        let taken = text::width(&prompt).min(area.width);
        text::put(prompt, area, buffer);
        let field = Rect::new(area.x + taken, area.y, area.width - taken, area.height.min(1));
        if field.is_empty() {
            return;
        }
        let scroll = self.input.visual_scroll(usize::from(field.width - 1));
        let columns = |count: usize| u16::try_from(count).unwrap_or(u16::MAX / 2);
        Paragraph::new(self.text()).scroll((0, columns(scroll))).render(field, buffer);
        let column = columns(self.input.visual_cursor().saturating_sub(scroll));
        if let Some(cell) = buffer.cell_mut(Position::new(field.x + column, field.y)) {
            cell.modifier.insert(Modifier::REVERSED);
        }
    }
}
