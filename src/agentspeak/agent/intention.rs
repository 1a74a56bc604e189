//! Intentions as data: stacks of frames over one store of bindings.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::as_world::TakenAction;
use super::loops::Loop;
use super::queue::Queue;
use super::wait::Wait;
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::bindings::{Bindings, Mark};
use crate::agentspeak::code::{Plan, Step};
use crate::agentspeak::fault::{Failure, Fault};
use crate::agentspeak::key::KeyWriter;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Join, Term, TriggerKind};
use crate::agentspeak::trace::{ActionId, CommitmentId, EventId, IntentionId, Site, Trigger};

const MAX_INTENTIONS: usize = 200_000;
/// In all the intentions of an agent.
const MAX_FRAMES: usize = 500_000;
/// In one intention. Plans with very many variables reach this before `MAX_FRAMES`.
const MAX_VARIABLES: u32 = 16_000_000;

/// Where an intention is stored. It is reused once the intention has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u32);

/// An event, as the intention that will handle it holds it.
#[derive(Clone)]
pub(super) struct Goal {
    pub id: EventId,
    pub kind: TriggerKind,
    /// Resolved, in the intention's bindings.
    pub literal: Sourced,
    /// Where the bindings stood when it was raised.
    pub floor: Mark,
    pub priority: f64,
}

impl Goal {
    pub fn trigger(&self, bindings: &Bindings) -> Trigger {
        Trigger { kind: self.kind, literal: bindings.shown(self.literal.full().at(0)) }
    }
}

/// A plan in progress.
#[derive(Clone)]
pub(super) struct Frame {
    pub goal: Goal,
    pub plan: Arc<Plan>,
    pub base: u32,
    /// The step under way.
    pub step: u32,
    /// The innermost that it is in. Most frames have none, and so nothing to free.
    pub in_loop: Option<Box<Loop>>,
    /// A body that a variable stood for, or a branch of a fork. It borrows its parent's goal.
    pub is_inline: bool,
}

impl Frame {
    pub fn new(goal: Goal, plan: Arc<Plan>, base: u32) -> Self {
        Self { goal, plan, base, step: 0, in_loop: None, is_inline: false }
    }

    /// Becomes the frame of the goal that its last step has posted.
    #[inline(always)]
    pub fn restart(&mut self, goal: Goal, plan: &Arc<Plan>, base: u32) {
        std::mem::replace(&mut self.goal, goal).literal.recycle();
        if !Arc::ptr_eq(&self.plan, plan) {
            self.plan = Arc::clone(plan);
        }
        (self.base, self.step, self.in_loop) = (base, 0, None);
    }

    /// Most goals are made for one frame, and the next goal can have their memory.
    #[inline(always)]
    pub fn recycle(self) {
        self.goal.literal.recycle();
    }

    #[inline]
    pub fn current(&self) -> &Step {
        &self.plan.steps[self.step as usize]
    }
}

#[derive(Clone, Default)]
#[repr(u8)]
pub(super) enum State {
    #[default]
    Vacant,
    /// In the event queue.
    Posted(Goal),
    /// In the ready queue, unless suspended.
    Ready,
    /// The cycle is working on it.
    Running,
    Acting(ActionId, Term),
    Waiting(Box<Wait>),
    Forked {
        join: Join,
        branches: Vec<Slot>,
    },
}

/// Who hears of an intention's end.
#[derive(Clone, Default)]
#[repr(u8)]
pub(super) enum Purpose {
    #[default]
    Own,
    Branch {
        parent: Slot,
    },
    /// It is an attempt at a commitment, or else a turn spent reconsidering.
    Pursuit(Option<CommitmentId>),
    /// It offers an event to the sub-plans of the goals in another intention.
    Reaction(Slot),
    /// It holds a message until its turn comes, and offers it to the `kqml_received` plans.
    Receive(Box<Message>),
    /// It looks for the answer to an `askOne`, which is the goal as it is bound by then.
    Answer(Box<Message>, Term),
    /// As the world, it carries out an agent's action.
    Action(Box<TakenAction>),
}

