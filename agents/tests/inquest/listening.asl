// What a crewmate makes of a meeting: lib/inquest/listen.asl, record.asl and weights.asl.

{ include("../inc/inquest.asl") }
{ include("../../detective.asl") }

@[test]
+!challenges_a_route_with_the_note_that_refutes_it <-
    !board(crewmate, 2); !meet([note_at(red, mess, 1, 12, with(red, mess, 1, 12))]);
    !hear_route(1, red, [stay(helm, 6, 12)]);
    !assert_chooses(speak(1, 3), say(accuse(red, contradiction(1, with(red, mess, 1, 12))))).

@[test]
+!exposes_a_route_only_if_it_cannot_be_walked <-
    !board(crewmate, 2); !meet([]);
    !hear_route(1, pink, [stay(mess, 1, 5), stay(hold, 6, 12)]);
    !hear_route(2, red, [stay(mess, 1, 5), stay(reactor, 6, 12)]);
    !assert_false(distrusted(pink));
    !assert_chooses(speak(1, 3), say(accuse(red, too_far(2, 2)))).

@[test]
+!exposes_whoever_saw_in_the_dark <-
    !board(crewmate, 2); !meet([blackout(5, 8)]);
    !given([claim_light(1, red, 6, 7)]); !hear_together(1, red, pink, hold, 6, 7);
    !assert_chooses(speak(1, 3), say(accuse(red, in_the_dark(1)))).

@[test]
+!an_ejected_crewmate_shows_that_the_eyewitness_lied <-
    !board(crewmate, 2); !meet([]);
    !hear_eyewitness(1, green, red);
    !assert_true(likeliest(red, _) & not distrusted(green));
    !given([expelled(red, crewmate), ~aboard(red)]);
    !assert_true(distrusted(green)).

@[test]
+!an_ejected_impostor_clears_a_rival_for_a_special_role <-
    !board(crewmate, 2); !meet([]);
    !given([claim_role(1, red, medic), line(1, red, tell([i_am(medic)]))]);
    !given([claim_role(2, pink, medic), line(2, pink, tell([i_am(medic)]))]);
    !assert_true(chance(pink, Rival) & Rival > 50);
    !given([expelled(red, impostor), ~aboard(red)]);
    !assert_true(chance(pink, Same) & chance(white, Same)).

@[test]
+!word_of_a_finished_task_clears_a_player_unless_both_are_impostors <-
    !board(crewmate, 2); !meet([]);
    !given([claim_side(1, green, red, crewmate), line(1, green, tell([saw_task(red, hold, 4)]))]);
    !assert_true(chance(red, Cleared) & chance(white, Other) & Cleared < Other);
    !given([expelled(red, impostor), ~aboard(red)]);
    !assert_true(likeliest(green, Partner) & Partner > 80).

@[test]
+!narrows_the_time_of_death_and_widens_it_when_that_is_disputed <-
    !board(crewmate, 2); !meet([]);
    !given([claim_death(1, green, cyan, 7, 8), line(1, green, tell([died(cyan, 7, 8)]))]);
    !assert_true(window(7, 8));
    !given([claim_death(2, red, cyan, 10, 11), line(2, red, tell([died(cyan, 10, 11)]))]);
    !assert_true(window(7, 11) & time_disputed).

@[test]
+!a_finding_outlasts_the_meeting_but_the_time_of_death_does_not <-
    !board(crewmate, 2); !meet([]);
    !given([line(1, red, accuse(blue))]);
    !given([adjourned(12), ~meeting]);
    !assert_true(clue(red, accused_me, _));
    !assert_false(window(_, _)).

@[test]
+!a_clash_between_two_others_counts_once_someone_has_argued_it <-
    !board(crewmate, 2); !meet([]);
    !hear_route(1, red, [stay(helm, 6, 12)]); !hear_together(2, pink, red, hold, 6, 12);
    !assert_true(chance(red, Same) & chance(white, Same));
    !given([argued(3, green, accuse(red), contradiction, [pink]), line(3, green, accuse(red, contradiction(1, 2)))]);
    !assert_true(chance(red, Half) & chance(pink, Half) & Half > 50).
