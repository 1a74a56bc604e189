//! Memory and fuel belong to a system, and watching it changes neither.

use super::{finish, system_of};
use crate::agentspeak::system::{Memory, Progress, System};
use crate::agentspeak::trace::{AgentId, Trace};

fn with_4_mib(sources: &[(&str, &str)]) -> System {
    let mut system = system_of(sources, &mut Trace::off());
    system.platform_mut().memory = Memory::with_limit(4 << 20);
    system
}

const HOARD: &str =
    "!go(0). +!go(N) <- .findall(X, .range(X, N, N + 2000), L); +big(L); !go(N + 1).";

#[test]
fn the_agent_that_holds_too_much_fails_and_another_goes_on() {
    let hoarder = format!("{HOARD} -!go(_)[error(E)] <- .abolish(big(_)); .print(E).");
    let other = "!go. +!go <- .wait(1000); .findall(X, .range(X, 1, 2000), L); .print(fine).";
    let mut system = with_4_mib(&[("other", other), ("hoarder", &hoarder)]);
    assert_eq!(finish(&mut system, &mut Trace::off()), ["limit_reached", "fine"]);
}

#[test]
fn an_agent_that_ignores_the_limit_is_stopped() {
    let mut system = with_4_mib(&[("main", &format!("{HOARD} -!go(N) <- !go(N + 1)."))]);
    let lines = finish(&mut system, &mut Trace::off());
    assert!(lines.last().unwrap().ends_with("was stopped"), "{lines:?}");
    assert!(!system.platform().is_alive(AgentId(0)));
}

#[test]
fn one_formula_cannot_outgrow_the_limit() {
    let program = "deep :- .findall(X, .range(X, 1, 5000), L) & deep & .length(L, _).
        !go. +!go <- ?deep. -!go[error(E)] <- .print(E).";
    assert_eq!(finish(&mut with_4_mib(&[("main", program)]), &mut Trace::off()), ["limit_reached"]);
}

#[test]
fn gathered_strings_count_by_their_length() {
    let program = r#"long(0, "ab"). long(N, S) :- N > 0 & long(N - 1, Half) & .concat(Half, Half, S).
        !go. +!go : long(19, S) <- .findall(S, .range(I, 1, 99) & (I < 99 | I == 99 & .print(late)), _).
        -!go[error(E)] <- .print(E)."#;
    assert_eq!(super::run(program), ["limit_reached"]);
}

#[test]
fn copies_of_a_system_and_shared_terms_are_not_counted_against_it() {
    let replaces = "!go(0). +!go(60) <- .print(done).
        +!go(N) <- .findall(X, .range(X, 1, 4000), L); -+big(L); !go(N + 1).";
    let shares = "!go. +!go <- .findall(X, .range(X, 1, 3000), L); !walk(L); .print(done).
        +!walk([]). +!walk([_ | Rest]) <- !walk(Rest); true.";
    for program in [replaces, shares] {
        let (mut system, mut history) = (with_4_mib(&[("main", program)]), Vec::new());
        for step in 0.. {
            let Progress::Ran(..) = system.step(&mut Trace::off()) else { break };
            history.extend((step < 300).then(|| system.clone()));
        }
        assert_eq!(finish(&mut system, &mut Trace::off()), ["done"]);
    }
}

/// The fuel of each cycle.
fn fuel(program: &str, mut trace: Trace) -> Vec<u64> {
    let mut system = system_of(&[("main", program)], &mut trace);
    std::iter::from_fn(|| match system.step(&mut trace) {
        Progress::Ran(_, cycle) => Some(cycle.work),
        _ => None,
    })
    .collect()
}

#[test]
fn the_trace_changes_no_fuel() {
    let program = "size([], 0). size([_ | T], N) :- size(T, M) & N = M + 1.
        !go. +!go <- .findall(f(X, _), .range(X, 1, 200), L); !pick(3, L); ?size(L, N); N > 1.
        +!pick(K, _) : K == 1. +!pick(K, _) : K == 2.
        +!pick(K, L) : K == 3 & not absent <- for (.member(f(X, _), L)) { +b(X, L) }; ?b(7, _).";
    assert_eq!(fuel(program, Trace::off()), fuel(program, Trace::on()));
}

#[test]
fn work_on_a_large_term_burns_fuel_in_proportion() {
    for step in ["L == M", "L = M", "!take(f(V))", "+b(L)", ".sort(L, _)", "L =.. _", ".print(L)"] {
        let step = step.replace("L =..", "S =.. [f, L, []]; S =..");
        let cost = |size: u32| {
            let program = format!(
                "!go. +!take(_). +!go <- .findall(X, .range(X, 1, {size}), L);
                .findall(X, .range(X, 1, {size}), M); .findall(_, .range(_, 1, {size}), V); {step}."
            );
            fuel(&program, Trace::off())[3..].iter().sum::<u64>()
        };
        assert!(cost(10_000) >= 5 * cost(1_000).max(1), "{step}");
    }
}

#[test]
fn a_regular_expression_pays_for_reading_its_text_again() {
    for (pattern, outcome) in [("a", "done"), (".*c|a", "out_of_fuel"), ("(?=.*c)a", "out_of_fuel")]
    {
        let program = format!(
            r#"long(0, "ab"). long(N, S) :- N > 0 & long(N - 1, Half) & .concat(Half, Half, S).
            !go. +!go : long(14, S) <- .replace(S, "{pattern}", "x", _); .print(done).
            -!go[error(E)] <- .print(E)."#
        );
        assert_eq!(super::run(&program), [outcome], "{pattern}");
    }
}

#[test]
fn the_limit_on_plans_is_a_limit_reached() {
    let program = "!go. +!go <- for (.range(I, 0, 100000)) {
            .concat(p, I, Name); Goal =.. [Name, [], []]; .add_plan({ +!Goal }) }.
        -!go[error(E)] <- .print(E).";
    assert_eq!(super::run(program), ["limit_reached"]);
}

#[test]
fn a_large_system_skips_idle_agents_and_keeps_the_order_of_turns() {
    let program = |index: u32| {
        format!(
            "!nap. +!nap <- .wait({}); .print({index}); .send(a{}, achieve, relay(2)).
            +!relay(0). +!relay(N) <- .print(relayed({index})); .send(a{}, achieve, relay(N - 1)).",
            index % 7,
            (index * 11 + 3) % 50,
            (index + 49) % 50,
        )
    };
    let sources: Vec<_> = (0..50).map(|index| (format!("a{index}"), program(index))).collect();
    let sources: Vec<_> = sources.iter().map(|(name, text)| (&**name, &**text)).collect();
    let (mut system, mut turn, mut cycles) = (system_of(&sources, &mut Trace::off()), 0, 0);
    loop {
        let mut before = system.clone();
        let Progress::Ran(agent, _) = system.step(&mut Trace::off()) else { break };
        // Of the agents that it passed over, none had anything to do.
        let passed = (turn..turn + 50).map(|it| AgentId(it % 50)).take_while(|&it| it != agent);
        assert!(passed.into_iter().all(|it| before.is_idle(it)));
        before.advance_clock(system.platform().now() - before.platform().now());
        assert!(!before.is_idle(agent));
        (turn, cycles) = (agent.0 + 1, cycles + 1);
    }
    assert_eq!(system.take_output().len(), 150, "after {cycles} cycles");
}
