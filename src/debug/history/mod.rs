//! One line of time: any of its states and any of its records, in bounded memory.
//!
//! A run is decided by its start and its injected steps, so a state is a checkpoint plus re-execution, and
//! so is a record that the cache no longer holds.

mod checkpoints;
mod entry;
mod index;
mod listings;
mod percepts;
mod step_cache;
mod topic;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use self::checkpoints::Checkpoints;
pub(crate) use self::entry::RecordId;
pub(super) use self::entry::{Entry, cause_of};
use self::index::Index;
use self::listings::Listings;
use self::percepts::HeldPercepts;
use self::step_cache::StepCache;
pub(super) use self::topic::Topic;
use super::target::{Blocked, Clock, InjectedStep, Input, StepRecord, Target, TargetState};
use super::time::{Moment, Tick};
use crate::agentspeak::trace::{AgentId, BeliefId, Record, Trace};
use crate::files::Diagnostics;

/// How many states are kept besides the checkpoints, and how many steps apart a run leaves them.
const NEARBY_STATES: usize = 32;
const NEARBY_SPACING: u64 = 256;
/// How many steps before a wanted one are traced again with it, at first and at most.
const FEWEST_TRACED: u64 = 512;
const MOST_TRACED: u64 = 16_384;
/// How many of the latest stretches with a topic are read by a search that may find nothing.
const RECALLED_STRETCHES: usize = 32;

#[derive(Clone)]
pub(crate) struct History {
    identity: Arc<()>,
    /// By the moment that each leads to, with the time just before it.
    injections: BTreeMap<Moment, (Clock, InjectedStep)>,
    checkpoints: Checkpoints<TargetState>,
    /// The states that were passed or asked for last, so that the present of a long run costs no
    /// more to look into than that of a short one.
    nearby: RefCell<VecDeque<Position>>,
    /// The first step that was traced again last, and how many were.
    retraced: Cell<(Moment, u64)>,
    index: Index,
    step_cache: RefCell<StepCache>,
    percepts: HeldPercepts,
    /// What led to the start.
    initial: Arc<StepRecord>,
    pub(super) listings: Listings,
    /// The furthest moment that has been run, and its time.
    frontier: (Moment, Clock),
}

/// A state of a history.
#[derive(Clone)]
pub(crate) struct Position {
    pub moment: Moment,
    pub target: TargetState,
}

impl History {
    /// `records` are those that starting the target made.
    pub fn new(start: Box<dyn Target>, records: Vec<(AgentId, Record)>) -> Self {
        let (start, mut listings) = (TargetState::new(start), Listings::default());
        let initial = Arc::new(StepRecord { records, ..StepRecord::default() });
        listings.note(Moment::START, &initial, &start);
        let mut index = Index::default();
        index.note(Moment::START, &initial);
        Self {
            identity: Arc::new(()),
            injections: BTreeMap::new(),
            frontier: (Moment::START, start.clock()),
            checkpoints: Checkpoints::new(start),
            nearby: RefCell::default(),
            retraced: Cell::default(),
            index,
            step_cache: RefCell::default(),
            percepts: HeldPercepts::default(),
            initial,
            listings,
        }
    }

    /// It stays the same for as long as the history only grows.
    pub(super) fn identity(&self) -> &Arc<()> {
        &self.identity
    }

    pub fn frontier(&self) -> Moment {
        self.frontier.0
    }

    pub fn last_time(&self) -> Clock {
        self.frontier.1
    }

    /// The moment of each event so far.
    pub fn event_moments(&self) -> impl Iterator<Item = Moment> {
        self.listings.events.iter().map(|(moment, _)| *moment)
    }

    /// Every input, with its moment and the time just before it.
    pub fn inputs(&self) -> impl Iterator<Item = (Moment, Clock, &Input)> {
        self.injections.iter().filter_map(|(moment, (clock, injected))| match injected {
            InjectedStep::Input(input) => Some((*moment, *clock, input)),
            InjectedStep::Replace(_) => None,
        })
    }

    /// This history up to `at`, with no future.
    pub fn cut_at(&self, at: &Position) -> Self {
        let mut cut = Self { identity: Arc::new(()), ..self.clone() };
        cut.injections.split_off(&at.moment.next());
        cut.checkpoints.truncate(at.moment);
        cut.nearby.get_mut().retain(|it| it.moment <= at.moment);
        cut.index.truncate(at.moment);
        cut.step_cache.take();
        cut.percepts.truncate(at.moment);
        cut.listings.truncate(at.moment);
        cut.frontier = (at.moment, at.target.clock());
        cut
    }

