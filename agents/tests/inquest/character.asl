// A character of one's own: lib/inquest/character.asl and mood.asl.

{ include("../inc/inquest.asl") }
{ include("../../lib/inquest/character.asl") }

habit("protest too much", 0, 100).
urge("protest too much", vouch(Me)) :- .my_name(Me).

@[test]
+!shows_its_tell_once_a_meeting_as_an_impostor <-
    !board(impostor, 3); !meet([]);
    !assert_chooses(speak(1, 3), say(vouch(blue)));
    !assert_not_chooses(speak(2, 3), say(vouch(blue))).

@[test]
+!as_a_crewmate_it_has_no_tell_and_votes_as_it_spoke <-
    .asserta(inclined(dispute(unconvinced), second));
    !board(crewmate, 2); !meet([]);
    !given([line(1, green, ask_route(red, 4)), line(2, green, ask_route(pink, 4))]);
    !hear_route(3, red, [stay(hold, 2, 12)]); !hear_route(4, pink, [stay(helm, 3, 12)]);
    !given([line(5, green, accuse(red))]);
    !assert_chooses(speak(2, 3), say(accuse(red)));
    !assert_chooses(ballot, vote(red)).
