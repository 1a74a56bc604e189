//! An agent: its mind as data, and the reasoning cycle that moves it on.
//!
//! Every event that may get a plan owns an intention from the moment it is raised. So the event
//! queue and the queue of ready intentions are both queues of [`Slot`]s.

mod ahead;
mod answers;
mod as_world;
mod census;
mod cycle;
mod desires;
mod events;
mod failure;
mod fork;
mod frames;
mod fuel;
mod goal_index;
mod goals;
mod intention;
mod key;
mod listeners;
mod literal_index;
mod loops;
mod mail;
mod plans;
mod pursuit;
mod questions;
mod queue;
mod ranking;
mod scopes;
mod script;
mod select;
mod sleep;
mod stages;
mod step;
#[cfg(test)]
mod tests;
mod timers;
mod update;
mod view;
mod wait;

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;

pub use self::cycle::{ActionRequest, Cycle, Reasoner};
pub use self::goals::GoalScope;
use self::intention::Intentions;
pub use self::intention::Slot;
pub(crate) use self::mail::performatives;
use self::timers::Timers;
pub use self::view::{FrameView, GoalView, IntentionView, Status};
pub use self::wait::{Until, milliseconds};
use super::beliefs::BeliefBase;
use super::code::{PlanLibrary, Program};
use super::fault::Fault;
use super::solve::Memo;
use super::stdlib::InternalAction;
use super::system::Platform;
use super::term::{Key, Symbol, Term};
use super::trace::{ActionId, AgentId, EventId, Evidence, IntentionId, Trace};

const MAX_POSTPONED: usize = 100_000;

#[derive(Clone)]
pub struct Agent {
    id: AgentId,
    name: Symbol,
    program: Arc<Program>,
    mind: Mind,
    effects: QueryEffects,
    /// What the environment last showed it.
    percepts: Vec<Term>,
    /// For tests that compare two runs.
    #[cfg(test)]
    cycles: u64,
    last_event: EventId,
    last_action: ActionId,
    /// Its next step is to fail, because its system holds too much and it holds the most.
    pub(super) is_over_memory: bool,
}

/// What an agent believes, knows how to do, and is doing.
#[derive(Clone, Default)]
pub struct Mind {
    beliefs: BeliefBase,
    plans: Arc<PlanLibrary>,
    intentions: Intentions,
    events: queue::Queue,
    ready: queue::Queue,
    listeners: listeners::Listeners,
    /// Only once a plan has had sub-plans or a goal condition.
    scopes: Option<Box<scopes::Scopes>>,
    /// Whether something has happened since the listeners' conditions were last tested.
    is_stirred: bool,
    /// Whether `+jag_sleeping` was the last of the two signals.
    is_asleep: bool,
    /// Whether it has had a plan for either.
    hears_of_sleep: bool,
    /// The last goal whose failure went to a plan, so that it was not yet finished.
    recovering: EventId,
    timers: Timers,
    /// The intention that shuts out the others.
    atomic: Option<Slot>,
    /// The intention that is a test of the agent, which its `.drop_all_…` actions spare.
    script: Option<IntentionId>,
    /// Only if the program has a `deliberation` directive.
    deliberator: Option<Box<desires::Deliberator>>,
}

/// What internal actions may change even in the middle of a formula.
#[derive(Clone)]
pub struct QueryEffects {
    pub(super) random: Xoshiro256PlusPlus,
    /// The commands met in a formula, with their calls.
    postponed: Vec<(&'static InternalAction, Term)>,
    goal_index: Option<Box<goal_index::GoalIndex>>,
    pub(super) memo: Memo,
}

impl QueryEffects {
    pub(super) fn postpone(
        &mut self,
        action: &'static InternalAction,
        call: Term,
    ) -> Result<(), Fault> {
        if self.postponed.len() >= MAX_POSTPONED {
            return Err(Fault::limit(MAX_POSTPONED, "commands in one formula"));
        }
        self.postponed.push((action, call));
        Ok(())
    }
}

impl Agent {
    pub(super) fn new(
        id: AgentId,
        name: Symbol,
        program: Arc<Program>,
        random: Xoshiro256PlusPlus,
    ) -> Self {
        let (beliefs, plans) = (program.beliefs.clone(), Arc::clone(&program.plans));
        let deliberator =
            program.deliberation.clone().map(|it| Box::new(desires::Deliberator::new(it)));
        Self {
            id,
            name,
            program,
            mind: Mind { beliefs, plans, deliberator, ..Mind::default() },
            effects: QueryEffects {
                random,
                postponed: Vec::new(),
                goal_index: None,
                memo: Memo::default(),
            },
            percepts: Vec::new(),
            #[cfg(test)]
            cycles: 0,
            last_event: EventId::default(),
            last_action: ActionId::default(),
            is_over_memory: false,
        }
    }

    /// Moves it out, and leaves one with an empty mind.
    pub(crate) fn take(&mut self) -> Self {
        let (mind, percepts) = (std::mem::take(&mut self.mind), std::mem::take(&mut self.percepts));
        Self {
            mind,
            percepts,
            program: Arc::clone(&self.program),
            effects: self.effects.clone(),
            ..*self
        }
    }

    /// Whether these are what the environment last showed it.
    pub(super) fn was_shown(&self, percepts: &[Term]) -> bool {
        self.percepts == percepts
    }

    fn plans_mut(&mut self) -> &mut PlanLibrary {
        Arc::make_mut(&mut self.mind.plans)
    }

    pub fn id(&self) -> AgentId {
        self.id
    }

    pub fn name(&self) -> Symbol {
        self.name
    }

    /// What it started from.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    #[cfg(test)]
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    /// Runs `work` on a copy of this agent and its platform.
    pub(super) fn on_copy<T>(
        &self,
        platform: &Platform,
        mut trace: Trace,
        work: impl FnOnce(Reasoner<'_>) -> T,
    ) -> T {
        work(Reasoner::new(&mut self.clone(), &mut platform.clone(), &mut trace))
    }

    pub(super) fn explain(&self, platform: &Platform, formula: &Term) -> Result<Evidence, Fault> {
        self.on_copy(platform, Trace::on(), |mut agent| {
            agent.first_answer(&Term::Nil, formula)?;
            Ok(agent.take_evidence())
        })
    }
}

impl Mind {
    #[inline]
    pub fn beliefs(&self) -> &BeliefBase {
        &self.beliefs
    }

    pub fn plans(&self) -> &PlanLibrary {
        &self.plans
    }

    /// Notes that a belief has come or gone, for whatever depends on beliefs.
    #[inline(always)]
    fn stir(&mut self, belief: &Term) {
        self.listeners.note_change(belief);
        self.stir_unheard(belief.key());
    }

    /// The same, if no intention is listening.
    #[inline(always)]
    fn stir_unheard(&mut self, belief: Key) {
        self.is_stirred = true;
        if let Some(deliberator) = &mut self.deliberator {
            deliberator.note_change(belief);
        }
    }

    /// Whether a cycle would find an event or a step to take, mail and timers aside.
    #[inline(always)]
    pub(super) fn has_work(&self) -> bool {
        let is_busy = match self.atomic {
            Some(slot) => self.events.contains(slot) || self.ready.contains(slot),
            None => {
                !self.events.is_empty()
                    || !self.ready.is_empty()
                    || self.deliberator.as_ref().is_some_and(|it| it.is_due())
            }
        };
        is_busy || (self.is_stirred && !self.listeners.is_empty())
    }
}
