//! Running one mind: it takes in the news an item at a time, is asked, and answers.
//!
//! A mind is told the next thing only when it has nothing left to do about the last. So what it
//! has seen is always in its beliefs before it chooses, and costs it no turn.

use super::learner::Interruption;
use super::percepts::{Fact, News, role};
use super::simulation::{Chooser, LoopPhase, Simulation, Step};
use super::vocabulary::term;
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::game::{Ending, GameEvent, Prompt, Question, SeatId, Stall};

/// The work that a mind may do about one piece of news, or for one choice.
pub(super) const FUEL: u64 = 500_000;

/// What a reasoning cycle costs, beside a unit for each step of its queries.
const CYCLE_FUEL: u64 = 100;

/// How far the loop has got with the mind that it is attending to.
#[derive(Clone, Default)]
pub(super) struct AgentTurn {
    pub phase: Phase,
    spent: u64,
    /// A percept that holds only until the mind has answered.
    pub standing: Option<Term>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Fresh,
    News,
    /// A classic learner has seen this player work or kill, and will be asked what to make of it.
    Noticing(Interruption, SeatId),
    Reacting(Interruption),
    /// It knows the present too.
    CaughtUp,
    Asked,
    /// It did nothing when asked, and has been sent `turn` or `new_st`.
    Nudged,
}

impl AgentTurn {
    pub fn has_begun(&self) -> bool {
        self.phase != Phase::Fresh
    }
}

enum Thought {
    Idle,
    OutOfFuel,
    Cycled(Option<ActionRequest>),
}

impl Simulation {
    fn think(&mut self, agent: AgentId, trace: &mut Trace) -> Thought {
        if self.system.is_idle(agent) {
            self.agent_turn.spent = 0;
            return Thought::Idle;
        } else if self.agent_turn.spent >= FUEL {
            return Thought::OutOfFuel;
        }
        let cycle = self.system.cycle(agent, trace);
        self.agent_turn.spent += CYCLE_FUEL + cycle.work;
        Thought::Cycled(cycle.action)
    }

    /// One step towards the answer to the game's prompt.
    pub(super) fn deliberate(&mut self, prompt: Prompt, trace: &mut Trace) -> Step {
        let agent = self.agent_of(prompt.seat);
        if !matches!(self.agent_turn.phase, Phase::Asked | Phase::Nudged) {
            if let Some(step) = self.catch_up(agent, trace) {
                return step;
            } else if self.agent_turn.spent >= FUEL {
                return self.play(prompt, Err(Stall::OutOfFuel), trace).0;
            } else if let Some(request) = self.ask(prompt, trace) {
                return self.answer(prompt, request, trace);
            }
        }
        loop {
            match self.think(agent, trace) {
                Thought::Cycled(request) => {
                    let step = request.map(|request| self.answer(prompt, request, trace));
                    return Step { cycled: Some(agent), ..step.unwrap_or_default() };
                }
                Thought::Idle if self.agent_turn.phase == Phase::Asked => self.nudge(prompt, trace),
                Thought::Idle => {
                    let stall = match prompt.question {
                        Question::Turn => Stall::Idle,
                        question => Stall::Unanswered(question),
                    };
                    return self.play(prompt, Err(stall), trace).0;
                }
                Thought::OutOfFuel => return self.play(prompt, Err(Stall::OutOfFuel), trace).0,
            }
        }
    }

    /// One cycle of taking in what has happened; `None` once that is done, or the fuel is gone.
    pub(super) fn catch_up(&mut self, agent: AgentId, trace: &mut Trace) -> Option<Step> {
        if !self.agent_turn.has_begun() {
            self.agent_turn.phase = Phase::News;
            self.board(agent, trace);
        }
        loop {
            match (self.think(agent, trace), self.agent_turn.phase, self.seat_of(agent)) {
                (Thought::Cycled(request), ..) => {
                    request.into_iter().for_each(|request| self.hold(agent, request, trace));
                    return Some(Step { cycled: Some(agent), ..Step::default() });
                }
                (Thought::OutOfFuel, ..) | (_, Phase::CaughtUp, _) | (.., None) => return None,
                (_, Phase::Noticing(interruption, who), Some(seat)) => {
                    self.interrupt(seat, interruption, who, trace);
                }
                (.., Some(seat)) => {
                    self.withdraw(agent, trace);
                    self.agent_turn.phase = Phase::News;
                    if !self.tell_news(seat, trace) && !self.tell_reward(seat, trace) {
                        self.show_present(seat, trace);
                        self.agent_turn.phase = Phase::CaughtUp;
                    }
                }
            }
        }
    }

