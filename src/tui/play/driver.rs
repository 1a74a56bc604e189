//! Owns the session of a game that a person plays here. It shows the seat screen and then the
//! debrief, and carries out what they ask for.

use std::path::Path;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::game_session::GameSession;
use super::inspector::{inspect_line, inspect_mind, inspector};
use crate::arena::{GameRunner, GameSummary, Review, Seating, drive};
use crate::debug::{Moment, Session};
use crate::files::Diagnostics;
use crate::game::SeatId;
use crate::game::analysis::turning_points;
use crate::launch;
use crate::tui::debrief::{Debrief, DebriefRequest};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::recording::save_game;
use crate::tui::screen::{Mouse, Screen, ScreenRequests, Successor, Unsaved};
use crate::tui::seat::{Request, SeatScreen};
use crate::tui::theme::Theme;

pub(crate) struct Play {
    pub(super) session: GameSession,
    seat: SeatId,
    screen: SeatScreen,
    /// Replaces the seat screen once the game is over.
    debrief: Option<Debrief>,
    /// What the game was set up from, if another like it can be offered.
    seating: Option<Seating>,
    /// How far the game had gone when it was last saved.
    saved: Option<Moment>,
    /// Whether the result is in the player's record, or is not to go there.
    is_noted: bool,
}

impl Play {
    pub(crate) fn start(seating: Seating, seed: u64) -> Result<Self, Diagnostics> {
        let (overrides, role) = seating.resolve(seed)?;
        let mut session = GameSession(launch::game(&seating.scenario, &overrides, seed)?);
        let seat = session.simulation().draw_seat(Some(role));
        session.take_seat(seat);
        Ok(Self { seating: Some(seating), ..Self::new(session, seat, false) })
    }

    /// Takes a bot's seat in a game that is being watched.
    pub(crate) fn take_over(session: Session, seat: SeatId) -> Self {
        let mut session = GameSession(session);
        session.take_seat(seat);
        Self::new(session, seat, true)
    }

    /// Carries on from the end of a recording, if a person has a game to finish in it.
    pub(crate) fn resume(recording: &Session) -> Option<Self> {
        GameSession::unfinished(recording).map(|(session, seat)| Self::new(session, seat, false))
    }

    fn new(mut session: GameSession, seat: SeatId, is_borrowed: bool) -> Self {
        let mut screen = SeatScreen::new(session.simulation().seat_view(seat), is_borrowed);
        drive(&mut session, &mut [(seat, &mut screen)]).expect("a new screen has chosen nothing");
        screen.brief(&session.0.notices);
        screen.awaits_program = session.0.awaits_program;
        Self {
            session,
            seat,
            screen,
            debrief: None,
            seating: None,
            saved: None,
            is_noted: is_borrowed,
        }
    }

    fn handle(&mut self, request: Option<Request>, requests: &mut ScreenRequests) {
        match request {
            None => {}
            Some(Request::Run) => {
                if let Err(errors) = drive(&mut self.session, &mut [(self.seat, &mut self.screen)])
                {
                    requests.refuse(errors.first().map_or("", |error| &error.title));
                } else if let Some(why) = &self.session.0.no_reply {
                    requests.refuse(format!("Stopped: {why}"));
                }
            }
            Some(Request::HandBack) if !self.session.0.is_over() => {
                self.session.hand_back(self.seat);
                requests.hand_over();
            }
            Some(Request::Debrief | Request::HandBack) => {
                self.session.hand_back(self.seat);
                self.session.run_until_blocked();
                let summary = GameSummary::new(
                    self.session.simulation(),
                    self.session.0.seed(),
                    Some(self.seat),
                );
                self.debrief = summary.and_then(|summary| {
                    let review = Review::new(self.session.0.history(), self.seat)?;
                    Some(Debrief::new(summary, review, self.seating.is_some()))
                });
                // The game cannot finish while a recording gives another seat to a person.
                if self.debrief.is_none() {
                    requests.hand_over();
                }
            }
            Some(Request::Inspect) => {
                // A copy, so that whatever is tried in the inspector, this game stays as it was.
                let mut copy = self.session.clone();
                copy.hand_back(self.seat);
                let points = turning_points(copy.simulation().game(), Some(self.seat));
                let personal = points.iter().rfind(|point| point.is_personal);
                requests.open(inspector(copy, personal.map(|point| point.decision)).aside());
            }
            Some(Request::Quit) => requests.close(),
        }
        self.screen.awaits_program = self.session.0.awaits_program;
        if self.session.0.is_over()
            && !std::mem::replace(&mut self.is_noted, true)
            && let Some(warning) = self.session.note_result(self.seat)
        {
            requests.refuse(warning);
        }
    }

