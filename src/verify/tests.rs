use std::sync::Arc;

use super::*;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::arena::Overrides;
use crate::debug::{Property, SystemTarget, TargetState};
use crate::files::Library;
use crate::launch::Subject;

pub(super) const BOUNDS: Bounds = Bounds { depth: 2_000, memory: 64, has_early_timers: false };

fn load(programs: &[&str]) -> (Problem, TargetState) {
    load_in(programs, None)
}

/// Agents called `a`, `b`…
pub(super) fn load_in(programs: &[&str], world: Option<&str>) -> (Problem, TargetState) {
    let files: Vec<_> = ('a'..).take(programs.len()).map(|name| format!("{name}.asl")).collect();
    let world = world.map(|text| ("world.asl".to_owned(), text));
    let environment =
        world.as_ref().map(|it| EnvironmentChoice::World(it.0.clone())).unwrap_or_default();
    let library =
        Library::from_texts(files.iter().cloned().zip(programs.iter().copied()).chain(world));
    let subject = Subject::System { files, environment, schedule: Default::default() };
    Problem::load(subject, &library, 0, Arc::new(Overrides::default().outside)).unwrap()
}

pub(super) fn search(
    (problem, start): &(Problem, TargetState),
    property: &str,
    bounds: Bounds,
) -> Finding {
    let property = Property::parse(property, start).unwrap();
    prove(problem, start.downcast::<SystemTarget>().unwrap(), &property, bounds, &|_| {}).unwrap()
}

#[track_caller]
fn check(programs: &[&str], property: &str, expected: &[&str]) {
    let report = search(&load(programs), property, BOUNDS).to_string();
    let verdict = report.split_once("\n  ").unwrap().1;
    assert!(verdict.starts_with(expected[0]), "{report}");
    assert!(expected.iter().all(|words| verdict.contains(words)), "{report}");
}

#[test]
fn each_form_holds_and_fails_where_it_should() {
    let steps = &["p. !g. +!g <- +q(1); act(2); -p; +r. +!h <- +s."];
    for (property, verdict) in [
        ("always believes(a, p) | believes(a, q(_))", "proved"),
        ("always believes(a, p)", "fails"),
        ("always believes(a, q(N)) implies N < 2", "proved"),
        ("always believes(a, q(N)) implies N > 1", "fails"),
        ("never believes(a, p) & believes(a, r)", "proved"),
        ("never does(A, act(N)) & M = N - 1 & believes(A, q(M))", "fails"),
        ("always (believes(a, q(N)) implies N > 1)", "fails"),
        ("always (believes(a, p) leads to believes(a, r))", "proved"),
        ("eventually believes(a, r)", "proved"),
        ("eventually believes(a, s)", "fails"),
        ("believes(a, p) until does(a, act)", "proved"),
        ("believes(a, p) until believes(a, r)", "fails"),
        ("intends(a, g) leads to not desires(a, g)", "proved"),
        ("does(a, act(N)) leads to believes(a, q(N))", "fails"),
        ("does(a, act) leads to always believes(a, q(1))", "proved"),
        ("does(a, act) leads to never believes(a, r)", "fails"),
        ("does(a, act) leads to intends(a, g) until believes(a, r)", "proved"),
        ("always eventually believes(a, r)", "proved"),
        ("always eventually believes(a, p)", "fails"),
    ] {
        check(steps, property, &[verdict]);
    }
}

#[test]
fn what_was_never_true_is_reported_whatever_the_order_of_the_parts() {
    let loaded =
        load(&["p(1). big(N) :- .number(N) & N > 0. !g. +!g <- -p(1); +q(2). +!h <- +s(1)."]);
    let vacuity = |property: &str| {
        let finding = search(&loaded, property, BOUNDS);
        assert!(matches!(finding.verdict, Verdict::Proved), "{finding}");
        finding.vacuous.map(|it| it.to_string()).unwrap_or_default()
    };
    let never = "believes(a, s(N)) leads to believes(a, p(N))";
    assert_eq!(vacuity(never), "its premise, believes(a,s(N)), never arose");
    for (one, other, expected) in [
        ("believes(a, p(N))", "believes(a, s(N))", "believes(a,s(N)) was never true"),
        ("desires(a, h)", "believes(a, s(_))", "believes(a,s(_)) and desires(a,h) were never"),
        ("believes(a, p(N))", "believes(a, q(N))", ""),
        ("believes(a, q(_))", "not believes(a, big(1))", "not believes(a,big(1)) was"),
    ] {
        let report = vacuity(&format!("never {one} & {other}"));
        assert!(
            report.starts_with(expected) && report.is_empty() == expected.is_empty(),
            "{report}"
        );
        assert_eq!(report, vacuity(&format!("never {other} & {one}")));
    }
    // These parts mean nothing without the value of `N`.
    assert_eq!(vacuity("never believes(a, p(N)) & N > 1"), "");
    assert_eq!(vacuity("never believes(a, p(N)) & not believes(a, p(N))"), "");
    assert_eq!(vacuity("never believes(a, p(N)) & believes(a, big(N)) & believes(a, q(_))"), "");
    assert_eq!(vacuity("never believes(a, s(_))"), "");
}

