//! The screen on which a game, a recording or a plain system is watched, stepped and questioned.
//!
//! Every pane reads the one [`Session`], so all of them show the same instant.

mod commands;
mod console;
mod draw;
mod header;
mod keys;
mod layout;
mod panes;
mod playback;
mod regions;
mod show;
mod tells;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use self::console::{CONSOLE_KEYS, Console};
use self::keys::{MIND_KEYS, MindKey, TIME_KEYS, Time, WINDOW_KEYS, Window};
use self::layout::{Arrangement, View};
use self::panes::{Panels, Request};
use self::playback::{Motion, Playback};
use self::regions::{Region, Regions};
use self::show::Show;
use self::timeline::Destination;
use super::keys::{Key, KeyGroup, Offer};
use super::recording::save_game;
use super::screen::{Gesture, Mouse, Screen, ScreenRequests, Successor, Unsaved};
use super::theme::Theme;
use crate::agentspeak::environment::Grid;
use crate::arena::inspect;
use crate::debug;
use crate::debug::{Moment, Question, Session, Stop};
use crate::files::Diagnostics;

const ABOUT: &str = "Every agent is an AgentSpeak program, and the pane on the right is the mind of \
    the selected one. Select anything and press w to ask why. Marks: ○ crewmate, ◆ impostor, \
    † killed, ↑ expelled, ! report, ✓ work done, ≈ sabotage, ± your edit; whoever acted last is \
    underlined. The mouse selects and scrolls; a second click asks why.";

pub(crate) struct Watch {
    session: Session,
    playback: Playback,
    /// While it is on, it takes the place of the panes.
    show: Option<Show>,
    /// Whether a show's opening card stays until a key is pressed.
    opening_waits: bool,
    arrangement: Arrangement,
    panels: Panels,
    console: Console,
    /// The views that have read the session since it last changed.
    fresh: BTreeSet<View>,
    /// Whether the selection goes to whoever acts.
    following: bool,
    regions: Regions,
    /// Where the last gesture was, if it was a click that gave a pane the focus. That pane may have
    /// grown since, so that another row is under the pointer.
    focusing_click: Option<Position>,
    /// Whether it was opened for a look from a screen that has its own way back to the game.
    is_aside: bool,
    /// The characters whose tells have been looked up in the player's record.
    opened_minds: BTreeSet<String>,
    /// To be shown when it first appears.
    opening_notice: Option<String>,
}

impl Watch {
    /// Opens `session`, paused.
    pub(crate) fn new(session: Session) -> Self {
        let mut arrangement = Arrangement::new(match inspect::scene(&session) {
            Some(_) => View::Ship,
            None if session.minds().is_some_and(Grid::is_described) => View::Grid,
            None => View::Agents,
        });
        if !session.notices.is_empty() {
            arrangement.reveal(View::Warnings);
        }
        Self {
            arrangement,
            session,
            playback: Playback::paused(),
            show: None,
            opening_waits: false,
            panels: Panels::new(),
            console: Console::default(),
            fresh: BTreeSet::new(),
            following: false,
            regions: Regions::default(),
            focusing_click: None,
            is_aside: false,
            opened_minds: BTreeSet::new(),
            opening_notice: None,
        }
    }

    /// Opens `session` after these commands, and says why if the last ended at a breakpoint.
    pub(crate) fn after(mut session: Session, commands: &[String]) -> Result<Self, Diagnostics> {
        let mut opening_notice = None;
        for command in commands {
            let reply = debug::execute(&mut session, command)?;
            opening_notice = reply.breakpoint_line().map(str::to_owned);
        }
        Ok(Self { opening_notice, ..Self::new(session) })
    }

    /// A game runs as a show, unless there are warnings to read.
    pub(crate) fn running(mut self) -> Self {
        if !(self.session.notices.is_empty() && self.start_show(false)) {
            self.playback.motion = Motion::Running;
        }
        self
    }

    /// As [`Self::running`], but each show begins only at a key.
    pub(crate) fn running_at_a_key(self) -> Self {
        Self { opening_waits: true, ..self }.running()
    }