#[derive(Clone, Default)]
pub(super) struct Intention {
    pub id: IntentionId,
    pub state: State,
    pub purpose: Purpose,
    frames: Vec<Frame>,
    pub bindings: Bindings,
    pub is_suspended: bool,
    /// That of its innermost goal, which subgoals inherit.
    pub priority: f64,
    /// The depth of the lowest atomic frame.
    pub atomic_from: Option<u32>,
    /// What the posted failure event is about.
    pub failure: Option<Arc<Failure>>,
}

impl Intention {
    /// Most states own nothing, and a cycle passes through three of them without a call to drop one.
    #[inline(always)]
    pub fn enter(&mut self, state: State) {
        if !matches!(self.state, State::Vacant | State::Ready | State::Running) {
            self.leave_state();
        }
        std::mem::forget(std::mem::replace(&mut self.state, state));
    }

    #[inline(never)]
    fn leave_state(&mut self) {
        self.state = State::Running;
    }

    #[inline(always)]
    pub fn make_ready(&mut self, slot: Slot, ready: &mut Queue) {
        self.enter(State::Ready);
        if !self.is_suspended {
            ready.push_back(slot);
        }
    }

    #[inline]
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    #[inline]
    pub fn top(&mut self) -> Option<(&mut Frame, &mut Bindings)> {
        Some((self.frames.last_mut()?, &mut self.bindings))
    }

    pub fn posted(&self) -> Option<&Goal> {
        if let State::Posted(goal) = &self.state { Some(goal) } else { None }
    }

    /// The priority of what it would do next.
    pub fn urgency(&self) -> f64 {
        self.posted().map_or(self.priority, |goal| goal.priority)
    }

    #[inline(always)]
    pub fn site(&self) -> Option<Site> {
        let frame = self.frames.last()?;
        Some(Site { intention: self.id, frame: frame.goal.id, at: frame.current().at })
    }
}

/// The frames and bindings of one intention, on loan.
pub(super) struct Stack<'i> {
    frames: &'i mut Vec<Frame>,
    pub bindings: &'i mut Bindings,
    /// How many frames the agent has in all.
    total: &'i mut usize,
}

impl Stack<'_> {
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        has_room(*self.total, self.bindings)
    }

    #[inline(always)]
    pub fn top(&mut self) -> Option<(&mut Frame, &mut Bindings)> {
        Some((self.frames.last_mut()?, self.bindings))
    }

    #[inline(always)]
    pub fn push(&mut self, frame: Frame) {
        *self.total += 1;
        self.frames.push(frame);
    }

    pub fn pop(&mut self) {
        *self.total -= usize::from(self.frames.pop().is_some());
    }
}

#[inline(always)]
fn has_room(frames: usize, bindings: &Bindings) -> bool {
    frames < MAX_FRAMES && bindings.top() < MAX_VARIABLES
}

/// A pool, so that an intention that starts finds its memory ready.
#[derive(Clone, Default)]
pub(super) struct Intentions {
    pool: Vec<Intention>,
    vacant: Vec<Slot>,
    frames: usize,
    last_id: IntentionId,
}

impl Intentions {
    #[inline(always)]
    pub fn open(&mut self) -> Result<Slot, Fault> {
        let slot = match self.vacant.pop() {
            Some(slot) => slot,
            None => self.grow()?,
        };
        self.last_id.0 += 1;
        let intention = &mut self.pool[slot.0 as usize];
        intention.id = self.last_id;
        intention.enter(State::Running);
        Ok(slot)
    }

    #[cold]
    fn grow(&mut self) -> Result<Slot, Fault> {
        if self.pool.len() >= MAX_INTENTIONS {
            return Err(Fault::limit(MAX_INTENTIONS, "intentions and pending events"));
        }
        // Most agents of a large system need only one or two.
        self.pool.reserve_exact(usize::from(self.pool.len() < 2));
        self.pool.push(Intention::default());
        Ok(Slot(self.pool.len() as u32 - 1))
    }

    /// Uses up the id of an intention that turns out not to be needed.
    pub fn skip_id(&mut self) {
        self.last_id.0 += 1;
    }

