//! Liveness under fairness. Each cycle that is found is run by hand, and each proof is tried
//! against fair schedules that repeat.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::naive::{State, belief};
use super::programs::{Features, Programs, Random};
use crate::agentspeak::system::{Choice, Movers};
use crate::agentspeak::trace::AgentId;
use crate::debug::Property;
use crate::verify::Bounds;
use crate::verify::graph::{Edge, Graph};
use crate::verify::search::{Outcome, Search};
use crate::verify::tests::BOUNDS;
use crate::verify::transition::Path;

const SCHEDULES: usize = 12;
/// A schedule may raise the premise for so many steps, and then has so many to reach the goal.
const PREMISE_STEPS: usize = 40;
const GOAL_STEPS: usize = 2_000;

/// A run in which one of two beliefs must be held again and again.
struct Run {
    state: State,
    x: usize,
    y: usize,
    is_waiting: bool,
    goals_reached: usize,
}

impl Run {
    fn property(x: usize, y: usize) -> String {
        format!("always eventually {} | {}", belief(x), belief(y))
    }

    fn new(state: State, x: usize, y: usize) -> Self {
        Self { state, x, y, is_waiting: true, goals_reached: 0 }
    }

    fn step(&mut self, agent: AgentId, draws: &[u32]) {
        assert!(self.state.busy().contains(&agent));
        self.state.step(agent, draws);
        self.is_waiting = self.state.1.iter().all(|held| !held[self.x] && !held[self.y]);
        self.goals_reached += usize::from(!self.is_waiting);
    }

    /// Says whether these choices were fair to every agent and to the clock.
    fn follow(&mut self, choices: &[Choice]) -> bool {
        let (mut neglected, mut is_clock_neglected) = (self.state.agents(), true);
        for step in choices.chunk_by(|_, next| matches!(next, Choice::Draw(_))) {
            let busy = self.state.busy();
            neglected.retain(|agent| busy.contains(agent) && step[0] != Choice::Agent(*agent));
            is_clock_neglected &= !busy.is_empty() && self.state.until_timer().is_some();
            assert!(self.state.wake());
            let outcome = |it: &Choice| if let Choice::Draw(it) = it { Some(*it) } else { None };
            match step[0] {
                Choice::Agent(agent) => {
                    self.step(agent, &step.iter().filter_map(outcome).collect::<Vec<_>>())
                }
                _ => {
                    assert!(self.state.jump());
                    is_clock_neglected = false;
                }
            }
        }
        neglected.is_empty() && !is_clock_neglected
    }

    /// Whether the goal comes under a random schedule that repeats, and has a turn for everyone.
    fn reaches_goal(mut self, random: &mut Random, has_early_timers: bool) -> bool {
        let mut turns: Vec<_> = self.state.agents().into_iter().map(Choice::Agent).collect();
        turns.extend(has_early_timers.then_some(Choice::Clock));
        for _ in 0..random.random_range(0..8) {
            turns.push(turns[random.random_range(0..turns.len())]);
        }
        turns.shuffle(random);
        let draws = [random.random_range(0..2); 4];
        for (count, &turn) in turns.iter().cycle().take(GOAL_STEPS).enumerate() {
            if count > PREMISE_STEPS && !self.is_waiting || !self.state.wake() {
                break;
            }
            match turn {
                Choice::Agent(agent) if self.state.busy().contains(&agent) => {
                    self.step(agent, &draws)
                }
                Choice::Clock => _ = self.state.jump(),
                _ => {}
            }
        }
        !self.is_waiting
    }
}

pub(super) fn check_liveness(seed: u64) {
    let random = &mut Random::seed_from_u64(seed);
    let (mut cycles, mut proofs) = (0, 0);
    while cycles < 20 || proofs < 20 {
        let [has_timers, has_world, is_early] = [(); 3].map(|()| random.random_bool(0.5));
        let has_early_timers = has_timers && is_early;
        let features = Features { has_timers, has_world, loops: true, is_finite: true };
        let programs = Programs::new(random, features);
        let (_, start) = programs.load();
        let [x, y] = [(); 2].map(|()| random.random_range(0..6));
        let property = Property::parse(&Run::property(x, y), &start).unwrap();
        let case = format!("{property} in {programs:#?}, early: {has_early_timers}");
        let bounds = Bounds { depth: 40, has_early_timers, ..BOUNDS };
        let mut search = Search::new(&property, bounds, false);
        let outcome = search.run(start.downcast().unwrap(), &|_| {}).unwrap();
        let run = || Run::new(State::new(&start), x, y);
        if let Some((cycle, _)) = search.starvation() {
            let (mut path, mut run) =
                (Path::new(start.downcast().unwrap(), has_early_timers), run());
            run.follow(&path.follow(&search.graph.ways_to(cycle.state)));
            let (lap, goals_reached) = (path.follow(&cycle.ways), run.goals_reached);
            assert!((0..3).all(|_| run.follow(&lap)), "the cycle is unfair: {case}");
            assert_eq!(run.goals_reached, goals_reached, "the goal comes: {case}");
            cycles += 1;
        } else if matches!(outcome, Outcome::Complete)
            && (has_early_timers || !search.can_hold_the_clock())
        {
            let is_reached = (0..SCHEDULES).all(|_| run().reaches_goal(random, has_early_timers));
            assert!(is_reached, "a fair schedule starves it: {case}");
            proofs += 1;
        }
    }
}

#[test]
fn every_cycle_is_a_fair_run_and_no_fair_schedule_refutes_a_proof() {
    check_liveness(19);
}

#[test]
fn fair_cycles_in_random_graphs_are_those_that_a_walk_of_every_path_finds() {
    const MOVERS: Movers = Movers(0b111);
    let (random, mut found) = (&mut Random::seed_from_u64(19), 0);
    for _ in 0..1_000 {
        let (size, mut graph) = (random.random_range(1..9), Graph::default());
        let mut edges: Vec<Vec<Edge>> = Vec::new();
        for _ in 0..size {
            graph.expand_next();
            let edge = |way| {
                let served = Movers(1 << random.random_range(0..3));
                Edge { to: random.random_range(0..size), way, served, open: 0 }
            };
            edges.push((0..size % 3 + 1).map(edge).collect());
            edges.last().unwrap().iter().for_each(|&edge| graph.add_edge(edge));
        }
        let barred = random.random_range(0..=size);
        let keeps = |edge: &Edge| edge.to != barred;
        let is_on_cycle = |&start: &u32| {
            let (mut reached, mut next) = (vec![(start, Movers(0))], 0);
            while let Some(&(state, served)) = reached.get(next) {
                for edge in edges[state as usize].iter().filter(|it| keeps(it)) {
                    let after = (edge.to, served.with(edge.served));
                    reached.extend((!reached.contains(&after)).then_some(after));
                }
                next += 1;
            }
            reached.contains(&(start, MOVERS))
        };
        let cycle = graph.fair_cycle(0..size, keeps, MOVERS);
        assert_eq!(cycle.as_ref().map(|it| it.state), (0..size).find(is_on_cycle));
        let Some(cycle) = cycle else { continue };
        let end = cycle.ways.iter().fold((cycle.state, Movers(0)), |(state, served), &way| {
            let edge = edges[state as usize][way as usize];
            assert!(keeps(&edge));
            (edge.to, served.with(edge.served))
        });
        assert_eq!(end, (cycle.state, MOVERS));
        found += 1;
    }
    assert!((200..800).contains(&found), "{found}");
}
