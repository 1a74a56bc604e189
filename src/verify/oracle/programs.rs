//! Random programs for two agents, `a` and `b`, that race over three facts.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::debug::TargetState;
use crate::verify::Problem;
use crate::verify::tests::load_in;

pub(super) type Random = Xoshiro256PlusPlus;

pub(super) const FACTS: [&str; 3] = ["p", "q", "r"];

// In these steps X and Y stand for facts, T for a delay, # for the other agent and V for a variable.
const CHANGES: &[&str] = &["+X", ".abolish(X)"];
const PLAIN: &[&str] = &[
    "+X",
    ".abolish(X)",
    "if (X) { +Y }",
    "if (.chance(0.5)) { +X }",
    ".send(#, askOne, X, V); if (V \\== false) { +Y }",
    ".wait(X)",
];
/// In a loop, these pile up without end.
const UNAWAITED: &[&str] = &[
    ".send(#, tell, X)",
    ".send(#, tell, X)",
    ".send(#, untell, X)",
    ".send(#, achieve, react)",
    "!!react",
];
const WAITS: &[&str] = &[".wait(T)", ".wait(T); +X", ".wait({+X}, T)", ".wait(X, T)"];
const UNAWAITED_TIMERS: &[&str] =
    &[".at(\"now +T ms\", {+!react})", ".send(#, askOne, X, V, T); if (V == timeout) { +Y }"];
const ACTIONS: &[&str] = &["set(X)", "set(X)", "clear(X)", "take(X)", "check(X)", "toss(X)"];
const SLOW_ACTIONS: &[&str] = &["flash(X, T)"];

const WORLD: &str = "
    percept(_, Fact) :- on(Fact).
    +!act(_, set(Fact)) <- +on(Fact).
    +!act(_, clear(Fact)) <- -on(Fact).
    +!act(_, take(Fact)) <- .wait(not on(Fact)); +on(Fact).
    +!act(_, check(Fact)) : on(Fact).
    +!act(_, toss(Fact)) <- if (.chance(0.5)) { +on(Fact) } else { -on(Fact) }.
    +!act(_, flash(Fact, Time)) <- +on(Fact); .wait(Time); -on(Fact).";

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    pub has_timers: bool,
    pub has_world: bool,
    pub loops: bool,
    /// Whether to leave out what would give a loop endlessly many states.
    pub is_finite: bool,
}

#[derive(Debug)]
pub(super) struct Programs {
    agents: [String; 2],
    has_world: bool,
}

impl Programs {
    pub fn new(random: &mut Random, features: Features) -> Self {
        let Features { has_timers, has_world, loops, is_finite } = features;
        let kinds = [
            (PLAIN, true),
            (UNAWAITED, !is_finite),
            (WAITS, has_timers),
            (UNAWAITED_TIMERS, has_timers && !is_finite),
            (ACTIONS, has_world),
            (SLOW_ACTIONS, has_world && has_timers),
        ];
        let kinds: Vec<_> = kinds.iter().filter(|it| it.1).map(|it| it.0).collect();
        let agents = [("b", 3), ("a", 2)].map(|(other, length)| {
            let mut body = Vec::new();
            for index in 0..length - usize::from(has_world && !loops) {
                let kind = kinds.choose(random).unwrap();
                body.push(step(random, kind).replace('#', other).replace('V', &format!("V{index}")));
            }
            let again = if loops { "; !main" } else { "" };
            let retry = if loops { "; !!main" } else { "" };
            format!(
                "!main. +!main <- {}{again}. -!main <- {}{retry}. +!react <- {}. +!names : p & q & r.",
                body.join("; "),
                step(random, CHANGES),
                step(random, CHANGES),
            )
        });
        Self { agents, has_world }
    }

    pub fn of(agents: [&str; 2]) -> Self {
        Self { agents: agents.map(|it| format!("{it} +!names : p & q & r.")), has_world: false }
    }

    pub fn load(&self) -> (Problem, TargetState) {
        load_in(&[&self.agents[0], &self.agents[1]], self.has_world.then_some(WORLD))
    }
}

fn step(random: &mut Random, kind: &[&str]) -> String {
    let [x, y] = [(); 2].map(|()| *FACTS.choose(random).unwrap());
    let delay = (10 * random.random_range(1..=3)).to_string();
    kind.choose(random).unwrap().replace('X', x).replace('Y', y).replace('T', &delay)
}
