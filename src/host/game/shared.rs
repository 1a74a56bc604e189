//! A shared game's clock, what its people ask of it, and what each is shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::person::{People, Person, play_turn};
use super::setup::reopen;
use super::steps::Halt;
use crate::arena::{GameRunner, inspect};
use crate::debug::{Input, ReadOnlyRun, Session};
use crate::files::Diagnostics;
use crate::game::analysis::Knowledge;
use crate::game::{Action, Game, Prompt, PublicView, SeatId, SeatSet, Tick};
use crate::host::countdown::Countdown;
use crate::host::saved::SavedGame;
use crate::tui::table::{
    Clock, Finished, Hearers, MemberId, Round, Seated, Shared, Step, Timers, person,
};
use crate::tui::{GameSession, Plan};

/// In ticks, the time to read a briefing, and a verdict.
const BRIEFING: u32 = 8;
const VERDICT: u32 = 4;
/// A line stays the latest for a quarter of a tick, and a tick for every so many letters.
const LETTERS_A_TICK: u32 = 80;
/// A longer tick leaves no more time to read a line, or for the bots to think.
const USUAL_TICK: Duration = Duration::from_secs(2);
/// The longest notice that a bot is about to stand in.
const IDLE_WARNING: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
enum Timer {
    /// Nobody who could play is connected.
    Paused,
    /// Somebody has come back, and the others are waited for.
    Gathering(Countdown),
    Running(Countdown),
    /// A step has been played, and is shown at this time however long the bots took to think.
    Settling(Instant),
}

pub(in crate::host) struct SharedGame {
    session: GameSession,
    people: People,
    timers: Timers,
    /// `None` once the game is over.
    halt: Option<Halt>,
    timer: Timer,
    questions: u64,
    running: Duration,
    /// The time up to which `running` has been counted.
    counted: Instant,
    public: Shared<PublicView>,
    known: BTreeMap<SeatId, Shared<Knowledge>>,
}

impl SharedGame {
    /// It has no people yet, and stands still until it is told who is here.
    pub(in crate::host) fn new(session: GameSession, timers: Timers, now: Instant) -> Self {
        let game = session.simulation().game();
        Self {
            halt: Halt::at(game).map(Halt::lengthened),
            public: game.public_view().into(),
            session,
            people: People::new(),
            timers,
            timer: Timer::Paused,
            questions: 0,
            running: Duration::ZERO,
            counted: now,
            known: BTreeMap::new(),
        }
    }

    pub(in crate::host) fn resume(
        saved: &SavedGame,
        name: impl Fn(MemberId) -> String,
        timers: Timers,
        now: Instant,
    ) -> Result<Self, Diagnostics> {
        let mut shared = Self::new(reopen(saved)?, timers, now);
        for &(member, seat) in &saved.seats {
            shared.people.insert(seat, Person::new(member, name(member), shared.game(), now));
        }
        shared.look();
        if shared.halt.is_none() {
            shared.timer = Timer::Settling(now);
        }
        Ok(shared)
    }

    pub(in crate::host) fn saved(&self) -> Result<SavedGame, Diagnostics> {
        let seats = self.people.iter().map(|(&seat, person)| (person.member, seat)).collect();
        Ok(SavedGame { seats, recording: self.session.0.recording()? })
    }

    fn game(&self) -> &Game {
        self.session.simulation().game()
    }

    pub(in crate::host) fn seat_of(&self, member: MemberId) -> Option<SeatId> {
        self.people.iter().find(|(_, person)| person.member == member).map(|(&seat, _)| seat)
    }

    /// The bots' seats that are not known to be out of the game.
    fn free_seats(&self) -> SeatSet {
        self.public.aboard() - self.people.keys().copied().collect()
    }

    pub(in crate::host) fn has_free_seat(&self) -> bool {
        !self.free_seats().is_empty()
    }

