// The schemer in a voyage: lib/voyage/scheme.asl, hunt.asl and cover.asl.

{ include("lib/assertions.asl") }
{ include("../schemer.asl") }

test_game(voyage).

+!board <-
    !given([role(impostor), partner(pink), room(lab), kill_in(9), tick(1)]);
    !given([aboard(red), aboard(green), aboard(cyan), aboard(pink), aboard(orange)]).

+!meet <- !given([reported(green, cyan, lab, 12), dead(cyan), ~aboard(cyan), meeting, tick(12)]).

@[test]
+!kills_a_lone_crewmate <-
    !board;
    !given([here(cyan), kill_in(0), tick(2)]);
    !assert_chooses(turn, kill(cyan)).

@[test]
+!does_not_kill_before_a_witness <-
    !board;
    !given([here(cyan), here(red), kill_in(0), tick(2)]);
    !assert_not_chooses(turn, kill(_)).

@[test]
+!reports_a_body_that_it_is_found_with <-
    !board;
    !given([body(cyan), here(red), tick(2)]);
    !assert_chooses(turn, report).

@[test]
+!turns_the_tables_on_a_witness <-
    !board; !meet;
    !given([said(red, saw_kill(blue, cyan))]);
    !assert_chooses(speak(1, 3), say(saw_kill(red, cyan))).

@[test]
+!votes_with_the_crowd <-
    !board; !meet;
    !assert_chooses(ballot, vote(skip));
    !given([said(green, accuse(red))]);
    !assert_chooses(ballot, vote(red)).

@[test]
+!sacrifices_a_doomed_partner <-
    !board; !meet;
    !given([said(green, saw_kill(pink, cyan))]);
    !assert_chooses(ballot, vote(pink)).

@[test]
+!puts_the_lights_out_in_a_crowd_then_kills_and_takes_the_vent <-
    !board;
    !given([here(cyan), here(red), kill_in(0), sabotage_ready(lights), tick(2)]);
    !assert_chooses(turn, sabotage(lights));
    !given([~sabotage_ready(_), sabotaged(lights, fuses), tick(3)]);
    !assert_chooses(turn, kill(Victim));
    !given([killed(Victim, lab, 3), ~here(Victim), body(Victim), kill_in(9), tick(4)]);
    !assert_chooses(turn, vent(thrusters)).

@[test]
+!gives_an_alibi_next_to_the_scene_that_nobody_can_refute <-
    !board;
    !given([glimpse(lab, 8, [cyan]), killed(cyan, lab, 8)]);
    !meet;
    !given([said(red, was_in(garden, 8)), said(red, ask(blue, 8))]);
    !assert_chooses(speak(1, 3), say(was_in(charts, 8))).
