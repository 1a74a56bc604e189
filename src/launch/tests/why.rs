//! Each kind of answer to why and why not.

use super::{assert_says, classic, system};
use crate::arena::{Overrides, inspect};
use crate::debug::{Question, Session};
use crate::files::Library;
use crate::{debug, launch};

/// The reply to the last of `commands`, once a lone agent has run to its end.
fn ask(program: &str, commands: &str) -> String {
    system(&[("ann", program)]).say(&format!("continue; {commands}"))
}

#[test]
fn an_action_leads_through_a_rule_and_a_message_into_the_senders_mind() {
    let scout = r#"smoke(hill). !watch.
        @raise[says("there was smoke on the {Place}")]
        +!watch : smoke(Place) <- .send(guard, tell, fire(Place))."#;
    let guard = r#"{ says(fire(P), "the {P} was on fire") }
        danger :- fire(_).
        +fire(_) <- !react.
        @calm +!react : not danger <- rest.
        @alarm +!react : danger <- ring(bell)."#;
    let mut session = system(&[("guard", guard), ("scout", scout)]);
    insta::assert_snapshot!(session.say("continue; why"));
    assert_says(
        &session.say("why fire(hill)"),
        "because scout sent it tell fire(hill). scout did so because there was smoke on the hill.",
    );
}

#[test]
fn with_no_sentences_the_terms_are_shown() {
    let reply = ask("a(1). b. !g. +!g : a(X) & b <- act(X).", "why");
    assert_says(
        &reply,
        "to achieve !g, by the plan at line 1, which applied because it believed a(1) and b.",
    );
}

#[test]
fn a_long_recursion_is_shown_once_and_still_ends_at_its_first_goal() {
    let reply = ask("!count(0).\n+!count(3000) <- done.\n+!count(N) <- !count(N + 1).", "why");
    assert_says(&reply, "it all began with !count(0)  (from the start, ann.asl:1)");
    assert!(reply.lines().count() < 12, "{reply}");
}

#[test]
fn a_value_from_a_subgoal_leads_to_the_plan_that_gave_it() {
    let reply = ask(
        "best(tea). !g. +!g <- !pick(D); pour(D). @choose +!pick(D) : best(D).",
        "depth all; why",
    );
    assert_says(&reply, "it chose @choose");
}