    /// Gives each a bot's seat, by lot, for as long as there is one.
    pub(in crate::host) fn seat(
        &mut self,
        newcomers: Vec<(MemberId, String)>,
        lot: u64,
        now: Instant,
    ) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(lot);
        for (member, name) in newcomers {
            let Some(seat) = self.free_seats().iter().choose(&mut rng) else { break };
            let input = Input::JoinSeat(inspect::agent_of(seat));
            self.session.apply_input(input).expect("the seat is one of this game's");
            self.people.insert(seat, Person::new(member, name, self.game(), now));
        }
        self.look();
    }

    /// Takes note of which of those who may play are connected.
    pub(in crate::host) fn set_company(&mut self, here: &BTreeSet<MemberId>, now: Instant) {
        for person in self.people.values_mut() {
            if !std::mem::replace(&mut person.is_connected, here.contains(&person.member)) {
                person.hear(now);
            }
        }
        match self.timer {
            Timer::Settling(_) => {}
            _ if here.is_empty() => self.timer = Timer::Paused,
            Timer::Running(_) => self.go_on_if_ready(now),
            _ if self.people.values().all(|person| person.is_connected) => self.start_step(now),
            Timer::Paused => {
                self.timer = Timer::Gathering(Countdown::new(now, self.timers.patience()))
            }
            Timer::Gathering(_) => {}
        }
    }

    fn person(&mut self, seat: SeatId) -> &mut Person {
        self.people.get_mut(&seat).expect("the seat is a person's")
    }

    pub(in crate::host) fn hear(&mut self, seat: SeatId, now: Instant) {
        self.person(seat).hear(now);
    }

    /// A choice that comes just too late for its tick counts for the next, if it is still legal.
    pub(in crate::host) fn choose(&mut self, seat: SeatId, plan: Plan, now: Instant) {
        let Some(question) = self.known[&seat].now().question else { return };
        match (self.game().check_answer(Prompt { seat, question }, plan.action), plan.action) {
            (Ok(()), _) => self.person(seat).plan = Some(plan),
            (Err(why), Action::Say(_)) => {
                self.person(seat).note = Some(format!("You cannot say that: {why}."))
            }
            (Err(_), _) => return,
        }
        if plan.listens && self.step() == Step::Floor {
            self.set_ready(seat, now);
        }
    }

    pub(in crate::host) fn withdraw(&mut self, seat: SeatId) {
        let person = self.person(seat);
        (person.plan, person.is_ready) = (None, false);
    }

    pub(in crate::host) fn set_agreement(&mut self, seat: SeatId, agrees: bool) {
        self.person(seat).agrees = agrees;
    }

    /// Choosing never shortens a step. Only saying so does, and nobody is told who has.
    pub(in crate::host) fn set_ready(&mut self, seat: SeatId, now: Instant) {
        let is_asked = self.known[&seat].now().question.is_some();
        match (self.timer, self.step(), self.people[&seat].plan) {
            (Timer::Running(_), Step::Tick, _) => return,
            (Timer::Running(_), Step::Ballot, None) if is_asked => {
                return self.person(seat).note = Some("Make your choice first.".to_owned());
            }
            _ => self.person(seat).is_ready = true,
        }
        self.go_on_if_ready(now);
    }

    /// It waits for the one who is to reply, if any. Otherwise it waits for those who are not known
    /// to be dead, or if none of them is present, for the rest.
    fn go_on_if_ready(&mut self, now: Instant) {
        let present = || self.people.iter().filter(|(_, person)| person.is_present());
        let aboard = self.public.aboard();
        let is_any_aboard = present().any(|(&seat, _)| aboard.contains(seat));
        let is_awaited = |seat: SeatId| match self.replier() {
            Some(replier) => seat == replier,
            None => aboard.contains(seat) || !is_any_aboard,
        };
        let mut awaited = present().filter(|(seat, _)| is_awaited(**seat)).peekable();
        if awaited.peek().is_some() && awaited.all(|(_, person)| person.is_ready) {
            self.end_wait(now);
        }
    }

    /// The bots play every seat to the end.
    pub(in crate::host) fn finish(&mut self, now: Instant) {
        for person in self.people.values_mut() {
            (person.plan, person.is_away) = (None, true);
        }
        while self.game().prompt().is_some() {
            play_turn(&mut self.session, &mut self.people);
        }
        (self.halt, self.timer) = (None, Timer::Settling(now));
        self.look();
    }

    pub(in crate::host) fn due(&self) -> Option<Instant> {
        match self.timer {
            Timer::Paused => None,
            Timer::Gathering(countdown) | Timer::Running(countdown) => Some(countdown.due()),
            Timer::Settling(until) => Some(until),
        }
    }

    /// While it is, nothing of it may be shown.
    pub(in crate::host) fn is_settling(&self) -> bool {
        matches!(self.timer, Timer::Settling(_))
    }

    pub(in crate::host) fn is_over(&self) -> bool {
        self.halt.is_none()
    }

    /// Does what is [`due`](Self::due).
    pub(in crate::host) fn advance(&mut self, now: Instant) {
        let step = self.step();
        match &mut self.timer {
            Timer::Paused => {}
            Timer::Settling(_) => self.start_step(now),
            Timer::Gathering(countdown) | Timer::Running(countdown) => {
                let (due, is_up) = (countdown.due(), countdown.update(now));
                if matches!(self.timer, Timer::Running(_)) && (is_up || step != Step::LongTick) {
                    self.running += due - std::mem::replace(&mut self.counted, due);
                }
                let patience = self.timers.idle - (self.timers.idle / 4).min(IDLE_WARNING);
                for person in self.people.values_mut() {
                    person.is_idle = step != Step::Reading && now - person.last_heard >= patience;
                }
                if is_up {
                    self.end_wait(now);
                }
            }
        }
    }

    fn step(&self) -> Step {
        self.halt.map_or(Step::Tick, |halt| halt.step)
    }

    fn replier(&self) -> Option<SeatId> {
        self.halt?.replier
    }

    fn start_step(&mut self, now: Instant) {
        let Timers { tick, speech, vote, .. } = self.timers;
        let aboard = self.public.aboard();
        let has_people = self.people.keys().any(|&seat| aboard.contains(seat));
        let said = self.public.meetings.last().and_then(|record| record.lines.last());
        let letters = said.map_or(0, |line| line.words.chars().count()) as u32;
        let length = match (self.step(), has_people) {
            (Step::Reading, _) => {
                tick.min(USUAL_TICK) * (LETTERS_A_TICK / 4 + letters) / LETTERS_A_TICK
            }
            (Step::LongTick, _) if self.public.scene.tick <= 1 => tick * BRIEFING,
            (Step::LongTick, _) => tick * VERDICT,
            (Step::Tick, true) | (Step::Floor | Step::Ballot, false) => tick,
            (Step::Tick, false) => tick / 4,
            (Step::Floor, true) => speech,
            (Step::Ballot, true) => vote,
        };
        let has_read = self.step() == Step::LongTick || !self.is_settling();
        for person in self.people.values_mut() {
            person.is_ready = false;
            if has_read {
                (person.is_idle, person.last_heard) = (false, now);
            }
        }
        (self.timer, self.counted) = (Timer::Running(Countdown::new(now, length)), now);
    }

    fn end_wait(&mut self, now: Instant) {
        let (Timer::Running(_), Some(halt)) = (self.timer, self.halt) else {
            return self.start_step(now);
        };
        let was_asked =
            |seat| halt.step != Step::Reading && halt.replier.is_none_or(|it| it == seat);
        for (_, person) in self.people.iter_mut().filter(|(seat, _)| was_asked(**seat)) {
            person.is_away |= person.plan.is_none() && now - person.last_heard >= self.timers.idle;
        }
        self.halt = halt.play(&mut self.session, &mut self.people);
        if self.step() != Step::Reading {
            self.questions += 1;
            let is_talk = self.step() == Step::Floor;
            for person in self.people.values_mut() {
                let is_statement = |plan: &Plan| matches!(plan.action, Action::Say(_));
                let unsaid = person.plan.take().filter(is_statement);
                if is_talk {
                    person.plan = unsaid;
                } else if unsaid.is_some() {
                    person.note = Some("The talk ended before your turn to speak came.".to_owned());
                }
            }
        }
        self.look();
        self.drop_lapsed_statements();
        self.timer = Timer::Settling(now + self.timers.tick.min(USUAL_TICK) / 20);
    }

    /// Another's line may have said it, or answered it.
    fn drop_lapsed_statements(&mut self) {
        let game = self.session.simulation().game();
        for (&seat, person) in &mut self.people {
            if let Some(Plan { action: action @ Action::Say(_), .. }) = person.plan
                && let Some(question) = self.known[&seat].now().question
                && let Err(why) = game.check_answer(Prompt { seat, question }, action)
            {
                (person.plan, person.note) =
                    (None, Some(format!("You can no longer say that: {why}.")));
            }
        }
    }

    /// Makes the views of the game as it now stands, with the people's names among the cast.
    fn look(&mut self) {
        let (simulation, game) = (self.session.simulation(), self.game());
        let mut public = game.public_view();
        for (seat, Person { name, .. }) in &self.people {
            public.cast[seat.index()] = Some(Arc::new(person(name)));
        }
        let known = self.people.keys().map(|&seat| {
            let question = self.halt.and_then(|halt| halt.question_for(game, seat));
            let mut known = simulation.seat_view_asking(seat, question).into_knowledge();
            (known.is_shared, known.observation.cast) = (true, public.cast.clone());
            (seat, known.into())
        });
        self.known = known.collect();
        self.public = public.into();
    }

    pub(in crate::host) fn take_notes(&mut self) -> impl Iterator<Item = (MemberId, String)> {
        self.people.values_mut().filter_map(|person| Some((person.member, person.note.take()?)))
    }

    pub(in crate::host) fn is_dead(&self, member: MemberId) -> bool {
        self.seat_of(member).is_some_and(|seat| !self.game().living().contains(seat))
    }

    /// Who would hear this member, its seat and the tick, if it may talk.
    pub(in crate::host) fn voice(&self, member: MemberId) -> Option<(Hearers, (SeatId, Tick))> {
        let place = (self.seat_of(member)?, self.game().tick());
        match self.is_dead(member) {
            true => Some((Hearers::TheDead, place)),
            false => self.halt?.is_meeting().then_some((Hearers::Everyone, place)),
        }
    }

    pub(in crate::host) fn round(&self, number: u64, member: MemberId, may_play: bool) -> Round {
        let seat = self.seat_of(member).map(|seat| {
            let Person { plan, is_ready, is_idle, is_away, agrees, .. } = self.people[&seat];
            let (known, choice) = (self.known[&seat].clone(), plan.map(|plan| plan.action));
            Seated { known, choice, is_ready, is_idle, is_away, agrees }
        });
        let (seconds_left, is_held) = match self.timer {
            Timer::Running(countdown) => (countdown.seconds_left(), false),
            Timer::Gathering(countdown) => (countdown.seconds_left(), true),
            Timer::Paused | Timer::Settling(_) => (0, true),
        };
        let missing = self.people.values().filter(|person| is_held && !person.is_connected);
        Round {
            number,
            step: self.step(),
            replier: self.replier(),
            questions: self.questions,
            clock: Clock { seconds_left, running: self.running },
            missing: missing.map(|person| person.name.clone()).collect(),
            public: self.public.clone(),
            may_take_seat: may_play && seat.is_none() && self.has_free_seat(),
            seat,
        }
    }

    /// What everyone may see of a game that is over, and its session.
    pub(in crate::host) fn into_finished(mut self) -> (Finished, Session) {
        // The bots are still to be told the result.
        self.session.run_until_blocked();
        let people = self.known.into_iter().map(|(seat, known)| (self.people[&seat].member, known));
        let run = ReadOnlyRun::of(&self.session.0);
        (Finished { run, public: self.public, people: people.collect() }, self.session.0)
    }
}
