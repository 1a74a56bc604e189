//! Which panes are shown, and where. The window has three slots, each with a few views as tabs.

use ratatui::layout::Constraint::{Fill, Length, Percentage};
use ratatui::layout::{Layout, Rect, Size};

/// Narrower than this, a view that needs width takes the whole window.
const ROOMY: u16 = 110;
const INSPECTOR_WIDTH: u16 = 34;
const LOGS_HEIGHT: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Main,
    Logs,
    Inspector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum View {
    Ship,
    /// Takes the ship's place if a plain system's world has one.
    Grid,
    /// Takes the ship's place in any other plain system.
    Agents,
    Source,
    Trust,
    Cycle,
    Events,
    Messages,
    Warnings,
    Stops,
    Mind,
    /// The lower half of the mind's tab.
    Beliefs,
    Why,
    Table,
}

/// A view that has a tab.
#[derive(Clone, Copy)]
pub(super) struct Tab {
    pub(super) view: View,
    pub(super) digit: char,
    pub(super) name: &'static str,
    pub(super) short_name: &'static str,
}

const fn tab(digit: char, name: &'static str, short_name: &'static str, view: View) -> Tab {
    Tab { view, digit, name, short_name }
}

const TABS: &[Tab] = &[
    tab('1', "Ship", "Ship", View::Ship),
    tab('1', "Grid", "Grid", View::Grid),
    tab('1', "Agents", "Agents", View::Agents),
    tab('2', "Source", "Code", View::Source),
    tab('3', "Trust", "Trust", View::Trust),
    tab('3', "Agents", "Agents", View::Agents),
    tab('y', "Cycle", "Cycle", View::Cycle),
    tab('4', "Events", "Log", View::Events),
    tab('5', "Messages", "Mail", View::Messages),
    tab('6', "Warnings", "Warn", View::Warnings),
    tab('7', "Stops", "Stops", View::Stops),
    tab('8', "Mind", "Mind", View::Mind),
    tab('9', "Why", "Why", View::Why),
    tab('0', "Q-table", "Q", View::Table),
];

impl View {
    pub(super) fn slot(self) -> Slot {
        match self {
            Self::Ship | Self::Grid | Self::Agents | Self::Source | Self::Trust | Self::Cycle => {
                Slot::Main
            }
            Self::Events | Self::Messages | Self::Warnings | Self::Stops => Slot::Logs,
            Self::Mind | Self::Beliefs | Self::Why | Self::Table => Slot::Inspector,
        }
    }
}

pub(super) struct Arrangement {
    /// The ship, or the grid or the agents of a plain system.
    home: View,
    /// The view on top in each slot.
    shown: [View; 3],
    focus: View,
    pub(super) zoomed: bool,
}

impl Arrangement {
    pub(super) fn new(home: View) -> Self {
        Self { home, shown: [home, View::Events, View::Mind], focus: home, zoomed: false }
    }

    pub(super) fn focus(&self) -> View {
        self.focus
    }

    pub(super) fn shown(&self, slot: Slot) -> View {
        self.shown[slot as usize]
    }

    pub(super) fn tabs(&self) -> impl Iterator<Item = Tab> + Clone + use<> {
        let home = self.home;
        TABS.iter().copied().filter(move |tab| match tab.view {
            View::Ship | View::Trust => home == View::Ship,
            View::Agents if tab.digit == '1' => home == View::Agents,
            View::Grid | View::Agents => home == View::Grid,
            _ => true,
        })
    }

    /// Brings `view` to the top of its slot.
    pub(super) fn reveal(&mut self, view: View) {
        self.shown[view.slot() as usize] = if view == View::Beliefs { View::Mind } else { view };
        if self.focus.slot() == view.slot() {
            self.focus = view;
        }
    }

    pub(super) fn focus_on(&mut self, view: View) {
        self.reveal(view);
        self.focus = view;
    }

    /// Focuses the tab with this digit. The mind's digit goes to and fro between its halves.
    pub(super) fn focus_on_digit(&mut self, digit: char) {
        match self.tabs().find(|tab| tab.digit == digit) {
            Some(tab) if tab.view == View::Mind && self.focus == View::Mind => {
                self.focus = View::Beliefs;
            }
            Some(tab) => self.focus_on(tab.view),
            None => {}
        }
    }

    /// Gives the mind the whole window, or takes that back.
    pub(super) fn toggle_whole_mind(&mut self) {
        let is_mind = matches!(self.focus, View::Mind | View::Beliefs);
        self.zoomed = !(self.zoomed && is_mind);
        if !is_mind {
            self.focus_on(View::Mind);
        }
    }

    pub(super) fn focus_next(&mut self) {
        self.focus = match self.focus.slot() {
            Slot::Main => self.shown(Slot::Logs),
            Slot::Logs => self.shown(Slot::Inspector),
            Slot::Inspector if self.focus == View::Mind => View::Beliefs,
            Slot::Inspector => self.shown(Slot::Main),
        };
    }

    /// Undoes the zoom, or else returns to the views that the screen opened with.
    pub(super) fn unwind(&mut self) {
        if !std::mem::take(&mut self.zoomed) {
            *self = Self::new(self.home);
        }
    }

    /// Shares `area` among the slots. `main` is the size that the first view would like.
    pub(super) fn places(&self, area: Rect, main: Size) -> Vec<(Slot, Rect)> {
        let focused = self.focus.slot();
        let narrow = area.width < ROOMY;
        let reading_source = self.shown(Slot::Main) == View::Source;
        let needs_width = matches!(self.focus, View::Source | View::Why | View::Table);
        if narrow && needs_width && reading_source && !self.zoomed && self.focus != View::Table {
            let [top, bottom] = Layout::vertical([Fill(1), Fill(1)]).areas(area);
            return vec![(Slot::Main, top), (Slot::Inspector, bottom)];
        }
        if self.zoomed
            || (narrow && (needs_width || matches!(self.focus, View::Trust | View::Cycle)))
        {
            return vec![(focused, area)];
        }

        let inspector = match (self.shown(Slot::Main), self.shown(Slot::Inspector)) {
            _ if narrow => INSPECTOR_WIDTH.min(area.width / 2),
            (_, View::Table) if self.focus == View::Table => {
                (area.width / 2).max(area.width.min(120) * 3 / 5)
            }
            (View::Source | View::Cycle, View::Mind) => area.width * 2 / 5,
            (View::Source, _) => area.width / 2,
            _ => area.width.saturating_sub(main.width).clamp(area.width * 2 / 5, area.width / 2),
        };
        let [left, right] = Layout::horizontal([Fill(1), Length(inspector)]).areas(area);
        if area.height < 3 * LOGS_HEIGHT {
            let slot = if focused == Slot::Logs { focused } else { Slot::Main };
            return vec![(slot, left), (Slot::Inspector, right)];
        }
        let lists = match focused {
            Slot::Logs if narrow => Percentage(60),
            _ if reading_source || self.shown(Slot::Main) == View::Cycle => {
                Length(LOGS_HEIGHT.max(area.height / 4))
            }
            _ => {
                let least = LOGS_HEIGHT.max(area.height / 4);
                Length(area.height.saturating_sub(main.height).max(least))
            }
        };
        let [top, bottom] = Layout::vertical([Fill(1), lists]).areas(left);
        vec![(Slot::Main, top), (Slot::Logs, bottom), (Slot::Inspector, right)]
    }
}
