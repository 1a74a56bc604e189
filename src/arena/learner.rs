//! What a learner is told that other bots are not: its state and its rewards.

use super::Simulation;
use super::agent_turn::Phase;
use super::percepts::state;
use super::vocabulary::term;
use crate::agentspeak::code::Program;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::Trace;
use crate::game::{Action, GameEvent, Noticed, Question, Rules, SeatId, Stance, View};

/// Classic: why a learner must choose outside its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interruption {
    WasFixing,
    WasKilling,
    Advantage,
    Reported,
}

impl Interruption {
    pub(super) fn by(question: Question) -> Option<Self> {
        match question {
            Question::Advantage { .. } => Some(Self::Advantage),
            Question::Dispute { .. } => Some(Self::Reported),
            _ => None,
        }
    }

    /// The interruption that a sighting is for `me`, and who was seen.
    pub(super) fn of(me: SeatId, noticed: Noticed) -> Option<(Self, SeatId)> {
        match noticed.event {
            GameEvent::SeenWorking { seat, .. } => Some((Self::WasFixing, seat)),
            GameEvent::Killed { killer, .. } if killer != me => Some((Self::WasKilling, killer)),
            _ => None,
        }
    }

    fn term(self) -> Term {
        match self {
            Self::WasFixing => term!("wasFixing"),
            Self::WasKilling => term!("wasKilling"),
            Self::Advantage => term!("advantageReceived"),
            Self::Reported => term!("reported"),
        }
    }
}

/// A learner's choice, for the scorekeeper to judge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub seat: SeatId,
    /// Before the choice; `None` in voyage.
    pub stance: Option<Stance>,
    /// `None` for a change of trust, an unknown action, or no action at all.
    pub action: Option<Action>,
    pub accepted: bool,
    /// The first line of the log that the choice can have caused.
    pub log_start: usize,
}

/// A learner is a program with a plan of its own for `+new_st(_, _)` or `+reward(_)`.
pub(super) fn is_learner(program: &Program) -> bool {
    let plans = |event: Term| program.plans().relevant(TriggerKind::BeliefAdded, &event).len();
    let for_anything = plans(Term::Nil);
    plans(term!("new_st", Term::Nil, Term::Nil)).max(plans(term!("reward", Term::Nil)))
        > for_anything
}

impl Simulation {
    pub(super) fn is_learner(&self, seat: SeatId) -> bool {
        self.slots[seat.index()].spec.policy.is_some()
    }

    pub(super) fn is_classic_learner(&self, seat: SeatId) -> bool {
        self.is_learner(seat) && matches!(self.game.rules(), Rules::Classic(_))
    }

    fn stance(&self, seat: SeatId) -> Option<Stance> {
        match self.game.outlook(seat).view {
            View::Classic { stance, .. } => Some(stance),
            View::Voyage(_) => None,
        }
    }

    /// A decision that is about to be made, and so has no action yet.
    pub(super) fn decision(&self, seat: SeatId) -> Decision {
        let (stance, log_start) = (self.stance(seat), self.game.log().len());
        Decision { seat, stance, action: None, accepted: false, log_start }
    }

    fn reward(&mut self, seat: SeatId) -> Term {
        Term::number(self.scorekeeper.take(&self.game, seat))
    }

    /// `new_st(State, Reward)`, which asks a classic learner to choose.
    pub(super) fn new_state(&mut self, seat: SeatId, interruption: Option<Interruption>) -> Term {
        let stance = self.stance(seat).map(state).unwrap_or_default();
        let situation = match interruption {
            Some(interruption) => term!("s", stance, interruption.term()),
            None => stance,
        };
        term!("new_st", situation, self.reward(seat))
    }

    /// Asks a classic learner what it makes of something that it saw `who` do.
    pub(super) fn interrupt(
        &mut self,
        seat: SeatId,
        cause: Interruption,
        who: SeatId,
        trace: &mut Trace,
    ) {
        let about = term!("about", self.vocabulary.who(who));
        let signal = self.new_state(seat, Some(cause));
        let mut reasoner = self.system.reasoner(self.agent_of(seat), trace);
        reasoner.add_percept(about.clone());
        reasoner.signal(signal);
        (self.agent_turn.phase, self.agent_turn.standing) = (Phase::Reacting(cause), Some(about));
    }

    /// Judges the answer. It costs no turn, and the game does not hear of it.
    pub(super) fn react(
        &mut self,
        seat: SeatId,
        cause: Interruption,
        action: &Term,
    ) -> Result<(), String> {
        let sensible =
            if cause == Interruption::WasFixing { term!("trust") } else { term!("untrust") };
        let accepted = action.name() == sensible.name();
        let decision = Decision { accepted, ..self.decision(seat) };
        self.scorekeeper.decided(&self.game, &decision);
        self.agent_turn.phase = Phase::News;
        accepted.then_some(()).ok_or_else(|| format!("only {sensible} makes sense of what it saw"))
    }

    /// Sends a voyage learner what it has earned since it last heard, if that is anything.
    pub(super) fn tell_reward(&mut self, seat: SeatId, trace: &mut Trace) -> bool {
        if !self.is_learner(seat) || self.is_classic_learner(seat) {
            return false;
        }
        let reward = self.reward(seat);
        let is_news = reward.as_number() != Some(0.0);
        if is_news {
            self.system.reasoner(self.agent_of(seat), trace).signal(term!("reward", reward));
        }
        is_news
    }

    /// Sends a learner, living or dead, its last reward.
    pub(super) fn pay_off(&mut self, seat: SeatId, trace: &mut Trace) {
        let signal = if self.is_classic_learner(seat) {
            term!("new_st", term!("terminal"), self.reward(seat))
        } else if self.is_learner(seat) {
            term!("reward", self.reward(seat))
        } else {
            return;
        };
        self.system.reasoner(self.agent_of(seat), trace).signal(signal);
    }
}
