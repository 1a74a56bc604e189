//! The selected learner's Q-table, with the user as one of its teachers.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::panel::{Panel, Request};
use crate::debug::{Question, Session};
use crate::files::printable;
use crate::learn::QTable;
use crate::tui::keys::{Key, KeyGroup, Keymap, bind};
use crate::tui::screen::Mouse;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::table::{CELL_KEYS, TableView};
use crate::tui::widgets::{heat, text};

const NO_TABLE: &str = "This agent has no Q-table: it holds no st_act/3 beliefs. Tab selects \
    another. To seat a learner, start with --impostors rl_impostor.";

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Ask,
    Teach,
    Forbid,
    Set,
    StopOn,
}

pub(crate) const TABLE_KEYS: Keymap<Action> = Keymap {
    title: "Q-table",
    bindings: &[
        bind(&[Key::Char('w'), Key::Enter], Action::Ask, "why has this cell its value?")
            .hint("why this"),
        bind(&[Key::Char('e')], Action::Teach, "teach it a value for this cell").hint("teach"),
        bind(&[Key::Char('x')], Action::Forbid, "forbid this action in this state").hint("forbid"),
        bind(&[Key::Char('v')], Action::Set, "set the value, which later learning may change"),
        bind(&[Key::Char('b')], Action::StopOn, "stop when this cell changes"),
    ],
};

#[derive(Default)]
pub(in crate::tui::watch) struct TablePanel {
    view: TableView,
}

impl TablePanel {
    /// The learner's state and how it chose there, and the values of that row.
    pub(in crate::tui::watch) fn current_row(
        &self,
        theme: &Theme,
    ) -> Option<(String, Line<'static>)> {
        let table = self.view.table.as_ref()?;
        let Some((choice, values)) = table.choice.zip(heat::current_row(table, theme)) else {
            return Some((String::new(), theme.span("It has not chosen yet.", Tone::Faint).into()));
        };
        let how = if choice.explored { "exploring" } else { "greedy" };
        let state = table.rows[choice.row].state.to_string();
        Some((format!("{how} in {}", printable(&state)), values))
    }

    fn request(&self, request: Action, session: &Session) -> Option<Request> {
        let (state, action) = self.view.selected()?;
        Some(match request {
            Action::Ask => {
                Request::Ask(Question::Cell { agent: session.selected(), state, action })
            }
            Action::Teach => Request::Draft(format!("teach {state} {action} ")),
            Action::Set => Request::Draft(format!("set {state} {action} ")),
            Action::Forbid => Request::Run(format!("forbid {state} {action}")),
            Action::StopOn => Request::Run(format!("break q {state} {action}")),
        })
    }
}

impl Panel for TablePanel {
    fn refresh(&mut self, session: &Session, _: &Theme) {
        self.view.table = session.minds().and_then(|minds| QTable::of(minds, session.selected()));
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, _: bool) {
        if self.view.table.is_none() {
            text::put_wrapped(&[theme.span(NO_TABLE, Tone::Faint).into()], area, buffer);
        }
        self.view.draw(area, buffer, theme);
    }

    fn note(&self) -> String {
        self.view.rates()
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.view.table.iter().flat_map(|_| [TABLE_KEYS.describe(), CELL_KEYS.describe()]).collect()
    }

    fn key(&mut self, key: Key, session: &Session) -> Option<Request> {
        if self.view.key(key) {
            return Some(Request::Nothing);
        }
        self.request(TABLE_KEYS.action(key)?, session)
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request> {
        self.view.mouse(mouse).then(|| self.request(Action::Ask, session))?
    }
}
