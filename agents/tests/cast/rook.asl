// Sergeant Rook.

{ include("../inc/character.asl") }
{ include("../../cast/rook.asl") }

@[test]
+!is_the_first_to_demand_a_route <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(ask_route(_, 4))).
