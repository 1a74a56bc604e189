//! A breadth-first search of every way that a plain system can go, for a failure of one property.
//!
//! A state of the search is a state of the system with the obligations that are open in it. Keys
//! are compared whole, so no two states are taken for one by a collision.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::finding::SearchCounts;
use super::frontier::{Copies, Frontier, Stored};
use super::graph::{Cycle, Edge, Graph, StateId};
use super::transition::Transition;
use crate::agentspeak::key::{KeyWriter, Keyed, MindParts};
use crate::agentspeak::system::{Branch, Movers, Unlisted};
use crate::agentspeak::term::Location;
use crate::agentspeak::trace::Named;
use crate::debug::{Arisen, Moment, Pending, Property, StepViews, SystemTarget};
use crate::files::Diagnostic;

/// The most ways on from one state.
pub(super) const MAX_WAYS: u32 = 100_000;

/// What the table of keys takes for each that it has room for.
const BYTES_PER_KEY: usize = 48;
/// About what the process holds before a search begins.
const PROCESS_BYTES: usize = 20 << 20;

/// Most are short, and then comparing one follows no pointer.
type Key = SmallVec<[u8; 16]>;

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub depth: u64,
    /// In MiB.
    pub memory: u64,
    /// Whether a timer may fire while some agent is busy.
    pub has_early_timers: bool,
}

pub(super) enum Outcome {
    /// Every state has been seen.
    Complete,
    /// The property fails at the end of these ways from the start.
    Breach(Vec<u32>),
    /// Every run has been followed for this many steps.
    Stopped(Limit, u64),
    /// A program looks at an id, so keys must keep them.
    NeedsIds,
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Depth,
    Memory,
    Ways,
    Agents,
}

pub(super) struct Search<'p> {
    property: &'p Property,
    bounds: Bounds,
    keeps_ids: bool,
    writer: KeyWriter,
    keys: IndexSet<Key, FxBuildHasher>,
    /// Each set of obligations once, and the number of that of each state.
    obligations: Vec<Pending>,
    obligation_numbers: BTreeMap<Pending, u32>,
    pending_in: Vec<u32>,
    frontier: Frontier,
    copies: Copies,
    /// Held by long keys and by the obligations.
    bytes: usize,
    pub graph: Graph,
    pub counts: SearchCounts,
    pub arisen: Arisen,
    pub has_timers: bool,
    /// The first step that read what cannot be listed, and how many came before it.
    pub unlisted: Option<(Unlisted, Location, u64)>,
}

struct Product<'a>(&'a SystemTarget, u32);

impl Keyed for Product<'_> {
    fn write_key(&self, key: &mut KeyWriter) {
        key.plain(self.1);
        self.0.write_key(key);
    }
}

impl<'p> Search<'p> {
    pub fn new(property: &'p Property, bounds: Bounds, keeps_ids: bool) -> Self {
        Self {
            property,
            bounds,
            keeps_ids,
            writer: KeyWriter::new(keeps_ids),
            keys: IndexSet::default(),
            obligations: Vec::new(),
            obligation_numbers: BTreeMap::new(),
            pending_in: Vec::new(),
            frontier: Frontier::default(),
            copies: Copies::default(),
            bytes: 0,
            graph: Graph::default(),
            counts: SearchCounts::default(),
            arisen: Arisen::default(),
            has_timers: false,
            unlisted: None,
        }
    }

    /// `progress` is told now and then how many states there are.
    pub fn run(
        &mut self,
        start: &SystemTarget,
        progress: &dyn Fn(u64),
    ) -> Result<Outcome, Diagnostic> {
        let mut pending = Pending::new();
        if self.breaks(&mut pending, &StepViews::still(start), Moment::START)? {
            return Ok(Outcome::Breach(Vec::new()));
        }
        let pending = self.number_obligations(pending);
        self.number(start, pending, (&MindParts::default(), Movers::ALL));
        self.enqueue(start.clone(), Movers::ALL, 0, 0);
        let (mut depth, mut level_end) = (0, 1);
        let mut branch = Branch::new(self.bounds.has_early_timers);
        branch.hides_ids = !self.keeps_ids;
        while let Some(next) = self.frontier.pop() {
            let state = self.graph.expand_next();
            if state as usize == level_end {
                (depth, level_end) = (depth + 1, self.keys.len());
            }
            if state.is_multiple_of(1 << 12) {
                progress(self.counts.states);
            }
            if !next.is_over()
                && let Some(outcome) = self.expand(state, &next, depth, &mut branch)?
            {
                self.frontier = Frontier::default();
                return Ok(outcome);
            }
        }
        Ok(Outcome::Complete)
    }

