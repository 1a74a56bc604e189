//! The screen on which a human plays a seat.
//!
//! Only this file and the debrief see the game. Everything that is drawn while it lasts comes from
//! the [`Desk`], which is told what the seat knows and no more.

mod alibis;
mod card;
mod coach;
mod compose;
mod debrief;
mod desk;
mod errand;
mod keys;
mod knowledge;
mod menu;
mod notebook;
mod offers;
mod seating;
mod setup;
mod story;
#[cfg(test)]
mod tests;
mod turning;
mod view;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::debrief::Debrief;
use self::desk::{Desk, Request};
use self::knowledge::Knowledge;
pub(crate) use self::seating::{Level, Seating, Side};
pub(crate) use self::setup::Setup;
use super::keys::{Key, KeyGroup};
use super::screen::{Mouse, Screen, Shell};
use super::theme::{Theme, Tone};
use super::watch::Watch;
use crate::arena::inspect;
use crate::debug::{Input, Question, Session, StepSize, Stop};
use crate::game::{Action, Ending, Game, GameEvent, Role, SeatId};
use crate::{debug, launch};

const ABOUT: &str = "You see only what your player knows: this room as it is, and the others as \
    you left them. Marks: [you], ◆ impostor, † body, Name? last seen there, ⚙ task or broken \
    machine, ▤ vent, ◎ emergency button, ⚠ sabotage. Nothing moves until you do, and the game is \
    saved however you leave it.";

const FOOTSTEP: Duration = Duration::from_millis(160);
const SPEECH: Duration = Duration::from_millis(650);

pub(crate) struct Play {
    session: Session,
    desk: Desk,
    /// What the game was set up from, if another like it can be offered.
    seating: Option<Seating>,
}

/// How far the game runs before the screen is drawn again. A choice or a moment always stops it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Run {
    /// To the next statement, or for the dead to the next tick.
    Beat,
    Flat,
}

impl Play {
    /// Takes a bot's seat in a game that is being watched.
    pub(crate) fn take_over(mut session: Session, seat: SeatId) -> Self {
        debug::apply(&mut session, Input::TakeSeat(inspect::agent_of(seat)))
            .expect("the seat is one of this game's");
        Self::sit(session, seat, true)
    }

    /// Carries on from the end of a recording, if a human has a game to finish in it.
    pub(crate) fn resume(recording: &Session) -> Option<Self> {
        let mut session = recording.has_human().then(|| recording.clone())?;
        session.resume();
        let simulation = inspect::simulation(&session).filter(|_| !session.is_over())?;
        let seat = simulation.game().seats().find(|&seat| simulation.is_human(seat))?;
        Some(Self::sit(session, seat, false))
    }

    fn sit(session: Session, seat: SeatId, is_borrowed: bool) -> Self {
        let desk = Desk::new(Knowledge::of(game(&session), seat), is_borrowed);
        let mut play = Self { session, desk, seating: None };
        play.proceed(Run::Flat);
        play.desk.brief(&play.session.notices);
        play
    }

    fn seat(&self) -> SeatId {
        self.desk.known.me()
    }

    fn look_up(&mut self) {
        if game(&self.session).ending().is_some() {
            run_out(&mut self.session);
        }
        self.desk.learn(Knowledge::of(game(&self.session), self.seat()));
    }

    fn is_waiting(&self) -> bool {
        let now = self.desk.known.now();
        self.desk.is_reading() || now.question.is_some() || now.ending.is_some()
    }