#[test]
fn only_a_failure_that_nothing_handles_counts() {
    let default = Property::NO_UNHANDLED_FAILURE;
    check(&["!g. +!g <- ?p."], default, &["fails", "fails(a,g)"]);
    check(&["!g. +!g <- ?p. -!g : false."], default, &["fails", "fails(a,g)"]);
    check(&["!g."], default, &["fails"]);
    check(&["!g. +!g <- ?p. -!g."], default, &["proved"]);
    check(&["!g. +!g <- .send(b, askOne, p, _).", "+?p <- .fail."], default, &["proved"]);
}

#[test]
fn a_mistake_in_a_property_is_refused() {
    let (_, start) = load(&["count(1). !go. +!go <- .send(a, tell, hello)."]);
    for (property, words) in [
        ("never believes(b, count(_))", "no agent called `b`"),
        ("never believes(a, cuont(_))", "Did you mean `count`"),
        ("never believes(a, count)", "it has 1"),
        ("never desires(a, stop)", "Nothing defines `stop`"),
        ("never sends(a, a, tel, hello)", "no performative"),
        ("never beleives(a, count(_))", "cannot ask"),
        ("never event(kill, _, _)", "cannot ask"),
        ("never believes(a)", "takes 2 arguments"),
        ("never believes(a, count(N)) & M > 1", "`M` has no value"),
        ("never believes(a, count(N)) & desires(a, go(N + 1))", "cannot calculate"),
        ("never does(a, .sned)", "does not exist"),
        ("never always believes(a, hello)", "cannot stand inside"),
        ("believes(a, hello)", "is not a property"),
        ("eventually", "is missing"),
        ("always believes(a, count(N) & N < Max)", "`Max` has no value"),
        ("never believes(a, X > 1 & count(X))", "`X` has no value"),
        ("never believes(a, not count(X) & count(X + 1))", "`X` has no value"),
        ("never .count(believes(a, count(X)), _) & X > 1", "`X` has no value"),
        ("never .count(believes(a, hello)) > 1", "count first"),
        ("never believes(a, go)", "`go` is a goal, and never a belief"),
        ("never does(a, go)", "and never an action"),
        ("never desires(a, count(_))", "`count` is a belief, and never a goal"),
        ("never does(a, .send(_, _))", "it has 3"),
        ("never does(a, .send) & fails(a, go)", "never true at the same point"),
        ("never not fails(a, go) & does(a, .send)", "never true at the same point"),
        (
            "always fails(a, go) implies believes(a, hello) | does(a, .send)",
            "never true at the same",
        ),
        ("never fails(a, go) & .count(sends(a, _, _, _), 0)", "never true at the same point"),
        ("never (does(a, .send) | sends(a, _, _, _)) & not fails(a, _)", "never true at the same"),
        ("never does(A, .send) & does(B, .send) & A \\== B", "if their agents differ"),
        ("always fails(a, go) implies not (fails(B, go) & B \\== a)", "if their agents differ"),
        ("always .count(does(A, .send), N) & N < 2", "cannot be counted"),
        ("never believes(a, count(_[urgnet]))", "Nothing defines `urgnet`"),
        ("never believes(a, hello[source(b)])", "no agent called `b`"),
        ("always believes(a, hello) => desires(a, go)", "F implies G"),
        ("believes(a, hello) -> desires(a, go)", "F implies G"),
        ("always desires(a, go) implies eventually believes(a, hello)", "go) leads to believes("),
    ] {
        let error = Property::parse(property, &start).unwrap_err().to_string();
        assert!(error.contains(words), "{property}: {error}");
    }
}

