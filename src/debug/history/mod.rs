//! One line of time: any of its states and any of its records, in bounded memory.
//!
//! A run is decided by its start and its cues, so a state is a checkpoint plus re-execution, and
//! so is a record that the journal no longer holds.

mod checkpoints;
mod entry;
mod journal;
mod ledger;
mod topic;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use self::checkpoints::Checkpoints;
pub(super) use self::entry::{Entry, RecordId};
use self::journal::Journal;
use self::ledger::Ledger;
pub(super) use self::topic::Topic;
use self::topic::Topics;
use super::Moment;
use super::world::{Blocked, Clock, InjectedStep, StepRecord, TargetState};
use crate::agentspeak::trace::Trace;
use crate::arena::Input;
use crate::files::Diagnostics;
use crate::game::Tick;

#[derive(Clone)]
pub(super) struct History {
    /// By the moment that each leads to, with the time just before it.
    cues: BTreeMap<Moment, (Clock, InjectedStep)>,
    checkpoints: Checkpoints<TargetState, Topics>,
    journal: RefCell<Journal>,
    /// What led to the start.
    births: Arc<StepRecord>,
    pub ledger: Ledger,
    /// The furthest moment that has been run, and its time.
    frontier: (Moment, Clock),
}

/// A state of a history.
#[derive(Clone)]
pub(super) struct Position {
    pub moment: Moment,
    pub world: TargetState,
}

impl History {
    pub fn new(start: TargetState, births: StepRecord) -> Self {
        let (births, mut ledger) = (Arc::new(births), Ledger::default());
        ledger.note(Moment::START, &births, start.log());
        Self {
            cues: BTreeMap::new(),
            frontier: (Moment::START, start.clock()),
            checkpoints: Checkpoints::new(start),
            journal: RefCell::default(),
            births,
            ledger,
        }
    }

    pub fn frontier(&self) -> Moment {
        self.frontier.0
    }

    pub fn last_time(&self) -> Clock {
        self.frontier.1
    }

    /// Every input, with its moment and the time just before it.
    pub fn inputs(&self) -> impl Iterator<Item = (Moment, Clock, &Input)> {
        self.cues.iter().filter_map(|(moment, (clock, cue))| match cue {
            InjectedStep::Input(input) => Some((*moment, *clock, input)),
            InjectedStep::Tape(_) => None,
        })
    }

    /// This history up to `at`, with no future.
    pub fn cut_at(&self, at: &Position) -> Self {
        let mut cut = self.clone();
        cut.cues.split_off(&at.moment.next());
        cut.checkpoints.truncate(at.moment);
        cut.journal.take();
        cut.ledger.truncate(at.moment);
        cut.frontier = (at.moment, at.world.clock());
        cut
    }

    /// Moves a position on by one step, without noting anything.
    pub fn step(&self, at: &mut Position, trace: Trace) -> Result<StepRecord, Blocked> {
        let cue = self.cues.get(&at.moment.next()).map(|(_, cue)| cue);
        if let (None, Some(blocked)) = (cue, at.world.blocked()) {
            return Err(blocked);
        }
        // A cue is kept only once this very state has accepted it.
        let beat = at.world.step(cue, trace).map_err(|_| Blocked::Over)?;
        at.moment = at.moment.next();
        Ok(beat)
    }

    /// Moves a position on by one step, into the future if need be.
    pub fn advance(&mut self, at: &mut Position) -> Result<Arc<StepRecord>, Blocked> {
        let beat = self.step(at, Trace::on())?;
        Ok(self.note(at, beat))
    }

    /// Makes `cue` the step after the frontier, where `at` must stand.
    pub fn cue(
        &mut self,
        at: &mut Position,
        cue: InjectedStep,
    ) -> Result<Arc<StepRecord>, Diagnostics> {
        let before = at.world.clock();
        let beat = at.world.step(Some(&cue), Trace::on())?;
        at.moment = at.moment.next();
        self.cues.insert(at.moment, (before, cue));
        Ok(self.note(at, beat))
    }

    fn note(&mut self, at: &Position, beat: StepRecord) -> Arc<StepRecord> {
        let beat = Arc::new(beat);
        self.journal.get_mut().write(at.moment, &beat);
        if at.moment > self.frontier() {
            self.frontier = (at.moment, at.world.clock());
            self.ledger.note(at.moment, &beat, at.world.log());
            self.checkpoints.summary_mut(at.moment).note(&beat);
            self.checkpoints.offer(at.moment, &at.world, TargetState::parts);
        }
        beat
    }

