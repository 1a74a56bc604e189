//! The watch screen while the show is on: its keys, and the ways in and out.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};

use super::Show;
use super::beat::Beat;
use crate::arena::inspect;
use crate::debug::{self, MarkKind, Stop};
use crate::launch;
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Gesture, Mouse, ScreenRequests};
use crate::tui::theme::Theme;
use crate::tui::watch::keys::{
    GUESS_KEYS, GuessKey, MIND_KEYS, MindKey, SHOW_KEYS, ShowKey, TIME_KEYS, WINDOW_KEYS,
};
use crate::tui::watch::playback::Motion;
use crate::tui::watch::timeline::Track;
use crate::tui::watch::{Watch, header};
use crate::tui::widgets::list::List;

/// How soon the show goes on after a key or a slow outside seat has held it up.
const RETRY: Duration = Duration::from_millis(60);
/// The kinds of event that the timeline may mark while the roles are hidden.
const PUBLIC_MARKS: [&str; 4] = ["report", "expulsion", "sabotage", "end"];

impl Watch {
    /// Tells whether there is a game to show.
    pub(in crate::tui::watch) fn start_show(&mut self, hides_roles: bool) -> bool {
        self.show = Show::new(&self.session, hides_roles);
        if let Some(show) = &mut self.show {
            show.awaits_key = self.opening_waits && show.beat == Beat::Opening;
            self.playback.motion =
                if show.beat == Beat::End { Motion::Paused } else { Motion::Running };
        }
        self.show.is_some()
    }

    /// Starts the show for a watcher who has seen this game's roles.
    pub(in crate::tui::watch) fn resume_show(&mut self, hides_roles: bool) -> bool {
        self.start_show(hides_roles);
        self.show.as_mut().map(|show| show.has_shown_roles = true).is_some()
    }

    pub(in crate::tui::watch) fn show_pace(&self, show: &Show) -> Option<Duration> {
        (self.playback.motion == Motion::Running && !show.is_held())
            .then(|| self.playback.scale(show.hold))
    }

    pub(in crate::tui::watch) fn advance_show(&mut self, requests: &mut ScreenRequests) {
        let Some(show) = self.show.as_mut().filter(|show| show.beat != Beat::End) else { return };
        self.fresh.clear();
        match show.advance(&mut self.session) {
            Stop::Arrived if show.beat == Beat::End => self.playback.motion = Motion::Paused,
            Stop::Arrived => {}
            Stop::Interrupted | Stop::Waiting => show.hold = RETRY,
            stop => {
                if self.stop_show(requests) {
                    self.arrive(&stop, requests);
                }
            }
        }
    }

    /// Pauses, and opens the debugger unless it would give hidden roles away. Tells whether it did.
    fn stop_show(&mut self, requests: &mut ScreenRequests) -> bool {
        self.playback.motion = Motion::Paused;
        if self.show.take_if(|show| !show.hides_roles).is_none() {
            requests.refuse(
                "Stopped. The debugger would give the roles away: h shows them, and space goes on.",
            );
        }
        self.show.is_none()
    }

    pub(in crate::tui::watch) fn show_keys(&self, show: &Show) -> Vec<KeyGroup> {
        if show.picker.is_some() {
            return vec![GUESS_KEYS.describe()];
        }
        let is_over = show.beat == Beat::End;
        let mut group = SHOW_KEYS.describe_with(|key| match key {
            ShowKey::RunOrPause | ShowKey::Next | ShowKey::Speed(_) if is_over => Offer::Absent,
            ShowKey::Why | ShowKey::Debugger if show.hides_roles => Offer::HelpOnly,
            ShowKey::Guess if !show.hides_roles => Offer::HelpOnly,
            _ => Offer::Hinted,
        });
        for help in &mut group.keys {
            match help.keys.first().and_then(|&key| SHOW_KEYS.action(key)) {
                Some(ShowKey::RunOrPause | ShowKey::Next) if show.awaits_key => {
                    help.hint = Some("begin")
                }
                Some(ShowKey::RunOrPause) if self.playback.motion == Motion::Paused => {
                    help.hint = Some("go on")
                }
                Some(ShowKey::HideRoles) if show.hides_roles => help.hint = Some("show roles"),
                _ => {}
            }
        }
        vec![group]
    }

