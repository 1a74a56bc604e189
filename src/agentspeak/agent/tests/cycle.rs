//! The corners of the cycle that the conformance programs leave out.

use super::*;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::system::Progress;
use crate::agentspeak::trace::{AgentId, Ground, Record, Verdict};

#[test]
fn a_tail_recursive_goal_runs_in_constant_memory() {
    let source = "!go. +!go <- !count(1000,_,R); .print(R).
        +!count(0,_,done). +!count(N,_,R) <- if (N > 0) { !count(N-1,_,R) }.";
    let mut system = system_of(&[("main", source)], &mut Trace::off());
    let mut most = (0, 0);
    while let Progress::Ran(id, _) = system.step(&mut Trace::off()) {
        for (_, intention) in system.agent(id).mind.intentions.live() {
            most = (most.0.max(intention.frames().len()), most.1.max(intention.bindings.top()));
        }
    }
    assert!(most.0 == 2 && most.1 < 10, "{most:?}");
    assert_eq!(finish(&mut system, &mut Trace::off()), ["done"]);
}

#[test]
fn a_long_list_is_built_unified_and_dropped() {
    let source = "!go. +!go <- !up(0,A); !down(100000,[],B); A = B; A == B; A = [H|_]; .print(H).
        +!up(100000,[]). +!up(N,[M|T]) <- M = N+1; !up(M,T).
        +!down(0,L,L). +!down(N,L,R) <- !down(N-1,[N|L],R).";
    assert_eq!(run(source), ["1"]);
}

#[test]
fn a_handler_starts_from_the_goal_as_it_was_posted() {
    check("!go. +!go <- !pick(X); .print(X). +!pick(a) <- .fail. -!pick(X) <- X = b.", &["b"]);
}