    fn checkpoint(&self, moment: Moment) -> Position {
        let (moment, world) = self.checkpoints.at_or_before(moment);
        Position { moment, world: world.clone() }
    }

    /// The state at a moment, or at the frontier if that is earlier.
    pub fn position(&self, moment: Moment) -> Position {
        let mut at = self.checkpoint(moment);
        self.run_while(&mut at, |at| at.moment < moment);
        at
    }

    /// The state when `tick` has just ended, or at the frontier if that is earlier.
    pub fn end_of_tick(&self, tick: Tick) -> Position {
        let early = |world: &TargetState| world.clock().ticks < tick;
        let mut at = self.checkpoint(self.checkpoints.last_where(early));
        self.run_while(&mut at, |at| early(&at.world));
        at
    }

    fn run_while(&self, at: &mut Position, goes_on: impl Fn(&Position) -> bool) {
        while at.moment < self.frontier() && goes_on(at) && self.step(at, Trace::off()).is_ok() {}
    }

    /// What the step that led to `moment` did. Past the frontier, nothing has.
    pub fn beat(&self, moment: Moment) -> Arc<StepRecord> {
        if moment == Moment::START {
            return Arc::clone(&self.births);
        } else if moment > self.frontier() {
            return Arc::default();
        }
        let kept = self.journal.borrow().get(moment);
        kept.unwrap_or_else(|| self.rewrite(moment))
    }

    /// Searches mostly go backwards, so the pages on the way to the wanted one are kept too.
    fn rewrite(&self, wanted: Moment) -> Arc<StepRecord> {
        const TRACED_STEPS: u64 = 16_384;
        let mut at = self.checkpoint(wanted.previous());
        self.run_while(&mut at, |at| at.moment.0 + TRACED_STEPS < wanted.0);
        let mut found = Arc::default();
        while at.moment < Journal::page_end(wanted).min(self.frontier()) {
            let Ok(beat) = self.step(&mut at, Trace::on()).map(Arc::new) else { break };
            self.journal.borrow_mut().write(at.moment, &beat);
            if at.moment == wanted {
                found = beat;
            }
        }
        found
    }

    /// The steps up to `last`, latest first.
    pub fn beats_back(&self, last: Moment) -> impl Iterator<Item = (Moment, Arc<StepRecord>)> {
        (1..=last.0).rev().map(|step| (Moment(step), self.beat(Moment(step))))
    }

    pub fn entry(&self, spot: RecordId) -> Option<Entry> {
        let beat = self.beat(spot.moment);
        (spot.index < beat.records.len()).then_some(Entry { spot, beat })
    }

    /// The records on a topic that come before `before`, latest first.
    pub fn search(&self, topic: Topic, before: RecordId) -> impl Iterator<Item = Entry> {
        self.search_from(topic, Moment::START, before)
    }

    /// The records on a topic that come after `after` and before `before`, latest first.
    pub fn search_between(
        &self,
        topic: Topic,
        after: RecordId,
        before: RecordId,
    ) -> impl Iterator<Item = Entry> {
        self.search_from(topic, after.moment, before).take_while(move |entry| entry.spot > after)
    }

    fn search_from(
        &self,
        topic: Topic,
        first: Moment,
        before: RecordId,
    ) -> impl Iterator<Item = Entry> {
        let mut cursor = before;
        // The steps after this moment are in a stretch that may have the topic.
        let mut promising = before.moment;
        std::iter::from_fn(move || {
            while cursor.moment >= first {
                if cursor.moment <= promising && cursor.moment > Moment::START {
                    let topics;
                    (promising, topics) = self.checkpoints.summary(cursor.moment);
                    if !topics.may_have(topic) {
                        cursor = RecordId::end_of(promising);
                        continue;
                    }
                }
                let beat = self.beat(cursor.moment);
                let earlier = &beat.records[..cursor.index.min(beat.records.len())];
                if let Some(index) = earlier.iter().rposition(|record| topic.covers(record)) {
                    cursor.index = index;
                    return Some(Entry { spot: cursor, beat });
                }
                cursor = RecordId::end_of(Moment(cursor.moment.0.checked_sub(1)?));
            }
            None
        })
    }
}
