//! What people type to each other, and the line on which they type it or their name.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::keys::{TYPING_KEYS, TypingKey};
use super::link::Request;
use super::view::{ChatLine, Hearers, Stage, TableView};
use crate::game::Tick;
use crate::tui::keys::Key;
use crate::tui::screen::{Gesture, Mouse, ScreenRequests};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::editor::Editor;
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

/// In characters.
pub(crate) const LONGEST_CHAT: usize = 200;
pub(crate) const LONGEST_NAME: usize = 12;

/// For how long the dead's talk stays in view.
const RECENT_TICKS: Tick = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Chat,
    Name,
}

/// It stays open whatever the game does meanwhile, so that no letter of it acts as a key.
pub(super) struct Typing {
    purpose: Purpose,
    editor: Editor,
    log: List<usize>,
    pub is_over: bool,
}

impl Typing {
    pub(super) fn new(purpose: Purpose) -> Self {
        let log = List::log("Nobody has typed anything.");
        Self { purpose, editor: Editor::default(), log, is_over: false }
    }

    pub(super) fn key(&mut self, key: Key, requests: &mut ScreenRequests) -> Option<Request> {
        let longest = if self.purpose == Purpose::Chat { LONGEST_CHAT } else { LONGEST_NAME };
        match (TYPING_KEYS.action(key), key) {
            (Some(TypingKey::Send), _) => {
                self.is_over = true;
                let text = Some(self.editor.text().trim().to_owned()).filter(|it| !it.is_empty());
                return match self.purpose {
                    Purpose::Chat => text.map(Request::Chat),
                    Purpose::Name => text.map(Request::Rename),
                };
            }
            (Some(TypingKey::Cancel), _) => self.is_over = true,
            (Some(TypingKey::Scroll), Key::Up | Key::PageUp) => self.scroll(Gesture::ScrollUp),
            (Some(TypingKey::Scroll), _) => self.scroll(Gesture::ScrollDown),
            (None, Key::Char(_)) if self.editor.text().chars().count() >= longest => {
                requests.refuse(format!("It can have {longest} characters."));
            }
            (None, _) => self.editor.key(key),
        }
        None
    }

    pub(super) fn scroll(&mut self, gesture: Gesture) {
        self.log.mouse(Mouse { gesture, at: Position::ORIGIN });
    }

    /// Over the foot of `area`.
    pub(super) fn draw(
        &mut self,
        view: &TableView,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let (title, height) = match (self.purpose, view.hearers) {
            (Purpose::Name, _) => ("Your name", 3),
            (_, Some(Hearers::Everyone)) => ("To everyone but the bots", area.height * 2 / 5),
            (_, Some(Hearers::TheDead)) => ("To the dead", area.height * 2 / 5),
            (_, None) => ("The meeting is over: nobody would hear", 3),
        };
        let [_, area] = Layout::vertical([Fill(1), Length(height)]).areas(area);
        Clear.render(area, buffer);
        let inside = Pane::new(title).focused(true).draw(area, buffer, theme);
        let [log, field] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
        let rows = view.chat.iter().enumerate();
        self.log.set_rows(rows.map(|(at, it)| Row::new(at, line(it, theme)).wrapped(2)).collect());
        self.log.draw(log, buffer, theme, false);
        self.editor.draw(theme.span("› ", Tone::Key), field, buffer);
    }
}

/// The mark and the name come first and are the table's, so no text can pass for a statement.
fn line(said: &ChatLine, theme: &Theme) -> Line<'static> {
    let mark = if said.hearers == Hearers::TheDead { "† " } else { "› " };
    let mut line = Line::from(theme.span(mark, Tone::Muted));
    match said.place {
        Some((seat, _)) => {
            line.extend([theme.name(seat), theme.span(format!(" ({})", said.name), Tone::Muted)])
        }
        None => line.push_span(theme.span(said.name.clone(), Tone::Strong)),
    }
    line.extend([theme.span(": ", Tone::Muted), Span::raw(said.text.clone())]);
    line
}

/// Draws the latest talk on at most `most` rows at the foot of `area`, and returns the rest of it.
pub(super) fn draw_latest(
    view: &TableView,
    most: u16,
    area: Rect,
    buffer: &mut Buffer,
    theme: &Theme,
) -> Rect {
    let is_fresh = |said: &ChatLine| match (&view.stage, said.place) {
        (Stage::Round(round), Some((_, tick))) if said.hearers == Hearers::TheDead => {
            tick + RECENT_TICKS >= round.public.scene.tick
        }
        (Stage::Round(round), Some((_, tick))) => tick == round.public.scene.tick,
        (_, place) => place.is_none(),
    };
    let latest = view.chat.iter().rev().filter(|it| is_fresh(it));
    let wrapped = |said| text::wrap(&line(said, theme), area.width.saturating_sub(2), 4);
    let lines: Vec<_> =
        latest.flat_map(|said| wrapped(said).into_iter().rev()).take(most.into()).collect();
    let [rest, foot] = Layout::vertical([Fill(1), Length(lines.len() as u16)]).areas(area);
    for (line, row) in lines.into_iter().zip(foot.inner(Margin::new(1, 0)).rows().rev()) {
        text::put(line, row, buffer);
    }
    rest
}