    /// Moves a position on by one step, without noting anything.
    pub fn step(
        &self,
        at: &mut Position,
        trace: impl std::borrow::BorrowMut<Trace>,
    ) -> Result<StepRecord, Blocked> {
        let injected = self.injections.get(&at.moment.next()).map(|(_, injected)| injected);
        if let (None, Some(blocked)) = (injected, at.target.blocked()) {
            return Err(blocked);
        }
        // An injected step is kept only once this very state has accepted it.
        let step = at.target.advance(injected, trace).map_err(|_| Blocked::Over)?;
        at.moment = at.moment.next();
        Ok(step)
    }

    /// Moves a position on by one step, into the future if need be.
    pub fn advance(&mut self, at: &mut Position) -> Result<Arc<StepRecord>, Blocked> {
        let step = self.step(at, Trace::on())?;
        Ok(self.note(at, step))
    }

    /// Makes `injected` the step after the frontier, where `at` must stand.
    pub fn inject(
        &mut self,
        at: &mut Position,
        injected: InjectedStep,
    ) -> Result<Arc<StepRecord>, Diagnostics> {
        let before = at.target.clock();
        let step = at.target.advance(Some(&injected), Trace::on())?;
        at.moment = at.moment.next();
        self.injections.insert(at.moment, (before, injected));
        Ok(self.note(at, step))
    }

    fn note(&mut self, at: &Position, step: StepRecord) -> Arc<StepRecord> {
        let step = Arc::new(step);
        self.step_cache.get_mut().write(at.moment, &step);
        if at.moment > self.frontier() {
            self.frontier = (at.moment, at.target.clock());
            self.listings.note(at.moment, &step, &at.target);
            self.index.note(at.moment, &step);
            self.percepts.note(at.moment, &step);
            self.checkpoints.offer(at.moment, &at.target, TargetState::parts);
        }
        if at.moment.0.is_multiple_of(NEARBY_SPACING) {
            self.keep_nearby(at);
        }
        step
    }

    fn keep_nearby(&self, at: &Position) {
        let mut nearby = self.nearby.borrow_mut();
        if self.checkpoints.has_room_between(NEARBY_SPACING)
            && nearby.iter().all(|it| it.moment != at.moment)
        {
            nearby.truncate(NEARBY_STATES - 1);
            nearby.push_front(at.clone());
        }
    }

    /// The latest state that is kept and is not after `wanted`.
    fn checkpoint(&self, wanted: Moment) -> Position {
        let (moment, target) = self.checkpoints.at_or_before(wanted);
        let nearby = self.nearby.borrow();
        let later = nearby.iter().filter(|it| (moment..=wanted).contains(&it.moment));
        let latest = later.max_by_key(|it| it.moment).cloned();
        latest.unwrap_or_else(|| Position { moment, target: target.clone() })
    }

    /// The state at a moment, or at the frontier if that is earlier.
    pub fn position(&self, moment: Moment) -> Position {
        let mut at = self.checkpoint(moment);
        let is_far = moment.0 > at.moment.0 + NEARBY_SPACING;
        self.run_while(&mut at, |at| at.moment < moment);
        if is_far {
            self.keep_nearby(&at);
        }
        at
    }

    /// The state when `tick` has just ended, or at the frontier if that is earlier.
    pub fn end_of_tick(&self, tick: Tick) -> Position {
        let early = |target: &TargetState| target.clock().ticks < tick;
        let mut at = self.checkpoint(self.checkpoints.last_where(early));
        self.run_while(&mut at, |at| early(&at.target));
        at
    }

    fn run_while(&self, at: &mut Position, goes_on: impl Fn(&Position) -> bool) {
        while at.moment < self.frontier() && goes_on(at) && self.step(at, Trace::off()).is_ok() {}
    }

    /// What the step that led to `moment` did. Past the frontier, nothing has.
    pub fn step_record(&self, moment: Moment) -> Arc<StepRecord> {
        if moment == Moment::START {
            return Arc::clone(&self.initial);
        } else if moment > self.frontier() {
            return Arc::default();
        }
        let kept = self.step_cache.borrow().get(moment);
        kept.unwrap_or_else(|| self.rewrite(moment))
    }

