//! The debrief of a shared game, and the debugger that it opens, on a read-only copy of the run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::view::{Finished, MemberId};
use crate::arena::{GameRunner, GameSummary, Review};
use crate::game::SeatId;
use crate::tui::debrief::{Debrief, DebriefRequest};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::play::{GameSession, inspect_line, inspect_mind};
use crate::tui::screen::{Mouse, Screen, ScreenRequests};
use crate::tui::theme::Theme;
use crate::tui::watch::Watch;

/// The debugger is part of it and not a screen on top, so that the next game can take its place.
pub(super) struct Aftermath {
    session: GameSession,
    seat: Option<SeatId>,
    debrief: Debrief,
    inspector: Option<Watch>,
    pub is_closed: bool,
}

impl Aftermath {
    pub(super) fn new(game: &Finished, me: MemberId) -> Option<Self> {
        let seat = game.people.get(&me).map(|known| known.me());
        let session = GameSession(game.run.open());
        let mut summary = GameSummary::new(session.simulation(), session.0.seed(), seat)?;
        for (player, character) in summary.players.iter_mut().zip(&game.public.cast) {
            player.character = character.as_deref().cloned();
        }
        let review = seat.and_then(|seat| Review::new(session.0.history(), seat));
        let debrief = Debrief::new(summary, review.unwrap_or_default(), false).read_only();
        Some(Self { session, seat, debrief, inspector: None, is_closed: false })
    }

    pub(super) fn is_inspecting(&self) -> bool {
        self.inspector.is_some()
    }

    fn handle(&mut self, request: Option<DebriefRequest>) {
        match request {
            Some(DebriefRequest::Inspect(line)) => {
                self.inspector = Some(inspect_line(&self.session, line));
            }
            Some(DebriefRequest::InspectMind(bot, moment)) => {
                self.inspector = self.seat.map(|me| inspect_mind(&self.session, me, bot, moment));
            }
            Some(DebriefRequest::Quit) => self.is_closed = true,
            Some(DebriefRequest::PlayOn(_) | DebriefRequest::PlayAgain) | None => {}
        }
    }

    /// Gives an event to the debugger, if it is open. Whatever it asks to open or close, closes it.
    fn inspect(
        &mut self,
        requests: &mut ScreenRequests,
        event: impl FnOnce(&mut Watch, &mut ScreenRequests),
    ) -> bool {
        let Some(inspector) = &mut self.inspector else { return false };
        event(inspector, requests);
        self.inspector.take_if(|_| requests.transition.take().is_some());
        true
    }
}

impl Screen for Aftermath {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        if let Some(inspector) = &mut self.inspector {
            return inspector.draw(area, buffer, theme);
        }
        self.debrief.fetch_reason(|line| self.session.explain(line));
        self.debrief.draw(area, buffer, theme);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        let Some(inspector) = &self.inspector else {
            // That key chats here.
            let groups = self.debrief.keys().into_iter().map(|it| it.without(&[Key::Char('/')]));
            let mut groups: Vec<_> = groups.collect();
            let keys = groups.iter_mut().flat_map(|group| &mut group.keys);
            for quit in keys.filter(|key| key.keys == [Key::Char('q')]) {
                (quit.help, quit.hint) = ("go to the lobby", Some("lobby"));
            }
            return groups;
        };
        inspector.keys()
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if !self.inspect(requests, |inspector, requests| inspector.key(key, requests)) {
            let request = self.debrief.key(key);
            self.handle(request);
        }
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        if !self.inspect(requests, |inspector, requests| inspector.mouse(mouse, requests)) {
            let request = self.debrief.mouse(mouse);
            self.handle(request);
        }
    }

    fn about(&self) -> &'static str {
        const ABOUT: &str = "Everything is revealed. For a player, Tab turns the page: what decided the game, how \
            far each bot suspected you, and every turning point. Enter opens a bot's mind at the \
            selected moment. You can look at anything there, and change nothing.";
        self.inspector.as_ref().map_or(ABOUT, Screen::about)
    }

    fn is_typing(&self) -> bool {
        self.inspector.as_ref().map_or_else(|| self.debrief.is_typing(), Screen::is_typing)
    }

    fn pace(&self) -> Option<Duration> {
        self.inspector.as_ref()?.pace()
    }

    fn advance(&mut self, requests: &mut ScreenRequests) {
        self.inspect(requests, Screen::advance);
    }

    fn stop_flag(&self) -> Option<Arc<AtomicBool>> {
        self.inspector.as_ref()?.stop_flag()
    }
}
