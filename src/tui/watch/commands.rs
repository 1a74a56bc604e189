//! What the keys, the console and the panes' requests do to the session.

use super::Watch;
use super::keys::{MindKey, Time, Window};
use super::layout::{Slot, View};
use super::panes::{Link, Request, WhyPanel};
use super::playback::Motion;
use crate::arena::inspect;
use crate::debug::{Blocked, Explanation, Moment, Question, READ_ONLY, Reply, StepSize, Stop};
use crate::files::Diagnostics;
use crate::game::{Fate, SeatId};
use crate::tui::keys::Key;
use crate::tui::screen::ScreenRequests;
use crate::tui::theme::Tone;
use crate::{debug, launch};

impl Watch {
    pub(super) fn control_time(&mut self, action: Time, requests: &mut ScreenRequests) {
        let motion = std::mem::replace(&mut self.playback.motion, Motion::Paused);
        match action {
            Time::RunOrPause if motion == Motion::Running => {}
            Time::RunOrPause => self.playback.motion = Motion::Running,
            Time::Continue => self.playback.motion = Motion::Racing,
            Time::Reverse => self.playback.motion = Motion::Reversing,
            Time::Forward(size) | Time::Back(size) => {
                let go = if action == Time::Forward(size) { debug::forward } else { debug::back };
                let is_own = size == StepSize::Cycle && !self.following;
                if is_own
                    && action == Time::Forward(size)
                    && let Some(absence) = self.absence()
                {
                    return requests.refuse(absence);
                }
                let stop = go(&mut self.session, if is_own { StepSize::OwnCycle } else { size });

                self.arrive(&stop, requests);
            }
            Time::NextStage | Time::PreviousStage => {
                let forwards = action == Time::NextStage;
                self.arrangement.focus_on(View::Cycle);
                if !self.panels.cycle.step(&self.session, forwards) {
                    let before = self.session.now();
                    let whole = if forwards { Time::Forward } else { Time::Back }(StepSize::Cycle);
                    self.control_time(whole, requests);
                    if self.session.now() != before && !self.session.is_over() {
                        self.panels.cycle.enter(&self.session, forwards);
                    }
                }
                self.fresh.clear();
            }
            Time::Faster | Time::Slower => {
                self.playback.change_speed(if action == Time::Faster { 1 } else { -1 });
                self.playback.motion = motion;
                requests.inform(format!("Speed {}", self.playback.speed()));
            }
            Time::GoTo => self.console.open("goto "),
            Time::Restart | Time::NewSeed => {
                let seed =
                    if action == Time::Restart { self.session.seed() } else { launch::new_seed() };
                self.restart(seed, requests);
                self.playback.motion = motion;
            }
        }
    }

    pub(super) fn control_mind(&mut self, action: MindKey, requests: &mut ScreenRequests) {
        let agent = self.session.selected();
        match action {
            MindKey::Next | MindKey::Previous => {
                let mut agents = self.session.agents();
                if action == MindKey::Previous {
                    agents.reverse();
                }
                let next = agents.iter().skip_while(|&&other| other != agent).nth(1);
                if let Some(&next) = next.or(agents.first()) {
                    self.grant(Request::Select(next), requests);
                }
            }
            MindKey::Follow => {
                self.following = !self.following;
                self.follow();
                requests.inform(match self.following {
                    true => "The selection now goes to whoever acts.",
                    false => "The selection now stays where it is.",
                });
            }
            MindKey::Why => {
                self.playback.motion = Motion::Paused;
                self.panels.why = WhyPanel::new();
                self.arrangement.focus_on(View::Why);
            }
            MindKey::WhyNot => self.grant(Request::Draft("why not ".into()), requests),
            MindKey::WhyIdle => self.grant(Request::Ask(Question::Idle(agent)), requests),
            MindKey::Step(size) => {
                self.arrangement.reveal(View::Source);
                self.control_time(Time::Forward(size), requests);
            }
            MindKey::Believed if inspect::map(&self.session).is_some() => {
                self.panels.ship.as_believed = !self.panels.ship.as_believed;
                self.arrangement.focus_on(View::Ship);
            }
            MindKey::Believed => requests.refuse("There is no ship here."),
            MindKey::TakeOver => match self.seat_to_take() {
                Ok(_) => requests.hand_over(),
                Err(reason) => requests.refuse(reason),
            },
        }
        self.fresh.clear();
    }

