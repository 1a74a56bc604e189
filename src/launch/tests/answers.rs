//! Answers about plain programs that are easy to get wrong.

use super::{assert_says, system};

pub(super) fn ask(program: &str, commands: &str) -> String {
    system(&[("ann", program)]).say(&format!("goto end; {commands}"))
}

pub(super) fn summary(reply: &str) -> &str {
    reply.lines().next().unwrap()
}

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
fn a_test_goal_that_a_plan_answered_is_not_called_false() {
    let reply = ask("!a. +!a <- ?cost(C); pay(C). +?cost(4).", "why");
    assert_says(&reply, "no belief matched ?cost(C), so it turned to its plans");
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
fn an_agent_of_a_stopped_system_waits_for_nothing() {
    assert_says(&ask("!g. +!g <- .stopMAS.", "why idle"), ".stopMAS has ended the run");
}

#[test]
fn a_call_that_was_not_made_is_never_affirmed() {
    assert_says(&ask("!g. +!g <- .print(6 * G).", "why not .print(720)"), "did not do .print(720)");
    assert_says(&ask("b.", "why not .send(ann, tell, b)"), "no plan contains that action");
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
fn of_several_occasions_the_nearest_miss_leads() {
    let program = "ok(1). ok(2). big(2). !m. +!m <- !g(1); !g(2); !g(3).
        @p +!g(N) : ok(N) & big(N) & rare(N) <- run. +!g(_).";
    assert_says(summary(&ask(program, "why not run")), "@p did not apply to !g(2)");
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
fn a_value_that_a_subgoal_gave_is_among_the_bindings() {
    assert_says(&ask("!go. +!go <- !cost(P); pay(P). +!cost(3).", "why"), "with P = 3");
}

#[test]
fn a_further_condition_has_the_values_that_those_before_it_give() {
    let program = "hall(mess). room(lab). !live. +!live : smoke <- !alarm. +!live.
        @press +!alarm : hall(R) & room(R) <- ring.";
    assert_says(summary(&ask(program, "why not ring")), "@press would also need room(mess)");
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
    assert_says(&reply, "the event !prepare had not arisen by then");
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
fn a_desire_that_others_would_outrank_too_is_not_blamed_on_one() {
    let program =
        "{ deliberation(commitment(single_minded)) } desire(a, 3). desire(b, 2). desire(c, 1). conflict(_, _).
        +!a <- .wait(never). +!b <- two. +!c <- three.";
    assert_says(summary(&ask(program, "why not three")), "and is also less urgent than !b");
}

#[test]
fn an_internal_action_is_not_run_to_say_that_it_holds() {
    let program = "!a. +!a : .random(X) & X < 2 <- act. +!b <- .random(Y).";
    assert_says(summary(&ask(program, "why .wait")), "no plan contains that action");
    assert_says(summary(&ask(program, "why .random")), "did not do .random as a step of a plan");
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
fn a_goal_that_failed_in_the_queue_had_reached_no_line() {
    let program = "!a. @hold[atomic] +!a <- !!b; .fail_goal(b). +!b <- act. -!b.";
    assert_says(&ask(program, "why failed"), "!b had no plan yet");
}

#[test]
fn a_number_that_a_rule_only_tests_is_not_left_open() {
    let program = "enough(Who, Percent) :- Percent >= 80. !a. +!a : enough(pink, 90).";
    assert_says(summary(&ask(program, "why not enough(pink, 71)")), "71 >= 80 was false");
}
