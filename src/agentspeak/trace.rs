//! What the reasoning cycle reports about itself.
//!
//! A trace that is off costs a branch, and one that is on never changes a run. Every id comes from
//! a counter that runs either way, so a run that is repeated with the trace on has the same ids.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::agent::Agent;
use super::code::{Plan, Rule, Strategy};
use super::fault::Failure;
use super::points::{Interest, PointKeeper, Points, Stage};
use super::system::{Message, Platform};
use super::term::{Location, Symbol, Term, TriggerKind};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $number);
    )*};
}

ids! {
    /// An agent's place in its system, in order of creation. It is never reused.
    AgentId(u32);
    /// An event of one agent. The frame that handles an event is known by the same id.
    EventId(u64);
    /// An intention of one agent.
    IntentionId(u64);
    /// A belief or rule of one agent, from its addition to its removal.
    BeliefId(u64);
    /// An action of one agent on its environment.
    ActionId(u64);
    /// A message in a system.
    MessageId(u64);
    /// A commitment of one agent to a goal.
    CommitmentId(u64);
}

/// Collects records, if it is on.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    records: Option<Vec<(AgentId, Record)>>,
    called: Option<Box<CalledRules>>,
    points: Option<Box<PointKeeper>>,
}

/// The rules whose heads have matched a call, by their addresses.
#[derive(Clone, Default)]
struct CalledRules(FxHashMap<usize, Arc<Rule>>);

impl std::fmt::Debug for CalledRules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.values().map(|rule| &rule.term)).finish()
    }
}

impl Trace {
    pub fn off() -> Self {
        Self { records: None, called: None, points: None }
    }

    pub fn on() -> Self {
        Self { records: Some(Vec::new()), ..Self::off() }
    }

    /// On, and also noting every rule that is called, whether or not it ends up in a proof.
    pub fn noting_rules() -> Self {
        Self { called: Some(Box::default()), ..Self::on() }
    }

    /// Also keeping the points of one step. It is turned on if they need that.
    pub fn keeping_points(self, interest: Interest) -> Self {
        let points = (interest != Interest::default()).then(|| PointKeeper::new(interest).into());
        Self { points, records: self.records.or(interest.acts.then(Vec::new)), ..self }
    }

    #[inline(always)]
    pub fn keeps_points(&self) -> bool {
        self.points.is_some()
    }

    /// It comes after [`Self::take`], which reads the records for their acts.
    pub fn take_points(&mut self) -> Points {
        self.points.take().map(|keeper| keeper.points).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn point_keeper(&mut self) -> Option<&mut PointKeeper> {
        self.points.as_deref_mut()
    }

    pub(super) fn begin(&mut self, stage: Stage, state: (&Agent, &Platform)) {
        if let Some(keeper) = &mut self.points {
            keeper.begin(stage, self.records.as_deref().unwrap_or_default(), state);
        }
    }

    #[inline]
    pub(super) fn notes_rules(&self) -> bool {
        self.called.is_some()
    }

    #[cold]
    pub(super) fn note_rule(&mut self, rule: &Arc<Rule>) {
        if let Some(called) = &mut self.called {
            called.0.entry(Arc::as_ptr(rule).addr()).or_insert_with(|| Arc::clone(rule));
        }
    }

    /// In no fixed order.
    pub fn called_rules(&self) -> impl Iterator<Item = &Term> {
        self.called.iter().flat_map(|called| called.0.values()).map(|rule| &rule.term)
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.records.is_some()
    }

    /// The records since the last call, oldest first.
    pub fn take(&mut self) -> Vec<(AgentId, Record)> {
        let records = self.records.as_mut().map(std::mem::take).unwrap_or_default();
        if let Some(keeper) = &mut self.points {
            keeper.read_acts(&records);
        }
        records
    }

    #[inline]
    pub(super) fn record(&mut self, agent: AgentId, record: impl FnOnce() -> Record) {
        #[cold]
        #[inline(never)]
        fn push(to: &mut Vec<(AgentId, Record)>, agent: AgentId, record: impl FnOnce() -> Record) {
            to.push((agent, record()));
        }
        if let Some(records) = &mut self.records {
            push(records, agent, record);
        }
    }
}

/// A step of a plan, as one frame ran it. While a context is being tested, `at` is its plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub intention: IntentionId,
    pub frame: EventId,
    pub at: Location,
}