#[test]
fn a_failure_passes_a_handler_that_does_not_apply() {
    check(
        "!a. +!a <- !b(1). +!b(_) <- refused. -!b(2) <- .print(no).
         -!a[error(E),error_msg(M),code(C)] <- .print(E,\" \",M,\" \",C).",
        &["action_failed not now refused"],
    );
}

#[test]
fn a_deadline_fails_its_goal() {
    check(
        "!a. +!a <- !b[hard_deadline(50)]; .print(on). +!b <- .wait(1000); .print(no).
         -!b[error(E)] <- .print(E).",
        &["deadline_reached", "on"],
    );
}

#[test]
fn every_branch_of_a_fork_hands_its_bindings_back() {
    check(
        "!a. +!a <- (.wait(20); X = 1) |&| Y = 2; .print(X,Y);
                    (.wait(20); .print(late)) ||| Z = 3; .wait(50); .print(Z).",
        &["12", "3"],
    );
    check(
        "!a. +!a <- (.wait(20); .print(no)) |&| .fail. -!a <- .wait(50); .print(failed).",
        &["failed"],
    );
}

#[test]
fn a_query_backtracks_over_annotations() {
    check(
        "p[source(a),source(b),k(1),k(2)]. !go.
         +!go <- .findall(S,p[source(S),k(2)],L); .print(L); X[y|T] = p[x,y,z]; .print(X,T).",
        &["[a,b]", "p[x,z]"],
    );
}

#[test]
fn a_variable_runs_as_a_body() {
    check(
        "!a. +!a <- B = { X = 2; .print(X); !b }; B; .print(X). +!b <- .print(b).",
        &["2", "b", "2"],
    );
}

#[test]
fn a_body_unifies_as_its_first_step_and_the_rest() {
    check("!a. +!a <- {H;T} = {.print(1); .print(2); .print(3)}; T; H.", &["2", "3", "1"]);
    check(
        "!a. +!a <- {+!G : C <- B} = {+!g : c <- .print(1); .print(2)}; B; .print(G,C).",
        &["1", "2", "gc"],
    );
}

#[test]
fn a_large_table_keeps_its_order_through_the_index() {
    check(
        "t(X,rule) :- X == 7. !go.
         +!go <- !fill(0); +t(7,front); +>t(7,back); +t(_,any); !thin(0); .findall(V,t(7,V),L); .print(L).
         +!fill(100). +!fill(N) <- +t(N,N); !fill(N+1).
         +!thin(100). +!thin(N) <- -t(N,N); !thin(N+2).",
        &["[any,front,7,rule,back]"],
    );
}

#[test]
fn a_ground_query_finds_its_fact_among_many_with_one_first_argument() {
    check(
        "t(k,X) :- X == 7. !go.
         +!go <- for (.range(N,1,40)) { +t(k,N) }; +t(_,7); -t(k,9); .print(.count(t(k,7)),.count(t(k,9))).",
        &["30"],
    );
}

#[test]
fn runaway_programs_fail_alone() {
    for (source, complaint) in [
        ("p :- p. +!a <- ?p.", "rule"),
        ("p :- q | p. q :- false. +!a <- ?p.", "rule"),
        ("+!a <- X = f(X); .print(X).", "contains itself"),
        ("+!a <- X = [1|X]; Y = [1|Y]; X = Y.", "contains itself"),
        ("+!a <- !g(x). +!g(X) <- !g(f(X,X)).", "parts"),
        ("+!a <- !g(x). +!g(X) <- !g(f(X)).", "nested"),
        ("+!a <- !a; true.", "recurse for ever"),
        ("+!a <- X = a; Y = X + 1; .print(Y).", "not a number"),
        ("+!a <- !G.", "G has no value"),
    ] {
        let lines = run(&format!("!a. !b. {source} +!b <- .wait(100000); .print(alive)."));
        assert!(
            lines.len() == 2 && lines[0].contains(complaint) && lines[1] == "alive",
            "{source}: {lines:?}"
        );
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let ping =
        "!go(5). +!go(0). +!go(N) <- .send(pong,askOne,n(_),A); +got(N,A); .print(A); !go(N-1).";
    let pong = "k(0). +?n(K) : k(K) <- -+k(K+1).";
    let mut system = system_of(&[("ping", ping), ("pong", pong)], &mut Trace::off());
    let whole = finish(&mut system.clone(), &mut Trace::off());
    assert_eq!(whole[4], "n(4)[source(pong)]");
    while let Progress::Ran(..) = system.step(&mut Trace::off()) {
        assert_eq!(finish(&mut system.clone(), &mut Trace::on()), whole);
    }
}

#[test]
fn the_trace_says_why_each_plan_was_or_was_not_chosen() {
    let source = "n(1). big(X) :- n(X) & X > 0. !g(1).
        +!g(2). +!g(X) : n(X) & X > 5 & n(2). +!g(X) : big(X) & not n(3). +!g(_).";
    let mut trace = Trace::on();
    finish(&mut system_of(&[("main", source)], &mut trace), &mut trace);
    let selection = trace.take().into_iter().find_map(|(_, record)| match record {
        Record::Selected(selection) => Some(selection),
        _ => None,
    });
    let verdicts: Vec<_> = selection.unwrap().candidates.into_iter().map(|it| it.verdict).collect();
    let [Verdict::Mismatch, Verdict::Tested(stopped), Verdict::Tested(held), Verdict::NotTried] =
        &verdicts[..]
    else {
        panic!("{verdicts:?}");
    };
    assert_eq!(stopped.failed, Some(parse_term("1 > 5").unwrap()));
    assert!(matches!(held.proof[0].children[0].ground, Ground::Belief { .. }));
    assert!(matches!(held.proof[1].ground, Ground::Absence));
}

#[test]
fn perception_raises_only_what_changed() {
    let source = "+at(X) <- .print(in,X). -at(X) <- .print(out,X).";
    let mut system = system_of(&[("main", source)], &mut Trace::off());
    let mut see = |places: [&str; 2]| {
        let percepts = places.map(|place| Term::structure("at", [Term::atom(place)]));
        system.reasoner(AgentId(0), &mut Trace::off()).perceive(&percepts);
        finish(&mut system, &mut Trace::off())
    };
    assert_eq!(see(["a", "b"]), ["ina", "inb"]);
    assert_eq!(see(["b", "c"]), ["outa", "inc"]);
}

/// The fuel of the costliest cycle of a program, in which `SIZE` stands for `size`.
fn most_fuel(program: &str, size: u32) -> u64 {
    use crate::agentspeak::system::Progress;
    let program = program.replace("SIZE", &size.to_string());
    let mut system = system_of(&[("main", &program)], &mut Trace::off());
    let cycles = std::iter::from_fn(|| match system.step(&mut Trace::off()) {
        Progress::Ran(_, cycle) => Some(cycle.work),
        _ => None,
    });
    cycles.max().unwrap()
}

#[test]
fn commands_burn_fuel_in_proportion_to_their_work() {
    for steps in [
        "for (.range(I,1,SIZE)) { !!idle(I) }; .drop_all_desires",
        "for (.range(I,1,SIZE)) { !!idle(I) }; .suspend(idle(_))",
        "for (.range(I,1,SIZE)) { !!idle(I) }; .count(.intention(_,_),_)",
        "for (.range(I,1,SIZE)) { .add_plan({ +!p(I) }) }; .remove_plan(absent)",
        "for (.range(I,1,SIZE)) { .df_register(I) }",
    ] {
        let program = format!("!go. +!go <- {steps}. +!idle(_) <- .wait(never).");
        assert!(most_fuel(&program, 1000) > 5 * most_fuel(&program, 100), "{steps}");
    }
}

#[test]
fn one_of_many_goals_waits_or_members_is_found_without_a_search() {
    for steps in [
        "for (.range(I,1,SIZE)) { !!idle(a,n(I)) }; .drop_intention(idle(_,n(7)))",
        "for (.range(I,1,SIZE)) { !!idle(a,n(I)) }; .desire(idle(a,n(7)))",
        "for (.range(I,1,SIZE)) { !!idle(a,n(I)) }; +ready(n(7))",
        "for (.range(I,1,SIZE)) { !!hear(I) }; +ping(7)",
        ".set.create(S); for (.range(I,1,SIZE)) { .set.add(S,I) }; .member(7,S)",
    ] {
        let plans = "+!idle(_,N) <- .wait(ready(N)). +!hear(I) <- .wait({+ping(I)}).";
        let program = format!("!go. +!go <- {steps}. {plans}");
        assert_eq!(most_fuel(&program, 1000), most_fuel(&program, 100), "{steps}");
    }
}
