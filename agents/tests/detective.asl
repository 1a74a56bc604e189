// The detective in a voyage: lib/voyage/investigate.asl, deduce.asl, notebook.asl and testify.asl.

{ include("lib/assertions.asl") }
{ include("../detective.asl") }

test_game(voyage).

+!board <-
    !given([role(crewmate), room(mess), task(count_the_rations, mess), tick(1)]);
    !given([aboard(red), aboard(green), aboard(cyan), aboard(pink), aboard(orange), aboard(yellow)]).

+!meet <- !given([reported(green, cyan, lab, 12), dead(cyan), ~aboard(cyan), meeting, tick(12)]).

@[test]
+!drops_its_task_for_a_body <-
    !board;
    !assert_chooses(turn, work);
    !given([body(cyan), tick(2)]);
    !assert_chooses(turn, report).

@[test]
+!tells_of_a_kill_and_votes_for_the_killer <-
    !board;
    !given([saw_kill(red, cyan, lab, 10)]);
    !meet;
    !assert_chooses(speak(1, 3), say(saw_kill(red, cyan)));
    !assert_chooses(ballot, vote(red)).

@[test]
+!skips_without_clues <-
    !board; !meet;
    !assert_chooses(ballot, vote(skip)).

@[test]
+!catches_a_false_alibi <-
    !board;
    !given([glimpse(mess, 8, [red])]);
    !meet;
    !given([said(red, was_in(helm, 8))]);
    !assert_true(distrusted(red));
    !assert_chooses(ballot, vote(red)).

@[test]
+!accepts_a_true_alibi <-
    !board;
    !given([glimpse(mess, 8, [red])]);
    !meet;
    !given([said(red, was_in(mess, 8))]);
    !assert_false(distrusted(red)).

@[test]
+!answers_when_it_is_asked <-
    !board;
    !given([glimpse(mess, 8, [])]);
    !meet;
    !given([said(red, ask(blue, 8))]);
    !assert_chooses(speak(1, 3), say(was_in(mess, 8))).

@[test]
+!turns_on_whoever_slanders_a_proven_crewmate <-
    !board;
    !given([saw_task(pink, lab, 4)]);
    !meet;
    !given([said(red, saw_kill(pink, cyan))]);
    !assert_true(trusted(pink) & distrusted(red)).

@[test]
+!presses_the_button_when_it_has_caught_someone <-
    !board;
    !given([saw_vent(red, lab, 1), button_ready, tick(2)]);
    !assert_chooses(turn, button).

@[test]
+!leaves_distant_lights_to_others_but_runs_to_the_reactor <-
    !board;
    !given([room(helm), task(log_the_stars, helm), sabotaged(lights, fuses), tick(2)]);
    !assert_chooses(turn, work);
    !given([~sabotaged(_, _), sabotaged(reactor, reactor), tick(3)]);
    !assert_chooses(turn, go(charts)).

@[test]
+!carries_half_of_a_doubt_forward_and_will_not_be_alone_with_the_suspect <-
    !board; !meet;
    !given([said(green, saw_kill(red, cyan)), adjourned(12), ~meeting]);
    !assert_true(lingering_doubt(red, 22));
    !given([here(red), tick(13)]);
    !assert_chooses(turn, go(_)).

@[test]
+!tells_whom_it_saw_at_the_scene_and_asks_for_an_alibi <-
    !board;
    !given([glimpse(garden, 8, []), moved(red, garden, lab, 8)]);
    !meet;
    !assert_chooses(speak(1, 3), say(saw(red, lab, 8)));
    !given([said(blue, saw(red, lab, 8))]);
    !assert_chooses(speak(2, 3), say(ask(red, _))).
