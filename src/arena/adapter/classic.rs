//! The classic game as agents meet it. Its learner protocol is the SafeRLJ paper's: every choice is
//! asked for with `new_st(State, Reward)`.

use std::sync::LazyLock;

use super::interface::{Adapter, Choices, FieldError, Signature, within};
use crate::agentspeak::term::{Symbol, Term};
use crate::arena::learner::{Interruption, Learner, Occasion};
use crate::arena::percepts::{self, EventPercept, Fact};
use crate::arena::reward::Rewarded;
use crate::arena::scorekeeper::Decision;
use crate::arena::vocabulary::{Vocabulary, symbol, term};
use crate::game::{
    Action, ClassicRules, ClassicState, Game, GameEvent, GameView, Noticed, Question, SeatId,
    SeatSet, Situation,
};
use crate::learn::names::NEW_ST;

const PERCEPTS: &[Signature] = &[
    ("state", 1),
    ("seen", 1),
    ("advantage", 1),
    ("dispute", 2),
    ("accused", 2),
    NEW_ST.signature(),
    ("about", 1),
];

const ACTIONS: &[Signature] = &[
    ("wait", 0),
    ("report", 0),
    ("kill", 1),
    ("move", 0),
    ("look", 0),
    ("repair", 0),
    ("deceive", 0),
    ("kill", 0),
    ("agree", 0),
    ("object", 0),
    ("abstain", 0),
    ("voteForAccused", 0),
    ("voteForAccuser", 0),
    ("dontVote", 0),
    ("trust", 0),
    ("untrust", 0),
];

static STATES: LazyLock<[Symbol; 7]> =
    LazyLock::new(|| ClassicState::ALL.map(|state| Symbol::once(state.atom())));

/// A player's state, and the crewmates that its look has just found.
fn view(now: &Situation) -> (Symbol, SeatSet) {
    let GameView::Classic { state, seen } = now.view else {
        unreachable!("a classic game gives classic views")
    };
    (STATES[state as usize], seen)
}

impl Adapter for ClassicRules {
    fn check_rules(&self) -> Result<(), FieldError> {
        within("skill", self.skill, 0.0..=1.0)?;
        within("machines", self.machines, 1..=10_000)
    }

    fn percepts(&self) -> &'static [Signature] {
        PERCEPTS
    }

    fn actions(&self) -> &'static [Signature] {
        ACTIONS
    }

    fn choices(&self) -> Vec<Choices> {
        vec![("state", ClassicState::ALL.map(ClassicState::atom).into())]
    }

    fn facts(&self, now: &Situation, facts: &mut Vec<Fact>) {
        let (state, seen) = view(now);
        facts.extend((!seen.is_empty()).then(|| Fact::Seats(symbol!("seen"), seen)));
        facts.push(Fact::Atom(symbol!("state"), state));
    }

    fn event_percept(
        &self,
        names: &Vocabulary,
        me: SeatId,
        noticed: Noticed,
    ) -> Option<EventPercept> {
        let GameEvent::Accused { accuser, accused, .. } = noticed.event else {
            return percepts::shared_event(names, me, noticed);
        };
        Some(EventPercept::Signal(term!(
            "accused",
            names.seat_term(accuser),
            names.seat_term(accused)
        )))
    }

    fn question_percept(&self, names: &Vocabulary, question: Question) -> Option<Term> {
        match question {
            Question::Advantage { against } => Some(term!("advantage", names.seat_term(against))),
            Question::Dispute { accuser, accused } => {
                Some(term!("dispute", names.seat_term(accuser), names.seat_term(accused)))
            }
            _ => None,
        }
    }

    fn learner_states(&self) -> &'static [Symbol] {
        &*STATES
    }

    fn learner_state(&self, game: &Game, seat: SeatId) -> Option<Symbol> {
        Some(view(&game.situation(seat)).0)
    }

    fn learner_signal(&self, learner: &mut Learner, occasion: Occasion) -> Option<Term> {
        let own = || Term::atom(view(&learner.situation()).0);
        let state = match occasion {
            Occasion::CaughtUp => return None,
            Occasion::Asked(Question::Advantage { .. }) => {
                term!("s", own(), term!("advantageReceived"))
            }
            Occasion::Asked(Question::Dispute { .. }) => term!("s", own(), term!("reported")),
            Occasion::Asked(_) => own(),
            Occasion::Interrupted(interruption) => {
                term!("s", own(), Term::atom(interruption.cause))
            }
            Occasion::GameOver => term!("terminal"),
        };
        Some(NEW_ST.term([state, Term::number(learner.take_reward())]))
    }

    fn learner_actions_return_at_once(&self) -> bool {
        true
    }

    fn interruption(&self, me: SeatId, noticed: Noticed) -> Option<Interruption> {
        let (cause, about, right_answer) = match noticed.event {
            GameEvent::SeenWorking { seat, .. } => (symbol!("wasFixing"), seat, symbol!("trust")),
            GameEvent::Killed { killer, .. } if killer != me => {
                (symbol!("wasKilling"), killer, symbol!("untrust"))
            }
            _ => return None,
        };
        Some(Interruption { cause, about, right_answer })
    }

    fn judge(&self, game: &Game, decision: &Decision) -> Rewarded {
        // Standing still is a tactic in voyage, but here it throws a choice away.
        if decision.action == Some(Action::Pass) {
            return Rewarded::Senseless;
        }
        let crowd = STATES[ClassicState::FoundMany as usize];
        decision.judge(game, |_| decision.state == Some(crowd))
    }
}
