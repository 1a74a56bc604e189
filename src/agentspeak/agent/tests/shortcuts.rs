//! Batches of cycles, proofs without the solver and remembered answers change nothing but the time.

use std::ops::ControlFlow;

use super::{check, system_of};
use crate::agentspeak::environment::{NoEnvironment, Runner};
use crate::agentspeak::system::{Memory, Progress};
use crate::agentspeak::trace::Trace;

const CALLS: &str = "
    limit(30).
    odd(N) :- N mod 2 == 1.
    !go.
    +!go <- !count(300, 0, Sum); .print(Sum); !fib(9, F); .print(F); !build(80, L); !walk(L);
        !mixed(40); !!ticker; !count(200, 0, _); !broken(20); .print(system.time).
    +!count(0, Sum, Sum).
    +!count(N, Acc, Sum) : N > 0 <- !count(N - 1, Acc + N, Sum).
    +!fib(N, N) : N < 2.
    +!fib(N, F) <- !fib(N - 1, A); !fib(N - 2, B); F = A + B.
    +!build(0, []).
    +!build(N, [N | Rest]) <- !build(N - 1, Rest).
    +!walk([]).
    +!walk([X | Rest]) <- ?limit(Most); if (X > Most) { !count(2, 0, _) }; !walk(Rest).
    +!mixed(0).
    +!mixed(N) : N mod 9 == 0 & odd(N) <- +seen(N); !mixed(N - 1).
    @whole[atomic] +!mixed(20) <- !mixed(19).
    +!mixed(N) <- !count(5, 0, _); !mixed(N - 1).
    +!ticker <- !count(3, 0, _); .print(ticked).
    +!broken(N) : N > 0 <- !broken(N - 1).
    -!broken(N) <- .print(stuck(N)).";

const SLEEPER: &str =
    "!go. +!go <- .wait(2); .print(awake); .send(main, tell, limit(9)); .stopMAS(20).";

/// The state after `cycles`, and how many of those ran in batches.
fn state_after(cycles: u64, is_batching: bool) -> (String, u64) {
    let mut trace = Trace::off();
    let mut system = system_of(&[("main", CALLS), ("sleeper", SLEEPER)], &mut trace);
    // Small enough for a census to fall due now and then.
    system.platform_mut().memory = Memory::with_limit(200_000);
    let mut runner = Runner::new(system).batching(if is_batching { cycles } else { 0 });
    let (mut ran, mut batched, mut lines) = (0, 0, Vec::new());
    runner.run(&mut NoEnvironment, &mut trace, |system, it| {
        lines.extend(system.take_output().into_iter().map(|line| (ran, line)));
        (ran, batched) = (ran + 1 + u64::from(it.batched), batched + u64::from(it.batched));
        if ran < cycles { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    // The records of the next steps show the ids, the stacks and the bindings.
    let (mut system, mut trace) = (runner.system, Trace::on());
    (0..5).for_each(|_| _ = system.step(&mut trace));
    let (now, memory) = (system.platform().now(), system.platform().memory.clone());
    (format!("{ran} {now:?} {memory:?} {lines:?} {:?}", trace.take()), batched)
}

#[test]
fn batches_leave_a_system_as_single_cycles_do() {
    for cycles in (1..2_000).step_by(37) {
        assert_eq!(state_after(cycles, true).0, state_after(cycles, false).0, "after {cycles}");
    }
    assert!(state_after(2_000, true).1 > 800);
}

/// Each search burns enough fuel to be remembered, and is repeated before and after each change.
const SEARCHES: &str = "
    over(X, Limit) :- n(X) & n(Y) & X + Y > Limit.
    total(K, Count) :- .count(over(_, K) & not banned(_), Count).
    safe(X) :- not (over(X, 30) | over(Y, 30) & Y > X).
    chancy(L) :- .findall(R, over(_, 0) & .random(R), L).
    members(Count) :- .count(over(_, 0) & pool(S) & .member(_, S), Count).
    !go.
    +!go <- for (.range(I, 1, 8)) { +n(I) }; .set.create(S); +pool(S); !show; -pool(_);
        +n(25); !show; -n(25); !show; +banned(a); !show; .abolish(banned(_)); !show;
        .asserta({ n(40) :- true }); !show; -+n(2); !show;
        chancy(A) & chancy(B) & chancy(C) & A \\== B & B \\== C;
        .abolish({ n(_) :- _ }); +pool(S); members(0) & members(0) & members(0);
        .set.add(S, x); ?members(Count); .print(Count).
    +!show <- for (.range(_, 1, 3)) { ?total(10, _); ?total(15, _); if (safe(1)) { true } };
        ?total(10, A); ?total(15, B); if (safe(1)) { .print(A, \" \", B, \" safe\") } else { .print(A, \" \", B) }.";

#[test]
fn a_remembered_answer_is_the_one_that_a_search_gives_for_the_same_fuel() {
    let run = |mut trace: Trace| {
        let mut system = system_of(&[("main", SEARCHES)], &mut trace);
        let steps = std::iter::from_fn(|| match system.step(&mut trace) {
            Progress::Ran(_, cycle) => Some(cycle.work),
            _ => None,
        });
        let fuel: Vec<u64> = steps.collect();
        (fuel, system.take_output().iter().map(|it| format!("{:?}", it.kind)).collect::<Vec<_>>())
    };
    let (fuel, lines) = run(Trace::off());
    assert_eq!(lines.len(), 8, "{lines:?}");
    assert_eq!(lines[..2], ["Print(\"21 1 safe\")", "Print(\"38 18\")"]);
    assert_eq!((fuel, lines), run(Trace::on()));
}

#[test]
fn a_wait_on_a_rule_ends_whichever_belief_or_rule_makes_it_true() {
    let program = "
        ready(X) :- near(X, Y) & not blocked(Y).
        near(X, Y) :- link(X, Y) | link(X, Z) & near(Z, Y).
        blocked(c).
        !go.
        +!go <- !!await(a); !!await(d); !!await(e); .wait(1); +link(a, c); .wait(1); .print(1);
            -blocked(c); .wait(1); .print(2); .assertz({ link(d, Y) :- door(Y) }); .wait(1); .print(3);
            +door(x); .wait(1); .print(4); +link(e, a).
        +!await(X) <- .wait(ready(X)); .print(X).";
    check(program, &["1", "a", "2", "3", "d", "4", "e"]);
}