    /// One cycle of hearing how the game ended; `None` once that is done.
    pub(super) fn take_leave(
        &mut self,
        seat: SeatId,
        ending: Ending,
        trace: &mut Trace,
    ) -> Option<Step> {
        let agent = self.agent_of(seat);
        loop {
            match (self.think(agent, trace), self.agent_turn.phase) {
                (Thought::Cycled(_), _) => {
                    return Some(Step { cycled: Some(agent), ..Step::default() });
                }
                (Thought::Idle, Phase::Fresh) => {
                    self.pay_off(seat, trace);
                    self.agent_turn.phase = Phase::News;
                }
                (Thought::Idle, Phase::News) => {
                    let result = match ending.winner() {
                        Some(winner) if winner == self.game.role(seat) => term!("won"),
                        Some(_) => term!("lost"),
                        None => term!("drawn"),
                    };
                    self.system.reasoner(agent, trace).signal(term!("game_over", result));
                    self.agent_turn.phase = Phase::CaughtUp;
                }
                _ => return None,
            }
        }
    }

    /// Stops attending to a mind.
    pub(super) fn turn_away(&mut self, agent: AgentId, trace: &mut Trace) {
        self.withdraw(agent, trace);
        self.agent_turn = AgentTurn::default();
    }

    fn withdraw(&mut self, agent: AgentId, trace: &mut Trace) {
        if let Some(percept) = self.agent_turn.standing.take() {
            self.system.reasoner(agent, trace).remove_percept(&percept);
        }
    }

    /// Gives a mind its first percepts before its first cycle. A teacher's are renewed each tick.
    fn board(&mut self, agent: AgentId, trace: &mut Trace) {
        let Some(seat) = self.seat_of(agent) else {
            let learners = self.game.seats().filter(|&seat| self.is_learner(seat));
            let percepts = learners.map(|seat| term!("learner", self.vocabulary.who(seat)));
            let percepts: Vec<_> =
                percepts.chain([term!("tick", Term::number(self.game.tick()))]).collect();
            return self.system.reasoner(agent, trace).perceive(&percepts);
        };
        if !std::mem::replace(&mut self.slots[seat.index()].has_boarded, true) {
            let mut reasoner = self.system.reasoner(agent, trace);
            self.chart.iter().for_each(|percept| reasoner.add_percept(percept.clone()));
            reasoner.add_percept(term!("role", role(self.game.outlook(seat).role)));
            self.show_present(seat, trace);
        }
    }

    /// Tells the oldest thing that a seat has noticed and its mind has not heard, if there is one.
    fn tell_news(&mut self, seat: SeatId, trace: &mut Trace) -> bool {
        let (agent, is_interruptible) = (self.agent_of(seat), self.is_classic_learner(seat));
        let slot = &mut self.slots[seat.index()];
        let (log, glimpses) = (self.game.log(), self.game.glimpses(seat));
        loop {
            // A glimpse is told once its tick is over, or a meeting has cut that tick short.
            let line = log.get(slot.lines_read);
            let is_meeting =
                line.is_some_and(|line| matches!(line.event, GameEvent::MeetingCalled { .. }));
            let before = line.map_or(self.game.tick(), |line| line.tick) + u32::from(is_meeting);
            if let Some(glimpse) = glimpses.get(slot.glimpses_read).filter(|g| g.tick < before) {
                slot.glimpses_read += 1;
                self.system.reasoner(agent, trace).signal(self.vocabulary.glimpse(glimpse));
                return true;
            }
            let Some(line) = line else { return false };
            slot.lines_read += 1;
            let Some(noticed) = line.noticed_by(seat) else { continue };
            match self.vocabulary.news(seat, noticed) {
                Some(News::Signal(term)) => self.system.reasoner(agent, trace).signal(term),
                Some(News::Lasting(term)) => self.system.reasoner(agent, trace).add_percept(term),
                None => continue,
            }
            if let Some((cause, who)) = Interruption::of(seat, noticed).filter(|_| is_interruptible)
            {
                self.agent_turn.phase = Phase::Noticing(cause, who);
            }
            return true;
        }
    }

