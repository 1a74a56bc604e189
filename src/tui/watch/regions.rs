//! Where things were drawn, for the mouse to find.

use ratatui::layout::{Position, Rect};

use super::layout::View;
use super::timeline::Track;
use crate::agentspeak::trace::AgentId;

#[derive(Clone, Copy)]
pub(super) enum Region {
    Agent(AgentId),
    Tab(View),
    Pane(View),
    Console,
}

/// What the mouse can find.
#[derive(Default)]
pub(super) struct Regions {
    pub(super) places: Vec<(Rect, Region)>,
    pub(super) track: Track,
}

impl Regions {
    pub(super) fn at(&self, position: Position) -> Option<Region> {
        self.places.iter().find(|(area, _)| area.contains(position)).map(|&(_, region)| region)
    }
}
