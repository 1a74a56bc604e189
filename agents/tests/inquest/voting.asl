// How a crewmate votes: lib/inquest/argue.asl and sum_up.asl.

{ include("../inc/inquest.asl") }
{ include("../../detective.asl") }

@[test]
+!skips_without_evidence <-
    !board(crewmate, 2); !meet([]);
    !assert_chooses(ballot, vote(skip)).

@[test]
+!votes_for_a_player_that_it_saw_vent <-
    !board(crewmate, 2); !given([saw_vent(red, lab, 7)]); !meet([]);
    !assert_chooses(ballot, vote(red)).

@[test]
+!a_proof_settles_the_vote <-
    !board(crewmate, 2); !meet([]);
    !hear_proof(2, green, red);
    !assert_true(distrusted(red));
    !assert_chooses(ballot, vote(red)).

@[test]
+!votes_on_less_once_an_eyewitness_has_spoken <-
    !board(crewmate, 2); !meet([]);
    +clue(red, loitered, 35);
    !assert_chooses(ballot, vote(skip));
    !assert_true(chance(red, Before) & Before > 52);
    -clue(red, loitered, 35);
    !hear_eyewitness(1, green, red); !given([line(2, red, vouch(red))]);
    !assert_chooses(ballot, vote(red));
    !assert_true(chance(red, After) & After < 80).

@[test]
+!votes_on_little_when_one_more_mistake_could_lose_the_game <-
    !board(crewmate, 2); !given([~aboard(white), ~aboard(violet)]); !meet([]);
    +clue(red, loitered, 5);
    !assert_chooses(ballot, vote(red));
    !assert_true(chance(red, Percent) & Percent < 52).

@[test]
+!holds_silence_against_a_player_only_if_it_was_asked <-
    !board(crewmate, 2); !meet([]);
    !given([line(1, green, ask_route(red, 4)), line(2, green, ask_route(pink, 4)), line(3, pink, vouch(pink))]);
    !given([line(4, green, ask(white, 8)), claim_near(5, white, white, hold, 8), line(5, white, was_in(hold, 8))]);
    !choice_for(ballot, _);
    ?suspicion(orange, Unasked);
    !assert_true(suspicion(red, Unasked + 60) & suspicion(pink, Unasked + 15) & suspicion(white, Unasked)).

@[test]
+!suspects_whoever_was_in_the_room_and_named_no_killer <-
    !board(crewmate, 2); !meet([note_death(cyan, 8, 8, vitals(cyan, 8))]);
    !hear_route(1, red, [stay(lab, 6, 9), stay(garden, 10, 12)]);
    !assert_chooses(ballot, vote(red)).
