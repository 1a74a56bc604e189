//! Answers to `why` about plain programs that are easy to get wrong.

use super::{ask, assert_says, summary, system};

#[test]
fn an_intention_that_waits_was_not_interrupted() {
    let reply = ask("!a. !b. +!a <- .wait({+go}). +!b <- one; two.", "why idle");
    assert!(reply.contains("+go") && !reply.contains("interrupted"), "{reply}");
}

#[test]
fn an_agent_with_unread_mail_is_not_waiting_for_a_message() {
    let mut session =
        system(&[("bob", "+news <- read."), ("ann", "!a. +!a <- .send(bob, tell, news).")]);
    let reply = session.say("goto @1; agent bob; why idle");
    assert_says(&reply, "no intention yet, but 1 message to read");
    assert_says(&reply, "tell news from ann is still in its mailbox");
}

#[test]
fn an_event_that_needs_no_plan_holds_nothing_up() {
    let idle = |program| system(&[("ann", program)]).say("goto @1; why idle");
    assert_says(&idle("!a. +!a <- +b; go."), "it will be discarded");
    assert!(!idle("!a. +!a <- +b; go. +b <- stop.").contains("discarded"));
}

#[test]
fn a_long_step_keeps_the_end_that_says_what_it_is() {
    let program = format!("!a. +!a <- {}(1) = Found.", "x".repeat(200));
    assert_says(summary(&ask(&program, "why")), "(1) = ");
}

#[test]
fn a_test_goal_that_a_plan_answered_is_not_called_false() {
    let reply = ask("!a. +!a <- ?cost(C); pay(C). +?cost(4).", "why");
    assert_says(&reply, "no belief matched ?cost(C), so it turned to its plans");
}

#[test]
fn an_agent_of_a_stopped_system_waits_for_nothing() {
    assert_says(&ask("!g. +!g <- .stopMAS.", "why idle"), ".stopMAS has ended the run");
}

#[test]
fn a_suspended_goal_is_among_the_desires() {
    let program = "!a. !b. +!a <- .wait(100); act. +!b <- .suspend(a).";
    assert_eq!(ask(program, "desires"), "!a: suspended");
}

#[test]
fn an_authors_sentences_are_never_edited() {
    let program = r#"{ says(quiet, "No alarm rang") } { says(loud, "The alarm rang") }
        quiet. loud. !go. +!go : quiet & loud <- leave."#;
    assert_says(&ask(program, "why"), "because No alarm rang, and The alarm rang.");
}

#[test]
fn what_it_was_only_told_is_reported_as_such() {
    let guard = r#"{ says(fire, "the hill was on fire") } +go : fire <- run."#;
    let scout = "!g. +!g <- .send(guard, tell, fire); .send(guard, tell, go).";
    let reply = system(&[("guard", guard), ("scout", scout)]).say("goto end; why");
    assert_says(&reply, "because it believed, on scout's word, that the hill was on fire");
}

#[test]
fn a_message_or_a_change_that_had_no_effect_says_why() {
    let bob = "!g. +!g <- .send(ann, tell, hi); .send(ann, tell, hi); .send(ann, untell, own);
        .send(ann, tell, news).";
    let mut session = system(&[("ann", "own. +hi <- wave."), ("bob", bob)]);
    session.say("goto end");
    let ids: Vec<_> = crate::debug::messages(&session)[0].messages.iter().map(|it| it.id).collect();
    let mut why = |nth: usize| session.say(&format!("why message {}", ids[nth]));
    assert!(!why(0).contains("no effect"));
    assert_says(&why(1), "no effect on ann: it already believed hi, so no event arose");
    assert_says(&why(2), "it had own from another source, so the belief stayed");
    assert_says(&why(3), "It started no plan of ann's: it has no plan for +news");

    assert_says(&ask("b. !g. +!g <- +b.", "why +b"), "It already believed b, so no event arose");
    assert_says(&ask("!g. +!g <- -b.", "why -b"), "It did not believe b, so no event arose");
}

#[test]
fn a_contrast_gives_only_the_point_at_which_the_two_part() {
    let program = "rain. !day. +!day <- wake; !go.
        @fly +!go : wings <- fly. @walk +!go : sun <- !stroll. @bus +!go : rain <- ride. +!stroll <- walk.";
    let reply = ask(program, "why ride instead of walk");
    assert_says(&reply, "chose ride over walk because @walk did not apply to !go");
    assert_says(&reply, "It chose @bus because it believed rain.");
    assert!(!reply.contains("@fly") && !reply.contains("!day"), "{reply}");
    assert_eq!(ask(program, "why instead of walk"), reply);
}

#[test]
fn the_far_past_of_a_long_run_is_still_found() {
    let program = "!start. +!start <- +key; !count(0).
        +!count(9000) : key <- done. +!count(N) <- -+n(N); !count(N + 1).";
    let reply = ask(program, "why");
    assert_says(&reply, " key  (tick 1");
    assert_says(&reply, "it all began with !start");
}

#[test]
fn a_loop_that_is_over_is_no_reason_for_a_later_step() {
    let program = "!go. +!go <- for (.member(Old, [a, b])) { Old \\== c };
        for (.range(N, 1, 2)) { if (N mod 2 == 0) { ring(N) } else { N < 5 } }.";
    let reply = ask(program, "why");
    assert_says(&reply, "N mod 2 == 0 (0 == 0)");
    assert!(!reply.contains("Old = b") && !reply.contains("< 5"), "{reply}");
}

#[test]
fn a_value_that_was_asked_for_leads_to_the_reply() {
    let ann = "!go. +!go <- .send(bob, askOne, price(_), price(P)); pay(P).";
    let reply = system(&[("ann", ann), ("bob", "price(3).")]).say("goto end; agent ann; why");
    assert_says(&reply, "it asked, by .send(bob,askOne");
    assert_says(&reply, "bob sent");
}