    pub(super) fn control_window(
        &mut self,
        action: Window,
        key: Key,
        requests: &mut ScreenRequests,
    ) {
        match (action, key) {
            (Window::Show, Key::Char(digit)) => self.arrangement.focus_on_digit(digit),
            (Window::Show | Window::NextPane, _) => self.arrangement.focus_next(),
            (Window::Zoom, _) => self.arrangement.zoomed = !self.arrangement.zoomed,
            (Window::WholeMind, _) => self.arrangement.toggle_whole_mind(),
            (Window::Unwind, _) => self.arrangement.unwind(),
            (Window::Console, _) => self.grant(Request::Draft(String::new()), requests),
            (Window::StartShow { hides_roles }, _) => {
                if !self.resume_show(hides_roles) {
                    requests.refuse("A show needs a game whose bots can still be run.");
                }
            }
            (Window::NextBranch, _) => {
                let branches = debug::branch_views(&self.session);
                match branches.iter().position(|branch| branch.current) {
                    Some(at) if branches.len() > 1 => {
                        self.execute(&format!("branch {}", (at + 1) % branches.len()), requests);
                    }
                    _ => requests
                        .refuse("There is no other branch. Try :believe, :forget or :force."),
                }
            }
            (Window::Reload, _) => self.execute("reload", requests),
            (Window::Save, _) if self.session.is_read_only() => {
                requests.refuse(format!("Not saved: {READ_ONLY}. The host has its recording."))
            }
            (Window::Save, _) => match launch::autosave(&self.session) {
                Ok(path) => requests.inform(format!("Saved as {}", path.display())),
                Err(errors) => self.show_errors(&errors),
            },
            (Window::Leave, _) => requests.close(),
        }
    }

    pub(super) fn grant(&mut self, request: Request, requests: &mut ScreenRequests) {
        if matches!(request, Request::Ask(_) | Request::Visit(_) | Request::Draft(_)) {
            self.playback.motion = Motion::Paused;
        }
        match request {
            Request::Nothing | Request::Fold => return,
            Request::Refresh => {
                self.fresh.remove(&self.arrangement.focus());
                return;
            }
            Request::Select(agent) => {
                self.following = false;
                self.session.select(agent);
            }
            Request::Ask(Question::LastAction(_)) => self.control_mind(MindKey::Why, requests),
            Request::Ask(question) => self.explain(debug::ask(&self.session, &question)),
            Request::Visit(link) => self.visit(link),
            Request::ToggleBreakpoint(place) => self.session.breakpoints.toggle(&place),
            Request::Run(command) => self.execute(&command, requests),
            Request::Draft(start) => self.console.open(&start),
        }
        self.fresh.clear();
    }

    /// Carries out a console command, whether it was typed or a key stands for it.
    pub(super) fn execute(&mut self, command: &str, requests: &mut ScreenRequests) {
        self.fresh.clear();
        self.console.print(&format!("› {command}"), Tone::Accent);
        let before = self.session.now();
        match debug::execute(&mut self.session, command) {
            Ok(Reply::Explanation(explanation)) => {
                self.console.print(&explanation.summary, Tone::Plain);
                self.console.is_open = false;
                self.explain(explanation);
            }
            Ok(reply) => {
                let reply = reply.to_string();
                self.console.print(&reply, Tone::Plain);
                self.console.is_open &= !self.console.is_brief;
                if !self.console.is_open {
                    // A move lists what happened on the way, which the log shows too.
                    let has_moved = self.session.now() != before && reply.lines().count() > 2;
                    requests
                        .inform(reply.lines().next_back().filter(|_| has_moved).unwrap_or(&reply));
                }
            }
            Err(errors) => self.show_errors(&errors),
        }
    }