/// What brought a change or an event about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The program starts with it.
    Initial(Location),
    Percept,
    /// A step did it, or set the timer that did.
    Step(Site),
    Message(MessageId),
    /// This goal failed, or changed its state.
    Goal(EventId),
    /// Deliberation did it, for this commitment.
    Commitment(CommitmentId),
    /// An agent's action, which the world takes on as a goal.
    Action {
        agent: AgentId,
        action: ActionId,
    },
    /// Whoever runs the system did it: a scenario, or a user's edit.
    Host,
}

/// An event's kind and its literal, with all its annotations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub kind: TriggerKind,
    pub literal: Term,
}

impl std::fmt::Display for Trigger {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.kind.prefix(), self.literal)
    }
}

/// The bound variables of a plan, under the names that their author wrote.
pub type Named = Vec<(Symbol, Term)>;

#[derive(Clone, Debug)]
pub enum Record {
    /// An event joined the queue. One that no plan could match has no intention, and is gone.
    Raised {
        event: EventId,
        trigger: Trigger,
        intention: Option<IntentionId>,
        cause: Cause,
    },
    Selected(Box<Selection>),
    /// A step is about to run; `formula` has its bindings filled in. Its effects follow.
    Step {
        site: Site,
        plan: Arc<Plan>,
        /// Among the steps of `plan`.
        index: u32,
        formula: Term,
    },
    /// The test, condition or internal action of a step was tried. `bindings` are those after it.
    Tried {
        site: Site,
        evidence: Evidence,
        bindings: Named,
    },
    /// `literal` has only the annotations that are new. The id is an old one if they were merged.
    BeliefAdded {
        belief: BeliefId,
        literal: Term,
        cause: Cause,
    },
    /// `literal` has only the annotations that went. `remains` if another source still holds it.
    BeliefRemoved {
        belief: BeliefId,
        literal: Term,
        remains: bool,
        cause: Cause,
    },
    PlanAdded {
        plan: Arc<Plan>,
        cause: Cause,
    },
    PlanRemoved {
        plan: Arc<Plan>,
        cause: Cause,
    },
    Acted {
        action: ActionId,
        term: Term,
        site: Site,
    },
    ActionEnded {
        action: ActionId,
        refusal: Option<String>,
    },
    Sent {
        message: Message,
        cause: Cause,
    },
    Received {
        message: Message,
    },
    /// A message that was received must wait behind earlier events, or for an atomic plan to end.
    Queued {
        message: MessageId,
    },
    /// Such a message's turn came.
    Dequeued {
        message: Message,
    },
    /// An intention began to wait, or was suspended.
    Paused {
        intention: IntentionId,
        reason: String,
        cause: Cause,
    },
    Resumed {
        intention: IntentionId,
        cause: Cause,
    },
    /// A frame left its stack.
    Ended {
        frame: EventId,
        ending: Ending,
    },
    /// `search` has the goals that were asked for a handler, innermost first. If none had one, the
    /// intention is dropped. If the handlers found do not apply, another record carries on.
    Failed {
        intention: IntentionId,
        failure: Arc<Failure>,
        search: Vec<Asked>,
    },
    /// An intention was removed before its end.
    Dropped {
        intention: IntentionId,
        cause: Cause,
    },
    Warned {
        text: String,
        at: Location,
    },
    /// A selection function other than the default made a choice. That of a plan comes before its
    /// `Selected`; that of an event or intention is recorded only if the scores differ.
    Ranked {
        intention: IntentionId,
        ranking: Box<Ranking>,
    },
    /// The agent weighed its desires, with this result.
    Deliberated {
        desires: Vec<Desire>,
    },
    /// `evidence` proves that the goal is desired.
    Committed {
        commitment: CommitmentId,
        desire: Desire,
        evidence: Evidence,
    },
    /// `evidence` proves that the goal is achieved or impossible.
    Released {
        commitment: CommitmentId,
        desire: Desire,
        reason: Release,
        evidence: Evidence,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Achieved,
    /// Its last step posted a goal of its own name, which takes its place.
    Recursed,
    Failed,
    Dropped,
    /// `.succeed_goal` or the like ended it, or a goal below it.
    Succeeded(Cause),
}

/// A goal that a failure reached.
#[derive(Clone, Debug)]
pub struct Asked {
    pub event: EventId,
    pub trigger: Trigger,
    pub has_handler: bool,
}

/// The choice of a plan for an event.
#[derive(Clone, Debug)]
pub struct Selection {
    pub event: EventId,
    pub intention: IntentionId,
    pub trigger: Trigger,
    /// Every plan for the event's name and arity, in order.
    pub candidates: Vec<Candidate>,
    /// An index into `candidates`.
    pub chosen: Option<usize>,
    /// Those of the chosen plan.
    pub bindings: Named,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub plan: Arc<Plan>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// Its trigger does not unify with the event.
    Mismatch,
    /// Its context was tested. An empty context holds with an empty proof.
    Tested(Evidence),
    /// An earlier plan was chosen first.
    NotTried,
    /// It has been tried in vain for the same commitment.
    Spent,
}

/// Why a formula held, or where it stopped.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// Of the whole formula, or else of the conjuncts before the one that failed.
    pub proof: Vec<Proof>,
    /// The furthest conjunct that was reached, with the bindings of its first try.
    pub failed: Option<Term>,
}

