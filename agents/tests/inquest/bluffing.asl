// An impostor's lies and its vote: lib/inquest/lies.asl and bluff.asl.

{ include("../inc/inquest.asl") }
{ include("../../schemer.asl") }

// Its lie is otherwise left to chance.
+!board_inclined_to(Lie) <- .asserta(inclined(lie(_, _), Lie)); !board(impostor, 3).

@[test]
+!blames_the_kill_on_whoever_saw_it <-
    !board(impostor, 3); !meet_after_killing([]);
    !hear_eyewitness(1, red, blue);
    !assert_chooses(speak(1, 3), say(saw_kill(red, cyan, lab, 8))).

@[test]
+!plays_the_medic_once_with_a_tick_at_which_it_was_elsewhere <-
    !board_inclined_to(false_role); !meet_after_killing([]);
    !assert_chooses(speak(2, 3), say(vitals(cyan, Tick)));
    !assert_not_contains([7, 8], Tick);
    !assert_not_chooses(speak(3, 3), say(vitals(_, _))).

@[test]
+!frames_a_crewmate_who_walked_in_on_it <-
    !board_inclined_to(frame); !meet_after_killing([note_at(red, lab, 8, 8, with(red, lab, 8, 8))]);
    !assert_chooses(speak(1, 3), say(saw_kill(red, cyan, lab, 8))).

@[test]
+!gives_its_partner_a_false_alibi <-
    !board_inclined_to(false_alibi); !meet([]);
    !hear_route(1, pink, [stay(hold, 2, 12)]);
    !assert_chooses(speak(1, 3), say(with(pink, hold, 6, 12))).

@[test]
+!backs_its_partners_frame <-
    !board(impostor, 3); !meet([]);
    !hear_eyewitness(1, pink, red);
    !assert_chooses(speak(1, 3), say(accuse(red))).

@[test]
+!votes_with_the_room_until_its_partner_is_proved_guilty <-
    !board(impostor, 3); !meet([]);
    !assert_chooses(ballot, vote(skip));
    !given([line(1, green, accuse(red))]);
    !assert_chooses(ballot, vote(red));
    !hear_proof(3, green, pink);
    !assert_chooses(ballot, vote(pink)).