#[test]
fn why_not_tells_each_kind_of_obstacle() {
    let cases = [
        (
            "!g. +!g <- walk.",
            "wlak",
            "No plan of ann's contains wlak, and it has never believed that. Perhaps you mean walk",
        ),
        ("+alarm <- run.", "run", "the event +alarm never arose"),
        (
            "n(1). !g. @p +!g : n(X) & X > 2 <- run. +!g.",
            "run",
            "@p did not apply to !g at tick 1: X > 2 was false (1 > 2)",
        ),
        (
            "!g. @first +!g <- walk. @second +!g <- run.",
            "run",
            "@second was passed over for !g at tick 1: @first comes earlier",
        ),
        ("!g. @p +!g <- ?fuel; run.", "run", "@p failed at tick"),
        (
            "!g. !stop. @p +!g <- .wait(99); run. +!stop <- .drop_intention(g).",
            "run",
            "@p was dropped at tick",
        ),
        ("!g. @p +!g <- if (late) { run }.", "run", "@p took another branch: late was false"),
        ("!g. +!g <- if (a) { x } elif (b) { run }; if (c) { y }.", "run", "branch: b was false"),
        ("a. !g. +!g <- if (a) { x } else { run }; if (c) { y }.", "run", "branch: it believed a"),
        ("!g. +!g <- for (job(J)) { run(J) }.", "run", "its loop: job(J) had no answers"),
        ("!g. +!g <- run; rest.", "run", "It did. ann did run"),
        ("!g. +!g <- .print(hi); rest.", ".print", "It did. ann ran .print(hi)"),
        ("!g. +!g <- X = 1; X = X + 1; run.", "run", "X = X + 1 was false (1 = 2)"),
        ("!go(a, b). +!go(X) <- run.", "run", "It had !go(a,b), which has another number"),
        ("!g. +!g <- !go(a, b); run. +!go(X).", "run", "for !go(a,b), only one for !go(X)"),
        ("!g. +!g <- !wlak; run. +!walk.", "run", "for !wlak, only one for !walk"),
        (
            "!g. +!g <- +ping. +ping[source(bob)] <- run.",
            "run",
            "is for +ping[source(bob)], and the event was +ping[source(self)]",
        ),
        (
            "n(a, 1). n(b, 5). ok(a). !g. +!g : n(X, N) & N > 2 & ok(X) <- run(X). +!g.",
            "run(a)",
            "at tick 1: N > 2 was false (1 > 2)",
        ),
        ("tired. !g. +!g : not tired <- run. +!g.", "run", "tired held.\n"),
        ("tired. fit :- not tired.", "fit", "it needed `not tired`, but it believed tired"),
        ("odd :- odd & true.", "odd", "ends in an error: "),
        ("!g. @p +!g <- .wait({+go}); run.", "run", "@p has not got that far: it still waits for"),
        (
            "!g. @p +!g <- run(east).",
            "run(west)",
            "with other arguments (run(east)), and @p is past that step: it did run(east)",
        ),
        (
            "!g. @top +!g : late <- !hurry. +!g. +!hurry <- run.",
            "run",
            "!hurry did not arise: @top did not apply to !g",
        ),
        ("!g. @top +!g : late <- !hurry. +!g. +!hurry.", "!hurry", "@top did not apply to !g"),
        ("!g. +!g <- !go(x). @p +!go(y).", "!go(x)", "It had that goal, and it failed"),
        ("!g(a). +!g(X) <- +seen(X).", "seen(b)", "the event !g(b) never arose"),
        ("!g. +!g <- ?fuel.", "!g", "It had that goal, and it failed"),
        ("+!never <- run.", "!never", "It does have a plan for it, at ann.asl:1"),
        (
            "{ deliberation(commitment(blind)) } desire(g, 1) :- need. +!g <- run; !g.",
            "run",
            "it does not desire !g, as no percept",
        ),
        ("key. !g. +!g <- -key.", "key", "it stopped believing key at tick 1"),
        ("age(9). adult :- age(A) & A >= 18.", "adult", "A >= 18 was false (9 >= 18)"),
        ("at(home).", "at(work)", "It did believe at(home)"),
        ("at(home).", "at(home)", "It does hold"),
    ];
    for (program, term, wanted) in cases {
        assert_says(&ask(program, &format!("why not {term}")), wanted);
    }
}

#[test]
fn why_not_finds_a_message_that_went_astray() {
    let cases = [
        (".send(cy, tell, go)", "bob sent tell go to cy instead"),
        (".send(ann, tell, go(now))", "bob sent it tell go(now), which is not go"),
        (".send(ann, untell, go)", "bob sent it untell go, where it needed tell"),
        ("?ready; .send(ann, tell, go)", "bob did not send it: the plan at line 1 failed"),
    ];
    for (sending, wanted) in cases {
        let bob = format!("!g. +!g <- {sending}.");
        let mut session = system(&[("ann", "+go <- run."), ("bob", &bob), ("cy", "")]);
        assert_says(&session.say("continue; why not run"), wanted);
    }
}

#[test]
fn a_failure_shows_the_search_for_a_handler() {
    let program =
        "!a.\n+!a <- !b.\n+!b <- !c.\n+!c <- ?fuel(_).\n-!b : rich <- buy.\n@give_up -!a <- sigh.";
    insta::assert_snapshot!(ask(program, "why"));
}

#[test]
fn why_idle_says_what_each_intention_waits_for() {
    let reply = ask("!a. !b. +!a <- .wait({+bell}). +!b <- .suspend.", "why idle");
    assert_says(&reply, "ann has 2 intentions. !a waits for");
    assert_says(&reply, "!b is suspended");
    assert_says(&ask("!a. +!a <- !typo.", "why idle"), "no intention left. ann failed at !typo");
}

#[test]
fn why_idle_says_what_interrupted_an_intention_and_what_runs_next() {
    let program = "{ deliberation(intentions(priority)) }
        !sweep. +!sweep <- !!fire[priority(5)]; mop. +!fire <- run; spray; rest.";
    let reply = system(&[("ann", program)]).say("break action spray; continue; why idle");
    assert_says(&reply, "!sweep is ready; !fire is ready, and runs next");
    assert_says(&reply, "at tick 2 the turn went to !fire");
}