    /// Carries on from an earlier turn. The result does not go into the player's record.
    fn play_on(&mut self, moment: Moment) -> Result<(), Diagnostics> {
        self.save_progress()?;
        let mut session = self.session.clone();
        session.branch_at(moment, self.seat)?;
        let screen = SeatScreen::new(session.simulation().seat_view(self.seat), false);
        (self.session, self.screen, self.debrief) = (session, screen, None);
        (self.saved, self.is_noted) = (None, true);
        Ok(())
    }

    fn handle_debrief(&mut self, request: Option<DebriefRequest>, requests: &mut ScreenRequests) {
        match (request, &self.seating) {
            (Some(DebriefRequest::Inspect(line)), _) => {
                requests.open(inspect_line(&self.session, line));
            }
            (Some(DebriefRequest::InspectMind(seat, moment)), _) => {
                requests.open(inspect_mind(&self.session, self.seat, seat, moment));
            }
            (Some(DebriefRequest::PlayOn(moment)), _) => match self.play_on(moment) {
                Ok(()) => {
                    requests.inform("You play on from here. The game as it went is saved too.")
                }
                Err(errors) => requests.refuse(errors.to_string()),
            },
            (Some(DebriefRequest::PlayAgain), Some(seating)) => {
                let next = Self::start(seating.clone(), launch::new_seed());
                match self.save_progress().and(next) {
                    Ok(next) => *self = next,
                    Err(errors) => requests.refuse(errors.to_string()),
                }
            }
            (Some(DebriefRequest::Quit), _) => requests.close(),
            (None | Some(DebriefRequest::PlayAgain), _) => {}
        }
    }
}

impl Screen for Play {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let Some(debrief) = &mut self.debrief else { return self.screen.draw(area, buffer, theme) };
        debrief.fetch_reason(|line| self.session.explain(line));
        debrief.draw(area, buffer, theme);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.debrief.as_ref().map_or_else(|| self.screen.keys(), Debrief::keys)
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if let Some(debrief) = &mut self.debrief {
            let request = debrief.key(key);
            self.handle_debrief(request, requests);
        } else {
            let request = self.screen.key(key, requests);
            self.handle(request, requests);
        }
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        if let Some(debrief) = &mut self.debrief {
            let request = debrief.mouse(mouse);
            self.handle_debrief(request, requests);
        } else {
            let request = self.screen.mouse(mouse, requests);
            self.handle(request, requests);
        }
    }

    fn about(&self) -> &'static str {
        if self.debrief.is_some() { Debrief::ABOUT } else { SeatScreen::ABOUT }
    }

    fn is_typing(&self) -> bool {
        self.debrief.as_ref().map_or_else(|| self.screen.is_typing(), Debrief::is_typing)
    }

    fn pace(&self) -> Option<Duration> {
        self.screen.pace().filter(|_| self.debrief.is_none())
    }

    fn advance(&mut self, requests: &mut ScreenRequests) {
        let request = self.screen.advance(requests);
        self.handle(request, requests);
    }

    fn successor(mut self: Box<Self>) -> Option<Successor> {
        self.session.select(self.seat);
        Some(Successor::Screen(Box::new(inspector(self.session, None))))
    }

    fn save_progress(&mut self) -> Result<(), Diagnostics> {
        let reached = Some(self.session.0.history().frontier());
        if self.saved != reached {
            launch::autosave(&self.session.0)?;
            self.saved = reached;
        }
        Ok(())
    }

    fn leave(&mut self, instead: Option<&Path>) -> Result<Option<String>, Unsaved> {
        let path = save_game(&self.session.0, instead)?;
        Ok(Some(match self.session.0.is_over() {
            true => format!("Saved. To see it again: motive replay {path}"),
            false => format!("Saved. To carry on: motive play --resume {path}"),
        }))
    }
}
