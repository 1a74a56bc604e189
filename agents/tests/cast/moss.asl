// Old Moss.

{ include("../inc/character.asl") }
{ include("../../cast/moss.asl") }

@[test]
+!says_where_he_started_the_round <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(stay(mess, 1, 1))).

@[test]
+!works_alone <-
    !board(crewmate, 2);
    !assert_chooses(invited(green), decline).