    /// Leaves nothing to print when it closes, unless a game was played in it.
    pub(crate) fn aside(self) -> Self {
        Self { is_aside: true, ..self }
    }

    /// `None` unless it is a game.
    pub(crate) fn with_roles_hidden(mut self, is_paused: bool) -> Option<Self> {
        let has_started = self.start_show(true);
        if is_paused {
            self.playback.motion = Motion::Paused;
        }
        has_started.then_some(self)
    }

    /// Opens `session` with the answer to `question` in front.
    pub(crate) fn explaining(session: Session, question: &Question) -> Self {
        let mut watch = Self::new(session);
        watch.explain(debug::ask(&watch.session, question));
        watch
    }

    fn debugger_key(&mut self, key: Key, requests: &mut ScreenRequests) {
        let panel = self.panels.get_mut(self.arrangement.focus());
        if matches!(self.playback.motion, Motion::Racing | Motion::Reversing) {
            self.arrive(&Stop::Interrupted, requests);
        } else if self.console.is_open {
            if let Some(command) = self.console.key(key, &self.session) {
                self.execute(&command, requests);
            }
        } else if let Some(request) = panel.key(key, &self.session) {
            self.grant(request, requests);
        } else if let Some(action) = TIME_KEYS.action(key) {
            self.control_time(action, requests);
        } else if let Some(action) = MIND_KEYS.action(key) {
            self.control_mind(action, requests);
        } else if let Some(action) = WINDOW_KEYS.action(key) {
            self.control_window(action, key, requests);
        }
    }

    fn click(&mut self, region: Region, mouse: Mouse, requests: &mut ScreenRequests) {
        match (region, mouse.gesture) {
            (Region::Console, Gesture::ScrollUp) => self.console.scroll(3),
            (Region::Console, Gesture::ScrollDown) => self.console.scroll(-3),
            (Region::Pane(view), gesture) => {
                let was_focused = self.arrangement.focus() == view;
                self.arrangement.focus_on(view);
                self.console.is_open = false;
                let request = self.panels.get_mut(view).mouse(mouse, &self.session);
                // The click that gives a pane the focus only selects.
                let acts = was_focused
                    || matches!(view, View::Ship | View::Grid)
                    || gesture != Gesture::Click;
                self.focusing_click = (!acts).then_some(mouse.at);
                if let Some(request) = request.filter(|_| acts) {
                    self.grant(request, requests);
                }
            }
            (Region::Tab(view), Gesture::Click) => self.arrangement.focus_on(view),
            (Region::Agent(agent), Gesture::Click) => {
                self.grant(Request::click_on(agent, &self.session), requests)
            }
            _ => {}
        }
    }
}

