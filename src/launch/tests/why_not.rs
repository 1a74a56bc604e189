//! Answers to `why not` about plain programs that are easy to get wrong.

use super::{ask, assert_says, summary, system};

#[test]
fn a_step_still_to_come_one_that_is_blocked_and_one_that_lost_are_told_apart() {
    let waits = "!work. +!work <- move(a); .wait({+free}); move(b).";
    assert_says(summary(&ask(waits, "why not move(b)")), "it still waits for the event +free");

    let atomic = "!a. !b. @p[atomic] +!a <- one; .wait({+go}). +!b <- two; +go.";
    for question in ["why idle", "why not two"] {
        assert_says(summary(&ask(atomic, question)), "is blocked by @p, which is atomic");
    }

    let urgent = "{ deliberation(intentions(priority)) }
        !sweep. +!sweep <- !!fire[priority(5)]; mop. +!fire <- run; spray; rest.";
    let reply = system(&[("ann", urgent)]).say("break action run; continue; why not mop");
    assert_says(summary(&reply), "loses its turn to !fire, whose priority is 5 against 0");
}

#[test]
fn one_belief_that_two_plans_lack_is_one_obstacle() {
    let program = "!live. +!live : cross <- !alarm. +!live : smoke <- !alarm. +!live.
        +!alarm : smoke <- ring.";
    let reply = ask(program, "why not ring");
    assert_says(summary(&reply), "smoke was false");
    assert!(!summary(&reply).contains("cross") && !reply.contains("also needs"), "{reply}");
}

#[test]
fn a_second_obstacle_is_not_hidden_behind_the_first() {
    let program = "door(hall). !live. +!live : smoke(At) <- !flee(At). +!live.
        @run +!flee(At) : not wet(At) & door(Room) <- go(Room).";
    assert_says(summary(&ask(program, "why not go(lab)")), "@run would also need door(lab)");
    assert!(!ask(program, "why not go(hall)").contains("also needs"));
}

#[test]
fn a_plan_that_was_passed_over_is_not_blamed_for_what_it_would_not_have_done() {
    let program = "job(hall). door(hall, east). door(lab, west). !live.
        +!live <- rest. +!live : job(Room) <- !reach(Room).
        @walk +!reach(Room) : door(Room, Way) <- go(Way).";
    let expected =
        "would have led to !reach(hall), for which @walk would also need door(hall,west)";
    assert_says(summary(&ask(program, "why not go(west)")), expected);
    assert!(!ask(program, "why not go(east)").contains("also needs"));
}

#[test]
fn the_plan_that_begins_a_thing_is_nearer_than_the_one_that_carries_it_on() {
    let program = "!live. +!live : busy <- hum. +!live : seen <- +busy; hum. +!live.";
    assert_says(summary(&ask(program, "why not hum")), "seen was false");
}

#[test]
fn both_of_two_rules_are_told() {
    let program = "risk(fire) :- smoke. risk(flood) :- rain & leak.";
    let reply = ask(program, "why not risk(What)");
    assert_says(summary(&reply), "smoke");
    assert_says(summary(&reply), "rain");
}

#[test]
fn a_draw_that_missed_in_a_trial_is_no_unmet_condition() {
    let program = "pick(N) :- .findall(X, .range(X, 1, 1000), All) & .random(All, N).
        !live. +!live : bored <- !roam. +!live. +!roam : pick(N) <- go(N).";
    let reply = ask(program, "why not go(7)");
    assert!(reply.contains("bored was false") && !reply.contains("also needs"), "{reply}");
}

#[test]
fn a_goal_that_is_over_is_told_with_its_end() {
    let program = "!a. !b. +!a <- .wait({+go}). +!b <- one; .drop_intention(a).";
    assert_says(&ask(program, "why not !a"), "and it was dropped");
    assert_says(&ask(program, "why not !b"), "and achieved it");
}

#[test]
fn an_internal_action_that_raises_an_event_is_a_route_to_it() {
    for (step, question) in [
        (".at(\"now +1 s\", {+!g})", "!g"),
        (".signal({+b})", "heard"),
        (".assertz(b)", "heard"),
        (".abolish(c)", "-c"),
        (".send(self, achieve, g)", "!g"),
    ] {
        let program = format!("c. !a. @p +!a : go <- {step}. +!a. +!g. +b <- heard.");
        assert_says(summary(&ask(&program, &format!("why not {question}"))), "@p did not apply");
    }
}

#[test]
fn an_event_that_is_set_for_later_is_still_to_come() {
    let program = "!a. +!a <- .at(\"now +5 s\", \"+!g\"); done. +!g <- ring.";
    for question in ["why not !g", "why not ring", "why idle"] {
        let reply = system(&[("ann", program)]).say(&format!("goto @2; {question}"));
        assert_says(&reply, "`.at` is to raise !g when the clock reads 5000 ms");
    }
}

