// Sable Marsh.

{ include("../inc/character.asl") }
{ include("../../cast/sable.asl") }

@[test]
+!denies_it_before_she_is_accused <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(vouch(blue))).

@[test]
+!holds_a_vote_against_whoever_cast_it <-
    !board(crewmate, 2); !meet([]);
    !given([voted(red, blue), voted(white, pink), adjourned(12), ~meeting]);
    !assert_true(chance(red, Enemy) & chance(white, Other) & Enemy > Other).
