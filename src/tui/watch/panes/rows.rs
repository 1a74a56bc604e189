//! The pane behind every plain list: its rows can be asked about, gone to, stopped on or removed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::panel::{Link, Panel, Request};
use crate::debug::{Question, Session};
use crate::tui::keys::{Key, KeyGroup, Keymap, Offer, bind};
use crate::tui::screen::Mouse;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Ask,
    Visit,
    Open,
    StopOn,
    Remove,
    Vary,
}

pub(crate) const ROW_KEYS: Keymap<Action> = Keymap {
    title: "The selected row",
    bindings: &[
        bind(&[Key::Char('w')], Action::Ask, "why this?").hint("why this"),
        bind(&[Key::Char('g')], Action::Visit, "go to its moment or its source line")
            .hint("go there"),
        bind(&[Key::Enter], Action::Open, "fold or unfold it; otherwise ask why, or else go there"),
        bind(&[Key::Char('b')], Action::StopOn, "set a breakpoint on events like this one")
            .hint("break"),
        bind(
            &[Key::Char('x'), Key::Delete],
            Action::Remove,
            "remove it; removing a belief starts a branch",
        )
        .hint("remove"),
        bind(
            &[Key::Char('v')],
            Action::Vary,
            "every event or the highlights; messages in order or by conversation",
        )
        .hint("view"),
    ],
};

/// What a row stands for. The commands are the console's.
#[derive(Clone, Default, PartialEq)]
pub(in crate::tui::watch) struct Subject {
    pub(super) question: Option<Question>,
    pub(super) link: Option<Link>,
    pub(super) open: Option<String>,
    pub(super) stop_on: Option<String>,
    pub(super) remove: Option<String>,
    /// The rows that it folds and unfolds.
    pub(super) group: Option<String>,
    /// Its stage of a reasoning cycle.
    pub(super) stage: Option<usize>,
}

impl Subject {
    pub(super) fn asking(question: Question) -> Self {
        Self { question: Some(question), ..Self::default() }
    }

    pub(super) fn at(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }

    fn request(&self, action: Action) -> Option<Request> {
        match action {
            Action::Ask => self.question.clone().map(Request::Ask),
            Action::Visit => self.link.clone().map(Request::Visit),
            Action::Open if self.group.is_some() => Some(Request::Fold),
            Action::Open => (self.open.clone().map(Request::Run))
                .or_else(|| self.request(Action::Ask))
                .or_else(|| self.request(Action::Visit)),
            Action::StopOn => self.stop_on.clone().map(Request::Run),
            Action::Remove => self.remove.clone().map(Request::Run),
            Action::Vary => None,
        }
    }
}

pub(super) type Rows = Vec<Row<Subject>>;

/// One way to fill a list, with its name.
pub(super) type Variant = (&'static str, fn(&Session, &Theme) -> Rows);

pub(in crate::tui::watch) struct RowsPanel {
    list: List<Subject>,
    /// The first is the one in use.
    variants: Vec<Variant>,
}

impl RowsPanel {
    pub(super) fn new(list: List<Subject>, rows: fn(&Session, &Theme) -> Rows) -> Self {
        Self::varied(list, vec![("", rows)])
    }

    pub(super) fn varied(list: List<Subject>, variants: Vec<Variant>) -> Self {
        Self { list, variants }
    }

    /// Shows rows that were made elsewhere, and selects the first that is `wanted`, if any.
    pub(super) fn show(&mut self, rows: Rows, wanted: impl Fn(&Subject) -> bool) {
        self.list.set_rows(rows);
        self.list.select(wanted);
    }

    pub(super) fn selected(&self) -> Option<&Subject> {
        self.list.selected()
    }

    /// How many lines the rows would fill at this width, counting no further than `most`.
    pub(in crate::tui::watch) fn height(&self, width: u16, most: u16) -> u16 {
        self.list.height(width, most)
    }

    fn request(&self, action: Action) -> Option<Request> {
        match action {
            Action::Vary => (self.variants.len() > 1).then_some(Request::Refresh),
            _ => self.list.selected()?.request(action),
        }
    }
}

impl Panel for RowsPanel {
    fn refresh(&mut self, session: &Session, theme: &Theme) {
        self.list.set_rows((self.variants[0].1)(session, theme));
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, focused: bool) {
        self.list.draw(area, buffer, theme, focused);
    }

    fn note(&self) -> String {
        self.variants[0].0.to_owned()
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(ROW_KEYS.describe_with(|action| match self.request(action) {
            Some(_) => Offer::Hinted,
            None => Offer::Absent,
        }))
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }

    fn key(&mut self, key: Key, _: &Session) -> Option<Request> {
        if self.list.key(key) {
            return Some(Request::Nothing);
        }
        let action = ROW_KEYS.action(key)?;
        if matches!(action, Action::Vary) {
            self.variants.rotate_left(1);
        }
        self.request(action)
    }

    fn mouse(&mut self, mouse: Mouse, _: &Session) -> Option<Request> {
        self.list.mouse(mouse).then(|| self.request(Action::Open))?
    }
}

pub(super) fn heading(
    title: &'static str,
    count: usize,
    subject: Subject,
    theme: &Theme,
) -> Row<Subject> {
    let count = if count == 0 { " none".to_owned() } else { format!(" {count}") };
    Row::new(subject, vec![theme.span(title, Tone::Strong), theme.span(count, Tone::Faint)])
}
