//! Causes as values. `words` turns them into English, and nothing reads that English back.

use std::sync::Arc;
use std::time::Duration;

use crate::agentspeak::agent::IntentionView;
use crate::agentspeak::code::Plan;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{AgentId, Named, Ranking, Trigger};
use crate::debug::history::Entry;
use crate::debug::place::Place;
use crate::debug::time::Tick;
use crate::debug::wording::Sentence;
use crate::learn::Cell;

/// Why something happened or did not. Each reads as a clause about one agent.
#[derive(Clone)]
pub(super) enum Reason {
    Held(Held),
    Unmet(Unmet),
    /// What became of a plan.
    Plan(Arc<Plan>, Fate),
    /// Why an event led to nothing.
    Event(Trigger, Silence),
    /// Why a goal is not pursued.
    Desire(Term, Standing),
    Mail(Mail),
    /// What a learner made of the cells of a state.
    Learner(Term, Box<Verdict>),
    Remark(Remark),
    All(Vec<Reason>),
}

/// Something that was so, for the agent.
#[derive(Clone)]
pub(super) enum Held {
    Said(Sentence),
    Believed(Term),
    /// A belief that rests only on another agent's word.
    Told {
        teller: Symbol,
        belief: Term,
        sentence: Option<Sentence>,
    },
    /// A relation, an absence or an internal action.
    Test(Term),
    /// The answers of a formula that were gathered, and the first few of them.
    Members {
        formula: Term,
        /// Of a `.setof`, whose `count` is of different values.
        template: Option<Term>,
        count: usize,
        first: Vec<Reason>,
    },
    /// Two members of the list of a `.max` or a `.min`.
    Outranked {
        winner: Term,
        loser: Term,
    },
    Unconditional,
}

/// Why a condition was false.
#[derive(Clone)]
pub(super) enum Unmet {
    /// `conjunct` is a part of `formula`, with the values that it was tried with.
    Conjunct {
        formula: Term,
        conjunct: Term,
    },
    /// The formula under this `not` held.
    Negation(Term, Box<Reason>),
    NotCompared(Term),
    Chance(Term),
    /// It holds when it is tried again, so it depends on more than beliefs.
    Unrepeatable(Term),
    Error(Term, Option<String>),
    Removed(Entry, Option<Sentence>),
    NeverPerceived(Term),
    /// It rests on a setting that the run does not have.
    RuledOut(Term),
    NeverGiven(Term),
    /// The search did not go back far enough to say "never".
    NotBelieved(Term),
}

#[derive(Clone)]
pub(super) enum Fate {
    Inapplicable {
        occasion: Occasion,
        was_tried: bool,
        cause: Box<Reason>,
    },
    PassedOver(Occasion, Box<Reason>),
    /// Its trigger does not match this event.
    Mismatched(Trigger),
    /// It is only for this other event.
    IsFor(Trigger),
    ComesEarlier,
    /// This condition rests on a setting that the run does not have.
    RuledOut(Term),
    Preferred,
    Spent,
    Failed(Tick, Box<Reason>),
    /// It ran the step, for an earlier choice.
    PastStep(Entry),
    /// It ran the step for an earlier choice, and still waits for the action to finish.
    AtStep(Entry),
    /// It ran the step with other values.
    DidOther(Entry),
    /// It was chosen with other values than those asked about.
    OtherValues(Occasion, Named),
    Dropped(Tick),
    EndedOutside,
    Branched(Option<Box<Reason>>),
    EmptyLoop(Term),
    /// The step is still to come. There is no delay to name for a time that is past.
    Unfinished(Option<Delay>),
    Suspended(Box<Reason>),
}

/// An event, and when a plan was sought for it.
#[derive(Clone)]
pub(super) struct Occasion {
    pub trigger: Trigger,
    pub tick: Tick,
}

/// What keeps an intention or an event from its turn.
#[derive(Clone)]
pub(super) enum Delay {
    Own(IntentionView),
    /// This intention is inside an atomic plan.
    Atomic(IntentionView),
    Outranked {
        rival: IntentionView,
        own_priority: f64,
    },
}

#[derive(Clone)]
pub(super) enum Silence {
    Queued(Option<Delay>),
    /// `.at` raises it when the clock reads this.
    Scheduled(Duration),
    Never,
    /// It arose only after the time that the search is about.
    NotYet,
    NotLately,
    NotSince(Tick),
    Prevented(Box<Reason>),
    NoPlan {
        namesake: Option<Trigger>,
    },
    NoneApplied(usize),
    AlreadyBelieved,
    NothingRemoved,
    /// The belief has another source than the one that withdrew it.
    OtherSource,
}

#[derive(Clone)]
pub(super) enum Standing {
    /// `ahead` are the other desires that wait, and are more urgent too.
    Conflicts {
        rival: Term,
        theirs: Option<f64>,
        own: f64,
        ahead: Vec<Term>,
    },
    Blocked,
    Achieved,
    Impossible,
    Undesired(Box<Reason>),
    Ended(Entry, Box<Reason>),
    Unconditional,
    Gone,
    Dropped,
}

