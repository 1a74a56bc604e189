//! One agent's turn: it is told what has happened an event at a time, is asked, and answers.
//!
//! An agent is told the next event only when it has nothing left to do about the last. So what it
//! has seen is always in its beliefs before it chooses, and costs it no turn.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use super::adapter::{Adapter, adapter};
use super::hearing::Hearing;
use super::learner::{Interruption, Learner, Occasion};
use super::loader::AgentSpec;
use super::percepts::{self, EventPercept, Fact, FactTerms, place_of};
use super::scorekeeper::{Decision, Scorekeeper};
use super::vocabulary::{Vocabulary, symbol, term};
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::system::System;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::game::{Action, Ending, Game, GameEvent, Logged, Question, Rules, SeatId, Stall};

/// The work that an agent may do about one event, or for one choice.
pub(super) const FUEL: u64 = 500_000;

/// What a reasoning cycle costs, beside a unit for each step of its queries.
pub(super) const CYCLE_FUEL: u64 = 100;

/// What the loop keeps for one agent from turn to turn.
#[derive(Clone)]
pub(super) struct AgentSlot {
    pub spec: Arc<AgentSpec>,
    pub is_human: bool,
    /// Whether the agent is to make the human's next choice.
    pub stands_in: bool,
    /// Whether it made the last.
    pub stood_in: bool,
    /// Whether it has had its first percepts.
    pub has_started: bool,
    /// How much of the game's log, and of its own sightings, it has been told.
    lines_read: usize,
    sightings_read: usize,
    hearing: Hearing,
    /// The percepts that hold, `tick` last.
    facts: Vec<Fact>,
    /// Kept for its memory.
    next_facts: Vec<Fact>,
    /// Actions that it requested while the game was not asking, kept for its next choice.
    pub held: VecDeque<ActionRequest>,
    /// Its last turn's action, whose intention waits until its next turn.
    pub unfinished: Option<(ActionRequest, Result<(), String>)>,
    pub forced: Option<Action>,
    /// The first action that it asked for and the game does not know.
    pub first_unknown_action: Option<Term>,
    /// In the whole game.
    pub fuel_spent: u64,
}

impl AgentSlot {
    pub fn new(spec: Arc<AgentSpec>, rules: &Rules) -> Self {
        Self {
            hearing: Hearing::new(rules, spec.follows_arguments),
            spec,
            is_human: false,
            stands_in: false,
            stood_in: false,
            has_started: false,
            lines_read: 0,
            sightings_read: 0,
            facts: Vec::with_capacity(8),
            next_facts: Vec::with_capacity(8),
            held: VecDeque::new(),
            unfinished: None,
            forced: None,
            first_unknown_action: None,
            fuel_spent: 0,
        }
    }
}

/// How far the agent that is running has got in its turn.
#[derive(Clone, Default)]
pub(super) struct AgentTurn {
    phase: Phase,
    fuel_spent: u64,
    /// A percept that holds only until the agent has answered.
    question_percept: Option<Term>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    NotBegun,
    ReceivingEvents,
    /// A learner has been told of an event, and will next be asked about it.
    InterruptionDue(Interruption),
    Interrupted(Interruption),
    /// It has had every event, and the percepts of the present.
    CaughtUp,
    Asked,
    /// It did nothing when asked, and has been sent `turn` or a learner's signal.
    Signalled,
}

impl AgentTurn {
    pub fn has_begun(&self) -> bool {
        self.phase != Phase::NotBegun
    }

    pub fn end(&mut self, agent: AgentId, system: &mut System, trace: &mut Trace) {
        system.keep_point(agent, trace);
        self.remove_question(agent, system, trace);
        *self = Self::default();
    }

    fn remove_question(&mut self, agent: AgentId, system: &mut System, trace: &mut Trace) {
        if let Some(percept) = self.question_percept.take() {
            system.keep_point(agent, trace);
            system.reasoner(agent, trace).remove_percept(&percept);
        }
    }
}

/// What came of one step towards an answer.
pub(super) enum Reply {
    /// It ran a cycle, which may have requested an action.
    Cycled(Option<ActionRequest>),
    /// It had requested a suitable action before it was asked.
    Held(ActionRequest),
    Stalled(Stall),
}

enum Cycle {
    Idle,
    OutOfFuel,
    Ran(Option<ActionRequest>),
}

