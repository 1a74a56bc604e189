//! The show: a game that runs from one beat to the next, and lingers on each for as long as it
//! takes to read. It moves the debugger's own session, so it can stop anywhere.

mod beat;
mod caption;
mod card;
mod control;
mod draw;
mod guess;
mod meeting;
mod suspicions;
#[cfg(test)]
mod tests;
mod view;
mod viewpoint;
mod whereabouts;

use std::collections::VecDeque;
use std::time::Duration;

use self::beat::Beat;
use self::guess::Guess;
use self::view::View;
use self::viewpoint::Viewpoints;
use crate::arena::inspect;
use crate::debug::{self, Moment, Session, Stop};
use crate::game::{Role, SeatId};
use crate::tui::ship::HitAreas;
use crate::tui::widgets::list::List;

pub(super) const ABOUT: &str = "The bots play, and the show follows whoever matters. At a meeting ✗ \
    marks a lie, and the table gives the chance that the crew puts on each player's being an \
    impostor, with ▲ ▼ for what just moved. h hides the roles: you then see what one crewmate \
    sees, and g takes your guess. With the roles shown, any key of the debugger stops the show: \
    w asks why, and S goes on. Marks: ◆ impostor, ⚑ your guess, † killed, ↑ ejected.";

pub(super) struct Show {
    hides_roles: bool,
    /// Whether the watcher has had a look at this game's roles.
    has_shown_roles: bool,
    guess: Guess,
    /// The list of suspects, while it is open.
    picker: Option<List<SeatId>>,
    /// Whether the opening card is waiting for a key.
    awaits_key: bool,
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
            has_shown_roles: false,
            guess: Guess::default(),
            picker: None,
            awaits_key: false,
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
            let viewpoints = Viewpoints::new(game, session.seed()).filter(|_| self.hides_roles);
            self.coming = beat::since(game, self.lines_read, before, viewpoints.as_ref());
            self.lines_read = game.log().len();
        }
        let Some(beat) = self.coming.pop_front() else { return Stop::End };
        let is_same_stalk = beat.is_same_stalk(std::mem::replace(&mut self.beat, beat));
        let earlier = self.view.meeting.take();
        // With every impostor out and named, there is no last guess to wait for.
        let named = self.view.scene.players.iter().filter(|it| it.role == Some(Role::Impostor));
        self.hides_roles &= beat != Beat::End || named.count() < self.view.impostor_count;
        self.refresh(session);
        self.hold = if is_same_stalk { caption::GLANCE } else { self.view.caption.hold };
        match (&mut self.view.meeting, earlier) {
            (Some(meeting), Some(earlier)) => {
                meeting.suspicions.compare_with(earlier.suspicions);
                if meeting.suspicions.have_moved() {
                    self.hold += caption::GLANCE;
                }
            }
            _ => self.transcript = List::log(""),
        }
        self.view.caption.seat.into_iter().for_each(|seat| session.select(inspect::agent_of(seat)));
        Stop::Arrived
    }

    /// Whether it stands still for the watcher, though it is not paused.
    fn is_held(&self) -> bool {
        self.awaits_key || self.picker.is_some()
    }

    /// The name that completes the guess closes the list.
    fn toggle_suspect(&mut self, seat: SeatId) {
        let View { scene, impostor_count, .. } = &self.view;
        self.guess.toggle(seat, scene, *impostor_count, self.has_shown_roles);
        let suspects = self.guess.suspects();
        let named = scene.players.iter().filter(|it| {
            it.role == Some(Role::Impostor) || guess::is_open(it) && suspects.contains(it.seat)
        });
        if suspects.contains(seat) && named.count() >= *impostor_count {
            self.picker = None;
        }
    }

    fn refresh(&mut self, session: &Session) {
        self.has_shown_roles |= !self.hides_roles && self.beat != Beat::Opening;
        let shown = self.coming.iter().find_map(|beat| beat.line()).unwrap_or(self.lines_read);
        if let Some(view) = View::new(session, self.beat, shown, self.hides_roles) {
            self.view = view;
        }
    }
}