#[derive(Clone)]
pub(super) enum Mail {
    WrongPerformative(Message, &'static str),
    Unread(Message),
    NoneWaiting,
    /// It has been read, and waits among the events.
    Queued,
    NotAccepted(Message),
    WrongContent(Message, Term),
    WrongReceiver(Message),
    NotSent(AgentId, Box<Reason>),
    /// It was read, and came to nothing.
    Ineffective(Message, Box<Reason>),
    Late,
}

/// An action of a Q-table, as it stood in one state.
#[derive(Clone)]
pub(super) struct Valued {
    pub action: Term,
    pub cell: Cell,
}

#[derive(Clone)]
pub(super) enum Verdict {
    Chosen {
        chosen: Valued,
        rival: Option<Valued>,
        explored: bool,
        tick: Option<Tick>,
    },
    /// Nothing had been tried in the state, so the choice was blind.
    Untried(Term),
    Lost {
        wanted: Valued,
        chosen: Valued,
    },
    Explored {
        drawn: Term,
    },
    Forbidden(Term),
    /// With the most alike state that does have the action.
    NoCell(Term, Option<Term>),
}

#[derive(Clone)]
pub(super) enum Remark {
    Because(Box<Reason>),
    ChoseBecause(Arc<Plan>, Box<Reason>),
    /// Where a value that was compared came from.
    Meanwhile(Box<Reason>),
    With(Named, Box<Reason>),
    LastTime(Box<Reason>),
    /// The steps that have the action, and why they did not run.
    OtherArguments(Vec<Term>, Option<Box<Reason>>),
    /// Its context would have held with these values too, but another answer came first.
    AlsoFitted(Named),
    DidBelieve {
        belief: Term,
        with_annotations: bool,
    },
    OtherArity(Trigger),
    Ranked(Box<Ranking>),
    Did(Entry),
    /// A plan ran this step.
    Ran(Arc<Plan>, Term),
    /// It did the thing for an earlier choice of the same tick.
    JustBefore(Entry),
    /// The action that it chose instead, which may have changed what it perceives.
    LastChoice(Entry),
    /// An earlier plan for the same event.
    AppliedFirst(Arc<Plan>),
    /// A later condition of the same plan.
    AlsoLacked(Term),
    Refused(Term, String),
    /// Why the world would not have taken an action at a tick, had it been asked for.
    Objection {
        action: Term,
        tick: Tick,
        why: String,
    },
    InAnyCase(Box<Reason>),
    /// The plan that a queued event is going to get.
    WillChoose(Arc<Plan>),
    /// A condition of this plan that is false now.
    AlsoNeeds(Arc<Plan>, Term),
    /// The event that a plan would have raised, and what would have kept that from leading on.
    WouldRaise(Arc<Plan>, Trigger, Box<Reason>),
    /// The interpreter's own account of a fault.
    Fault(String),
    NoStep(Missing),
    /// Only a sub-plan of this plan, or a plan quoted in it, has the step.
    Dormant(Arc<Plan>),
    /// No step names the action, but this plan has a step that is a variable.
    OnlyByVariable(Arc<Plan>),
    /// No step names the action, and neither does the Q-table.
    NoColumn(Term),
    NotAnAction(Term, Place),
    HasPlan(Place),
    Perhaps(Symbol),
}

/// The sort of step that no plan has.
#[derive(Clone, Copy)]
pub(super) enum Missing {
    Action,
    Goal,
    /// One that posts a goal from outside that goal's own plans.
    Start,
    Removal,
}

impl Reason {
    /// Whether it is about the program alone, and so holds at every choice.
    pub fn is_in_program(&self) -> bool {
        matches!(
            self,
            Self::Remark(Remark::NoStep(_) | Remark::OtherArguments(..) | Remark::NoColumn(_))
        )
    }
    /// One reason stands for itself.
    pub fn all(reasons: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut reasons: Vec<Self> = reasons.into_iter().collect();
        if reasons.len() > 1 { Some(Self::All(reasons)) } else { reasons.pop() }
    }

    pub fn falsity(formula: &Term, conjunct: &Term) -> Self {
        Self::Unmet(Unmet::Conjunct { formula: formula.clone(), conjunct: conjunct.clone() })
    }

    pub fn said(sentence: Sentence) -> Self {
        Self::Held(Held::Said(sentence))
    }

    pub fn because(self) -> Self {
        Self::Remark(Remark::Because(self.into()))
    }

    /// The author's sentences that it is made of.
    pub fn sentences(&self) -> Vec<&Sentence> {
        match self {
            Self::Held(Held::Said(sentence) | Held::Told { sentence: Some(sentence), .. }) => {
                vec![sentence]
            }
            Self::All(reasons) => reasons.iter().flat_map(Self::sentences).collect(),
            _ => Vec::new(),
        }
    }
}
