//! Selection functions, commitment and reconsideration.

use super::*;

#[track_caller]
fn check_with(settings: &str, source: &str, expected: &[&str]) {
    check(&format!("{{ deliberation({settings}) }} {source}"), expected);
}

#[test]
fn events_go_in_order_or_by_priority() {
    let source = "!a. !b[priority(2)]. !c. +!a <- .print(a). +!b <- .print(b). @c[priority(1)] +!c <- .print(c).";
    check_with("events(in_order)", source, &["a", "b", "c"]);
    check_with("events(priority)", source, &["b", "c", "a"]);
}

#[test]
fn an_urgent_intention_preempts_another_which_then_resumes() {
    let source = "!calm. +!calm <- .print(1); !!urgent[priority(5)]; .print(2); .print(3).
        +!urgent <- .print(x); !more; .print(z). +!more <- .print(y).";
    check_with("intentions(round_robin)", source, &["1", "2", "x", "3", "y", "z"]);
    check_with("intentions(priority)", source, &["1", "x", "y", "z", "2", "3"]);
}

const ROUTES: &str = "speed(bus,2). speed(bike,3).
    @walk[priority(1), utility(1)] +!go(walk).
    @bus[priority(3), utility(S*2)] +!go(bus) : speed(bus,S).
    @bike[priority(2), utility(S*2)] +!go(bike) : speed(bike,S).
    @fly[priority(9), utility(99)] +!go(fly) : wings.";

#[test]
fn plans_go_by_order_priority_or_utility() {
    let source = format!("!try. +!try <- !go(X); .print(X). {ROUTES}");
    check_with("plans(first)", &source, &["walk"]);
    check_with("plans(priority)", &source, &["bus"]);
    check_with("plans(utility)", &source, &["bike"]);
    check_with("plans(utility, other(_))", &source, &["walk"]);
}

#[test]
fn a_random_choice_reaches_every_applicable_plan() {
    let source =
        "!try. +!try <- for (.range(_,1,50)) { !go(X); +went(X) }; .setof(X,went(X),L); .print(L).";
    check_with("plans(random)", &format!("{source} {ROUTES}"), &["[bike,bus,walk]"]);
}

#[test]
fn a_learner_finds_the_plan_that_suits_each_state() {
    let source = r#"{ include("lib/learned_plans.asl") } learn_rate(0.5). epsilon(0.3). !try.
        +!try <- for (.range(_,1,30) & .member(W,[wet,dry])) { !trip(W) };
                 -+epsilon(0); +exam; !trip(wet); !trip(dry).
        +!trip(W) <- !go(W). -!trip(_).
        @bike +!go(W) <- W == dry; if (exam) { .print(bike) }.
        @bus +!go(W) <- W == wet; if (exam) { .print(bus) }."#;
    check_with("plans(learned, go(_))", source, &["bus", "bike"]);
}

#[test]
fn the_three_commitments_let_go_at_three_moments() {
    let source = include_str!("../../../../assets/examples/commitment.asl");
    let lets_go = |strategy: &str| {
        let lines = run(&source.replace("commitment(blind)", &format!("commitment({strategy})")));
        let end = lines.iter().position(|line| line == "lets go").unwrap();
        lines[..end].iter().rfind(|line| line.starts_with("news")).unwrap().clone()
    };
    assert_eq!(lets_go("open_minded"), "news: nobody needs the pump any more");
    assert_eq!(lets_go("single_minded"), "news: the last spare part is gone");
    assert_eq!(lets_go("blind"), "news: someone else has mended the pump");
}

#[test]
fn a_commitment_tries_another_plan_and_waits_for_one_to_apply() {
    let source = "desire(in,1). !help. +!help <- .wait(50); .print(key); +key.
        +!in : key <- .print(door); +in. +!in <- .print(window); .fail. +!in <- .print(knock).";
    check_with("commitment(blind)", source, &["window", "knock", "key", "door"]);
}

#[test]
fn a_maintained_goal_is_restored_and_an_achieved_one_is_not() {
    let source = "maintain(warm,1). desire(fed,1). !day.
        +!day <- .wait(50); -warm; -fed; .wait(50).
        +!warm <- .print(stoke); +warm. +!fed <- .print(eat); +fed.";
    check_with("commitment(blind)", source, &["eat", "stoke", "stoke"]);
}

#[test]
fn each_policy_reconsiders_at_its_own_moment() {
    let source = "desire(chore,1). desire(rescue,9) :- alarm. conflict(chore,rescue). !world.
        +!world <- .wait(15); +alarm; .wait(20); +bell.
        +!chore <- for (.range(N,1,6)) { .print(N); .wait(10) }; +chore.
        +!rescue <- .print(r); +rescue. +!ponder <- .print(p).";
    for (settings, expected) in [
        ("reconsider(always)", "12r3456"),
        ("reconsider(every(3))", "123r456"),
        ("reconsider(on(bell))", "1234r56"),
        ("reconsider(never)", "123456r"),
        ("reconsider(on(bell)), reconsider_cost(2)", "1234ppr56"),
    ] {
        let lines = run(&format!("{{ deliberation(commitment(blind), {settings}) }} {source}"));
        assert_eq!(lines.concat(), expected, "{settings}");
    }
}

#[test]
fn a_misspelt_setting_gets_a_suggestion() {
    let mut library = Library::new();
    let source = library.insert("main.asl", "{ deliberation(plans(randon)) }");
    let error = load_program(&mut library, &source).err().unwrap().to_string();
    assert!(error.contains("did you mean `random`?"), "{error}");
}