#[test]
fn a_step_of_a_plan_that_is_not_in_the_library_is_found() {
    let program = "@teach +!learn <- .add_plan({ +!g <- run }).";
    assert_says(&ask(program, "why not run"), "only a plan inside @teach has that step");
}

#[test]
fn a_call_that_was_not_made_is_never_affirmed() {
    assert_says(&ask("!g. +!g <- .print(6 * G).", "why not .print(720)"), "did not do .print(720)");
    assert_says(&ask("b.", "why not .send(ann, tell, b)"), "no plan contains that action");
}

#[test]
fn of_several_occasions_the_nearest_miss_leads() {
    let program = "ok(1). ok(2). big(2). !m. +!m <- !g(1); !g(2); !g(3).
        @p +!g(N) : ok(N) & big(N) & rare(N) <- run. +!g(_).";
    assert_says(summary(&ask(program, "why not run")), "@p did not apply to !g(2)");
}

#[test]
fn a_step_that_names_the_action_is_nearer_than_one_that_would_need_another_value() {
    let program =
        "foe(red). !ballot. +!ballot : foe(Who) <- vote(Who). @skip +!ballot <- vote(skip).";
    assert_says(summary(&ask(program, "why not vote(skip)")), "@skip was passed over");
}

#[test]
fn a_route_that_needs_luck_is_further_than_one_that_does_not() {
    let program = "!live. +!live <- rest. +!live : smoke <- !flee. +!live : job <- !walk.
        any(Room) :- .random([lab, hall], Room).
        @flee +!flee : any(Room) <- go(Room). @walk +!walk <- go(Room).";
    assert_says(summary(&ask(program, "why not go(lab)")), "job was false");
}

#[test]
fn a_further_condition_has_the_values_that_those_before_it_give() {
    let program = "hall(mess). room(lab). !live. +!live : smoke <- !alarm. +!live.
        @press +!alarm : hall(R) & room(R) <- ring.";
    assert_says(summary(&ask(program, "why not ring")), "@press would also need room(mess)");
}

#[test]
fn a_message_that_waits_behind_events_is_not_said_to_have_had_no_effect() {
    let busy = "!a. !b. !c. +!a <- !d. +!b <- !d. +!c <- !d. +!d.";
    let twice = "!go. +!go <- .send(ann, tell, x); .send(ann, tell, x).";
    let mut session = system(&[("ann", busy), ("bob", twice)]);
    let reply = session.say("goto @3; agent ann; why not x");
    assert_says(&reply, "bob sent it tell x, but it has yet to handle that");
    assert!(!session.say("cycle").contains("already believed"));
    assert_says(&session.say("goto end; agent ann; why x"), "because bob sent it tell x");
}

#[test]
fn a_condition_that_stops_two_rules_is_their_one_reason() {
    let program = "prey(W) :- here(W) & alone. prey(W) :- dark & here(W). alone. !go.
        +!go : prey(red) <- strike. +!go.";
    let reply = ask(program, "why not strike");
    assert!(summary(&reply).contains("here(red)") && !summary(&reply).contains("dark"), "{reply}");
}

#[test]
fn steps_with_other_arguments_are_not_given_a_cause() {
    let reply = ask("!go. +!go : sure <- say(kill). +!go.", "why not say(vouch)");
    assert!(reply.contains("other arguments") && !reply.contains("sure"), "{reply}");
}

#[test]
fn a_signal_is_no_way_to_a_belief() {
    let ringer = "!go. +!go <- .send(ann, signal, bell).";
    let reply = system(&[("ann", "+bell <- hear."), ("bob", ringer)])
        .say("goto end; agent ann; why not bell");
    assert_says(summary(&reply), "bob sent it signal bell, where it needed tell");
}

#[test]
fn a_second_false_condition_is_named() {
    let reply = ask("!go. +!go : 1 > 1 & ripe <- pick. +!go.", "why not pick");
    assert_says(summary(&reply), "A later condition would have failed too: ripe was false");
}

#[test]
fn a_goal_that_no_plan_took_is_not_passed_off_as_pursued() {
    let hook = "+!kqml_received(_, tell, gossip(_), _) <- frown.";
    let mut session = system(&[("ann", hook), ("bob", "!go. +!go <- .send(ann, tell, rain).")]);
    assert_says(
        &session.say("goto @1; agent ann; why not !kqml_received"),
        "is still in its mailbox",
    );
    let reply = session.say("goto end; agent ann; why !kqml_received");
    assert_says(summary(&reply), "no plan ran for it, and the message had its usual effect");
}

