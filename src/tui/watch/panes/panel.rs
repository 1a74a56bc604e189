//! What a pane does, and what it can ask of the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::agentspeak::trace::AgentId;
use crate::debug::{Moment, Place, Question, Session};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::Mouse;
use crate::tui::theme::Theme;

pub(in crate::tui::watch) trait Panel {
    /// Reads the session again. It is called before a draw, and only after something changed.
    fn refresh(&mut self, session: &Session, theme: &Theme);

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, focused: bool);

    /// A remark for the pane's frame.
    fn note(&self) -> String {
        String::new()
    }

    fn keys(&self) -> Vec<KeyGroup> {
        Vec::new()
    }

    fn is_typing(&self) -> bool {
        false
    }

    /// `None` leaves the key to the screen.
    fn key(&mut self, _key: Key, _session: &Session) -> Option<Request> {
        None
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request>;
}

/// What a pane wants of the screen.
pub(in crate::tui::watch) enum Request {
    Nothing,
    /// This pane's own state changed.
    Refresh,
    /// Only the pane that made the row can grant this.
    Fold,
    Select(AgentId),
    Ask(Question),
    Visit(Link),
    ToggleBreakpoint(Place),
    /// A console command to carry out.
    Run(String),
    /// The start of a console command, for the user to finish.
    Draft(String),
}

impl Request {
    /// A first click selects an agent, and a second asks about its last action.
    pub(in crate::tui::watch) fn click_on(agent: AgentId, session: &Session) -> Self {
        if agent == session.selected() {
            Self::Ask(Question::LastAction(agent))
        } else {
            Self::Select(agent)
        }
    }
}

/// Somewhere to go: a mind, a moment and a line of source.
#[derive(Clone, PartialEq)]
pub(in crate::tui::watch) struct Link {
    pub(in crate::tui::watch) agent: Option<AgentId>,
    pub(in crate::tui::watch) moment: Option<Moment>,
    pub(in crate::tui::watch) place: Option<Place>,
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
