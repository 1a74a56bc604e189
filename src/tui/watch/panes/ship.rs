//! The ship, as it is or as the selected agent believes it to be.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::panel::{Panel, Request};
use crate::arena::inspect;
use crate::debug::Session;
use crate::game::{Map, Rules, Scene, SeatId};
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::ship::{HitAreas, Ship, picture_size};
use crate::tui::theme::Theme;

#[derive(Default)]
pub(in crate::tui::watch) struct ShipPanel {
    pub(in crate::tui::watch) as_believed: bool,
    picture: Option<(Arc<Map>, Scene)>,
    rules: Option<Rules>,
    selected: Option<SeatId>,
    regions: HitAreas,
}

impl ShipPanel {
    /// How much of `room` the ship would fill.
    pub(in crate::tui::watch) fn size_in(&self, room: Size) -> Option<Size> {
        self.picture.as_ref().map(|(map, _)| picture_size(map, room))
    }
}

impl Panel for ShipPanel {
    fn refresh(&mut self, session: &Session, _: &Theme) {
        let agent = session.selected();
        let believed = self.as_believed.then(|| inspect::believed_scene(session, agent)).flatten();
        self.picture =
            inspect::map(session).cloned().zip(believed.or_else(|| inspect::scene(session)));
        self.rules = inspect::simulation(session).map(|it| *it.game().rules());
        self.selected = inspect::seat_of(session, agent);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, _: bool) {
        if let Some((map, scene)) = &self.picture {
            // The picture has margins of its own.
            let area = Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area };
            let ship = Ship::new(map, scene).with_rules(self.rules).selected(self.selected);
            self.regions = ship.draw(area, buffer, theme);
        }
    }

    fn note(&self) -> String {
        let viewer = self.picture.as_ref().and_then(|(_, scene)| scene.viewer);
        viewer.map(|seat| format!("as {seat} believes")).unwrap_or_default()
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request> {
        let seat = self.regions.player_at(mouse.at).filter(|_| mouse.gesture == Gesture::Click)?;
        Some(Request::click_on(inspect::agent_of(seat), session))
    }
}