    /// Frees the slot of an intention that has no frames and is in no queue.
    #[inline]
    pub fn close(&mut self, slot: Slot) -> Purpose {
        self.close_own(slot);
        std::mem::take(&mut self[slot].purpose)
    }

    /// The same, for one whose purpose is its own.
    #[inline(always)]
    pub fn close_own(&mut self, slot: Slot) {
        self.vacant.push(slot);
        let intention = &mut self[slot];
        intention.bindings.undo(Mark::default());
        intention.enter(State::Vacant);
        (intention.is_suspended, intention.priority) = (false, 0.0);
        (intention.atomic_from, intention.failure) = (None, None);
    }

    #[inline(always)]
    pub fn check_depth(&self, slot: Slot) -> Result<(), Fault> {
        if !has_room(self.frames, &self[slot].bindings) {
            return Err(Fault::limit(
                MAX_FRAMES,
                "unfinished subgoals (a goal may recurse for ever)",
            ));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, slot: Slot, frame: Frame) -> &mut Intention {
        self.frames += 1;
        let intention = &mut self[slot];
        intention.frames.push(frame);
        intention
    }

    #[inline(always)]
    pub fn pop(&mut self, slot: Slot) -> Option<Frame> {
        let frame = self[slot].frames.pop()?;
        self.frames -= 1;
        Some(frame)
    }

    #[inline(always)]
    pub fn lend(&mut self, slot: Slot) -> (&mut State, Stack<'_>) {
        let Intention { state, frames, bindings, .. } = &mut self.pool[slot.0 as usize];
        (state, Stack { frames, bindings, total: &mut self.frames })
    }

    /// Whether the intention `id` is still the one in `slot`.
    #[inline]
    pub fn holds(&self, slot: Slot, id: IntentionId) -> bool {
        self[slot].id == id && !matches!(self[slot].state, State::Vacant)
    }

    /// As many slots, all vacant: the host may still name one.
    pub fn emptied(&self) -> Self {
        Self {
            pool: vec![Intention::default(); self.pool.len()],
            last_id: self.last_id,
            ..Self::default()
        }
    }

    /// Vacant ones too.
    pub fn all(&self) -> &[Intention] {
        &self.pool
    }

    /// The intentions that exist, oldest first.
    pub fn live(&self) -> Vec<(Slot, &Intention)> {
        let all = (0..).map(Slot).zip(&self.pool);
        let mut live: Vec<_> = all.filter(|(_, it)| !matches!(it.state, State::Vacant)).collect();
        live.sort_by_key(|(_, intention)| intention.id);
        live
    }
}

impl Index<Slot> for Intentions {
    type Output = Intention;

    #[inline]
    fn index(&self, slot: Slot) -> &Intention {
        &self.pool[slot.0 as usize]
    }
}

impl IndexMut<Slot> for Intentions {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Intention {
        &mut self.pool[slot.0 as usize]
    }
}

impl Intention {
    /// Its part of a key, but for what refers to the rest of its mind.
    pub fn write_settings(&self, key: &mut KeyWriter) {
        let Self {
            id,
            is_suspended,
            priority,
            atomic_from,
            state: _,
            purpose: _,
            frames: _,
            bindings: _,
            failure: _,
        } = self;
        key.plain((key.keeps_ids.then_some(id), is_suspended, priority.to_bits(), atomic_from));
    }
}

impl Intentions {
    /// Has a key know each intention by its age.
    pub fn number_for(&self, key: &mut KeyWriter) {
        let all = (0..).map(Slot).zip(&self.pool);
        let live = all.filter(|(_, it)| !matches!(it.state, State::Vacant));
        key.mind.intentions.extend(live.map(|(slot, it)| (it.id, slot)));
        key.mind.intentions.sort_unstable();
        key.plain(key.keeps_ids.then_some(self.last_id));
    }

    pub fn write_slots(&self, key: &mut KeyWriter) {
        key.list(0..key.mind.intentions.len(), |key, age| key.plain(key.mind.intentions[age].1));
        key.list(&self.vacant, KeyWriter::plain);
    }
}
