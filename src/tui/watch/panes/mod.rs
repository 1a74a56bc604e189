//! The panes of the watch screen. Each reads the session and asks for changes; none makes any.

mod agents;
mod beliefs;
mod cycle;
mod desires;
mod events;
mod grid;
mod lists;
mod mind;
mod panel;
mod rows;
mod ship;
mod source;
mod table;
mod trust;
mod why;

use self::beliefs::BeliefsPanel;
use self::cycle::CyclePanel;
use self::grid::GridPanel;
pub(super) use self::panel::{Link, Panel, Request};
use self::rows::RowsPanel;
use self::ship::ShipPanel;
use self::source::SourcePanel;
use self::table::TablePanel;
pub(super) use self::why::WhyPanel;
use super::layout::View;
use crate::tui::widgets::list::List;

pub(super) struct Panels {
    pub(super) ship: ShipPanel,
    pub(super) grid: GridPanel,
    pub(super) source: SourcePanel,
    pub(super) why: WhyPanel,
    pub(super) table: TablePanel,
    pub(super) mind: RowsPanel,
    pub(super) cycle: CyclePanel,
    beliefs: BeliefsPanel,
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
            grid: GridPanel::default(),
            source: SourcePanel::new(),
            why: WhyPanel::new(),
            table: TablePanel::default(),
            mind: RowsPanel::new(
                List::new(
                    "The minds of this recording are unavailable at this tick. Pane 6 says why.",
                ),
                mind::activity,
            ),
            cycle: CyclePanel::new(),
            beliefs: BeliefsPanel::new(),
            agents: RowsPanel::new(List::new("No agent is left."), agents::rows),
            trust: RowsPanel::new(List::new("Nobody holds an opinion."), trust::rows),
            events: RowsPanel::varied(
                List::log("Nothing yet. Press space to run."),
                vec![("", events::highlights), ("all", events::everything)],
            ),
            messages: RowsPanel::varied(
                List::log("No message has been sent."),
                vec![("", lists::messages), ("grouped", lists::conversations)],
            ),
            warnings: RowsPanel::new(List::log("Nothing looks wrong so far."), lists::warnings),
            stops: RowsPanel::new(List::new(""), lists::stops),
        }
    }

    pub(super) fn get(&self, view: View) -> &dyn Panel {
        match view {
            View::Ship => &self.ship,
            View::Grid => &self.grid,
            View::Agents => &self.agents,
            View::Source => &self.source,
            View::Trust => &self.trust,
            View::Cycle => &self.cycle,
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
            View::Grid => &mut self.grid,
            View::Agents => &mut self.agents,
            View::Source => &mut self.source,
            View::Trust => &mut self.trust,
            View::Cycle => &mut self.cycle,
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

#[cfg(test)]
pub(super) fn key_tables() -> [crate::tui::keys::KeyGroup; 4] {
    [
        rows::ROW_KEYS.describe(),
        why::WHY_KEYS.describe(),
        source::SOURCE_KEYS.describe(),
        table::TABLE_KEYS.describe(),
    ]
}