impl Screen for Watch {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        match self.show {
            Some(_) => self.draw_show(area, buffer, theme),
            None => self.draw_all(area, buffer, theme),
        }
    }

    fn keys(&self) -> Vec<KeyGroup> {
        if let Some(show) = &self.show {
            return self.show_keys(show);
        } else if self.console.is_open {
            return vec![CONSOLE_KEYS.describe()];
        }
        let panel = self.panels.get(self.arrangement.focus());
        let mut groups = panel.keys();
        if panel.is_typing() {
            return groups;
        }
        let offer = |possible: bool| if possible { Offer::Hinted } else { Offer::Disabled };
        let session = &self.session;
        let mut time = TIME_KEYS.describe_with(|action| match action {
            Time::RunOrPause | Time::Forward(_) | Time::Continue => offer(!session.is_over()),
            Time::NewSeed if session.is_read_only() => Offer::Absent,
            Time::Back(_) | Time::Reverse => offer(session.now() > Moment::START),
            _ => Offer::Hinted,
        });
        if self.playback.motion != Motion::Paused {
            time.keys[0].hint = Some("pause");
        }
        let mind = MIND_KEYS.describe_with(|action| match action {
            MindKey::Believed | MindKey::TakeOver if inspect::map(session).is_none() => {
                Offer::Absent
            }
            MindKey::TakeOver if session.is_read_only() => Offer::Absent,
            MindKey::TakeOver => offer(self.seat_to_take().is_ok()),
            _ => Offer::Hinted,
        });
        let taken: Vec<Key> = groups
            .iter()
            .flat_map(|group| &group.keys)
            .flat_map(|key| &key.keys)
            .copied()
            .collect();
        let mut window = WINDOW_KEYS.describe_with(|action| match action {
            Window::NextBranch | Window::Reload | Window::Save if session.is_read_only() => {
                Offer::Absent
            }
            _ => Offer::Hinted,
        });
        if let Some(leave) = window.keys.last_mut().filter(|_| self.is_aside) {
            leave.hint = Some("back");
        }
        groups.extend([time, mind, window].map(|group| group.without(&taken)));
        groups
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        self.focusing_click = None;
        let was_showing = self.show.is_some();
        if self.show_key(key, requests) {
            self.debugger_key(key, requests);
        }
        self.uncover_tell(requests);
        if was_showing && self.show.is_none() && requests.notice.is_none() && !self.is_typing() {
            requests.inform(
                "The show has stopped here. S goes on with it, and ? lists the debugger's keys.",
            );
        }
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        if self.show.is_some() {
            self.show_mouse(mouse, requests);
            self.uncover_tell(requests);
        } else if self.focusing_click.take() == Some(mouse.at) && mouse.gesture == Gesture::Click {
            self.key(Key::Enter, requests);
        } else if let Some(region) = self.regions.at(mouse.at) {
            self.click(region, mouse, requests);
            self.uncover_tell(requests);
        } else if mouse.gesture == Gesture::Click {
            match self.regions.track.destination(mouse.at) {
                Some(Destination::Mark(moment)) => self.session.seek(moment),
                Some(Destination::Tick(tick)) => drop(debug::goto_tick(&mut self.session, tick)),
                None => return,
            }
            self.playback.motion = Motion::Paused;
            self.fresh.clear();
        }
    }

    fn appear(&mut self, requests: &mut ScreenRequests) {
        // It could give a hidden role away.
        if let Some(notice) = self.opening_notice.take().filter(|_| self.show.is_none()) {
            requests.inform(notice);
        }
        if self.arrangement.focus() == View::Why {
            self.uncover_tell(requests);
        }
    }

    fn about(&self) -> &'static str {
        if self.show.is_some() { show::ABOUT } else { ABOUT }
    }

    fn is_typing(&self) -> bool {
        self.show.is_none()
            && (self.console.is_open || self.panels.get(self.arrangement.focus()).is_typing())
    }

    fn pace(&self) -> Option<Duration> {
        self.show.as_ref().map_or_else(|| self.playback.pace(), |show| self.show_pace(show))
    }

    fn advance(&mut self, requests: &mut ScreenRequests) {
        if self.show.is_some() {
            return self.advance_show(requests);
        }
        let stop = self.playback.advance(&mut self.session);
        self.arrive(&stop, requests);
    }

    fn stop_flag(&self) -> Option<Arc<AtomicBool>> {
        Some(self.session.interrupt.clone())
    }

    fn successor(self: Box<Self>) -> Option<Successor> {
        let seat = self.seat_to_take().ok()?;
        Some(Successor::TakeSeat(Box::new(self.session), seat))
    }

    fn leave(&mut self, instead: Option<&std::path::Path>) -> Result<Option<String>, Unsaved> {
        if self.is_aside && !self.session.needs_recording() {
            return Ok(None);
        }
        Ok(Some(match self.session.needs_recording() {
            true => format!(
                "Saved. To open it again: motive replay {}",
                save_game(&self.session, instead)?
            ),
            false => format!(
                "To open this again: {}",
                self.session.origin().command(self.session.seed())
            ),
        }))
    }
}

#[cfg(test)]
pub(super) fn key_tables() -> Vec<KeyGroup> {
    let own = [TIME_KEYS.describe(), MIND_KEYS.describe(), WINDOW_KEYS.describe()];
    own.into_iter()
        .chain(panes::key_tables())
        .chain([CONSOLE_KEYS.describe(), keys::SHOW_KEYS.describe(), keys::GUESS_KEYS.describe()])
        .collect()
}
