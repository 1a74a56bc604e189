// A classic impostor, and lib/impostor.asl.

{ include("lib/assertions.asl") }
{ include("../methodical.asl") }

test_game(classic).

@[test]
+!kills_a_lone_crewmate <-
    !given([role(impostor), state(standing)]);
    !assert_chooses(turn, look);
    !given([state(found1), seen([red])]);
    !assert_chooses(turn, kill(red)).

@[test]
+!moves_on_from_an_empty_room <-
    !given([role(impostor), state(notFound)]);
    !assert_chooses(turn, move).

@[test]
+!speaks_first_and_then_keeps_quiet <-
    !given([role(impostor), state(standing)]);
    !assert_chooses(advantage(green), report);
    !assert_chooses(dispute(red, green), abstain).