    /// The others' turns take no time on screen, since their number would tell how many are alive.
    fn proceed(&mut self, run: Run) {
        let tick = self.desk.known.now().tick;
        while !self.is_waiting() {
            let heard = self.desk.known.history().len();
            let stop = debug::forward(&mut self.session, StepSize::Turn);
            self.look_up();
            let known = &self.desk.known;
            let news = &known.history()[heard..];
            let spoke = news.iter().any(|noticed| matches!(noticed.event, GameEvent::Said { .. }));
            let beat = spoke || (!known.is_alive() && known.now().tick != tick);
            if (beat && run == Run::Beat) || matches!(stop, Stop::Human | Stop::End) {
                break;
            }
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        // The game asks before the simulation has finished telling the bots of the last move.
        run_out(&mut self.session);
        let input = inspect::simulation(&self.session)
            .expect("a seat is taken only in a game")
            .choice(self.seat(), action);
        if let Err(errors) = debug::apply(&mut self.session, input) {
            return shell.refuse(errors.first().map_or("", |error| &error.title));
        }
        self.look_up();
        if !matches!(action, Action::Say(_)) {
            self.proceed(Run::Beat);
        }
    }

    fn grant(&mut self, request: Option<Request>, shell: &mut Shell) {
        let is_over = self.session.is_over() && !self.desk.is_reading();
        match request {
            None => {}
            Some(Request::GoOn | Request::Hurry) if is_over => shell.hand_over(),
            Some(Request::Act(action)) => self.act(action, shell),
            Some(Request::GoOn) => self.proceed(Run::Beat),
            Some(Request::Hurry) => self.proceed(Run::Flat),
            Some(Request::Inspect) => shell.open(self.inspector()),
            Some(Request::SkipToEnd) => {
                hand_back(&mut self.session, self.desk.known.me());
                run_out(&mut self.session);
                shell.hand_over();
            }
            Some(Request::HandBack) => {
                hand_back(&mut self.session, self.desk.known.me());
                shell.hand_over();
            }
            Some(Request::Quit) => shell.close(),
        }
    }

    /// Opens on a copy, so that whatever is tried there, this game stays as it was.
    fn inspector(&self) -> Watch {
        let mut copy = self.session.clone();
        hand_back(&mut copy, self.seat());
        let points = turning::points(game(&copy), self.seat());
        match points.iter().rfind(|point| point.is_personal) {
            Some(point) => Watch::explaining(copy, &Question::GameEvent(point.decision)),
            None => Watch::new(copy),
        }
    }
}

#[cfg(test)]
pub(super) fn key_tables() -> Vec<KeyGroup> {
    use self::keys::*;
    let turns = [VOYAGE_KEYS, MEETING_KEYS, CLASSIC_KEYS, DISPUTE_KEYS].map(|keys| keys.describe());
    let before = [SETUP_KEYS.describe(), SEAT_KEYS.describe()];
    before.into_iter().chain(turns).chain([PICK_KEYS.describe(), DEBRIEF_KEYS.describe()]).collect()
}

fn game(session: &Session) -> &Game {
    inspect::simulation(session).expect("a seat is taken only in a game").game()
}

/// Runs to the end or to the human's choice, past any breakpoints left from watching.
fn run_out(session: &mut Session) {
    while !matches!(debug::run(session), Stop::End | Stop::Human) {}
}

fn hand_back(session: &mut Session, seat: SeatId) {
    if !session.is_over() {
        debug::apply(session, Input::HandBack(inspect::agent_of(seat)))
            .expect("the seat is one of this game's");
    }
}

/// Saves a game, and says how to open it again.
fn save(session: &Session) -> String {
    match launch::autosave(session) {
        Ok(path) if session.is_over() => {
            format!("Saved. To see it again: motive replay {}", path.display())
        }
        Ok(path) => format!("Saved. To carry on: motive play --resume {}", path.display()),
        Err(errors) => errors.to_string(),
    }
}

impl Screen for Play {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.desk.draw(area, buffer, theme);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.desk.keys()
    }

    fn key(&mut self, key: Key, shell: &mut Shell) {
        let request = self.desk.key(key, shell);
        self.grant(request, shell);
    }

    fn mouse(&mut self, mouse: Mouse, shell: &mut Shell) {
        let request = self.desk.mouse(mouse, shell);
        self.grant(request, shell);
    }

    fn about(&self) -> &'static str {
        ABOUT
    }

    fn is_typing(&self) -> bool {
        self.desk.notebook.as_ref().is_some_and(|notebook| notebook.is_typing())
    }

    fn pace(&self) -> Option<Duration> {
        let is_running = self.desk.errand.is_some() || !self.is_waiting();
        is_running.then_some(if self.desk.known.in_meeting() { SPEECH } else { FOOTSTEP })
    }

    fn advance(&mut self, shell: &mut Shell) {
        if !self.is_waiting() {
            self.proceed(Run::Beat);
        } else if let Some(action) = self.desk.run_errand(shell) {
            self.act(action, shell);
        }
    }

    fn successor(mut self: Box<Self>) -> Option<Box<dyn Screen>> {
        let seat = self.seat();
        if self.session.is_over() {
            return Some(Box::new(Debrief::new(self.session, seat, self.seating)));
        }
        self.session.select(inspect::simulation(&self.session)?.agent_of(seat));
        Some(Box::new(Watch::new(self.session)))
    }

    fn leave(&mut self) -> Option<String> {
        Some(save(&self.session))
    }
}

fn role_tone(role: Role) -> Tone {
    match role {
        Role::Crewmate => Tone::Crew,
        Role::Impostor => Tone::Impostor,
    }
}

fn outcome(ending: Ending, role: Role) -> (&'static str, Tone) {
    match ending.winner() {
        Some(winner) if winner == role => ("Victory", Tone::Good),
        Some(_) => ("Defeat", Tone::Danger),
        None => ("A draw", Tone::Warning),
    }
}

/// "1 tick", "3 ticks".
fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
