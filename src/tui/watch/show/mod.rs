//! The show: a game that runs from one beat to the next, and lingers on each for as long as it
//! takes to read. It moves the debugger's own session, so it can stop anywhere.

mod beat;
mod caption;
mod control;
mod draw;
mod meeting;
#[cfg(test)]
mod tests;
mod view;
mod whereabouts;

use std::collections::VecDeque;
use std::time::Duration;

use self::beat::Beat;
use self::view::View;
use crate::arena::inspect;
use crate::debug::{self, Moment, Session, Stop};
use crate::tui::ship::HitAreas;
use crate::tui::widgets::list::List;

pub(super) const ABOUT: &str = "The bots play, and the show follows whoever matters. At a meeting ✗ \
    marks a lie, and the grid gives each crewmate's chance, in percent, that each player is an \
    impostor, with ▲ ▼ for what just moved. h hides the roles, so that you can guess. Any key of \
    the debugger stops the show at that instant: w asks why, and S goes on. Marks: ◆ impostor, \
    † killed, ↑ ejected.";

pub(super) struct Show {
    hides_roles: bool,
    beat: Beat,
    /// The beats that have happened and are yet to be shown.
    coming: VecDeque<Beat>,
    /// How much of the log has been searched for beats.
    lines_read: usize,
    view: View,
    /// How long this beat stays, at normal speed.
    hold: Duration,
    transcript: List<usize>,
    hit_areas: HitAreas,
}

impl Show {
    /// `None` unless the session runs a game whose minds are available.
    pub(super) fn new(session: &Session, hides_roles: bool) -> Option<Self> {
        let game = inspect::simulation(session)?.game();
        let beat = match game.ending() {
            Some(_) => Beat::End,
            None if session.now() == Moment::START => Beat::Opening,
            None => Beat::Quiet,
        };
        let view = View::new(session, beat, game.log().len(), hides_roles)?;
        Some(Self {
            hides_roles,
            beat,
            coming: VecDeque::new(),
            lines_read: game.log().len(),
            hold: view.caption.hold,
            view,
            transcript: List::log(""),
            hit_areas: HitAreas::default(),
        })
    }

    /// Runs to the next beat, and selects whoever it is about.
    fn advance(&mut self, session: &mut Session) -> Stop {
        while self.coming.is_empty() {
            let Some(before) = inspect::simulation(session).map(|it| it.game().tick()) else {
                return Stop::End;
            };
            match debug::forward_unless_slow(session) {
                Stop::Arrived => {}
                // A breakpoint may be on a kill.
                Stop::Breakpoint(_) if self.hides_roles => {}
                stop => return stop,
            }
            let Some(game) = inspect::simulation(session).map(|it| it.game()) else {
                return Stop::End;
            };
            self.coming = beat::since(game, self.lines_read, before, self.hides_roles);
            self.lines_read = game.log().len();
        }
        let Some(beat) = self.coming.pop_front() else { return Stop::End };
        let is_same_stalk = beat.is_same_stalk(std::mem::replace(&mut self.beat, beat));
        let earlier = self.view.meeting.take();
        self.refresh(session);
        self.hold = if is_same_stalk { caption::GLANCE } else { self.view.caption.hold };
        match (&mut self.view.meeting, earlier) {
            (Some(meeting), Some(earlier)) => meeting.earlier = earlier.suspicions,
            _ => self.transcript = List::log(""),
        }
        self.view.caption.seat.into_iter().for_each(|seat| session.select(inspect::agent_of(seat)));
        Stop::Arrived
    }

    fn refresh(&mut self, session: &Session) {
        let shown = self.coming.iter().find_map(|beat| beat.line()).unwrap_or(self.lines_read);
        if let Some(view) = View::new(session, self.beat, shown, self.hides_roles) {
            self.view = view;
        }
    }
}
