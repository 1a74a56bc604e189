//! The stages of a reasoning cycle.

use super::{assert_says, classic, system};

const DRINKS: &str = "likes(tea). has(coffee). has(tea).
!drink.
@a +!drink : has(beer) <- .print(beer).
@b +!drink : has(X) & likes(X) <- !brew(X); .print(X).
@c +!drink : has(X) <- .print(any(X)).
@d +!brew(X) <- +hot(X).
+hot(X) <- .print(hot).";

#[test]
fn relevant_applicable_and_chosen_plans_are_shown_apart() {
    let mut session = system(&[("ann", DRINKS)]);
    assert_says(&session.say("cycle"), "has run no cycle yet");
    insta::assert_snapshot!([session.say("cycle 1"), session.say("cycle 1")].join("\n"));
}

#[test]
fn a_cycle_is_that_of_the_selected_agent_and_shows_its_mail() {
    let bob = "!g. +!g <- a; b; .send(ann, tell, hi).";
    let reply = system(&[("ann", "+hi <- wave."), ("bob", bob)]).say("cycle 1");
    for wanted in ["message from bob: tell hi", "+hi[source(bob)]", "▶ wave"] {
        assert_says(&reply, wanted);
    }
}

#[test]
fn trying_the_plans_that_were_not_needed_does_not_change_the_run() {
    let (mut watched, mut free) =
        (classic("crewmate", "standard", 2), classic("crewmate", "standard", 2));
    watched.say("break action by impostor; continue; delete");
    (0..30).for_each(|_| drop(watched.say("cycle 1")));
    watched.say("goto end");
    free.say("goto end");
    assert_eq!(watched.snapshot(), free.snapshot());
}