/// How much an agent reasons in one step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    OneCycle,
    /// Until it acts or stops. The run is the same, for a host that looks at none of its steps.
    ManyCycles,
}

/// Runs one agent for one step. It can read the game, but not change it.
pub(super) struct AgentRunner<'a> {
    pub agent: AgentId,
    /// `None` for a teacher.
    pub seat: Option<SeatId>,
    pub slot: &'a mut AgentSlot,
    pub turn: &'a mut AgentTurn,
    pub game: &'a Game,
    pub system: &'a mut System,
    pub scorekeeper: &'a mut Scorekeeper,
    pub names: &'a Vocabulary,
    pub initial_percepts: &'a [Term],
    pub fact_terms: &'a mut FactTerms,
    pub pace: Pace,
    pub is_between_ticks: bool,
    pub trace: &'a mut Trace,
}

impl<'a> AgentRunner<'a> {
    /// One step towards the answer to the game's question.
    pub fn answer(&mut self, question: Question) -> Reply {
        if !matches!(self.turn.phase, Phase::Asked | Phase::Signalled) {
            if self.catch_up() {
                return Reply::Cycled(None);
            } else if self.turn.fuel_spent >= FUEL {
                return Reply::Stalled(Stall::OutOfFuel);
            } else if let Some(request) = self.ask(question) {
                return Reply::Held(request);
            }
        }
        loop {
            match self.cycle() {
                Cycle::Ran(request) => return Reply::Cycled(request),
                Cycle::Idle if self.turn.phase == Phase::Asked => self.signal_question(question),
                Cycle::Idle if question == Question::Turn => return Reply::Stalled(Stall::Idle),
                Cycle::Idle => return Reply::Stalled(Stall::Unanswered(question)),
                Cycle::OutOfFuel => return Reply::Stalled(Stall::OutOfFuel),
            }
        }
    }

    /// Runs one cycle on what has happened. False once nothing is left, or the fuel is gone.
    pub fn catch_up(&mut self) -> bool {
        if !self.turn.has_begun() {
            self.turn.phase = Phase::ReceivingEvents;
            self.send_first_percepts();
        }
        loop {
            match (self.cycle(), self.turn.phase, self.seat) {
                (Cycle::Ran(request), ..) => {
                    request.into_iter().for_each(|request| self.handle_unasked_action(request));
                    return true;
                }
                (Cycle::OutOfFuel, ..) | (_, Phase::CaughtUp, _) | (.., None) => return false,
                (_, Phase::InterruptionDue(interruption), _) => self.interrupt(interruption),
                (.., Some(seat)) => {
                    self.turn.remove_question(self.agent, self.system, self.trace);
                    self.turn.phase = Phase::ReceivingEvents;
                    if !self.send_next_event(seat) && !self.signal_learner(Occasion::CaughtUp) {
                        self.update_facts(seat);
                        self.turn.phase = Phase::CaughtUp;
                    }
                }
            }
        }
    }

    /// Runs one cycle on how the game ended. False once nothing is left.
    pub fn announce_ending(&mut self, seat: SeatId, ending: Ending) -> bool {
        loop {
            match (self.cycle(), self.turn.phase) {
                (Cycle::Ran(_), _) => return true,
                (Cycle::Idle, Phase::NotBegun) => {
                    self.signal_learner(Occasion::GameOver);
                    self.turn.phase = Phase::ReceivingEvents;
                }
                (Cycle::Idle, Phase::ReceivingEvents) => {
                    self.signal(percepts::game_over(ending, self.game.role(seat)));
                    self.turn.phase = Phase::CaughtUp;
                }
                _ => return false,
            }
        }
    }