    /// Searches mostly go backwards, so the pages on the way to the wanted one are kept too.
    fn rewrite(&self, wanted: Moment) -> Arc<StepRecord> {
        let (last_start, last_length) = self.retraced.get();
        let goes_on = wanted <= last_start && wanted.0 + FEWEST_TRACED > last_start.0;
        let length = if goes_on {
            (2 * last_length).clamp(FEWEST_TRACED, MOST_TRACED)
        } else {
            FEWEST_TRACED
        };
        let start = StepCache::page_start(Moment(wanted.0.saturating_sub(length)));
        let start = start.max(self.checkpoints.at_or_before(wanted.previous()).0);
        self.retraced.set((start, length));
        let mut at = self.position(start);
        let mut found = Arc::default();
        while at.moment < StepCache::page_end(wanted).min(self.frontier()) {
            let Ok(step) = self.step(&mut at, Trace::on()).map(Arc::new) else { break };
            self.step_cache.borrow_mut().write(at.moment, &step);
            if at.moment == wanted {
                found = step;
            }
        }
        found
    }

    /// The steps up to `last`, latest first.
    pub fn steps_back(&self, last: Moment) -> impl Iterator<Item = (Moment, Arc<StepRecord>)> {
        (1..=last.0).rev().map(|step| (Moment(step), self.step_record(Moment(step))))
    }

    /// The moment of an agent's latest reasoning cycle.
    pub fn last_cycle(&self, agent: AgentId, until: Moment) -> Option<Moment> {
        let stretches = self.index.stretches(Topic::cycles(agent), until);
        let mut moments = stretches.flat_map(|it| (it.start().0..=it.end().0).rev().map(Moment));
        moments.find(|moment| self.step_record(*moment).actor == Some(agent))
    }

    pub(super) fn entry(&self, record_id: RecordId) -> Option<Entry> {
        let step = self.step_record(record_id.moment);
        (record_id.index < step.records.len()).then_some(Entry { id: record_id, step })
    }

    /// The record of the latest time that a belief was acquired.
    pub(super) fn acquisition(
        &self,
        agent: AgentId,
        belief: BeliefId,
        before: RecordId,
    ) -> Option<Entry> {
        let kept = self.percepts.get(agent, belief).filter(|entry| entry.id < before);
        kept.cloned().or_else(|| {
            let mut about = self.search(Topic::belief(agent, belief), before);
            about.find(|entry| matches!(entry.record(), Record::BeliefAdded { .. }))
        })
    }

    /// The records on a topic that come before `before`, latest first.
    pub(super) fn search(&self, topic: Topic, before: RecordId) -> impl Iterator<Item = Entry> {
        self.search_from(topic, Moment::START, before)
    }

    /// The records on a topic that come after `after` and before `before`, latest first.
    pub(super) fn search_between(
        &self,
        topic: Topic,
        after: RecordId,
        before: RecordId,
    ) -> impl Iterator<Item = Entry> {
        self.search_from(topic, after.moment, before).take_while(move |entry| entry.id > after)
    }

    /// As [`Self::search`], but no further back than the latest stretches with the topic.
    pub(super) fn recall(&self, topic: Topic, before: RecordId) -> impl Iterator<Item = Entry> {
        self.search_from(topic, self.horizon(topic, before).unwrap_or_default(), before)
    }

    pub(super) fn recall_since(
        &self,
        topic: Topic,
        after: RecordId,
        before: RecordId,
    ) -> impl Iterator<Item = Entry> {
        let first = self.horizon(topic, before).unwrap_or_default().max(after.moment);
        self.search_from(topic, first, before).take_while(move |entry| entry.id > after)
    }

    /// Whether [`Self::recall`] leaves nothing out.
    pub(super) fn recalls_all(&self, topic: Topic, before: RecordId) -> bool {
        self.horizon(topic, before).is_none()
    }

    fn horizon(&self, topic: Topic, before: RecordId) -> Option<Moment> {
        let forgotten = self.index.stretches(topic, before.moment).nth(RECALLED_STRETCHES)?;
        Some(forgotten.end().next())
    }

    fn search_from(
        &self,
        topic: Topic,
        first: Moment,
        before: RecordId,
    ) -> impl Iterator<Item = Entry> {
        let stretches = self.index.stretches(topic, before.moment);
        let moments = stretches.flat_map(|it| (it.start().0..=it.end().0).rev().map(Moment));
        moments.take_while(move |moment| *moment >= first).flat_map(move |moment| {
            let step = self.step_record(moment);
            let end = if moment == before.moment { before.index } else { usize::MAX };
            (0..end.min(step.records.len())).rev().filter_map(move |index| {
                let entry = || Entry { id: RecordId { moment, index }, step: Arc::clone(&step) };
                topic.covers(&step.records[index]).then(entry)
            })
        })
    }
}
