//! The states that a search has found, by number, and the fair cycles among them.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::agentspeak::system::Movers;

/// States are numbered as they are found, breadth first. The start is 0.
pub(super) type StateId = u32;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: StateId,
    /// Which of the ways on from its state it is.
    pub way: u32,
    pub served: Movers,
    /// The number of the set of obligations that stay open all through it.
    pub open: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    /// For each state, the one that it was found from and by which way.
    parents: Vec<(StateId, u32)>,
    /// For each state that has been expanded, where its edges begin.
    starts: Vec<usize>,
    edges: Vec<Edge>,
}

/// The ways from a state back to itself.
pub(super) struct Cycle {
    pub state: StateId,
    pub ways: Vec<u32>,
}

impl Graph {
    pub fn add_state(&mut self, parent: StateId, way: u32) {
        self.parents.push((parent, way));
    }

    /// The edges that are added from now on leave the next state, whose number this is.
    pub fn expand_next(&mut self) -> StateId {
        self.starts.push(self.edges.len());
        self.starts.len() as StateId - 1
    }

    pub fn add_edge(&mut self, edge: Edge) {
        self.edges.push(edge);
    }

    pub fn memory(&self) -> usize {
        // Looking for cycles takes some more for each state that has an edge.
        let cycles = 48 * self.parents.len().min(self.edges.len());
        cycles + 16 * self.parents.capacity() + size_of::<Edge>() * self.edges.capacity()
    }

    /// The shortest path from the start.
    pub fn ways_to(&self, mut state: StateId) -> Vec<u32> {
        let mut ways = Vec::new();
        while state > 0 {
            let (parent, way) = self.parents[state as usize];
            ways.push(way);
            state = parent;
        }
        ways.reverse();
        ways
    }

    fn edges_from(&self, state: StateId) -> &[Edge] {
        let start = |index| self.starts.get(index).copied().unwrap_or(self.edges.len());
        &self.edges[start(state as usize)..start(state as usize + 1)]
    }

    /// A cycle of the edges that `keeps` picks, from these states, that serves all the `movers`.
    /// Of several, one that is nearest to the start.
    pub fn fair_cycle(
        &self,
        states: impl Iterator<Item = StateId>,
        keeps: impl Fn(&Edge) -> bool,
        movers: Movers,
    ) -> Option<Cycle> {
        if self.edges.is_empty() {
            return None;
        }
        let mut best: Option<FxHashSet<StateId>> = None;
        self.for_each_component(states, &keeps, |component| {
            let inner = |members: &dyn Fn(StateId) -> bool| {
                let edges = component.iter().flat_map(|&state| self.edges_from(state));
                edges
                    .filter(|it| keeps(it) && members(it.to))
                    .map(|it| it.served)
                    .reduce(Movers::with)
            };
            if let [only] = *component
                && inner(&|state| state == only).is_none()
            {
                return;
            }
            let members: FxHashSet<_> = component.iter().copied().collect();
            if inner(&|state| members.contains(&state))
                .is_some_and(|served| served.includes(movers))
                && best.as_ref().is_none_or(|best| members.iter().min() < best.iter().min())
            {
                best = Some(members);
            }
        });
        let members = best?;
        let is_inner = |edge: &Edge| keeps(edge) && members.contains(&edge.to);
        let state = *members.iter().min()?;
        let (mut at, mut served, mut ways) = (state, Movers(!movers.0), Vec::new());
        while served != Movers::ALL || at != state || ways.is_empty() {
            let is_wanted = |edge: &Edge| match served {
                Movers::ALL => edge.to == state,
                _ => !served.includes(edge.served),
            };
            for edge in self.shortest_path(at, is_inner, is_wanted)? {
                (at, served) = (edge.to, served.with(edge.served));
                ways.push(edge.way);
            }
        }
        Some(Cycle { state, ways })
    }

    /// Its last edge is one that `is_wanted` picks.
    fn shortest_path(
        &self,
        from: StateId,
        keeps: impl Fn(&Edge) -> bool,
        is_wanted: impl Fn(&Edge) -> bool,
    ) -> Option<Vec<Edge>> {
        let mut reached: FxHashMap<StateId, (StateId, Edge)> = FxHashMap::default();
        let mut due = VecDeque::from([from]);
        while let Some(mut state) = due.pop_front() {
            for &edge in self.edges_from(state).iter().filter(|edge| keeps(edge)) {
                if is_wanted(&edge) {
                    let mut path = vec![edge];
                    while let Some(&(earlier, edge)) = reached.get(&state) {
                        path.push(edge);
                        state = earlier;
                    }
                    path.reverse();
                    return Some(path);
                } else if edge.to != from && !reached.contains_key(&edge.to) {
                    reached.insert(edge.to, (state, edge));
                    due.push_back(edge.to);
                }
            }
        }
        None
    }

    /// The strongly connected components, by Tarjan's algorithm with a stack of its own.
    fn for_each_component(
        &self,
        roots: impl Iterator<Item = StateId>,
        keeps: impl Fn(&Edge) -> bool,
        mut visit: impl FnMut(&[StateId]),
    ) {
        const DONE: u32 = u32::MAX;
        // For each state that has been met, its place in `open`.
        let mut places: FxHashMap<StateId, u32> = FxHashMap::default();
        let mut open: Vec<StateId> = Vec::new();
        // A state's place, the lowest place that it reaches, and the edges that are left.
        let mut calls: Vec<(u32, u32, std::slice::Iter<'_, Edge>)> = Vec::new();
        for root in roots {
            let mut next = Some(root);
            loop {
                match next.take().map(|state| (state, places.get(&state).copied())) {
                    Some((state, None)) => {
                        let place = open.len() as u32;
                        places.insert(state, place);
                        open.push(state);
                        calls.push((place, place, self.edges_from(state).iter()));
                    }
                    Some((_, Some(place))) => {
                        calls.last_mut().into_iter().for_each(|call| call.1 = call.1.min(place))
                    }
                    None => {}
                }
                let Some((place, lowest, edges)) = calls.last_mut() else { break };
                next = edges.find(|edge| keeps(edge)).map(|edge| edge.to);
                if next.is_some() {
                    continue;
                }
                let (place, lowest) = (*place, *lowest);
                calls.pop();
                if lowest == place {
                    visit(&open[place as usize..]);
                    places.extend(open.drain(place as usize..).map(|state| (state, DONE)));
                } else if let Some(caller) = calls.last_mut() {
                    caller.1 = caller.1.min(lowest);
                }
            }
        }
    }
}