    fn expand(
        &mut self,
        state: StateId,
        from: &Stored,
        depth: u64,
        branch: &mut Branch,
    ) -> Result<Option<Outcome>, Diagnostic> {
        let stopped = |limit| Ok(Some(Outcome::Stopped(limit, depth)));
        if depth >= self.bounds.depth {
            return stopped(Limit::Depth);
        } else if from.agent_count() > Movers::MAX_AGENTS {
            return stopped(Limit::Agents);
        }
        for way in 0..MAX_WAYS {
            if self.is_out_of_memory() {
                return stopped(Limit::Memory);
            }
            let (mut target, Transition { records, points, touched, .. }) =
                Transition::new(from, &mut self.copies, branch, self.property);
            self.counts.transitions += 1;
            let mut pending = self.obligations[self.pending_in[state as usize] as usize].clone();
            let step = StepViews::of_points(&target, &points, &records);
            if self.breaks(&mut pending, &step, Moment(1))? {
                let ways = [self.graph.ways_to(state), vec![way]].concat();
                return Ok(Some(Outcome::Breach(ways)));
            }
            let is_clock_held = branch.has_timer && !branch.served.includes(Movers::CLOCK);
            self.has_timers |= branch.has_timer;
            // An obligation can be met and raised again within one step.
            let mut open = if self.property.has_goal() { pending.clone() } else { Pending::new() };
            open.retain(|_, since| *since == Moment::START);
            let may_repeat = is_clock_held || !open.is_empty();
            let pending = self.number_obligations(pending);
            let (to, is_new) = self.number(&target, pending, (&from.key_parts, touched));
            if is_new {
                self.enqueue(target, touched, state, way);
            } else {
                self.copies.discard(&mut target, touched);
            }
            if (branch.shows_ids || self.writer.shows_ids()) && !self.keeps_ids {
                return Ok(Some(Outcome::NeedsIds));
            } else if let Some((what, at)) = branch.unlisted {
                self.unlisted.get_or_insert((what, at, depth));
            } else if may_repeat {
                let open = self.number_obligations(open);
                self.graph.add_edge(Edge { to, way, served: branch.served, open });
            }
            if !branch.advance() {
                return Ok(None);
            }
        }
        stopped(Limit::Ways)
    }

    fn breaks(
        &mut self,
        pending: &mut Pending,
        step: &StepViews<'_>,
        now: Moment,
    ) -> Result<bool, Diagnostic> {
        Ok(self.property.judge(pending, &mut self.arisen, step, now)?.is_some())
    }

    fn number_obligations(&mut self, mut pending: Pending) -> u32 {
        // When an obligation arose must not keep states apart.
        pending.values_mut().for_each(|since| *since = Moment::START);
        *self.obligation_numbers.entry(pending).or_insert_with_key(|pending| {
            self.bytes += 1_024 * (1 + pending.len());
            self.obligations.push(pending.clone());
            self.obligations.len() as u32 - 1
        })
    }

    /// The number of a state, and whether it is new. Only its `touched` minds differ from `earlier`.
    fn number(
        &mut self,
        target: &SystemTarget,
        obligations: u32,
        (earlier, touched): (&MindParts, Movers),
    ) -> (StateId, bool) {
        let key = self.writer.key_of(&Product(target, obligations), earlier, touched);
        if let Some(known) = self.keys.get_index_of(key) {
            return (known as StateId, false);
        }
        let key = Key::from_slice(key);
        self.bytes += if key.spilled() { key.len().next_multiple_of(16) } else { 0 };
        self.keys.insert(key);
        self.pending_in.push(obligations);
        self.counts.states += 1;
        (self.keys.len() as StateId - 1, true)
    }

    /// Queues the state that was numbered last.
    fn enqueue(&mut self, target: SystemTarget, touched: Movers, parent: StateId, way: u32) {
        self.graph.add_state(parent, way);
        let (parts, written) = (self.writer.mind_parts(), self.writer.written());
        self.frontier.push(target, (&mut self.copies, touched), parts, written);
    }

    fn is_out_of_memory(&mut self) -> bool {
        let limit = usize::try_from(self.bounds.memory << 20).unwrap_or(usize::MAX / 2);
        let kept = PROCESS_BYTES.min(limit / 3)
            + self.bytes
            + BYTES_PER_KEY * self.keys.capacity()
            + self.writer.memory()
            + self.graph.memory();
        kept >= limit || self.frontier.exceeds(limit - kept, limit / 8)
    }

    /// A fair cycle in which one obligation stays open, and the values of its variables.
    pub fn starvation(&self) -> Option<(Cycle, &Named)> {
        let mut states_with: BTreeMap<&Named, Vec<u32>> = BTreeMap::new();
        let mut states_in = vec![Vec::new(); self.obligations.len()];
        (0..).zip(&self.pending_in).for_each(|(state, &set)| states_in[set as usize].push(state));
        for (set, pending) in (0..).zip(&self.obligations).filter(|_| self.property.has_goal()) {
            pending.keys().for_each(|values| states_with.entry(values).or_default().push(set));
        }
        let cycles = states_with.into_iter().filter_map(|(values, sets)| {
            let states = sets.iter().flat_map(|&set| states_in[set as usize].iter().copied());
            let stays_open = |edge: &Edge| sets.binary_search(&edge.open).is_ok();
            Some((self.graph.fair_cycle(states, stays_open, Movers::ALL)?, values))
        });
        cycles.min_by_key(|(cycle, _)| cycle.state)
    }

    /// Whether the agents can stay busy for ever, and so keep a timer from firing.
    pub fn can_hold_the_clock(&self) -> bool {
        let holds_clock = |edge: &Edge| !edge.served.includes(Movers::CLOCK);
        let states = 0..self.keys.len() as StateId;
        self.graph.fair_cycle(states, holds_clock, Movers::AGENTS).is_some()
    }
}