    fn adapter(&self) -> &'a dyn Adapter {
        adapter(self.game.rules())
    }

    #[inline(always)]
    fn cycle(&mut self) -> Cycle {
        loop {
            if self.system.is_idle(self.agent) {
                self.turn.fuel_spent = 0;
                self.system.keep_point(self.agent, self.trace);
                return Cycle::Idle;
            } else if self.turn.fuel_spent >= FUEL {
                return Cycle::OutOfFuel;
            }
            let cycle = self.system.cycle(self.agent, self.trace);
            self.turn.fuel_spent += CYCLE_FUEL + cycle.work;
            self.slot.fuel_spent += CYCLE_FUEL + cycle.work;
            if cycle.action.is_some() || self.pace == Pace::OneCycle {
                return Cycle::Ran(cycle.action);
            }
        }
    }

    fn signal(&mut self, signal: Term) {
        self.system.reasoner(self.agent, self.trace).signal(signal);
    }

    fn add_percept(&mut self, percept: Term) {
        self.system.reasoner(self.agent, self.trace).add_percept(percept);
    }

    /// Whether this is a learner, and its game has a signal for the occasion.
    fn signal_learner(&mut self, occasion: Occasion) -> bool {
        let game = self.game;
        let learner = self.seat.and_then(|seat| Learner::at(seat, game, self.scorekeeper));
        let signal =
            learner.and_then(|mut it| adapter(game.rules()).learner_signal(&mut it, occasion));
        signal.map(|signal| self.signal(signal)).is_some()
    }

    /// A player's come before its first cycle. A teacher's are renewed each tick.
    fn send_first_percepts(&mut self) {
        let Some(seat) = self.seat else {
            let learners = self.game.seats().filter(|&seat| self.scorekeeper.is_learner(seat));
            let percepts = learners.map(|seat| term!("learner", self.names.seat_term(seat)));
            let percepts: Vec<_> =
                percepts.chain([term!("tick", Term::number(self.game.tick()))]).collect();
            return self.system.reasoner(self.agent, self.trace).perceive(&percepts);
        };
        if !std::mem::replace(&mut self.slot.has_started, true) {
            let follows_arguments = self.slot.spec.follows_arguments;
            let own = self.adapter().seat_percepts(self.names, self.game, seat, follows_arguments);
            let mut reasoner = self.system.reasoner(self.agent, self.trace);
            own.into_iter().for_each(|percept| reasoner.add_percept(percept));
            self.initial_percepts.iter().for_each(|percept| reasoner.add_percept(percept.clone()));
            reasoner.add_percept(term!("role", percepts::role(self.game.situation(seat).role)));
            self.update_facts(seat);
        }
    }

    /// Sends the oldest thing that the seat has noticed and its agent has not been told, if any.
    fn send_next_event(&mut self, seat: SeatId) -> bool {
        let sightings =
            if self.slot.hearing.takes_record { &[] } else { self.game.sightings(seat) };
        let (log, stale) = (self.game.log(), self.slot.hearing.take_stale());
        if !stale.is_empty() {
            let mut reasoner = self.system.reasoner(self.agent, self.trace);
            stale.iter().for_each(|percept| reasoner.remove_percept(percept));
            return true;
        }
        loop {
            if let Some(signal) = self.slot.hearing.signals.pop_front() {
                self.signal(signal);
                return true;
            }
            if self.slot.sightings_read == sightings.len() {
                // Most lines tell a seat nothing.
                let is_news = |line: &Logged| line.noticed_by(seat).is_some();
                let unread = &log[self.slot.lines_read..];
                self.slot.lines_read += unread.iter().position(is_news).unwrap_or(unread.len());
            }
            // A sighting is sent once its tick is over, or a meeting has cut that tick short.
            let line = log.get(self.slot.lines_read);
            let is_meeting =
                line.is_some_and(|line| matches!(line.event, GameEvent::MeetingCalled { .. }));
            let before = line.map_or(self.game.tick(), |line| line.tick) + u32::from(is_meeting);
            if let Some(seen) =
                sightings.get(self.slot.sightings_read).filter(|it| it.tick < before)
            {
                self.slot.sightings_read += 1;
                self.signal(percepts::sighting(self.names, seen));
                return true;
            }
            let Some(line) = line else { return false };
            self.slot.lines_read += 1;
            let Some(noticed) = line.noticed_by(seat) else { continue };
            let heard = self.slot.hearing.hear(self.game, self.names, seat, &noticed.event);
            for percept in heard {
                self.system.reasoner(self.agent, self.trace).add_percept(percept.clone());
            }
            let has_heard = !heard.is_empty();
            match self.adapter().event_percept(self.names, seat, noticed) {
                Some(EventPercept::Signal(term)) => self.signal(term),
                Some(EventPercept::Persistent(term)) => self.add_percept(term),
                None if has_heard => {}
                None => continue,
            }
            if self.scorekeeper.is_learner(seat)
                && let Some(interruption) = self.adapter().interruption(seat, noticed)
            {
                self.turn.phase = Phase::InterruptionDue(interruption);
            }
            return true;
        }
    }

    /// Removes the percepts that no longer hold, and adds the new ones, `tick` last.
    fn update_facts(&mut self, seat: SeatId) {
        let (now, adapter) = (self.game.situation(seat), self.adapter());
        let AgentSlot { facts: old, next_facts: facts, .. } = &mut *self.slot;
        // `tick` moves on only when the bot is asked, so that a plan for it does not act early.
        let old_tick = old.last().copied().filter(|_| self.is_between_ticks);
        facts.push(Fact::Room(symbol!("room"), now.room));
        facts.push(Fact::Progress(symbol!("progress"), now.progress));
        adapter.facts(&now, facts);
        facts.push(old_tick.unwrap_or(Fact::Number(symbol!("tick"), now.tick)));

        let mut reasoner = self.system.reasoner(self.agent, self.trace);
        let (names, map) = (self.names, self.game.map());
        let (mut is_new, mut expected) = (SmallVec::<[bool; 64]>::from_elem(true, facts.len()), 0);
        for fact in old.iter() {
            match place_of(fact, facts, expected) {
                Some(place) => (is_new[place], expected) = (false, place + 1),
                None => reasoner.remove_percept(&self.fact_terms.sent(fact, names, map)),
            }
        }
        for (fact, _) in facts.iter().zip(&is_new).filter(|(_, is_new)| **is_new) {
            reasoner.add_percept(self.fact_terms.share(fact, names, map));
        }
        std::mem::swap(old, facts);
        facts.clear();
    }

    fn interrupt(&mut self, interruption: Interruption) {
        let about = term!("about", self.names.seat_term(interruption.about));
        self.add_percept(about.clone());
        self.signal_learner(Occasion::Interrupted(interruption));
        self.turn.phase = Phase::Interrupted(interruption);
        self.turn.question_percept = Some(about);
    }

    fn handle_unasked_action(&mut self, request: ActionRequest) {
        let outcome = match (self.seat, self.turn.phase) {
            (Some(seat), Phase::Interrupted(Interruption { right_answer, .. })) => {
                let accepted = request.action.name() == Some(right_answer);
                let state = self.adapter().learner_state(self.game, seat);
                let decision = Decision { accepted, ..Decision::new(self.game, seat, state) };
                let outcome = self.adapter().judge(self.game, &decision);
                self.scorekeeper.record(self.game, &decision, outcome);
                self.turn.phase = Phase::ReceivingEvents;
                accepted
                    .then_some(())
                    .ok_or_else(|| format!("only {right_answer} makes sense of what it saw"))
            }
            (Some(_), _) => return self.slot.held.push_back(request),
            (None, _) => Err("a teacher has no seat, and cannot act".into()),
        };
        self.system.reasoner(self.agent, self.trace).finish_action(&request, outcome);
    }

    /// Puts the question, and gives a suitable action if the agent has requested one already.
    fn ask(&mut self, question: Question) -> Option<ActionRequest> {
        self.turn.phase = Phase::Asked;
        self.turn.question_percept = self.adapter().question_percept(self.names, question);
        let mut reasoner = self.system.reasoner(self.agent, self.trace);
        // An action is not kept for an intention that has since been dropped or suspended.
        self.slot.held.retain(|request| {
            let is_wanted = reasoner.still_wants(request);
            if !is_wanted {
                reasoner.finish_action(request, Err("its intention was set aside first".into()));
            }
            is_wanted
        });
        if let Some(percept) = &self.turn.question_percept {
            reasoner.add_percept(percept.clone());
            let action = |request: &ActionRequest| self.names.action(&request.action);
            let suits = |request| action(request).is_some_and(|it| it.suits(question));
            let found = self.slot.held.iter().position(suits)?;
            return self.slot.held.remove(found);
        }
        if let Some((request, outcome)) = self.slot.unfinished.take() {
            reasoner.finish_action(&request, outcome);
        }
        self.slot.held.pop_front()
    }

    fn signal_question(&mut self, question: Question) {
        self.turn.phase = Phase::Signalled;
        if !self.signal_learner(Occasion::Asked(question)) && question == Question::Turn {
            self.signal(term!("turn"));
        }
    }
}
