//! The panes of the watch screen. Each reads the session and asks for changes; none makes any.

mod agents;
mod desires;
mod events;
mod journal;
mod mind;
mod rows;
mod ship;
mod source;
mod table;
mod trust;
mod why;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::rows::RowsPanel;
use self::ship::ShipPanel;
use self::source::SourcePanel;
use self::table::TablePanel;
pub(super) use self::why::WhyPanel;
use super::layout::View;
use crate::agentspeak::trace::AgentId;
use crate::debug::{Moment, Place, Question, Session};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::Mouse;
use crate::tui::theme::Theme;
use crate::tui::widgets::list::List;

pub(super) trait Panel {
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
pub(super) enum Request {
    Nothing,
    /// This pane's own state changed.
    Refresh,
    Select(AgentId),
    Ask(Question),
    Visit(Target),
    ToggleBreakpoint(Place),
    /// A console command to carry out.
    Run(String),
    /// The start of a console command, for the user to finish.
    Draft(String),
}

impl Request {
    /// A first click selects an agent, and a second asks about its last action.
    pub(super) fn click_on(agent: AgentId, session: &Session) -> Self {
        if agent == session.selected() {
            Self::Ask(Question::LastAction(agent))
        } else {
            Self::Select(agent)
        }
    }
}

/// Somewhere to go: a mind, a moment and a line of source.
#[derive(Clone, PartialEq)]
pub(super) struct Target {
    pub(super) agent: Option<AgentId>,
    pub(super) moment: Option<Moment>,
    pub(super) place: Option<Place>,
}

pub(super) struct Panels {
    pub(super) ship: ShipPanel,
    pub(super) source: SourcePanel,
    pub(super) why: WhyPanel,
    pub(super) table: TablePanel,
    pub(super) mind: RowsPanel,
    beliefs: RowsPanel,
    agents: RowsPanel,
    trust: RowsPanel,
    events: RowsPanel,
    messages: RowsPanel,
    warnings: RowsPanel,
    stops: RowsPanel,
}

impl Panels {
    pub(super) fn new() -> Self {
        Self {
            ship: ShipPanel::default(),
            source: SourcePanel::new(),
            why: WhyPanel::new(),
            table: TablePanel::default(),
            mind: RowsPanel::new(
                List::new(
                    "The minds of this recording are unavailable at this tick. Pane 6 says why.",
                ),
                mind::activity,
            ),
            beliefs: RowsPanel::new(List::new("None to show."), mind::beliefs),
            agents: RowsPanel::new(List::new("No agent is left."), agents::rows),
            trust: RowsPanel::new(List::new("Nobody holds an opinion."), trust::rows),
            events: RowsPanel::varied(
                List::log("Nothing yet. Press space to run."),
                vec![("", events::highlights), ("all", events::everything)],
            ),
            messages: RowsPanel::varied(
                List::log("No message has been sent."),
                vec![("", journal::messages), ("grouped", journal::conversations)],
            ),
            warnings: RowsPanel::new(List::log("Nothing looks wrong so far."), journal::warnings),
            stops: RowsPanel::new(List::new(""), journal::stops),
        }
    }

    pub(super) fn get(&self, view: View) -> &dyn Panel {
        match view {
            View::Ship => &self.ship,
            View::Agents => &self.agents,
            View::Source => &self.source,
            View::Trust => &self.trust,
            View::Events => &self.events,
            View::Messages => &self.messages,
            View::Warnings => &self.warnings,
            View::Stops => &self.stops,
            View::Mind => &self.mind,
            View::Beliefs => &self.beliefs,
            View::Why => &self.why,
            View::Table => &self.table,
        }
    }

    pub(super) fn get_mut(&mut self, view: View) -> &mut dyn Panel {
        match view {
            View::Ship => &mut self.ship,
            View::Agents => &mut self.agents,
            View::Source => &mut self.source,
            View::Trust => &mut self.trust,
            View::Events => &mut self.events,
            View::Messages => &mut self.messages,
            View::Warnings => &mut self.warnings,
            View::Stops => &mut self.stops,
            View::Mind => &mut self.mind,
            View::Beliefs => &mut self.beliefs,
            View::Why => &mut self.why,
            View::Table => &mut self.table,
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

#[cfg(test)]
pub(super) fn key_tables() -> [KeyGroup; 4] {
    [
        rows::ROW_KEYS.describe(),
        why::WHY_KEYS.describe(),
        source::SOURCE_KEYS.describe(),
        table::TABLE_KEYS.describe(),
    ]
}
