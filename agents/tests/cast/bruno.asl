// Bruno Oakes.

{ include("../inc/character.asl") }
{ include("../../cast/bruno.asl") }

@[test]
+!vouches_for_someone_unprompted <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(vouch(Who)));
    !assert_true(aboard(Who)).

@[test]
+!thinks_better_of_whoever_says_where_he_was <-
    !board(crewmate, 2); !meet([]);
    !hear_together(1, red, blue, mess, 1, 12);
    !assert_true(chance(red, Friend) & chance(white, Other) & Friend < Other).