    /// Takes note of where a move through time ended.
    pub(super) fn arrive(&mut self, stop: &Stop, requests: &mut ScreenRequests) {
        self.fresh.clear();
        if matches!(stop, Stop::Arrived | Stop::Waiting) {
            return self.follow();
        }
        self.playback.motion = Motion::Paused;
        match stop {
            Stop::End if self.session.is_read_only() => {
                requests.inform("The game is over. ← steps back.")
            }
            Stop::End if self.session.target().ending().is_some() => {
                requests
                    .inform("The game is over. ← steps back, r plays it again, R deals a new one.");
            }
            Stop::Human => {
                if let Some(Blocked::Human(agent)) = self.session.target().blocked() {
                    self.session.select(agent);
                }
                requests.inform(format!("{stop}. Press p to play."));
            }
            _ => requests.inform(stop.to_string()),
        }
    }

    pub(super) fn explain(&mut self, explanation: Explanation) {
        if let Some(agent) = explanation.nodes.first().and_then(|node| node.agent) {
            self.session.select(agent);
        }
        self.panels.why = WhyPanel::pinned(explanation);
        self.arrangement.focus_on(View::Why);
    }

    pub(super) fn seat_to_take(&self) -> Result<SeatId, &'static str> {
        let game =
            inspect::simulation(&self.session).ok_or("There is no game to play in here.")?.game();
        let seat = inspect::seat_of(&self.session, self.session.selected())
            .ok_or("This agent has no seat.")?;
        match (game.ending(), game.fate(seat)) {
            _ if self.session.is_read_only() => Err("No seat can be taken in a shared game."),
            (Some(_), _) => Err("The game is over. Step back with ←, then take a seat."),
            (None, Fate::Alive) => Ok(seat),
            (None, _) => Err("This player is out of the game. Tab selects another."),
        }
    }

    pub(super) fn restart(&mut self, seed: u64, requests: &mut ScreenRequests) {
        if self.session.is_read_only() {
            requests.inform("A shared game cannot be dealt again, so this is its start.");
            self.session.seek(Moment::START);
            return self.fresh.clear();
        } else if self.session.needs_recording() {
            match launch::autosave(&self.session) {
                Ok(path) => requests.inform(format!("Your game is saved as {}", path.display())),
                Err(errors) => return self.show_errors(&errors),
            }
        }
        self.session.restart(seed);
        self.panels.why = WhyPanel::new();
        self.fresh.clear();
    }

    /// Why the selected agent will not reason again, in a game that has no ghosts.
    fn absence(&self) -> Option<String> {
        let agent = self.session.selected();
        let has_ghosts = inspect::scene(&self.session).is_some_and(|scene| scene.has_ghosts());
        let absence = self.session.target().absence(agent).filter(|_| !has_ghosts)?;
        Some(format!("{} {absence}. Tab selects another agent.", self.session.name(agent)))
    }

    fn follow(&mut self) {
        if let Some(agent) = debug::acting(&self.session).filter(|_| self.following) {
            self.session.select(agent);
        }
    }

    fn visit(&mut self, Link { agent, moment, place }: Link) {
        if let Some(moment) = moment {
            self.session.seek(moment);
        }
        if let Some(agent) = agent {
            self.session.select(agent);
        }
        if let Some(place) = place {
            self.panels.source.show(place);
            self.arrangement.reveal(View::Source);
            self.arrangement.zoomed &= self.arrangement.focus().slot() == Slot::Main;
        }
    }

    /// Errors have several lines, so the console shows them.
    fn show_errors(&mut self, errors: &Diagnostics) {
        self.console.print(errors.to_string().trim_end(), Tone::Danger);
        self.console.open("");
    }
}