#[test]
fn a_name_that_is_built_as_it_runs_can_be_asked_about() {
    let builds = r#"n1 :- false. !g. +!g <- .term2string(T, "dyn(3)"); +T; X =.. [made, [1], []]; +X;
        .concat("n", 1, S); .term2string(U, S); +U."#;
    for belief in ["dyn(3)", "made(1)", "n1"] {
        check(&[builds], &format!("eventually believes(a, {belief})"), &["proved"]);
    }
    let refusal = |program, property| Property::parse(property, &load(&[program]).1).unwrap_err();
    assert!(refusal(builds, "never believes(a, n2)").to_string().contains("declare it"));
    refusal(r#"!g. +!g <- .print("dyn(3)")."#, "never believes(a, dyn(3))");
    refusal("on. !g. +!g <- f(1) =.. [N, _, _]; .print(N).", "never believes(a, on(3))");
}

#[test]
fn names_in_annotations_and_those_that_the_interpreter_makes_are_known() {
    let program = "j[by(zoe)]. !a. !k(kappa). +!a <- !b. -!a[error(E)] <- +e(E). +!k(N) <- T =.. [N, [7], []]; +T.";
    let system = load_in(&[program], Some("+!act(_, _)."));
    for property in [
        "always believes(a, j[by(W), source(self)]) implies W == zoe",
        "always believes(a, e(E)) implies E == no_relevant",
        "eventually believes(world, agent(a))",
        "eventually believes(a, kappa(7))",
        "always fails(A, _) implies fails(a, _)",
    ] {
        assert!(matches!(search(&system, property, BOUNDS).verdict, Verdict::Proved), "{property}");
    }
}

#[test]
fn a_failure_and_a_message_have_the_annotations_of_their_events() {
    let programs = &["!go. +!go <- .send(b, tell, hi); .fail(error(boom)).", "+hi. +bang."];
    check(programs, "never fails(a, go[error(boom)])", &["fails"]);
    check(programs, "never fails(a, go[error(bang)])", &["proved"]);
    check(programs, "never sends(_, b, tell, hi[source(a)])", &["fails"]);
    check(programs, "never sends(_, b, tell, hi[source(b)])", &["proved"]);
}

#[test]
fn a_false_formula_is_told_with_the_values_that_it_reached() {
    let counts = &["p(1). p(2). !g. +!g <- +p(3); .kill_agent(a)."];
    for (property, words) in [
        ("always .count(believes(a, p(_)), N) & N < 3", "is false, where N is 3\n"),
        ("always .count(believes(a, p(_)), 2)", "is false, where .count is 3\n"),
        ("always believes(a, p(N)) & N > 2", "is false\n"),
        ("always believes(a, p(1))", "is false, and a has been killed\n"),
    ] {
        check(counts, property, &["fails", words]);
    }
}

#[test]
fn a_cycle_counts_only_if_it_is_fair() {
    let (spins, once) = ("!g. +!g <- !g.", "!g. +!g <- +p; +q.");
    check(&[spins, once], "eventually believes(b, q)", &["proved"]);
    check(&[spins, once], "eventually not desires(a, g)", &["fails", "repeat for ever"]);
    let tosses = "!g. +!g : .chance(0.5) <- +p. +!g <- !g.";
    check(&[tosses], "eventually believes(a, p)", &["fails", "has a draw in it"]);
}

#[test]
fn neither_ids_nor_the_clock_keep_equal_states_apart() {
    for program in [
        "!g. +!g <- .wait(10); .send(b, askOne, p, _); !!g.",
        "!g. +!g <- +q(1); +q(2); for (q(N)) { -q(N) }; (.wait(1) |&| .wait(2)); !g.",
        "!g. +!g <- !h; !g. +!h <- .wait(z, 5). -!h.",
        "{ deliberation(commitment(single_minded)) } maintain(q, 1). +!q <- +q; .at(\"now +1 s\", {+!z}). +!z <- -q.",
    ] {
        check(&[program, "p."], Property::NO_UNHANDLED_FAILURE, &["proved"]);
    }
}

#[test]
fn an_id_that_a_program_sees_does_keep_states_apart() {
    let looks = "!g. +!g : .chance(0.5) <- !!g. +!g <- .intend(g, Id); +seen(Id).";
    check(&[looks], "never believes(a, seen(Id)) & Id > 5", &["fails", "kept apart"]);
    let numbered = [
        "!g. +!g <- .send(b, request, x); .wait(1); !g.",
        "+request(_)[conversation(N)] : N > 5 <- +late.",
    ];
    check(&numbered, "never believes(b, late)", &["fails", "kept apart"]);
}

#[test]
fn every_kind_of_discrete_draw_is_enumerated() {
    for draw in [
        ".random([1, 2, 3], X); X == 2",
        ".random_int(1, 90, X); X == 77",
        ".chance(0.000001)",
        ".shuffle([1, 2, 3, 4], X); X == [3, 1, 4, 2]",
        ".findall(X, .random([1, 2], X, 4), L); L == [2, 1, 2, 2]",
    ] {
        check(&[&format!("!g. +!g <- {draw}; +hit. -!g.")], "never believes(a, hit)", &["fails"]);
    }
    let plans = "{ deliberation(plans(random)) } !g. +!g. +!g. +!g <- +hit. +!g.";
    check(&[plans], "never believes(a, hit)", &["fails"]);
}

#[test]
fn what_cannot_be_enumerated_weakens_the_verdict() {
    for (step, why) in [
        (".random(X)", "a.asl:1 draws a fraction"),
        ("X = math.random", "draws a fraction"),
        (".random_int(1, 1000000, X)", "too many outcomes"),
        (".nano_time(X)", "reads the clock"),
        ("X = system.time", "reads the clock"),
    ] {
        let program = format!("!g. +!g <- +p; +q; {step}; +r(X).");
        check(&[&program], "never believes(a, r(-1))", &["holds to depth 2", why]);
    }
    let (problem, start) = load(&["p :- .random(X) & X > 2."]);
    let property = Property::parse("never believes(a, p)", &start).unwrap();
    assert!(prove(&problem, start.downcast().unwrap(), &property, BOUNDS, &|_| {}).is_err());
}

#[test]
fn a_search_that_meets_a_limit_says_how_far_it_got() {
    let counts = load(&["!g(0). +!g(N) <- !g(N + 1)."]);
    let report = |bounds| search(&counts, "never desires(a, g(-1))", bounds).to_string();
    assert!(report(Bounds { depth: 7, ..BOUNDS }).contains("holds to depth 7 (8 states"));
    let full = report(Bounds { depth: u64::MAX, memory: 1, ..BOUNDS });
    assert!(full.contains("holds to depth") && full.contains("limit of 1 MiB"), "{full}");
    let just =
        |depth| search(&counts, "never desires(a, g(7))", Bounds { depth, ..BOUNDS }).verdict;
    assert!(matches!((just(6), just(7)), (Verdict::HoldsToDepth { .. }, Verdict::Fails { .. })));
}

#[test]
fn timers_fire_while_agents_are_busy_if_asked_or_if_they_must() {
    let waits = ["!g. +!g <- .wait(p, 100).", "!g. +!g <- +q; .send(a, tell, p)."];
    let default = Property::NO_UNHANDLED_FAILURE;
    check(&waits, default, &["proved", "if reasoning takes no time"]);
    let early = search(&load(&waits), default, Bounds { has_early_timers: true, ..BOUNDS });
    assert!(matches!(early.verdict, Verdict::Fails { .. }));

    let spinning = ["!g. +!g <- !g.", "!g. +!g <- .wait(5000); +p."];
    check(&spinning, "never believes(b, p)", &["fails"]);
    check(&spinning, "eventually believes(b, p)", &["proved"]);
}

#[test]
fn a_verdict_that_rests_on_how_time_passes_says_so_whatever_a_seed_would_draw() {
    for coin in [".chance(0.5)", "not .chance(0.5)"] {
        let slow = format!(
            "!w. !t. +!w <- if ({coin}) {{ for (.range(I, 1, 60)) {{ +c(I) }} }}; +done.
             +!t <- .wait(1); if (not done) {{ +late }}."
        );
        check(&[&slow], "never believes(a, late)", &["proved if reasoning takes no time ("]);
        let bounds = Bounds { has_early_timers: true, ..BOUNDS };
        let early = |property| search(&load(&[&slow]), property, bounds).to_string();
        assert!(early("never believes(a, late)").contains("  fails ("));
        assert!(early("eventually believes(a, done)").contains("proved if the clock only jumps"));
    }
    check(&["!g. +!g <- +p."], "eventually believes(a, p)", &["proved ("]);
}

#[test]
fn what_comes_and_goes_within_a_cycle_is_seen() {
    let server = [
        "!go. +!go <- .send(b, tell, job(1)); .send(b, achieve, shoot); .send(b, achieve, none).",
        "+job(N)[source(S)] <- -job(N)[source(S)]; .print(got). +!shoot <- aim; fire.",
    ];
    for (property, verdict) in [
        ("never believes(b, job(_))", "fails"),
        ("never desires(b, none)", "fails"),
        ("never not desires(a, go) & believes(b, job(_))", "fails"),
        ("never does(b, fire) & intends(b, shoot)", "fails"),
        ("always does(b, fire) implies intends(b, shoot)", "proved"),
        ("sends(a, b, tell, job(N)) leads to believes(b, job(N))", "proved"),
        ("sends(a, b, achieve, G) leads to desires(b, G)", "proved"),
    ] {
        check(&server, property, &[verdict]);
    }
    check(&["!g. +!g <- fire."], "never intends(a, g)", &["fails"]);
    check(&["busy :- .intend(g). !g. +!g <- fire."], "never believes(a, busy)", &["fails"]);
    // Both messages wait for the atomic plan, and are then read in one cycle.
    let queued = [
        "!g. +!g <- .wait(go); .send(b, tell, p); .send(b, untell, p).",
        "!g. @g[atomic] +!g <- .send(a, tell, go); .wait(5).",
    ];
    check(&queued, "eventually believes(b, p)", &["proved"]);
    // The obligation is open in every state, and met in every step.
    check(&["!g. +!g <- fire; !g."], "always eventually does(a, fire)", &["proved"]);
}

#[test]
fn acts_are_seen_in_a_formula_and_in_a_list() {
    let acts = &["!g. +!g : .print(hi) <- .print(\"n=\", 3); .send(a, tell, [l(1), l(2)])."];
    for (property, verdict) in [
        ("never does(a, .print(hi))", "fails"),
        ("never does(a, .print(\"hi\"))", "fails"),
        ("never does(a, .print(\"n=3\"))", "fails"),
        ("never does(a, .print(_, 3))", "fails"),
        ("never does(a, .print(_, 4))", "proved"),
        ("never sends(a, a, tell, l(2))", "fails"),
        ("never sends(a, a, tell, [l(1), _])", "fails"),
        ("sends(_, _, tell, L) leads to believes(a, L)", "proved"),
    ] {
        check(acts, property, &[verdict]);
    }
}

#[test]
fn answers_can_be_counted_across_agents() {
    for (property, verdict) in [
        ("always .count(believes(A, v(_)), N) & N == 3", "proved"),
        ("always .count(believes(A, v(7)), 3)", "fails"),
        ("always .findall(A, believes(A, v(7)), [a, b])", "proved"),
        ("always .setof(X, believes(_, v(X)), L) & L == [1, 7]", "proved"),
        ("always .setof(A, believes(A, v(_)), L) & .length(L) + 1 == 3", "proved"),
        ("never .setof(A, believes(A, v(_)), L) & .length(L) > 2", "proved"),
        ("always believes(b, .count(v(_)) == 2)", "proved"),
    ] {
        check(&["v(7).", "v(7). v(1)."], property, &[verdict]);
    }
}

#[test]
fn the_id_of_a_message_counts_only_for_a_plan_that_uses_it() {
    let asks = "!go. +!go <- .send(b, request, x); .wait(1); !go.";
    let ignores = "+!kqml_received(S, request, _, _) <- +p; -p.";
    check(&[asks, ignores], Property::NO_UNHANDLED_FAILURE, &["proved"]);
    for sees in [
        "+!kqml_received(_, _, _, Id) : Id > 5 <- +late.",
        "+!kqml_received(_, _, _, _) <- !look. +!look : .intend(G) & G =.. [_, _, [_, _, _, 6], _] <- +late. +!look.",
    ] {
        check(&[asks, sees], "never believes(b, late)", &["fails", "kept apart"]);
    }
}