/// One condition that held.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The condition, with its bindings filled in.
    pub goal: Term,
    pub ground: Ground,
    pub children: Vec<Proof>,
}

impl Proof {
    /// Whether it is a belief or the conclusion of a rule, and not a test.
    pub fn is_belief(&self) -> bool {
        matches!(self.ground, Ground::Belief { .. } | Ground::Rule { .. })
    }
}

#[derive(Clone, Debug)]
pub enum Ground {
    /// `literal` is as stored. `at` is where it was written if it is an initial belief.
    Belief { belief: BeliefId, literal: Term, at: Location },
    /// The children prove its body.
    Rule { rule: Term },
    /// `not`: its formula has no answer.
    Absence,
    /// A relation or an internal action.
    Computed,
    /// An internal action that drew a random number.
    Chance,
    /// `.findall`, `.setof`, `.count` or `for`. The children prove its first answers.
    Gathered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Event,
    Plan,
    Intention,
}

#[derive(Clone, Debug)]
pub struct Ranking {
    pub function: Function,
    /// `priority`, `utility`, `random`, `learned`, or a host's name for its own.
    pub policy: String,
    /// In their default order.
    pub entries: Vec<Ranked>,
    pub chosen: usize,
    /// For `learned`, the proof of the rule that chose.
    pub evidence: Evidence,
}

#[derive(Clone, Debug)]
pub struct Ranked {
    pub name: String,
    pub score: Option<f64>,
}

/// A goal that an agent wants.
#[derive(Clone, Debug)]
pub struct Desire {
    pub goal: Term,
    pub priority: f64,
    pub is_maintained: bool,
    /// Only if the agent is committed to it.
    pub strategy: Option<Strategy>,
    pub standing: DesireStatus,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DesireStatus {
    Pursued,
    /// Committed to, but no plan applies or is left to try.
    Blocked,
    /// Committed to, and suspended while this goal, which conflicts with it, is pursued.
    Preempted(Term),
    /// Not committed to, since it conflicts with this goal.
    Outranked(Term),
    Achieved,
    Impossible,
}

impl std::fmt::Display for DesireStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Pursued => f.write_str("pursued"),
            Self::Blocked => f.write_str("waits until a plan applies"),
            Self::Preempted(rival) => write!(f, "suspended for !{rival:#}"),
            Self::Outranked(rival) => write!(f, "conflicts with !{rival:#}"),
            Self::Achieved => f.write_str("already holds"),
            Self::Impossible => f.write_str("believed impossible"),
        }
    }
}

/// What ended a commitment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Achieved,
    Impossible,
    Unwanted,
    /// An internal action dropped its goal.
    Dropped(Cause),
}
