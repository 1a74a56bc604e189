// The brute.

{ include("lib/assertions.asl") }
{ include("../brute.asl") }

test_game(voyage).

@[test]
+!kills_before_one_witness_but_not_in_a_crowd <-
    !given([role(impostor), partner(pink), room(lab), kill_in(0), here(pink), here(red), here(green), here(cyan)]);
    !assert_chooses(turn, go(_));
    !given([~here(cyan)]);
    !assert_chooses(turn, kill(Victim));
    !assert_contains([red, green], Victim).

@[test]
+!blames_one_crewmate_and_votes_as_it_spoke <-
    !given([role(impostor), partner(pink), aboard(pink), aboard(red), aboard(green)]);
    !assert_chooses(speak(1, 2), say(accuse(Who)));
    !assert_contains([red, green], Who);
    !assert_chooses(speak(2, 2), wait);
    !assert_chooses(ballot, vote(Who)).