    /// Tells whether the show has stopped, and the key is for the debugger to carry out.
    pub(in crate::tui::watch) fn show_key(
        &mut self,
        key: Key,
        requests: &mut ScreenRequests,
    ) -> bool {
        let Some(show) = &mut self.show else { return true };
        if let Some(picker) = &mut show.picker {
            match (GUESS_KEYS.action(key), picker.selected().copied()) {
                (Some(GuessKey::Move), _) => drop(picker.key(key)),
                (Some(GuessKey::Toggle), Some(seat)) => show.toggle_suspect(seat),
                (Some(GuessKey::Close), _) => show.picker = None,
                _ => {}
            }
            return false;
        }
        let is_running = self.playback.motion == Motion::Running;
        match SHOW_KEYS.action(key) {
            Some(ShowKey::Next) if show.beat == Beat::End => {
                show.hides_roles = false;
                show.refresh(&self.session);
            }
            Some(ShowKey::RunOrPause) if show.beat == Beat::End => {}
            Some(ShowKey::RunOrPause | ShowKey::Next) if show.awaits_key => {
                show.awaits_key = false;
                (self.playback.motion, show.hold) = (Motion::Running, Duration::ZERO)
            }
            Some(ShowKey::Guess) if show.hides_roles => {
                show.picker = Some(List::new("Nobody is left in doubt."))
            }
            Some(ShowKey::Guess) => {
                requests.refuse("There is nothing to guess until h hides the roles.")
            }
            Some(ShowKey::RunOrPause) if is_running => self.playback.motion = Motion::Paused,
            Some(ShowKey::RunOrPause) => {
                (self.playback.motion, show.hold) = (Motion::Running, Duration::ZERO)
            }
            // The event loop then advances, and so times the next beat from its start.
            Some(ShowKey::Next) if is_running => show.hold = Duration::ZERO,
            Some(ShowKey::Next) => self.advance_show(requests),
            Some(ShowKey::HideRoles) => {
                show.hides_roles = !show.hides_roles;
                show.refresh(&self.session);
            }
            Some(ShowKey::Speed(notches)) => self.playback.change_speed(notches),
            Some(ShowKey::Scroll(gesture)) => {
                show.transcript.mouse(Mouse { gesture, at: Position::ORIGIN });
            }
            Some(key @ (ShowKey::Restart | ShowKey::NewSeed)) => {
                let hides_roles = show.hides_roles;
                let knows_roles = show.has_shown_roles && key == ShowKey::Restart;
                let seed =
                    if key == ShowKey::Restart { self.session.seed() } else { launch::new_seed() };
                self.restart(seed, requests);
                match knows_roles {
                    true => self.resume_show(hides_roles),
                    false => self.start_show(hides_roles),
                };
            }
            Some(ShowKey::Leave) => requests.close(),
            Some(ShowKey::Why) => return self.stop_show(requests),
            Some(ShowKey::Debugger) => drop(self.stop_show(requests)),
            // A key that moves through time only stops, so that the instant is not lost.
            None if TIME_KEYS.action(key).is_some() => drop(self.stop_show(requests)),
            None => match (MIND_KEYS.action(key), WINDOW_KEYS.action(key)) {
                (Some(MindKey::Step(_)), _) => drop(self.stop_show(requests)),
                (None, None) => {}
                _ => return self.stop_show(requests),
            },
        }
        false
    }

    pub(in crate::tui::watch) fn show_mouse(
        &mut self,
        mouse: Mouse,
        requests: &mut ScreenRequests,
    ) {
        let Some(show) = &mut self.show else { return };
        if let Some(picker) = &mut show.picker {
            if let (true, Some(&seat)) = (picker.mouse(mouse), picker.selected()) {
                show.toggle_suspect(seat);
            }
            return;
        }
        match (mouse.gesture, show.hit_areas.player_at(mouse.at)) {
            (Gesture::Click, Some(seat)) if show.hides_roles => show.toggle_suspect(seat),
            (Gesture::Click, Some(seat)) => {
                self.session.select(inspect::agent_of(seat));
                self.stop_show(requests);
            }
            (Gesture::Click, None) => {}
            _ => drop(show.transcript.mouse(mouse)),
        }
    }

    pub(in crate::tui::watch) fn draw_show(
        &mut self,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let Some(show) = &mut self.show else { return };
        let [status, body, track] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        header::draw_status(
            &self.session,
            Some(&show.view.scene),
            &self.playback.held_if(show.is_held()),
            status,
            buffer,
            theme,
        );
        show.draw(body, buffer, theme);
        let mut timeline = debug::timeline(&self.session);
        // The last ballot and the verdict are one step of the game, and two beats of the show.
        if let Some(meeting) = show.view.meeting.as_ref().filter(|_| show.view.scene.in_meeting) {
            let is_outcome = |kind| matches!(kind, MarkKind::Event("expulsion" | "end"));
            timeline.marks.retain(|it| it.tick != meeting.record.last || !is_outcome(it.kind));
        }
        if show.hides_roles {
            let is_public =
                |kind| matches!(kind, MarkKind::Event(kind) if PUBLIC_MARKS.contains(&kind));
            timeline.marks.retain(|mark| is_public(mark.kind));
        }
        Track::draw(&timeline, track, buffer, theme);
    }
}
