// An impostor's story: lib/inquest/story.asl. At skill 3 it makes no slips.

{ include("../inc/inquest.asl") }
{ include("../../schemer.asl") }

+!ask_for_route(Stays) <-
    !given([line(9, green, ask_route(blue, 1)), reply_to(9)]);
    !assert_chooses(speak(1, 3), say(route(Stays))).

in_at(Stays, Room, Tick) :- .member(stay(Room, From, To), Stays) & From <= Tick & Tick <= To.

@[test]
+!tells_the_truth_when_it_has_nothing_to_hide <-
    !board(impostor, 3); !meet([stay(mess, 1, 5), stay(hold, 6, 12)], []);
    !ask_for_route([stay(mess, 1, 5), stay(hold, 6, 12)]).

@[test]
+!hides_its_kill_in_a_route_that_can_be_walked <-
    !board(impostor, 3); !meet_after_killing([]);
    !ask_for_route(Stays);
    !assert_false(in_at(Stays, lab, 8));
    !assert_false(.suffix([stay(From, _, _), stay(To, _, _) | _], Stays) & not distance(From, To, 1)).

@[test]
+!keeps_to_the_truth_wherever_a_living_crewmate_saw_it <-
    !board(impostor, 3);
    !meet_after_killing([note_at(red, garden, 6, 6, with(red, garden, 6, 6)),
                         note_at(white, charts, 9, 9, with(white, charts, 9, 9))]);
    !ask_for_route(Stays);
    !assert_true(in_at(Stays, garden, 6) & in_at(Stays, charts, 9) & not in_at(Stays, lab, 8)).

@[test]
+!adopts_and_confirms_a_hideout_that_its_partner_claims_for_it <-
    !board(impostor, 3); !meet_after_killing([]);
    !hear_together(1, pink, blue, hold, 7, 8);
    !assert_chooses(speak(1, 3), say(with(pink, hold, 7, 8)));
    !ask_for_route(Stays);
    !assert_true(in_at(Stays, hold, 8)).
