//! The search against a walk of the whole tree of runs, in which no states are merged.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};

use super::naive::{Held, State, belief};
use super::programs::{Features, Programs, Random};
use crate::debug::{Property, TargetState};
use crate::verify::search::{Outcome, Search};
use crate::verify::tests::{BOUNDS, search};
use crate::verify::{Bounds, Verdict};

/// About the most states in a tree.
const TREE_SIZE: usize = 700;

/// Whether there are timers, whether they may be early, and whether there is a world.
const SETTINGS: [[bool; 3]; 6] = [
    [false, false, false],
    [true, false, false],
    [true, true, false],
    [false, false, true],
    [true, false, true],
    [true, true, true],
];

/// The runs of a program, for as many steps as fit in [`TREE_SIZE`].
#[derive(Default)]
struct Tree {
    depth: u64,
    /// After how many steps each could first be seen.
    first_seen: BTreeMap<Held, u64>,
    /// Those that have ended.
    runs: BTreeSet<Vec<Held>>,
    is_whole: bool,
}

impl Tree {
    fn new(start: &TargetState, has_early_timers: bool) -> Self {
        let (first, mut tree) = (State::new(start), Self::default());
        tree.first_seen.insert(first.held(), 0);
        let (mut level, mut size) = (vec![(vec![first.held()], first)], 0);
        while !level.is_empty() && size + level.len() < TREE_SIZE {
            size += level.len();
            tree.depth += 1;
            for (past, state) in std::mem::take(&mut level) {
                let successors = state.successors(has_early_timers);
                if successors.is_empty() {
                    tree.runs.insert(past.clone());
                }
                for next in successors {
                    for &held in &next.1 {
                        tree.first_seen.entry(held).or_insert(tree.depth);
                    }
                    let mut past = [&past[..], &next.1].concat();
                    past.dedup();
                    level.push((past, next));
                }
            }
        }
        Self { is_whole: level.is_empty(), ..tree }
    }

    /// The search must come upon the same beliefs and no others, each after as many steps.
    fn check_reachable(&self, start: &TargetState, programs: &Programs, has_early_timers: bool) {
        let exactly = |held: &Held| {
            let part =
                |index| format!("{}{}", if held[index] { "" } else { "not " }, belief(index));
            format!("({})", (0..held.len()).map(part).collect::<Vec<_>>().join(" & "))
        };
        let steps_to_break = |text: String| {
            let property = Property::parse(&text, start).unwrap();
            let bounds = Bounds { depth: self.depth, has_early_timers, ..BOUNDS };
            let mut search = Search::new(&property, bounds, false);
            match search.run(start.downcast().unwrap(), &|_| {}).unwrap() {
                Outcome::Breach(ways) => Some(ways.len() as u64),
                Outcome::Complete => None,
                Outcome::Stopped(_, depth) if depth == self.depth => None,
                _ => panic!("the search gave up on {programs:#?}"),
            }
        };
        let all: Vec<_> = self.first_seen.keys().map(exactly).collect();
        assert_eq!(steps_to_break(format!("always {}", all.join(" | "))), None, "{programs:#?}");
        for (held, &depth) in &self.first_seen {
            let found = steps_to_break(format!("never {}", exactly(held)));
            assert_eq!(found, Some(depth), "{held:?} in {programs:#?}, early: {has_early_timers}");
        }
    }

    /// One of each form about two beliefs, and whether it holds.
    fn properties(&self, x: usize, y: usize) -> [(String, bool); 5] {
        let (p, q) = (belief(x), belief(y));
        let comes = |rest: &[Held]| rest.iter().any(|it| it[y]);
        let in_all = |holds: &dyn Fn(&[Held]) -> bool| self.runs.iter().all(|run| holds(run));
        let after_each = |holds: &dyn Fn(&[Held]) -> bool| {
            in_all(&|run| (0..run.len()).all(|at| !run[at][x] || holds(&run[at..])))
        };
        [
            (format!("never {p} & not {q}"), after_each(&|rest| rest[0][y])),
            (format!("eventually {q}"), in_all(&comes)),
            (format!("{p} leads to {q}"), after_each(&comes)),
            (format!("{p} leads to never {q}"), after_each(&|rest| !comes(rest))),
            (
                format!("not {p} until {q}"),
                in_all(&|run| run.iter().find(|it| it[x] || it[y]).is_some_and(|it| it[y])),
            ),
        ]
    }
}

pub(super) fn check_ending_programs(seed: u64) {
    let random = &mut Random::seed_from_u64(seed);
    for [has_timers, has_early_timers, has_world] in SETTINGS {
        let features = Features { has_timers, has_world, ..Features::default() };
        let (mut verdicts, mut races) = ([0; 2], 0);
        while races < 4 {
            let programs = Programs::new(random, features);
            let loaded = programs.load();
            let tree = Tree::new(&loaded.1, has_early_timers);
            tree.check_reachable(&loaded.1, &programs, has_early_timers);
            let seen: Vec<_> =
                (0..6).filter(|&it| tree.first_seen.keys().any(|held| held[it])).collect();
            if !tree.is_whole || seen.is_empty() {
                continue;
            }
            races += usize::from(tree.runs.len() > 1);
            let [x, y] = [(); 2].map(|()| seen[random.random_range(0..seen.len())]);
            for (property, expected) in tree.properties(x, y) {
                let finding = search(&loaded, &property, Bounds { has_early_timers, ..BOUNDS });
                let agrees = match finding.verdict {
                    Verdict::Proved => expected,
                    Verdict::Fails { .. } => !expected,
                    _ => false,
                };
                assert!(agrees, "{programs:#?}, early: {has_early_timers}\n{finding}");
                verdicts[usize::from(expected)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 0), "{features:?}: {verdicts:?}");
    }
}

pub(super) fn check_looping_programs(seed: u64) {
    let random = &mut Random::seed_from_u64(seed);
    for [has_timers, has_early_timers, has_world] in SETTINGS {
        let features = Features { has_timers, has_world, loops: true, is_finite: false };
        let mut compared = 0;
        while compared < 20 {
            let programs = Programs::new(random, features);
            let (_, start) = programs.load();
            let tree = Tree::new(&start, has_early_timers);
            tree.check_reachable(&start, &programs, has_early_timers);
            compared += tree.first_seen.len();
        }
    }
}

#[test]
fn every_verdict_on_a_program_that_ends_agrees_with_all_its_runs() {
    check_ending_programs(19);
}

#[test]
fn a_program_that_loops_reaches_the_same_beliefs_at_the_same_depths() {
    check_looping_programs(19);
}

#[test]
fn the_order_of_a_queue_and_a_belief_that_lasts_part_of_a_cycle_count() {
    let queues = "!x. !y. !go. +!x <- .suspend; +p. +!y <- .suspend; +q.
        @go[atomic] +!go <- if (.chance(0.5)) { .resume(x); .resume(y) } else { .resume(y); .resume(x) }.";
    let (tells, forgets) =
        ("!go. +!go <- .send(b, tell, p); +q.", "+p[source(S)] <- -p[source(S)].");
    for (a, b, seen) in [(queues, "r.", 4), (tells, forgets, 4)] {
        let programs = Programs::of([a, b]);
        let (_, start) = programs.load();
        let tree = Tree::new(&start, false);
        assert!(tree.is_whole && tree.first_seen.len() == seen, "{:?}", tree.first_seen);
        tree.check_reachable(&start, &programs, false);
    }
}