#[test]
fn what_only_one_of_two_plans_needs_is_no_second_obstacle() {
    let program = "!live. +!live : seen <- !strike. +!live.
        @lone +!strike : alone <- kill. @bold +!strike : armed <- kill.";
    let reply = ask(program, "why not kill");
    assert!(summary(&reply).contains("seen") && !summary(&reply).contains("also"), "{reply}");
}

#[test]
fn a_goal_that_was_dropped_is_explained_by_what_dropped_it() {
    let chief = "!go. +!go <- .send(ann, achieve, dig); .wait(20); .send(ann, unachieve, dig).";
    let mut session = system(&[("ann", "+!dig <- .wait(5000)."), ("bob", chief)]);
    assert_says(summary(&session.say("goto end; agent ann; why not !dig")), "unachieve dig");
}

#[test]
fn a_plan_that_only_lost_to_another_is_nearer_than_one_that_lacked_something() {
    let program = "sure. !vote. @spare +!vote : promised <- skip. @convict +!vote : sure <- accuse.
        @abstain +!vote <- skip.";
    assert_says(summary(&ask(program, "why not skip")), "@abstain was passed over");
}

#[test]
fn a_blank_in_an_action_still_rules_out_routes_of_another_shape() {
    let program =
        "!live. +!live : near <- !put(greet(bob)). +!live : far & loud <- !put(call(bob)).
        +!live. +!put(Words) <- say(Words).";
    let reply = ask(program, "why not say(call(_))");
    assert_says(summary(&reply), "far was false");
    assert!(!reply.contains("greet"), "{reply}");
}

#[test]
fn a_queued_event_that_another_plan_will_take_is_not_the_obstacle() {
    let program = "busy. !a. @on +!a : busy <- .print(on). @off +!a <- .print(off).";
    let reply = system(&[("ann", program)]).say("why not .print(off)");
    assert_says(summary(&reply), "It is going to choose @on for it");
}

#[test]
fn an_event_that_came_too_late_is_not_said_never_to_have_arisen() {
    let program = "!a. +!a <- !try; !prepare. +!try : ready <- act. +!try. +!prepare <- +ready.";
    let reply = ask(program, "continue; depth all; why not act");
    assert!(!reply.contains("never arose"), "{reply}");
    assert_says(&reply, "the event !prepare had not been handled by then");
}

#[test]
fn a_sentence_for_an_absent_belief_fits_neither_a_removed_one_nor_a_conjunction() {
    let program = r#"{ says(not body, "nobody had died") } !a.
        +!a <- +body; -body; !b. +!b : .count(x(_) & y(_), 0) <- act."#;
    assert!(!ask(program, "continue; why not body").contains("nobody had died"));
    assert!(!ask(program, "continue; depth all; why act").contains("nobody had died"));
}

#[test]
fn a_bare_goal_takes_its_arguments_from_its_plans() {
    let program = "done(lie). !a. +!a : done(lie). +speak(R) <- !lie(R). +!lie(_).";
    assert_says(&ask(program, "continue; why not !lie"), "+speak(R) never arose");
}

#[test]
fn a_desire_that_others_would_outrank_too_is_not_blamed_on_one() {
    let program =
        "{ deliberation(commitment(single_minded)) } desire(a, 3). desire(b, 2). desire(c, 1). conflict(_, _).
        +!a <- .wait(never). +!b <- two. +!c <- three.";
    assert_says(summary(&ask(program, "why not three")), "and is also less urgent than !b");
}

#[test]
fn a_rule_that_cannot_match_is_an_obstacle_whatever_came_before_it() {
    let program = "urge(H, sing) :- H = a. !a. +!a : mood(H) & urge(H, X) <- act(X). +!a.";
    assert_says(
        summary(&ask(program, "why not act(dance)")),
        "would have failed too: urge(H,dance)",
    );
}

#[test]
fn a_number_that_a_rule_only_tests_is_not_left_open() {
    let program = "enough(Who, Percent) :- Percent >= 80. !a. +!a : enough(pink, 90).";
    assert_says(summary(&ask(program, "why not enough(pink, 71)")), "71 >= 80 was false");
}

#[test]
fn a_recursion_over_a_list_is_not_followed_to_ever_longer_lists() {
    let program =
        "!h([1, 2, 3]). +!h([]). +!h([H|T]) : H mod 2 == 1 <- +odd(H); !h(T). +!h([_|T]) <- !h(T).";
    let answer = ask(program, "why not odd(4)");
    assert_says(summary(&answer), "!h([4|T]) never arose");
    assert!(answer.lines().count() < 20, "{answer}");
    let walk = "!h([a, b]). +!h([]). +!h([H|T]) <- visit(H); !h(T).";
    for question in ["why not visit(z)", "why not !h([z])"] {
        assert_says(&ask(walk, question), "nly a plan for that same goal could post it");
    }
}
