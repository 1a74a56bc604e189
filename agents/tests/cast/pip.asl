// Pip Tansy.

{ include("../inc/character.asl") }
{ include("../../cast/pip.asl") }

@[test]
+!vouches_for_whoever_called_the_meeting <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(vouch(green))).
