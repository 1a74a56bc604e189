//! The drawer in which commands are typed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::debug;
use crate::debug::Session;
use crate::tui::keys::{Key, Keymap, bind};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::editor::Editor;
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const KEPT_LINES: usize = 2000;
const KEPT_COMMANDS: usize = 200;
const PAGE: usize = 5;
const WELCOME: &str =
    "Type `help` for the commands, or a query such as ?trusted(X). Tab completes.";

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Submit,
    Complete,
    Older,
    Newer,
    Scroll(isize),
    Close,
}

pub(crate) const CONSOLE_KEYS: Keymap<Action> = Keymap {
    title: "Console",
    bindings: &[
        bind(&[Key::Enter], Action::Submit, "run the command, or else the last one again")
            .hint("run"),
        bind(&[Key::Tab], Action::Complete, "complete it; again for the next choice")
            .hint("complete"),
        bind(&[Key::Up], Action::Older, "an earlier command").hint("history"),
        bind(&[Key::Down], Action::Newer, "a later command"),
        bind(&[Key::PageUp], Action::Scroll(1), "scroll back through the replies").hint("scroll"),
        bind(&[Key::PageDown], Action::Scroll(-1), "scroll forward"),
        bind(&[Key::Esc], Action::Close, "close the console").hint("close"),
    ],
};

#[derive(Default)]
pub(super) struct Console {
    pub(super) is_open: bool,
    /// Whether it was opened for one command, and closes when that succeeds.
    pub(super) is_brief: bool,
    editor: Editor,
    history: Vec<String>,
    /// How many commands back the line was taken from; 0 for a new one.
    recalled: usize,
    choices: Vec<String>,
    transcript: Vec<(String, Tone)>,
    /// How many rows of the transcript are below the drawer.
    scrolled: usize,
}

impl Console {
    /// Opens the console with the start of a command already typed.
    pub(super) fn open(&mut self, draft: &str) {
        self.is_open = true;
        self.is_brief = !draft.is_empty();
        self.editor = Editor::with(draft);
        self.recalled = 0;
        self.choices.clear();
    }

    /// Returns a command once it is entered.
    pub(super) fn key(&mut self, key: Key, session: &Session) -> Option<String> {
        let choices = std::mem::take(&mut self.choices);
        match CONSOLE_KEYS.action(key) {
            Some(Action::Submit) => return self.submit(),
            Some(Action::Complete) => self.complete(choices, session),
            Some(Action::Older) => self.recall(self.recalled + 1),
            Some(Action::Newer) => self.recall(self.recalled.saturating_sub(1)),
            Some(Action::Scroll(pages)) => self.scroll(pages * PAGE.cast_signed()),
            Some(Action::Close) => self.is_open = false,
            None => self.editor.key(key),
        }
        None
    }

    pub(super) fn scroll(&mut self, rows: isize) {
        self.scrolled = self.scrolled.saturating_add_signed(rows);
    }

    pub(super) fn print(&mut self, text: &str, tone: Tone) {
        self.transcript.extend(text.lines().map(|line| (line.to_owned(), tone)));
        self.transcript.drain(..self.transcript.len().saturating_sub(KEPT_LINES));
        self.scrolled = 0;
    }

    /// The height that shows its recent lines, within half of `available`.
    pub(super) fn height(&self, available: u16) -> u16 {
        let wanted = u16::try_from(self.transcript.len() + 4).unwrap_or(u16::MAX);
        wanted.min(available / 2).max(4)
    }

    pub(super) fn draw(&mut self, agent: Span, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let width = area.width.saturating_sub(4);
        let mut lines: Vec<_> = (self.transcript.iter())
            .flat_map(|(line, tone)| text::wrap(&theme.span(line, *tone).into(), width, 2))
            .collect();
        if !self.choices.is_empty() {
            lines.extend(text::wrap(&self.choice_line(theme), width, 0).into_iter().take(3));
        } else if lines.is_empty() {
            lines.push(theme.span(WELCOME, Tone::Faint).into());
        }
        let hidden = lines.len().saturating_sub(area.height.saturating_sub(3).into());
        self.scrolled = self.scrolled.min(hidden);
        let more = if self.scrolled < hidden { "pgup for more" } else { "" };
        let inner = Pane::new("Console").note(more).focused(true).draw(area, buffer, theme);

        let mut rows = inner.rows().rev();
        if let Some(row) = rows.next() {
            self.editor.draw(vec![agent, theme.span(" › ", Tone::Key)], row, buffer);
        }
        for (line, row) in lines.into_iter().rev().skip(self.scrolled).zip(rows) {
            text::put(line, row, buffer);
        }
    }

    fn choice_line(&self, theme: &Theme) -> Line<'static> {
        let word_starts = common_prefix(&self.choices).rfind(' ').map_or(0, |at| at + 1);
        let choices = self.choices.iter().map(|choice| {
            let tone = if choice == self.editor.text() { Tone::Key } else { Tone::Muted };
            theme.span(format!("{}  ", choice[word_starts..].trim_end()), tone)
        });
        choices.collect()
    }

    fn submit(&mut self) -> Option<String> {
        let typed = std::mem::take(&mut self.editor).text().trim().to_owned();
        self.recalled = 0;
        if !typed.is_empty() && self.history.last() != Some(&typed) {
            self.history.push(typed);
            self.history.drain(..self.history.len().saturating_sub(KEPT_COMMANDS));
        }
        self.history.last().cloned()
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back.min(self.history.len());
        let command = self.history.get(self.history.len() - self.recalled);
        self.editor = Editor::with(command.map_or("", String::as_str));
    }

    /// The first Tab types what every choice shares; later ones go through the choices.
    fn complete(&mut self, offered: Vec<String>, session: &Session) {
        if offered.is_empty() {
            let choices = debug::complete(session, self.editor.text());
            let shared = common_prefix(&choices);
            if shared.len() > self.editor.text().len() {
                self.editor = Editor::with(shared);
            }
            self.choices = if choices.len() > 1 { choices } else { Vec::new() };
        } else {
            let current = offered.iter().position(|choice| choice == self.editor.text());
            self.editor = Editor::with(&offered[current.map_or(0, |at| (at + 1) % offered.len())]);
            self.choices = offered;
        }
    }
}

fn common_prefix(choices: &[String]) -> &str {
    let Some(first) = choices.first() else { return "" };
    let mut prefixes = first.char_indices().map(|(at, letter)| &first[..at + letter.len_utf8()]);
    prefixes.rfind(|prefix| choices.iter().all(|choice| choice.starts_with(prefix))).unwrap_or("")
}