#[test]
fn why_names_the_selection_function_and_its_ranking() {
    let program = "{ deliberation(plans(utility)) } !go. @lift[utility(1)] +!go <- ride. @ladder[utility(4)] +!go <- climb.";
    for question in ["why", "why not ride"] {
        assert_says(
            &ask(program, question),
            "Plan selection by utility took @ladder (4) over @lift (1).",
        );
    }
}

#[test]
fn why_gives_the_condition_that_ended_a_commitment_and_what_keeps_a_desire_waiting() {
    let program = "{ deliberation(commitment(single_minded)) }
        desire(mended, 2). desire(painted, 1). conflict(_, _). impossible(mended) :- rusted.
        +!mended <- tinker; .wait(9). +!painted <- +painted.";
    let mut session = system(&[("ann", program)]);
    assert_says(
        &session.say("break action tinker; continue; why not !painted"),
        "conflicts with !mended, whose priority is 2 against 1",
    );
    assert_says(
        &session.say("delete; believe rusted; continue; why not !mended"),
        "ended its single-minded commitment to !mended as impossible, since it believed rusted.",
    );
}

#[test]
fn a_statement_that_was_heard_leads_into_the_speakers_mind() {
    let mut session = launch::game("voyage", &Overrides::default(), 1).unwrap();
    session.say("break +said(Who, _) if .my_name(Me) & Me \\== Who; continue");
    assert_says(&session.say("why here"), "on +speak(");
}

#[test]
fn warnings_come_unasked() {
    let ann = "!a. !b(0). +!a <- !typo. +!b(N) : N < 4 <- !!b(N + 1); ?nothing. +!b(_). -!b(_).";
    let mut session = system(&[("ann", ann), ("bob", "!g. +!g <- .send(ann, tell, news(1)).")]);
    let reply = session.say("continue; warnings");
    for wanted in [
        "ann has no plan for !typo",
        "ann keeps failing at",
        "4 times",
        "was told news(1), which no plan handles or reads",
    ] {
        assert_says(&reply, wanted);
    }
    assert_eq!(session.say("goto 0; warnings"), "No warnings");
}

#[test]
fn a_learner_shows_its_row_its_roll_its_teacher_and_its_shield() {
    let mut session = classic("crewmate", "rl_impostor", 1);
    session.say("break event look by impostor; continue; delete");
    let reply = session.say("why");
    assert_says(&reply, "its Q row for standing");
    assert_says(&reply, "ε = ");
    session.say("teach standing move 500; forbid standing look");
    let learner = session.name(session.selected());
    session.say(&format!("tick 3; agent {learner}"));
    assert_says(
        &session.say("why q standing move"),
        "user taught it that move in standing is worth 500",
    );
    assert_says(&session.say("why q standing look"), "A shield forbids it");
}

/// A classic game whose crew runs `program`.
fn crew_of(program: &str) -> Session {
    let overrides = Overrides { crew: Some("own.asl".into()), ..Overrides::default() };
    launch::game_in(Library::from_texts([("own.asl", program)]), "classic", &overrides, 1).unwrap()
}

#[test]
fn a_choice_by_weighing_names_the_heaviest_clues() {
    let program = r#"{ says(clue(W, odd, _), "{W} was odd") } { says(clue(W, late, _), "{W} was late") }
        clue(_, odd, 1) :- true. clue(_, late, 5) :- true.
        @p[says("it had clues")] +turn : seen([Who | _]) & .findall(N, clue(Who, _, N), _) <- kill(Who).
        +turn : state(standing) <- look. +turn <- move."#;
    let overrides = Overrides { impostors: Some("own.asl".into()), ..Overrides::default() };
    let library = Library::from_texts([("own.asl", program)]);
    let reply = launch::game_in(library, "classic", &overrides, 1)
        .unwrap()
        .say("break event kill; continue; why");
    let summary = reply.lines().next().unwrap();
    assert!(summary.contains(" was late, and ") && summary.ends_with(" was odd."), "{summary}");
}

