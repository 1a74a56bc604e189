//! A source file, with the current step, its bindings and the breakpoints.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::{Panel, Request};
use crate::debug;
use crate::debug::{Place, Session};
use crate::tui::keys::{Key, KeyGroup, Keymap, bind};
use crate::tui::screen::Mouse;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::code;
use crate::tui::widgets::list::{List, Row};

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Breakpoint,
    File(isize),
}

pub(crate) const SOURCE_KEYS: Keymap<Action> = Keymap {
    title: "Source",
    bindings: &[
        bind(&[Key::Char('b'), Key::Enter], Action::Breakpoint, "set or clear a breakpoint here")
            .hint("breakpoint"),
        bind(&[Key::Char(']')], Action::File(1), "the agent's next file").hint("file"),
        bind(&[Key::Char('[')], Action::File(-1), "its previous file"),
    ],
};

pub(in crate::tui::watch) struct SourcePanel {
    file: Option<String>,
    /// The step that was current at the last refresh. The pane follows it only when it moves.
    followed: Option<Place>,
    /// A line that was asked for, which outranks the current step once.
    requested: Option<Place>,
    /// The line that was last asked for, which stays marked until the current step moves.
    visited: Option<Place>,
    must_scroll: bool,
    list: List<u32>,
}

impl SourcePanel {
    pub(in crate::tui::watch) fn new() -> Self {
        Self {
            file: None,
            followed: None,
            requested: None,
            visited: None,
            must_scroll: false,
            list: List::new("No source to show. Select an agent that runs a program."),
        }
    }

    pub(in crate::tui::watch) fn show(&mut self, place: Place) {
        self.requested = Some(place);
    }

    fn perform(&mut self, action: Action, session: &Session) -> Option<Request> {
        let file = self.file.clone()?;
        match action {
            Action::Breakpoint => {
                Some(Request::ToggleBreakpoint(Place { file, line: *self.list.selected()? }))
            }
            Action::File(step) => {
                let files = debug::files_of(session, session.selected());
                let at = files.iter().position(|other| *other == file).unwrap_or(0);
                let next = (at + files.len()).wrapping_add_signed(step).checked_rem(files.len())?;
                self.show(Place { file: files[next].clone(), line: 1 });
                Some(Request::Refresh)
            }
        }
    }

    fn rows(&self, file: &str, session: &Session, theme: &Theme) -> Vec<Row<u32>> {
        let lines = code::source(debug::source_text(session, file).unwrap_or_default(), theme);
        let cursor = debug::cursor(session, session.selected());
        let stops: Vec<_> = session.breakpoints.iter().filter_map(|stop| stop.place()).collect();
        let digits = lines.len().to_string().len();
        let row = |(number, code): (u32, Line<'static>)| {
            let is_here = |place: &Place| place.line == number && place.file == file;
            let current = cursor.as_ref().filter(|cursor| is_here(&cursor.place));
            let (mark, tone) = match current {
                Some(_) => ('▶', Tone::Key),
                None if self.visited.as_ref().is_some_and(is_here) => ('»', Tone::Title),
                None => (' ', Tone::Faint),
            };
            let stop = if stops.iter().any(|place| is_here(place)) { "●" } else { " " };
            let mut line = Line::from(vec![
                theme.span(stop, Tone::Danger),
                theme.span(format!("{number:>digits$}{mark}"), tone),
                Span::raw(" "),
            ]);
            let hang = digits as u16 + 7;
            line.spans.extend(code.spans);
            for (name, value) in current.iter().flat_map(|cursor| &cursor.bindings) {
                line.spans.extend([
                    Span::raw("  "),
                    theme.span(format!("{name}={value:.60}"), Tone::Taught),
                ]);
            }
            Row::new(number, line).wrapped(hang)
        };
        (1..).zip(lines).map(row).collect()
    }
}

impl Panel for SourcePanel {
    fn refresh(&mut self, session: &Session, theme: &Theme) {
        let agent = session.selected();
        let step = debug::cursor(session, agent).map(|cursor| cursor.place);
        let moved = step != self.followed;
        self.followed.clone_from(&step);
        let requested = self.requested.take();
        if moved || requested.is_some() {
            self.visited.clone_from(&requested);
        }
        let mut wanted = requested.or(step.filter(|_| moved));
        let files = debug::files_of(session, agent);
        if wanted.is_none() && !self.file.as_ref().is_some_and(|file| files.contains(file)) {
            wanted = files.first().map(|file| Place { file: file.clone(), line: 1 });
        }
        if let Some(place) = &wanted {
            self.file = Some(place.file.clone());
        }
        let rows = self.file.as_ref().map(|file| self.rows(file, session, theme));
        self.list.set_rows(rows.unwrap_or_default());
        if let Some(place) = wanted {
            self.list.select(|line| *line == place.line);
            self.must_scroll = true;
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, focused: bool) {
        if std::mem::take(&mut self.must_scroll) {
            self.list.centre(area.height);
        }
        self.list.draw(area, buffer, theme, focused || self.visited.is_some());
    }

    fn note(&self) -> String {
        self.file.as_deref().map(super::panel::file_name).unwrap_or_default().to_owned()
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(SOURCE_KEYS.describe())
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }

    fn key(&mut self, key: Key, session: &Session) -> Option<Request> {
        if self.list.key(key) {
            return Some(Request::Nothing);
        }
        self.perform(SOURCE_KEYS.action(key)?, session)
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request> {
        self.list.mouse(mouse).then(|| self.perform(Action::Breakpoint, session))?
    }
}