    fn show_present(&mut self, seat: SeatId, trace: &mut Trace) {
        let mut reasoner = self.system.reasoner(AgentId(seat.index() as u32), trace);
        let facts = &mut self.slots[seat.index()].facts;
        let known = facts.len();
        Fact::gather(&self.game.outlook(seat), self.game.rules(), facts);
        if matches!(self.stage, LoopPhase::Chatter { .. }) && known > 0 {
            // `tick` moves on only when the bot is asked, so that a plan for it does not act early.
            let last = facts.len() - 1;
            facts[last] = facts[known - 1];
        }
        let (old, new) = facts.split_at(known);
        for &fact in old.iter().filter(|fact| !new.contains(fact)) {
            reasoner.remove_percept(&self.vocabulary.fact(self.game.map(), fact));
        }
        for &fact in new.iter().filter(|fact| !old.contains(fact)) {
            reasoner.add_percept(self.vocabulary.fact(self.game.map(), fact));
        }
        facts.drain(..known);
    }

    /// Deals with an action that is asked for while the game is not asking.
    fn hold(&mut self, agent: AgentId, request: ActionRequest, trace: &mut Trace) {
        let outcome = match (self.seat_of(agent), self.agent_turn.phase) {
            (Some(seat), Phase::Reacting(cause)) => self.react(seat, cause, &request.action),
            (Some(seat), _) => return self.slots[seat.index()].held.push_back(request),
            (None, _) => Err("a teacher has no seat, and cannot act".into()),
        };
        self.system.reasoner(agent, trace).finish_action(&request, outcome);
    }

    /// Puts the question, unless the mind has asked for a suitable action already.
    fn ask(&mut self, prompt: Prompt, trace: &mut Trace) -> Option<ActionRequest> {
        let mut reasoner = self.system.reasoner(AgentId(prompt.seat.index() as u32), trace);
        let slot = &mut self.slots[prompt.seat.index()];
        // An action is not kept for an intention that has since been dropped or suspended.
        slot.held.retain(|request| {
            let is_wanted = reasoner.still_wants(request);
            if !is_wanted {
                reasoner.finish_action(request, Err("its intention was set aside first".into()));
            }
            is_wanted
        });
        self.agent_turn.phase = Phase::Asked;
        self.agent_turn.standing = self.vocabulary.question(prompt.question);
        if let Some(percept) = &self.agent_turn.standing {
            reasoner.add_percept(percept.clone());
            let action = |request: &ActionRequest| self.vocabulary.action(&request.action);
            let suits = |request| action(request).is_some_and(|a| a.suits(prompt.question));
            let found = slot.held.iter().position(suits)?;
            return slot.held.remove(found);
        }
        if let Some((request, outcome)) = slot.unfinished.take() {
            reasoner.finish_action(&request, outcome);
        }
        slot.held.pop_front()
    }

    fn nudge(&mut self, prompt: Prompt, trace: &mut Trace) {
        self.agent_turn.phase = Phase::Nudged;
        let signal = if self.is_classic_learner(prompt.seat) {
            self.new_state(prompt.seat, Interruption::by(prompt.question))
        } else if prompt.question == Question::Turn {
            term!("turn")
        } else {
            return;
        };
        self.system.reasoner(self.agent_of(prompt.seat), trace).signal(signal);
    }

    fn answer(&mut self, prompt: Prompt, request: ActionRequest, trace: &mut Trace) -> Step {
        let agent = self.agent_of(prompt.seat);
        let cause = Chooser::Agent { agent, request: request.id };
        let action = self.vocabulary.action(&request.action).ok_or(Stall::UnknownAction);
        let (step, outcome) = self.play(prompt, action.map(|action| (action, cause)), trace);
        if prompt.question == Question::Turn && !self.is_classic_learner(prompt.seat) {
            self.slots[prompt.seat.index()].unfinished = Some((request, outcome));
        } else {
            self.system.reasoner(agent, trace).finish_action(&request, outcome);
        }
        step
    }
}
