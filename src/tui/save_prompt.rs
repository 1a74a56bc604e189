//! Asking for another place, when a screen that is being left cannot save its work.

use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::keys::{Key, Keymap, bind};
use super::screen::Unsaved;
use super::theme::{Theme, Tone};
use super::widgets::editor::Editor;
use super::widgets::pane::Pane;
use super::widgets::text;
use crate::files::{printable, unused_path};

#[derive(Clone, Copy)]
pub(super) enum Answer {
    Save,
    Stay,
    Discard,
}

pub(super) const SAVE_KEYS: Keymap<Answer> = Keymap {
    title: "When saving fails",
    bindings: &[
        bind(&[Key::Enter], Answer::Save, "save in the file that is typed").hint("save there"),
        bind(&[Key::Esc], Answer::Stay, "go back").hint("back"),
        bind(&[Key::Ctrl('c')], Answer::Discard, "quit without saving").hint("quit without saving"),
    ],
};

pub(super) struct SavePrompt {
    pub(super) problem: String,
    /// Whether the screens beneath are to close too.
    pub(super) is_quitting: bool,
    pub(super) editor: Editor,
}

impl Unsaved {
    pub(super) fn problem(&self) -> String {
        self.errors.first().map(|error| printable(&error.title).into_owned()).unwrap_or_default()
    }

    /// A free name in the working folder, and one in the folder for temporary files.
    pub(super) fn other_places(&self) -> [PathBuf; 2] {
        [PathBuf::new(), std::env::temp_dir()]
            .map(|folder| unused_path(&folder.join(&self.file_name)))
    }
}

impl SavePrompt {
    pub(super) fn new(unsaved: &Unsaved, is_quitting: bool) -> Self {
        let [here, _] = unsaved.other_places();
        Self {
            problem: unsaved.problem(),
            is_quitting,
            editor: Editor::with(here.to_string_lossy()),
        }
    }

    /// The file that is typed, or why it will not do.
    pub(super) fn path(&self) -> Result<PathBuf, String> {
        let typed = self.editor.text().trim();
        let at_home =
            typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        match at_home.unwrap_or_else(|| Path::new(typed).into()) {
            _ if typed.is_empty() => Err("type the name of a file".into()),
            path if path.exists() => Err(format!("`{typed}` exists already")),
            path => Ok(path),
        }
    }

    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let inside = Pane::new("Not saved").popup(area.width.min(80) - 4, 5, area, buffer, theme);
        let [problem, field] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
        text::put_wrapped(&[Line::from(theme.span(&self.problem, Tone::Warning))], problem, buffer);
        self.editor.draw(theme.span("Save it as: ", Tone::Key), field, buffer);
    }
}
