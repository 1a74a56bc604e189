//! A breadth-first search of every way that a plain system can go, for a failure of one property.
//!
//! A state of the search is a state of the system with the obligations that are open in it. Keys
//! are compared whole, so no two states are taken for one by a collision.

use std::collections::{BTreeMap, VecDeque};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::finding::SearchCounts;
use super::graph::{Cycle, Edge, Graph, StateId};
use super::transition::Transition;
use crate::agentspeak::key::{KeyWriter, Keyed, MindParts};
use crate::agentspeak::system::{Branch, Movers, System, Unlisted};
use crate::agentspeak::term::Location;
use crate::agentspeak::trace::Named;
use crate::debug::{Moment, Pending, Property, SystemTarget, Target, View};
use crate::files::Diagnostic;

/// The most ways on from one state.
pub(super) const MAX_WAYS: u32 = 100_000;

/// About what a state that waits to be expanded holds for each agent, and for each byte of its key.
const BYTES_PER_AGENT: usize = 2_048;
const BYTES_PER_KEY_BYTE: usize = 8;
/// What a key costs besides its bytes.
const BYTES_PER_KEY: usize = 72;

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
    keys: IndexSet<Box<[u8]>, FxBuildHasher>,
    /// Each set of obligations once, and the number of that of each state.
    obligations: Vec<Pending>,
    obligation_numbers: BTreeMap<Pending, u32>,
    pending_in: Vec<u32>,
    frontier: VecDeque<Unexpanded>,
    /// Held by the frontier, the keys and the obligations.
    bytes: usize,
    pub graph: Graph,
    pub counts: SearchCounts,
    pub has_premise: bool,
    pub has_timers: bool,
    /// The first step that read what cannot be listed, and how many came before it.
    pub unlisted: Option<(Unlisted, Location, u64)>,
}

struct Unexpanded {
    target: SystemTarget,
    minds: MindParts,
    /// About how many it holds.
    bytes: usize,
}

struct Product<'a>(&'a SystemTarget, u32);

impl Keyed for Product<'_> {
    fn write_key(&self, key: &mut KeyWriter) {
        key.plain(self.1);
        self.0.write_key(key);
    }
}

fn system(target: &SystemTarget) -> &System {
    target.minds().expect("a plain system has minds")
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
            frontier: VecDeque::new(),
            bytes: 0,
            graph: Graph::default(),
            counts: SearchCounts::default(),
            has_premise: false,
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
        if self.breaks(&mut pending, &View::new(start, &[]), Moment::START)? {
            return Ok(Outcome::Breach(Vec::new()));
        }
        self.number(start, pending, (&MindParts::default(), Movers::ALL));
        self.enqueue(start.clone(), 0, 0);
        let (mut depth, mut level_end) = (0, 1);
        let mut branch = Branch::new(self.bounds.has_early_timers);
        while let Some(next) = self.frontier.pop_front() {
            self.bytes -= next.bytes;
            let state = self.graph.expand_next();
            if state as usize == level_end {
                (depth, level_end) = (depth + 1, self.keys.len());
            }
            if state.is_multiple_of(1 << 12) {
                progress(self.counts.states);
            }
            if next.target.blocked().is_none()
                && let Some(outcome) = self.expand(state, &next, depth, &mut branch)?
            {
                self.frontier = VecDeque::new();
                return Ok(outcome);
            }
        }
        Ok(Outcome::Complete)
    }

    fn expand(
        &mut self,
        state: StateId,
        Unexpanded { target: from, minds, .. }: &Unexpanded,
        depth: u64,
        branch: &mut Branch,
    ) -> Result<Option<Outcome>, Diagnostic> {
        let stopped = |limit| Ok(Some(Outcome::Stopped(limit, depth)));
        if depth >= self.bounds.depth {
            return stopped(Limit::Depth);
        } else if system(from).agent_count() > Movers::MAX_AGENTS {
            return stopped(Limit::Agents);
        }
        let reads = self.property.reads();
        // Most ways lead to a known state, and the copy that took one can be put back cheaply.
        let mut spare: Option<(SystemTarget, Movers)> = None;
        for way in 0..MAX_WAYS {
            if self.memory() as u64 >> 20 >= self.bounds.memory {
                return stopped(Limit::Memory);
            }
            let mut target = match spare.take() {
                Some((mut target, touched)) => {
                    target.restore(from, touched);
                    target
                }
                None => from.clone(),
            };
            let Transition { records, touched, .. } =
                Transition::new(&mut target, from, branch, reads);
            self.counts.transitions += 1;
            let mut pending = self.obligations[self.pending_in[state as usize] as usize].clone();
            // When an obligation arose must not keep states apart.
            if self.breaks(&mut pending, &View::new(&target, &records), Moment(1))? {
                let ways = [self.graph.ways_to(state), vec![way]].concat();
                return Ok(Some(Outcome::Breach(ways)));
            }
            let is_clock_held = branch.has_timer && !branch.served.includes(Movers::CLOCK);
            self.has_timers |= branch.has_timer;
            let may_repeat = is_clock_held || self.property.has_goal() && !pending.is_empty();
            let (to, is_new) = self.number(&target, pending, (minds, touched));
            if is_new {
                self.enqueue(target, state, way);
            } else {
                spare = Some((target, touched));
            }
            if (branch.shows_ids || self.writer.shows_ids()) && !self.keeps_ids {
                return Ok(Some(Outcome::NeedsIds));
            } else if let Some((what, at)) = branch.unlisted {
                self.unlisted.get_or_insert((what, at, depth));
            } else if may_repeat {
                self.graph.add_edge(Edge { to, way, served: branch.served });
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
        view: &View<'_>,
        now: Moment,
    ) -> Result<bool, Diagnostic> {
        let judgement = self.property.judge(pending, view, now)?;
        pending.values_mut().for_each(|since| *since = Moment::START);
        self.has_premise |= judgement.has_premise;
        Ok(judgement.breach.is_some())
    }

    /// The number of a state, and whether it is new. Only its `touched` minds differ from `earlier`.
    fn number(
        &mut self,
        target: &SystemTarget,
        pending: Pending,
        (earlier, touched): (&MindParts, Movers),
    ) -> (StateId, bool) {
        let obligations = *self.obligation_numbers.entry(pending).or_insert_with_key(|pending| {
            self.bytes += 1_024 * (1 + pending.len());
            self.obligations.push(pending.clone());
            self.obligations.len() as u32 - 1
        });
        let key = self.writer.key_of(&Product(target, obligations), earlier, touched);
        if let Some(known) = self.keys.get_index_of(key) {
            return (known as StateId, false);
        }
        self.bytes += key.len() + BYTES_PER_KEY;
        self.keys.insert(key.into());
        self.pending_in.push(obligations);
        self.counts.states += 1;
        (self.keys.len() as StateId - 1, true)
    }

    /// Queues the state that was numbered last.
    fn enqueue(&mut self, target: SystemTarget, parent: StateId, way: u32) {
        self.graph.add_state(parent, way);
        let bytes = BYTES_PER_AGENT * system(&target).agent_count()
            + BYTES_PER_KEY_BYTE * self.writer.full_length();
        self.bytes += bytes;
        self.frontier.push_back(Unexpanded { target, minds: self.writer.mind_parts(), bytes });
    }

    fn memory(&self) -> usize {
        self.bytes + self.writer.memory() + self.graph.memory()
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
            let stays_open =
                |edge: &Edge| sets.binary_search(&self.pending_in[edge.to as usize]).is_ok();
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