#[test]
fn a_refused_action_says_so() {
    let reply = crew_of("!g. +!g <- repair.").say("break event refusal; continue; why not repair");
    assert_says(&reply, "It tried, and the game refused");
}

#[test]
fn a_context_is_examined_with_the_percepts_of_its_own_step() {
    let program =
        "+turn : state(standing) <- look. +turn : state(taskdetected) <- repair. +turn <- move.";
    let reply = crew_of(program)
        .say("break action move by crewmate if state(taskDetected); continue; why not repair");
    assert_says(&reply, "state(taskdetected) was false. It did believe state(taskDetected).");
}

#[test]
fn a_condition_sees_a_question_that_its_step_goes_on_to_withdraw() {
    let reply =
        classic("crewmate", "killer", 3).say("break action abstain if dispute(_, _); continue");
    assert_says(&reply, "Breakpoint 1");
}

#[test]
fn a_lost_turn_names_the_event_that_no_plan_took() {
    let mut session = crew_of("+!turn <- look.");
    assert_says(&session.say("break event stall; continue; why"), "it has no plan for +turn");
    assert_says(&session.say("warnings"), "has no plan that handles +turn");
    assert_says(
        &crew_of("@p +turn : never <- look.").say("break event stall; continue; why"),
        "@p did not apply to +turn",
    );
}

#[test]
fn a_misspelt_action_is_named_as_the_cause_of_a_lost_turn() {
    let mut session = crew_of("+turn <- repiar.");
    let reply = session.say("break event stall; continue; why");
    assert_says(&reply, "the game does not know. It tried repiar at tick 1");
    assert_says(&session.say("why not repair"), "It has repiar at own.asl:1");
    assert_says(&session.say("why failed"), "Its plan fails when it next thinks");
    assert_says(&session.say("why idle"), "It has had its turn");
    assert_says(&session.say("delete; break fail; continue; why failed"), "repiar was refused");
}

#[test]
fn a_choice_that_still_stands_is_the_obstacle_even_after_a_dispute() {
    let mut session = classic("crewmate", "methodical", 3);
    let reply = session.say("goto 2; agent blue; why not kill(white)");
    assert_says(&reply, "@bold_kill did kill(red) instead, at tick 2.");
    assert_says(&session.say("why not deceive"), "@blend_in did not apply to !strike at tick 2");
}

#[test]
fn an_event_that_is_over_tells_how_its_last_choice_went() {
    let program = "!start. @rich +!start : gold <- repair. +!start <- !!go. +!go <- look; !go.";
    assert_says(
        &crew_of(program).say("goto 4; agent red; why not repair"),
        "in the last tick in which its event arose, @rich did not apply",
    );
}

#[test]
fn the_end_of_a_desire_names_the_condition_that_was_lost() {
    let program = "{ deliberation(commitment(open_minded)) }
        hungry. desire(fed, 1) :- hungry. +!fed <- -hungry; .wait(9); eat.";
    assert_says(&ask(program, "why !fed"), "desired, because it stopped believing hungry");
}

#[test]
fn a_player_reads_no_terms_in_the_reasons_of_the_voyage_bots() {
    let overrides = Overrides {
        crew: Some("detective".into()),
        impostors: Some("schemer".into()),
        ..Overrides::default()
    };
    let mut session = launch::game("voyage", &overrides, 2).unwrap();
    assert_says(&session.say("break event kill; continue; why not fake"), "@hunt is suspended");
    session.say("goto 20");
    for index in 0..inspect::log(session.target()).unwrap().len() {
        let summary = debug::ask(&session, &Question::Event(index)).summary;
        assert!(summary.matches("no crewmate to see it kill").count() < 2, "{summary}");
        let is_raw = summary.contains(['(', '@', '_']) || summary.contains("commitment");
        assert!(
            !is_raw && !summary.contains(" it is ") && !summary.contains(" it has "),
            "{summary}"
        );
    }
}

#[test]
fn the_other_games_actions_are_neither_taken_nor_offered() {
    let mut session = classic("crewmate", "killer", 1);
    assert_says(&session.refusal("force go(bridge)"), "not an action of this game");
    assert_says(&session.refusal("break action work"), "no action `work`");
}
