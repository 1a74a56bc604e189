//! The overlay that lists the keys of the screen beneath it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::keys::{Key, KeyGroup, Keymap, bind};
use super::screen::Gesture;
use super::theme::{Theme, Tone};
use super::widgets::pane::Pane;
use super::widgets::text;

const COLUMN_WIDTH: u16 = 56;
const GUTTER: u16 = 2;
const PAGE: usize = 10;

#[derive(Clone, Copy)]
enum Action {
    Close,
    Down(usize),
    Up(usize),
}

const KEYS: Keymap<Action> = Keymap {
    title: "Help",
    bindings: &[
        bind(&[Key::Down, Key::Char('j')], Action::Down(1), "scroll down").hint("more"),
        bind(&[Key::Up, Key::Char('k')], Action::Up(1), "scroll up"),
        bind(&[Key::PageDown, Key::Char(' ')], Action::Down(PAGE), "a page down").hint("page"),
        bind(&[Key::PageUp], Action::Up(PAGE), "a page up"),
        bind(&[Key::Esc, Key::Char('q'), Key::Char('?'), Key::Enter], Action::Close, "close")
            .hint("close"),
    ],
};

pub(super) struct Help {
    about: &'static str,
    groups: Vec<KeyGroup>,
    offset: usize,
}

impl Help {
    pub(super) fn new(about: &'static str, mut groups: Vec<KeyGroup>) -> Self {
        groups.retain(|group| !group.keys.is_empty());
        Self { about, groups, offset: 0 }
    }

    pub(super) fn keys() -> KeyGroup {
        KEYS.describe()
    }

    /// Handles `key`, and tells whether it closes the help.
    pub(super) fn closes_on(&mut self, key: Key) -> bool {
        match KEYS.action(key) {
            Some(Action::Close) => return true,
            Some(Action::Down(rows)) => self.offset += rows,
            Some(Action::Up(rows)) => self.offset = self.offset.saturating_sub(rows),
            None => {}
        }
        false
    }

    pub(super) fn scroll(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::ScrollDown => self.offset += 3,
            Gesture::ScrollUp => self.offset = self.offset.saturating_sub(3),
            Gesture::Click => {}
        }
    }

    pub(super) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let columns = (area.width.saturating_sub(2) / (COLUMN_WIDTH + GUTTER)).clamp(1, 2);
        let width = if columns == 1 { 80 } else { 2 * COLUMN_WIDTH + GUTTER };
        let width = width.min(area.width.saturating_sub(4));
        let lines = self.lines(columns, width, theme);

        let height = u16::try_from(lines.len()).unwrap_or(u16::MAX);
        let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
        self.offset = self.offset.min(hidden);
        let more = if self.offset < hidden { "↓ more" } else { "" };
        let inner = Pane::new("Help").note(more).popup(width, height, area, buffer, theme);
        for (line, row) in lines.into_iter().skip(self.offset).zip(inner.rows()) {
            text::put(line, row, buffer);
        }
    }

    fn lines(&self, columns: u16, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if !self.about.is_empty() {
            lines = text::wrap(&Line::raw(self.about), width, 0);
            lines.push(Line::default());
        }
        let column_width = if columns == 1 { width } else { COLUMN_WIDTH };
        let mut stacks = vec![Vec::new(); columns.into()];
        for group in &self.groups {
            if let Some(stack) = stacks.iter_mut().min_by_key(|stack| stack.len()) {
                stack.extend(group_lines(group, column_width, theme));
            }
        }
        let rows = stacks.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(1);
        lines.extend((0..rows).map(|row| {
            let cells = stacks.iter().map(|stack| stack.get(row).cloned().unwrap_or_default());
            let join = |left, right: Line<'static>| {
                let mut line = text::pad(left, COLUMN_WIDTH + GUTTER);
                line.spans.extend(right.spans);
                line
            };
            cells.reduce(join).unwrap_or_default()
        }));
        lines
    }
}

fn group_lines(group: &KeyGroup, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    const LABEL: u16 = 12;
    let mut lines = vec![Line::from(theme.span(group.title, Tone::Title))];
    for key in &group.keys {
        let (label, help) =
            if key.enabled { (Tone::Key, Tone::Plain) } else { (Tone::Faint, Tone::Faint) };
        let mut line = text::pad(theme.span(key.label(), label).into(), LABEL - 1);
        line.spans.extend([Span::raw(" "), theme.span(key.help, help)]);
        lines.extend(text::wrap(&line, width, LABEL));
    }
    lines.push(Line::default());
    lines
}