#[test]
fn an_event_about_a_goal_names_the_state_that_the_goal_reached() {
    let program = "!bake. +!bake. ^!bake[state(achieved)] <- eat.";
    assert_says(summary(&ask(program, "why")), "in response to ^!bake[state(achieved)]");
}

#[test]
fn a_value_that_a_subgoal_gave_is_among_the_bindings() {
    assert_says(&ask("!go. +!go <- !cost(P); pay(P). +!cost(3).", "why"), "with P = 3");
}

#[test]
fn a_source_that_is_no_agent_told_it_nothing() {
    let reply = ask("storm[source(radio)]. !go. +!go : storm <- hide.", "why");
    assert_says(summary(&reply), "because it believed storm");
}

#[test]
fn a_goal_that_is_made_to_fail_names_the_step_that_did_it() {
    let program =
        "!roast. !go.\n+!roast <- .wait(5000).\n@cook +!go <- .wait(9); .fail_goal(roast).";
    let reply = ask(program, "why failed");
    assert_says(summary(&reply), "because @cook ran .fail_goal(roast)");
    assert_says(&reply, "it all began with !go");
    let own = ask("!pay. @p +!pay <- .fail(error(overdrawn)).", "why failed");
    assert_says(summary(&own), "because @p ran .fail(error(overdrawn))");
}

#[test]
fn an_open_variable_has_the_name_that_its_own_plan_gives_it() {
    let reply = ask("!go. +!go <- !twice(2, Total). +!twice(N, Out) <- Out = 2 * N.", "why");
    assert_says(summary(&reply), "which came to Out = 4");
}

#[test]
fn what_lost_a_contest_is_not_given_as_a_reason() {
    let program = r#"{ says(bid(N), "it had a bid of {N}") } !go.
        +!go <- !high; !low; !buy.
        @[says("it was bold")] +!high <- +bid(9).
        @[says("it was shy")] +!low <- +bid(1).
        @[says("it took the best")] +!buy : .findall(N, bid(N), All) & .max(All, Best) <- pay(Best)."#;
    assert_says(summary(&ask(program, "why")), "it had a bid of 9: it was bold");
}

#[test]
fn a_set_is_told_by_its_values_and_not_as_so_many_answers() {
    let program =
        "sale(1, fig). sale(2, fig). !go. +!go : .setof(I, sale(_, I), Set) <- pack(Set).";
    assert_says(&ask(program, "why"), "1 value of I in the answers to sale(_,I)");
}

#[test]
fn a_subgoal_that_was_made_to_succeed_is_not_passed_off_as_finished() {
    let program = "!quest. !go. +!quest <- !search; rest. +!search <- .wait(5000).
        +!go <- .wait(40); .succeed_goal(search).";
    assert_says(summary(&ask(program, "why")), "ended early, when it ran .succeed_goal(search)");
    assert!(!ask("!quest. +!quest <- !search; rest. +!search.", "why").contains("early"));
}

#[test]
fn a_learner_that_counts_no_tries_is_not_said_to_have_made_none() {
    let reply = ask("!go. +!go <- +st_act(s, a, 0); -+st_act(s, a, 1).", "why st_act(s, a, _)");
    assert_says(summary(&reply), "does not count how often");
}

#[test]
fn the_route_that_its_own_course_left_last_leads() {
    let program = "!turn. @haunt +!turn : ghost <- !chores. +!turn <- !pursue.
        @keen +!pursue : keen <- !chores. +!pursue <- rest. +!chores <- work.";
    assert_says(summary(&ask(program, "why instead of work")), "keen was false");
}

#[test]
fn an_intention_loses_no_turn_to_its_own_branches() {
    let mut session = system(&[("ann", "!go. +!go <- (.print(a) |&| .print(b)); .print(c).")]);
    let reply = session.say("goto @5; why idle");
    assert!(reply.contains("#1 !go is ready") && !reply.contains("turn went"), "{reply}");
}

#[test]
fn a_goal_that_a_timer_raised_is_called_so() {
    let reply = ask(r#"!go. +!go <- .at("now +1 s", {+!ring}). +!ring <- bell."#, "why");
    assert_says(&reply, "for !ring, which `.at` raised, it chose");
}

#[test]
fn a_plans_reason_is_dated_when_a_later_step_is_explained() {
    let program = r#"dark. !a. @look[says("it was dark")] +!a : dark <- -dark; +seen; !b. +!b."#;
    let reply = system(&[("ann", program)]).say("break !b; continue; back; why here");
    assert_says(
        summary(&reply),
        "in the course of @look, which it chose at tick 1 because it was dark",
    );
}

#[test]
fn a_failure_far_behind_is_not_called_that_goals() {
    let program = "!a. +!a <- .fail. -!a <- +b. +b <- act.";
    assert_says(summary(&ask(program, "why act")), "It all began with -!a, since");
}

#[test]
fn an_internal_action_is_not_run_to_say_that_it_holds() {
    let program = "!a. +!a : .random(X) & X < 2 <- act. +!b <- .random(Y).";
    assert_says(summary(&ask(program, "why .wait")), "no plan contains that action");
    assert_says(summary(&ask(program, "why .random")), "did not do .random as a step of a plan");
}

#[test]
fn a_goal_that_failed_in_the_queue_had_reached_no_line() {
    let program = "!a. @hold[atomic] +!a <- !!b; .fail_goal(b). +!b <- act. -!b.";
    assert_says(&ask(program, "why failed"), "!b had no plan yet");
}
